"""Numeri, elenchi ed errori come li legge chi usa il laboratorio.

I messaggi chiamano un'impostazione con il nome che ha in `analyze`, tra apici
inversi: il comando lo sostituisce con quello della sua opzione.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal

from generalizzare.tables import listed, quote, some

__all__ = ["amount", "apart", "listed", "one_line_errors", "percent", "quote", "some"]


def amount(value: float, digits: int = 3) -> str:
    """Un numero all'italiana, con `digits` cifre significative e senza esponente."""
    written = f"{Decimal(f'{value:.{digits}g}'):,f}"
    return written.translate(str.maketrans(",.-", ".,−"))


def apart(*values: float, digits: int = 3) -> list[str]:
    """Come `amount`, con le cifre che servono a distinguerli: al più il doppio."""
    tries = [[amount(v, n) for v in values] for n in range(digits, 2 * digits + 1)]
    return max(tries, key=lambda texts: len(set(texts)))


def percent(share: float) -> str:
    """Una quota in centesimi; con un decimale dove «100%» sarebbe un'esagerazione."""
    return amount(round(100 * share, 1 if share > 0.99 else 0), 4) + "%"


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
