"""Il sopralluogo: ciò che nella tabella va controllato sul file, prima del modello."""

import re
from collections.abc import Iterator

import pandas as pd

from generalizzare.laboratory.findings import Finding, Trap
from generalizzare.laboratory.prepare.extremes import fences, has_isolated_zeros
from generalizzare.laboratory.prepare.problem import Problem
from generalizzare.laboratory.wording import amount, quote, some


def inspect(problem: Problem, doubts: tuple[Finding, ...]) -> list[Finding]:
    """I dubbi della lettura, le decisioni di `pose_problem` e i valori insoliti."""
    found = [*problem.findings, *_far_values(problem), *_zeros(problem)]
    # Di un valore strano che la lettura ha solo tenuto parla chi ha deciso che farne.
    settled = " ".join(
        f.text for f in found if f.title.startswith(("Valori", "Codic", "Un codice"))
    )
    open_doubts = [
        doubt
        for doubt in doubts
        if "L'ho tenuto" not in doubt.text
        or re.findall("«.*?»", doubt.text)[0] not in settled
    ]
    return open_doubts + found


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
            usual = column[~outside]
            far.append(
                f"{quote(column.name)} vale "
                f"{some([amount(value, 6) for value in column[outside].unique()])} "
                f"(altrove da {amount(usual.min(), 6)} a {amount(usual.max(), 6)})"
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
