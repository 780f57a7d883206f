"""Dividere le righe: il test da una parte, le altre nei fold."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    StratifiedGroupKFold,
    StratifiedKFold,
    TimeSeriesSplit,
)

from generalizzare.laboratory.copies import copy_numbers, join_groups
from generalizzare.laboratory.findings import Finding
from generalizzare.laboratory.problem import Problem, Rows
from generalizzare.laboratory.settings import random_seed
from generalizzare.laboratory.wording import listed, one_line_errors
from generalizzare.tables.report import quote

Fold = tuple[Rows, Rows]

_FEWEST_TO_TRAIN = 10
_FEWEST_TO_TEST = 5


@dataclass(frozen=True, eq=False)
class Split:
    """Le righe di lavoro, i loro fold e il test.

    Le righe con lo stesso valore in `together` (un gruppo, o le copie di una riga)
    stanno sempre dalla stessa parte.
    """

    work: Rows
    test: Rows
    folds: list[Fold]
    together: pd.Series | None
    seed: int
    findings: tuple[Finding, ...] = ()


@one_line_errors()
def split_rows(problem: Problem, seed: int = 0) -> Split:
    """Stacca il test e divide il resto in fold, o spiega perché non si può."""
    seed, (together, found) = random_seed(seed), inseparable(problem)
    grouped, rows = replace(problem, groups=together), np.arange(len(problem.y))
    work, test = (divide(grouped, rows, seed) or [(rows, rows[:0])])[-1]
    folds = usable_folds(grouped, work, seed)
    found += check_split(problem, folds, test)
    return Split(work, test, folds, together, seed, tuple(found))


def inseparable(problem: Problem) -> tuple[pd.Series | None, list[Finding]]:
    """Le righe da tenere insieme, gruppi o copie, e ciò che c'è da dirne."""
    together, found = problem.groups, []
    if problem.times is None and (copies := copy_numbers(problem)) is not None:
        together = join_groups(copies, together)
        but, first = "", ""
        if copies.name is not None:
            but, first = f" tranne {quote(copies.name)}", "escludi quella colonna e "
        text = (
            f"Righe uguali a una precedente, nel target e nelle colonne usate{but}: "
            f"{copies.duplicated().sum()} su {len(copies)}. Tengo ogni riga dalla "
            "stessa parte delle sue copie, così il modello non può ritrovarla nel "
            f"test. Per contarla una volta sola {first}scrivi TOGLI_DOPPIONI = True."
        )
        found.append(Finding("Doppioni", text, copies.duplicated().mean() > 0.01))
    return together, found


def divide(problem: Problem, rows: Rows, seed: int, k: int = 5) -> list[Fold]:
    """Fino a k coppie (training, validazione), prese tra le righe date."""
    y, groups, times = problem.y.iloc[rows], problem.groups, problem.times
    mixed = {"shuffle": True, "random_state": seed}
    if times is not None:
        instants, when = np.unique(times.iloc[rows], return_inverse=True)
        if len(instants) < 3:
            return []
        cuts = TimeSeriesSplit(min(k, len(instants) - 1)).split(instants)
        pairs = [(np.isin(when, a), np.isin(when, b)) for a, b in cuts]
    elif groups is not None:
        who = pd.factorize(groups.iloc[rows])[0]
        if (n := who.max(initial=0) + 1) < 2:
            return []
        # Con migliaia di gruppi stratificare è lento, e serve a poco.
        stratify = problem.classification and n < 2000 and y.value_counts().min() >= k
        Kind = StratifiedGroupKFold if stratify else GroupKFold
        pairs = Kind(min(k, n), **mixed).split(rows, y, who)
    else:
        Kind = StratifiedKFold if problem.classification else KFold
        pairs = Kind(k, **mixed).split(rows, y)
    folds = [(rows[a], rows[b]) for a, b in pairs]
    if times is not None and groups is not None:
        folds = [_only_new_groups(groups, a, b, seed) for a, b in folds]
    return [(a, b) for a, b in folds if len(b)]


def usable_folds(problem: Problem, rows: Rows, seed: int) -> list[Fold]:
    """Le coppie di `divide` il cui training basta ad addestrare."""
    return [(a, b) for a, b in divide(problem, rows, seed) if can_train(problem, a)]


def _only_new_groups(groups: pd.Series, before: Rows, after: Rows, seed: int) -> Fold:
    """Valuta su un terzo dei gruppi presenti dopo, e li toglie dal passato."""
    present = np.unique(groups.iloc[after])
    drawn = np.random.default_rng([seed, 2]).permutation(present)[::3]
    new = groups.isin(drawn).to_numpy()
    return before[~new[before]], after[new[after]]


def can_train(problem: Problem, rows: Rows) -> bool:
    """Se `rows` bastano ad addestrare: almeno dieci, con due valori del target."""
    return len(rows) >= _FEWEST_TO_TRAIN and problem.y.iloc[rows].nunique() > 1


def check_split(problem: Problem, folds: Sequence[Fold], test: Rows) -> list[Finding]:
    """Rifiuta una suddivisione inservibile, e avvisa se è fragile."""
    if len(folds) < 2 or len(test) < _FEWEST_TO_TEST:
        raise ValueError(
            f"Troppo poche righe per questa suddivisione (fold utilizzabili: "
            f"{len(folds)}; righe di test: {len(test)}). Servono almeno 2 fold, con un "
            f"target che varia nel training, e {_FEWEST_TO_TEST} righe di test: "
            "aggiungi dati, oppure rivedi GRUPPO e TEMPO."
        )
    found = []
    if len(test) < 30:
        text = f"Con {len(test)} righe di test l'incertezza è grande, e mal stimata."
        found.append(Finding("Test piccolo", text, warning=True))
    if problem.groups is not None and (n := problem.groups.iloc[test].nunique()) < 5:
        text = f"Gruppi nel test: {n}. Per l'incertezza contano più delle righe."
        found.append(Finding("Pochi gruppi", text, warning=True))
    if problem.y.iloc[test].nunique() < 2:
        text = "Nel test il target ha sempre lo stesso valore: non può provare nulla."
        found.append(Finding("Test senza varietà", text, warning=True))
    if problem.classification:
        seen = {label for train, _ in folds for label in problem.y.iloc[train]}
        if odd := sorted(set(problem.y) - (seen & set(problem.y.iloc[test]))):
            text = (
                "Queste classi mancano dal training o dal test, e il verdetto non dice "
                f"se un modello può riconoscerle: {listed(odd)}."
            )
            found.append(Finding("Classi da una parte sola", text, warning=True))
    return found
