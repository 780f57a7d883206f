"""Le regole del verdetto."""

from collections.abc import Sequence
from math import isfinite

from generalizzare.laboratory.candidates import BASELINE
from generalizzare.laboratory.comparison import Comparison
from generalizzare.laboratory.findings import Finding, Trap
from generalizzare.laboratory.trial import Trial


def decide(comparison: Comparison, trial: Trial, traps: Sequence[Finding]) -> str:
    """Il verdetto: "imparato", "sospetto", "incerto" o "niente"."""
    chosen, constants = comparison.chosen, comparison.constants
    models = [name for name in comparison.candidates if name != BASELINE]
    confirmed = chosen != BASELINE and confirms(comparison, trial)
    plain = [trial.rule_errors[rule] for rule in constants]
    glimpsed = (
        any(comparison.wins_clearly(name, constants) for name in models)
        or any(comparison.agreement(name) > 4 for name in models)
        or comparison.gain(chosen, constants) > 0.2
        or min(trial.gains[rule].value for rule in constants) > 0.2
        or trial.rule_errors[trial.rival] < 0.8 * min(plain)
        or any(comparison.gain(rule, constants) > 0.2 for rule in comparison.rules)
    )
    if not (confirmed or glimpsed):
        return "niente"
    if any(isinstance(finding, Trap) for finding in traps):
        return "sospetto"
    return "imparato" if confirmed else "incerto"


def confirms(comparison: Comparison, trial: Trial) -> bool:
    """Se nel test il modello batte ogni regola ingenua, e non per caso."""
    chosen, rules = comparison.chosen, comparison.rules
    gains = trial.gains.values()
    if not all(gain.value > 0 and isfinite(gain.low) for gain in gains):
        return False
    sure = all(gain.low > 0 for gain in gains)
    # Con code lunghe o classi rare l'intervallo è largo: possono bastare i ranghi.
    if comparison.wins_clearly(chosen, rules) and trial.agreement > 2:
        return True
    if comparison.problem.times is None:
        return sure and trial.agreement > 1
    # Il futuro è uno solo, e si può indovinarne la direzione per fortuna.
    return sure and (trial.agreement > 3 or comparison.wins_every_fold(chosen, rules))
