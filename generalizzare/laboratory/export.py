"""Scrivere file che Excel apra bene, senza rovinarne altri."""

import os
from datetime import date, timedelta
from io import BytesIO
from numbers import Real
from pathlib import Path

import numpy as np
import pandas as pd
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.utils import get_column_letter

from generalizzare.laboratory.prediction import as_written
from generalizzare.tables.report import quote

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


def write_whole(path: Path, content: bytes) -> None:
    """Scrive `path` in un colpo solo: se qualcosa va storto, resta com'era."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OSError(
            f"Non riesco a scrivere {quote(str(path))}: controlla la cartella e, se il "
            "file è aperto in un altro programma, chiudilo."
        ) from error


def write_table(table: pd.DataFrame, path: Path) -> None:
    """Un xlsx, o un CSV per Excel in italiano; i testi restano testi."""
    table = table.copy()
    for name, column in table.items():
        if column.dtype.kind in "bO":
            table[name] = column.astype(object).map(as_written)
    write_whole(path, _xlsx(table) if path.suffix.lower() == ".xlsx" else _csv(table))


def _csv(table: pd.DataFrame) -> bytes:
    def inert(value: object) -> object:
        # In un CSV solo un apostrofo impedisce a Excel di eseguire una formula.
        risky = isinstance(value, str) and value.lstrip().startswith(tuple("=+-@"))
        return f"'{value}" if risky else value

    for name, column in table.items():
        if column.dtype.kind == "M":
            table[name] = column.dt.strftime("%d/%m/%Y" + " %H:%M:%S" * _timed(column))
        elif column.dtype.kind == "m":
            table[name] = column.map(_clock, na_action="ignore")
        elif column.dtype.kind == "O":
            table[name] = column.map(inert)
    text: str = table.rename(columns=inert).to_csv(
        sep=";", decimal=",", float_format="%.15g", index=False, lineterminator="\r\n"
    )
    return text.encode("utf-8-sig")


def _xlsx(table: pd.DataFrame) -> bytes:
    if len(table) > _EXCEL_ROWS:
        raise ValueError("Le righe sono troppe per un foglio di Excel: scrivi un CSV.")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Previsioni")
    sheet.freeze_panes = "A2"
    formats = []
    for place, (name, column) in enumerate(table.items(), start=1):
        width = min(max(len(name) + 3, 12), 40)
        formats.append("")
        if column.dtype.kind == "M":
            formats[-1], width = (
                "dd/mm/yyyy" + " hh:mm" * _timed(column),
                max(width, 17),
            )
        sheet.column_dimensions[get_column_letter(place)].width = width

    def cell(value: object, number_format: str = "") -> object:
        if pd.isna(value) or value in (np.inf, -np.inf):
            return None
        if not isinstance(value, Real | date | timedelta):
            text = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", str(value)))
            text.data_type = "s"  # anche se comincia con «=»
            return text
        if number_format:
            dated = WriteOnlyCell(sheet, value)
            dated.number_format = number_format
            return dated
        return value

    sheet.append([cell(name) for name in table])
    for row in table.itertuples(index=False, name=None):
        sheet.append([cell(*pair) for pair in zip(row, formats, strict=True)])
    buffer = BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def _timed(dates: pd.Series) -> bool:
    return bool((dates.dropna() != dates.dropna().dt.normalize()).any())


def _clock(duration: pd.Timedelta) -> str:
    minutes, seconds = divmod(round(duration.total_seconds()), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
