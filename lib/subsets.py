"""Scegliere le variabili dei minimi quadrati: una alla volta, o provandole tutte.

Conta solo l'errore di training, quindi le unità di misura delle variabili non cambiano
la scelta. L'intercetta è sempre nel modello, salvo `fit_intercept=False`, e non conta
come variabile. Le differenze sotto un decimiliardesimo della norma di y sono pareggi,
e li vince chi viene prima in X: così non decidono gli errori di arrotondamento.
"""

from functools import partial
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from lib._arrays import Matrix, Vector, as_centered, as_problem, center, check_count
from lib._arrays.ties import NEGLIGIBLE, first_minimum
from lib._fast.all_subsets import search_all_sizes
from lib.linear import LinearPath, _models
from lib.validation import k_fold_errors

_FEW_VARIABLES = 5  # fin qui la ricerca rapida non raddoppia la velocità
_MOST_VARIABLES = 25


def exhaustive_search(X: Matrix, y: Vector, k: int) -> tuple[int, ...]:
    """Le k variabili con l'errore di training più basso, provando ogni combinazione.

    X e y sono già centrati, e ogni colonna ha norma uno.
    """
    candidates = list(combinations(range(X.shape[1]), k))

    errors = []
    for subset in candidates:
        columns = X[:, subset]
        theta = np.linalg.lstsq(columns, y, rcond=NEGLIGIBLE)[0]  # minimi quadrati
        errors.append(np.linalg.norm(y - columns @ theta))

    return candidates[first_minimum(errors)]


def forward_search(X: Matrix, y: Vector, k: int) -> list[int]:
    """Fino a k variabili, aggiungendo ogni volta quella che riduce di più l'errore.

    X e y sono già centrati, e ogni colonna ha norma uno.
    """
    chosen: list[int] = []
    residual = y  # ciò che le variabili scelte non spiegano di y…
    rest = X  # …e ciò che non spiegano di ogni altra variabile

    while len(chosen) < k:
        norms = np.linalg.norm(rest, axis=0)
        candidates = np.flatnonzero(norms > NEGLIGIBLE)
        if len(candidates) == 0:  # nessuna porta qualcosa di nuovo
            break

        # Con una candidata in più, la somma dei quadrati dei residui cala di gain².
        gain = abs(residual @ rest)[candidates] / norms[candidates]
        best = candidates[first_minimum(-gain)]
        chosen.append(int(best))

        # Togliamo dappertutto ciò che la nuova entrata spiega.
        direction = rest[:, best] / norms[best]
        residual = residual - direction * (direction @ residual)
        rest = rest - np.outer(direction, direction @ rest)

    return chosen


def forward_stepwise(
    X: ArrayLike,
    y: ArrayLike,
    *,
    max_size: int | None = None,
    fit_intercept: bool = True,
) -> list[int]:
    """Le variabili in ordine di ingresso: tutte, o le prime `max_size`.

    A ogni passo entra quella che riduce di più l'errore di training. Quelle che non
    portano nulla di nuovo (costanti, duplicate, oltre il rango) restano in fondo.
    """
    X, y = as_problem(X, y)
    size = X.shape[1]
    if max_size is not None:
        check_count(max_size, "max_size")
        size = min(max_size, size)

    X, _ = _unit(X, fit_intercept)
    y, _ = _unit(y, fit_intercept)
    chosen = forward_search(X, y, size)

    useless = [j for j in range(size) if j not in chosen]
    return (chosen + useless)[:size]


def forward_path(
    X: ArrayLike,
    y: ArrayLike,
    *,
    max_size: int | None = None,
    fit_intercept: bool = True,
) -> LinearPath:
    """I modelli del forward stepwise: `path[k]` usa le prime k variabili entrate.

    k va da 0 a `max_size`, che se manca è il minore tra m e p. Una variabile che non
    porta nulla di nuovo ha coefficiente zero.
    """
    data = as_centered(X, y, fit_intercept)
    size = min(data.X.shape) if max_size is None else max_size
    order = forward_stepwise(X, y, max_size=size, fit_intercept=fit_intercept)

    columns, scale = _unit(data.X[:, order], fit_intercept=False)
    Q, R = np.linalg.qr(columns)
    rank = np.cumprod(abs(R.diagonal()) > NEGLIGIBLE).sum()

    # R è triangolare: ogni variabile che entra somma una correzione ai coefficienti
    # di prima, e una somma cumulata dà tutti i modelli.
    changes = np.linalg.inv(R[:rank, :rank]) * (data.y @ Q[:, :rank])
    steps = np.zeros((len(order) + 1, data.X.shape[1]))
    steps[1 : rank + 1, order[:rank]] = changes.T / scale[:rank]
    return _models(data, steps.cumsum(axis=0))


def forward_cv_errors(
    X: ArrayLike,
    y: ArrayLike,
    folds: int = 5,
    *,
    max_size: int | None = None,
    fit_intercept: bool = True,
) -> Matrix:
    """L'errore quadratico medio di validazione di ogni modello di `forward_path`.

    Ha una riga per fold e una colonna per ogni numero di variabili, da 0 in su. La
    ricerca riparte da capo in ogni fold. I fold sono blocchi di osservazioni
    consecutive, come in `KFold(folds)`: se hanno un ordine, vanno mescolate prima.
    """
    X, y = as_problem(X, y)
    check_count(folds, "folds", least=2)
    if folds > len(y):
        raise ValueError(f"folds è {folds}, ma le righe sono soltanto {len(y)}.")

    size = min(X.shape) if max_size is None else max_size
    fit = partial(forward_path, max_size=size, fit_intercept=fit_intercept)
    return k_fold_errors(fit, X, y, folds)


def best_subset(
    X: ArrayLike, y: ArrayLike, *, fit_intercept: bool = True
) -> list[tuple[int, ...]]:
    """Per ogni k da 1 a p, le k variabili con l'errore di training più basso.

    La ricerca è esatta: valuta tutti i 2ᵖ sottoinsiemi, in un tempo che non dipende
    dai valori e raddoppia a ogni variabile. Oltre 25 variabili viene rifiutata.
    """
    X, y = as_problem(X, y)
    p = X.shape[1]
    if p > _MOST_VARIABLES:
        raise ValueError(
            f"X ha {p} colonne, ma best_subset ne accetta al più {_MOST_VARIABLES}: "
            "ognuna raddoppia i sottoinsiemi da provare. Usa forward_stepwise."
        )

    X, _ = _unit(X, fit_intercept)
    y, _ = _unit(y, fit_intercept)
    if p <= _FEW_VARIABLES:
        return [exhaustive_search(X, y, k) for k in range(1, p + 1)]
    return search_all_sizes(X, y)  # gli stessi vincitori, senza ripetere i conti


def _unit(values: Matrix, fit_intercept: bool) -> tuple[Matrix, Vector]:
    """Una copia centrata con colonne di norma uno (o nulle), e i divisori usati."""
    centered, _ = center(values, fit_intercept)
    norms = np.hypot.reduce(centered, initial=0)  # i quadrati potrebbero traboccare
    scale = np.where(norms > 0, norms, 1)
    return centered / scale, scale
