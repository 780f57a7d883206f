"""Le classi ottenute tagliando una quantità a fasce."""

import numpy as np
import pandas as pd

from generalizzare.laboratory.extremes import Values
from generalizzare.laboratory.problem import Matrix

_FEWEST_IN_BAND = 10


def separation(values: Matrix, Y: Matrix) -> Values:
    """Per ogni colonna, quanto bene delle soglie danno le classi `Y`: da 0 a 1."""
    if Y.shape[1] == 2:
        return _best_cut(values, Y[:, 0])
    labels, shares = Y.argmax(axis=1), Y.mean(axis=0)
    by_chance = len(Y) * (1 - np.sum(shares**2))
    if by_chance < 2 * _FEWEST_IN_BAND:
        return np.zeros(values.shape[1])
    # Messe in fila, delle fasce cambiano classe solo ai confini. I pari merito non
    # devono restare nell'ordine del file, che può essere quello delle classi.
    mixed = np.random.default_rng(0).permutation(len(Y))
    in_line = labels[mixed][np.argsort(values[mixed], axis=0, kind="stable")]
    turns = np.count_nonzero(np.diff(in_line, axis=0), axis=0)
    return 1 - (turns - np.count_nonzero(shares) + 1) / by_chance


def are_bands(column: pd.Series, y: pd.Series) -> bool:
    """Se i valori di `column` sono fasce di `y`: non si accavallano, e si toccano.

    Una categoria che sposta il target lascia gruppi sovrapposti, oppure staccati.
    """
    if not 2 <= column.nunique() <= 20 or y.nunique() < 20:
        return False
    bands = y.groupby(column).agg(["min", "max", "std", "size"]).sort_values("min")
    bands = bands[bands["size"] >= _FEWEST_IN_BAND]
    gaps = bands["min"].to_numpy()[1:] - bands["max"].to_numpy()[:-1]
    widths = bands["std"].rolling(2).min().to_numpy()[1:]
    return bool(len(gaps) and (gaps >= 0).all() and np.median(gaps - widths / 2) < 0)


def _best_cut(values: Matrix, y: Values) -> Values:
    """Per ogni colonna, quanta varianza di `y` (0 o 1) spiega la miglior soglia."""
    m = len(y)
    if min(y.sum(), m - y.sum()) < _FEWEST_IN_BAND:
        return np.zeros(values.shape[1])
    order = np.argsort(values, axis=0)
    ordered = np.take_along_axis(values, order, axis=0)
    left = np.arange(1, m)[:, None]
    between = np.cumsum((y - y.mean())[order], axis=0)[:-1] ** 2 / (left * (m - left))
    return np.where(ordered[1:] > ordered[:-1], between, 0).max(axis=0) / y.var()
