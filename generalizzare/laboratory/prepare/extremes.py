"""Riconoscere in una colonna di numeri le code lunghe e i valori fuori scala."""

import re
from itertools import product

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
    valore negativo isolato o una fila di nove. Fino a tre possono stare vicini, come
    97, 98 e 99 in un questionario. Una fila di nove fuori scala è un codice anche se
    non si ripete; tra pochi valori, lo è qualunque numero fuori scala che si ripete.
    """
    distinct, counts = np.unique(values[np.isfinite(values)], return_counts=True)
    many = len(distinct) > limit.FEW_VALUES
    # Tra pochi valori 9,9 è un prezzo di listino.
    all_nines = r"-?9+\.[09]+" if many else r"-?9+\.0"
    for size, side in product(range(1, min(4, len(distinct) - 1)), (1, -1)):
        codes, others = np.split(distinct[::side], [size])
        count, near = counts[::side][:size].min(), counts[::side][size:]
        gap = abs(codes[-1] - others[0])
        nines = re.fullmatch(all_nines, str(float(codes[0]))) is not None
        far = len(others) >= limit.FEWEST_UNITS and gap > limit.FAR * np.ptp(others)
        rare = count < limit.SPIKE and not (far and nines)
        if 0 in codes or rare or np.ptp(codes) > gap:
            continue
        sunk = max(codes) < 0 and (min(others) >= 0 or gap > limit.SUNK * others.std())
        shaped = sunk or (nines and gap > 1)
        # Con un codice a ciascun estremo, l'altro non deve allargare il metro.
        apart = gap >= abs(others[-2 if many else -1] - others[0])
        usual = [n for value, n in zip(others, near, strict=True) if value != 0]
        spike = count > limit.SPIKE * max(usual[: limit.SPIKE])
        if (apart and (many or shaped or far)) or (many and shaped and spike):
            return (*map(float, codes), *missing_codes(values[~np.isin(values, codes)]))
    return _nines_inside(distinct, counts) if many else ()


def _nines_inside(distinct: Values, counts: NDArray[np.intp]) -> tuple[float, ...]:
    """Un 999 in mezzo ai valori veri, come tra redditi o distanze.

    Lì nessun salto lo isola, e spiccare sui vicini non basta: lo fa anche un prezzo
    di listino. Deve spiccare su tutti gli altri valori, zero a parte.
    """
    *_, second, first = np.argsort(counts * (distinct != 0))
    code = float(distinct[first])
    spike = counts[first] > limit.SPIKE * counts[second]
    return (code,) if spike and re.fullmatch(r"99+\.0", str(code)) else ()


def without_extremes(values: Values) -> Values:
    """`values`, con le due code riportate al bordo degli altri."""
    return np.clip(values, *bulk(values, limit.TAIL))


def has_isolated_zeros(values: Values) -> bool:
    """Se ci sono zeri in una misura che altrimenti non si avvicina mai allo zero.

    Una superficie o una spesa può essere piccola, e quindi anche nulla; la pressione
    del sangue no.
    """
    positive, zeros = values[values > 0], np.sum(values == 0)
    if (values < 0).any() or not limit.SPIKE <= zeros <= limit.MOST_ZEROS * len(
        positive
    ):
        return False
    return bool(
        len(np.unique(positive)) > limit.MEASURED_VALUES
        and bulk(positive, limit.TAIL)[0] > limit.ZERO_GAP * np.median(positive)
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
