"""Le colonne che, da sole o insieme, contengono già la risposta."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd
from scipy.stats import binom

from generalizzare.laboratory.columns import empty_cells, is_text
from generalizzare.laboratory.extremes import Values
from generalizzare.laboratory.findings import Finding, Trap
from generalizzare.laboratory.problem import Matrix, Problem, Rows
from generalizzare.laboratory.timeline import (
    changes,
    clock_columns,
    lag_columns,
    series_numbers,
)
from generalizzare.laboratory.wording import listed
from generalizzare.tables.report import quote

GIVEAWAY = 0.9

_ADVICE = (
    "Un dato ricavato dal target, o che si conosce solo dopo, va in ESCLUDI; se invece "
    "lo avrai davvero al momento di prevedere, in FIDATE."
)
_OPERATIONS = {
    "la somma di": np.add,
    "la differenza tra": np.subtract,
    "il prodotto di": np.multiply,
    "il rapporto tra": np.divide,
}


def column_strength(problem: Problem, rows: Rows) -> pd.Series:
    """Quanto del target spiega ogni colonna da sola, da 0 a 1, sulle righe `rows`.

    Ogni riga è prevista con la media delle altre, o degli altri gruppi, che hanno un
    valore simile nella colonna; le celle vuote fanno un valore a sé. Un target
    numerico conta per il suo rango, così pochi valori estremi non decidono. La più
    forte viene per prima.
    """
    Y, m = problem.ranks(rows), len(rows)
    who = np.arange(m)
    if problem.groups is not None:
        who = pd.factorize(problem.groups.iloc[rows])[0]
    overall = _mean_of_others(Y, np.zeros(m, dtype=np.intp), who, 0 * Y)
    baseline = np.sum((Y - overall) ** 2)
    n_bins = int(np.clip(m // 8, 5, 200))
    strength = {}
    for name, column in problem.X.iloc[rows].items():
        if not is_text(column) and column.nunique() > n_bins:
            column = (column.rank() - 1) * n_bins // column.count()
        bins = pd.factorize(column, use_na_sentinel=False)[0]
        guess = _mean_of_others(Y, bins, who, overall)
        strength[name] = 1 - np.sum((Y - guess) ** 2) / baseline if baseline else 0.0
    result = pd.Series(strength, dtype=float).clip(lower=0).round(6)
    return result.sort_values(ascending=False, kind="stable")


def giveaways(problem: Problem, strength: pd.Series, rows: Rows) -> list[Finding]:
    """Un avviso per ogni modo in cui le colonne rivelano il target, su `rows`.

    Una colonna può spiegarne da sola almeno il 90%, o essere compilata quasi solo per
    una classe; due o più possono darlo con un conto. Il tempo non conta: un target
    che cresce con gli anni non è una fuga.
    """
    innocent = [*problem.time_columns(), *clock_columns(problem, rows)]
    innocent += [
        n for r in problem.recipes if r.name in problem.trusted for n in r.outputs
    ]
    series = None if problem.times is None else series_numbers(problem, rows)
    if series is not None:
        innocent += lag_columns(problem, rows, series)
    X = problem.X.iloc[rows][[name for name in strength.index if name not in innocent]]
    numbers = X.select_dtypes("number")

    names = [name for name in X if strength[name] >= GIVEAWAY]
    if len(problem.classes) == 2:  # con una classe rara le fasce sono troppo larghe
        sharp = _best_cut(numbers.to_numpy(), problem.Y[rows, 0]) >= 0.97
        names += [name for name in numbers.columns[sharp] if name not in names]
    if series is not None:
        names = [n for n in names if _moves_with_target(problem, n, rows, series)]
    found: list[Finding] = []
    if names:
        text = (
            f"Per indovinare quasi del tutto {quote(problem.y.name)} basta "
            f"{'una tra ' * (len(names) > 1)}{listed(names)}. {_ADVICE}"
        )
        found.append(Trap("Una colonna rivela il target", text))
    found += _filled_for_one_class(problem, X.drop(columns=names), rows)
    if formula := _pair(problem, numbers, rows) or _weighted_sum(
        problem, numbers, rows
    ):
        text = f"Per ottenere {quote(problem.y.name)} basta {formula}. {_ADVICE}"
        found.append(Trap("Più colonne rivelano il target", text))
    return found


def _mean_of_others(Y: Matrix, bins: Rows, who: Rows, otherwise: Matrix) -> Matrix:
    """Per ogni riga, la media di `Y` nella sua fascia senza il suo gruppo."""
    own = pd.factorize(bins * len(who) + who)[0]

    def others(weights: Values) -> Values:
        return np.bincount(bins, weights)[bins] - np.bincount(own, weights)[own]

    count = others(np.ones(len(Y)))[:, None]
    sums = np.column_stack([others(column) for column in Y.T])
    return np.where(count > 0, sums / np.maximum(count, 1), otherwise)


def _moves_with_target(problem: Problem, name: str, rows: Rows, series: Rows) -> bool:
    """Nel tempo, salire insieme al target non basta: bisogna seguirne ogni passo."""
    column = problem.X[name].iloc[rows]
    if is_text(column) or problem.classification:
        codes = pd.factorize(column)[0][:, None].astype(float)
        moves = changes(codes, problem, rows, series) != 0
        turns = changes(problem.Y[rows], problem, rows, series).any(axis=1)
        return not turns.any() or bool(moves[turns].mean() > 0.3)
    both = np.column_stack([column, problem.Y[rows]])
    steps = pd.DataFrame(changes(both, problem, rows, series))
    return bool(abs(steps.corr("spearman").iloc[0, 1]) > 0.8)


def _filled_for_one_class(
    problem: Problem, X: pd.DataFrame, rows: Rows
) -> Iterator[Finding]:
    if not problem.classification:
        return
    y = problem.y.iloc[rows]
    sizes = y.value_counts()
    who = pd.Series(rows, y.index) if problem.groups is None else problem.groups
    for name, empty in empty_cells(X).items():
        # Come si distinguono le righe, e quanta parte della classe devono coprire.
        marks = [("è compilata", ~empty, 0.0), ("è vuota", empty, 0.25)]
        if not is_text(X[name]) and X[name].nunique() > 5:
            marks.append(("è diversa da zero", ~empty & (X[name] != 0), 0.75))
        for state, marked, coverage in marks:
            if not 0 < marked.sum() < len(y):
                continue
            counts = y[marked].value_counts()
            label, hits, n = counts.index[0], counts.iloc[0], counts.sum()
            share = sizes[label] / len(y)
            trials = who.loc[y.index[marked]].nunique()
            by_chance = binom.sf(hits * trials // n - 1, trials, share)
            pure = 1 - hits / n <= 0.25 * (1 - share)
            if pure and hits >= coverage * sizes[label] and by_chance < 1e-6:
                text = (
                    f"{quote(name)} {state} {'quasi ' * int(hits < n)}solo quando "
                    f"{quote(y.name)} vale {quote(label)} ({hits} righe su {n}). "
                    + _ADVICE
                )
                yield Trap("Una colonna rivela una classe", text)
                break


def _pair(problem: Problem, numbers: pd.DataFrame, rows: Rows) -> str | None:
    """Due colonne che con un'operazione danno il target, o ne decidono la classe."""
    if len(problem.classes) > 2:
        return None
    y = problem.Y[rows, 0]
    # Un target che vale quasi sempre zero si indovina anche senza colonne.
    telling = np.flatnonzero((y != 0) | problem.classification)
    sample = telling[:: max(1, len(telling) // 400)]
    numbers = numbers.loc[:, numbers.count() > len(numbers) / 2].iloc[sample, :50]
    if numbers.shape[1] < 2 or len(sample) < 20:
        return None
    X, y = numbers.to_numpy(), y[sample]
    pairs = np.array(list(combinations(range(X.shape[1]), 2)))

    def miss(values: Matrix) -> Values:
        if problem.classification:
            return 3 * (1 - _best_cut(values, y))
        return _proportional_miss(values, y)

    best, formula = min(0.1, miss(X).min() / 4), None
    for words, operation in _OPERATIONS.items():
        both = np.vstack([pairs, pairs[:, ::-1]]) if operation is np.divide else pairs
        with np.errstate(all="ignore"):
            misses = miss(operation(X[:, both[:, 0]], X[:, both[:, 1]]))
        if misses.min() < best - 1e-9:
            best, (a, b) = misses.min(), numbers.columns[both[misses.argmin()]]
            formula = f"{words} {quote(a)} e {quote(b)}"
    return formula


def _proportional_miss(values: Matrix, y: Values) -> Values:
    """Di quanto un multiplo di ogni colonna manca `y`, in quattro righe su cinque."""
    with np.errstate(all="ignore"):
        ratios = pd.DataFrame(y[:, None] / values).replace([np.inf, -np.inf], np.nan)
        gaps = np.abs(y[:, None] - ratios.fillna(0).median().to_numpy() * values)
    gaps = np.sort(np.nan_to_num(gaps, nan=np.inf, posinf=np.inf), axis=0)
    spread = np.quantile(np.abs(y - np.median(y)), 0.8)
    return gaps[int(0.8 * len(y))] / spread if spread else np.ones(values.shape[1])


def _best_cut(values: Matrix, y: Values) -> Values:
    """Per ogni colonna, quanta varianza di `y` (0 o 1) spiega la miglior soglia."""
    m = len(y)
    if min(y.sum(), m - y.sum()) < 10:
        return np.zeros(values.shape[1])
    order = np.argsort(values, axis=0)
    ordered = np.take_along_axis(values, order, axis=0)
    left = np.arange(1, m)[:, None]
    between = np.cumsum((y - y.mean())[order], axis=0)[:-1] ** 2 / (left * (m - left))
    return np.where(ordered[1:] > ordered[:-1], between, 0).max(axis=0) / y.var()


def _weighted_sum(problem: Problem, numbers: pd.DataFrame, rows: Rows) -> str | None:
    """Più colonne di cui il target è una somma pesata, a meno di arrotondamenti."""
    if problem.classification or not 2 <= numbers.shape[1] <= len(rows) / 5:
        return None
    X, y = numbers.fillna(0).to_numpy(), problem.Y[rows, 0]
    X, y = X - X.mean(axis=0), y - y.mean()
    X = X / np.where(X.any(axis=0), X.std(axis=0), 1)
    weights = np.linalg.lstsq(X, y)[0]
    spread = np.median(np.abs(y - np.median(y)))
    names = numbers.columns[np.abs(weights) > 0.02 * np.abs(weights).max()]
    if len(names) < 2 or np.quantile(np.abs(y - X @ weights), 0.9) >= 0.02 * spread:
        return None
    return f"una somma pesata di {listed(names)}"
