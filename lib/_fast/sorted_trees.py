"""Gli alberi del boosting: X non cambia tra i turni, e basta ordinarla una volta.

I tagli sono quelli di `lib.trees.grow_tree`, che invece riordina a ogni nodo.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lib._arrays import Indices, Matrix, Vector
from lib._arrays.ties import NEGLIGIBLE
from lib.trees import Leaf, Split, Tree, _midpoint

# Il valore di una foglia, date le sue righe.
LeafValue = Callable[[Indices], float]


@dataclass(frozen=True)
class Sorted:
    """Un gruppo di righe di X, ordinato secondo ciascuna colonna.

    `order[j]` elenca le righe per valori crescenti della colonna j; `tied` sono le
    colonne di X in cui qualche valore si ripete.
    """

    X: Matrix
    order: Indices
    tied: Indices

    @property
    def rows(self) -> Indices:
        """Le righe del gruppo."""
        return self.order[0]

    @cached_property
    def blocked(self) -> NDArray[np.bool_]:
        """Dove non passa nessuna soglia: tra due valori uguali, e dopo l'ultimo."""
        blocked = np.zeros(self.order.shape, dtype=bool)
        blocked[:, -1] = True
        if len(self.tied):
            values = self.X[self.order[self.tied], self.tied[:, None]]
            blocked[self.tied, :-1] = values[:, :-1] == values[:, 1:]
        return blocked

    @cached_property
    def scale(self) -> Vector:
        """√(m / (k·(m − k))) per k righe a sinistra su m; zero per k = m."""
        m = self.order.shape[1]
        k, scale = np.arange(1.0, m), np.zeros(m)
        scale[:-1] = np.sqrt(m / (k * (m - k)))
        return scale

    def only(self, chosen: NDArray[np.bool_]) -> "Sorted":
        """Le righe con `chosen` vero: scartare le altre non guasta l'ordine."""
        kept = self.order.compress(chosen.take(self.order).ravel())
        return Sorted(self.X, kept.reshape(len(self.order), -1), self.tied)

    def grow(self, target: Vector, depth: int, leaf_value: LeafValue) -> Tree:
        """Un albero i cui tagli seguono `target`."""
        p, cut = len(self.order), _best_cut(self, target)

        def leaf(rows: Indices) -> Leaf:
            return Leaf(p, leaf_value(rows))

        if cut is None:
            return leaf(self.rows)
        column, k = cut

        def child(rows: Indices) -> Tree:
            if depth == 1:
                return leaf(rows)
            chosen = np.zeros(len(target), dtype=bool)
            chosen[rows] = True
            return self.only(chosen).grow(target, depth - 1, leaf_value)

        rows = self.order[column]
        threshold = _midpoint(self.X[rows[k - 1], column], self.X[rows[k], column])
        return Split(p, column, float(threshold), child(rows[:k]), child(rows[k:]))


def sort_columns(X: Matrix) -> Sorted:
    """Tutte le righe di X, ordinate secondo ciascuna colonna."""
    columns = np.ascontiguousarray(X.T)
    order, values = np.argsort(columns), np.sort(columns)
    tied = (values[:, :-1] == values[:, 1:]).any(axis=1)
    # Tra valori uguali l'ordinamento più rapido cambia da un processore all'altro.
    order[tied] = np.argsort(columns[tied], kind="stable")
    return Sorted(columns.T, order, np.flatnonzero(tied))


def _best_cut(group: Sorted, target: Vector) -> tuple[int, int] | None:
    """La colonna del taglio migliore, e quante righe lascia a sinistra."""
    centred, m = target.take(group.order), group.order.shape[1]
    centred -= centred[0, 0]  # una grossa costante comune toglierebbe cifre alla media
    spread = np.abs(centred[0]).max()
    if spread == 0:
        return None
    centred -= centred[0].sum() / m

    # Se i primi k scarti su m hanno somma s, tagliare lì riduce la somma dei quadrati
    # di s²·m / (k·(m − k)): una somma cumulata valuta tutte le soglie insieme.
    merit = centred.cumsum(axis=1, out=centred)
    merit *= group.scale
    np.abs(merit, out=merit)  # la radice di quella riduzione
    merit[group.blocked] = -np.inf

    best = merit.flat[merit.argmax()]
    if best < 0:
        return None

    # Tra i tagli alla pari decide la posizione, non un errore di arrotondamento.
    first = int((merit >= best - NEGLIGIBLE * spread).argmax())
    column, position = divmod(first, m)
    return column, position + 1
