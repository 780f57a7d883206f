"""`read_table`: dal file alla tabella, un passo dopo l'altro."""

import warnings
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from numbers import Integral

import numpy as np
import pandas as pd

from generalizzare.tables.cells import Grid
from generalizzare.tables.columns import Typed, parse
from generalizzare.tables.dates import choose_order, proven_orders, report_serials
from generalizzare.tables.delimited import read_delimited
from generalizzare.tables.footer import has_totals, report_subtotals
from generalizzare.tables.layout import cut_table
from generalizzare.tables.missing import report_sentinels
from generalizzare.tables.numbers import choose_mark, proven_marks
from generalizzare.tables.report import Log, TableWarning, quote, some
from generalizzare.tables.source import Source, read_bytes, to_utf8
from generalizzare.tables.workbook import read_workbook


def read_table(
    path: Source,
    *,
    decimal: str | Mapping[str, str] | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    header: int | None = None,
    sheet: str | int | None = None,
    missing: Collection[str | float] = (),
    day_first: bool | None = None,
    text_columns: Collection[str] = (),
    totals: bool | None = None,
    skip_lines: Collection[int] = (),
) -> pd.DataFrame:
    """Legge un file CSV, TSV o xlsx sotto i 200 MB e dà un tipo a ogni colonna.

    `path` è un percorso, un file binario aperto o il contenuto in byte. Ciò che resta
    dubbio produce un `TableWarning`; `table_report(tabella)` elenca le decisioni prese
    e le celle non lette. Righe e fogli si contano da 1, come in Excel.

    Gli altri argomenti servono solo a sciogliere un dubbio. `decimal` è "," o ".", o
    un dizionario da colonna a separatore decimale; `separator` divide i campi;
    `encoding` è la codifica; `header` è la riga dei nomi, o False se manca; `sheet` è
    il nome o il numero del foglio; `missing` sono altri testi o numeri che indicano
    un dato mancante; `day_first` dice se il giorno precede il mese; `text_columns`
    restano testo; `totals` dice se l'ultima riga è di totali, da togliere;
    `skip_lines` sono righe da saltare.
    """
    missing = [missing] if isinstance(missing, str | int | float) else list(missing)
    text_columns = [text_columns] if isinstance(text_columns, str) else text_columns
    _check(decimal, separator, header, skip_lines, day_first=day_first, totals=totals)
    per_column = decimal if isinstance(decimal, Mapping) else {}
    log = Log()

    grid, customary = _open(path, separator, encoding, sheet, log)
    names, grid = cut_table(grid, header, skip_lines, log)
    _check_names("decimal", per_column, names)
    _check_names("text_columns", text_columns, names)
    columns = _columns(names, grid, totals, log)
    for column in columns:
        column.classify(missing, column.name in text_columns)

    marks: set[str] = set()
    orders: set[bool] = set()
    for column in columns:
        if column.kind == "numeri" and column.numbers is not None:
            marks |= proven_marks(column.numbers, column.used)
        if column.kind == "date" and column.dates is not None:
            orders |= proven_orders(column.dates, column.used)
    if not orders and marks == {","}:  # chi usa la virgola scrive prima il giorno
        orders = {True}

    result = {}
    for column in columns:
        name, texts, used = column.name, column.column.texts, column.used
        if column.kind == "numeri" and column.numbers is not None:
            mark = choose_mark(
                name,
                texts,
                column.numbers,
                used,
                for_column=per_column.get(name),
                for_file=decimal if isinstance(decimal, str) else None,
                elsewhere=marks,
                customary=customary,
                log=log,
            )
            values = _numbers(column, mark)
        elif column.kind == "date" and column.dates is not None:
            order = choose_order(
                name,
                texts,
                column.dates,
                used,
                given=day_first,
                elsewhere=orders,
                log=log,
            )
            values = column.convert(column.dates.readings[order])
        elif column.kind == "orari" and column.dates is not None:
            log.note(f"Colonna {quote(name)}: prima le ore, poi i minuti.")
            values = column.convert(column.dates.times)
        else:
            values = column.as_text(booleans=name not in text_columns)
        result[name] = values.reset_index(drop=True)

    table = pd.DataFrame(result, copy=False)
    log.attach(table)
    if log.warnings:
        shown = log.warnings[:10]
        if len(log.warnings) > len(shown):
            shown.append(f"Gli avvisi sono {len(log.warnings)}: vedi table_report.")
        warnings.warn("\n".join(shown), TableWarning, stacklevel=2)
    return table


def _check(
    decimal: object,
    separator: object,
    header: object,
    skip_lines: object,
    **switches: object,
) -> None:
    marks = decimal.values() if isinstance(decimal, Mapping) else [decimal]
    if decimal is not None and any(mark not in (",", ".") for mark in marks):
        raise ValueError("decimal deve essere ',' o '.', o {'colonna': ','}.")
    if separator is not None and (
        not isinstance(separator, str) or len(separator) != 1 or separator in '"\r\n'
    ):
        raise ValueError("separator deve essere un carattere solo, come ';' o '\\t'.")
    if header is not None and header is not False and not _is_line(header):
        raise ValueError("header deve essere un numero di riga, da 1 in su, o False.")
    if not isinstance(skip_lines, Collection) or not all(map(_is_line, skip_lines)):
        raise ValueError("skip_lines deve essere un elenco di righe, da 1 in su.")
    for argument, value in switches.items():
        if value not in (None, True, False):
            raise ValueError(f"{argument} deve essere True o False.")


def _is_line(value: object) -> bool:
    return value is not True and isinstance(value, Integral) and int(value) >= 1


def _check_names(argument: str, wanted: Iterable[str], names: list[str]) -> None:
    for name in wanted:
        if name not in names:
            close = get_close_matches(str(name), names, 1)
            hint = "Forse intendevi" if close else "Le colonne sono"
            raise ValueError(
                f"{argument}: la colonna {quote(str(name))} non esiste. {hint} "
                f"{some([quote(other) for other in close or names])}."
            )


def _open(
    path: Source,
    separator: str | None,
    encoding: str | None,
    sheet: str | int | None,
    log: Log,
) -> tuple[Grid, str]:
    """Le celle, e il separatore decimale più probabile in un file di quel tipo."""
    data = read_bytes(path)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return read_workbook(data, sheet, log), ","
    if sheet is not None:
        raise ValueError("sheet vale solo per i file xlsx, e questo non lo è.")
    data = to_utf8(data, encoding, log)
    grid, separator = read_delimited(data, separator, log)
    return grid, "," if separator == ";" else "."


def _columns(
    names: list[str], grid: Grid, totals: bool | None, log: Log
) -> list[Typed]:
    readings = [parse(column) for column in grid.columns]
    if totals is None:
        numbers = [numbers for numbers, _ in readings]
        report_subtotals(grid, numbers, log)
        totals = has_totals(grid, numbers, log)
    elif totals:
        if len(grid.lines) == 1:
            raise ValueError("totals=True toglierebbe l'unica riga di dati.")
        log.note(f"Riga {grid.lines[-1]} tolta: contiene i totali, come indicato.")
    if totals:
        grid = grid.take(slice(-1))
    return [
        Typed(name, column, grid.lines, log, *reading)
        for name, column, reading in zip(names, grid.columns, readings, strict=True)
    ]


def _numbers(column: Typed, mark: str) -> pd.Series:
    """Interi se nessuna cella manca o è scritta con decimali, altrimenti float."""
    assert column.numbers is not None
    distinct = column.numbers.values(mark)
    values = column.convert(distinct)
    report_sentinels(column.name, values.to_numpy(), column.log)
    found = distinct[column.used]
    report_serials(column.name, found, column.log)
    whole = (found == np.round(found)).all() and np.abs(found).max() < 2**53
    if whole and values.notna().all():
        written = "".join(column.column.texts[column.used & ~column.numbers.plain])
        if f"{mark}0" not in written:
            return values.astype("int64")
    return values
