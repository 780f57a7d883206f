"""Da un percorso, un file caricato o un DataFrame alla tabella, con il suo nome."""

import inspect
import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

import pandas as pd

from generalizzare.laboratory.prepare.columns import (
    as_date,
    check_distinct_names,
    is_text,
)
from generalizzare.laboratory.thresholds import MOST_COLUMNS
from generalizzare.laboratory.wording import listed, quote
from generalizzare.tables import (
    Doubt,
    TableWarning,
    as_written,
    find_file,
    read_table,
    table_report,
)

Source: TypeAlias = str | os.PathLike[str] | bytes | BinaryIO | pd.DataFrame


@dataclass(frozen=True, eq=False)
class Loaded:
    """Una tabella, il file da cui viene e i dubbi della lettura.

    `original` è la tabella come è stata data, o come l'ha letta `read_table`;
    `typed` è il percorso come lo ha scritto il lettore.
    """

    table: pd.DataFrame
    original: pd.DataFrame
    file: str | None = None
    path: Path | None = None
    reading: Mapping[str, Any] = field(default_factory=dict)
    typed: str | None = None

    @property
    def name(self) -> str:
        """Come chiamarla in una frase."""
        return "questa tabella" if self.file is None else quote(self.file)

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        """Gli avvisi della lettura."""
        return () if self.file is None else table_report(self.original).warnings

    @property
    def units(self) -> Mapping[str, str]:
        """Le unità di misura che il file scriveva accanto ai numeri."""
        return {} if self.file is None else table_report(self.original).units

    @property
    def written(self) -> pd.DataFrame:
        """Le celle così come sono scritte."""
        return (
            self.original.rename(columns=str)
            if self.file is None
            else as_written(self.original)
        )


def load(
    source: Source, reading: Mapping[str, Any] | None, needed: list[str | None]
) -> Loaded:
    """Legge `source` senza i totali, dal foglio che ha le colonne `needed`."""
    names = [name for name in needed if isinstance(name, str)]
    return _read(source, reading, totals="drop", columns_needed=names)


def load_like(
    source: Source, old: Loaded, used: list[str], reading: Mapping[str, Any] | None
) -> Loaded:
    """Legge tutte le righe di `source`, con i tipi delle colonne `used` di `old`."""
    missing = old.reading.get("missing", ())
    return _read(source, reading, like=old.table[used], missing=missing)


def _read(source: Source, reading: Mapping[str, Any] | None, **defaults: Any) -> Loaded:
    reading = _checked({} if reading is None else reading)
    if isinstance(source, pd.DataFrame):
        return Loaded(_plain(source), source)
    path = typed = None
    if not isinstance(source, bytes) and not hasattr(source, "read"):
        path = find_file(source)
        source, typed = path, os.fspath(source)
    with warnings.catch_warnings(action="ignore", category=TableWarning):
        table = read_table(
            source, **{"max_columns": MOST_COLUMNS, **defaults, **reading}
        )
    name = Path(str(getattr(source, "name", "file senza nome"))).name
    return Loaded(_plain(table), table, name, path, reading, typed)


def _checked(reading: Mapping[str, Any]) -> Mapping[str, Any]:
    if not isinstance(reading, Mapping):
        raise ValueError('`reading` deve essere un dizionario, come {"decimal": ","}.')
    known = list(inspect.signature(read_table).parameters)[1:]
    if odd := [key for key in reading if key not in known]:
        raise ValueError(
            f"`reading`: non conosco {listed(odd)}. Le voci sono {', '.join(known)}."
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
    check_distinct_names(table)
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
