"""Le celle di un foglio xlsx."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import islice
from typing import Any

from generalizzare.tables.cells import EXACT, MAX_CELLS, Grid, Record, collect
from generalizzare.tables.report import Log, quote, some
from generalizzare.tables.source import MAX_BYTES, SAVE_AGAIN

_MAX_ROWS = 1_048_576
_LITERAL = re.compile(r'"[^"]*"|\\.')


class _SheetError(ValueError):
    pass


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise _SheetError(f"Il file è un archivio zip, non un xlsx. {SAVE_AGAIN}")
        # zipfile non estrae mai più byte di quelli dichiarati qui.
        if sum(member.file_size for member in archive.infolist()) >= MAX_BYTES:
            raise _SheetError(
                "Il file xlsx è troppo grande: una volta decompresso supera il limite "
                f"di {MAX_BYTES // 10**6} MB. Salva il foglio come CSV."
            )


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return "VERO" if value else "FALSO"
    if isinstance(value, int | float):
        style = cell.number_format
        if "%" in style and "%" in _LITERAL.sub("", style):
            return f"{EXACT}{value * 100:.15g}%"
        if isinstance(value, int) and not style.strip("0"):
            return f"{EXACT}{value:0{len(style)}d}"
        return f"{EXACT}{value}"
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02d}:{seconds:02d}"
    return str(value)


def _rows(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # quelle dichiarate nel file sono spesso sbagliate
    cells = 0
    for line, row in enumerate(sheet.iter_rows(), 1):
        cells += len(row)
        if line > _MAX_ROWS or cells > MAX_CELLS:
            raise _SheetError("Il foglio è troppo grande: salvalo come CSV.")
        yield line, row


def _has_data(sheet: Any) -> bool:
    return any(cell.value is not None for _, row in _rows(sheet) for cell in row)


def _has_columns(sheet: Any) -> bool:
    rows = islice(_rows(sheet), 200)
    return sum(sum(c.value is not None for c in row) > 1 for _, row in rows) > 1


def _choose(book: Any, wanted: str | int | None, log: Log) -> Any:
    sheets = book.worksheets
    if wanted is None:
        full = [sheet for sheet in sheets if _has_data(sheet)]
        full = [sheet for sheet in full if sheet.sheet_state == "visible"] or full
        if not full:
            raise _SheetError("Il file è vuoto.")
        if len(full) > 1:
            full.sort(key=lambda sheet: not _has_columns(sheet))  # copertine in fondo
            log.warn(
                f"Più fogli contengono dati ({some([quote(s.title) for s in full])}): "
                f"ho letto {quote(full[0].title)}. Scegli tu con "
                f"sheet={full[0].title!r}."
            )
        return full[0]
    for number, sheet in enumerate(sheets, 1):
        if wanted in (number, sheet.title):
            return sheet
    raise _SheetError(
        f"sheet={wanted!r} non esiste. I fogli, numerati da 1, sono: "
        f"{some([quote(sheet.title) for sheet in sheets])}."
    )


def _records(data: bytes, wanted: str | int | None, log: Log) -> Iterator[Record]:
    from openpyxl import load_workbook  # lento da importare, e serve di rado

    def load(results: bool) -> Any:
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=results)
        return stack.enter_context(closing(book))

    with ExitStack() as stack:
        sheet = _choose(load(results=False), wanted, log)
        log.note(f"Foglio: {quote(sheet.title)}.")
        results = None
        for line, row in _rows(sheet):
            texts = [_text(cell) for cell in row]
            if formulas := [j for j, cell in enumerate(row) if cell.data_type == "f"]:
                if results is None:
                    results = _rows(load(results=True)[sheet.title])
                    log.note("Delle formule ho letto il risultato salvato nel file.")
                saved = next(cells for i, cells in results if i == line)
                for j in formulas:
                    if saved[j].value is None and saved[j].data_type == "n":
                        log.unread([line], row[j].column_letter, [texts[j]])
                    texts[j] = _text(saved[j])
            while texts and not texts[-1]:
                texts.pop()
            if texts:
                yield line, texts
    if log.cells:
        log.warn(
            f"Formule senza un risultato salvato, lette come mancanti: {len(log.cells)}"
            ". Apri il file in un foglio di calcolo e salvalo di nuovo."
        )


def _guarded(data: bytes, sheet: str | int | None, log: Log) -> Iterator[Record]:
    try:
        _check_archive(data)
        yield from _records(data, sheet, log)
    except _SheetError as error:
        raise ValueError(str(error)) from None
    except MemoryError:
        raise
    except Exception as error:  # openpyxl non ha un'eccezione per i file rovinati
        raise ValueError(f"Il file xlsx è danneggiato. {SAVE_AGAIN}") from error


def read_workbook(data: bytes, sheet: str | int | None, log: Log) -> Grid:
    """Le celle del foglio `sheet`, o del primo foglio visibile con una tabella."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # stili ed estensioni
        grid = collect(_guarded(data, sheet, log))
    grid.widths[:] = len(grid.columns)
    return grid
