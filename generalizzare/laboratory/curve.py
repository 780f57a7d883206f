"""La curva di apprendimento di un candidato: servirebbero più righe?"""

from dataclasses import replace

import numpy as np
import pandas as pd

from generalizzare.laboratory.comparison import Comparison, cross_forecasts
from generalizzare.laboratory.scores import losses
from generalizzare.laboratory.split import can_train


def learning_curve(comparison: Comparison, name: str) -> pd.DataFrame:
    """L'errore di validazione: una riga per fold, una colonna per taglia del training.

    Le righe si tolgono come sono state divise: le più vecchie, un gruppo alla volta,
    oppure a caso.
    """
    problem, split = comparison.problem, comparison.split
    turn = np.random.default_rng([split.seed, 3]).permutation(len(problem.y))
    if problem.times is not None:
        turn = -problem.times.rank().to_numpy()
    elif split.together is not None:
        turn = turn[pd.factorize(split.together)[0]]
    queues = [(a[np.argsort(turn[a], kind="stable")], b) for a, b in split.folds]
    one, curve = {name: comparison.candidates[name]}, {}
    for share in (1 / 8, 1 / 4, 1 / 2):
        folds = [(np.sort(a[: int(share * len(a))]), b) for a, b in queues]
        if all(can_train(problem, a) for a, _ in folds):
            made = cross_forecasts(problem, replace(split, folds=folds), one)[name]
            curve[np.mean([len(a) for a, _ in folds])] = [
                losses(problem.Y[b], predicted).mean()
                for (_, b), predicted in zip(folds, made, strict=True)
            ]
    curve[np.mean([len(a) for a, _ in split.folds])] = list(comparison.errors[name])
    return pd.DataFrame(curve)
