"""In che cosa le righe nuove non somigliano a quelle da cui il modello ha imparato."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.stats import binom, ks_2samp

from generalizzare.laboratory.columns import MISSING, as_text, empty_cells, is_text
from generalizzare.laboratory.features import Features, Recipe, match_columns
from generalizzare.laboratory.findings import Finding
from generalizzare.laboratory.problem import Problem
from generalizzare.laboratory.timeline import clock_columns
from generalizzare.laboratory.wording import amount, listed
from generalizzare.tables.report import quote, some

# Una differenza conta se è grande, e se è difficile che venga dal caso.
_LEAST_DISTANCE = 0.15
_FALSE_ALARMS = 0.01


def novelties(problem: Problem, table: pd.DataFrame) -> list[Finding]:
    """Celle illeggibili o vuote, categorie mai viste, valori e distribuzioni nuove."""
    problem, table = problem.whole or problem, table.reset_index(drop=True)
    names = match_columns(table, [recipe.name for recipe in problem.recipes])
    new = Features(problem.recipes).transform(table)
    # Che il tempo sia andato avanti non è una sorpresa.
    clocks = clock_columns(problem, np.arange(len(problem.y)))
    level = _FALSE_ALARMS / len(problem.recipes)
    notes: dict[str, list[str]] = {title: [] for title in _MEANINGS}
    for recipe in problem.recipes:
        old, now = problem.X[recipe.name], new[recipe.name]
        for title, note in _odd_cells(recipe, old, now, table[names[recipe.name]]):
            if title != _OUTSIDE or recipe.name not in clocks:
                notes[title].append(f"{quote(recipe.name)} ({note})")
        if recipe.name not in clocks and _differs(old, now, level):
            notes[_SHIFTED].append(quote(recipe.name) + _how(recipe, old, now))
    return [
        Finding(title, _MEANINGS[title].format(some(items)), warning=True)
        for title, items in notes.items()
        if items
    ]


_UNREAD, _EMPTY = "Celle non lette", "Celle vuote mai viste"
_UNSEEN, _OUTSIDE = "Categorie mai viste", "Valori mai visti"
_SHIFTED = "Righe diverse da quelle di prima"
_MEANINGS = {
    _UNREAD: "Non riesco a leggere alcune celle di {}: le tratto come vuote.",
    _EMPTY: "Ci sono celle vuote in {}, dove prima non ce n'erano: al loro posto il "
    "modello mette un valore tipico.",
    _UNSEEN: "Il modello non conosce alcune voci di {}: per quelle righe la colonna "
    "non lo aiuta, e sbaglierà di più.",
    _OUTSIDE: "Alcuni valori di {} escono dall'intervallo su cui il modello ha "
    "imparato: lì previsioni e intervalli non sono garantiti.",
    _SHIFTED: "Le righe nuove sono distribuite diversamente in {}. L'errore misurato "
    "e gli intervalli valgono per righe simili alle vecchie.",
}


def _odd_cells(
    recipe: Recipe, old: pd.Series, now: pd.Series, written: pd.Series
) -> Iterator[tuple[str, str]]:
    texts = as_text(written)
    blank = texts == MISSING
    if blank.any() and not empty_cells(old.to_frame()).any(axis=None):
        yield _EMPTY, _count(blank)
    if recipe.kind == "testo":
        if (unseen := ~now.isin(old.unique()) & ~blank).any():
            yield _UNSEEN, f"{listed(now[unseen].unique())}; {_count(unseen)}"
        return
    if (unread := now.isna() & ~blank).any():
        yield _UNREAD, f"{listed(texts[unread].unique())}; {_count(unread)}"
    if (outside := (now < old.min()) | (now > old.max())).any():
        low, high = (_value(recipe, value) for value in (old.min(), old.max()))
        yield _OUTSIDE, f"{_count(outside)}, fuori da {low} – {high}"


def _differs(old: pd.Series, now: pd.Series, level: float) -> bool:
    if not is_text(old):
        if min(old.count(), now.count()) >= 5:
            test = ks_2samp(old.dropna(), now.dropna(), method="asymp")
            if test.statistic > _LEAST_DISTANCE and test.pvalue < level:
                return True
        old, now = old.isna(), now.isna()
    before, after = old.value_counts().align(now.value_counts(), fill_value=0)
    # Se nulla è cambiato, ogni voce si spartisce tra i due file come tutte le altre.
    total, share = before + after, len(now) / (len(old) + len(now))
    tails = np.minimum(
        binom.cdf(after, total, share), binom.sf(after - 1, total, share)
    )
    far = (before / len(old) - after / len(now)).abs() > _LEAST_DISTANCE
    return bool((far & (2 * tails * len(total) < level)).any())


def _how(recipe: Recipe, old: pd.Series, now: pd.Series) -> str:
    if recipe.kind == "testo" or not now.count() or old.median() == now.median():
        return ""
    before, after = (_value(recipe, column.median()) for column in (old, now))
    return f" (la mediana passa da {before} a {after})"


def _value(recipe: Recipe, value: float) -> str:
    if recipe.kind == "data":
        return f"{pd.Timestamp(round(value * 86_400), unit='s'):%d/%m/%Y}"
    return amount(value, 5)


def _count(rows: pd.Series) -> str:
    return "una riga" if rows.sum() == 1 else f"{rows.sum()} righe"
