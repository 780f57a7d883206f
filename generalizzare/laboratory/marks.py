"""Le colonne che vengono compilate solo quando l'esito è già quello."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd
from scipy.stats import binom

from generalizzare.laboratory.columns import as_text, empty_cells, is_text
from generalizzare.laboratory.problem import Problem, Rows
from generalizzare.tables.report import quote


class _Mark(NamedTuple):
    """Un modo di distinguere delle righe, e quanto deve essere netto per contare."""

    words: str
    rows: pd.Series
    coverage: float  # quanta parte della classe deve coprire
    impurity: float  # quanta parte delle altre classi può restare


def filled_for_one_class(
    problem: Problem, X: pd.DataFrame, rows: Rows
) -> Iterator[str]:
    """Una frase per ogni colonna di `X` che si riempie quasi solo per una classe.

    Una quantità che è spesso zero, come un danno, ha due classi: zero e il resto.
    """
    y = problem.y.iloc[rows]
    if problem.classification:
        outcomes = y.map(lambda label: f"vale {quote(label)}")
    elif 0.1 < (y == 0).mean() < 1:
        outcomes = (y == 0).map({True: "è zero", False: "non è zero"})
    else:
        return
    sizes = outcomes.value_counts()
    who = pd.Series(rows, y.index) if problem.groups is None else problem.groups
    for name in (recipe.name for recipe in problem.recipes if recipe.name in X):
        for mark in _marks(X[name], len(sizes) == 2):
            if not 0 < mark.rows.sum() < len(y):
                continue
            counts = outcomes[mark.rows].value_counts()
            outcome, hits, n = counts.index[0], counts.iloc[0], counts.sum()
            share = sizes[outcome] / len(y)
            trials = who.loc[y.index[mark.rows]].nunique()
            by_chance = binom.sf(hits * trials // n - 1, trials, share)
            pure = 1 - hits / n <= mark.impurity * (1 - share)
            if pure and hits >= mark.coverage * sizes[outcome] and by_chance < 1e-6:
                yield (
                    f"{quote(name)} {mark.words} {'quasi ' * int(hits < n)}solo quando "
                    f"{quote(y.name)} {outcome} ({hits} righe su {n})."
                )
                break


def _marks(column: pd.Series, two_classes: bool) -> Iterator[_Mark]:
    empty = empty_cells(column.to_frame()).iloc[:, 0]
    yield _Mark("è compilata", ~empty, 0.0, 0.25)
    yield _Mark("è vuota", empty, 0.25, 0.25)
    # Al posto della cella vuota può esserci un segnaposto: 0, −1, «nessuno».
    counts = column[~empty].value_counts()
    if counts.empty or counts.iloc[0] < 0.1 * len(column):
        return
    words = f"è diversa da {quote(as_text(counts.index[:1].to_series()).iloc[0])}"
    others = ~empty & (column != counts.index[0])
    if not is_text(column) and len(counts) > 5:
        yield _Mark(words, others, 0.75, 0.25)
    if two_classes:
        yield _Mark(words, others, 0.6, 0.1)
        yield _Mark(words, others, 0.9, 0.15)  # il target stesso, con qualche errore
