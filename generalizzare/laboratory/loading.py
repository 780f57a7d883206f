"""Da un percorso, un file caricato o un DataFrame alla tabella, con il suo nome."""

import inspect
import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

import pandas as pd

from generalizzare.laboratory.columns import as_date, is_text
from generalizzare.laboratory.findings import Finding
from generalizzare.laboratory.settings import MOST_COLUMNS
from generalizzare.laboratory.wording import listed, one_line_errors
from generalizzare.tables import TableWarning, find_file, read_table, table_report

Source: TypeAlias = str | os.PathLike[str] | bytes | BinaryIO | pd.DataFrame

_WHERE = " Queste indicazioni vanno in LETTURA."


@dataclass(frozen=True, eq=False)
class Loaded:
    """Una tabella, il file da cui viene e i dubbi della lettura."""

    table: pd.DataFrame
    name: str
    path: Path | None = None
    findings: tuple[Finding, ...] = ()
    reading: Mapping[str, Any] | None = None


@one_line_errors()
def load(source: Source, reading: Mapping[str, Any] | None = None) -> Loaded:
    """Legge `source` senza i totali; `reading` sono argomenti per `read_table`."""
    reading = _checked({} if reading is None else reading)
    if isinstance(source, pd.DataFrame):
        return Loaded(_plain(source), "tabella in memoria")
    path = None
    if not isinstance(source, bytes) and not hasattr(source, "read"):
        source = path = find_file(source)
    with warnings.catch_warnings(action="ignore", category=TableWarning):
        table = read_table(source, **{"totals": "drop", **reading})
    doubts = table_report(table).warnings
    name = Path(str(getattr(source, "name", "file senza nome"))).name
    found = tuple(
        Finding("Lettura del file", doubt + _WHERE * ("=" in doubt), warning=True)
        for doubt in doubts
    )
    return Loaded(_plain(table), name, path and path.resolve(), found, reading)


def load_like(source: Source, old: Loaded, reading: Mapping[str, Any] | None) -> Loaded:
    """Legge `source` con i tipi, le convenzioni e i «mancanti» di `old`."""
    missing = (old.reading or {}).get("missing", ())
    given = _checked({} if reading is None else reading)
    return load(source, {"like": old.table, "missing": missing, **given})


def _checked(reading: Mapping[str, Any]) -> Mapping[str, Any]:
    if not isinstance(reading, Mapping):
        raise ValueError('LETTURA deve essere un dizionario, come {"decimal": ","}.')
    known = list(inspect.signature(read_table).parameters)[1:]
    if odd := [key for key in reading if key not in known]:
        raise ValueError(
            f"LETTURA: non conosco {listed(odd)}. Le voci sono {', '.join(known)}."
        )
    return reading


def _plain(table: pd.DataFrame) -> pd.DataFrame:
    """Una copia con i nomi e i tipi che avrebbe se fosse stata letta da un file."""
    if table.shape[1] > MOST_COLUMNS:
        raise ValueError(
            f"Le colonne sono {table.shape[1]}: il laboratorio ne accetta al più "
            f"{MOST_COLUMNS}."
        )
    table = table.set_axis([str(name) for name in table], axis=1).infer_objects()
    if not table.columns.is_unique:
        twice = table.columns[table.columns.duplicated()]
        raise ValueError(f"Più colonne hanno lo stesso nome: {listed(twice)}.")
    for name, column in table.items():
        if column.dtype.kind == "M":
            table[name] = as_date(column)
        elif isinstance(column.dtype, pd.PeriodDtype):
            table[name] = column.dt.to_timestamp()
        elif is_text(column) and column.notna().any():
            texts = column.dropna().astype(str)
            if (
                texts.str.match(r"\d{4}-\d\d-\d\d").all()
                and as_date(texts).notna().all()
            ):
                table[name] = as_date(column)
            elif column.dtype == object:
                table[name] = column.where(column.isna(), column.astype(str))
    return table
