"""La prova finale: il modello scelto e le regole ingenue, sulle righe di test."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.stats import t as student
from sklearn.pipeline import Pipeline
from threadpoolctl import threadpool_limits

from generalizzare.laboratory.candidates import forecast, train
from generalizzare.laboratory.comparison import Comparison
from generalizzare.laboratory.extremes import Values
from generalizzare.laboratory.gain import Gain, gain_over_baseline
from generalizzare.laboratory.problem import Matrix, Rows
from generalizzare.laboratory.scores import agreement, as_error, losses

_TIME_BLOCKS = 8


@dataclass(frozen=True, eq=False)
class Trial:
    """L'esito del test per `model`, addestrato sulle sole righe di lavoro.

    `rival` è la regola ingenua che nel test sbaglia meno; `gains` ha il guadagno su
    ciascuna, `interval` l'intervallo al 95% di `error`.
    """

    model: Pipeline
    predicted: Matrix
    error: float
    interval: tuple[float, float]
    rule_errors: dict[str, float]
    rival: str
    gains: dict[str, Gain]
    agreement: float


def open_test(comparison: Comparison) -> Trial:
    """Addestra il candidato scelto sulle righe di lavoro e lo prova sul test."""
    problem, split = comparison.problem, comparison.split
    work, test, Y = split.work, split.test, problem.Y[split.test]
    with threadpool_limits(1):
        model = train(comparison.candidates[comparison.chosen], problem, split, work)
        predicted = forecast(model, problem.table.iloc[test], problem)
    own, units = losses(Y, predicted), independent_units(comparison)
    naive = {n: losses(Y, rule(work, test)) for n, rule in comparison.rules.items()}
    errors = {name: as_error(problem, loss.mean()) for name, loss in naive.items()}
    low, high = _interval(comparison, own, units)
    return Trial(
        model,
        predicted,
        as_error(problem, own.mean()),
        (as_error(problem, low), as_error(problem, high)),
        errors,
        min(errors, key=errors.__getitem__),
        {name: gain_over_baseline(own, loss, units) for name, loss in naive.items()},
        agreement(problem, [(test, predicted)], split.together, comparison.series),
    )


def independent_units(comparison: Comparison) -> Rows:
    """Le prove indipendenti del test: i gruppi, dei blocchi di tempo, o le righe."""
    times, split = comparison.problem.times, comparison.split
    if split.together is not None:
        return pd.factorize(split.together.iloc[split.test])[0]
    if times is not None:
        place = times.iloc[split.test].rank(method="first", pct=True)
        return pd.factorize(np.ceil(_TIME_BLOCKS * place))[0]
    return np.arange(len(split.test))


def _interval(comparison: Comparison, own: Values, units: Rows) -> tuple[float, float]:
    """L'intervallo al 95% della perdita media, simmetrico in scala logaritmica."""
    mean, n = own.mean(), units.max() + 1
    if n < 2:
        return 0.0, np.inf
    rows, predicted = comparison.held_out(comparison.chosen)
    in_folds = losses(comparison.problem.Y[rows], predicted)
    spread = np.sqrt(n / (n - 1) * np.sum(np.bincount(units, own - mean) ** 2))
    relative = spread / own.sum() if mean else 0.0
    reach = student.ppf(0.975, n - 1)
    factor = np.exp(min(reach * relative, 50))
    # Un test fortunato, senza errori grossi, sottostima anche la propria incertezza:
    # verso l'alto vale almeno quella che si è vista nei fold.
    at_least = mean + reach * in_folds.std() / np.sqrt(len(own))
    return mean / factor, max(mean * factor, at_least)
