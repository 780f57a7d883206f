"""Il verdetto del laboratorio, composto a partire dai risultati."""

from collections.abc import Sequence
from math import isfinite

from generalizzare.laboratory.findings import Finding
from generalizzare.laboratory.gain import Gain
from generalizzare.laboratory.messages import amount, say
from lib.display.style import Color

_OUTCOMES = {
    "imparato": (
        "il modello ha imparato qualcosa",
        Color.MODEL,
        "Il vantaggio sulla baseline regge su righe rimaste fuori da ogni scelta.",
    ),
    "sospetto": (
        "troppo bello per fidarsi",
        Color.TEST,
        "Un risultato così viene spesso da una colonna che contiene già la risposta, "
        "e il test non può accorgersene. Vale solo se conoscerai davvero tutte le "
        "colonne usate nel momento in cui dovrai prevedere.",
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
    if outcome not in _OUTCOMES:
        raise ValueError(f"outcome deve essere uno tra {', '.join(_OUTCOMES)}.")
    title, color, meaning = _OUTCOMES[outcome]
    doubts = "; ".join(found.title.lower() for found in findings if found.warning)
    say(
        meaning,
        "" if gain is None else _measured(gain),
        *details,
        f"Avvisi da rileggere: {doubts}." if doubts else "",
        title=f"Verdetto: {title}.",
        color=color,
    )


def _measured(gain: Gain) -> str:
    def left(share: float) -> str:
        return amount(100 * (1 - share), 2 if share > 0.9 else 3)

    text = "Fatto 100 l'errore quadratico della baseline, nel test il modello fa "
    text += left(gain.value)
    if not isfinite(gain.low):
        return f"{text}; questo test non permette di stimare un margine."
    return f"{text} (intervallo al 95%: da {left(gain.high)} a {left(gain.low)})."
