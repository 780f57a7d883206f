"""Alberi di regressione: domande «colonna ≤ soglia?» e un numero in ogni foglia."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lib._arrays import Indices, Matrix, Vector, as_problem, check_count
from lib._columns import Fitted, remembers_columns

# Gli alberi crescono per ricorsione, che in Python ha un limite.
_DEEPEST = 100
# Due tagli che differiscono meno di così, in proporzione ai dati, sono alla pari.
_TIE = 1e-10
# Il valore di una foglia, date le sue righe e la media del target su di esse.
_LeafValue = Callable[[Indices, float], float]


@dataclass(frozen=True)
class Tree(Fitted, ABC):
    """Un albero per tabelle di `n_columns` colonne: una `Leaf` oppure uno `Split`."""

    n_columns: int

    def predict(self, X: ArrayLike) -> Vector:
        """Per ogni riga di X, il valore della foglia in cui finisce."""
        return self._predict(self._read(X, self.n_columns))

    def _predict(self, X: Matrix) -> Vector:
        prediction = np.empty(len(X))
        self._fill(prediction, X, np.arange(len(X)))
        return prediction

    @abstractmethod
    def _fill(self, prediction: Vector, X: Matrix, rows: Indices) -> None:
        """Scrive in `prediction` la risposta per le righe `rows` di X."""


@dataclass(frozen=True)
class Leaf(Tree):
    """Una foglia: risponde `value` a tutte le righe che riceve."""

    value: float

    def _fill(self, prediction: Vector, X: Matrix, rows: Indices) -> None:
        prediction[rows] = self.value


@dataclass(frozen=True)
class Split(Tree):
    """Un taglio: a `left` le righe con `column` ≤ `threshold`, a `right` le altre."""

    column: int
    threshold: float
    left: Tree
    right: Tree

    def _fill(self, prediction: Vector, X: Matrix, rows: Indices) -> None:
        goes_left = X[:, self.column][rows] <= self.threshold
        if type(self.left) is Leaf and type(self.right) is Leaf:
            values = np.array([self.right.value, self.left.value])
            prediction[rows] = values.take(goes_left)
            return
        self.left._fill(prediction, X, rows[goes_left.nonzero()])
        self.right._fill(prediction, X, rows[(~goes_left).nonzero()])


@remembers_columns
def fit_tree(X: ArrayLike, y: ArrayLike, *, max_depth: int) -> Tree:
    """Un albero con al più `max_depth` domande in fila (da 1, un ceppo, a 100).

    Ogni taglio è quello che riduce di più l'errore quadratico, e ogni foglia
    risponde con la media delle sue righe. Le soglie stanno a metà tra due valori
    consecutivi. A pari merito vince la prima colonna, poi la soglia più bassa.
    """
    X, y = as_problem(X, y)
    _check_depth(max_depth)
    return _sort(X).grow(y, max_depth, lambda rows, mean: mean)


def _check_depth(max_depth: int) -> None:
    check_count(max_depth, "max_depth")
    if max_depth > _DEEPEST:
        raise ValueError(f"max_depth non può superare {_DEEPEST}, ma è {max_depth}.")


@dataclass(frozen=True)
class _Sorted:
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

    def only(self, chosen: NDArray[np.bool_]) -> "_Sorted":
        """Le righe con `chosen` vero: scartare le altre non guasta l'ordine."""
        kept = self.order.compress(chosen.take(self.order).ravel())
        return _Sorted(self.X, kept.reshape(len(self.order), -1), self.tied)

    def grow(self, target: Vector, depth: int, leaf_value: _LeafValue) -> Tree:
        """Un albero i cui tagli seguono `target`."""
        p, cut = len(self.order), _best_cut(self, target)

        def leaf(rows: Indices) -> Leaf:
            mean = float(np.add.reduce(target.take(rows))) / len(rows)
            return Leaf(p, leaf_value(rows, mean))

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
        threshold = _between(self.X[rows[k - 1], column], self.X[rows[k], column])
        return Split(p, column, float(threshold), child(rows[:k]), child(rows[k:]))


def _sort(X: Matrix) -> _Sorted:
    columns = np.ascontiguousarray(X.T)
    order = np.argsort(columns, axis=1, kind="stable")
    values = np.take_along_axis(columns, order, axis=1)
    tied = (values[:, :-1] == values[:, 1:]).any(axis=1)
    return _Sorted(columns.T, order, np.flatnonzero(tied))


def _best_cut(group: _Sorted, target: Vector) -> tuple[int, int] | None:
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
    first = int((merit >= best - _TIE * spread).argmax())
    column, position = divmod(first, m)
    return column, position + 1


def _between(low: Vector, high: Vector) -> Vector:
    """Il punto medio; `low` se i due numeri sono così vicini da non averne uno."""
    middle = low / 2 + high / 2
    return np.where(middle < high, middle, low)
