"""Lo stesso modello in condizioni più severe: quanto del suo guadagno resta?"""

from dataclasses import dataclass

from generalizzare.laboratory import thresholds as limit
from generalizzare.laboratory.evaluate.comparison import Comparison
from generalizzare.laboratory.evaluate.paired import (
    Gain,
    answered,
    error_of,
    gain_between,
)
from generalizzare.laboratory.prepare.problem import Matrix, Rows
from generalizzare.laboratory.wording import amount, apart


@dataclass(frozen=True)
class Setback:
    """L'errore di validazione prima e dopo una prova più severa, e della baseline.

    `gain` è il guadagno sulla baseline che c'era prima, `left` quello che resta.
    `difference` è quanto il prima guadagna sul dopo, con il suo intervallo.
    """

    before: float
    after: float
    baseline: float
    gain: float
    left: float
    difference: Gain

    @property
    def halves_the_gain(self) -> bool:
        """Se il peggioramento è reale, e porta via gran parte del guadagno."""
        kept = (1 - limit.MOST_OF_THE_GAIN) * self.gain
        return self.difference.real and self.gain > 0 and self.left < kept

    @property
    def serious(self) -> bool:
        """Se sparisce gran parte del guadagno, o raddoppia l'errore quadratico."""
        return self.halves_the_gain or self.grows(limit.ERROR_GROWTH)

    def grows(self, times: float) -> bool:
        """Se l'errore quadratico cresce di tante volte, e si nota sulla baseline."""
        felt = self.gain - self.left > limit.LEAST_LOSS
        return self.difference.real and felt and self.difference.value > 1 - 1 / times

    @property
    def change(self) -> str:
        """Che cosa fa l'errore, in parole."""
        before, after = apart(self.before, self.after)
        return f"resta {before}" if before == after else f"passa da {before} a {after}"

    def __str__(self) -> str:
        baseline = amount(self.baseline)
        return f"l'errore di validazione {self.change} (la baseline fa {baseline})"


def measure(
    comparison: Comparison,
    before: Matrix,
    after: Matrix,
    units: Rows,
    rival: Matrix | None = None,
) -> Setback:
    """Confronta due previsioni sulle righe che hanno in comune.

    Se `after` viene da altri fold, `rival` è la baseline in quegli stessi fold.
    """
    problem, baseline = comparison.problem, comparison.forecasts[comparison.baseline]
    rival = baseline if rival is None else rival
    rows = answered(before, after, baseline)
    return Setback(
        error_of(problem, before, rows),
        error_of(problem, after, rows),
        error_of(problem, rival, rows),
        gain_between(problem, before, baseline, units, rows).value,
        gain_between(problem, after, rival, units, rows).value,
        gain_between(problem, before, after, units, rows),
    )
