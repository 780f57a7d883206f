"""Modelli lineari in forma chiusa: minimi quadrati e ridge.

L'obiettivo è (1/m)·‖y − b − Xθ‖² + λ·‖θ‖². L'intercetta b non è penalizzata, e
`fit_intercept=False` la toglie. Le colonne non vengono standardizzate.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from lib._arrays import (
    Matrix,
    Vector,
    as_problem,
    as_vector,
    check_count,
    check_number,
)
from lib._columns import Fitted, remembers_columns
from lib._decompositions import center, thin_svd


@dataclass(frozen=True)
class LinearFit(Fitted):
    """Un modello lineare: i pesi `coef` e l'intercetta `intercept`."""

    coef: Vector
    intercept: float

    def predict(self, X: ArrayLike) -> Vector:
        """La previsione b + Xθ per ogni riga di X."""
        return self._read(X, len(self.coef)) @ self.coef + self.intercept


@dataclass(frozen=True)
class LinearPath(Fitted):
    """Un modello per ogni λ: `coef` ha una riga ciascuno, `intercept` un valore.

    `path[i]` è il `LinearFit` dell'i-esimo λ, nell'ordine in cui sono stati dati.
    """

    coef: Matrix
    intercept: Vector

    def __getitem__(self, index: int | np.integer) -> LinearFit:
        return LinearFit(
            self.coef[index], float(self.intercept[index]), _names=self._names
        )

    def predict(self, X: ArrayLike) -> Matrix:
        """Le previsioni: una riga per ogni λ, una colonna per ogni riga di X."""
        X = self._read(X, self.coef.shape[1])
        return self.coef @ X.T + self.intercept[:, None]


def least_squares(
    X: ArrayLike, y: ArrayLike, *, fit_intercept: bool = True
) -> LinearFit:
    """I minimi quadrati; tra più soluzioni, quella con i pesi di norma minima."""
    return ridge(X, y, 0.0, fit_intercept=fit_intercept)


def ridge(
    X: ArrayLike, y: ArrayLike, lam: float, *, fit_intercept: bool = True
) -> LinearFit:
    """La ridge, con penalità λ·‖θ‖². In scikit-learn è `Ridge(alpha=m * lam)`."""
    check_number(lam, "lam")
    return ridge_path(X, y, [lam], fit_intercept=fit_intercept)[0]


@remembers_columns
def ridge_path(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike, *, fit_intercept: bool = True
) -> LinearPath:
    """La ridge per ogni λ di `lams`: θ = (XᵀX + mλI)⁻¹Xᵀy, su dati centrati."""
    X, y = as_problem(X, y)
    lams = _as_lams(lams)
    X, x_mean = center(X, fit_intercept)
    y, y_mean = center(y, fit_intercept)
    U, s, Vt = thin_svd(X)
    # λ cambia solo quanto si accorcia ogni direzione: una SVD basta per tutti.
    shrink = s / (s**2 + len(y) * lams[:, None])
    coef = (shrink * (U.T @ y)) @ Vt
    return LinearPath(coef, y_mean - coef @ x_mean)


def ridge_cv_errors(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike,
    folds: int = 5,
    *,
    fit_intercept: bool = True,
) -> Matrix:
    """L'errore quadratico medio di validazione: una riga per fold, una colonna per λ.

    I fold sono blocchi di righe consecutive, come in `KFold(folds)`: se le righe
    hanno un ordine, vanno mescolate prima.
    """
    fit = partial(ridge_path, lams=lams, fit_intercept=fit_intercept)
    return _fold_errors(fit, *as_problem(X, y), folds)


def ridge_loo_errors(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike, *, fit_intercept: bool = True
) -> Matrix:
    """L'errore quadratico del leave-one-out: una riga per riga di X, una colonna per λ.

    È `ridge_cv_errors` con m fold, ma da una sola SVD: il residuo di una riga
    esclusa è quello ordinario diviso per 1 − h, dove h è la sua leva.
    """
    X, y = as_problem(X, y)
    lams, m = _as_lams(lams), len(y)
    if m < 2:
        raise ValueError("X deve avere almeno due righe, per poterne escludere una.")
    X, _ = center(X, fit_intercept)
    y, _ = center(y, fit_intercept)
    U, s, _ = thin_svd(X)
    alphas = (m - 1) * lams  # ogni modello è addestrato su m − 1 righe
    inverse = 1 / (s[:, None] ** 2 + alphas)
    along, squares = U.T @ y, U**2
    # Residuo e 1 − h: la parte dei minimi quadrati, più alpha volte quella della ridge.
    residual, slack = U @ (along[:, None] * inverse), squares @ inverse
    free = 1 - fit_intercept / m - squares.sum(axis=1)
    # Se una riga è interpolata la prima parte è nulla e alpha si semplifica: così
    # il rapporto ha senso anche per λ = 0.
    loose = (free > 1e-10)[:, None]
    factor = np.where(loose, alphas, 1.0)
    residual = factor * residual + loose * (y - U @ along)[:, None]
    return (residual / (factor * slack + loose * free[:, None])) ** 2


def _fold_errors(
    fit: Callable[[Matrix, Vector], LinearPath], X: Matrix, y: Vector, folds: int
) -> Matrix:
    """Per ogni blocco di righe, gli errori dei modelli addestrati senza di lui."""
    check_count(folds, "folds", least=2)
    if folds > len(y):
        raise ValueError(f"folds è {folds}, ma le righe sono soltanto {len(y)}.")
    errors = []
    for held in np.array_split(np.arange(len(y)), folds):
        seen = np.delete(np.arange(len(y)), held)
        predictions = fit(X[seen], y[seen]).predict(X[held])
        errors.append(np.mean((predictions - y[held]) ** 2, axis=1))
    return np.array(errors)


def _as_lams(lams: ArrayLike) -> Vector:
    """Un vettore non vuoto di penalità, nessuna negativa."""
    values = as_vector(lams, "lams")
    if values.min() < 0:
        raise ValueError(f"lams deve contenere numeri ≥ 0, non {values.min():g}.")
    return values
