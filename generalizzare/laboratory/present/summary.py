"""Il verdetto in parole: le stesse nel notebook, nel terminale e nella relazione."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from math import isfinite

import numpy as np

from generalizzare.laboratory.decide.advice import Advice
from generalizzare.laboratory.evaluate.trial import Trial
from generalizzare.laboratory.findings import Finding
from generalizzare.laboratory.prepare.problem import Problem
from generalizzare.laboratory.traps.search import Scrutiny
from generalizzare.laboratory.wording import apart, listed, percent, quote
from lib.display import Color

_OUTCOMES = {  # il titolo, il colore, il significato
    "imparato": (
        "il modello ha imparato qualcosa",
        Color.MODEL,
        "Il vantaggio sulla baseline regge su righe che il modello non ha visto.",
    ),
    "sospetto": (
        "troppo bello per fidarsi",
        Color.TEST,
        "Il buon risultato può dipendere da un difetto dei dati, che inganna anche il "
        "test. Prima di usare il modello, rispondi al primo avviso qui sotto.",
    ),
    "incerto": (
        "il test non conferma",
        Color.VALIDATION,
        "Un vantaggio sulla baseline si è visto, ma il test non basta a dimostrarlo: è "
        "troppo piccolo, oppure le sue righe sono diverse dalle altre.",
    ),
    "niente": (
        "il modello non ha imparato nulla",
        Color.BASELINE,
        "Non c'è un vantaggio sulla baseline che si distingua dal caso. Un legame può "
        "esistere, ma queste righe, queste colonne e questi modelli non lo mostrano.",
    ),
}


@dataclass(frozen=True)
class Summary:
    """Il verdetto, le frasi che lo spiegano, gli avvisi e il prossimo passo."""

    verdict: str
    sentences: tuple[str, ...]
    warnings: tuple[Finding, ...]
    advice: tuple[Advice, ...]

    @property
    def title(self) -> str:
        return f"Verdetto: {_OUTCOMES[self.verdict][0]}."

    @property
    def color(self) -> str:
        return _OUTCOMES[self.verdict][1]

    @property
    def lines(self) -> list[str]:
        """Tutto tranne il prossimo passo, che dipende da dove si legge."""
        warnings = warning_lines(self.warnings)
        heading = ["", "Avvisi"] if warnings else []
        return [self.title, *self.sentences, *heading, *warnings]

    def as_text(self) -> str:
        steps = [f"{step.sentence}\n  {step.python()}" for step in self.advice]
        return "\n".join([*self.lines, "", *steps])

    def as_html(self) -> str:
        """Un riquadro in cui ogni testo del lettore resta testo."""
        lines = [f"<strong>{escape(self.title)}</strong>", *map(escape, self.sentences)]
        lines += [
            f"<strong>Avviso. {escape(f.title)}.</strong> {with_code(f.text)}"
            for f in self.warnings
        ]
        for step in self.advice:
            lines += [escape(step.sentence), f"<code>{escape(step.python())}</code>"]
        body = "".join(f'<p style="margin:0.4em 0">{line}</p>' for line in lines)
        # Le due classi impediscono a MathJax di prendere i dollari per formule.
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="max-width:42em;'
            "margin:0.3em 0;padding:0.1em 0.8em;overflow-wrap:anywhere;"
            f'border-left:4px solid {self.color}">{body}</div>'
        )


def warning_lines(findings: Iterable[Finding]) -> list[str]:
    """Una voce di elenco per ogni avviso."""
    return [f"- {found.title}. {found.text}" for found in findings if found.warning]


def with_code(text: str) -> str:
    """Un messaggio in HTML, con i nomi delle impostazioni scritti come codice."""
    return re.sub(r"`([a-z_]+)`", r"<code>\1</code>", escape(text))


def explain(
    verdict: str, name: str, trial: Trial, scrutiny: Scrutiny
) -> tuple[str, ...]:
    """Che cosa è stato previsto, con quale errore, contro chi e grazie a che cosa."""
    comparison = scrutiny.comparison
    problem, test = comparison.problem, comparison.split.test
    target, modelled = quote(problem.y.name), trial.kept not in comparison.rules
    meaning = _OUTCOMES[verdict][2]
    if verdict == "incerto" and comparison.best_rule not in comparison.constants:
        meaning = (
            "Il passato dice qualcosa del futuro, ma non è dimostrato che un modello "
            "faccia meglio di una regola ingenua."
        )
    metre = (
        "il punteggio di Brier (0 è la perfezione)"
        if problem.classification
        else "l'errore tipico (RMSE)"
    )
    own, rival, low, high = apart(
        trial.error, trial.errors[trial.rival], *trial.interval
    )
    error = f"Su {len(test)} righe di test {metre} è {own}"
    if isfinite(trial.interval[1]) and low != high:
        error += f", con un intervallo al 95% da {low} a {high}"
    who = (
        f"Nessun modello è stato preferito alla baseline: si risponde con {trial.kept}."
    )
    if modelled:
        who = f"Il modello scelto è «{trial.kept}»."
        error += f"; la baseline, cioè rispondere con {trial.rival}, fa {rival}"
    sentences = [
        f"Da {name} si vuole prevedere {target}, per {_question(problem)}.",
        meaning,
        f"{who} {error}.",
    ]
    if problem.classification and modelled:
        truth = problem.Y[test].argmax(axis=1)
        usual = problem.Y[comparison.split.work].sum(axis=0).argmax()
        right = np.mean(trial.predicted.argmax(axis=1) == truth)
        sentences.append(
            f"Risposte giuste: {percent(right)}; rispondendo sempre "
            f"{quote(problem.classes[usual])}, {percent(np.mean(truth == usual))}."
        )
    used = scrutiny.reliance.index[:3]
    sentences.append(
        f"Il {'modello' if modelled else 'migliore dei modelli scartati'} usa "
        f"soprattutto {listed(used)}. Senza {quote(used[0])} l'errore di validazione "
        f"{scrutiny.without_first.change}."
    )
    return tuple(sentences)


def _question(problem: Problem) -> str:
    """In che senso sono nuove le righe del test."""
    if problem.time is not None:
        return "righe future" + " di gruppi mai visti" * (problem.groups is not None)
    if problem.groups is not None:
        return "gruppi mai visti"
    return "altri casi simili a quelli della tabella"
