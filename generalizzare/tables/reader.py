"""`read_table`: dal file alla tabella, un passo dopo l'altro."""

import re
import warnings
from collections.abc import Collection, Iterable, Mapping
from numbers import Integral, Real
from typing import Any, Literal

import pandas as pd

from generalizzare.tables.cells import MAX_COLUMNS, Refusal
from generalizzare.tables.layout.rows import cut_table
from generalizzare.tables.layout.totals import drop_totals
from generalizzare.tables.opening.delimited import read_delimited
from generalizzare.tables.opening.source import Source, read_bytes
from generalizzare.tables.opening.text import to_utf8
from generalizzare.tables.opening.workbook import SIGNATURES, read_workbook
from generalizzare.tables.report import KEY, Log, TableWarning, check_name, quote
from generalizzare.tables.values import units
from generalizzare.tables.values.columns import Typed, parse
from generalizzare.tables.values.conventions import Conventions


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
    totals: bool | Literal["drop", "all"] | None = None,
    skip_lines: Collection[int] = (),
    like: pd.DataFrame | None = None,
    columns_needed: Collection[str] = (),
    max_columns: int = MAX_COLUMNS,
) -> pd.DataFrame:
    """Legge un CSV, TSV, xlsx, xls o ods sotto i 200 MB e dà un tipo a ogni colonna.

    `path` è un percorso, un file binario aperto o il contenuto in byte. Ciò che resta
    dubbio produce un `TableWarning`; `table_report(tabella)` elenca le decisioni prese
    e le celle non lette. Righe e fogli si contano da 1, come in Excel.

    Gli altri argomenti servono solo a sciogliere un dubbio. `decimal` è `","` o
    `"."`, o un dizionario da colonna a separatore decimale; `separator` divide i campi;
    `encoding` è la codifica; `header` è la riga dei nomi, o False se manca; `sheet` è
    il nome o il numero del foglio; `missing` sono altri testi o numeri che indicano
    un dato mancante; `day_first` dice se il giorno precede il mese; `text_columns`
    restano testo; `skip_lines` sono righe da saltare. `totals="drop"` toglie i totali
    con l'etichetta, "all" anche quelli senza, True i primi e l'ultima riga, False
    niente. `columns_needed` fa scegliere il foglio che ha quelle colonne. Una tabella
    con più di `max_columns` colonne è rifiutata subito.

    `like` è una tabella già letta, di cui queste sono righe nuove: restano tutte, e
    le colonne con lo stesso nome ne seguono tipi, unità di misura e convenzioni.
    """
    missing = _listed("missing", missing)
    text_columns = _listed("text_columns", text_columns)
    needed = _listed("columns_needed", columns_needed)
    _check(decimal, separator, header, skip_lines, day_first, totals, like, max_columns)
    known = {} if like is None else dict(like.items())
    label = None if like is None else like.attrs.get(KEY)
    earlier = getattr(label, "conventions", None)

    log, data = Log(descriptions=getattr(label, "descriptions", [])), read_bytes(path)
    log.unnamed = getattr(label, "unnamed", [])
    if data.startswith(SIGNATURES):
        grid = read_workbook(data, sheet, [*needed, *known], max_columns, log)
        conventions = Conventions(decimal, day_first)
    elif sheet is not None:
        raise ValueError("sheet vale solo per i fogli di calcolo, e questo non lo è.")
    else:
        data = to_utf8(data, encoding, log)
        grid, separator = read_delimited(data, separator, max_columns, log)
        customary = "," if separator == ";" else "."
        conventions = Conventions(decimal, day_first, separator, customary)
    del data

    names, grid = cut_table(grid, header, skip_lines, known, log)
    numeric = decimal if isinstance(decimal, Mapping) else {}
    for name in numeric:
        check_name("decimal", name, names)
    for name in text_columns:
        check_name("text_columns", name, names)
    readings = [parse(c, n in known) for n, c in zip(names, grid.columns, strict=True)]
    amounts = [numbers for numbers, _ in readings]
    grid = drop_totals(grid, amounts, totals, like is not None, log)
    cells = dict(zip(names, grid.columns, strict=True))

    columns = []
    for (name, cell), reading in zip(cells.items(), readings, strict=True):
        if name not in known and cell.is_empty():
            log.note(f"Colonna {quote(name)} tolta: è vuota.")
            continue
        columns.append(Typed(name, cell, grid.lines, log, *reading, known.get(name)))
        columns[-1].classify(missing, name in text_columns, name in numeric)
    if not columns:
        raise Refusal("Il file non ha dati sotto i nomi delle colonne")
    conventions.survey(columns, earlier)

    result = {}
    for column in columns:
        old = earlier if earlier and column.name in known else Conventions()
        if column.kind == "numeri":
            values = _numbers(column, conventions, old)
        elif column.kind == "date":
            values = _dates(column, conventions, old)
        elif column.kind == "orari":
            values = _times(column, conventions, old)
        else:
            values = column.as_text(booleans=column.name not in text_columns)
        result[column.name] = values.reset_index(drop=True)

    table = pd.DataFrame(result, copy=False)
    log.attach(table, conventions, cells, {c.name: c.unit for c in columns if c.unit})
    if log.warnings:
        more = ["Gli altri avvisi sono in table_report."] * (len(log.warnings) > 10)
        shown = "\n".join([*log.warnings[:10], *more])
        warnings.warn(shown, TableWarning, stacklevel=2)
    return table


def _listed(argument: str, value: Any) -> list[Any]:
    """Un valore solo vale come un elenco di un elemento."""
    if isinstance(value, str | Real):
        return [value]
    if not isinstance(value, Iterable):
        raise ValueError(f"{argument} deve essere un elenco, tra parentesi quadre.")
    return list(value)


def _check(*arguments: object) -> None:
    decimal, separator, header, skip_lines, day_first, totals, like, widest = arguments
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
    if totals not in (None, True, False, "drop", "all"):
        raise ValueError("totals deve essere 'drop', 'all', True o False.")
    if not isinstance(like, pd.DataFrame | None):
        raise ValueError("like deve essere una tabella, come quelle di read_table.")
    if not _is_line(widest):
        raise ValueError("max_columns deve essere un numero intero, da 1 in su.")


def _is_line(value: object) -> bool:
    return value is not True and isinstance(value, Integral) and int(value) >= 1


def _dates(column: Typed, conventions: Conventions, old: Conventions) -> pd.Series:
    assert column.dates is not None
    zoned = conventions.zoned[column.name] = bool(column.shows(column.dates.zoned))
    if zoned:
        column.note("gli orari con un fuso sono convertiti in UTC")
    if old.zoned.get(column.name, zoned) != zoned and column.used.any():
        column.warn(
            "solo una delle due tabelle indica il fuso orario, quindi gli orari "
            "possono essere sfasati",
            "Scrivili allo stesso modo.",
        )
    day_first = conventions.order(column, column.dates)
    return column.convert(column.dates.readings[day_first])


def _times(column: Typed, conventions: Conventions, old: Conventions) -> pd.Series:
    """Due campi sono ore e minuti; accanto a dei secondi, però, è un dubbio."""
    assert column.dates is not None
    texts = [*column.column.texts[column.used], old.clocks.get(column.name, "")]
    short = next((text for text in texts if re.fullmatch(r"\d+:\d\d", text)), "")
    long = next((text for text in texts if re.search(r":\d\d:(?!00)", text)), "")
    conventions.clocks[column.name] = short or long
    if short and long:
        column.warn(
            f"{quote(long)} ha i secondi, e ho letto {quote(short)} come ore e minuti",
            f"Se sono minuti e secondi, scrivi 0:{short}.",
        )
    column.note("prima le ore, poi i minuti")
    return column.convert(column.dates.times)


def _numbers(column: Typed, conventions: Conventions, old: Conventions) -> pd.Series:
    """Interi se nessuna cella manca o è scritta con decimali, altrimenti float."""
    assert column.numbers is not None
    mark = conventions.mark(column, column.numbers)
    distinct = column.numbers.values(mark)
    if column.like is not None:
        distinct = units.in_old_unit(column, distinct, old.units.get(column.name, ""))
    conventions.units[column.name] = column.unit or column.column.unit
    values = column.convert(distinct)
    units.report_other_scale(column, values.to_numpy())
    units.report_mixed_scales(column, values.to_numpy())
    units.report_sentinels(column, values.to_numpy())
    units.report_serials(column, found := distinct[column.used])
    if ((found == found.round()) & (abs(found) < 2**53)).all() and values.notna().all():
        written = "".join(column.column.texts[column.used & ~column.numbers.plain])
        if f"{mark}0" not in written:
            return values.astype("int64")
    return values
