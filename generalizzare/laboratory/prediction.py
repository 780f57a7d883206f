"""Le previsioni su righe nuove, con il loro intervallo o le loro probabilità."""

from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from generalizzare.laboratory.candidates import train
from generalizzare.laboratory.comparison import Comparison
from generalizzare.laboratory.extremes import Values, log_shift
from generalizzare.laboratory.split import inseparable
from generalizzare.laboratory.trial import Trial
from lib.conformal import conformal_quantile

ALPHA = 0.1


def final_model(comparison: Comparison) -> Pipeline:
    """Il candidato scelto, addestrato su tutte le righe: test e fuori campione."""
    problem, split = comparison.problem, comparison.split
    if problem.whole is not None:
        problem = problem.whole
        split = replace(split, together=inseparable(problem)[0])
    y, original = problem.y, problem.table[problem.y.name]
    if problem.classification and original.dtype.kind in "biuf":
        # Se le classi erano 0 e 1, o vero e falso, il modello risponde così.
        if original.dtype.kind == "b":
            y = original.astype(bool)
        elif (original % 1 == 0).all():
            y = original.astype("int64")
    candidate = comparison.candidates[comparison.chosen]
    return train(candidate, problem, split, np.arange(len(y)), y)


def predictions(
    model: Pipeline, comparison: Comparison, trial: Trial, table: pd.DataFrame
) -> pd.DataFrame:
    """`previsione`, poi `basso` e `alto` oppure una probabilità per classe."""
    result = pd.DataFrame({"previsione": model.predict(table)}, index=table.index)
    if comparison.problem.classification:
        names = [f"probabilità {as_written(label)}" for label in model.classes_]
        result[names] = model.predict_proba(table)
        return result
    rows, predicted = comparison.held_out(comparison.chosen)
    rows = np.concatenate([rows, comparison.split.test])
    past = np.concatenate([predicted[:, 0], trial.predicted[:, 0]])
    y, new = comparison.problem.Y[rows, 0], result["previsione"].to_numpy()
    result["basso"], result["alto"] = interval(comparison, y, past, new)
    return result


def interval(
    comparison: Comparison, y: Values, past: Values, new: Values
) -> tuple[Values, Values]:
    """L'intervallo conforme attorno a `new`, dagli errori di `past` su righe non viste.

    Se il modello lavora sul logaritmo gli errori contano in proporzione, e
    l'intervallo si allarga con la previsione.
    """
    target = (comparison.problem.whole or comparison.problem).Y[:, 0]
    if comparison.candidates[comparison.chosen].encoder.log:
        shift = log_shift(target)
        ratios = (y + shift) / (past + shift)
        factor = np.exp(conformal_quantile(np.abs(np.log(ratios)), ALPHA))
        low, high = (new + shift) / factor - shift, (new + shift) * factor - shift
    else:
        radius = conformal_quantile(np.abs(y - past), ALPHA)
        low, high = new - radius, new + radius
    if target.min() >= 0:
        low = np.maximum(low, np.minimum(new, 0))
    return low, high


def beside(table: pd.DataFrame, result: pd.DataFrame) -> pd.DataFrame:
    """Le colonne originali e poi le previsioni, rinominate se il nome è già preso."""
    joined, decimals = table.copy(), 4
    if "basso" in result:  # le cifre molto più fini dell'intervallo sono rumore
        width = (result["alto"] - result["basso"]).min()
        decimals = max(0, 4 - int(np.log10(width))) if 0 < width < np.inf else 15
    for name, column in result.round(decimals).items():
        while name in joined:
            name += " (modello)"
        joined[name] = column.to_numpy()
    return joined


def as_written(value: object) -> object:
    """Vero e falso come li scrive chi compila una tabella."""
    return ("sì" if value else "no") if isinstance(value, bool | np.bool_) else value
