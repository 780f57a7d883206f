"""Tutti i candidati sugli stessi fold, e la scelta di uno."""

import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from generalizzare.laboratory.candidates import BASELINE, Candidate, forecast, line_up
from generalizzare.laboratory.naive import Rule, constant_rules, time_rules
from generalizzare.laboratory.problem import Matrix, Problem, Rows
from generalizzare.laboratory.scores import agreement, losses
from generalizzare.laboratory.split import Split
from generalizzare.laboratory.timeline import in_time_order, series_numbers
from lib.validation import paired_comparison

Progress = Callable[[list[Any]], Iterable[Any]]


@dataclass(frozen=True, eq=False)
class Comparison:
    """Le previsioni di ogni candidato e di ogni regola ingenua, fold per fold.

    `constants` sono i nomi delle regole che ignorano anche il tempo.
    """

    problem: Problem
    split: Split
    candidates: dict[str, Candidate]
    rules: dict[str, Rule]
    constants: list[str]
    series: Rows | None
    forecasts: dict[str, list[Matrix]]

    @cached_property
    def errors(self) -> pd.DataFrame:
        """La perdita media: una riga per fold, una colonna per concorrente."""
        truths = [self.problem.Y[b] for _, b in self.split.folds]
        return pd.DataFrame(
            {
                name: [losses(*pair).mean() for pair in zip(truths, made, strict=True)]
                for name, made in self.forecasts.items()
            }
        )

    @cached_property
    def chosen(self) -> str:
        """Il nome del candidato scelto."""
        return choose(self)

    def lead(self, name: str, rival: str) -> tuple[float, float]:
        """Il vantaggio di `name` su `rival`, e il suo errore standard.

        Si confrontano i logaritmi degli errori: ogni fold pesa allo stesso modo,
        anche quello in cui è capitato un valore enorme.
        """
        floor = 1e-12 * self.errors[BASELINE].mean() + 1e-300
        first, second = (np.log(self.errors[n] + floor) for n in (rival, name))
        ratio = float(np.mean([len(b) / len(a) for a, b in self.split.folds]))
        paired = paired_comparison(first, second, ratio=ratio)
        return paired.difference, paired.corrected_error

    def gain(self, name: str, rivals: Iterable[str]) -> float:
        """La quota di errore che `name` toglie al miglior rivale, in un fold tipico."""
        return float(1 - np.exp(-min(self.lead(name, rival)[0] for rival in rivals)))

    def wins_every_fold(self, name: str, rivals: Iterable[str]) -> bool:
        """Se `name` sbaglia meno di tutti i `rivals` in ciascun fold."""
        return bool((self.errors[name] < self.errors[list(rivals)].min(axis=1)).all())

    def agreement(self, name: str) -> float:
        """Quanto le previsioni di `name` seguono il target: vedi `scores.agreement`."""
        rows = [b for _, b in self.split.folds]
        parts = list(zip(rows, self.forecasts[name], strict=True))
        return agreement(self.problem, parts, self.split.together, self.series)

    def wins_clearly(self, name: str, rivals: Iterable[str]) -> bool:
        """Se il vantaggio di `name` sui `rivals` non ha l'aria di un caso."""
        rivals = list(rivals)
        leads = [self.lead(name, rival) for rival in rivals]
        return name != BASELINE and (
            self.wins_every_fold(name, rivals)
            or all(lead > 2 * error for lead, error in leads)
            or (self.gain(name, rivals) > 0 and self.agreement(name) > 3.5)
        )

    def held_out(self, name: str) -> tuple[Rows, Matrix]:
        """Tutte le righe di validazione, con le previsioni di `name`."""
        rows = np.concatenate([b for _, b in self.split.folds])
        return rows, np.vstack(self.forecasts[name])


def choose(comparison: Comparison) -> str:
    """Il più semplice, tra chi batte la baseline, che non perde contro il migliore."""
    constants = comparison.constants

    def beats_the_baseline(name: str) -> bool:
        leads = [comparison.lead(name, rule) for rule in constants]
        ahead = all(lead > error for lead, error in leads)
        if comparison.problem.times is not None:  # qui i fold sono molto diversi
            ahead |= comparison.gain(name, constants) > 0.2
        return ahead or comparison.wins_clearly(name, constants)

    models = [name for name in comparison.candidates if name != BASELINE]
    admitted = [name for name in models if beats_the_baseline(name)]
    if not admitted:
        return BASELINE
    best = max(admitted, key=lambda name: comparison.lead(name, BASELINE)[0])

    def keeps_up(name: str) -> bool:
        lag, error = comparison.lead(best, name)
        return lag <= min(error, 0.1)  # entro un errore standard, e un decimo circa

    return next(name for name in admitted if keeps_up(name))


def compare(
    problem: Problem,
    split: Split,
    candidates: dict[str, Candidate] | None = None,
    *,
    progress: Progress = iter,
) -> Comparison:
    """Addestra ogni candidato in ogni fold, preparazione compresa."""
    candidates = candidates or line_up(problem, split)
    rules = constant_rules(problem, split.work)
    constants, series = list(rules), None
    if problem.times is not None:
        series = series_numbers(problem, split.work)
        rules |= time_rules(problem, split.work, series)
    forecasts = {n: [rule(a, b) for a, b in split.folds] for n, rule in rules.items()}
    forecasts |= cross_forecasts(problem, split, candidates, progress)
    return Comparison(problem, split, candidates, rules, constants, series, forecasts)


def cross_forecasts(
    problem: Problem,
    split: Split,
    candidates: dict[str, Candidate],
    progress: Progress = iter,
) -> dict[str, list[Matrix]]:
    """Per ogni candidato, le previsioni sulle righe di validazione di ogni fold."""
    forecasts: dict[str, list[Matrix]] = {name: [] for name in candidates}
    encoded: dict[int, tuple[Matrix, Matrix]] = {}
    # Su tabelle di questa taglia più thread si intralciano, e il risultato varierebbe.
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # ci pensa la validazione
        for (a, b), name in progress(list(product(split.folds, candidates))):
            if name == next(iter(candidates)):
                encoded.clear()
            a, candidate = in_time_order(problem, a), candidates[name]
            y, key = problem.y.iloc[a].to_numpy(), id(candidate.encoder)
            if key not in encoded:  # chi prepara allo stesso modo lo fa una volta sola
                encoder = clone(candidate.encoder)
                groups = None if split.together is None else split.together.iloc[a]
                seen = encoder.fit_transform(problem.X.iloc[a], y, groups)
                encoded[key] = seen, encoder.transform(problem.X.iloc[b])
            seen, new = encoded[key]
            model = clone(candidate.model).fit(seen, y)
            forecasts[name].append(forecast(model, new, problem))
    return forecasts
