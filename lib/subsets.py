"""Scegliere le colonne dei minimi quadrati: una alla volta, o provandole tutte.

Conta solo l'errore di training, quindi le unità di misura delle colonne non cambiano
la scelta. L'intercetta è sempre nel modello, salvo `fit_intercept=False`, e non conta
come colonna. Le differenze sotto un decimiliardesimo della norma di y sono pareggi,
e li vince chi viene prima in X: così non decidono gli errori di arrotondamento.
"""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from lib._arrays import Matrix, Vector, as_problem, check_count
from lib._columns import remembers_columns
from lib._decompositions import center
from lib.linear import LinearPath, _fold_errors

_NEGLIGIBLE = 1e-10  # rispetto a colonne di norma uno
_MOST_COLUMNS = 25
_BLOCK = 17  # 2¹⁷ sottoinsiemi alla volta: stanno ancora nella cache


def forward_stepwise(
    X: ArrayLike,
    y: ArrayLike,
    *,
    max_size: int | None = None,
    fit_intercept: bool = True,
) -> list[int]:
    """Le colonne in ordine di ingresso: tutte, o le prime `max_size`.

    A ogni passo entra quella che riduce di più l'errore di training. Quelle che non
    portano nulla di nuovo (costanti, duplicate, oltre il rango) restano in fondo.
    """
    X, y = as_problem(X, y)
    size = _size(max_size, X.shape[1])
    rest, residual = _unit(X, fit_intercept)[0], _unit(y, fit_intercept)[0]
    order: list[int] = []
    while len(order) < size:
        norms = np.linalg.norm(rest, axis=0)
        useful = np.flatnonzero(norms > _NEGLIGIBLE)
        if len(useful) == 0:
            break
        # La somma dei quadrati dei residui calerebbe di gains².
        gains = abs(residual @ rest)[useful] / norms[useful]
        j = useful[_first_minimum(-gains)]
        order.append(int(j))
        # Al residuo e a ogni colonna togliamo ciò che la nuova entrata già spiega.
        direction = rest[:, j] / norms[j]
        residual -= direction * (direction @ residual)
        rest -= np.outer(direction, direction @ rest)
    return (order + [j for j in range(size) if j not in order])[:size]


@remembers_columns
def forward_path(
    X: ArrayLike,
    y: ArrayLike,
    *,
    max_size: int | None = None,
    fit_intercept: bool = True,
) -> LinearPath:
    """I modelli del forward stepwise: `path[k]` usa le prime k colonne entrate.

    k va da 0 a `max_size`, che se manca è il minore tra i numeri di righe e di
    colonne. Una colonna che non porta nulla di nuovo ha peso zero.
    """
    X, y = as_problem(X, y)
    size = min(X.shape) if max_size is None else max_size
    order = forward_stepwise(X, y, max_size=size, fit_intercept=fit_intercept)
    columns, scale = _unit(X[:, order], fit_intercept)
    Q, R = np.linalg.qr(columns)
    rank = np.cumprod(abs(R.diagonal()) > _NEGLIGIBLE).sum()
    y, y_mean = center(y, fit_intercept)
    # R è triangolare: ogni colonna che entra somma una correzione ai pesi di prima.
    changes = np.linalg.inv(R[:rank, :rank]) * (y @ Q[:, :rank])
    steps = np.zeros((len(order) + 1, X.shape[1]))
    steps[1 : rank + 1, order[:rank]] = changes.T / scale[:rank]
    coef = steps.cumsum(axis=0)
    return LinearPath(coef, y_mean - coef @ center(X, fit_intercept)[1])


def forward_cv_errors(
    X: ArrayLike,
    y: ArrayLike,
    folds: int = 5,
    *,
    max_size: int | None = None,
    fit_intercept: bool = True,
) -> Matrix:
    """L'errore quadratico medio di validazione di ogni modello di `forward_path`.

    Ha una riga per fold e una colonna per ogni numero di colonne, da 0 in su. La
    ricerca riparte da capo in ogni fold. I fold sono blocchi di righe consecutive,
    come in `KFold(folds)`: se le righe hanno un ordine, vanno mescolate prima.
    """
    X, y = as_problem(X, y)
    size = min(X.shape) if max_size is None else max_size
    fit = partial(forward_path, max_size=size, fit_intercept=fit_intercept)
    return _fold_errors(fit, X, y, folds)


def best_subset(
    X: ArrayLike, y: ArrayLike, *, fit_intercept: bool = True
) -> list[tuple[int, ...]]:
    """Per ogni k da 1 a p, le k colonne con l'errore di training più basso.

    La ricerca è esatta: valuta tutti i 2^p sottoinsiemi, in un tempo che non dipende
    dai valori e raddoppia a ogni colonna. Oltre 25 colonne viene rifiutata.
    """
    X, y = as_problem(X, y)
    p = X.shape[1]
    if p > _MOST_COLUMNS:
        raise ValueError(
            f"X ha {p} colonne, ma best_subset ne accetta al più {_MOST_COLUMNS}: "
            "ognuna raddoppia i sottoinsiemi da provare. Usa forward_stepwise."
        )
    table = _unit(np.column_stack([X, y]), fit_intercept)[0]
    # Il fattore triangolare ha gli stessi prodotti scalari della tabella.
    R = np.linalg.qr(np.pad(table, [(0, p + 1), (0, 0)])).R
    tail = min(p, _BLOCK)
    sizes = tail - np.bitwise_count(np.arange(2**tail))
    groups = [np.flatnonzero(sizes == k) for k in range(tail + 1)]
    lowest, winners = np.full(p + 1, np.inf), np.zeros(p + 1, dtype=int)
    heads = _branch(R[:, :, None], p - tail)
    for head in range(2 ** (p - tail)):
        errors = abs(_branch(heads[:, :, [head]], tail)[0, 0])
        for k, group in enumerate(groups, start=p - tail - head.bit_count()):
            best = group[_first_minimum(errors[group])]
            if errors[best] < lowest[k] - _NEGLIGIBLE:
                lowest[k], winners[k] = errors[best], head * 2**tail + best
    codes = [f"{winner:0{p}b}" for winner in winners[1:]]
    return [tuple(j for j in range(p) if code[j] == "0") for code in codes]


def _branch(R: Matrix, count: int) -> Matrix:
    """Sdoppia `count` volte il triangolo R[:, :, 0]: con la prima colonna, e senza.

    Resta il triangolo di ciò che le colonne tenute non spiegano; alla fine, la sola
    norma del residuo. Le cifre binarie dell'ultimo indice sono le decisioni: 0 è «con».
    """
    for _ in range(count):
        n, half = len(R) - 1, R.shape[2]
        both = np.empty((n + 1, n, 2 * half))
        kept, dropped = both[:n, :, :half], both[:, :, half:]
        kept[:], dropped[:] = R[1:, 1:], R[:, 1:]
        # Tolta la colonna, n rotazioni di Givens rifanno il triangolo. Ciò che resta
        # sotto la diagonale non verrà più letto.
        for i in range(n - 1):
            a, b = dropped[i, i], dropped[i + 1, i]
            length = np.sqrt(a**2 + b**2)
            idle = length < _NEGLIGIBLE**2  # nulla da azzerare: nessuna rotazione
            divisor = length + idle
            cos, sin = (a + idle) / divisor, b / divisor
            top, bottom = dropped[i, i + 1 :], dropped[i + 1, i + 1 :]
            up, down = sin * bottom, sin * top
            top *= cos
            top += up
            bottom *= cos
            bottom -= down
            a[:] = length
        dropped[-2, -1] = np.sqrt(dropped[-2, -1] ** 2 + dropped[-1, -1] ** 2)
        # Tenerla cancella la prima riga, purché porti qualcosa di nuovo.
        useless = np.flatnonzero(abs(R[0, 0]) <= _NEGLIGIBLE)
        kept[:, :, useless] = dropped[:n, :, useless]
        R = both[:n]
    # Accodare costa meno che alternare, ma scrive le cifre al contrario.
    return R.reshape(*R.shape[:2], *[2] * count).T.reshape(-1, *R.shape[:2]).T


def _unit(values: Matrix, fit_intercept: bool) -> tuple[Matrix, Vector]:
    """Una copia centrata con colonne di norma uno (o nulle), e i divisori usati."""
    centered = center(values, fit_intercept)[0]
    norms = np.hypot.reduce(centered, initial=0)  # i quadrati potrebbero traboccare
    scale = np.where(norms > 0, norms, 1)
    return centered / scale, scale


def _first_minimum(values: Vector) -> np.intp:
    """La posizione del primo valore che pareggia con il più piccolo."""
    return np.argmax(values <= values.min() + _NEGLIGIBLE)


def _size(max_size: int | None, p: int) -> int:
    """Quante colonne scegliere: `max_size`, ma non più di quante ce ne sono."""
    if max_size is None:
        return p
    check_count(max_size, "max_size")
    return min(max_size, p)
