"""Le righe imparentate che una divisione a caso mette da entrambe le parti.

Un sospetto non basta: si ripete il confronto tenendole separate, e si guarda se il
vantaggio del modello resta.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from generalizzare.laboratory.candidates import BASELINE, line_up
from generalizzare.laboratory.columns import is_counter, words
from generalizzare.laboratory.comparison import Comparison, compare
from generalizzare.laboratory.copies import twin_numbers
from generalizzare.laboratory.findings import Finding, Trap
from generalizzare.laboratory.problem import Problem, Rows
from generalizzare.laboratory.scores import as_error
from generalizzare.laboratory.split import usable_folds
from generalizzare.laboratory.subjects import MANY_VALUES, Suspect, explained, suspects
from generalizzare.laboratory.timeline import series_numbers
from generalizzare.laboratory.wording import amount
from generalizzare.tables.report import quote

_MOST_SUSPECTS = 4
_TIME_WORDS = {"anno", "giorno", "settimana", "tempo", "year", "day", "week", "time"}


def hidden_groups(comparison: Comparison) -> tuple[list[Finding], pd.Series | None]:
    """Che cosa succede tenendo separati i gruppi sospetti; e quello che inganna."""
    problem, work = comparison.problem, comparison.split.work
    gain = comparison.gain(comparison.chosen, comparison.constants)
    # Di solito riconoscere i gruppi rende al più quanto i gruppi spiegano.
    likely = [s for s in suspects(problem, work) if s.named or s.share > 0.3 * gain]
    likely = likely[:_MOST_SUSPECTS]
    if problem.groups is None and (twins := twin_numbers(problem)) is not None:
        share = explained(problem.ranks(work), twins.iloc[work])
        likely += [Suspect(None, twins, share)] * (share > 0.3 * gain)
    found = []
    for suspect in likely:
        finding = _keep_apart(comparison, suspect)
        if isinstance(finding, Trap):
            return [finding], suspect.groups
        found += [finding] if finding else []
    # Più colonne indicano spesso gli stessi gruppi: basta dirlo una volta.
    return sorted(found, key=lambda finding: not finding.warning)[:1], None


def hidden_time(comparison: Comparison) -> tuple[list[Finding], pd.Series | None]:
    """Un avviso se sul futuro di una serie il vantaggio sparisce; e il tempo."""
    problem, split = comparison.problem, comparison.split
    times = _possible_time(problem, split.work)
    if times is None:
        return [], None
    timed = replace(problem, times=times, groups=None)
    ahead = replace(split, folds=usable_folds(timed, split.work, split.seed))
    if len(ahead.folds) < 2:
        return [], None
    candidates = {
        name: candidate
        for name, candidate in line_up(timed, ahead).items()
        if name == comparison.chosen or not name.startswith("boosting")
    }
    future = compare(timed, ahead, candidates)
    best = max(candidates, key=lambda name: future.lead(name, BASELINE)[0])
    if future.agreement(best) > 3 or future.wins_every_fold(best, future.rules):
        return [], None
    rule = future.errors[list(future.rules)].mean().idxmin()
    where, advice = "nel file", "aggiungi una colonna con la data e indicala in TEMPO"
    otherwise = "mescola le righe"
    if times.name is not None:
        where = f"secondo {quote(times.name)}"
        advice, otherwise = f"indica {quote(times.name)} in TEMPO", "mettila in FIDATE"
        if times.dtype.kind != "M" and is_counter(times):
            # Fidarsi del numero di riga, in un file ordinato, sarebbe una fuga.
            otherwise = "mettila in ESCLUDI"
    text = (
        f"Righe vicine {where} hanno quasi lo stesso target, e dividendole a caso al "
        f"modello basta guardare le vicine: sbaglia di {_error(comparison)}. Se deve "
        f"prevedere le righe successive sbaglia di {_error(future, best)}, contro "
        f"{_error(future, rule)} di chi risponde con {rule}. Se è una serie nel tempo, "
        f"{advice}; se l'ordine non conta, {otherwise}."
    )
    return [Trap("Serve il tempo", text)], times


def _keep_apart(comparison: Comparison, suspect: Suspect) -> Finding | None:
    problem, split, chosen = comparison.problem, comparison.split, comparison.chosen
    grouped = replace(problem, groups=suspect.groups)
    folds = usable_folds(grouped, split.work, split.seed)
    if len(folds) < 2:
        return None
    few = {name: comparison.candidates[name] for name in (BASELINE, "lineare", chosen)}
    apart = compare(grouped, replace(split, folds=folds, together=suspect.groups), few)
    best = max(("lineare", chosen), key=lambda name: apart.lead(name, BASELINE)[0])
    before = comparison.gain(chosen, comparison.constants)
    after = apart.gain(best, apart.constants)
    # Di una colonna che può essere una categoria, finché resta un vantaggio ci si fida.
    personal = suspect.named or suspect.name is None
    survives = not personal and apart.wins_clearly(best, apart.constants)
    vanishes = after < before / 2 and not survives
    if suspect.ordinary and vanishes and not _recognised(comparison, suspect, before):
        if suspect.groups.nunique() <= MANY_VALUES:
            return None
        text = (
            f"Tratto {quote(str(suspect.name))} come una categoria: nei fold il "
            f"modello sbaglia di {_error(comparison)} su voci già viste, e di "
            f"{_error(apart, best)} su voci nuove. Se ti interessano quelle nuove, "
            "indicala in GRUPPO."
        )
        return Finding("Una categoria con molte voci", text)

    if suspect.name is None:
        subject = "Molte righe sono quasi uguali a un'altra"
        advice = (
            "Se sono misure ripetute dello stesso caso, aggiungi una colonna che lo "
            "identifichi e indicala in GRUPPO."
        )
    else:
        subject = f"Più righe hanno lo stesso valore di {quote(suspect.name)}"
        advice = (
            f"Per prevedere casi nuovi indica {quote(suspect.name)} in GRUPPO; se "
            "incontrerai sempre questi stessi valori, mettila in FIDATE."
        )
    text = (
        f"{subject}. Quando possono finire da entrambe le parti, nei fold il modello "
        f"sbaglia di {_error(comparison)}; tenendole dalla stessa parte sbaglia di "
        f"{_error(apart, best)}, e la baseline di {_error(apart, BASELINE)}. {advice}"
    )
    if vanishes:
        return Trap("Il modello riconosce i gruppi", text)
    worse = apart.errors[best].mean() > 1.25 * comparison.errors[chosen].mean()
    if personal and worse and 1 - after > 1.25 * (1 - before):
        return Finding("Su gruppi nuovi l'errore è più alto", text, warning=True)
    return None


def _recognised(comparison: Comparison, suspect: Suspect, gain: float) -> bool:
    """Se metà del guadagno resta anche a chi non vede la colonna sospetta."""
    problem = comparison.problem
    X = problem.X.drop(columns=list(suspect.traits), errors="ignore")
    few = {n: comparison.candidates[n] for n in (BASELINE, "boosting profondo")}
    blind = compare(replace(problem, X=X), comparison.split, few)
    return blind.gain("boosting profondo", blind.constants) >= gain / 2


def _possible_time(problem: Problem, rows: Rows) -> pd.Series | None:
    """La data, il contatore o l'ordine del file lungo cui il target cambia piano."""
    table = problem.table.drop(columns=problem.y.name)
    orders = [
        column
        for name, column in table.items()
        if column.notna().all()
        and column.nunique() >= 20
        and (
            column.dtype.kind == "M"
            or (column.dtype.kind in "iuf" and words(name) & _TIME_WORDS)
            or (name in problem.X and is_counter(column))
        )
    ]
    if not orders and not _merely_sorted(problem):
        orders = [pd.Series(np.arange(len(table)))]

    def smoothness(times: pd.Series) -> float:
        # Con più serie affiancate, ognuna è confrontata con la propria media.
        series = series_numbers(replace(problem, times=times), rows)
        order = rows[np.lexsort((times.iloc[rows].to_numpy(), series[rows]))]
        Y = problem.ranks(order)
        Y = Y - pd.DataFrame(Y).groupby(series[order]).transform("mean").to_numpy()
        return float(np.sum(Y[1:] * Y[:-1]) / (np.sum(Y**2) or 1))

    orders = [times for times in orders if times.name not in problem.trusted]
    best = max(orders, key=smoothness, default=None)
    return best if best is not None and smoothness(best) > 0.5 else None


def _merely_sorted(problem: Problem) -> bool:
    """Se il file è ordinato secondo il target o secondo una delle colonne usate."""
    steps = np.diff(problem.Y, axis=0)
    if min((steps > 0).any(axis=1).mean(), (steps < 0).any(axis=1).mean()) < 0.1:
        return True
    for _, column in problem.X.items():
        runs = (column != column.shift()).sum()
        one_way = column.is_monotonic_increasing or column.is_monotonic_decreasing
        if one_way or runs == column.nunique() <= len(column) / 5:
            return True
    return False


def _error(comparison: Comparison, name: str | None = None) -> str:
    mean_loss = comparison.errors[name or comparison.chosen].mean()
    return amount(as_error(comparison.problem, mean_loss))
