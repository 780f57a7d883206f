"""In che cosa le righe nuove non somigliano a quelle da cui il modello ha imparato."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.stats import binom, ks_2samp, spearmanr

from generalizzare.laboratory import thresholds as limit
from generalizzare.laboratory.evaluate.timeline import clock_columns
from generalizzare.laboratory.findings import Finding
from generalizzare.laboratory.prepare.columns import MISSING, as_number, as_text
from generalizzare.laboratory.prepare.features import Features, Recipe, match_columns
from generalizzare.laboratory.prepare.loading import Loaded
from generalizzare.laboratory.prepare.problem import Problem
from generalizzare.laboratory.wording import apart, listed, percent, quote, some


def novelties(
    problem: Problem, recipes: tuple[Recipe, ...], rows: Loaded
) -> list[Finding]:
    """Celle illeggibili o vuote, categorie mai viste, unità e distribuzioni nuove.

    Ciò che di una colonna ha già detto la lettura del file non si ripete.
    """
    problem, table = problem.whole or problem, rows.table.reset_index(drop=True)
    names = match_columns(table, [recipe.name for recipe in recipes])
    new = Features(recipes).transform(table)
    # Che il tempo sia andato avanti non è una sorpresa.
    clocks = problem.time, *clock_columns(problem, np.arange(len(problem.y)))
    level = limit.FALSE_ALARMS / len(recipes)
    notes: dict[str, list[str]] = {title: [] for title in _MEANINGS}
    for recipe in (recipe for recipe in recipes if recipe.kind != "testo"):
        old, now = problem.X[recipe.name], new[recipe.name]
        odd = dict(_odd_cells(recipe, old, now, table[names[recipe.name]]))
        told = " ".join(d.cause for d in rows.doubts if d.column == names[recipe.name])
        gaps = old.hasnans and _UNREAD not in odd  # o ne parla già un altro avviso
        if recipe.name in clocks:
            odd.pop(_OUTSIDE, None)
        elif recipe.kind == "numero" and _other_unit(old, now):
            odd.pop(_OUTSIDE, None)
            if "che nella prima tabella" not in told:
                notes[_UNIT].append(quote(recipe.name) + _how(recipe, old, now))
        elif _differs(old.dropna(), now.dropna(), level):
            notes[_SHIFTED].append(quote(recipe.name) + _how(recipe, old, now))
        elif gaps and _differs(old.isna(), now.isna(), level):
            before, after = (percent(column.isna().mean()) for column in (old, now))
            how = f" (le celle vuote passano da {before} a {after})"
            notes[_SHIFTED].append(quote(recipe.name) + how)
        if "lette come mancanti" in told:
            odd.pop(_EMPTY, None)
        for title, note in odd.items():
            notes[title].append(f"{quote(recipe.name)} ({note})")
    return [
        Finding(title, _MEANINGS[title].format(some(items)), warning=True)
        for title, items in notes.items()
        if items
    ]


def odd_predictions(problem: Problem, made: pd.Series) -> list[Finding]:
    """Le previsioni di un segno mai visto o, senza una tendenza, fuori dai target."""
    if problem.classification:
        return []
    problem = problem.whole or problem
    y = problem.y
    odd = ((made < 0) & (y.min() >= 0)) | ((made > 0) & (y.max() <= 0))
    if problem.time is None or abs(spearmanr(y, problem.instants)[0]) < limit.TREND:
        odd |= _outside(y, made)
    if not odd.any():
        return []
    low, high = apart(y.min(), y.max(), digits=5)
    shown = made[odd].map(lambda value: apart(value, y.min(), y.max())[0])
    text = (
        f"Nella tabella {quote(y.name)} va da {low} a {high}, ma per {_count(odd)} il "
        f"modello prevede {listed(shown.unique())}: lì non fidarti né della "
        "previsione né del suo intervallo."
    )
    return [Finding("Previsioni fuori dai valori visti", text, warning=True)]


_UNREAD, _EMPTY = "Celle non lette", "Celle vuote mai viste"
_UNSEEN, _OUTSIDE = "Categorie mai viste", "Valori mai visti"
_UNIT, _SHIFTED = "Forse un'altra unità", "Righe diverse da quelle di prima"
_MEANINGS = {
    _UNIT: "I numeri di {} hanno un'altra scala. Se è cambiata l'unità di misura, o "
    "una percentuale è diventata una frazione, le previsioni sono sbagliate: "
    "convertili.",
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
    if blank.any() and not (old.isna() | old.isin([MISSING])).any():
        yield _EMPTY, _count(blank)
    if recipe.kind == "categoria":
        if (unseen := now.isna() & ~blank).any():
            yield _UNSEEN, f"{listed(texts[unseen].unique())}; {_count(unseen)}"
        return
    coded = bool(recipe.codes) and as_number(written).isin(recipe.codes)
    if (unread := now.isna() & ~(blank | coded)).any():
        yield _UNREAD, f"{listed(texts[unread].unique())}; {_count(unread)}"
    if (outside := _outside(old, now)).any():
        low, high = _written(recipe, old.min(), old.max())
        yield _OUTSIDE, f"{_count(outside)}, fuori da {low} – {high}"


def _outside(old: pd.Series, now: pd.Series) -> pd.Series:
    # Tra molte righe simili alle vecchie, qualcuna batte sempre di poco il primato.
    edge = limit.EDGE * (old.max() - old.min())
    return (now < old.min() - edge) | (now > old.max() + edge)


def _other_unit(old: pd.Series, now: pd.Series) -> bool:
    before, after = (column[column != 0].dropna().abs() for column in (old, now))
    if before.empty or after.empty:
        return False
    low, high = before.quantile([limit.TAIL, 1 - limit.TAIL])
    return not low / limit.OTHER_UNIT <= after.median() <= high * limit.OTHER_UNIT


def _differs(old: pd.Series, now: pd.Series, level: float) -> bool:
    if old.dtype.kind == "f":
        if min(len(old), len(now)) < limit.FEWEST_UNITS:
            return False
        test = ks_2samp(old, now, method="asymp")
        return bool(test.statistic > limit.SHIFT and test.pvalue < level)
    before, after = old.value_counts().align(now.value_counts(), fill_value=0)
    # Se nulla è cambiato, ogni voce si spartisce tra i due file come tutte le altre.
    total, share = before + after, len(now) / (len(old) + len(now))
    tails = np.minimum(
        binom.cdf(after, total, share), binom.sf(after - 1, total, share)
    )
    far = (before / len(old) - after / len(now)).abs() > limit.SHIFT
    return bool((far & (2 * tails * len(total) < level)).any())


def _how(recipe: Recipe, old: pd.Series, now: pd.Series) -> str:
    if recipe.kind == "categoria":
        return ""
    before, after = _written(recipe, old.median(), now.median())
    return f" (la mediana passa da {before} a {after})" * (before != after)


def _written(recipe: Recipe, *values: float) -> list[str]:
    if recipe.kind == "data":
        return [f"{pd.Timestamp(round(v * 86_400), unit='s'):%d/%m/%Y}" for v in values]
    return apart(*values, digits=5)


def _count(rows: pd.Series) -> str:
    return "una riga" if rows.sum() == 1 else f"{rows.sum()} righe"
