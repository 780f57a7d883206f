"""Il lasso e i suoi parenti: modelli lineari con pesi esattamente nulli.

L'obiettivo è (1/m)·‖y − b − Xθ‖² + λ·P(θ). L'intercetta b non è penalizzata, e
`fit_intercept=False` la toglie. Le colonne non vengono standardizzate.

Il lasso segue il suo percorso esatto, che è una spezzata. Gli altri usano il metodo di
Newton sui pesi non nulli: si fermano sulla condizione di ottimo, e avvisano con un
`RuntimeWarning` se non la raggiungono. Se i minimi sono più d'uno (colonne duplicate,
tutte le indicatrici di una categoria) se ne ottiene uno: le previsioni sulle righe di
X sono le stesse per tutti. Con λ = 0 restano i minimi quadrati di norma minima.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from lib._arrays import Matrix, Vector, as_problem, check_number
from lib._columns import names_of, remembers_columns
from lib._decompositions import center, thin_svd
from lib._homotopy import kinks
from lib._newton import solve
from lib.linear import LinearFit, LinearPath, _as_lams, least_squares, ridge
from lib.penalties import _Penalty

_Groups = Iterable[Iterable[int]]


def lasso(
    X: ArrayLike, y: ArrayLike, lam: float, *, fit_intercept: bool = True
) -> LinearFit:
    """Il lasso, con P = ‖θ‖₁. In scikit-learn è `Lasso(alpha=lam / 2)`."""
    return elastic_net(X, y, lam, 1.0, fit_intercept=fit_intercept)


def lasso_path(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike, *, fit_intercept: bool = True
) -> LinearPath:
    """Il lasso per ogni λ di `lams`: tra due spigoli del percorso basta una retta."""
    return _path(X, y, None, lams, fit_intercept, l1=1.0)


def lasso_kinks(
    X: ArrayLike, y: ArrayLike, *, fit_intercept: bool = True
) -> tuple[Vector, LinearPath]:
    """I λ in cui una colonna entra o esce, da `lambda_max` a zero, e i loro modelli.

    Tra uno spigolo e il successivo ogni peso è una funzione lineare di λ.
    """
    names, (X, y) = names_of(X), as_problem(X, y)
    X, x_mean = center(X, fit_intercept)
    y, y_mean = center(y, fit_intercept)
    lams, coef = kinks(X, y, 0.0)
    return lams, LinearPath(coef, y_mean - coef @ x_mean, _names=names)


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
    return _path(X, y, None, [lam], fit_intercept, l1=mix, l2=1 - mix)[0]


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
    gruppo è codificato. I pesi si riferiscono sempre alle colonne di X.
    """
    check_number(lam, "lam")
    return group_lasso_path(
        X, y, groups, [lam], orthonormalize=orthonormalize, fit_intercept=fit_intercept
    )[0]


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
    return _path(X, y, groups, lams, fit_intercept, orthonormalize, block=1.0)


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
    return _path(X, y, groups, [lam], fit_intercept, l1=mix, block=1 - mix)[0]


@remembers_columns
def relaxed_lasso(
    X: ArrayLike, y: ArrayLike, lam: float, mix: float, *, fit_intercept: bool = True
) -> LinearFit:
    """mix × il lasso + (1 − mix) × i minimi quadrati sulle colonne che ha scelto."""
    check_number(mix, "mix", most=1)
    X, y = as_problem(X, y)
    shrunk = lasso(X, y, lam, fit_intercept=fit_intercept)
    free = least_squares(X * (shrunk.coef != 0), y, fit_intercept=fit_intercept)
    return LinearFit(
        mix * shrunk.coef + (1 - mix) * free.coef,
        mix * shrunk.intercept + (1 - mix) * free.intercept,
    )


def lambda_max(
    X: ArrayLike,
    y: ArrayLike,
    groups: _Groups | None = None,
    *,
    orthonormalize: bool = False,
    fit_intercept: bool = True,
) -> float:
    """Il più piccolo λ che azzera tutti i pesi del lasso o, con `groups`, dei gruppi.

    È il massimo di (2/m)·‖X_gᵀy‖₂/√p_g sui dati centrati. Per l'elastic net va
    diviso per `mix`.
    """
    X, y = as_problem(X, y)
    X, y = center(X, fit_intercept)[0], center(y, fit_intercept)[0]
    members = _as_groups(np.c_[: X.shape[1]] if groups is None else groups, X.shape[1])
    blocks = [_orthonormal(X[:, g])[0] if orthonormalize else X[:, g] for g in members]
    pulls = [np.sqrt(np.mean((y @ block) ** 2)) for block in blocks if block.size]
    return float(2 * max(pulls, default=0) / len(y))


@remembers_columns
def _path(
    X: ArrayLike,
    y: ArrayLike,
    groups: _Groups | None,
    lams: ArrayLike,
    fit_intercept: bool,
    orthonormalize: bool = False,
    **parts: float,
) -> LinearPath:
    """Controlla e centra i dati, risolve per ogni λ e ricava le intercette."""
    X, y = as_problem(X, y)
    lams, p = _as_lams(lams), X.shape[1]
    X, x_mean = center(X, fit_intercept)
    y, y_mean = center(y, fit_intercept)
    coef = np.zeros((len(lams), p))
    if "block" not in parts:
        coef[:] = _weights(X, y, lams, _Penalty(np.ones(p, dtype=int), **parts))
    elif not orthonormalize:
        members = _as_groups(groups, p)
        order, sizes = np.concatenate(members), np.array([len(g) for g in members])
        coef[:, order] = _weights(X[:, order], y, lams, _Penalty(sizes, **parts))
    else:
        members = _as_groups(groups, p)
        blocks, backs = zip(*(_orthonormal(X[:, g]) for g in members), strict=True)
        ranks = np.array([len(back) for back in backs])
        if ranks.any():
            penalty = _Penalty(ranks[ranks > 0], **parts)
            solved = _weights(np.hstack(blocks), y, lams, penalty)
            pieces = np.split(solved, ranks.cumsum()[:-1], axis=1)
            for group, piece, back in zip(members, pieces, backs, strict=True):
                coef[:, group] = piece @ back
    return LinearPath(coef, y_mean - coef @ x_mean)


def _weights(X: Matrix, y: Matrix, lams: Matrix, penalty: _Penalty) -> Matrix:
    """I pesi su dati centrati, una riga per ogni λ, zero compreso."""
    coef, positive = np.empty((len(lams), X.shape[1])), lams > 0
    if positive.any() and penalty.l1 == 1:
        coef[positive] = _between_kinks(X, y, lams[positive])
    elif positive.any():
        coef[positive] = solve(X, y, penalty, lams[positive])
    if not positive.all():
        coef[~positive] = least_squares(X, y, fit_intercept=False).coef
    return coef


def _between_kinks(X: Matrix, y: Vector, lams: Vector) -> Matrix:
    """I pesi del lasso: per ogni λ, la media pesata dei due spigoli che ha intorno."""
    corners, path = kinks(X, y, lams.min())
    place = np.interp(-lams, -corners, np.arange(len(corners)))
    # Un λ che dista da uno spigolo per un arrotondamento è su quello spigolo.
    nearest = place.round().astype(int)
    place = np.where(abs(lams / corners[nearest] - 1) < 1e-12, nearest, place)
    above, share = place.astype(int), place[:, None] % 1
    return (1 - share) * path[above] + share * path[np.ceil(place).astype(int)]


def _orthonormal(block: Matrix) -> tuple[Matrix, Matrix]:
    """Una base Q del blocco, con QᵀQ = m·I, e la matrice che ne riporta i pesi."""
    U, s, Vt = thin_svd(block)
    root = np.sqrt(len(block))
    return root * U, root * Vt / s[:, None]


def _as_groups(groups: _Groups | None, p: int) -> list[list[int]]:
    """I gruppi come liste, se ognuna delle p colonne sta in uno e uno solo."""
    try:
        members = [list(group) for group in groups]  # type: ignore[union-attr]
    except TypeError:
        raise ValueError(
            "groups deve essere una lista di liste di colonne, come [[0, 1], [2]]."
        ) from None
    if not all(members):
        raise ValueError("groups contiene un gruppo vuoto.")
    columns = [column for group in members for column in group]
    for j in columns:
        whole = isinstance(j, int | np.integer) and not isinstance(j, bool)
        if not whole or not 0 <= j < p:
            raise ValueError(f"groups deve contenere interi da 0 a {p - 1}, non {j!r}.")
    counts = np.bincount(np.array(columns, dtype=int), minlength=p)
    if counts.max() > 1:
        raise ValueError(f"groups contiene più volte la colonna {counts.argmax()}.")
    if counts.min() == 0:
        raise ValueError(f"groups non contiene la colonna {counts.argmin()}.")
    return members
