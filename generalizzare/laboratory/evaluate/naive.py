"""Le regole ingenue che guardano il passato, e il modello che riparte da lì.

Nella matrice che ricevono la prima colonna è il tempo; seguono quelle della serie.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin, clone

from generalizzare.laboratory.evaluate.timeline import Cycle
from generalizzare.laboratory.prepare.extremes import Values
from generalizzare.laboratory.prepare.problem import Matrix


@dataclass(eq=False, repr=False)
class Repeat(BaseEstimator):
    """Ripete l'ultimo valore della serie, o quello allo stesso punto di un `cycle`.

    Con `recent` dà invece la media di quella quota finale delle righe. A una serie
    mai vista risponde con la media di tutte.
    """

    classification: bool = False
    cycle: Cycle | None = None
    recent: float | None = None

    def fit(self, X: Matrix, y: ArrayLike) -> Self:
        Y, when = np.asarray(y)[:, None], X[:, 0]
        if self.classification:
            self.classes_ = np.unique(Y)
            Y = np.equal(Y, self.classes_)
        if self.recent is not None:
            when = (when >= np.quantile(when, 1 - self.recent)).astype(float)
        means = pd.DataFrame(Y, dtype=float).groupby([self._keys(X), when]).mean()
        self.latest_, self.mean_ = means.groupby(level=0).last(), Y.mean(axis=0)
        return self

    def predict_proba(self, X: Matrix) -> Matrix:
        found = self.latest_.reindex(self._keys(X)).to_numpy()
        return np.where(np.isnan(found), self.mean_, found)

    def predict(self, X: Matrix) -> np.ndarray:
        made = self.predict_proba(X)
        return self.classes_[made.argmax(axis=1)] if self.classification else made[:, 0]

    def _keys(self, X: Matrix) -> np.ndarray:
        phase = [] if self.cycle is None else [self.cycle.phase(X[:, 0])]
        return _keys(np.column_stack([X[:, 1:], *phase]))


class FirstColumn(RegressorMixin, BaseEstimator):
    """Risponde con la prima colonna, che contiene il valore precedente del target."""

    def fit(self, X: Matrix, y: ArrayLike) -> Self:
        self.mean_ = np.asarray(y).mean()
        return self

    def predict(self, X: Matrix) -> Values:
        return np.nan_to_num(X[:, 0], nan=self.mean_)


@dataclass(eq=False, repr=False)
class FromLastLevel(RegressorMixin, BaseEstimator):
    """Sposta le previsioni di quanto `model` sbagliava, da ultimo, in quella serie.

    Le prime `carried` colonne sono il tempo e la serie, e `model` non le riceve.
    """

    model: Any
    carried: int

    def fit(self, X: Matrix, y: ArrayLike) -> Self:
        rest = X[:, self.carried :]
        self.model_ = clone(self.model).fit(rest, y)
        residuals = pd.Series(np.asarray(y) - self.model_.predict(rest))
        # Una riga per istante, una colonna per serie.
        past = residuals.groupby([X[:, 0], self._series(X)]).mean().unstack()
        levels = [past.ewm(alpha=a).mean() for a in (0.9, 0.3, 0.1, 0.03, 0.01)]
        misses = [past.to_numpy()[1:] - level.to_numpy()[:-1] for level in levels]
        best = np.nansum(np.square(misses), axis=(1, 2)).argmin()
        self.level_ = levels[best].iloc[-1]
        return self

    def predict(self, X: Matrix) -> Values:
        level = self.level_.reindex(self._series(X)).fillna(0).to_numpy()
        return self.model_.predict(X[:, self.carried :]) + level

    def _series(self, X: Matrix) -> np.ndarray:
        return _keys(np.column_stack([X[:, 1 : self.carried], np.zeros(len(X))]))


def _keys(columns: Matrix) -> np.ndarray:
    # Sommare zero trasforma −0 in 0, che altrimenti avrebbe un'altra impronta.
    return pd.util.hash_pandas_object(
        pd.DataFrame(columns + 0.0), index=False
    ).to_numpy()
