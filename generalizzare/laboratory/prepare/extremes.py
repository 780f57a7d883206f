"""Riconoscere in una colonna di numeri le code lunghe e i valori fuori scala."""

import re

import numpy as np
from numpy.typing import NDArray

from generalizzare.laboratory import thresholds as limit

Values = NDArray[np.float64]


def bulk(values: Values, share: float = limit.OUTLIERS) -> tuple[float, float]:
    """Il minimo e il massimo, tolta da ogni lato la quota `share` (almeno 2 valori)."""
    ordered = np.sort(values[np.isfinite(values)])
    if not len(ordered):
        return -np.inf, np.inf
    k = min(max(2, int(share * len(ordered))), (len(ordered) - 1) // 2)
    return float(ordered[k]), float(ordered[-1 - k])


def fences(values: Values) -> tuple[float, float]:
    """I limiti oltre i quali un valore è fuori scala rispetto a tutti gli altri.

    Per una colonna positiva deve esserlo anche il logaritmo: in un elenco di comuni
    una metropoli non è un refuso.
    """
    low, high = bulk(values)
    if len(np.unique(values[(values >= low) & (values <= high)])) < limit.FEWEST_UNITS:
        return -np.inf, np.inf
    floor, ceiling = low - limit.FAR * (high - low), high + limit.FAR * (high - low)
    if low >= 0:
        small, large = bulk(values[values > 0])
        ceiling = max(ceiling, large * min(large / small, 1e6) ** limit.FAR_IN_LOG)
    return floor, ceiling


def missing_codes(values: Values) -> tuple[float, ...]:
    """I valori che stanno per «non misurato», come −200 o 999.

    Sono i più bassi o i più alti e si ripetono. Inoltre distano dagli altri più di
    quanto quelli distino tra loro; oppure spiccano per frequenza, e sono un
    valore negativo isolato o una fila di nove.
    """
    distinct, counts = np.unique(values[np.isfinite(values)], return_counts=True)
    if len(distinct) < 3:
        return ()
    many = len(distinct) > limit.FEW_VALUES
    for side in (slice(None), slice(None, None, -1)):
        (code, *others), (count, *near) = distinct[side], counts[side]
        if code == 0 or count < limit.SPIKE:
            continue
        gap = abs(code - others[0])
        nines = re.fullmatch(r"-?9+\.[09]+", str(float(code))) is not None
        sunk = code < 0 and (min(others) >= 0 or gap > limit.SUNK * np.std(others))
        shaped = sunk or (nines and gap > 1)
        # Con un codice a ciascun estremo, l'altro non deve allargare il metro.
        apart = gap > abs(others[-2 if many else -1] - others[0])
        usual = [n for value, n in zip(others, near, strict=True) if value != 0]
        spike = count > limit.SPIKE * max(usual[: limit.FEW_VALUES])
        if (apart and (many or shaped)) or (many and shaped and spike):
            return (float(code), *missing_codes(values[values != code]))
    return ()


def without_extremes(values: Values) -> Values:
    """`values`, con le due code riportate al bordo degli altri."""
    return np.clip(values, *bulk(values, limit.TAIL))


def has_isolated_zeros(values: Values) -> bool:
    """Se tra lo zero e gli altri valori, tutti positivi, c'è un vuoto."""
    positive, zeros = values[values > 0], np.sum(values == 0)
    if (values < 0).any() or not 0 < zeros <= limit.MOST_ZEROS * len(positive):
        return False
    first, lower, upper = np.quantile(positive, [limit.FIRST_VALUES, 0.25, 0.75])
    distinct = np.unique(positive)
    return bool(
        len(distinct) > limit.MEASURED_VALUES
        and first > limit.ZERO_GAP * (upper - lower)
        and first > limit.SPIKE * np.diff(distinct).min()
        and zeros > limit.SPIKE * np.sum(positive < first / 2)
    )


def is_skewed(values: Values) -> bool:
    """Se i valori non sono mai negativi e hanno una lunga coda a destra."""
    values = values[np.isfinite(values)]
    return (
        len(np.unique(values)) > limit.FEWEST_UNITS
        and values.min() >= 0
        and _moment(values, 3) > limit.SKEWNESS
    )


def has_heavy_tails(values: Values) -> bool:
    """Se pochi valori estremi dominano la varianza."""
    return bool(np.ptp(values) and _moment(values, 4) > limit.KURTOSIS)


def _moment(values: Values, power: int) -> float:
    return float(np.mean(((values - values.mean()) / values.std()) ** power))


def log_shift(values: Values) -> float:
    """Che cosa sommare prima del logaritmo: nulla, se non ci sono zeri."""
    positive = values[values > 0]
    return float(np.quantile(positive, 0.05)) if (values == 0).any() else 0.0
