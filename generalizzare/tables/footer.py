"""Le righe in fondo alla tabella che non sono dati: note e totali."""

import re

import numpy as np

from generalizzare.tables.cells import Grid
from generalizzare.tables.dates import is_date
from generalizzare.tables.missing import is_marker
from generalizzare.tables.numbers import Numbers, is_number
from generalizzare.tables.report import Log, quote, some

_NOTE = re.compile(r"(font[ei]|not[ae]|source|notes|n\.b\.) ?:", re.I)
_FOOTNOTE = re.compile(r"[*#©] ?\w|\(.\) ")
_MEAN = re.compile(r"medi[ae]|average|mean", re.I)
_TOTAL = re.compile(r"((sub|grand )?total[ei]?|tot|somma|complessivo)\b", re.I)
_SUMMARY = re.compile(r"(sub)?total[ei]\b", re.I)


def drop_notes(grid: Grid, log: Log) -> Grid:
    """Toglie le ultime righe, se hanno una cella sola e sono note o stanno a parte."""
    end = total = len(grid.lines)
    if total < 2 or sum(map(bool, grid.row(0))) < 2:
        return grid
    for row in range(total - 1, max(total - 30, 0), -1):
        cells = list(filter(None, grid.row(row)))
        if len(cells) > 1 or is_number(cells[0]) or is_date(cells[0]):
            break
        apart = grid.lines[row] > grid.lines[row - 1] + 1 and " " in cells[0]
        after_totals = _SUMMARY.match(grid.text(row - 1))
        if apart or after_totals or _NOTE.match(cells[0]) or _FOOTNOTE.match(cells[0]):
            end = row
    for row in range(end, total):
        tell = log.note if _NOTE.match(grid.text(end)) else log.warn
        tell(f"Riga {grid.lines[row]} tolta, è una nota: {quote(grid.text(row))}.")
    return grid.take(slice(end))


def _is_sum(numbers: Numbers, codes: np.ndarray, last: str) -> bool:
    """L'ultima cella è la somma delle altre, a meno degli arrotondamenti?"""
    for mark in ".,":
        values = numbers.values(mark)[codes]
        above = values[:-1][np.isfinite(values[:-1])]
        decimals = re.search(rf"[{mark}](\d+)", last)
        slack = 10.0 ** -len(decimals[1]) * len(above) ** 0.5 if decimals else 0
        slack = min(slack, 0.01 * abs(values[-1])) + 1e-9 * abs(values[-1])
        if np.count_nonzero(above) > 1 and abs(above.sum() - values[-1]) <= slack:
            return True
    return False


def has_totals(grid: Grid, numbers: list[Numbers | None], log: Log) -> bool:
    """L'ultima riga è di totali? Servono sia l'aspetto sia le somme."""
    if len(grid.lines) < 2:
        return False
    last = grid.row(-1)
    sums = [
        _is_sum(parsed, column.codes, text)
        for column, parsed, text in zip(grid.columns, numbers, last, strict=True)
        if parsed is not None and is_number(text)
    ]
    words = [text for text in last if not is_marker(text) and not is_number(text)]
    labelled = any(map(_TOTAL.match, words))
    all_sums = bool(sums) and all(sums) and len(grid.lines) > 3
    row = f"Riga {grid.lines[-1]} ({quote(grid.text(-1))})"
    if labelled and any(sums) and all(map(_TOTAL.match, words)):
        log.note(f"{row} tolta: contiene i totali delle righe precedenti.")
        return True
    if all_sums and not words and not last[0] and grid.columns[0].filled()[:-1].all():
        log.warn(f"{row} tolta: sembra di totali. Per tenerla usa totals=False.")
        return True
    first = grid.columns[0]  # «Media» può anche stare tra «Alta» e «Bassa»
    mean = _MEAN.fullmatch(last[0]) and first.counts()[first.codes[-1]] == 1
    if labelled or mean or all_sums or (any(sums) and not words and not all(last)):
        log.warn(
            f"{row} tenuta, ma potrebbe essere di totali: toglila con totals=True o "
            "conferma con totals=False."
        )
    return False


def report_subtotals(grid: Grid, numbers: list[Numbers | None], log: Log) -> None:
    """Segnala le righe intitolate «Totale» che non sono l'ultima."""
    found = np.zeros(len(grid.lines), bool)
    for column, parsed in list(zip(grid.columns, numbers, strict=True))[:3]:
        if parsed is None or not parsed.valid()[column.codes].all():
            titled = np.fromiter(map(bool, map(_SUMMARY.match, column.texts)), bool)
            found |= titled[column.codes]
    if found[:-1].any():
        log.warn(
            "Alcune righe sembrano totali parziali (righe: "
            f"{some(grid.lines[:-1][found[:-1]].tolist())}): le ho tenute. Escludile "
            "con skip_lines= o conferma con totals=False."
        )
