"""Numeri, elenchi, riquadri ed errori come li legge chi usa il laboratorio."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from html import escape

from generalizzare.tables.report import quote, some
from lib.display.numbers import it


def listed(names: Iterable[object]) -> str:
    """I primi nomi di un elenco, tra virgolette."""
    return some([quote(str(name)) for name in names])


def amount(value: float, digits: int = 3) -> str:
    """Un numero grande o piccolo, all'italiana, con `digits` cifre significative."""
    rounded = float(f"{value:.{digits}g}")
    if not 1e-4 <= abs(rounded) < 1e15:
        return it(rounded, f".{digits}g")
    return it(rounded, ",.15g")


def box(title: str, sentences: Iterable[str], color: str) -> str:
    """Un riquadro HTML in cui ogni testo resta testo."""
    lines = [f"<strong>{escape(title)}</strong>"] * bool(title)
    lines += [escape(sentence) for sentence in sentences if sentence]
    body = "".join(f'<p style="margin:0.3em 0">{line}</p>' for line in lines)
    # Le due classi impediscono a MathJax di prendere i dollari per formule.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="max-width:42em;'
        "margin:0.3em 0;padding:0.1em 0.8em;overflow-wrap:anywhere;"
        f'border-left:4px solid {escape(color)}">{body}</div>'
    )


@contextmanager
def one_line_errors() -> Iterator[None]:
    """In un notebook, di un errore del lettore si vede solo il messaggio."""
    try:
        yield
    except (ValueError, OSError) as error:
        lines = [f"Errore. {error}"]
        # IPython chiama questo metodo, se c'è, al posto di stampare il traceback.
        vars(error)["_render_traceback_"] = lines.copy
        raise
