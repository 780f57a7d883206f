"""Le celle di un foglio di calcolo: xlsx, xls o ods."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Collection, Iterator
from functools import cache, partial
from itertools import islice
from typing import Any

import numpy as np
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from generalizzare.tables.cells import (
    EXACT,
    MAX_CELLS,
    Grid,
    Record,
    Refusal,
    Shown,
    collect,
)
from generalizzare.tables.opening.source import MAX_BYTES, SAVE_AGAIN
from generalizzare.tables.report import Log, listed, quote
from generalizzare.tables.values.numbers import could_be_unit

SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")  # zip e xls
_LITERAL = re.compile(r'"[^"]*"|\\.')
# In un formato: una valuta o un testo mostrato, oppure ciò che non si vede.
_PIECE = re.compile(r'[_*].|\[\$([^\]-]*)[^\]]*\]|\[.*?\]|"([^"]*)"|\\(.)|([€$£¥])')
_SCALED = re.compile(r"[0#],(?![0#])")  # 15000 mostrato come 15 k€
_ESCAPE = re.compile(r"_x00[01][0-9A-Fa-f]_")  # i caratteri di controllo in un xlsx


@cache
def _unit(style: str) -> str:
    """La valuta o l'unità di misura che un formato scrive accanto al numero."""
    style = style.split(";")[0]
    shown = "".join(map("".join, _PIECE.findall(style))).strip()
    return f" {shown}" if could_be_unit(shown) and not _SCALED.search(style) else ""


def _text(value: object, style: str = "General") -> str:
    """Il testo che la cella avrebbe in un CSV, insieme al suo valore."""
    if value is None or isinstance(value, str):
        return _ESCAPE.sub(" ", (value or "").replace("_x000D_", "\r"))
    text = str(value)
    if isinstance(value, bool):
        text = "VERO" if value else "FALSO"
    elif isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        text = f"{minutes // 60}:{minutes % 60:02d}:{seconds:02d}"
    elif isinstance(value, int | float):
        text = EXACT + text.removesuffix(".0")
        if "%" in style and "%" in _LITERAL.sub("", style):
            percent = f"{value * 100:.15g}%"
            text, value = EXACT + percent, percent.replace(".", ",")
        elif isinstance(value, int) and len(style) > 1 and not style.strip("0"):
            value = f"{value:0{len(style)}d}"
            text = EXACT + value
        else:
            text += _unit(style)
            if isinstance(value, float) and value.is_integer():
                value = int(value)
    shown = Shown(text)
    shown.value, shown.style = value, style
    return shown


def _plain_rows(book: CalamineWorkbook, title: str, log: Log) -> Iterator[Record]:
    rows = book.get_sheet_by_name(title).to_python(skip_empty_area=False)
    return enumerate(([_text(value) for value in row] for row in rows), 1)


def _xlsx_rows(load: Callable, title: str, log: Log) -> Iterator[Record]:
    """Con openpyxl, perché calamine non vede né i formati né le formule."""

    def rows(results: bool) -> Iterator[tuple[int, Any]]:
        sheet, cells = load(data_only=results)[title], 0
        sheet.reset_dimensions()  # quelle dichiarate nel file sono spesso sbagliate
        for line, row in enumerate(sheet.iter_rows(), 1):
            if line > 2**20 or (cells := cells + len(row)) > MAX_CELLS:
                raise Refusal("Il foglio è troppo grande", "Salvalo come CSV.")
            yield line, row

    results = rows(results=True)
    for line, row in rows(results=False):
        if formulas := [j for j, cell in enumerate(row) if cell.data_type == "f"]:
            written, row = row, next(cells for i, cells in results if i == line)
            for j in formulas:
                if row[j].value is None and row[j].data_type == "n":
                    log.unread([line], row[j].column_letter, [_text(written[j].value)])
        yield line, [_text(cell.value, cell.number_format) for cell in row]


def _filled(records: Iterator[Record]) -> Iterator[Record]:
    for line, texts in records:
        if any(texts):
            yield line, texts[: max(j for j, text in enumerate(texts, 1) if text)]


def _names_in(head: list[Record], names: set[str]) -> int:
    """Quanti `names` stanno nella prima riga piena, dove si scrive l'intestazione.

    Anche una legenda li contiene, ma più in basso e uno per riga.
    """
    fullest = max((row for _, row in head), key=lambda row: sum(map(bool, row)))
    return len(names.intersection(" ".join(text.split()) for text in fullest))


def _choose(
    book: CalamineWorkbook, rows: Callable, wanted: object, names: set[str], log: Log
) -> str:
    """Il foglio chiesto; o quello con più colonne tra `names`; o la prima tabella."""
    sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
    if wanted is not None:
        for number, sheet in enumerate(sheets, 1):
            if wanted in (number, sheet.name):
                return sheet.name
        titles = listed(sheet.name for sheet in sheets)
        raise Refusal(f"sheet={wanted!r} non esiste", f"I fogli, da 1, sono: {titles}.")
    heads = {s.name: list(islice(_filled(rows(s.name, Log())), 30)) for s in sheets}
    shown = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible]
    full = [*filter(heads.get, shown)] or [*filter(heads.get, heads)]
    # Le copertine, che hanno una colonna sola, vanno in fondo.
    full.sort(key=lambda s: sum(sum(map(bool, row)) > 1 for _, row in heads[s]) < 2)
    found = {title: _names_in(heads[title], names) for title in full}
    full = [title for title in full if found[title] == max(found.values())]
    if len(full) > 1:
        log.warn(
            f"Più fogli contengono dati ({listed(full)}): ho letto {quote(full[0])}",
            f"Scegli tu con sheet={full[0]!r}.",
        )
    return (full or [*heads])[0]


def _read(
    data: bytes, wanted: str | int | None, names: set[str], max_columns: int, log: Log
) -> Grid:
    members = zipfile.ZipFile(io.BytesIO(data)).infolist() if data[:2] == b"PK" else []
    # zipfile non estrae mai più byte di quelli dichiarati qui.
    if sum(member.file_size for member in members) >= MAX_BYTES:
        raise Refusal(f"Il file decompresso supera i {MAX_BYTES // 10**6} MB ammessi")
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    rows = partial(_plain_rows, book)
    if any(member.filename == "xl/workbook.xml" for member in members):
        from openpyxl import load_workbook  # lento da importare, e serve di rado

        load = cache(partial(load_workbook, io.BytesIO(data), read_only=True))
        rows = partial(_xlsx_rows, load)
    title = _choose(book, rows, wanted, names, log)
    log.note(f"Foglio: {quote(title)}.")
    grid = collect(_filled(rows(title, log)), max_columns)
    grid.widths[:] = len(grid.columns)
    # calamine tiene in memoria anche le celle vuote tra la prima e l'ultima.
    if grid.lines[-1] * len(grid.columns) < MAX_CELLS // 10:
        merged = book.get_sheet_by_name(title).merged_cell_ranges
        for (top, j), (end, _) in merged or []:
            first, last = np.searchsorted(grid.lines, [top + 1, end + 2])
            for column in grid.columns[j : j + 1]:
                column.codes[first:last] = column.codes[first:last][:1]
    return grid


def read_workbook(
    data: bytes,
    sheet: str | int | None,
    names: Collection[str],
    max_columns: int,
    log: Log,
) -> Grid:
    """Le celle del foglio `sheet`, o di quello che ha le colonne `names`."""
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # stili ed estensioni
            grid = _read(data, sheet, set(names), max_columns, log)
    except (Refusal, MemoryError):
        raise
    except Exception as error:  # openpyxl non ha un'eccezione per i file rovinati
        raise Refusal(
            "Il file è danneggiato, ha una password, o è un archivio e non un xlsx, "
            "un .xls o un .ods",
            SAVE_AGAIN,
        ) from error
    if log.cells:
        log.warn(
            f"Formule senza un risultato salvato, lette come mancanti: "
            f"{len(log.cells)}",
            "Apri il file in un foglio di calcolo e salvalo di nuovo.",
        )
    return grid
