"""Tutto ciò che può spiegare un buon risultato senza che il modello abbia imparato."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd
from threadpoolctl import threadpool_limits

from generalizzare.laboratory.candidates import BASELINE, train
from generalizzare.laboratory.comparison import Comparison
from generalizzare.laboratory.findings import Finding, Trap
from generalizzare.laboratory.importance import importance
from generalizzare.laboratory.kinship import hidden_groups, hidden_time
from generalizzare.laboratory.leaks import column_strength, giveaways
from generalizzare.laboratory.wording import listed


def find_traps(comparison: Comparison) -> list[Finding]:
    """Cerca le trappole nelle sole righe di lavoro; le gravi sono di tipo `Trap`."""
    problem, split = comparison.problem, comparison.split
    found: list[Finding] = []
    groups = times = None
    if comparison.chosen != BASELINE and problem.times is None:
        found, groups = hidden_groups(comparison)
        if groups is None and problem.groups is None:
            more, times = hidden_time(comparison)
            found += more
    # Una colonna che riconosce solo i gruppi, o il tempo, non è una fuga.
    known = replace(
        problem,
        groups=split.together if groups is None else groups,
        times=problem.times if times is None else times,
    )
    strength = column_strength(known, split.work)
    found += giveaways(known, strength, split.work, together=_explained(comparison))
    if not any(isinstance(finding, Trap) for finding in found):
        found += _too_good(comparison)
    return found


def _explained(comparison: Comparison) -> float:
    """La quota del target che il modello spiega nei fold, come in `column_strength`."""
    problem, chosen = comparison.problem, comparison.chosen
    if problem.classification or chosen == BASELINE:
        return comparison.gain(chosen, comparison.constants)
    rows, predicted = comparison.held_out(chosen)
    both = pd.DataFrame({"y": problem.Y[rows, 0], "previsto": predicted[:, 0]})
    return float(both.corr("spearman").iloc[0, 1] ** 2)


def _too_good(comparison: Comparison) -> Iterator[Finding]:
    problem, split, chosen = comparison.problem, comparison.split, comparison.chosen
    if comparison.gain(chosen, comparison.rules) <= 0.99:
        return
    seen, new = split.folds[-1]
    with threadpool_limits(1):
        model = train(comparison.candidates[chosen], problem, split, seen)
        weights = importance(model, problem, new, split.seed)
    main = weights.index[weights >= weights.iloc[0] / 4]
    innocent = [*problem.trusted, *problem.time_columns()]
    if names := [name for name in main if name not in innocent]:
        text = (
            "Il modello toglie più del 99% dell'errore, soprattutto grazie a "
            f"{listed(names)}. Capita di rado, se non quando la risposta è già nella "
            "tabella. Ciò che si conosce solo dopo va in ESCLUDI, il resto in FIDATE."
        )
        yield Trap("Errore quasi nullo", text)
