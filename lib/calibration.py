"""Controllare e correggere le probabilità di un classificatore a due classi."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lib._arrays import Indices, Vector, as_vector, check_count, check_same_rows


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


def pool_adjacent_violators(totals: Vector, counts: Indices) -> Vector:
    """Rende non decrescenti le medie totals / counts, fondendo quelle fuori ordine.

    Per ogni punteggio, dal più basso al più alto, `counts` conta le osservazioni e
    `totals` somma i loro y. Con un'osservazione per punteggio, per esempio, gli
    esiti 0, 1, 0, 1 diventano 0, ½, ½, 1.
    """
    blocks: list[tuple[float, int, int]] = []  # media, osservazioni, punteggi riuniti

    for total, count in zip(totals, counts, strict=True):
        width = 1

        # Finché il blocco precedente ha una media più alta, i due diventano uno.
        while blocks and blocks[-1][0] > total / count:
            previous_mean, previous_count, previous_width = blocks.pop()
            total += previous_mean * previous_count
            count += previous_count
            width += previous_width

        blocks.append((total / count, count, width))

    means, _, widths = zip(*blocks, strict=True)
    return np.repeat(means, widths)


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

    knots, group = np.unique(scores, return_inverse=True)
    totals = np.bincount(group, y).astype(float)
    counts = np.bincount(group)
    return knots, pool_adjacent_violators(totals, counts)


def _wilson_interval(share: Vector, n: Indices) -> tuple[Vector, Vector]:
    """L'intervallo di Wilson al 95% per una quota misurata su n osservazioni."""
    z = 1.959964
    center = (n * share + z**2 / 2) / (n + z**2)
    half = z * np.sqrt(n * share * (1 - share) + z**2 / 4) / (n + z**2)
    return np.clip(center - half, 0, share), np.clip(center + half, share, 1)
