"""Le colonne da cui il target si ottiene con un conto."""

from itertools import combinations

import numpy as np
import pandas as pd

from generalizzare.laboratory.cuts import separation
from generalizzare.laboratory.extremes import Values
from generalizzare.laboratory.problem import Matrix, Problem, Rows
from generalizzare.laboratory.wording import listed
from generalizzare.tables.report import quote

_OPERATIONS = {
    "la somma di": np.add,
    "la differenza tra": np.subtract,
    "il prodotto di": np.multiply,
    "il rapporto tra": np.divide,
}
_FEWEST_ROWS = 20


def find_formula(problem: Problem, numbers: pd.DataFrame, rows: Rows) -> str | None:
    """Il conto, a parole. `numbers` ha le righe `rows`, con le colonne forti prima."""
    numbers = numbers.loc[:, numbers.count() > len(numbers) / 2]
    if (formula := _pair(problem, numbers, rows)) or problem.classification:
        return formula
    y = problem.Y[rows, 0]
    if names := _addends(numbers, y):
        return f"una somma pesata di {listed(names)}"
    # Un prodotto è una somma di logaritmi; uno sconto vi entra come 1 − sconto.
    positive = numbers.loc[:, (numbers > 0).sum() > 0.8 * numbers.count()]
    shares = numbers.loc[:, (numbers.min() >= 0) & (numbers.max() < 100)]
    rests = 1 - shares / np.where(shares.max() < 1, 1, 100)
    factors = pd.concat([positive.where(positive > 0), rests], axis=1)[y > 0]
    if names := _addends(np.log(factors), np.log(y[y > 0])):
        return f"moltiplicare o dividere tra loro {listed(names)}"
    return None


def _pair(problem: Problem, numbers: pd.DataFrame, rows: Rows) -> str | None:
    """Due colonne che con un'operazione danno il target, o ne decidono la classe."""
    Y = problem.Y[rows]
    # Un target che vale quasi sempre zero si indovina anche senza colonne.
    telling = np.flatnonzero(Y.any(axis=1))
    sample = telling[:: max(1, len(telling) // 400)]
    numbers = numbers.iloc[sample, :50]
    if numbers.shape[1] < 2 or len(sample) < _FEWEST_ROWS:
        return None
    X, Y = numbers.to_numpy(), Y[sample]
    pairs = np.array(list(combinations(range(X.shape[1]), 2)))

    def miss(values: Matrix) -> Values:
        if problem.classification:
            return 3 * (1 - separation(values, Y))
        return _proportional_miss(values, Y[:, 0])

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
    """Di quanto un multiplo di ogni colonna manca `y`, in 4 righe compilate su 5."""
    with np.errstate(all="ignore"):
        ratios = pd.DataFrame(y[:, None] / values).replace([np.inf, -np.inf], 0)
        gaps = np.abs(y[:, None] - ratios.median().to_numpy() * values)
    gaps = np.sort(np.nan_to_num(gaps, nan=np.inf, posinf=np.inf), axis=0)
    filled = np.maximum((~np.isnan(values)).sum(axis=0), _FEWEST_ROWS)
    misses = gaps[(0.8 * filled).astype(int), np.arange(len(filled))]
    spread = np.quantile(np.abs(y - np.median(y)), 0.8)
    return misses / spread if spread else np.ones(len(filled))


def _addends(numbers: pd.DataFrame, y: Values) -> list[str]:
    """Più colonne di cui `y` è una somma pesata, a meno di arrotondamenti."""
    numbers = numbers.iloc[:, : len(y) // 5]
    complete = numbers.notna().all(axis=1).to_numpy()
    if numbers.shape[1] < 2:
        return []
    # Una cella vuota può valere zero, oppure nascondere un addendo.
    attempts = [(numbers.fillna(0).to_numpy(), y)]
    if max(_FEWEST_ROWS, 5 * numbers.shape[1]) <= complete.sum() < len(y):
        attempts.append((numbers.to_numpy()[complete], y[complete]))
    for X, target in attempts:
        X, target = X - X.mean(axis=0), target - target.mean()
        X = X / np.where(X.std(axis=0) > 0, X.std(axis=0), 1)
        weights = np.linalg.lstsq(X, target)[0]
        spread = np.median(np.abs(target - np.median(target)))
        names = numbers.columns[np.abs(weights) > 0.02 * np.abs(weights).max()].unique()
        miss = np.quantile(np.abs(target - X @ weights), 0.9)
        if len(names) > 1 and miss < 0.02 * spread:
            return list(names)
    return []
