"""Su quali colonne si regge un modello."""

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from generalizzare.laboratory.candidates import forecast
from generalizzare.laboratory.leaks import column_strength
from generalizzare.laboratory.problem import Problem, Rows
from generalizzare.laboratory.scores import as_error, losses

_MOST_COLUMNS = 60
_MOST_ROWS = 2_000
_SHUFFLES = 5


def importance(model: Pipeline, problem: Problem, rows: Rows, seed: int) -> pd.Series:
    """Di quanto cresce l'errore su `rows` rimescolando una colonna del file alla volta.

    È la *permutation importance*; le parti di una data si rimescolano insieme. Di una
    tabella molto larga si provano le colonne che da sole dicono di più.
    """
    rng = np.random.default_rng([seed, 4])
    recipes = list(problem.recipes)
    if len(recipes) > _MOST_COLUMNS:
        strength = column_strength(problem, rows)
        recipes.sort(key=lambda recipe: -strength[recipe.outputs].max())
    rows = rng.permutation(rows)[:_MOST_ROWS]
    repeated = np.tile(rows, _SHUFFLES)
    mixed = np.concatenate([rng.permutation(rows) for _ in range(_SHUFFLES)])
    X, other = (problem.X.iloc[r].reset_index(drop=True) for r in (repeated, mixed))

    def error(columns: list[str]) -> float:
        spoiled = X.copy()
        spoiled[columns] = other[columns]
        predicted = forecast(model[1:], spoiled, problem)
        return as_error(problem, losses(problem.Y[repeated], predicted).mean())

    intact = error([])
    growth = {r.name: error(r.outputs) - intact for r in recipes[:_MOST_COLUMNS]}
    return pd.Series(growth).sort_values(ascending=False, kind="stable")
