"""I metri con cui si giudica una previsione."""

import numpy as np
import pandas as pd
from scipy.stats import norm, rankdata
from scipy.stats import t as student

from generalizzare.laboratory.extremes import Values
from generalizzare.laboratory.problem import Matrix, Problem, Rows
from generalizzare.laboratory.timeline import changes


def losses(Y: Matrix, predicted: Matrix) -> Values:
    """Lo scarto al quadrato di ogni riga; per le classi è il punteggio di Brier."""
    squares = np.sum((Y - predicted) ** 2, axis=1)
    return squares / 2 if Y.shape[1] == 2 else squares  # due classi, un solo scarto


def as_error(problem: Problem, mean_loss: float) -> float:
    """Una perdita media come si riporta: l'RMSE, o il punteggio di Brier."""
    return float(mean_loss if problem.classification else np.sqrt(mean_loss))


def agreement(
    problem: Problem,
    parts: list[tuple[Rows, Matrix]],
    together: pd.Series | None,
    series: Rows | None,
) -> float:
    """Di quanti errori standard le previsioni ordinano le righe meglio del caso.

    Guarda solo i ranghi, quindi nessun valore estremo può decidere. Con il tempo
    guarda le variazioni: due serie qualsiasi possono salire insieme per anni.
    """
    products, units = [], []
    for rows, predicted in parts:
        Y = problem.Y[rows]
        if series is not None:
            Y, predicted = (changes(v, problem, rows, series) for v in (Y, predicted))
        if len(Y):
            products.append(np.sum(_centred(Y) * _centred(predicted), axis=1))
            units.append(rows)
    if not products:
        return 0.0
    sums = np.concatenate(products)
    if together is not None and series is None:
        sums = np.bincount(pd.factorize(together.iloc[np.concatenate(units)])[0], sums)
    if len(sums) < 3 or not sums.std():
        return 0.0
    t = sums.mean() / (sums.std(ddof=1) / np.sqrt(len(sums)))
    # Due variazioni consecutive hanno un valore in comune: la varianza cresce di metà.
    t /= 1 if series is None else np.sqrt(1.5)
    return float(norm.isf(np.clip(student.sf(t, len(sums) - 1), 1e-300, 1 - 1e-16)))


def _centred(values: Matrix) -> Matrix:
    return rankdata(values, axis=0) / (len(values) + 1) - 0.5
