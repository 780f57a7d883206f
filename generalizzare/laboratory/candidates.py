"""I modelli in gara, dal più semplice al più flessibile."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import (
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
)
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import Pipeline

from generalizzare.laboratory.encoding import Encoder
from generalizzare.laboratory.extremes import has_heavy_tails, is_skewed
from generalizzare.laboratory.features import Features
from generalizzare.laboratory.problem import Matrix, Problem, Rows
from generalizzare.laboratory.regressors import (
    FromLastLevel,
    OnLogarithm,
    OnTrend,
    WithoutExtremes,
)
from generalizzare.laboratory.split import Split
from generalizzare.laboratory.timeline import (
    clock_columns,
    in_time_order,
    numeric_cycle,
)

BASELINE = "baseline"


@dataclass(frozen=True, eq=False)
class Candidate:
    """Un modo di preparare le colonne e un modello, ancora da addestrare."""

    encoder: Encoder
    model: Any


def line_up(problem: Problem, split: Split) -> dict[str, Candidate]:
    """I candidati adatti al problema; per sceglierli guarda solo le righe di lavoro."""
    classes, y = problem.classification, problem.Y[split.work, 0]
    clocks = clock_columns(problem, split.work)
    stiff, linear = _linear(problem, 100), _linear(problem, 1)
    low, deep = _boosting(problem, split, 2), _boosting(problem, split, 5)
    cycle = numeric_cycle(problem, split.work)
    plain = Encoder(classes, skip=clocks, cycle=cycle, seed=split.seed)
    timed = Encoder(classes, first=clocks, cycle=cycle, seed=split.seed)
    logs, timed_logs = (clone(e).set_params(log=True) for e in (plain, timed))

    heavy = not classes and has_heavy_tails(y)
    skewed = not classes and is_skewed(y) and problem.y.min() >= 0
    series = not classes and problem.times is not None
    trend = series and bool(clocks)
    growth = trend and problem.y.min() > 0
    mixed = trend and problem.X.shape[1] > len(clocks)
    entries = [  # il nome, quando partecipa, la preparazione, il modello
        (BASELINE, True, plain, DummyClassifier() if classes else DummyRegressor()),
        ("lineare rigido", True, plain, stiff),
        ("lineare", True, plain, linear),
        ("lineare senza estremi", heavy, plain, WithoutExtremes(linear)),
        ("lineare sul logaritmo", skewed, logs, OnLogarithm(linear)),
        ("lineare dall'ultimo livello", series, plain, FromLastLevel(linear)),
        ("lineare con tendenza", bool(clocks), timed, linear),
        ("tendenza dall'ultimo livello", trend, timed, FromLastLevel(linear)),
        ("crescita percentuale", growth, timed_logs, OnLogarithm(linear)),
        ("boosting basso", True, plain, low),
        ("boosting profondo", True, plain, deep),
        ("boosting senza estremi", heavy and not skewed, plain, WithoutExtremes(deep)),
        ("boosting sul logaritmo", skewed, logs, OnLogarithm(deep)),
        ("boosting con tendenza", mixed, timed, OnTrend(deep, len(clocks))),
    ]
    return {name: Candidate(*parts) for name, runs, *parts in entries if runs}


def train(
    candidate: Candidate,
    problem: Problem,
    split: Split,
    rows: Rows,
    y: pd.Series | None = None,
) -> Pipeline:
    """La pipeline intera, dalla tabella com'è stata letta, addestrata su `rows`."""
    rows = in_time_order(problem, rows)
    steps = [
        ("colonne", Features(problem.recipes)),
        ("codifica", clone(candidate.encoder)),
        ("modello", clone(candidate.model)),
    ]
    groups = None if split.together is None else split.together.iloc[rows]
    y = problem.y if y is None else y
    return Pipeline(steps).fit(
        problem.table.iloc[rows], y.iloc[rows].to_numpy(), codifica__groups=groups
    )


def forecast(model: Any, X: Any, problem: Problem) -> Matrix:
    """Le previsioni nella forma di `problem.Y`: valori, o probabilità delle classi."""
    if not problem.classification:
        return np.asarray(model.predict(X))[:, None]
    known = pd.DataFrame(model.predict_proba(X), columns=model.classes_)
    return known.reindex(columns=problem.classes, fill_value=0.0).to_numpy()


def _linear(problem: Problem, penalty: float) -> Any:
    if problem.classification:
        return LogisticRegression(C=1 / penalty, max_iter=2000)
    return Ridge(alpha=penalty)


def _boosting(problem: Problem, split: Split, depth: int) -> Any:
    Kind = HistGradientBoostingRegressor
    if problem.classification:
        Kind = HistGradientBoostingClassifier
    m, k = len(split.work), max(len(problem.classes), 1)
    # Ogni classe vuole i suoi alberi: con molte classi, meno passi e più lunghi.
    trees = 300 if m <= 5000 else 120
    rounds = int(np.clip(trees // k, 20, 100 if m > 1000 else 50))
    return Kind(
        max_depth=depth,
        max_iter=rounds,
        learning_rate=0.1 if rounds == 100 else 0.15 if m <= 5000 else 0.25,
        min_samples_leaf=10 if m > 100 else 5,
        max_bins=255 if m > 1000 else 63,
        l2_regularization=1,
        early_stopping=False,
        random_state=split.seed,
    )
