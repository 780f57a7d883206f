"""Ritagliare la tabella: via titoli, righe e colonne vuote, righe irregolari."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from generalizzare.tables.cells import Grid
from generalizzare.tables.footer import drop_notes
from generalizzare.tables.header import find_header, unique_names
from generalizzare.tables.missing import is_marker
from generalizzare.tables.numbers import is_number, is_unit
from generalizzare.tables.report import Log, quote, some


def _drop_empty_rows(grid: Grid, skip_lines: Collection[int], log: Log) -> Grid:
    filled = np.zeros(len(grid.lines), bool)
    for column in grid.columns:
        filled |= column.filled()
    skipped = np.isin(grid.lines, list(skip_lines))
    if skipped.any():
        log.note(f"Righe saltate come indicato: {some(grid.lines[skipped].tolist())}.")
    grid = grid.take(filled & ~skipped)
    if not len(grid.lines):
        raise ValueError("Il file è vuoto.")
    if grid.lines[-1] > len(grid.lines) + skipped.sum():
        log.note("Le righe vuote sono ignorate; i numeri di riga sono quelli del file.")
    return grid


def _start(grid: Grid, header: int | None, log: Log) -> tuple[int, bool]:
    if header is None:
        return find_header(grid, log)
    if header is False:
        return 0, False
    if header not in grid.lines:
        raise ValueError(f"header={header}: nel file quella riga è vuota o non esiste.")
    return int(np.searchsorted(grid.lines, header)), True


def _drop_repeated_header(grid: Grid, labels: list[str], log: Log) -> Grid:
    same = np.full(len(grid.lines), sum(map(bool, labels)) > 1)
    for column, label in zip(grid.columns, labels, strict=True):
        if same.any():
            same &= (column.texts == label)[column.codes]
    if not same.any():
        return grid
    lines = some(grid.lines[same].tolist())
    log.note(f"Righe tolte perché ripetono l'intestazione: {lines}.")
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


def _mend_ragged(grid: Grid, width: int, named: int, log: Log) -> Grid:
    """`width` sono i campi dell'intestazione, `named` quelli fino all'ultimo nome."""
    long = np.zeros(len(grid.lines), bool)
    for column in grid.columns[width:]:
        long |= column.filled()
    if long.any():
        rows = np.flatnonzero(long)
        problem = (
            f"Alcune righe hanno più campi delle {width} colonne attese (righe: "
            f"{some(grid.lines[rows].tolist())})"
        )
        if len(rows) > max(len(long) // 20, len(long) > 2):
            raise ValueError(
                f"{problem}. Metti tra virgolette le celle che contengono il "
                "separatore, oppure indica separator=, header= o skip_lines=."
            )
        log.warn(f"{problem}: le ho tolte, perché i valori sarebbero fuori posto.")
        log.unread(grid.lines[rows], "(tutta la riga)", map(grid.text, rows.tolist()))
        grid = grid.take(~long)
    usual = np.bincount(grid.widths).argmax()
    odd = (grid.widths < named) | (grid.widths > max(width, int(usual)))
    if odd.any():
        log.warn(
            f"Alcune righe non hanno {named} campi (righe: "
            f"{some(grid.lines[odd].tolist())}): le ho allineate a sinistra. Se i "
            "valori sono fuori posto, correggile o escludile con skip_lines=."
        )
    return grid


def cut_table(
    grid: Grid, header: int | None, skip_lines: Collection[int], log: Log
) -> tuple[list[str], Grid]:
    """I nomi delle colonne e le sole righe di dati."""
    grid = _drop_empty_rows(grid, skip_lines, log)
    start, has_names = _start(grid, header, log)
    for row in range(start):
        log.note(f"Riga {grid.lines[row]} saltata: {quote(grid.text(row))}.")
    if has_names:
        log.note(f"Nomi delle colonne: riga {grid.lines[start]}.")
        labels = [text if text.strip(",; ") else "" for text in grid.row(start)]
        width = int(grid.widths[start])
        named = max((j for j, text in enumerate(labels, 1) if text), default=width)
    else:
        log.note("Nessuna intestazione: le colonne sono colonna_1, colonna_2…")
        labels = [""] * len(grid.columns)
        width = named = int(np.bincount(grid.widths[start:]).argmax())
    grid = grid.take(slice(start + has_names, None))
    if not len(grid.lines):
        raise ValueError("Il file ha una riga sola, o nessun dato sotto i nomi.")
    if has_names:
        grid = _drop_units(grid, log)
    grid = drop_notes(_drop_repeated_header(grid, labels, log), log)
    if not len(grid.lines):
        raise ValueError("Il file non ha dati sotto i nomi delle colonne.")
    grid = _mend_ragged(grid, width, named, log)

    columns, empty = [], []
    for column, label in zip(grid.columns, labels, strict=True):
        if any(text.strip(",; ") for text in column.texts[column.counts() > 0]):
            columns.append(column)
        else:
            empty.append(quote(label) if label else f"n. {column.position}")
    if not columns:
        raise ValueError("Il file non ha dati sotto i nomi delle colonne.")
    if empty:
        log.note(f"Colonne vuote, tolte: {', '.join(empty)}.")
    positions = [column.position for column in columns]
    names = unique_names([labels[j - 1] for j in positions], positions, log)
    return names, replace(grid, columns=columns)
