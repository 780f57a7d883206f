"""Le variabili che, secondo la seconda misura, contengono già la risposta."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.stats import binom

from generalizzare.laboratory import thresholds as limit
from generalizzare.laboratory.evaluate.comparison import Comparison
from generalizzare.laboratory.evaluate.paired import answered
from generalizzare.laboratory.evaluate.timeline import previous_values, series_columns
from generalizzare.laboratory.findings import Trap
from generalizzare.laboratory.prepare.columns import MISSING
from generalizzare.laboratory.prepare.kinship import (
    by_value,
    can_be_subjects,
    numbered,
    smoothness,
)
from generalizzare.laboratory.prepare.problem import Problem, Rows
from generalizzare.laboratory.traps.formulas import (
    cut_from,
    exact_formula,
    revealing_pair,
)
from generalizzare.laboratory.traps.reliance import (
    gives_the_target,
    rank_fit,
    some_rows,
)
from generalizzare.laboratory.wording import amount, listed, percent, quote


def find_leaks(
    comparison: Comparison,
    gains: pd.Series,
    used: pd.Series,
    explained: list[str],
    subjects: Rows,
) -> list[Trap]:
    """Le fughe, dati i guadagni delle variabili da sole e quanto il modello le usa.

    Delle variabili in `explained` ha già dato ragione un'altra misura. Le righe con lo
    stesso numero in `subjects` vengono dallo stesso soggetto.
    """
    problem, rows = comparison.problem, some_rows(comparison.split.work)
    trusted = [*known_in_advance(comparison), *explained]
    reasons = dict(_one_variable(comparison, gains, rows, subjects[rows]))
    if names := [name for name in reasons if name not in trusted]:
        text = " ".join(reasons[name] for name in names[:3])
    else:
        leading = pd.concat([used, gains], axis=1).rank(ascending=False).min(axis=1)
        order = [
            n for n in leading.sort_values(kind="stable").index if n not in trusted
        ]
        # Tra tanti conti provati uno può tornare per caso: deve valere anche nel test.
        everywhere = some_rows(np.arange(len(problem.y)))
        numbers = problem.X[order].iloc[everywhere].select_dtypes("number")
        search = revealing_pair if problem.classification else exact_formula
        if (formula := search(problem, numbers)) is None:
            return []
        names, how = formula
        text = f"Per ottenere {quote(problem.y.name)} basta {how} {listed(names)}."
    text += (
        " Al momento di prevedere conoscerai già questi valori? Se no, la colonna va "
        "in `exclude`; se sì, in `trust`."
    )
    return [Trap("La risposta è già nella tabella", text, remedy=("exclude", names[0]))]


def known_in_advance(comparison: Comparison) -> list[str]:
    """Le colonne garantite dal lettore, e quelle che dicono quando e quale serie."""
    problem = comparison.problem
    names = list(problem.settings.trust)
    if problem.time is not None:
        names += [problem.time, *series_columns(problem, comparison.split.work)]
    return names


def _one_variable(
    comparison: Comparison, gains: pd.Series, rows: Rows, subjects: Rows
) -> Iterator[tuple[str, str]]:
    problem = comparison.problem
    target, room = quote(problem.y.name), _room(problem, comparison.split.work)
    missed, together = 1 - gains, _missed_by_the_model(comparison)
    for name, gain in gains.items():
        column = problem.X[name].iloc[rows]
        # Una causa forte lascia spazio ad altre variabili, o ne ha accanto di simili.
        rivals = missed.index[missed < limit.ERROR_GROWTH * missed[name]].drop(
            name, errors="ignore"
        )
        similar = any(not _is_a_copy(column, problem.X[n].iloc[rows]) for n in rivals)
        unrivalled = not similar and missed[name] < limit.ERROR_GROWTH * together
        beyond = 1 - missed[name] / room
        strong = beyond > (limit.STRONG if unrivalled else limit.GIVEAWAY)
        # Che una quantità dipenda molto da una categoria è normale.
        if strong and (problem.classification or column.dtype.kind == "f"):
            yield name, f"Da sola, {quote(name)} spiega il {percent(gain)} di {target}."
        elif gain > limit.GLIMPSE and _made_from_the_target(problem, column, rows):
            yield name, f"I valori di {quote(name)} si ricavano da {target}."
        elif beyond > limit.GLIMPSE and _is_a_code(problem, column, rows, subjects):
            yield (
                name,
                f"Chi ha già visto una voce di {quote(name)} sa quasi sempre {target}.",
            )
        elif mark := _mark(problem, column, rows):
            yield name, mark


def _is_a_copy(column: pd.Series, other: pd.Series) -> bool:
    """Se due colonne sono lo stesso numero in due forme, come il netto e il lordo."""
    if not column.dtype.kind == other.dtype.kind == "f":
        return False
    first, second = (c.rank().fillna(0).to_numpy() for c in (column, other))
    return rank_fit(first, second) > limit.EXACT


def _room(problem: Problem, rows: Rows) -> float:
    """Ciò che resta da spiegare: con il tempo, quello che l'istante prima non dice."""
    if problem.time is None:
        return 1.0
    Y = problem.ranks(rows)
    steps = (Y - previous_values(problem, rows, Y)) ** 2
    steps = steps[~np.isnan(steps)]
    return float(np.clip(steps.mean() / np.mean(Y**2), 1e-9, 1)) if len(steps) else 1.0


def _missed_by_the_model(comparison: Comparison) -> float:
    """Quanto non spiega il modello intero, con lo stesso metro di `alone`."""
    problem, best = comparison.problem, comparison.best_model
    if problem.classification:
        return 1.0  # i pochi casi che una fuga lascia aperti li risolve chiunque
    rows = answered(made := comparison.forecasts[best])
    return 1 - rank_fit(made[rows, 0], problem.Y[rows, 0])


def _made_from_the_target(problem: Problem, column: pd.Series, rows: Rows) -> bool:
    """La misura al contrario: il target da solo dà la colonna, come le sue fasce."""
    codes = numbered(column)
    if problem.classification:
        return cut_from(problem.Y[rows].argmax(axis=1), codes, len(problem.classes))
    bands = codes.max() + 1
    return bands <= limit.FEW_CATEGORIES and cut_from(problem.Y[rows, 0], codes, bands)


def _is_a_code(problem: Problem, column: pd.Series, rows: Rows, subjects: Rows) -> bool:
    """Se ha tante voci da parere un elenco di soggetti, e ognuna dà il target.

    Un soggetto che ripete la sua voce conta una volta: che somigli a sé stesso è ovvio.
    """
    first = ~pd.MultiIndex.from_arrays([numbered(column), subjects]).duplicated()
    column, rows = column[first], rows[first]
    groups = by_value(column)
    if not (can_be_subjects(groups) and gives_the_target(problem, groups, rows)):
        return False
    # Se i valori vicini dicono lo stesso è una misura, e conta il suo guadagno.
    numeric = column.dtype.kind == "f"
    return not numeric or smoothness(problem.ranks(rows), column) < limit.DECISIVE


def _mark(problem: Problem, column: pd.Series, rows: Rows) -> str | None:
    """La misura in una parte delle righe: dove la colonna è compilata, o dove no.

    Come una cella vuota vale il valore più comune: uno zero, un «nessuno».
    """
    codes, y = numbered(column), problem.y.iloc[rows]
    usual = codes == np.bincount(codes).argmax()
    if usual.mean() < limit.NOTABLE_SHARE:
        return None
    name, target, value = quote(column.name), quote(y.name), column[usual].iloc[0]
    blank = pd.isna(value) or value == MISSING
    shown = amount(value, 9) if isinstance(value, float) else quote(str(value))
    for part, state in [
        (
            ~usual & column.notna().to_numpy(),
            "è compilata" if blank else f"non vale {shown}",
        ),
        (usual, "è vuota" if blank else f"vale {shown}"),
    ]:
        if part.sum() < limit.FEWEST_IN_CLASS:
            continue
        if problem.classification:
            label, hits = next(iter(y[part].value_counts().items()))
            total = (y == label).sum()
            enough = max(limit.STRONG * part.sum(), limit.MARKED_SHARE * total)
            # Più la classe è rara, meno casi uguali bastano a sorprendere; se è la
            # maggioranza, non sorprendono mai.
            chance = binom.sf(hits - 1, part.sum(), total / len(rows))
            real = chance < limit.FALSE_ALARMS / limit.MOST_VARIABLES
            # Se i valori accanto dicono lo stesso è una misura, e non un segno.
            beside = y[_beside(column, value)] if part is usual else y[:0]
            measured = (beside == label).sum() > limit.STRONG * len(beside)
            if hits >= enough and real and total <= len(rows) / 2 and not measured:
                return f"Dove {name} {state}, {target} è quasi sempre {quote(label)}."
        elif column.dtype.kind == "f" and usual.mean() > limit.REPEATED:
            values = column[part].fillna(0).to_numpy()
            if rank_fit(values, y[part].to_numpy()) > limit.EXACT:
                return f"Dove {name} {state}, dà quasi esattamente {target}."
    return None


def _beside(column: pd.Series, value: object) -> np.ndarray:
    """Le righe con i numeri subito sotto e subito sopra `value`, se è un numero."""
    if column.dtype.kind != "f":
        return np.zeros(len(column), dtype=bool)
    below, above = column[column < value].max(), column[column > value].min()
    return np.asarray((column == below) | (column == above))
