"""Il verdetto in parole: le stesse nel notebook, nel terminale e nella relazione."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isfinite

import numpy as np

from generalizzare.laboratory.candidates import BASELINE
from generalizzare.laboratory.comparison import Comparison
from generalizzare.laboratory.findings import Finding
from generalizzare.laboratory.problem import Problem
from generalizzare.laboratory.trial import Trial
from generalizzare.laboratory.verdict import OUTCOMES, doubts, measured
from generalizzare.laboratory.wording import amount, box
from generalizzare.tables.report import quote
from lib.display.numbers import it


@dataclass(frozen=True)
class Summary:
    """Il verdetto `outcome` e le frasi che lo spiegano."""

    outcome: str
    sentences: tuple[str, ...]

    @property
    def title(self) -> str:
        return f"Verdetto: {OUTCOMES[self.outcome].title}."

    def as_text(self, findings: Sequence[Finding]) -> str:
        return "\n".join([self.title, *self.sentences, doubts(findings)]).strip()

    def as_html(self, findings: Sequence[Finding]) -> str:
        color = OUTCOMES[self.outcome].color
        return box(self.title, [*self.sentences, doubts(findings)], color)


def summarize(outcome: str, name: str, comparison: Comparison, trial: Trial) -> Summary:
    """Che cosa è stato previsto, da quale file, con quale errore e contro chi."""
    problem, test = comparison.problem, comparison.split.test
    target, modelled = quote(problem.y.name), comparison.chosen != BASELINE
    sentences = [
        f"File {quote(name)}, colonna da prevedere {target}.",
        _meaning(outcome, comparison, trial),
    ]
    metre = "Il punteggio di Brier (0 è la perfezione)"
    if not problem.classification:
        metre = f"L'errore tipico (RMSE, nelle unità di {target})"
    low, high = trial.interval
    error = f"{metre} è {amount(trial.error)}"
    if isfinite(high):
        error += f", con un intervallo al 95% da {amount(low)} a {amount(high)}"
    if modelled:
        rival = amount(trial.rule_errors[trial.rival])
        sentences.append(
            f"Il modello scelto è «{comparison.chosen}». {error}; la baseline, cioè "
            f"rispondere con {trial.rival}, fa {rival}."
        )
        sentences.append(measured(trial.gains[trial.rival]))
    else:
        sentences.append(
            f"Nessun modello è stato preferito alla baseline, che risponde con "
            f"{comparison.constants[0]}. {error}."
        )
    if problem.classification:
        truth = problem.Y[test].argmax(axis=1)
        usual = problem.Y[comparison.split.work].sum(axis=0).argmax()
        right = it(np.mean(trial.predicted.argmax(axis=1) == truth), ".1%")
        sentences.append(
            f"Risposte giuste: {right}; rispondendo sempre "
            f"{quote(problem.classes[usual])}, {it(np.mean(truth == usual), '.1%')}."
        )
    sentences.append(
        f"La misura viene da {len(test)} righe di test e vale per {question(problem)}."
    )
    return Summary(outcome, tuple(sentences))


def question(problem: Problem) -> str:
    """In che senso sono nuove le righe del test."""
    if problem.times is not None:
        return "righe future" + " di gruppi mai visti" * (problem.groups is not None)
    if problem.groups is not None:
        return "gruppi mai visti"
    return "altri casi simili a quelli della tabella"


def _meaning(outcome: str, comparison: Comparison, trial: Trial) -> str:
    gain = trial.gains[trial.rival]
    if outcome == "incerto" and trial.rival not in comparison.constants:
        return (
            "Il passato dice qualcosa del futuro, ma non è dimostrato che un modello "
            f"faccia meglio di chi risponde con {trial.rival}."
        )
    if outcome == "imparato" and gain.low <= 0:
        return (
            "Il modello vince nei fold, e nel test ordina le righe meglio del caso. "
            "Quanto sia grande il vantaggio, però, il test lo misura male."
        )
    return OUTCOMES[outcome].meaning
