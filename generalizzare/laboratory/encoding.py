"""Da numeri con lacune e categorie a una matrice, imparando solo dal training."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GroupKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler, TargetEncoder

from generalizzare.laboratory.columns import as_text
from generalizzare.laboratory.extremes import (
    bulk,
    fences,
    has_isolated_zeros,
    is_skewed,
    log_shift,
)
from generalizzare.laboratory.problem import Matrix

_FEW_CATEGORIES = 24


class Tamer(TransformerMixin, BaseEstimator):
    """Impedisce a un refuso, o a uno zero che vale «non misurato», di guidare il fit.

    Un valore fuori scala torna al bordo degli altri, a meno che nel training righe
    così non abbiano anche un target estremo. Con `log`, le colonne con una lunga
    coda passano al logaritmo.
    """

    def __init__(self, log: bool = False) -> None:
        self.log = log

    def fit(self, X: Matrix, y: Matrix | None = None) -> "Tamer":
        self.zeros_ = np.array([has_isolated_zeros(column) for column in X.T])
        self.fences_ = np.array([fences(column) for column in X.T]).T
        self.edges_ = np.array([bulk(column) for column in X.T]).T
        if y is not None:
            low, high = bulk(y, 0.05)
            extreme = (y < low - (high - low)) | (y > high + (high - low))
            real = (self._far(X) & extreme[:, None]).any(axis=0)
            self.fences_[:, real] = [[-np.inf], [np.inf]]
        self.logs_ = {
            j: (log_shift(column), np.nanmin(column))
            for j, column in enumerate(self._tame(X).T)
            if self.log and is_skewed(column)
        }
        return self

    def transform(self, X: Matrix) -> Matrix:
        X = self._tame(X)
        for j, (shift, least) in self.logs_.items():
            X[:, j] = np.log(np.maximum(X[:, j], least / 10) + shift)
        return X

    def _far(self, X: Matrix) -> np.ndarray:
        return (self.fences_[0] > X) | (self.fences_[1] < X)

    def _tame(self, X: Matrix) -> Matrix:
        tamed = np.where(self._far(X), np.clip(X, *self.edges_), X)
        return np.where(self.zeros_ & (X == 0), np.nan, tamed)


class Encoder(TransformerMixin, BaseEstimator):
    """Riempie e standardizza i numeri, e trasforma in numeri le categorie.

    Poche categorie diventano indicatrici; molte, la media del target nelle *altre*
    righe, o negli altri `groups`. Le colonne in `first` escono per prime, quelle in
    `skip` non escono. `cycle` è (colonna, passo, periodo): a un tempo fatto di numeri
    aggiunge la stagione, che in una data viene dal calendario.
    """

    def __init__(
        self,
        classification: bool,
        *,
        log: bool = False,
        first: tuple[str, ...] = (),
        skip: tuple[str, ...] = (),
        cycle: tuple[str, float, int] | None = None,
        seed: int = 0,
    ) -> None:
        self.classification = classification
        self.log = log
        self.first = first
        self.skip = skip
        self.cycle = cycle
        self.seed = seed

    def fit(
        self, X: pd.DataFrame, y: ArrayLike, groups: ArrayLike | None = None
    ) -> "Encoder":
        self.fit_transform(X, y, groups)
        return self

    def fit_transform(
        self, X: pd.DataFrame, y: ArrayLike, groups: ArrayLike | None = None
    ) -> Matrix:
        X = self._with_season(X)
        names = [*self.first, *(n for n in X if n not in self.first + self.skip)]
        numbers = [name for name in names if X[name].dtype.kind == "f"]
        texts = [name for name in names if name not in numbers]
        few = [name for name in texts if X[name].nunique() <= _FEW_CATEGORIES]
        many = [name for name in texts if name not in few]

        fill = SimpleImputer(
            strategy="median", add_indicator=True, keep_empty_features=True
        )
        scale = make_pipeline(Tamer(self.log), fill, StandardScaler())
        indicators = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
        steps = [(numbers, scale), (few, indicators)]
        if many:
            steps.append((many, self._target_means(len(X), groups)))
        self.steps_ = [(columns, step) for columns, step in steps if columns]
        target = self._target(np.asarray(y))
        blocks = []
        for columns, step in self.steps_:
            given = None if self.classification and step is scale else target
            blocks.append(step.fit_transform(X[columns].to_numpy(), given))
        return np.hstack(blocks or [np.zeros((len(X), 1))])

    def transform(self, X: pd.DataFrame) -> Matrix:
        X = self._with_season(X)
        blocks = [step.transform(X[names].to_numpy()) for names, step in self.steps_]
        return np.hstack(blocks or [np.zeros((len(X), 1))])

    def _with_season(self, X: pd.DataFrame) -> pd.DataFrame:
        if self.cycle is None:
            return X
        name, step, period = self.cycle
        season = np.floor(X[name] / step + 0.25) % period
        return X.assign(**{f"{name} (stagione)": as_text(season)})

    def _target(self, y: np.ndarray) -> np.ndarray:
        if self.classification:
            return y
        y = np.log(y + log_shift(y)) if self.log else y
        return (y - y.mean()) / (y.std() or 1)

    def _target_means(self, m: int, groups: ArrayLike | None) -> TargetEncoder:
        who = np.arange(m)
        if groups is not None and len(np.unique(groups)) > 1:
            who = pd.factorize(np.asarray(groups))[0]
        inner = GroupKFold(min(5, who.max() + 1), shuffle=True, random_state=self.seed)
        kind = "auto" if self.classification else "continuous"
        return TargetEncoder(target_type=kind, cv=list(inner.split(who, groups=who)))
