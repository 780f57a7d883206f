"""Ritagliare la tabella: via titoli, righe e colonne vuote, righe irregolari."""

import re
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from generalizzare.tables.cells import Grid, Refusal
from generalizzare.tables.layout.header import (
    descriptions,
    find_header,
    named_row,
    two_rows,
    unique_names,
)
from generalizzare.tables.layout.totals import LABEL
from generalizzare.tables.report import Log, quote, which_rows
from generalizzare.tables.values.dates import is_date
from generalizzare.tables.values.missing import is_marker
from generalizzare.tables.values.numbers import is_number, is_unit, names_a_unit

_NOTE = re.compile(r"(font[ei]|not[ae]|source|notes|n\.b\.) ?:", re.I)
_FOOTNOTE = re.compile(r"[*#©]+ ?\w|\((.|\*+)\) |\w\) ")


def _drop_empty_rows(grid: Grid, skip_lines: Collection[int], log: Log) -> Grid:
    filled = np.any([column.filled() for column in grid.columns], axis=0)
    if (skipped := np.isin(grid.lines, list(skip_lines))).any():
        log.note(f"Ho saltato, come indicato: {which_rows(grid.lines[skipped])}.")
    grid = grid.take(filled & ~skipped)
    if not len(grid.lines):
        raise Refusal("Il file è vuoto")
    if grid.lines[-1] > len(grid.lines) + skipped.sum():
        log.note("Le righe vuote sono ignorate; i numeri di riga sono quelli del file.")
    return grid


def _start(
    grid: Grid, header: int | None, known: Collection[str], log: Log
) -> tuple[int, int]:
    """Dove comincia la tabella, e quante righe occupano i nomi."""
    if header is None:
        if (row := named_row(grid, {*known} - {*log.unnamed} or known)) is not None:
            return row, 1
        start, has_names = find_header(grid, doubts := Log())
        for top in (start - 1, start):
            if two_rows(grid, top):
                return top, 2
        log.warnings += doubts.warnings
        return start, has_names
    if header is False:
        return 0, 0
    if header not in grid.lines:
        raise ValueError(f"header={header}: nel file quella riga è vuota o non esiste.")
    return int(np.searchsorted(grid.lines, header)), 1


def _drop_repeated_header(grid: Grid, labels: list[str], log: Log) -> Grid:
    same = np.full(len(grid.lines), sum(map(bool, labels)) > 1)
    for column, label in zip(grid.columns, labels, strict=True):
        if same.any():
            same &= (column.texts == label)[column.codes]
    if same.any():
        log.note(f"Intestazione ripetuta, tolta: {which_rows(grid.lines[same])}.")
    return grid.take(~same)


def _only_units(grid: Grid, placeholders: bool) -> bool:
    """La prima riga ha solo unità di misura, come `[kg]` o `€`, o segnaposto?"""
    if len(grid.lines) < 2 or sum(map(bool, grid.row(1))) < 2:
        return False
    pairs = zip(grid.row(0), grid.row(1), strict=True)
    units = [
        (names_a_unit(text) and is_number(below))
        or (text[0] + text[-1] in ("[]", "()") and not is_number(text))
        for text, below in pairs
        if not is_marker(text)
    ]
    return all(units) and (placeholders or bool(units))


def _keep_units(grid: Grid, log: Log) -> Grid:
    """Toglie la prima riga se dà solo le unità dei numeri, e le affida alle colonne."""
    if not _only_units(grid, placeholders=False):
        return grid
    units = ["" if is_marker(text) else text.strip("[]()") for text in grid.row(0)]
    pairs = zip(units, grid.row(1), strict=True)
    if not all(is_number(below) or is_marker(below) for unit, below in pairs if unit):
        return grid
    log.note(f"Riga {grid.lines[0]}: sono le unità di misura, {quote(grid.text(0))}.")
    units = [unit.lower() if is_unit(unit) else unit for unit in units]
    columns = [replace(c, unit=u) for c, u in zip(grid.columns, units, strict=True)]
    return replace(grid, columns=columns).take(slice(1, None))


def _drop_descriptions(grid: Grid, new_rows: bool, log: Log) -> Grid:
    """Toglie le righe sotto i nomi che parlano delle colonne invece di dare dati."""
    count = int(_only_units(grid, placeholders=not new_rows))
    if not new_rows:
        count = max(count, descriptions(grid))
    while count < len(grid.lines) and _same(grid.row(count), log.descriptions):
        count += 1
    if count:
        lines = grid.lines[:count].tolist()
        log.descriptions = [set(grid.row(row)) for row in range(count)]
        log.warn(
            f"Ho tolto ciò che descrive le colonne ({which_rows(lines)}: "
            f"{quote(grid.text(0))})",
            f"Conferma con skip_lines={lines}.",
        )
    return grid.take(slice(count, None))


def _same(row: list[str], descriptions: list[set[str]]) -> bool:
    texts = {text for text in row if not is_marker(text)}
    return len(texts) > 1 and any(texts <= other for other in descriptions)


def _drop_notes(grid: Grid, new_rows: bool, log: Log) -> Grid:
    """Toglie le ultime righe, se hanno una cella sola e sono note o stanno a parte."""
    end = total = len(grid.lines)
    if total < 2 or (width := sum(map(bool, grid.row(0)))) < 2:
        return grid
    for row in range(total - 1, max(total - 30, 0), -1):
        text, *others = filter(None, grid.row(row))
        if others or is_number(text) or is_date(text):
            break
        apart = grid.lines[row] > grid.lines[row - 1] + 1 and " " in text
        prose = width > 2 and text.count(" ") > 5
        after_totals = LABEL.search(grid.text(row - 1))
        likely = apart or prose or after_totals or _FOOTNOTE.match(text)
        if _NOTE.match(text) or (likely and not new_rows):
            end = row
    for row in range(end, total):
        dropped = f"Riga {grid.lines[row]} tolta, è una nota: {quote(grid.text(row))}"
        if _NOTE.match(grid.text(end)):
            log.note(f"{dropped}.")
        else:
            log.warn(dropped)
    return grid.take(slice(end))


def _mend_ragged(grid: Grid, width: int, named: int, new_rows: bool, log: Log) -> Grid:
    """`width` sono i campi dell'intestazione, `named` quelli fino all'ultimo nome."""
    long = np.zeros(len(grid.lines), bool)
    for column in grid.columns[width:]:
        long |= column.filled()
    if len(rows := np.flatnonzero(long)):
        problem = f"Ci sono più campi dei nomi ({which_rows(grid.lines[rows])})"
        if new_rows or len(rows) > max(len(long) // 20, len(long) > 2):
            raise Refusal(
                problem,
                "Metti tra virgolette le celle che contengono il separatore.",
                "Oppure indica separator=, header= o skip_lines=.",
            )
        log.warn(f"{problem}: ho tolto quei dati, che sarebbero fuori posto")
        log.unread(grid.lines[rows], "(tutta la riga)", map(grid.text, rows.tolist()))
        grid = grid.take(~long)
    usual = np.bincount(grid.widths).argmax()
    if (odd := (grid.widths < named) | (grid.widths > max(width, int(usual)))).any():
        log.warn(
            f"I campi non sono {named} ({which_rows(grid.lines[odd])}): li ho messi "
            "a sinistra",
            "Se sono fuori posto, correggi il file.",
            "Oppure usa skip_lines=.",
        )
    return grid


def cut_table(
    grid: Grid,
    header: int | None,
    skip: Collection[int],
    known: Collection[str],
    log: Log,
) -> tuple[list[str], Grid]:
    """I nomi e le righe di dati.

    `known` sono le colonne di una tabella già letta. Se ci sono, queste sono righe
    nuove: ognuna aspetta una previsione, e nel dubbio resta.
    """
    new_rows = bool(known)
    grid = _drop_empty_rows(grid, skip, log)
    start, height = _start(grid, header, known, log)
    for row in range(start):
        log.note(f"Riga {grid.lines[row]} saltata: {quote(grid.text(row))}.")
    if height:
        log.note(f"Nomi delle colonne: {which_rows(grid.lines[start:][:height])}.")
        written = two_rows(grid, start) if height == 2 else grid.row(start)
        labels = [text if text.strip(",; ") else "" for text in written]
        cells = [c.written(start) for c in grid.columns] if height == 1 else written
        headed = zip(grid.columns, cells, strict=True)
        grid = replace(grid, columns=[replace(c, heading=cell) for c, cell in headed])
        width = int(grid.widths[start:][:height].max())
        named = max((j for j, text in enumerate(labels, 1) if text), default=width)
    else:
        log.note("Nessuna intestazione: le colonne sono colonna_1, colonna_2…")
        labels = [""] * len(grid.columns)
        width = named = int(np.bincount(grid.widths[start:]).argmax())
    grid = grid.take(slice(start + height, None))
    grid = _drop_descriptions(_keep_units(grid, log), new_rows, log) if height else grid
    grid = _drop_notes(_drop_repeated_header(grid, labels, log), new_rows, log)
    if not len(grid.lines):
        raise Refusal("Il file ha una riga sola, o nessun dato sotto i nomi")
    grid = _mend_ragged(grid, width, named, new_rows, log)

    pairs = zip(grid.columns, labels, strict=True)
    columns = [column for column, label in pairs if label or not column.is_empty()]
    positions = [column.position for column in columns]
    names = unique_names([labels[j - 1] for j in positions], positions, known, log)
    return names, replace(grid, columns=columns)
