"""Controllare e correggere le probabilità di un classificatore a due classi."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lib._arrays import Indices, Vector, as_vector, check_count, check_same_rows

# La somma degli esiti di alcune osservazioni, e il loro numero.
Block = tuple[float, int]


@dataclass(frozen=True)
class Reliability:
    """Per ogni gruppo: la probabilità media, la quota di positivi, la numerosità.

    `low` e `high` sono gli estremi dell'intervallo di Wilson al 95% per la quota.
    """

    predicted: Vector
    observed: Vector
    count: Indices
    low: Vector
    high: Vector


def compare_by_group(y: Vector, p: Vector, n_bins: int) -> Reliability:
    """Raggruppa le probabilità simili, e conta quante volte l'evento è accaduto."""
    # I quantili dividono le osservazioni in gruppi ugualmente numerosi.
    edges = np.quantile(p, np.arange(1, n_bins) / n_bins)
    group = np.searchsorted(edges, p)
    members = [group == g for g in np.unique(group)]

    predicted = np.array([p[inside].mean() for inside in members])  # la promessa
    observed = np.array([y[inside].mean() for inside in members])  # i fatti
    count = np.array([inside.sum() for inside in members])

    low, high = _wilson_interval(observed, count)
    return Reliability(predicted, observed, count, low, high)


def pool_adjacent_violators(blocks: Iterable[Block]) -> list[Block]:
    """Unisce i blocchi vicini, finché lungo la fila le loro medie non scendono più.

    Un blocco è una coppia: la somma dei suoi esiti, e il numero delle osservazioni.
    """
    steps: list[Block] = []

    for total, count in blocks:
        while steps:
            previous_total, previous_count = steps[-1]
            if previous_total / previous_count <= total / count:
                break  # non c'è una discesa

            steps.pop()  # il blocco precedente entra in questo
            total += previous_total
            count += previous_count

        steps.append((total, count))

    return steps


def reliability_curve(y: ArrayLike, p: ArrayLike, n_bins: int = 10) -> Reliability:
    """Confronta le probabilità `p` con gli esiti `y` (0 o 1), gruppo per gruppo.

    I gruppi sono circa ugualmente numerosi. Le probabilità uguali restano insieme,
    quindi i gruppi possono essere meno di `n_bins`.
    """
    y, p = as_vector(y, "y"), as_vector(p, "p")
    check_same_rows(y=y, p=p)
    check_count(n_bins, "n_bins")
    if not np.isin(y, (0, 1)).all() or p.min() < 0 or p.max() > 1:
        raise ValueError("y deve contenere solo 0 e 1, p solo numeri tra 0 e 1.")
    return compare_by_group(y, p, n_bins)


def isotonic_regression(scores: ArrayLike, y: ArrayLike) -> tuple[Vector, Vector]:
    """La funzione non decrescente dei punteggi più vicina a `y`, ai minimi quadrati.

    Restituisce i punteggi distinti, in ordine, e il valore in ciascuno; su punteggi
    nuovi si usa `np.interp(nuovi, punteggi, valori)`.
    """
    scores, y = as_vector(scores, "scores"), as_vector(y, "y")
    check_same_rows(scores=scores, y=y)

    # Le osservazioni con lo stesso punteggio partono già nello stesso blocco.
    knots, group, counts = np.unique(scores, return_inverse=True, return_counts=True)
    steps = pool_adjacent_violators(zip(np.bincount(group, y), counts, strict=True))

    # Il valore di ogni osservazione in fila; ne basta uno per punteggio.
    totals, sizes = zip(*steps, strict=True)
    values = np.repeat(np.divide(totals, sizes), sizes)
    return knots, values[counts.cumsum() - 1]


def _wilson_interval(share: Vector, n: Indices) -> tuple[Vector, Vector]:
    """L'intervallo di Wilson al 95% per una quota misurata su n osservazioni."""
    z = 1.959964
    center = (n * share + z**2 / 2) / (n + z**2)
    half = z * np.sqrt(n * share * (1 - share) + z**2 / 4) / (n + z**2)
    return np.clip(center - half, 0, share), np.clip(center + half, share, 1)
