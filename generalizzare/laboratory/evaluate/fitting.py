"""Addestrare i candidati, preparazione compresa, e raccoglierne le previsioni."""

import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.linalg import LinAlgWarning
from sklearn import config_context
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import ThreadpoolController

from generalizzare.laboratory.evaluate.candidates import Candidate
from generalizzare.laboratory.evaluate.encoding import Encoder
from generalizzare.laboratory.evaluate.split import Fold
from generalizzare.laboratory.prepare.problem import Matrix, Problem, Rows
from generalizzare.laboratory.thresholds import LARGE

_threads = cache(ThreadpoolController)


@contextmanager
def steadily() -> Iterator[None]:
    """Un solo thread, perché il risultato non vari, e niente avvisi dei risolutori.

    Un modello che non converge sbaglia di più, e ci pensa la validazione.
    """
    with _threads().limit(limits=1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.simplefilter("ignore", LinAlgWarning)
        yield


def encode(
    problem: Problem, encoder: Encoder, rows: Rows, groups: Rows | None
) -> tuple[Encoder, Matrix]:
    """Una copia di `encoder` addestrata su `rows`, e quelle righe trasformate."""
    fitted, y = replace(encoder), problem.y.iloc[rows].to_numpy()
    inner = None if groups is None else groups[rows]
    return fitted, fitted.fit_transform(problem.X.iloc[rows], y, inner)


def forecast(problem: Problem, model: Any, X: Matrix) -> Matrix:
    """Le previsioni nella forma di `problem.Y`: valori, o probabilità delle classi."""
    if not problem.classification:
        return np.asarray(model.predict(X))[:, None]
    made = np.zeros((len(X), len(problem.classes)))
    made[:, pd.Index(problem.classes).get_indexer(model.classes_)] = (
        model.predict_proba(X)
    )
    return made


@steadily()
def cross_forecasts(
    problem: Problem,
    candidates: Sequence[Candidate],
    folds: list[Fold],
    groups: Rows | None,
) -> list[Matrix]:
    """Per ogni candidato, le previsioni sulle righe di validazione; altrove NaN.

    In una tabella grande i fold si fanno due alla volta, con lo stesso risultato.
    In una piccola il tempo se ne va in Python, e un secondo thread non aiuterebbe.
    """
    made = [np.full(problem.Y.shape, np.nan) for _ in candidates]

    @config_context(skip_parameter_validation=True)
    def fill(a: Rows, b: Rows) -> None:
        y, shared = problem.y.iloc[a].to_numpy(), None
        for candidate, forecasts in zip(candidates, made, strict=True):
            # La stessa preparazione si fa una volta.
            if candidate.encoder is not shared:
                shared = candidate.encoder
                encoder, seen = encode(problem, shared, a, groups)
                new = encoder.transform(problem.X.iloc[b])
            forecasts[b] = forecast(problem, clone(candidate.model).fit(seen, y), new)

    if len(problem.y) <= LARGE:
        for fold in folds:
            fill(*fold)
        return made
    steady = partial(_threads().limit, limits=1)  # OpenMP lo vuole in ogni thread
    with ThreadPoolExecutor(2, initializer=steady) as pool:
        list(pool.map(lambda fold: fill(*fold), folds))
    return made
