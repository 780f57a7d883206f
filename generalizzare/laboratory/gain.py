"""Quanto un modello guadagna sulla baseline nel test, e con quale margine."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.stats import t as student


@dataclass(frozen=True)
class Gain:
    """La quota dell'errore della baseline tolta dal modello, con intervallo al 95%.

    Se il margine non si può stimare, `low` vale meno infinito.
    """

    value: float
    low: float
    high: float


def gain_over_baseline(model: ArrayLike, baseline: ArrayLike, units: ArrayLike) -> Gain:
    """Confronta le perdite di `model` e `baseline`, riga per riga.

    Le righe con lo stesso valore in `units` contano come una sola osservazione.
    L'intervallo è approssimato: metodo delta per un rapporto, con la t di Student.
    """
    model, baseline = _losses(model, "model"), _losses(baseline, "baseline")
    codes = pd.factorize(np.asarray(units), use_na_sentinel=False)[0]
    if not len(model) == len(baseline) == len(codes):
        raise ValueError(
            f"Il numero di righe non coincide: model ne ha {len(model)}, "
            f"baseline ne ha {len(baseline)}, units ne ha {len(codes)}."
        )
    if baseline.sum() == 0:
        return Gain(0.0, -np.inf, 0.0)
    ratio = float(model.sum() / baseline.sum())
    residuals = np.bincount(codes, model - ratio * baseline)
    n = len(residuals)
    if n < 2:
        return Gain(1 - ratio, -np.inf, 1.0)
    error = np.sqrt(n / (n - 1) * np.sum(residuals**2)) / baseline.sum()
    margin = float(student.ppf(0.975, n - 1) * error)
    return Gain(1 - ratio, 1 - ratio - margin, min(1 - ratio + margin, 1.0))


def _losses(values: ArrayLike, name: str) -> np.ndarray:
    losses = np.asarray(values, dtype=float)
    if losses.ndim != 1 or len(losses) == 0 or not np.isfinite(losses).all():
        raise ValueError(f"{name} deve essere un vettore non vuoto di numeri finiti.")
    return losses
