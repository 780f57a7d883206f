"""Dividere un testo in righe e campi."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from generalizzare.tables.cells import Grid, Record, Refusal, collect
from generalizzare.tables.report import Log, which_rows
from generalizzare.tables.values.numbers import is_number

_NONE = "\0"  # non compare mai in un testo: ogni riga resta un campo solo
_NAMES = {"\t": "tabulazione", ";": "punto e virgola", ",": "virgola", _NONE: "nessuno"}
_DECLARED = re.compile(rb'"?sep=([ -~\t])"?[;,\t ]*(?=[\r\n])', re.I)
_reader = partial(csv.reader, skipinitialspace=True)


def _stream(data: bytes) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", newline="")


def _split(sample: list[str], separator: str) -> list[list[str]]:
    split: list[list[str]] = []
    with suppress(csv.Error):  # la lettura vera dirà a quale riga
        split.extend(_reader(sample, delimiter=separator))
    return split


def _score(rows: list[list[str]], separator: str) -> float:
    """Quanto sono regolari le righe divise così; 0 se restano quasi tutte intere."""
    divided = [row for row in rows if len(row) > 1]
    titles = rows.index(divided[0]) if divided else 0
    if 2 * len(divided) <= len(rows) - titles or titles > 4 * len(divided):
        return 0
    width, regular = Counter(map(len, divided)).most_common(1)[0]
    first = "".join(next(row for row in divided if len(row) == width))
    # Una virgola può essere decimale; un punto e virgola è raro dentro un campo.
    doubtful = separator == "," and (";" in first or "\t" in first)
    return (len(divided) + regular) / (2 if doubtful else 1) / len(rows)


def _guess(sample: list[str], log: Log) -> str:
    splits = {separator: _split(sample, separator) for separator in "\t;|,"}
    scores = {separator: _score(rows, separator) for separator, rows in splits.items()}
    best = max(scores, key=scores.__getitem__)
    if scores[best] and best == ",":
        # Sotto un nome solo, le virgole possono essere decimali o punteggiatura.
        rows = splits[best]
        numbers = [is_number(",".join(row).strip()) for row in rows if len(row) > 1]
        if len(rows[0]) == 1 and numbers[0] and sum(numbers) >= 0.8 * len(numbers):
            return _NONE
        if len(rows[0]) == 1 and not re.search(r",\S|, *\d", "".join(sample)):
            scores[best] = 0
    if scores[best]:
        return best
    divisible = re.compile(r"[;\t|]|\D,|,\D|\d +-?\d+[.,]\d|\d  +\d")
    if any(divisible.search(line) for line in sample if line[0] != '"'):
        log.warn(
            "Ho letto una colonna sola",
            "Se sono di più, indica che cosa le divide con separator=';' o simili.",
        )
    return _NONE


def _records(
    data: bytes, separator: str, strict: bool, spanning: list[tuple[int, bool]]
) -> Iterator[Record]:
    reader = _reader(_stream(data), delimiter=separator, strict=strict)
    line = 1
    try:
        for row in reader:
            if reader.line_num > line:
                if not strict:
                    raise csv.Error
                inside = max(cell.count(separator) for cell in row)
                spanning.append((line, inside >= max(len(row) - 1, 1)))
            if row:
                yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal(
            f"Alla riga {line} ci sono virgolette aperte e non chiuse, o una cella "
            "lunghissima",
            "Correggi la riga nel file.",
        ) from None


def read_delimited(
    data: bytes, separator: str | None, max_columns: int, log: Log
) -> tuple[Grid, str | None]:
    """Le celle di un testo UTF-8 e il separatore, dato o ricavato dalle prime righe."""
    if declared := _DECLARED.match(data):
        separator = separator or declared[1].decode()
        data = data[declared.end() :]
        log.note("La riga 1 dichiara il separatore.")
    if separator is None:
        sample = list(islice(filter(str.strip, _stream(data).readlines(10**6)), 200))
        separator = _guess(sample, log)
    log.note(f"Separatore: {_NAMES.get(separator, repr(separator))}.")
    spanning: list[tuple[int, bool]] = []
    try:
        grid = collect(_records(data, separator, True, spanning), max_columns)
    except Refusal as error:
        # Virgolette irregolari si tollerano solo se non inghiottono altre righe.
        try:
            grid = collect(_records(data, separator, False, []), max_columns)
        except Refusal:
            raise error from None
        log.note("Alcune virgolette non racchiudono tutta la cella: le ho tolte.")
    if spanning:
        log.note(f"Celle che vanno a capo: {which_rows(line for line, _ in spanning)}.")
    if swallowed := [line for line, suspect in spanning if suspect]:
        log.warn(
            "Una cella tra virgolette sembra contenere righe intere: controlla le "
            f"virgolette ({which_rows(swallowed)})"
        )
    return grid, None if separator == _NONE else separator
