"""`read_table`: dal file alla tabella, un passo dopo l'altro."""

import warnings
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from numbers import Integral
from typing import Literal

import pandas as pd

from generalizzare.tables.columns import Typed, parse
from generalizzare.tables.conventions import Conventions
from generalizzare.tables.dates import report_serials
from generalizzare.tables.delimited import read_delimited
from generalizzare.tables.layout import cut_table
from generalizzare.tables.missing import report_sentinels
from generalizzare.tables.report import KEY, Log, TableWarning, quote, some
from generalizzare.tables.source import Source, read_bytes
from generalizzare.tables.text import to_utf8
from generalizzare.tables.totals import drop_totals
from generalizzare.tables.workbook import SIGNATURES, read_workbook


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
    totals: bool | Literal["drop"] | None = None,
    skip_lines: Collection[int] = (),
    like: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """Legge un CSV, TSV, xlsx, xls o ods sotto i 200 MB e dà un tipo a ogni colonna.

    `path` è un percorso, un file binario aperto o il contenuto in byte. Ciò che resta
    dubbio produce un `TableWarning`; `table_report(tabella)` elenca le decisioni prese
    e le celle non lette. Righe e fogli si contano da 1, come in Excel.

    Gli altri argomenti servono solo a sciogliere un dubbio. `decimal` è "," o ".", o
    un dizionario da colonna a separatore decimale; `separator` divide i campi;
    `encoding` è la codifica; `header` è la riga dei nomi, o False se manca; `sheet` è
    il nome o il numero del foglio; `missing` sono altri testi o numeri che indicano
    un dato mancante; `day_first` dice se il giorno precede il mese; `text_columns`
    restano testo; `skip_lines` sono righe da saltare. `totals="drop"` toglie i totali
    riconosciuti, True anche l'ultima riga, False niente. `like` è una tabella già
    letta: le colonne con lo stesso nome ne seguono tipi e convenzioni.
    """
    missing = [missing] if isinstance(missing, str | int | float) else list(missing)
    text_columns = [text_columns] if isinstance(text_columns, str) else text_columns
    _check(decimal, separator, header, skip_lines, day_first, totals, like)
    known = {} if like is None else dict(like.items())
    log, data = Log(), read_bytes(path)
    if data.startswith(SIGNATURES):
        grid, customary = read_workbook(data, sheet, log), ","
    elif sheet is not None:
        raise ValueError("sheet vale solo per i fogli di calcolo, e questo non lo è.")
    else:
        grid, separator = read_delimited(to_utf8(data, encoding, log), separator, log)
        customary = "," if separator == ";" else "."
    del data

    names, grid = cut_table(grid, header, skip_lines, known, log)
    _check_names("decimal", decimal if isinstance(decimal, Mapping) else (), names)
    _check_names("text_columns", text_columns, names)
    readings = [parse(c, n in known) for n, c in zip(names, grid.columns, strict=True)]
    grid = drop_totals(grid, [numbers for numbers, _ in readings], totals, log)
    columns = [
        Typed(name, column, grid.lines, log, *reading, known.get(name))
        for name, column, reading in zip(names, grid.columns, readings, strict=True)
    ]
    for column in columns:
        column.classify(missing, column.name in text_columns)
    conventions = Conventions(decimal, day_first, customary)
    label = None if like is None else like.attrs.get(KEY)
    conventions.survey(columns, getattr(label, "conventions", None))

    result = {}
    for column in columns:
        if column.kind == "numeri" and column.numbers is not None:
            values = _numbers(column, conventions.mark(column, column.numbers))
        elif column.kind == "date" and (dates := column.dates) is not None:
            values = column.convert(dates.readings[conventions.order(column, dates)])
        elif column.kind == "orari" and column.dates is not None:
            log.note(f"{column.label}: prima le ore, poi i minuti.")
            values = column.convert(column.dates.times)
        else:
            values = column.as_text(booleans=column.name not in text_columns)
        result[column.name] = values.reset_index(drop=True)

    table = pd.DataFrame(result, copy=False)
    log.attach(table, conventions)
    if log.warnings:
        more = ["Gli altri avvisi sono in table_report."] * (len(log.warnings) > 10)
        warnings.warn("\n".join(log.warnings[:10] + more), TableWarning, stacklevel=2)
    return table


def _check(*arguments: object) -> None:
    decimal, separator, header, skip_lines, day_first, totals, like = arguments
    marks = decimal.values() if isinstance(decimal, Mapping) else [decimal]
    if decimal is not None and any(mark not in (",", ".") for mark in marks):
        raise ValueError("decimal deve essere ',' o '.', o {'colonna': ','}.")
    single = isinstance(separator, str) and len(separator) == 1
    if separator is not None and (not single or str(separator) in '"\r\n'):
        raise ValueError("separator deve essere un carattere solo, come ';' o '\\t'.")
    if header is not None and header is not False and not _is_line(header):
        raise ValueError("header deve essere un numero di riga, da 1 in su, o False.")
    if not isinstance(skip_lines, Collection) or not all(map(_is_line, skip_lines)):
        raise ValueError("skip_lines deve essere un elenco di righe, da 1 in su.")
    if day_first not in (None, True, False):
        raise ValueError("day_first deve essere True o False.")
    if totals not in (None, True, False, "drop"):
        raise ValueError("totals deve essere 'drop', True o False.")
    if not isinstance(like, pd.DataFrame | None):
        raise ValueError("like deve essere una tabella, come quelle di read_table.")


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


def _numbers(column: Typed, mark: str) -> pd.Series:
    """Interi se nessuna cella manca o è scritta con decimali, altrimenti float."""
    assert column.numbers is not None
    distinct = column.numbers.values(mark)
    values = column.convert(distinct)
    report_sentinels(column.name, values.to_numpy(), column.log)
    report_serials(column.name, found := distinct[column.used], column.log)
    if ((found == found.round()) & (abs(found) < 2**53)).all() and values.notna().all():
        written = "".join(column.column.texts[column.used & ~column.numbers.plain])
        if f"{mark}0" not in written:
            return values.astype("int64")
    return values
