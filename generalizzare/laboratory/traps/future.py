"""La prima misura, lungo il tempo: il guadagno regge se si prevede il futuro?"""

from dataclasses import replace

import numpy as np
import pandas as pd

from generalizzare.laboratory import thresholds as limit
from generalizzare.laboratory.evaluate.candidates import constant_rules, time_rules
from generalizzare.laboratory.evaluate.comparison import Comparison
from generalizzare.laboratory.evaluate.fitting import cross_forecasts
from generalizzare.laboratory.evaluate.paired import error_of, gain_between
from generalizzare.laboratory.evaluate.split import a_few, divide, time_blocks
from generalizzare.laboratory.evaluate.timeline import previous_values, series_columns
from generalizzare.laboratory.findings import Finding, Trap
from generalizzare.laboratory.prepare.columns import is_whole, is_years
from generalizzare.laboratory.prepare.features import Recipe
from generalizzare.laboratory.prepare.kinship import numbered, resemblance
from generalizzare.laboratory.prepare.problem import Problem, Rows
from generalizzare.laboratory.traps.setback import measure
from generalizzare.laboratory.wording import amount, quote


def find_time(comparison: Comparison) -> list[Finding]:
    """Se il target segue una data non dichiarata, riprova il modello sul futuro."""
    problem, work = comparison.problem, comparison.split.work
    if problem.time is not None:
        return []
    gain = comparison.gain(comparison.best_model, comparison.baseline).value
    timelines = [
        (_persistence(timed, work), timed) for timed in _timelines(problem, work)
    ]
    persistence, timed = max(timelines, key=lambda pair: pair[0], default=(0, None))
    if timed is None or persistence < max(limit.MOST_OF_THE_GAIN * gain, limit.GLIMPSE):
        return []
    if len(folds := a_few(divide(timed, work, None))) < 2:
        return []
    rules = constant_rules(timed, work) | time_rules(timed, work)
    entrants = [comparison.candidates[comparison.best_model], *rules.values()]
    model, *naive = cross_forecasts(timed, entrants, folds, None)
    name, rival = min(
        zip(rules, naive, strict=True), key=lambda pair: error_of(timed, pair[1])
    )
    # Nel tempo gli errori vicini si somigliano: una prova è un blocco, non una riga.
    blocks = time_blocks(timed, [b for _, b in folds])
    left = gain_between(timed, model, rival, blocks)
    before = comparison.forecasts[comparison.best_model]
    setback = measure(comparison, before, model, comparison.split.units, naive[0])
    if left.real and left.value > limit.GLIMPSE and not setback.serious:
        return []
    time = str(timed.time)
    text = (
        f"Le righe vicine in {quote(time)} hanno target simili, e in una divisione a "
        "caso il modello le copia. Imparando solo dal passato il suo errore "
        f"{setback.change}; chi risponde con {name} fa "
        f"{amount(error_of(timed, rival))}. Se vuoi prevedere il futuro indica la "
        "colonna in `time`; se no, in `trust`."
    )
    return [Trap("Serve il tempo", text, remedy=("time", time))]


def _timelines(problem: Problem, work: Rows) -> list[Problem]:
    """Il problema, con ciascuna colonna di date o di periodi presa per il tempo."""
    found = []
    for name, column in problem.table.items():
        dated, years = column.dtype.kind == "M", is_years(column)
        if name in (problem.y.name, *problem.settings.trust) or not (
            dated or years or _counts_periods(column)
        ):
            continue
        (values,) = Recipe(name, "data" if dated else "numero").apply(column)
        if (
            values.nunique() < limit.FEWEST_UNITS
            or values.count() < limit.ALMOST_ALL * len(values)
        ):
            continue
        X = problem.X.assign(**{name: values.fillna(values.median())})
        timed = replace(problem, X=X, time=name, groups=None)
        # Un anno che non scandisce nessuna serie è un attributo: l'anno di nascita.
        single = dated or column.is_unique
        series = () if single else series_columns(timed, work)
        if single or (series and (years or _has_memory(timed, work, series))):
            found.append(timed)
    return found


def _counts_periods(column: pd.Series) -> bool:
    """Se sono molti interi che tornano lo stesso numero di volte: 1, 2… o 201901."""
    if not is_whole(column) or column.is_unique:
        return False
    counts = column.value_counts()
    regular = counts.eq(counts.max()).mean() > 0.5
    return bool(len(counts) > limit.FEW_CATEGORIES and regular)


def _has_memory(timed: Problem, work: Rows, series: tuple[str, ...]) -> bool:
    """Se un valore somiglia al precedente molto più che agli altri della sua serie.

    È ciò che distingue dei periodi da dei soggetti numerati, il cui ordine non conta.
    """
    Y = timed.ranks(work)
    alike = resemblance(Y, numbered(timed.X.iloc[work][list(series)]))
    # Tra due righe qualsiasi di una serie il quadrato del salto vale in media così.
    usual = 2 * (1 - alike) * np.mean(Y**2)
    steps = (Y - previous_values(timed, work, Y)) ** 2
    return bool(limit.ERROR_GROWTH * np.nanmean(steps) < usual)


def _persistence(timed: Problem, work: Rows) -> float:
    """La correlazione del target con il proprio valore all'istante precedente."""
    Y = timed.ranks(work)
    return float(np.nansum(Y * previous_values(timed, work, Y)) / np.sum(Y**2))
