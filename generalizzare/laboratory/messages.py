"""Mostrare frasi che contengono testo del lettore, senza mai interpretarlo."""

from collections.abc import Iterable

from IPython.display import display
from matplotlib.font_manager import findfont, get_font

from generalizzare.laboratory.findings import Finding
from generalizzare.laboratory.wording import box
from lib.display.style import Color


def say(*sentences: str, title: str = "", color: str = Color.FAINT) -> None:
    """Un riquadro con un titolo facoltativo e un paragrafo per ogni frase."""
    plain = "\n".join(text for text in (title, *sentences) if text)
    display({"text/html": box(title, sentences, color), "text/plain": plain}, raw=True)


def show_findings(findings: Iterable[Finding], *, otherwise: str) -> None:
    """Un riquadro per osservazione, gli avvisi per primi; se mancano, `otherwise`."""
    ordered = sorted(findings, key=lambda finding: not finding.warning)
    if not ordered:
        say(otherwise)
    for finding in ordered:
        if finding.warning:
            say(finding.text, title=f"Avviso. {finding.title}", color=Color.VALIDATION)
        else:
            say(finding.text, title=finding.title)


def axis_text(text: object, width: int = 24) -> str:
    """Un testo del lettore pronto per matplotlib: breve, e con i dollari inerti."""
    text = " ".join(str(text).split())
    if len(text) > width:  # spesso i nomi lunghi differiscono solo in fondo
        tail = width // 3
        text = text[: width - tail - 1] + "…" + text[len(text) - tail :]
    glyphs = get_font(findfont("DejaVu Sans")).get_charmap()
    return "".join(c if ord(c) in glyphs else "□" for c in text).replace("$", r"\$")
