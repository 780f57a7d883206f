"""Il lasso e i suoi parenti: modelli lineari con coefficienti esattamente nulli.

L'obiettivo è (1/m)·‖y − b − Xθ‖² + λ·P(θ). L'intercetta b non è penalizzata, e
`fit_intercept=False` la toglie. Le variabili non vengono standardizzate.

`coordinate_descent` e `proximal_gradient` arrivano al minimo anche partendo da zero,
ma con variabili correlate impiegano molti giri. Perciò `lasso` e `group_lasso` li
fanno partire dalla soluzione di un metodo più rapido (il percorso esatto del lasso,
il metodo di Newton), e di solito un giro basta a confermarla. Quando le variabili
scelte sono ben distinte, `lasso` risolve direttamente la condizione di ottimo. Le altre
funzioni usano soltanto i metodi rapidi. Chi non converge avvisa con un
`RuntimeWarning`.

Se i minimi sono più d'uno (variabili duplicate, tutte le indicatrici di una
categoria) se ne ottiene uno: le previsioni sulle osservazioni di X sono le stesse per
tutti. Con λ = 0 restano i minimi quadrati di norma minima.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from lib._arrays import (
    Matrix,
    Vector,
    as_centered,
    as_groups,
    as_lams,
    as_problem,
    check_number,
)
from lib._arrays.decompositions import thin_svd
from lib._fast import active_set, homotopy, newton
from lib._fast.newton import warn_not_converged
from lib._fast.penalty import Penalty
from lib.linear import LinearFit, LinearPath, _models, least_squares, ridge
from lib.penalties import shrink, shrink_block

_Groups = Iterable[Iterable[int]]

MAX_SWEEPS = 10_000
# Una mossa che sposta le previsioni meno di così, in proporzione a y, non conta.
TOLERANCE = 1e-9


def coordinate_descent(X: Matrix, y: Vector, lam: float, start: Vector) -> Vector:
    """Il lasso un coefficiente alla volta, da `start`, su X e y già centrati.

    Minimizza (1/m)·‖y − Xθ‖² + λ·‖θ‖₁. Se gli altri coefficienti stanno fermi, il
    valore migliore per uno solo si trova con una soglia morbida.
    """
    theta = start.copy()
    residual = y - X @ theta
    variances = np.mean(X**2, axis=0)
    negligible = TOLERANCE**2 * np.mean(y**2)

    for _ in range(MAX_SWEEPS):
        moved = False
        for j in np.flatnonzero(variances):  # le variabili costanti non servono
            # Quanto la variabile j somiglia a ciò che le altre non spiegano.
            covariance = X[:, j] @ residual / len(y) + variances[j] * theta[j]
            change = shrink(covariance, lam / 2) / variances[j] - theta[j]

            if variances[j] * change**2 > negligible:
                theta[j] += change
                residual -= change * X[:, j]
                moved = True
        if not moved:
            return theta

    warn_not_converged(lam)
    return theta


def proximal_gradient(
    X: Matrix, y: Vector, groups: list[list[int]], lam: float, start: Vector
) -> Vector:
    """Il group lasso un gruppo alla volta, da `start`, su X e y già centrati.

    Minimizza (1/m)·‖y − Xθ‖² + λ·Σ √p_g·‖θ_g‖₂, dove p_g conta le variabili del
    gruppo g. Alterna un passo che riduce l'errore e una soglia che paga la penalità.
    """
    theta = start.copy()
    residual = y - X @ theta
    negligible = TOLERANCE**2 * (y @ y)
    blocks = [(g, X[:, g]) for g in groups if X[:, g].any()]

    for _ in range(MAX_SWEEPS):
        moved = False
        for g, block in blocks:
            step = len(y) / (2 * np.sum(block**2))  # con questo passo non si sale mai
            gradient = -2 * block.T @ residual / len(y)
            new = shrink_block(theta[g] - step * gradient, step * lam * len(g) ** 0.5)

            change = block @ (new - theta[g])  # di quanto cambiano le previsioni
            if change @ change > negligible:
                theta[g] = new
                residual -= change
                moved = True
        if not moved:
            return theta

    warn_not_converged(lam)
    return theta


def lasso(
    X: ArrayLike, y: ArrayLike, lam: float, *, fit_intercept: bool = True
) -> LinearFit:
    """Il lasso, con P = ‖θ‖₁. In scikit-learn è `Lasso(alpha=lam / 2)`."""
    check_number(lam, "lam")
    data = as_centered(X, y, fit_intercept)

    coef = active_set.solve(data.X, data.y, lam)
    if coef is None:
        start = _solve(data.X, data.y, np.array([lam], float), l1=1.0)[0]
        coef = coordinate_descent(data.X, data.y, lam, start)
    return _models(data, coef[None])[0]


def lasso_path(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike, *, fit_intercept: bool = True
) -> LinearPath:
    """Il lasso per ogni λ di `lams`: tra due spigoli del percorso basta una retta."""
    data = as_centered(X, y, fit_intercept)
    return _models(data, _solve(data.X, data.y, as_lams(lams), l1=1.0))


def lasso_kinks(
    X: ArrayLike, y: ArrayLike, *, fit_intercept: bool = True
) -> tuple[Vector, LinearPath]:
    """I λ in cui una variabile entra o esce, da `lambda_max` a zero, e i loro modelli.

    Tra uno spigolo e il successivo ogni coefficiente è una funzione lineare di λ.
    """
    data = as_centered(X, y, fit_intercept)
    lams, coef = homotopy.kinks(data.X, data.y, 0.0)
    return lams, _models(data, coef)


def elastic_net(
    X: ArrayLike, y: ArrayLike, lam: float, mix: float, *, fit_intercept: bool = True
) -> LinearFit:
    """L'elastic net, con P = mix·‖θ‖₁ + (1 − mix)·‖θ‖².

    In scikit-learn `alpha` è lam·(1 − mix/2) e `l1_ratio` è mix/(2 − mix).
    """
    check_number(lam, "lam")
    check_number(mix, "mix", most=1)
    if mix == 0:
        return ridge(X, y, lam, fit_intercept=fit_intercept)

    data = as_centered(X, y, fit_intercept)
    coef = _solve(data.X, data.y, np.array([lam], float), l1=mix, l2=1 - mix)
    return _models(data, coef)[0]


def group_lasso(
    X: ArrayLike,
    y: ArrayLike,
    groups: _Groups,
    lam: float,
    *,
    orthonormalize: bool = False,
    fit_intercept: bool = True,
) -> LinearFit:
    """Il group lasso, con P = Σ √p_g·‖θ_g‖₂: ogni gruppo entra o esce per intero.

    `groups` è una lista di liste di colonne, in cui ogni colonna compare una volta.

    Con `orthonormalize=True` si penalizza il contributo del gruppo alle previsioni,
    ‖X_g·θ_g‖₂/√m, e p_g è il rango del blocco: il modello non dipende più da come il
    gruppo è codificato. I coefficienti si riferiscono sempre alle colonne di X.
    """
    check_number(lam, "lam")
    data = as_centered(X, y, fit_intercept)
    blocks = _as_blocks(data.X, groups, orthonormalize)

    start = _solve(blocks.X, data.y, np.array([lam], float), blocks.groups, block=1.0)
    coef = proximal_gradient(blocks.X, data.y, blocks.groups, lam, start[0])
    return _models(data, blocks.original(coef[None]))[0]


def group_lasso_path(
    X: ArrayLike,
    y: ArrayLike,
    groups: _Groups,
    lams: ArrayLike,
    *,
    orthonormalize: bool = False,
    fit_intercept: bool = True,
) -> LinearPath:
    """Il group lasso per ogni λ di `lams`, ognuno a partire dal precedente."""
    data = as_centered(X, y, fit_intercept)
    blocks = _as_blocks(data.X, groups, orthonormalize)

    coef = _solve(blocks.X, data.y, as_lams(lams), blocks.groups, block=1.0)
    return _models(data, blocks.original(coef))


def sparse_group_lasso(
    X: ArrayLike,
    y: ArrayLike,
    groups: _Groups,
    lam: float,
    mix: float,
    *,
    fit_intercept: bool = True,
) -> LinearFit:
    """Zeri tra i gruppi e al loro interno: P = mix·‖θ‖₁ + (1 − mix)·Σ √p_g·‖θ_g‖₂."""
    check_number(lam, "lam")
    check_number(mix, "mix", most=1)
    data = as_centered(X, y, fit_intercept)
    blocks = _as_blocks(data.X, groups, orthonormalize=False)

    lams = np.array([lam], float)
    coef = _solve(blocks.X, data.y, lams, blocks.groups, l1=mix, block=1 - mix)
    return _models(data, blocks.original(coef))[0]


def relaxed_lasso(
    X: ArrayLike, y: ArrayLike, lam: float, mix: float, *, fit_intercept: bool = True
) -> LinearFit:
    """mix × il lasso + (1 − mix) × i minimi quadrati sulle variabili che ha scelto."""
    check_number(mix, "mix", most=1)
    shrunk = lasso(X, y, lam, fit_intercept=fit_intercept)

    # Una variabile azzerata è come tolta: i minimi quadrati le danno coefficiente 0.
    X, y = as_problem(X, y)
    free = least_squares(X * (shrunk.coef != 0), y, fit_intercept=fit_intercept)

    return replace(
        shrunk,
        coef=mix * shrunk.coef + (1 - mix) * free.coef,
        intercept=mix * shrunk.intercept + (1 - mix) * free.intercept,
    )


def lambda_max(
    X: ArrayLike,
    y: ArrayLike,
    groups: _Groups | None = None,
    *,
    orthonormalize: bool = False,
    fit_intercept: bool = True,
) -> float:
    """Il più piccolo λ che azzera tutto il lasso o, con `groups`, il group lasso.

    È il massimo di (2/m)·‖X_gᵀy‖₂/√p_g sui dati centrati. Per l'elastic net va
    diviso per `mix`.
    """
    data = as_centered(X, y, fit_intercept)
    if groups is None:
        groups = [[j] for j in range(data.X.shape[1])]
    blocks = _as_blocks(data.X, groups, orthonormalize)

    pulls = [np.sqrt(np.mean((data.y @ blocks.X[:, g]) ** 2)) for g in blocks.groups]
    return float(2 * max(pulls, default=0) / len(data.y))


def _solve(
    X: Matrix,
    y: Vector,
    lams: Vector,
    groups: list[list[int]] | None = None,
    **parts: float,
) -> Matrix:
    """I coefficienti secondo i metodi rapidi, una riga per ogni λ, zero compreso.

    `parts` dice di che cosa è fatta la penalità; i gruppi sono di colonne consecutive.
    """
    coef = np.zeros((len(lams), X.shape[1]))
    if X.size == 0:  # le basi ortonormali di variabili costanti sono vuote
        return coef

    sizes = [1] * X.shape[1] if groups is None else [len(g) for g in groups]
    penalty = Penalty(np.array(sizes), **parts)

    positive = lams > 0
    if positive.any() and penalty.l1 == 1:
        coef[positive] = homotopy.solve(X, y, lams[positive])
    elif positive.any():
        coef[positive] = newton.solve(X, y, penalty, lams[positive])
    if not positive.all():
        coef[~positive] = least_squares(X, y, fit_intercept=False).coef
    return coef


@dataclass(frozen=True)
class _Blocks:
    """Una matrice `X` riscritta gruppo dopo gruppo: `groups` ne elenca le colonne.

    Il gruppo i viene dalle colonne `members[i]` della matrice di partenza, che ne
    aveva `p`; `backs[i]` ne riporta i coefficienti a quelle colonne.
    """

    X: Matrix
    groups: list[list[int]]
    members: list[list[int]]
    backs: list[Matrix]
    p: int

    def original(self, coef: Matrix) -> Matrix:
        """Gli stessi modelli, uno per riga, scritti con le variabili di partenza."""
        result = np.zeros((len(coef), self.p))
        for new, old, back in zip(self.groups, self.members, self.backs, strict=True):
            result[:, old] = coef[:, new] @ back
        return result


def _as_blocks(X: Matrix, groups: _Groups, orthonormalize: bool) -> _Blocks:
    """Affianca le colonne di ogni gruppo oppure, a richiesta, una loro base."""
    pieces, places, members, backs = [], [], [], []
    width = 0
    for group in as_groups(groups, X.shape[1]):
        if orthonormalize:
            piece, back = _orthonormal(X[:, group])
        else:
            piece, back = X[:, group], np.eye(len(group))

        pieces.append(piece)
        if piece.size:
            places.append(list(range(width, width + len(back))))
            members.append(group)
            backs.append(back)
            width += len(back)
    return _Blocks(np.hstack(pieces), places, members, backs, X.shape[1])


def _orthonormal(block: Matrix) -> tuple[Matrix, Matrix]:
    """Una base Q del blocco (QᵀQ = m·I) e la matrice che ne riporta i coefficienti."""
    U, s, Vt = thin_svd(block)
    root = np.sqrt(len(block))
    return root * U, root * Vt / s[:, None]
