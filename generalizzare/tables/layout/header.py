"""Trovare l'intestazione e dare un nome a ogni colonna."""

import re
from collections.abc import Collection
from itertools import count

import numpy as np

from generalizzare.tables.cells import Grid, Refusal
from generalizzare.tables.report import Log, listed, quote
from generalizzare.tables.values.dates import is_date
from generalizzare.tables.values.missing import is_marker
from generalizzare.tables.values.numbers import is_number

_SAMPLE = 200
_BLANK, _MISSING, _WORD, _NUMBER, _DATE = range(5)
_YEAR = re.compile(r"(19|20)\d\d")


def kind_of(text: str) -> int:
    if not text.strip(",; "):
        return _BLANK
    if is_marker(text):
        return _MISSING
    return _NUMBER if is_number(text) else _DATE if is_date(text) else _WORD


def _numbers_are_names(cells: np.ndarray) -> bool:
    """La prima riga di `cells` è fatta di anni, o è 0, 1, 2…, e le altre no?"""
    first, below = list(cells[0]), cells[1:].ravel()
    if all(map(_YEAR.fullmatch, first)):
        return 2 * sum(bool(_YEAR.fullmatch(text)) for text in below) < len(below)
    return len(first) > 2 and first == [str(j) for j in range(len(first))]


def find_header(grid: Grid, log: Log) -> tuple[int, bool]:
    """L'indice della prima riga della tabella, e se contiene i nomi delle colonne."""
    cells = np.column_stack([c.texts[c.codes[:_SAMPLE]] for c in grid.columns])
    kinds = np.array([[kind_of(text) for text in row] for row in cells])
    filled = kinds != _BLANK
    size = filled.sum(axis=1)
    # La metà inferiore del campione mostra com'è fatta una riga di dati.
    body = kinds[len(kinds) // 2 :]
    usual = np.quantile(size[len(kinds) // 2 :], 0.75, method="higher")
    typed = (body >= _NUMBER).sum(axis=0) > (body == _WORD).sum(axis=0)
    left = filled[:, 0] & ~filled[:, -1]  # mezza riga a sinistra è un titolo
    enough = (2 * size > usual) | ((2 * size == usual) & ~left)
    wide = np.flatnonzero(enough | ((size > 1) & (size >= usual - 1)))
    start, data_rows = int(wide[0]), 0
    for row in wide[1:30]:
        labels = set(kinds[row]) <= {_BLANK, _WORD}
        apart = grid.lines[row] > grid.lines[row - 1] + 1
        longer = size[row] > size[start]
        if typed.any():
            labels = labels and filled[row, typed].any()
            preamble = (kinds[start] >= _NUMBER).any() and apart
            better = longer or preamble or (usual == 1 and not data_rows)
            better = better or (apart and cells[start, 0].endswith(":"))
        else:
            better = longer and (apart or grid.widths[row] > grid.widths[start])
            better = better and row + 1 < len(size) and size[row + 1] > size[start]
        if labels and better:
            start = int(row)
        elif (data_rows := data_rows + (not labels or not typed.any())) > 3:
            break

    line = grid.lines[start]
    if start != wide[0]:
        log.warn(
            f"Ho preso i nomi delle colonne dalla riga {line} e saltato le precedenti",
            f"Conferma con header={line} o indica un'altra riga.",
        )
    top = kinds[start, typed]
    alike = (top == body[:, typed].max(axis=0)) | (top <= _MISSING)
    if len(kinds) == start + 1 or not (alike.all() and (top >= _NUMBER).any()):
        repeats = (cells[start + 1 :] == cells[start]) & filled[start]
        recurs = (repeats.any(axis=1) & ~repeats.all(axis=1)).any()
        unnamed = (filled[start + 1 :, 1:].any(axis=0) & ~filled[start, 1:]).any()
        if not typed.any() and (recurs or unnamed):
            log.warn(
                f"Non sono sicuro che la riga {line} contenga i nomi delle colonne",
                f"Conferma con header={line}, o usa un'altra riga o header=False.",
            )
        return start, True
    if _numbers_are_names(cells[start:, typed & filled[start]]):
        log.warn(
            f"Ho preso i numeri della riga {line} per nomi di colonne",
            f"Conferma con header={line} o correggi con header=False.",
        )
        return start, True
    log.warn(
        f"La riga {line} sembra già fatta di dati, quindi ho numerato le colonne",
        f"Conferma con header=False o, se contiene i nomi, usa header={line}.",
    )
    return start, False


def named_row(grid: Grid, names: Collection[str]) -> int | None:
    """L'indice della prima riga che contiene tutti i `names`, se sono noti."""
    for row in range(min(len(grid.lines), 30) if names else 0):
        if {" ".join(text.split()) for text in grid.row(row)}.issuperset(names):
            return row
    return None


def descriptions(grid: Grid) -> int:
    """Quante righe in cima descrivono le colonne, come le domande di un sondaggio.

    Nelle colonne di numeri o di date hanno parole o celle vuote, e non hanno altro in
    comune con i dati. Una parola sola può essere un errore di battitura: basta solo
    sotto un'altra descrizione.
    """
    cells = np.column_stack([c.texts[c.codes[:50]] for c in grid.columns])
    if len(cells) < 6:
        return 0
    kinds = np.array([[kind_of(text) for text in row] for row in cells])
    body = kinds[3:]
    typed = (body >= _NUMBER).sum(axis=0) > 9 * (body == _WORD).sum(axis=0)
    few = np.array([4 * len(set(column)) <= len(column) for column in cells[3:].T])
    for row in range(3):
        words = kinds[row] == _WORD
        novel = words & (cells[3:] != cells[row]).all(axis=0)
        blank = kinds[row] == _BLANK
        if not (novel[typed].any() and (novel | blank)[typed | (few & words)].all()):
            return row
        telling = typed if blank[typed].any() else typed | few
        if not row and novel[telling].sum() < 2:
            return row
    return 3


def two_rows(grid: Grid, top: int) -> list[str]:
    """I nomi, se la riga `top` raggruppa quelli della successiva; altrimenti []."""
    if not 0 <= top < len(grid.lines) - 2 or grid.lines[top + 1] > grid.lines[top] + 1:
        return []
    upper, lower, data = (grid.row(top + k) for k in range(3))
    names, groups, group = [], set(), ""
    for j, (above, below) in enumerate(zip(upper, lower, strict=True)):
        year = _YEAR.fullmatch(below) and not _YEAR.fullmatch(data[j])
        if kind_of(below) == _NUMBER and not year:
            return []
        if group and above in ("", group) and below not in ("", lower[j - 1]):
            groups.add(group)
        group = (above or group) if below not in ("", above) else ""
        names.append(f"{group} {below}" if group else above or below)
    alone = any(a and b in ("", a) for a, b in zip(upper, lower, strict=True))
    repeats = len(set(lower)) < len(set(names))
    enough = 1 if alone else 2 if repeats or not upper[0] else np.inf
    typed = any(kind_of(text) >= _NUMBER for text in data)
    return names if typed and len(groups) >= enough else []


def _inherited(labels: list[str], known: Collection[str], log: Log) -> list[str]:
    """I nomi che le colonne senza intestazione avevano nella prima tabella."""
    old, blank = [name for name in log.unnamed if name not in labels], labels.count("")
    if len(old) == blank:
        return old
    if needed := [name for name in old if name in known]:
        cause = (
            f"Le colonne senza nome sono {blank} qui e {len(old)} nella prima tabella, "
            f"quindi non riconosco con certezza {listed(needed)}"
        )
        advice = "Scrivi in cima a ogni colonna il nome che ha nella prima tabella."
        if blank and any(labels):
            raise Refusal(cause, advice)
        log.warn(cause + ": le ho abbinate per posizione" * bool(blank), advice)
    return []


def unique_names(
    labels: list[str], positions: list[int], known: Collection[str], log: Log
) -> list[str]:
    """Nomi su una riga sola, mai vuoti e mai ripetuti."""
    labels = [" ".join(label.split()) for label in labels]
    names: dict[str, None] = {}
    written, suffixes = set(labels), dict[str, count]()
    inherited = iter(_inherited(labels, known, log))
    for label, position in zip(labels, positions, strict=True):
        name = base = label or next(inherited, f"colonna_{position}")
        while name in names or (name != label and name in written):
            name = f"{base}_{next(suffixes.setdefault(base, count(2)))}"
        if name != label and any(labels):
            log.note(f"La colonna {position} non ha un nome suo: ora è {quote(name)}.")
        names[name] = None
    log.unnamed = [n for n, label in zip(names, labels, strict=True) if not label]
    return list(names)
