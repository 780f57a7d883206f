"""Controllare e correggere le probabilità di un classificatore a due classi."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lib._arrays import Indices, Vector, as_vector, check_count, check_same_rows


@dataclass(frozen=True)
class Reliability:
    """Per ogni gruppo: la probabilità media, la quota di positivi, le righe.

    `low` e `high` sono gli estremi dell'intervallo di Wilson al 95% per la quota.
    """

    predicted: Vector
    observed: Vector
    count: Indices
    low: Vector
    high: Vector


def reliability_curve(y: ArrayLike, p: ArrayLike, n_bins: int = 10) -> Reliability:
    """Confronta le probabilità `p` con gli esiti `y` (0 o 1), in gruppi di pari righe.

    Le probabilità uguali restano insieme: i gruppi possono essere meno di `n_bins`.
    """
    y, p = as_vector(y, "y"), as_vector(p, "p")
    check_same_rows(y=y, p=p)
    check_count(n_bins, "n_bins")
    if not np.isin(y, (0, 1)).all() or p.min() < 0 or p.max() > 1:
        raise ValueError("y deve contenere solo 0 e 1, p solo numeri tra 0 e 1.")
    edges = np.quantile(p, np.arange(1, n_bins) / n_bins)
    _, group, n = np.unique(
        np.searchsorted(edges, p), return_inverse=True, return_counts=True
    )
    predicted, observed = np.bincount(group, p) / n, np.bincount(group, y) / n
    z = 1.959964
    center = (n * observed + z**2 / 2) / (n + z**2)
    half = z * np.sqrt(n * observed * (1 - observed) + z**2 / 4) / (n + z**2)
    low, high = np.clip(center - half, 0, observed), np.clip(center + half, observed, 1)
    return Reliability(predicted, observed, n, low, high)


def isotonic_regression(scores: ArrayLike, y: ArrayLike) -> tuple[Vector, Vector]:
    """La funzione non decrescente dei punteggi più vicina a `y`, ai minimi quadrati.

    Restituisce i punteggi distinti, in ordine, e il valore in ciascuno; su punteggi
    nuovi si usa `np.interp(nuovi, punteggi, valori)`.
    """
    scores, y = as_vector(scores, "scores"), as_vector(y, "y")
    check_same_rows(scores=scores, y=y)
    knots, group = np.unique(scores, return_inverse=True)
    blocks: list[tuple[float, int, int]] = []  # media, righe, punteggi distinti
    for total, rows in zip(np.bincount(group, y), np.bincount(group), strict=True):
        width = 1
        # Pool adjacent violators: finché il blocco precedente è più alto, si fondono.
        while blocks and blocks[-1][0] > total / rows:
            mean, more_rows, more_width = blocks.pop()
            total += mean * more_rows
            rows += more_rows
            width += more_width
        blocks.append((total / rows, rows, width))
    means, _, widths = zip(*blocks, strict=True)
    return knots, np.repeat(means, widths)
