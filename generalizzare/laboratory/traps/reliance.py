"""La seconda misura: ogni variabile da sola, e il modello senza di lei."""

import numpy as np
import pandas as pd
from scipy.stats import spearmanr
from sklearn.base import clone
from sklearn.model_selection import KFold
from sklearn.tree import DecisionTreeRegressor

from generalizzare.laboratory import thresholds as limit
from generalizzare.laboratory.evaluate.comparison import Comparison
from generalizzare.laboratory.evaluate.fitting import (
    cross_forecasts,
    encode,
    forecast,
    steadily,
)
from generalizzare.laboratory.evaluate.paired import as_error, losses
from generalizzare.laboratory.evaluate.split import a_few
from generalizzare.laboratory.prepare.kinship import numbered, resemblance
from generalizzare.laboratory.prepare.problem import Matrix, Problem, Rows
from generalizzare.laboratory.traps.setback import Setback, measure
from generalizzare.laboratory.wording import listed


def alone(comparison: Comparison, groups: Rows | None = None) -> pd.Series:
    """Il guadagno di un piccolo modello su ogni variabile da sola, dal più alto.

    Di una quantità si prevedono i ranghi, perché non decidano i valori estremi.
    """
    problem = comparison.problem
    rows = some_rows(comparison.split.work)
    groups = comparison.split.together if groups is None else groups
    Y, units = problem.ranks(rows), rows if groups is None else groups[rows]
    names = _promising(problem, rows)
    gains = [small_model(problem.X[name].iloc[rows], Y, units) for name in names]
    return pd.Series(gains, names).sort_values(ascending=False, kind="stable")


def without(comparison: Comparison, *names: str) -> Setback:
    """Ripete la validazione del modello senza le variabili `names`."""
    problem, split, best = comparison.problem, comparison.split, comparison.best_model
    if odd := [name for name in names if name not in problem.variables]:
        raise ValueError(f"Tra le variabili del modello non c'è {listed(odd)}.")
    columns = [column for name in names for column in problem.variables[name]]
    model = comparison.candidates[best].without(columns)
    (after,) = cross_forecasts(problem, [model], a_few(split.folds), split.together)
    return measure(comparison, comparison.forecasts[best], after, split.units)


@steadily()
def reliance(comparison: Comparison) -> pd.Series:
    """Di quanto cresce l'errore rimescolando ogni variabile, dalla più usata."""
    problem, split = comparison.problem, comparison.split
    candidate = comparison.candidates[comparison.best_model]
    names, rng = _promising(problem, split.work), np.random.default_rng(0)
    # Ogni fold costa un addestramento: in una tabella grande ne basta uno.
    folds = split.folds[-1 if len(split.work) > limit.LARGE else -3 :]
    totals = np.zeros(1 + len(names))
    for a, b in folds:
        encoder, seen = encode(problem, candidate.encoder, a, split.together)
        model = clone(candidate.model).fit(seen, problem.y.iloc[a].to_numpy())
        b = np.resize(
            some_rows(b), np.clip(len(b), limit.ENOUGH_ROWS // 10, limit.ENOUGH_ROWS)
        )
        X, order = encoder.transform(problem.X.iloc[b]), rng.permutation(len(b))
        for place, columns in enumerate([[], *(problem.variables[n] for n in names)]):
            own, mixed = np.flatnonzero(np.isin(encoder.owners_, columns)), X.copy()
            mixed[:, own] = X[np.ix_(order, own)]
            totals[place] += losses(
                problem.Y[b], forecast(problem, model, mixed)
            ).mean()
    intact, *shuffled = (as_error(problem, total / len(folds)) for total in totals)
    return (pd.Series(shuffled, names) - intact).sort_values(
        ascending=False, kind="stable"
    )


def small_model(column: pd.Series, Y: Matrix, units: Rows) -> float:
    """Il guadagno in validazione di un albero, o di una retta, che vede solo `column`.

    Una categoria ha una foglia per voce. `Y` è centrata.
    """
    numeric = column.dtype.kind == "f"
    x = column.rank().fillna(0).to_numpy()[:, None] if numeric else numbered(column)
    distinct, made = np.unique(units), np.zeros_like(Y)
    if len(distinct) < limit.FOLDS or not Y.any():
        return 0.0
    for _, held in KFold(limit.FOLDS, shuffle=True, random_state=0).split(distinct):
        new = np.isin(units, distinct[held])
        if numeric:
            leaves = max(Y.shape[1], int(np.sqrt(len(Y))), 2)
            tree = DecisionTreeRegressor(max_leaf_nodes=leaves, min_samples_leaf=3)
            made[new] = (
                tree.fit(x[~new], Y[~new]).predict(x[new]).reshape(-1, Y.shape[1])
            )
        else:
            means = pd.DataFrame(Y[~new]).groupby(x[~new]).mean()
            made[new] = means.reindex(x[new], fill_value=0).to_numpy()
    line = rank_fit(x[:, 0], Y[:, 0]) if numeric and Y.shape[1] == 1 else 0.0
    return max(float(1 - np.sum((Y - made) ** 2) / np.sum(Y**2)), line)


def gives_the_target(problem: Problem, groups: Rows, rows: Rows) -> bool:
    """Se i `groups` di `rows` fissano la quantità, o quasi sempre la classe.

    Le classi si contano, perché poche eccezioni bastano a far calare un guadagno. La
    somiglianza esclude che sia merito di una classe dominante o di gruppi minuscoli.
    """
    alike = resemblance(problem.ranks(rows), groups)
    if not problem.classification:
        return alike > limit.EXACT
    right = pd.DataFrame(problem.Y[rows]).groupby(groups).sum().max(axis=1).sum()
    return bool(alike > limit.DECISIVE and right > limit.STRONG * len(rows))


def rank_fit(x: np.ndarray, y: np.ndarray) -> float:
    """La quota dei ranghi di `y` che una retta spiega con quelli di `x`."""
    return float(spearmanr(x, y).statistic ** 2) if np.ptp(x) and np.ptp(y) else 0.0


def some_rows(rows: Rows) -> Rows:
    """`rows`, o una loro parte a caso se sono troppe."""
    return np.sort(np.random.default_rng(0).permutation(rows)[: limit.ENOUGH_ROWS])


def _promising(problem: Problem, rows: Rows) -> list[str]:
    """Le variabili; se sono troppe, quelle le cui fasce dicono di più del target."""
    names = list(problem.variables)
    if len(names) <= limit.MOST_VARIABLES:
        return names
    rows = some_rows(rows)
    Y = problem.ranks(rows)

    def promise(name: str) -> float:
        column = problem.X[name].iloc[rows]
        if column.dtype == "str":  # delle parole, così, non si può dire nulla
            return 1.0
        if column.dtype.kind == "f":
            column = np.ceil(limit.FEW_VALUES * column.rank(pct=True))
        return resemblance(Y, numbered(column))

    return sorted(names, key=promise, reverse=True)[: limit.MOST_VARIABLES]
