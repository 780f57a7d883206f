"""Il modello finale, e le sue previsioni accanto alle righe nuove."""

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from generalizzare.laboratory.evaluate.candidates import Candidate
from generalizzare.laboratory.evaluate.fitting import steadily
from generalizzare.laboratory.evaluate.split import inseparable
from generalizzare.laboratory.predict.intervals import Intervals
from generalizzare.laboratory.prepare.features import Features
from generalizzare.laboratory.prepare.problem import Problem


@steadily()
def final_model(problem: Problem, candidate: Candidate) -> Pipeline:
    """Il candidato, addestrato su tutte le righe: anche il test, e fuori campione."""
    problem = problem.whole or problem
    y, original = problem.y, problem.table[problem.y.name]
    if problem.classification and original.dtype.kind in "biuf":
        # Se le classi erano 0 e 1, o vero e falso, il modello risponde così.
        if original.dtype.kind == "b":
            y = original.astype(bool)
        elif (original % 1 == 0).all():
            y = original.astype("int64")
    needed = {*problem.variables, *candidate.encoder.carry}
    if candidate.encoder.season is not None:
        needed.add(candidate.encoder.season[0])
    steps = [
        ("colonne", Features(tuple(r for r in problem.recipes if r.name in needed))),
        ("codifica", clone(candidate.encoder)),
        ("modello", clone(candidate.model)),
    ]
    groups = inseparable(problem)[0]
    return Pipeline(steps).fit(problem.table, y.to_numpy(), codifica__groups=groups)


@steadily()
def predictions(
    model: Pipeline, intervals: Intervals | None, table: pd.DataFrame
) -> pd.DataFrame:
    """`previsione`, poi `basso` e `alto` oppure una probabilità per classe."""
    X = model[0].transform(table)
    made = model[1:].predict(X)
    result = pd.DataFrame({"previsione": made}, index=table.index)
    if intervals is None:
        names = [f"probabilità {_yes_or_no(label)}" for label in model.classes_]
        result[names] = model[1:].predict_proba(X)
    else:
        result["basso"], result["alto"] = intervals.around(X, made)
    return result


def beside(table: pd.DataFrame, result: pd.DataFrame, unit: str = "") -> pd.DataFrame:
    """Le colonne originali e poi le previsioni, rinominate se il nome è già preso.

    `unit` è l'unità del target. Se è "%" la portano anche le previsioni, perché in un
    foglio di calcolo 7,5% vale 0,075.
    """
    joined, decimals = table.copy(), 4
    if "basso" in result:  # le cifre molto più fini dell'intervallo sono rumore
        width = (result["alto"] - result["basso"]).min()
        decimals = 10 - min(int(np.log10(result.abs().max(axis=None) or 1)), 0)
        if width > 0:
            decimals = int(np.clip(4 - int(np.log10(width)), 0, decimals))
    for name, column in result.round(decimals).items():
        while name in joined:
            name += " (modello)"
        if unit == "%" and "basso" in result:
            joined[name] = [f"{v:.{decimals}f}%".replace(".", ",") for v in column]
            joined.attrs.setdefault("formats", {})[name] = ("0.00%",) * len(joined)
        else:
            joined[name] = column.map(_yes_or_no).to_numpy()
    return joined


def _yes_or_no(value: object) -> object:
    """Vero e falso come li scrive chi compila una tabella."""
    return ("sì" if value else "no") if isinstance(value, bool | np.bool_) else value
