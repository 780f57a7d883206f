"""Le risposte di un questionario che sembrano numeri e non lo sono."""

import re
from collections.abc import Collection

_OPTIONS = re.compile(r"0|(?:1\d?|[2-9]|20)(?:[,;] ?(?:1\d?|[2-9]|20))*")
_CLASS = re.compile(
    r"(?=.*\d).*\b(più|piu|meno|oltre|almeno|fino|more|less|over)\b"
    r"|[<>≤≥+]=? ?\d|\d+ ?\+|\d+ ?[-–] ?\d+$|nessun[oa]$",
    re.I,
)


def ticked(texts: Collection[str]) -> str:
    """Un testo come `2,10`, se la colonna elenca le caselle spuntate; altrimenti ""."""
    if not all(map(_OPTIONS.fullmatch, texts)):
        return ""
    options = {text: [int(n) for n in re.split("[,;]", text)] for text in texts}
    lists = {text: row for text, row in options.items() if len(row) > 1}
    if any(len(set(row)) < len(row) for row in lists.values()):
        return ""
    for text, row in lists.items():
        if len(row) > 2 or ";" in text or " " in text:  # non può essere un numero
            return text
    # Tra i decimali ci sarebbero anche 2,1 e 3,2; nessuno scrive 1,2 accanto a 2,10.
    seconds = {second for _, second in lists.values()}
    uneven = 10 in seconds and min(seconds) < 10
    known = len(seconds) > 1 and all(str(second) in options for second in seconds)
    rising = all(first < second for first, second in lists.values())
    is_list = (rising or known) if uneven else (rising and known and len(lists) > 2)
    return max(lists) if is_list else ""


def open_class(numbers: Collection[str], others: Collection[str]) -> str:
    """Un testo come `più di 2`, se chiude una scala di pochi numeri; altrimenti ""."""
    few = len(numbers) <= 20 and all(map(str.isdigit, numbers))
    return next(filter(_CLASS.match, others), "") if few else ""
