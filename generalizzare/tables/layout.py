"""Ritagliare la tabella: via titoli, righe e colonne vuote, righe irregolari."""

import re
from collections.abc import Collection, Container
from dataclasses import replace

import numpy as np

from generalizzare.tables.cells import Grid
from generalizzare.tables.dates import is_date
from generalizzare.tables.header import find_header, two_rows, unique_names
from generalizzare.tables.missing import is_marker
from generalizzare.tables.numbers import is_number, is_unit
from generalizzare.tables.report import Log, quote, which_rows
from generalizzare.tables.totals import LABEL

_NOTE = re.compile(r"(font[ei]|not[ae]|source|notes|n\.b\.) ?:", re.I)
_FOOTNOTE = re.compile(r"[*#©]+ ?\w|\((.|\*+)\) |\w\) ")


def _drop_empty_rows(grid: Grid, skip_lines: Collection[int], log: Log) -> Grid:
    filled = np.any([column.filled() for column in grid.columns], axis=0)
    if (skipped := np.isin(grid.lines, list(skip_lines))).any():
        log.note(f"Ho saltato, come indicato: {which_rows(grid.lines[skipped])}.")
    grid = grid.take(filled & ~skipped)
    if not len(grid.lines):
        raise ValueError("Il file è vuoto.")
    if grid.lines[-1] > len(grid.lines) + skipped.sum():
        log.note("Le righe vuote sono ignorate; i numeri di riga sono quelli del file.")
    return grid


def _start(grid: Grid, header: int | None, log: Log) -> tuple[int, int]:
    """Dove comincia la tabella, e quante righe occupano i nomi."""
    if header is None:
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


def _drop_units(grid: Grid, log: Log) -> Grid:
    """Toglie la riga sotto i nomi se ha solo unità di misura, come `[kg]` o `€`."""
    if len(grid.lines) < 2 or sum(map(bool, grid.row(1))) < 2:
        return grid
    pairs = [pair for pair in zip(grid.row(0), grid.row(1), strict=True) if pair[0]]
    if not all(
        is_marker(text)
        or (is_unit(text) and is_number(below))
        or (text[0] + text[-1] in ("[]", "()") and not is_number(text))
        for text, below in pairs
    ):
        return grid
    log.warn(
        f"Riga {grid.lines[0]} tolta, perché ha solo unità di misura o segnaposto "
        f"({quote(grid.text(0))}): conferma con skip_lines=[{grid.lines[0]}]."
    )
    return grid.take(slice(1, None))


def _drop_notes(grid: Grid, log: Log) -> Grid:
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
        if apart or prose or after_totals or _NOTE.match(text) or _FOOTNOTE.match(text):
            end = row
    for row in range(end, total):
        tell = log.note if _NOTE.match(grid.text(end)) else log.warn
        tell(f"Riga {grid.lines[row]} tolta, è una nota: {quote(grid.text(row))}.")
    return grid.take(slice(end))


def _mend_ragged(grid: Grid, width: int, named: int, log: Log) -> Grid:
    """`width` sono i campi dell'intestazione, `named` quelli fino all'ultimo nome."""
    long = np.zeros(len(grid.lines), bool)
    for column in grid.columns[width:]:
        long |= column.filled()
    if len(rows := np.flatnonzero(long)):
        problem = f"Ci sono più campi dei nomi ({which_rows(grid.lines[rows])})"
        if len(rows) > max(len(long) // 20, len(long) > 2):
            raise ValueError(
                f"{problem}. Metti tra virgolette le celle che contengono il "
                "separatore, oppure indica separator=, header= o skip_lines=."
            )
        log.warn(f"{problem}: ho tolto quei dati, che sarebbero fuori posto.")
        log.unread(grid.lines[rows], "(tutta la riga)", map(grid.text, rows.tolist()))
        grid = grid.take(~long)
    usual = np.bincount(grid.widths).argmax()
    if (odd := (grid.widths < named) | (grid.widths > max(width, int(usual)))).any():
        log.warn(
            f"I campi non sono {named} ({which_rows(grid.lines[odd])}): li ho messi "
            "a sinistra. Se sono fuori posto, correggi il file o usa skip_lines=."
        )
    return grid


def cut_table(
    grid: Grid, header: int | None, skip: Collection[int], keep: Container, log: Log
) -> tuple[list[str], Grid]:
    """I nomi e le righe di dati; le colonne in `keep` restano anche se vuote."""
    grid = _drop_empty_rows(grid, skip, log)
    start, height = _start(grid, header, log)
    for row in range(start):
        log.note(f"Riga {grid.lines[row]} saltata: {quote(grid.text(row))}.")
    if height:
        log.note(f"Nomi delle colonne: {which_rows(grid.lines[start:][:height])}.")
        written = two_rows(grid, start) if height == 2 else grid.row(start)
        labels = [text if text.strip(",; ") else "" for text in written]
        width = int(grid.widths[start:][:height].max())
        named = max((j for j, text in enumerate(labels, 1) if text), default=width)
    else:
        log.note("Nessuna intestazione: le colonne sono colonna_1, colonna_2…")
        labels = [""] * len(grid.columns)
        width = named = int(np.bincount(grid.widths[start:]).argmax())
    grid = grid.take(slice(start + height, None))
    grid = _drop_units(grid, log) if height else grid
    grid = _drop_notes(_drop_repeated_header(grid, labels, log), log)
    if not len(grid.lines):
        raise ValueError("Il file ha una riga sola, o nessun dato sotto i nomi.")
    grid = _mend_ragged(grid, width, named, log)

    columns = []
    for column, label in zip(grid.columns, labels, strict=True):
        if label in keep or "".join(column.texts[column.counts() > 0]).strip(",; "):
            columns.append(column)
        elif label:
            log.note(f"Colonna {quote(label)} tolta: è vuota.")
    if not columns:
        raise ValueError("Il file non ha dati sotto i nomi delle colonne.")
    positions = [column.position for column in columns]
    names = unique_names([labels[j - 1] for j in positions], positions, log)
    return names, replace(grid, columns=columns)
