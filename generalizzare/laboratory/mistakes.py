"""Dove sbaglia il modello, nelle righe di test."""

import numpy as np
import pandas as pd

from generalizzare.laboratory.columns import MISSING, is_text
from generalizzare.laboratory.comparison import Comparison
from generalizzare.laboratory.prediction import interval
from generalizzare.laboratory.problem import Problem
from generalizzare.laboratory.scores import as_error, losses
from generalizzare.laboratory.trial import Trial
from generalizzare.laboratory.wording import amount

_FEWEST_IN_SEGMENT = 15
_COST_RATIOS = (1 / 3, 1, 3, 10, 30)


def hard_segments(
    comparison: Comparison, trial: Trial, names: list[str]
) -> pd.DataFrame:
    """Per ogni colonna in `names`, le righe con l'errore più alto, se spiccano."""
    problem, test = comparison.problem, comparison.split.test
    loss = pd.Series(losses(problem.Y[test], trial.predicted), index=test)
    dates = [recipe.name for recipe in problem.recipes if recipe.kind == "data"]
    found = []
    for name in (name for name in names if name not in dates):
        stats = loss.groupby(_segments(problem.X[name].iloc[test])).agg(
            ["mean", "size"]
        )
        stats = stats[stats["size"] >= _FEWEST_IN_SEGMENT]
        if len(stats) > 1 and stats["mean"].max() > 1.4 * loss.mean():
            worst = stats["mean"].idxmax()
            error = as_error(problem, stats.loc[worst, "mean"])
            found.append((name, worst, stats.loc[worst, "size"], error))
    table = pd.DataFrame(found, columns=["column", "values", "rows", "error"])
    return table.sort_values("error", ascending=False)


def coverage(comparison: Comparison, trial: Trial) -> float:
    """Quante righe di test cadono in un intervallo tarato sui soli fold."""
    rows, past = comparison.held_out(comparison.chosen)
    y, test = comparison.problem.Y[:, 0], comparison.split.test
    low, high = interval(comparison, y[rows], past[:, 0], trial.predicted[:, 0])
    return float(np.mean((low <= y[test]) & (y[test] <= high)))


def confusion(comparison: Comparison, trial: Trial) -> pd.DataFrame:
    """Le righe di test, per classe vera (le righe) e prevista (le colonne)."""
    classes, Y = comparison.problem.classes, comparison.problem.Y[comparison.split.test]
    answers = np.eye(len(classes))[trial.predicted.argmax(axis=1)]
    return pd.DataFrame((Y.T @ answers).astype(int), classes, classes)


def rare_class(problem: Problem) -> int:
    """Il posto della classe meno frequente: di solito è quella che si cerca."""
    counts = problem.Y.sum(axis=0)
    return int(np.flatnonzero(counts == counts.min())[-1])


def thresholds(happened: np.ndarray, chance: np.ndarray) -> pd.DataFrame:
    """L'effetto della soglia 1/(1 + c), se un caso mancato costa c falsi allarmi."""
    rows = []
    for cost in _COST_RATIOS:
        alarm = chance >= 1 / (1 + cost)
        counts = alarm & happened, ~alarm & happened, alarm & ~happened
        rows.append((cost, 1 / (1 + cost), *(int(c.sum()) for c in counts)))
    return pd.DataFrame(rows, columns=["cost", "threshold", "found", "missed", "false"])


def _segments(column: pd.Series) -> pd.Series:
    if is_text(column):
        return column

    def span(values: pd.Series) -> str:
        low, high = amount(values.min(), 4), amount(values.max(), 4)
        return low if low == high else f"da {low} a {high}"

    bins = column if column.nunique() <= 4 else np.ceil(4 * column.rank(pct=True))
    names = {key: span(values) for key, values in column.groupby(bins)}
    return bins.map(names).astype(object).fillna(MISSING)
