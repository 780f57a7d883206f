"""Scrivere file che Excel apra bene, senza rovinarne altri."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time, timedelta
from decimal import Decimal
from io import BytesIO
from numbers import Real
from pathlib import Path

import numpy as np
import pandas as pd
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.utils import get_column_letter

from generalizzare.laboratory.wording import quote

# Un numero con il segno, anche con la sua unità, non è una formula.
_SIGNED = re.compile(
    r"\s*[+-](?:[€$£]? ?[\d.,' ]*\d(?:[eE][+-]?\d+)? ?(?:[%€$£]|°?[a-zA-Z]{0,3}))?\s*"
)
_PERCENT = re.compile(r"-?\d+(,\d+)?%")
_EXCEL_ROWS = 1_048_575


def check_destination(
    path: str | os.PathLike[str], suffixes: tuple[str, ...], *inputs: Path | None
) -> None:
    """Rifiuta un nome con l'estensione sbagliata, o che è uno dei file letti."""
    path = Path(path)
    if path.exists() and any(f and f.exists() and path.samefile(f) for f in inputs):
        raise ValueError(
            f"{quote(path.name)} è uno dei file di partenza, e non lo sovrascrivo: "
            "scegli un altro nome o un'altra cartella."
        )
    if path.suffix.lower() not in suffixes:
        raise ValueError(f"{quote(path.name)} deve finire in {' o '.join(suffixes)}.")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Dice in italiano perché non si riesce a scrivere `path`."""
    try:
        yield
    except OSError as error:
        raise OSError(
            f"Non riesco a scrivere {quote(str(path))}: controlla la cartella e, se un "
            "file è aperto in un altro programma, chiudilo."
        ) from error


def as_file(table: pd.DataFrame, suffix: str) -> bytes:
    """Un xlsx, o un CSV per Excel in italiano; i testi restano testi."""
    table = table.copy()
    for name, column in table.items():
        if column.dtype.kind in "bO" or getattr(column.dtype, "tz", None):
            cells = [_plain(cell) for cell in column.astype(object)]
            table[name] = pd.Series(cells, table.index, dtype=object).infer_objects()
    headings = [table.attrs.get("headings", {}).get(name, name) for name in table]
    return (_xlsx if suffix.lower() == ".xlsx" else _csv)(table, headings)


def _plain(cell: object) -> object:
    if isinstance(cell, np.bool_):
        return bool(cell)
    # Excel non conosce i fusi orari: per non spostare l'ora, resta un testo.
    return str(cell) if getattr(cell, "tzinfo", None) else cell


def _csv(table: pd.DataFrame, headings: list[object]) -> bytes:
    def inert(value: object) -> object:
        # In un CSV solo un apostrofo impedisce a Excel di eseguire una formula.
        risky = isinstance(value, str) and value.lstrip().startswith(tuple("=+-@"))
        if isinstance(value, bool):
            return "VERO" if value else "FALSO"
        if isinstance(value, float) and np.isfinite(value):  # tra celle di altro tipo
            return _decimal(value)
        return f"'{value}" if risky and not _SIGNED.fullmatch(str(value)) else value

    for name, column in table.items():
        if column.dtype.kind == "M":
            timed = bool((column > column.dt.normalize()).any())
            table[name] = column.dt.strftime("%d/%m/%Y" + " %H:%M:%S" * timed)
        elif column.dtype.kind == "m":
            table[name] = column.map(_clock, na_action="ignore")
        elif column.dtype.kind in "bO":
            table[name] = column.map(inert)
    text: str = table.set_axis([*map(inert, headings)], axis=1).to_csv(
        sep=";", decimal=",", float_format=_decimal, index=False, lineterminator="\r\n"
    )
    return text.encode("utf-8-sig")


def _decimal(value: float) -> str:
    """Con la virgola e senza esponente."""
    return f"{Decimal(f'{value:.15g}'):f}".replace(".", ",")


def _xlsx(table: pd.DataFrame, headings: list[object]) -> bytes:
    if len(table) > _EXCEL_ROWS:
        raise ValueError("Le righe sono troppe per un foglio di Excel: scrivi un CSV.")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Previsioni")
    sheet.freeze_panes = "A2"
    for place, (name, column) in enumerate(table.items(), start=1):
        width = np.clip(len(name) + 3, 17 if column.dtype.kind == "M" else 12, 40)
        sheet.column_dimensions[get_column_letter(place)].width = width

    def cell(value: object, style: str | None) -> object:
        if pd.isna(value) or value in (np.inf, -np.inf, ""):
            return None
        if "%" in (style or "") and _PERCENT.fullmatch(str(value)):
            value = float(str(value)[:-1].replace(",", ".") + "e-2")
        if not isinstance(value, Real | date | time | timedelta):
            text = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", str(value)))
            text.data_type = "s"  # anche se comincia con «=»
            return text
        if style is None and isinstance(value, pd.Timestamp):
            style = "dd/mm/yyyy" + " hh:mm" * (value.time() != time())
        if style is None:
            return value
        styled = WriteOnlyCell(sheet, value)
        styled.number_format = style
        return styled

    formats = table.attrs.get("formats", {})
    styles = zip(*(formats.get(n, [None] * len(table)) for n in table), strict=True)
    sheet.append([cell(heading, None) for heading in headings])
    for row, own in zip(table.itertuples(index=False, name=None), styles, strict=True):
        sheet.append(list(map(cell, row, own)))
    buffer = BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def _clock(duration: pd.Timedelta) -> str:
    minutes, seconds = divmod(round(duration.total_seconds()), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
