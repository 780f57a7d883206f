"""I modi di scrivere che un valore manca."""

import re

import numpy as np

from generalizzare.tables.report import Log, quote

_MARKERS = frozenset(
    {"", "-", "--", "---", "–", "—", "−", "?", ".", "..", "...", "…", "/", "//"}
    | {"n.d.", "n.d", "n. d.", "n/d", "nd", "n.a.", "n.a", "n/a", "na", "<na>"}
    | {"n.p.", "np", "n.c.", "nc", "n.r.", "#n/d", "#n/a", "nan", "nat", "null"}
    | {"\\n", "none", "mancante", "missing", "non disponibile", "- €", "€ -"}
)
# Tra le parole, queste possono essere un valore: contano solo tra numeri e date.
_WORDS = frozenset({"none", "nat", "np", "nc", "mancante", "non disponibile"})


def is_marker(text: str) -> bool:
    return text.lower() in _MARKERS


def markers(texts: np.ndarray) -> np.ndarray:
    """Quali testi indicano un valore mancante in una colonna di numeri o di date."""
    return np.fromiter(map(_MARKERS.__contains__, map(str.lower, texts)), bool)


def markers_in_text(
    name: str, texts: np.ndarray, marked: np.ndarray, present: np.ndarray, log: Log
) -> np.ndarray:
    """Quali restano mancanti tra le parole: accanto a `MI` e `TO`, `NA` è Napoli."""
    others = texts[present & ~marked][:200]
    codes = sum(bool(re.fullmatch("(?!SI|NO)[A-Za-z]{2}", text)) for text in others)
    result = marked.copy()
    for index in np.flatnonzero(marked & present):
        text = texts[index]
        code = len(text) == 2 and text.isalpha() and 2 * codes >= len(others)
        if code or text.lower() in _WORDS or (text == "-" and "+" in others):
            result[index] = False
            log.note(
                f"Colonna {quote(name)}: {quote(text)} resta un valore; se indica un "
                f"dato mancante, usa missing={[text]!r}."
            )
    return result
