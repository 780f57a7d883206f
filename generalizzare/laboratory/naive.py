"""Le regole ingenue che un modello deve battere, conoscendo lo stesso passato."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from generalizzare.laboratory.copies import copy_numbers
from generalizzare.laboratory.extremes import has_heavy_tails, is_skewed
from generalizzare.laboratory.problem import Matrix, Problem, Rows
from generalizzare.laboratory.regressors import without_extremes
from generalizzare.laboratory.subjects import suspects
from generalizzare.laboratory.timeline import (
    instants,
    lag_columns,
    previous_values,
    seasons,
)

# Dalle righe di training e da quelle da prevedere, alle previsioni.
Rule = Callable[[Rows, Rows], Matrix]


def constant_rules(problem: Problem, work: Rows) -> dict[str, Rule]:
    """Le regole che danno a tutte le righe la stessa risposta."""
    Y = problem.Y

    def mean(past: Rows, new: Rows) -> Matrix:
        return np.tile(Y[past].mean(axis=0), (len(new), 1))

    def calm_mean(past: Rows, new: Rows) -> Matrix:
        return np.full((len(new), 1), without_extremes(Y[past, 0]).mean())

    if problem.classification:
        return {"le frequenze delle classi": mean}
    # Senza questa rivale, per battere la media basterebbe ignorare i valori estremi.
    if has_heavy_tails(Y[work, 0]) or is_skewed(Y[work, 0]):
        return {"la media": mean, "la media senza gli estremi": calm_mean}
    return {"la media": mean}


def time_rules(problem: Problem, work: Rows, series: Rows) -> dict[str, Rule]:
    """Le regole che ripetono il passato, serie per serie."""
    Y, when = problem.Y, instants(problem)
    known = series * (problem.groups is None)  # di un gruppo nuovo non c'è un passato
    last = partial(_latest, Y, when, known)

    def recent(past: Rows, new: Rows) -> Matrix:
        return _latest(Y, when >= np.quantile(when[past], 0.85), known, past, new)

    rules: dict[str, Rule] = {"l'ultimo valore": last, "la media recente": recent}
    for cycle, season in seasons(problem, work).items():
        key = known * (season.max() + 1) + season
        rules[f"la stessa stagione ({cycle})"] = partial(_latest, Y, when, key)
    if lag_columns(problem, work, series):
        # Una colonna dà al modello il valore di ieri: deve averlo anche la regola.
        before = previous_values(problem, series)
        rules["il valore precedente"] = lambda past, new: np.where(
            np.isnan(before[new]), last(past, new), before[new]
        )
    copies = copy_numbers(problem)
    if copies is not None and copies.duplicated().mean() > 0.05:
        rules["la riga uguale già vista"] = partial(_latest, Y, when, copies.to_numpy())
    # Una colonna esclusa non si conosce in tempo, a meno che non nomini un soggetto.
    subjects = [
        s
        for s in suspects(problem, work)
        if not s.ordinary and s.share > 0.05 and (s.named or s.name in problem.X)
    ]
    if subjects and problem.groups is None:
        name, key = subjects[0].name, subjects[0].groups.to_numpy()
        rules[f"la media per «{name}»"] = partial(_latest, Y, 0 * when, key)
    return rules


def _latest(Y: Matrix, when: np.ndarray, key: Rows, past: Rows, new: Rows) -> Matrix:
    """Il target più recente con la stessa chiave; la media, se la chiave è nuova."""
    means = pd.DataFrame(Y[past]).groupby([key[past], when[past]]).mean()
    found = means.groupby(level=0).last().reindex(key[new]).to_numpy()
    return np.where(np.isnan(found), Y[past].mean(axis=0), found)
