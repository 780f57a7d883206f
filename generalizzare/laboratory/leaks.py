"""Le colonne che, da sole o insieme, contengono già la risposta."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from generalizzare.laboratory.columns import is_text
from generalizzare.laboratory.cuts import are_bands, separation
from generalizzare.laboratory.extremes import Values
from generalizzare.laboratory.findings import Finding, Trap
from generalizzare.laboratory.formulas import find_formula
from generalizzare.laboratory.marks import filled_for_one_class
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
_CERTAIN = 0.97

_ADVICE = (
    "Un dato ricavato dal target, o che si conosce solo dopo, va in ESCLUDI; se invece "
    "lo avrai davvero al momento di prevedere, in FIDATE."
)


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


def giveaways(
    problem: Problem, strength: pd.Series, rows: Rows, *, together: float = 0.0
) -> list[Finding]:
    """Un avviso per ogni modo in cui le colonne rivelano il target, su `rows`.

    Una colonna può spiegarne da sola almeno il 90%, ricopiarlo in una parte delle
    righe, dividerlo in fasce o essere compilata quasi solo per una classe; due o più
    possono darlo con un conto. Il tempo non conta: un target che cresce con gli anni
    non è una fuga. `together` è la quota che spiega un modello con tutte le colonne.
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

    y, target = problem.y.iloc[rows], quote(problem.y.name)
    shares = strength[X.columns]
    if problem.classification:  # con una classe rara le fasce sono troppo larghe
        sharp = separation(numbers.to_numpy(), problem.Y[rows]) >= _CERTAIN
        shares = shares.mask(X.columns.isin(numbers.columns[sharp]), 1.0)
    else:  # e lo sono anche con poche righe
        close = {n: _follows(X[n], y) for n in numbers if shares[n] >= GIVEAWAY}
        shares = shares.clip(lower=pd.Series(close, X.columns, float).fillna(0))
    strong = list(shares.index[shares >= GIVEAWAY])
    if series is not None:
        strong = [n for n in strong if _moves_with_target(problem, n, rows, series)]
    names = [n for n in strong if not _looks_honest(problem, n, shares, together)]

    found: list[Finding] = []
    if names:
        text = (
            f"Per indovinare quasi del tutto {target} basta "
            f"{'una tra ' * (len(names) > 1)}{listed(names)}. {_ADVICE}"
        )
        found.append(Trap("Una colonna rivela il target", text))
    X = X.drop(columns=names)
    for sentence in filled_for_one_class(problem, X, rows):
        found.append(Trap("Una colonna rivela una classe", f"{sentence} {_ADVICE}"))
    for sentence in () if problem.classification else _derived(X, y):
        found.append(Trap("Una colonna viene dal target", f"{sentence} {_ADVICE}"))
    if formula := find_formula(problem, numbers, rows):
        text = f"Per ottenere {target} basta {formula}. {_ADVICE}"
        found.append(Trap("Più colonne rivelano il target", text))
    if strong and not found:
        text = (
            f"Per spiegare almeno il 90% di {target} basta "
            f"{'una tra ' * (len(strong) > 1)}{listed(strong)}. Non sembra una copia "
            f"del target, ma solo tu puoi saperlo. {_ADVICE}"
        )
        found.append(Finding("Una colonna molto forte", text, warning=True))
    return found


def _looks_honest(
    problem: Problem, name: str, shares: pd.Series, together: float
) -> bool:
    """Se una colonna forte si comporta da causa tra le altre, più che da copia.

    Una copia imprecisa del target stacca le altre colonne, e queste non sanno
    correggerla. Una categoria può copiare una quantità solo dividendola in fasce.
    """
    left = 1 - shares[name]
    runner_up = max(shares[shares < GIVEAWAY], default=0.0)
    return shares[name] < _CERTAIN and (
        1 - together < left / 2
        or 1 - runner_up < 1.5 * left
        or (is_text(problem.X[name]) and not problem.classification)
    )


def _derived(X: pd.DataFrame, y: pd.Series) -> Iterator[str]:
    """Una frase per ogni colonna che ricopia `y` a fasce, o in parte delle righe."""
    for name, column in X.items():
        if are_bands(column, y):
            yield f"I valori di {quote(name)} sono fasce di {quote(y.name)}."
        elif not is_text(column):
            filled = column.notna() & (column != 0)
            some = max(20, len(y) / 10) <= filled.sum() < 0.95 * len(y)
            if some and _follows(column[filled], y[filled]) > 0.99:
                yield (
                    f"Dove non è vuota o zero ({filled.sum()} righe su {len(y)}), "
                    f"{quote(name)} dà quasi esattamente {quote(y.name)}."
                )


def _follows(column: pd.Series, y: pd.Series) -> float:
    """Il quadrato della correlazione tra i ranghi."""
    if column.nunique() < 2 or y[column.notna()].nunique() < 2:
        return 0.0
    return float(column.corr(y, method="spearman") ** 2)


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
