"""Tutti i candidati sugli stessi fold, ognuno ben tarato, e la scelta di uno."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from generalizzare.laboratory import thresholds as limit
from generalizzare.laboratory.evaluate.candidates import (
    Candidate,
    boosting_rounds,
    constant_rules,
    line_up,
    time_rules,
)
from generalizzare.laboratory.evaluate.fitting import cross_forecasts
from generalizzare.laboratory.evaluate.paired import (
    Gain,
    error_of,
    gain_between,
    losses,
)
from generalizzare.laboratory.evaluate.split import Fold, Split, a_few
from generalizzare.laboratory.prepare.problem import Matrix, Problem

Progress = Callable[[list[Any]], Iterable[Any]]


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """Le previsioni nei fold di ogni concorrente: le regole ingenue, poi i modelli.

    `rules` sono i nomi delle regole, `constants` di quelle che ignorano il tempo.
    """

    problem: Problem
    split: Split
    candidates: dict[str, Candidate]
    forecasts: dict[str, Matrix]
    rules: list[str]
    constants: list[str]

    @cached_property
    def errors(self) -> pd.Series:
        """L'errore di validazione di ogni concorrente: RMSE o punteggio di Brier."""
        return pd.Series(
            {n: error_of(self.problem, f) for n, f in self.forecasts.items()}
        )

    @cached_property
    def baseline(self) -> str:
        """La migliore tra le risposte costanti."""
        return min(self.constants, key=self._typical)

    @cached_property
    def best_model(self) -> str:
        """Il modello più semplice tra quelli che reggono il confronto con il primo."""
        return self._simplest([n for n in self.candidates if n not in self.rules])

    @cached_property
    def best_rule(self) -> str:
        """La regola ingenua da battere."""
        return self._simplest(self.rules)

    @cached_property
    def chosen(self) -> str:
        """Il modello, oppure la regola ingenua se gli tiene testa."""
        return self._simplest([self.best_rule, self.best_model])

    def gain(self, name: str, rival: str) -> Gain:
        """Il guadagno di `name` su `rival` nei fold, con il suo intervallo."""
        pair = self.forecasts[name], self.forecasts[rival]
        return gain_between(self.problem, *pair, self.split.units)

    def _typical(self, name: str) -> float:
        return typical_loss(self.problem, self.forecasts[name], self.split.folds)

    def _simplest(self, names: list[str]) -> str:
        best = min(names, key=self._typical)
        return next(
            name
            for name in names
            if self._typical(best) >= (1 - limit.TIE) * self._typical(name)
            and not self.gain(best, name).real
        )


def compare(problem: Problem, split: Split, *, progress: Progress = iter) -> Comparison:
    """Tara ogni modello e lo misura nei fold, accanto alle regole ingenue."""
    constants = constant_rules(problem, split.work)
    rules = constants | time_rules(problem, split.work)
    candidates, forecasts = rules | line_up(problem, split.work), dict[str, Matrix]()

    def run(candidate: Candidate) -> Matrix:
        return cross_forecasts(problem, [candidate], split.folds, split.together)[0]

    def loss(name: str) -> float:
        return typical_loss(problem, forecasts[name], split.folds)

    for name in progress(list(candidates)):
        if name in rules or name.startswith(("boosting", "lasso")):
            forecasts[name] = run(candidates[name])
        else:
            candidates[name], made = tune_penalty(problem, split, candidates[name])
            complete = a_few(split.folds) is split.folds
            forecasts[name] = made if complete else run(candidates[name])

    # Anche i turni del boosting sono una griglia: se è in testa, la si allunga. Non su
    # una tabella grande con un albero per classe, dove costerebbe troppo.
    first = min(candidates, key=loss)
    costly = len(split.work) > limit.LARGE and len(problem.classes) > 2
    perfect = loss(first) <= limit.FLAT * loss(next(iter(constants)))
    if first.startswith("boosting") and not (costly or perfect):
        rounds = 2 * boosting_rounds(problem)
        longer = candidates[first].tuned(max_iter=rounds, learning_rate=0.25)
        made = run(longer)
        if typical_loss(problem, made, split.folds) < (1 - limit.TIE) * loss(first):
            candidates[first], forecasts[first] = longer, made
    return Comparison(
        problem, split, candidates, forecasts, list(rules), list(constants)
    )


def tune_penalty(
    problem: Problem, split: Split, candidate: Candidate
) -> tuple[Candidate, Matrix]:
    """Il candidato con la penalità migliore nei fold, e le sue previsioni lì.

    La griglia si allarga finché vince un suo estremo.
    """
    folds, made = a_few(split.folds), dict[int, Matrix]()

    def penalised(power: int) -> Candidate:
        return candidate.tuned(alpha=10.0**power, C=10.0**-power)

    powers = [-1, 0, 1, 2]
    while powers:
        new = cross_forecasts(problem, [*map(penalised, powers)], folds, split.together)
        made |= zip(powers, new, strict=True)
        tried = {power: typical_loss(problem, made[power], folds) for power in made}
        best, powers = min(tried, key=tried.__getitem__), []
        # Il punteggio di Brier ha già una scala: lì conta il calo in assoluto.
        scale = 1 if problem.classification else tried[best]
        for edge, way in (min(tried), -1), (max(tried), 1):
            falling = tried[edge - way] - tried[edge] > limit.FLAT * scale
            if falling and (edge == best or way < 0) and abs(edge) < 10:
                powers += [edge + way, edge + 2 * way]
    return penalised(best), made[best]


def typical_loss(problem: Problem, forecast: Matrix, folds: list[Fold]) -> float:
    """La perdita media dei fold; geometrica, se uno può pesare più di tutti gli altri.

    Succede con le code lunghe, e a una quantità nel tempo: il primo fold ha poco
    passato. Altrove un fold in cui il modello impazzisce deve farsi sentire.
    """
    means = np.array([losses(problem.Y[b], forecast[b]).mean() for _, b in folds])
    drifts = problem.time is not None and not problem.classification
    if not (drifts or problem.has_long_tails(np.concatenate(folds[-1]))):
        return float(means.mean())
    return float(np.exp(np.log(means + 1e-3 * means.mean() + 1e-300).mean()))
