"""Le misure una dopo l'altra. Nessuna guarda le previsioni del test."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from generalizzare.laboratory.evaluate.comparison import Comparison
from generalizzare.laboratory.findings import Finding, Trap
from generalizzare.laboratory.thresholds import STRONG
from generalizzare.laboratory.traps.future import find_time
from generalizzare.laboratory.traps.leaks import find_leaks, known_in_advance
from generalizzare.laboratory.traps.reliance import alone, reliance, without
from generalizzare.laboratory.traps.setback import Setback
from generalizzare.laboratory.traps.subjects import find_subjects
from generalizzare.laboratory.wording import quote


@dataclass(frozen=True, eq=False, repr=False)
class Scrutiny:
    """Quanto il modello usa ogni variabile, quanto vale ognuna da sola, gli allarmi."""

    comparison: Comparison
    reliance: pd.Series
    gains: pd.Series | None = None
    alarms: tuple[Finding, ...] = ()

    @cached_property
    def without_first(self) -> Setback:
        """Come fa il modello senza la variabile che usa di più."""
        return without(self.comparison, self.reliance.index[0])

    def questions(self) -> list[Finding]:
        """Se non ci sono trappole ma una variabile regge tutto: la si conoscerà?"""
        first = self.reliance.index[0]
        settled = first in known_in_advance(self.comparison)
        trapped = any(isinstance(alarm, Trap) for alarm in self.alarms)
        if self.gains is None or settled or trapped:
            return []
        if self.without_first.halves_the_gain:
            title = "Il risultato si regge su una variabile"
        elif self.gains.get(first, 0) > STRONG:
            title = "Una variabile da sola dice quasi tutto"
        else:
            return []
        text = (
            f"Conoscerai già {quote(first)} al momento di prevedere? Se sì, `trust` "
            "toglie questo avviso. Se invece viene compilata dopo, o sapendo com'è "
            "andata, va in `exclude`."
        )
        return [Finding(title, text, True, ("exclude", first))]


def scrutinize(comparison: Comparison, advantage: bool) -> Scrutiny:
    """Cerca le trappole, se c'è un vantaggio da spiegare."""
    used = reliance(comparison)
    if not advantage:
        return Scrutiny(comparison, used)
    subjects, who = find_subjects(comparison)
    # Chi riconosce un soggetto non è una fuga: le variabili si provano su gruppi nuovi.
    gains = alone(comparison, None if who is None else who.groups)
    future = find_time(comparison)
    explained = [finding.remedy[1] for finding in future if finding.remedy]
    if who is not None and who.evident:  # anche se è numerato in ordine di target
        explained.append(who.name)
    same = comparison.split.together if who is None else who.groups
    if same is None:
        same = np.arange(len(comparison.problem.y))
    leaks = find_leaks(comparison, gains, used, explained, same)
    # Finché c'è una fuga, ogni altra misura parla di lei.
    return Scrutiny(comparison, used, gains, tuple(leaks or [*future, *subjects]))
