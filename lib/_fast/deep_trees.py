"""Un albero profondo, un livello alla volta anziché un nodo alla volta.

I tagli sono quelli di `lib.trees.grow_tree`. Ma in fondo a un albero i nodi sono molti
e piccoli, e chiamare NumPy per ciascuno costa più del conto. Qui i nodi di un livello
stanno uno dopo l'altro nella stessa matrice: `order[j]` elenca le righe del primo per
valori crescenti della colonna j, poi quelle del secondo, e così via.
"""

import numpy as np

from lib._arrays import Indices, Matrix, Vector
from lib._arrays.ties import NEGLIGIBLE
from lib._fast.sorted_trees import Sorted, sort_columns
from lib.trees import Leaf, Split, Tree, _midpoint


def grow_by_levels(X: Matrix, y: Vector, depth: int) -> Tree:
    """Un albero con al più `depth` domande in fila."""
    return _grow(sort_columns(X), y, np.array([len(y)]), depth)[0]


def _grow(level: Sorted, y: Vector, sizes: Indices, depth: int) -> list[Tree]:
    """Gli alberi che partono dai nodi di un livello, di `sizes` righe ciascuno."""
    X, order, p = level.X, level.order, len(level.order)
    starts = sizes.cumsum() - sizes
    means = (np.add.reduceat(y.take(level.rows), starts) / sizes).tolist()
    if depth == 0 or len(sizes) == 0:
        return [Leaf(p, mean) for mean in means]

    splits, column, last = _best_cuts(level, y, starts, sizes)
    low, high = (X[order[column, place], column] for place in (last, last + 1))
    threshold = _midpoint(low, high)

    # Nel livello dopo vengono prima tutti i figli di sinistra, poi quelli di destra.
    rows, counts = level.rows.compress(splits.repeat(sizes)), sizes[splits]
    side = np.zeros(len(y), dtype=np.int8)
    side[rows] = 1 + (X[rows, column.repeat(counts)] > threshold.repeat(counts))
    sides = side.take(order).ravel()
    halves = [order.compress(sides == half).reshape(p, -1) for half in (1, 2)]
    on_left = last + 1 - starts[splits]
    below = Sorted(X, np.hstack(halves), level.tied)
    children = _grow(below, y, np.append(on_left, counts - on_left), depth - 1)

    left, right = children[: len(counts)], children[len(counts) :]
    made = zip(column.tolist(), threshold.tolist(), left, right, strict=True)
    return [
        Split(p, *next(made)) if is_split else Leaf(p, mean)
        for is_split, mean in zip(splits.tolist(), means, strict=True)
    ]


def _best_cuts(
    level: Sorted, y: Vector, starts: Indices, sizes: Indices
) -> tuple[np.ndarray, Indices, Indices]:
    """Quali nodi si dividono e, per quelli, la colonna e l'ultimo posto a sinistra."""
    # Gli scarti dalla media di ogni nodo, sulla scala di `lib.trees._deviations`.
    shifted = y.take(level.rows)
    shifted -= shifted[starts].repeat(sizes)
    spread = np.maximum.reduceat(abs(shifted), starts)
    shifted -= (np.add.reduceat(shifted, starts) / sizes).repeat(sizes)
    deviations = np.empty(len(y))
    deviations[level.rows] = shifted / np.where(spread > 0, spread, 1).repeat(sizes)

    # Gli scarti di un nodo hanno somma zero, quindi la somma cumulata riparte da sola
    # a ogni nodo: resta da togliere l'arrotondamento che si porta dietro.
    gain = deviations.take(level.order).cumsum(axis=1)
    ends, places = starts + sizes - 1, np.arange(len(shifted))
    gain -= gain[:, ends].repeat(sizes, axis=1)
    k, m = places + 1.0 - starts.repeat(sizes), sizes.repeat(sizes)
    np.abs(gain, out=gain)
    gain *= np.sqrt(m / np.maximum(k * (m - k), 1))
    gain[level.blocked] = gain[:, ends] = -1

    # Tra i tagli alla pari vince la prima colonna, poi la soglia più bassa.
    by_column = np.maximum.reduceat(gain, starts, axis=1)
    enough = by_column.max(axis=0) - NEGLIGIBLE
    column = (by_column >= enough).argmax(axis=0)
    good = np.flatnonzero(gain[column.repeat(sizes), places] >= enough.repeat(sizes))
    splits = (spread > 0) & (enough > -1)
    return splits, column[splits], good[good.searchsorted(starts[splits])]
