"""Il sopralluogo: ciò che nella tabella va controllato sul file, prima del modello."""

from collections.abc import Iterable, Iterator, Mapping

import pandas as pd

from generalizzare.laboratory.findings import Finding, Trap
from generalizzare.laboratory.prepare.extremes import fences, has_isolated_zeros
from generalizzare.laboratory.prepare.problem import Problem
from generalizzare.laboratory.wording import amount, apart, quote, some
from generalizzare.tables import Doubt

_WHERE = " Queste indicazioni vanno in `reading`."


def inspect(problem: Problem, doubts: Iterable[Doubt]) -> list[Finding]:
    """I dubbi della lettura, le decisioni di `pose_problem` e i valori insoliti."""
    whole = problem.whole or problem
    # Dei valori fuori scala parla già un altro avviso.
    used = {c.name: c[c.between(*fences(c.to_numpy()))] for c in _numbers(whole)}
    if whole.classification:
        used[whole.y.name] = whole.table[whole.y.name]
    unusual = *_far_values(whole), *_zeros(problem)
    return [*still_open(doubts, used), *problem.findings, *unusual]


def still_open(doubts: Iterable[Doubt], used: Mapping[str, pd.Series]) -> list[Finding]:
    """I dubbi della lettura, tranne quelli su valori che non sono tra gli `used`."""
    return [
        Finding("Lettura del file", doubt + _WHERE * ("=" in doubt.advice), True)
        for doubt in doubts
        if doubt.value is None or doubt.value in list(used.get(str(doubt.column), ()))
    ]


def _numbers(problem: Problem) -> list[pd.Series]:
    """Le colonne di numeri, target compreso, di cui il lettore non ha garantito."""
    columns = [problem.y] * (not problem.classification)
    columns += [problem.X[r.name] for r in problem.recipes if r.kind == "numero"]
    return [column for column in columns if column.name not in problem.settings.trust]


def _far_values(problem: Problem) -> Iterator[Finding]:
    far = []
    for column in _numbers(problem):
        low, high = fences(column.to_numpy())
        outside = (column < low) | (column > high)
        if outside.any():
            least, most = apart(*column[~outside].agg(["min", "max"]), digits=6)
            far.append(
                f"{quote(column.name)} vale "
                f"{some([amount(value, 6) for value in column[outside].unique()])} "
                f"(altrove da {least} a {most})"
            )
    if far:
        text = (
            f"In pochissime righe {some(far)}. Può essere una virgola fuori posto o "
            "un'altra unità di misura: controlla nel file."
        )
        yield Finding("Valori fuori scala", text, warning=True)


def _zeros(problem: Problem) -> Iterator[Finding]:
    zeros = {
        column.name: (column == 0).sum()
        for column in _numbers(problem)
        if has_isolated_zeros(column.to_numpy())
    }
    if names := [f"{quote(name)} ({count})" for name, count in zeros.items()]:
        text = (
            f"Ci sono zeri lontani da tutti gli altri valori in {some(names)}. Se "
            "stanno per «non misurato» svuota quelle celle, o il modello li prenderà "
            "per misure; se sono zeri veri, metti la colonna in `trust`."
        )
        # Nel target falsano anche l'errore: il dubbio va sciolto prima di fidarsene.
        if (target := problem.settings.target) in zeros:
            yield Trap("Zeri sospetti", text, remedy=("trust", target))
        else:
            yield Finding("Zeri sospetti", text, warning=True)
