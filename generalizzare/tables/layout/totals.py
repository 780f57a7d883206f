"""Le righe di totali, riconosciute dall'aspetto e dalle somme."""

import re
from dataclasses import dataclass

import numpy as np

from generalizzare.tables.cells import Column, Grid
from generalizzare.tables.report import Log, quote, which_rows
from generalizzare.tables.values.missing import is_marker
from generalizzare.tables.values.numbers import Numbers, is_number

LABEL = re.compile(r"(?<![^\W\d])((sub|sotto)?total[ei]?|tot)\b", re.I)
_LAST = re.compile(r"((sub|grand )?total[ei]?|tot|somma|complessivo)\b", re.I)
# Un'etichetta intera che, a differenza di «Total», non è il nome di qualcos'altro.
_PLAIN = re.compile(
    r"(((sub)?total[ei]|tot\.?)( complessiv[oi]| general[ei])?|grand total)[ :]*", re.I
)
_SURE = re.compile(r"^(sub)?total[ei]\b", re.I)
_MEAN = re.compile(r"medi[ae]|average|mean", re.I)
_FEW_ADDENDS = 4
_NAMED_DIGITS = 2  # le cifre di somme giuste che confermano un'etichetta


@dataclass
class _Amounts:
    """Una colonna di numeri, con le somme progressive per sommare righe contigue."""

    values: np.ndarray

    def __post_init__(self) -> None:
        known = np.nan_to_num(self.values)
        parts = known, known != 0, known != self.values
        self.sums, self.addends, self.gaps = (np.r_[0, p.cumsum()] for p in parts)
        exact = (d for d in range(9) if (known.round(d) == known).all())
        self.step = 10.0 ** -next(exact, 9)
        steps = (abs(known) / self.step).round().clip(max=1e18).astype(np.int64)
        self.grain = self.step * np.gcd.reduce(steps)

    def adds_up(self, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        """La riga `end` somma quelle da `start` in poi, salvo arrotondamenti?"""
        total, count = self.values[end], self.addends[end] - self.addends[start]
        slack = np.minimum(self.step * (self.step < 1) * count**0.5, 0.01 * abs(total))
        error = abs(self.sums[end] - self.sums[start] - total)
        return (count > 1) & (error <= slack + 1e-9 * abs(total))

    def digits(self, rows: np.ndarray) -> float:
        """Quante cifre hanno queste somme: più sono, meno è credibile il caso."""
        sizes = np.unique(abs(self.values[rows])) / self.grain
        return np.log10(sizes.clip(min=1)).sum()


def _confirmed(marked: np.ndarray, amounts: list[_Amounts], named: bool) -> np.ndarray:
    """Le righe `marked`, se in qualche colonna sommano di solito le precedenti."""
    end = np.flatnonzero(marked)
    start, found, digits = np.r_[0, end + 1][:-1], np.zeros_like(marked), 0.0
    size = end - start
    for column in amounts if 0 < len(end) <= 0.6 * len(marked) else []:
        exact, total = column.adds_up(start, end), column.values[end]
        above = column.sums[end] - column.sums[start]
        # Se manca qualche addendo, il totale può superare la somma degli altri.
        hidden = (column.gaps[end] > column.gaps[start]) & (total > above)
        good = exact | (hidden & (size > 1) & (above > 0))
        often = 2 * good.sum() > (size > 1).sum()
        if often and 2 * (size + 1)[good].sum() >= min(len(marked), 3 * size.sum()):
            alike = (size == 0) | (total == above) | (named & ~(total < above))
            found[end[exact | hidden | alike]] = True
            digits += (
                column.digits(end[exact]) + (good & (size > _FEW_ADDENDS)).sum() / 2
            )
        # Ovunque stiano, ogni livello di totali ripete una volta la somma dei dati.
        whole = np.nansum(total)
        levels = np.isclose(whole, (column.sums[-1] - whole) * np.r_[1:5], rtol=1e-9)
        # Una categoria chiamata «Totale» ha invece valori grandi quanto gli altri.
        sizes = abs(np.nan_to_num(column.values))
        larger = sizes[marked].mean() > 1.5 * sizes[~marked].mean()
        if named and larger and levels.any() and column.digits(end[total > 0]) > 3:
            return marked
    return found & (digits > (_NAMED_DIGITS if named else 3))


def _unmarked(amounts: list[_Amounts], length: int) -> np.ndarray:
    """Le righe uguali alle altre, che però chiudono un gruppo dopo l'altro."""
    index = np.arange(length)
    # Tra numeri con il segno una somma torna per caso, e di continuo.
    positive = [column for column in amounts if not (column.values < 0).any()]
    for column in sorted(positive, key=lambda c: -c.sums[-1] / c.step):
        before = column.sums[:-1] - column.values - column.step / 2
        start = np.minimum(np.searchsorted(column.sums, before), index)
        found = column.adds_up(start, index)
        found &= np.r_[True, found][start] | np.isin(index + 1, start[found])
        inside = np.cumsum(np.bincount(start[found], minlength=length) - found) > 0
        end = np.flatnonzero(found := found & ~inside)
        enough = 0.1 if column.digits(end) > 2 * len(end) else 0.5
        if len(end) > 1 and (inside | found).mean() >= enough:
            agree = [c for c in amounts if c.adds_up(start[end], end).all()]
            if sum(c.digits(end) for c in agree) > 3.8:
                break
    else:
        return np.zeros(length, bool)
    # Tra le righe rimaste fuori: i gruppi di una riga sola e le somme di più gruppi.
    bounds, running = {0.0}, 0.0
    for row, value in enumerate(np.nan_to_num(column.values).tolist()):
        if value and not found[row] and not inside[row]:
            ends = bounds if running in bounds else [running]
            found[row] = any(round(end - value, 6) in bounds for end in ends)
        running = round(running + value * (not found[row]), 6)
        bounds.update([running] * int(found[row]))
    return found


def _labelled(column: Column, pattern: re.Pattern[str]) -> np.ndarray:
    texts = list(column.texts) if "tot" in "".join(column.texts).lower() else []
    return np.isin(column.codes, [k for k, t in enumerate(texts) if pattern.search(t)])


def _find(
    grid: Grid, named: list, amounts: dict[int, _Amounts]
) -> tuple[np.ndarray, np.ndarray]:
    """I totali con l'etichetta, e tutti i totali: sotto o sopra il loro gruppo."""
    blank = [~c.filled() for j, c in enumerate(grid.columns) if j not in amounts]
    found, below = np.zeros(len(grid.lines), bool), list(amounts.values())[:30]
    for way in (1, -1):
        columns = [_Amounts(c.values[::-1]) for c in below] if way < 0 else below
        for mark in [*named, np.any(named, axis=0)]:
            found |= _confirmed(mark[::way], columns, named=True)[::way]
        for mark in blank:
            found |= _confirmed((mark | found)[::way], columns, named=False)[::way]
        if found[1:-1].any():
            break
        found |= _unmarked(columns, len(found))[::way]
    return found & np.any(named, axis=0), found


def _last_sums(grid: Grid, amounts: dict[int, _Amounts]) -> tuple[bool, bool, bool]:
    """Se nell'ultima riga c'è una somma, se lo sono tutte, e se escludono il caso.

    Per escluderlo servono più cifre: 1 + 2 + 1 fa 4 anche sopra un distributore
    «Total». Se altri numeri non tornano, come una media, servono anche più addendi.
    """
    last, (start, end) = grid.row(-1), np.array([[0], [len(grid.lines) - 1]])
    columns = [column for j, column in amounts.items() if is_number(last[j])]
    sums = [column for column in columns if column.adds_up(start, end)[0]]
    every = 0 < len(sums) == len(columns) and len(grid.lines) > 3
    digits = sum(c.digits(end) for c in sums if every or c.addends[-2] > _FEW_ADDENDS)
    return bool(sums), every, digits > _NAMED_DIGITS


def _last_row(grid: Grid, amounts: dict[int, _Amounts], keep: bool, log: Log) -> bool:
    """L'ultima riga è da togliere? Servono sia l'aspetto sia le somme."""
    last, (some, every, telling) = grid.row(-1), _last_sums(grid, amounts)
    words = [text for text in last if not is_marker(text) and not is_number(text)]
    # Un'etichetta che compare anche più su è una voce della colonna.
    once = [c.counts()[c.codes[-1]] == 1 for c in grid.columns]
    label = words and all(_LAST.match(w) and once[last.index(w)] for w in words)
    unnamed = not words and not last[0] and grid.columns[0].filled()[:-1].all()
    row = f"Riga {grid.lines[-1]} ({quote(grid.text(-1))})"
    if not keep and label and all(map(_PLAIN.fullmatch, words)) and (every or telling):
        log.note(f"{row} tolta: contiene i totali delle righe precedenti.")
        return True
    if not keep and telling and (label or (unnamed and every)):
        log.warn(f"{row} tolta: sembra di totali", "Per tenerla usa totals=False.")
        return True
    mean = _MEAN.fullmatch(last[0]) and once[0]  # può anche stare tra «Alta» e «Bassa»
    labelled = any(map(_LAST.match, words))
    if labelled or mean or every or (some and not words and not all(last)):
        log.warn(
            f"{row} tenuta, ma potrebbe essere di totali",
            "Toglila con totals=True o conferma con totals=False.",
        )
    return False


def drop_totals(
    grid: Grid,
    numbers: list[Numbers | None],
    totals: bool | str | None,
    new_rows: bool,
    log: Log,
) -> Grid:
    """Toglie o segnala i totali, secondo l'argomento `totals` di `read_table`."""
    forced = bool(totals) and not isinstance(totals, str)
    if forced and len(grid.lines) == 1:
        raise ValueError("totals=True toglierebbe l'unica riga di dati.")
    if (totals is not None and not totals) or len(grid.lines) == 1:
        return grid
    amounts = {
        j: _Amounts(parsed.likeliest()[column.codes])
        for j, (column, parsed) in enumerate(zip(grid.columns, numbers, strict=True))
        if parsed is not None and parsed.valid()[column.codes].mean() > 0.2
    }
    named = [_labelled(column, LABEL) for column in grid.columns]
    labelled, found = _find(grid, named, amounts)
    # Come «Italia» sopra le regioni: l'ultima riga della tabella capovolta.
    upside_down = {j: _Amounts(column.values[::-1]) for j, column in amounts.items()}
    found[0] |= all(_last_sums(grid.take(slice(None, None, -1)), upside_down))
    pairs = zip(grid.columns, named, strict=True)
    doubtful = np.any([_labelled(c, _SURE) if n.any() else n for c, n in pairs], axis=0)
    drop = found.copy() if totals == "all" else labelled & bool(totals)
    if not found[:-1].any():  # un totale solo non ha la conferma degli altri
        drop[-1] &= _last_sums(grid, amounts)[2]
    if drop.any():
        log.warn(f"Totali tolti: {drop.sum()} ({which_rows(grid.lines[drop])})")
    if forced:
        log.note(f"Riga {grid.lines[-1]} tolta: contiene i totali, come indicato.")
        drop[-1] = True
    elif not drop[-1] and not (found[-1] and found[:-1].any()):
        drop[-1] = _last_row(grid, amounts, new_rows and not totals, log)
        found[-1] = doubtful[-1] = False
    if (kept := (found | doubtful) & ~drop).any():
        how = "totals='all'" if (found & ~labelled).any() else "totals='drop'"
        how = how if (found & ~drop).any() else "skip_lines="
        log.warn(
            f"Totali parziali, a quanto pare: {kept.sum()}, che ho tenuto "
            f"({which_rows(grid.lines[kept])})",
            f"Toglili con {how} o usa totals=False.",
        )
    return grid.take(~drop) if drop.any() else grid
