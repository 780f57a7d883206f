"""La scala dei numeri: le righe nuove in quella delle vecchie, e chi ne sta fuori."""

import re

import numpy as np

from generalizzare.tables.cells import Refusal
from generalizzare.tables.report import quote, which_rows
from generalizzare.tables.values.columns import Typed
from generalizzare.tables.values.numbers import names_a_unit

_FAMILIES: tuple[dict[str, float], ...] = (
    {"mm": 1, "cm": 10, "m": 1e3, "km": 1e6},
    {"mg": 1, "g": 1e3, "hg": 1e5, "kg": 1e6},
    {"ml": 1, "cc": 1, "cl": 10, "dl": 100, "l": 1e3, "m³": 1e6, "mc": 1e6},
    {"cm²": 1, "m²": 1e4, "mq": 1e4, "km²": 1e10, "kmq": 1e10},
    {"s": 1, "sec": 1, "min": 60, "h": 3600, "ore": 3600, "giorni": 86400},
    {"mesi": 1, "anni": 12},
    {"‰": 1, "%": 10},
    {"$": 1, "usd": 1},
    {"£": 1, "gbp": 1},
)
_SENTINELS = (-99999, -9999, -999.9, -999, -200, -99, -9, -1, 999, 9999, 99999, 999999)
_WHOLE = {"%": 100, "‰": 1000}


def _sizes(values: np.ndarray) -> np.ndarray:
    """Gli ordini di grandezza dei valori che ne hanno uno."""
    return np.log10(np.abs(values[np.isfinite(values) & (values != 0)]))


def distance(values: np.ndarray, old: np.ndarray) -> float:
    """Quanti ordini di grandezza separano le due mediane; 0 se non si può dire."""
    new, old = _sizes(values), _sizes(old)
    return float(abs(np.median(new) - np.median(old))) if len(new) and len(old) else 0


def _in_heading(name: str) -> str:
    """L'unità che un nome come `peso (kg)` dichiara tra parentesi, o ""."""
    said = re.findall(r"[(\[](.*?)[)\]]", name.lower())
    return next(filter(names_a_unit, said), "")


def _factor(column: Typed, values: np.ndarray, unit: str, old_unit: str) -> float:
    """Per quanto moltiplicare i `values` in `unit` per averli in `old_unit`."""
    if not old_unit and unit not in _WHOLE:
        old_unit = _in_heading(column.name) if unit else ""
        if unit == old_unit:
            return 1
    now, before = (f"in {quote(u)}" if u else "senza unità" for u in (unit, old_unit))
    change = f"qui è {now}, nella prima tabella era {before}"
    for family in _FAMILIES:
        if unit in family and old_unit in family:
            column.note(f"{change}: l'ho convertita")
            return family[unit] / family[old_unit]
    if unit and old_unit:
        if unit[:-1] == old_unit[:-1] and len(unit) > 3 and unit.isalpha():
            return 1  # «1 porta» e «3 porte»
        raise Refusal(
            f"{column.label}: {change}", "Non so convertirla: usa la stessa unità."
        )
    if whole := _WHOLE.get(unit or old_unit):
        # Un 30% senza il segno può essere scritto 30 oppure 0,3.
        factor, old = 1 / whole if unit else whole, column.old_values()
        if distance(values * factor, old) < distance(values, old):
            how = "diviso" if unit else "moltiplicato"
            column.warn(
                f"{change}. Ho {how} per {whole}, perché così i valori somigliano ai "
                "vecchi",
                "Se è sbagliato, scrivili allo stesso modo nei due file.",
            )
            return factor
        # Un solo 0,3 tra un 10 e un 15 è un dubbio, se prima non ce n'erano.
        stray = not unit and (abs(values) < 1).any() and not (_sizes(old) < 0).any()
        if (abs(old if unit else values) > 1).any() and not stray:
            return 1
    elif unit in ("", "€", *re.split(r"[\s()\[\]_,]+", column.name.lower())):
        return 1
    column.warn(
        f"{change}. Ho lasciato i numeri come sono",
        "Prima di usarli, controlla la scala.",
    )
    return 1


def in_old_unit(column: Typed, values: np.ndarray, old_unit: str) -> np.ndarray:
    """I valori dei testi di `column`, nell'unità che aveva nella prima tabella."""
    assert column.numbers is not None
    written, values = column.numbers.units, values.copy()
    units = np.where(written == "", column.column.unit, written)
    for unit in sorted(set(units[column.used & (values != 0)]) - {old_unit}):
        chosen = column.used & (units == unit)
        if (factor := _factor(column, values[chosen], unit, old_unit)) != 1:
            # 0,07 · 100 deve fare 7, non 7,000000000000001.
            values[chosen] = [float(f"{v * factor:.15g}") for v in values[chosen]]
    column.unit = old_unit
    return values


def report_other_scale(column: Typed, values: np.ndarray) -> None:
    """Segnala righe nuove tutte molto più grandi, o più piccole, delle vecchie."""
    old = column.old_values()
    if (gap := distance(values, old)) < 0.9:
        return
    new, old = _sizes(values), _sizes(old)
    larger = np.median(new) > np.median(old)
    as_far = np.mean(old >= np.median(new) if larger else old <= np.median(new))
    if as_far ** (len(new) / 2) < 0.001:
        column.warn(
            f"i valori sono circa {float(f'{10**gap:.1g}'):.0f} volte più "
            f"{'grandi' if larger else 'piccoli'} che nella prima tabella",
            "Se l'unità di misura è un'altra, usa la stessa nei due file.",
        )


def report_mixed_scales(column: Typed, values: np.ndarray) -> None:
    """Segnala valori come 1,84 tra altezze in centimetri, senza toccarli."""
    rows = np.flatnonzero((values > 0) & ~np.isin(values, _SENTINELS))
    if len(rows) < 10:
        return
    sizes = np.log10(values[rows])
    powers = np.round(sizes - np.median(sizes))
    odd = abs(powers) >= 2
    if not odd.any() or odd.all():
        return
    # Gli altri valori stanno tutti vicini, e questi ci cadono dentro se li riscali.
    low, high = sizes[~odd].min(), sizes[~odd].max()
    rescaled = (sizes - powers)[odd]
    if high - low < 1 and ((rescaled > low - 0.1) & (rescaled < high + 0.1)).all():
        first, power = rows[odd][0], powers[odd][0]
        text = column.column.texts[column.column.codes[first]]
        column.warn(
            f"{quote(text)} è circa {10 ** abs(power):.0f} volte più "
            f"{'grande' if power > 0 else 'piccolo'} degli altri valori, come se fosse "
            f"in un'altra unità di misura ({which_rows(column.lines[rows[odd]])}). "
            "L'ho tenuto",
            "Se è così, correggi il file.",
            # Un valore solo può anche essere un codice.
            value=None if np.ptp(values[rows[odd]]) else float(values[first]),
        )


def report_sentinels(column: Typed, values: np.ndarray) -> None:
    """Segnala, senza toccarlo, un valore come -999 isolato da tutti gli altri."""
    if len(values := values[np.isfinite(values)]) < 3:
        return
    for extreme in sorted({values.min(), values.max()}.intersection(_SENTINELS)):
        rest = values[values != extreme]
        if len(rest) < 2 or (-99 < extreme < 0 and rest.min() < 5):
            continue
        far = np.abs(rest - extreme).min() > np.ptp(rest)
        if far or (extreme < 0 <= rest.min()):
            column.warn(
                f"{extreme:g} è lontano dagli altri valori (celle: "
                f"{len(values) - len(rest)}). L'ho tenuto",
                f"Se indica un dato mancante, usa missing=[{extreme:g}].",
                value=float(extreme),
            )


def report_serials(column: Typed, values: np.ndarray) -> None:
    """Segnala una colonna «data» fatta di numeri come 45376: i giorni di Excel."""
    named = re.search(r"(?<![a-z])(data|date|giorno)(?![a-z])", column.name.lower())
    if named and len(values) and ((values > 10_000) & (values < 60_000)).all():
        column.warn(
            "l'ho letta come numeri, ma sembrano date contate in giorni, come fa Excel",
            "Se è così, dai alle celle il formato data.",
        )
