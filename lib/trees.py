"""Alberi di regressione: domande «variabile ≤ soglia?» e un numero in ogni foglia."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from lib._arrays import (
    Fitted,
    Indices,
    Matrix,
    Vector,
    as_problem,
    check_count,
    names_of,
)
from lib._arrays.ties import first_minimum

# Gli alberi crescono per ricorsione, che in Python ha un limite.
_DEEPEST = 100
# Oltre questa profondità i nodi sono tanti, e conviene farli crescere insieme.
_SHALLOW = 4


def best_split(X: Matrix, y: Vector) -> tuple[int, float] | None:
    """La variabile e la soglia che riducono di più l'errore quadratico.

    Dà None se non c'è niente da dividere: y è costante, oppure lo è tutta X.
    """
    if y.min() == y.max():
        return None
    m = len(y)

    # Per ogni variabile (una riga ciascuna) mettiamo in fila le osservazioni.
    order = np.argsort(X.T)
    values = np.sort(X.T)

    # Tagliamo dopo le prime k. Se i loro scarti dalla media hanno somma s, la somma
    # dei quadrati cala di gain² = s²·m / (k·(m − k)).
    k = np.arange(1, m)
    s = np.cumsum(_deviations(y)[order], axis=1)[:, :-1]
    gain = abs(s) * np.sqrt(m / (k * (m - k)))

    gain[values[:, :-1] == values[:, 1:]] = -1  # tra due valori uguali non si taglia
    if gain.max() < 0:
        return None

    column, i = divmod(first_minimum(-gain), m - 1)  # dov'è il guadagno più alto
    return column, float(_midpoint(values[column, i], values[column, i + 1]))


def grow_tree(X: Matrix, y: Vector, depth: int) -> Tree:
    """Un albero con al più `depth` domande in fila: taglia, poi ripete sui due lati."""
    p = X.shape[1]
    split = best_split(X, y) if depth > 0 else None
    if split is None:
        return Leaf(p, float(y.mean()))  # una foglia risponde con la media

    column, threshold = split
    goes_left = X[:, column] <= threshold

    left = grow_tree(X[goes_left], y[goes_left], depth - 1)
    right = grow_tree(X[~goes_left], y[~goes_left], depth - 1)
    return Split(p, column, threshold, left, right)


@dataclass(frozen=True)
class Tree(Fitted, ABC):
    """Un albero su `n_columns` variabili: una `Leaf` oppure uno `Split`."""

    n_columns: int

    def predict(self, X: ArrayLike) -> Vector:
        """Per ogni osservazione di X, il valore della foglia in cui finisce."""
        return self._predict(self._read(X, self.n_columns))

    def _predict(self, X: Matrix) -> Vector:
        """Come `predict`, su una matrice già controllata."""
        prediction = np.empty(len(X))
        self._fill(prediction, X, np.arange(len(X)))
        return prediction

    @abstractmethod
    def _fill(self, prediction: Vector, X: Matrix, rows: Indices) -> None:
        """Scrive in `prediction` la risposta per le righe `rows` di X."""


@dataclass(frozen=True)
class Leaf(Tree):
    """Una foglia: risponde `value` a tutte le osservazioni che riceve."""

    value: float

    def _fill(self, prediction: Vector, X: Matrix, rows: Indices) -> None:
        prediction[rows] = self.value


@dataclass(frozen=True)
class Split(Tree):
    """Un taglio: a `left` chi ha `column` ≤ `threshold`, a `right` gli altri."""

    column: int
    threshold: float
    left: Tree
    right: Tree

    def _fill(self, prediction: Vector, X: Matrix, rows: Indices) -> None:
        goes_left = X[:, self.column][rows] <= self.threshold
        self.left._fill(prediction, X, rows.compress(goes_left))
        self.right._fill(prediction, X, rows.compress(~goes_left))


def fit_tree(X: ArrayLike, y: ArrayLike, *, max_depth: int) -> Tree:
    """Un albero con al più `max_depth` domande in fila (da 1, uno stump, a 100).

    Ogni taglio è quello che riduce di più l'errore quadratico, e ogni foglia
    risponde con la media delle sue osservazioni. Le soglie stanno a metà tra due
    valori consecutivi. A pari merito vince la prima variabile, poi la soglia più bassa.
    """
    names = names_of(X)
    X, y = as_problem(X, y)
    _check_depth(max_depth)

    from lib._fast.deep_trees import grow_by_levels  # che a sua volta usa `Split`

    grow = grow_tree if max_depth <= _SHALLOW else grow_by_levels
    return replace(grow(X, y, max_depth), _names=names)


def _deviations(y: Vector) -> Vector:
    """Gli scarti dalla media, su una scala che non dipende dalle unità di y."""
    shifted = y - y[0]  # una grossa costante comune toglierebbe cifre alla media
    return (shifted - shifted.sum() / len(y)) / abs(shifted).max()


def _midpoint(low: Vector, high: Vector) -> Vector:
    """Il punto medio; `low` se i due numeri sono così vicini da non averne uno."""
    middle = low / 2 + high / 2
    return np.where(middle < high, middle, low)


def _check_depth(max_depth: int) -> None:
    check_count(max_depth, "max_depth")
    if max_depth > _DEEPEST:
        raise ValueError(f"max_depth non può superare {_DEEPEST}, ma è {max_depth}.")
