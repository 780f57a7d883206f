"""I quattro verdetti, e il riquadro che ne mostra uno."""

from collections.abc import Sequence
from math import isfinite
from typing import NamedTuple

from generalizzare.laboratory.findings import Finding
from generalizzare.laboratory.gain import Gain
from generalizzare.laboratory.messages import say
from generalizzare.laboratory.wording import amount
from lib.display.style import Color


class Outcome(NamedTuple):
    title: str
    color: str
    meaning: str


OUTCOMES = {
    "imparato": Outcome(
        "il modello ha imparato qualcosa",
        Color.MODEL,
        "Il vantaggio sulla baseline regge su righe rimaste fuori da ogni scelta.",
    ),
    "sospetto": Outcome(
        "troppo bello per fidarsi",
        Color.TEST,
        "Il risultato può venire da una colonna che contiene già la risposta, o da "
        "righe che il modello ha in pratica già visto, e il test non può accorgersene. "
        "Non usarlo prima di aver risposto agli avvisi.",
    ),
    "incerto": Outcome(
        "il test non conferma",
        Color.VALIDATION,
        "Un vantaggio sulla baseline si è visto, ma il test non basta a dimostrarlo: è "
        "troppo piccolo, oppure le sue righe sono diverse dalle altre.",
    ),
    "niente": Outcome(
        "il modello non ha imparato nulla",
        Color.BASELINE,
        "Non c'è un vantaggio sulla baseline che si distingua dal caso. Un legame può "
        "esistere, ma queste righe, queste colonne e questi modelli non lo mostrano.",
    ),
}


def show_verdict(
    outcome: str,
    gain: Gain | None,
    *details: str,
    findings: Sequence[Finding] = (),
) -> None:
    """Il verdetto `outcome`: "imparato", "sospetto", "incerto" o "niente".

    `gain` è il guadagno nel test, o None se è stata scelta la baseline. Seguono le
    frasi `details` e i titoli degli avvisi tra i `findings`.
    """
    if outcome not in OUTCOMES:
        raise ValueError(f"outcome deve essere uno tra {', '.join(OUTCOMES)}.")
    title, color, meaning = OUTCOMES[outcome]
    say(
        meaning,
        "" if gain is None else measured(gain),
        *details,
        doubts(findings),
        title=f"Verdetto: {title}.",
        color=color,
    )


def doubts(findings: Sequence[Finding]) -> str:
    """Una frase con i titoli degli avvisi; vuota se non ce ne sono."""
    titles = dict.fromkeys(found.title.lower() for found in findings if found.warning)
    return f"Avvisi da rileggere: {'; '.join(titles)}." if titles else ""


def measured(gain: Gain) -> str:
    """Il guadagno in parole, sulla scala in cui la baseline fa 100."""

    def left(share: float) -> str:
        return amount(100 * (1 - share), 2 if share > 0.9 else 3)

    text = "Fatto 100 l'errore quadratico della baseline, nel test il modello fa "
    text += left(gain.value)
    if not isfinite(gain.low):
        return f"{text}; questo test non permette di stimarne l'incertezza."
    return f"{text} (intervallo al 95%: da {left(gain.high)} a {left(gain.low)})."
