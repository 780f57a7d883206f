"""Addestrare i candidati, preparazione compresa, e raccoglierne le previsioni."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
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
@config_context(skip_parameter_validation=True)
def cross_forecasts(
    problem: Problem,
    candidates: Sequence[Candidate],
    folds: list[Fold],
    groups: Rows | None,
) -> list[Matrix]:
    """Per ogni candidato, le previsioni sulle righe di validazione; altrove NaN."""
    made = [np.full(problem.Y.shape, np.nan) for _ in candidates]
    for a, b in folds:
        y, shared = problem.y.iloc[a].to_numpy(), None
        for candidate, forecasts in zip(candidates, made, strict=True):
            # La stessa preparazione si fa una volta.
            if candidate.encoder is not shared:
                shared = candidate.encoder
                encoder, seen = encode(problem, shared, a, groups)
                new = encoder.transform(problem.X.iloc[b])
            forecasts[b] = forecast(problem, clone(candidate.model).fit(seen, y), new)
    return made
