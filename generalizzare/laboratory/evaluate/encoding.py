"""Da numeri con lacune, categorie e testi a una matrice, imparando dal training."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from generalizzare.laboratory import thresholds as limit
from generalizzare.laboratory.evaluate.timeline import Cycle
from generalizzare.laboratory.prepare.extremes import (
    Values,
    bulk,
    fences,
    is_skewed,
    log_shift,
)
from generalizzare.laboratory.prepare.problem import Matrix


@dataclass(eq=False, repr=False)
class Encoder(TransformerMixin, BaseEstimator):
    """Trasforma in numeri le colonne in `use`, nell'ordine dato.

    Poche categorie diventano indicatrici. Molte categorie, o le parole di un testo,
    diventano la previsione che ne ricava una ridge addestrata sulle *altre* righe, o
    sugli altri `groups`. Per un modello `linear` i numeri sono anche riempiti e
    standardizzati, e con `log` quelli con una lunga coda passano al logaritmo. Le
    colonne in `carry` escono per prime, così come sono. Seguono quelle in `clocks`, a
    un posto fisso: una colonna ciascuna, di zeri se non è in `use`. `season` è una
    colonna con il suo ciclo. Dopo `fit`, `owners_` dice da dove viene ogni colonna.
    """

    use: tuple[str, ...] = ()
    classification: bool = False
    linear: bool = False
    log: bool = False
    carry: tuple[str, ...] = ()
    season: tuple[str, Cycle] | None = None
    seed: int = 0
    clocks: tuple[str, ...] = ()

    def fit(
        self, X: pd.DataFrame, y: ArrayLike, groups: ArrayLike | None = None
    ) -> Self:
        self.fit_transform(X, y, groups)
        return self

    def fit_transform(
        self, X: pd.DataFrame, y: ArrayLike, groups: ArrayLike | None = None
    ) -> Matrix:
        target = self._target(np.asarray(y))
        self.steps_: list[tuple[str, Any]] = []
        blocks = []
        for name, column in self._columns(X):
            step = self._step(column)
            if isinstance(step, _Summary):
                blocks.append(step.fit(column, target, self._folds(len(X), groups)))
            else:
                blocks.append(step.transform(column))
            self.steps_.append((name, step))
        widths = [block.shape[1] for block in blocks]
        self.owners_ = np.repeat([name for name, _ in self.steps_], widths).tolist()
        self.owners_[:0] = self.carry
        return self._joined(X, blocks)

    def transform(self, X: pd.DataFrame) -> Matrix:
        pairs = zip(self._columns(X), self.steps_, strict=True)
        return self._joined(X, [step.transform(c) for (_, c), (_, step) in pairs])

    def _columns(self, X: pd.DataFrame) -> Iterator[tuple[str, pd.Series]]:
        yield from ((name, X[name] * (name in self.use)) for name in self.clocks)
        yield from ((name, X[name]) for name in self.use if name not in self.clocks)
        if self.season is not None:
            name, cycle = self.season
            phase = pd.Series(cycle.phase(X[name].to_numpy())).astype("Int64")
            yield name, phase.astype(pd.CategoricalDtype(range(cycle.period)))

    def _step(self, column: pd.Series) -> Any:
        if column.dtype.kind == "f":
            if not self.linear:
                return _AsItIs(column)
            return _Scaled(column.to_numpy(), self.log, column.name not in self.clocks)
        most = limit.MANY_CATEGORIES if self.linear else limit.FEW_CATEGORIES
        few = column.dtype == "category" and column.nunique() <= most
        return _Indicators(column) if few else _Summary()

    def _joined(self, X: pd.DataFrame, blocks: list[Matrix]) -> Matrix:
        carried = [X[name] for name in self.carry]
        raw = [c.cat.codes if c.dtype == "category" else c for c in carried]
        # Uno zero in fondo: nessun modello accetta una matrice senza colonne.
        return np.column_stack([*raw, *blocks, np.zeros(len(X))])

    def _target(self, y: np.ndarray) -> Matrix:
        if self.classification:
            classes = np.unique(y)
            return (y[:, None] == classes[int(len(classes) == 2) :]).astype(float)
        y = np.log(y + log_shift(y)) if self.log else y
        return ((y - y.mean()) / (y.std() or 1))[:, None]

    def _folds(self, m: int, groups: ArrayLike | None) -> list[Any]:
        grouped = groups is not None and len(np.unique(groups)) > 1
        who = np.asarray(groups) if grouped else np.arange(m)
        k = min(limit.FOLDS, len(np.unique(who)))
        folds = GroupKFold(k, shuffle=True, random_state=self.seed)
        return list(folds.split(who, groups=who))


class _AsItIs:
    """Un albero non ha bisogno di scale, e sa trattare le lacune."""

    def __init__(self, column: pd.Series) -> None:
        self.width = int(column.notna().any())

    def transform(self, column: pd.Series) -> Matrix:
        return column.to_numpy()[:, None][:, : self.width]


class _Scaled:
    """Standardizza, e riempie le lacune con la mediana; con `gaps` ricorda dov'erano.

    Perché non guidi una retta, un valore fuori scala torna al bordo degli altri.
    """

    def __init__(self, values: Values, log: bool, gaps: bool) -> None:
        self.fences, self.edges = fences(values), bulk(values)
        self.log = None
        if log and is_skewed(values):
            self.log = log_shift(values), np.nanmin(values) / 10
        tamed = self._tame(values)
        known = tamed[~np.isnan(tamed)]
        self.gaps = gaps and len(known) < len(tamed)
        self.median = np.median(known) if len(known) else 0.0
        self.spread = known.std() if len(known) and np.ptp(known) else np.inf

    def transform(self, column: pd.Series) -> Matrix:
        values = self._tame(column.to_numpy())
        scaled = np.nan_to_num((values - self.median) / self.spread)
        return np.column_stack([scaled, np.isnan(values)] if self.gaps else [scaled])

    def _tame(self, values: Values) -> Values:
        far = (values < self.fences[0]) | (values > self.fences[1])
        tamed = np.where(far, np.clip(values, *self.edges), values)
        if self.log is not None:
            shift, least = self.log
            tamed = np.log(np.maximum(tamed, least) + shift)
        return tamed


class _Indicators:
    def __init__(self, column: pd.Series) -> None:
        self.codes = np.unique(column.cat.codes)

    def transform(self, column: pd.Series) -> Matrix:
        return column.cat.codes.to_numpy()[:, None] == self.codes


class _Summary:
    """Ciò che del target dicono le voci di una categoria, o le parole di un testo."""

    def fit(self, column: pd.Series, target: Matrix, folds: list[Any]) -> Matrix:
        self.terms = TfidfVectorizer(
            strip_accents="unicode", token_pattern=r"\w+|^\W*$", sublinear_tf=True
        )
        if column.dtype == "category":
            self.terms = OneHotEncoder(handle_unknown="ignore")
        counts = self.terms.fit_transform(_cells(column))
        self.ridge, self.scaler = Ridge().fit(counts, target), StandardScaler()
        made = cross_val_predict(Ridge(), counts, target, cv=folds)
        return self.scaler.fit_transform(made.reshape(len(column), -1))

    def transform(self, column: pd.Series) -> Matrix:
        made = self.ridge.predict(self.terms.transform(_cells(column)))
        return self.scaler.transform(made.reshape(len(column), -1))


def _cells(column: pd.Series) -> Any:
    return column.cat.codes.to_frame() if column.dtype == "category" else column
