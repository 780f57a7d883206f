"""I controlli da fare su una tabella prima di credere a un modello."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from generalizzare.laboratory.columns import empty_cells, is_counter, is_text
from generalizzare.laboratory.extremes import fences, has_isolated_zeros
from generalizzare.laboratory.findings import Finding
from generalizzare.laboratory.problem import Problem
from generalizzare.laboratory.subjects import MANY_VALUES, named_like_a_subject
from generalizzare.laboratory.wording import amount, listed
from generalizzare.tables.report import quote, some


def inspect(problem: Problem) -> list[Finding]:
    """Le decisioni di `pose_problem` e ciò che insospettisce nelle righe rimaste.

    Cerca contatori, righe ordinate, classi rare, valori fuori scala, zeri al posto
    di dati mancanti e celle vuote.
    """
    checks = (_counters, _order, _rare, _extremes, _far_values, _zeros, _gaps)
    return [*problem.findings, *(found for check in checks for found in check(problem))]


def audit(problem: Problem) -> list[Finding]:
    """Ciò che trova `inspect`, più un cenno ai possibili gruppi e ai doppioni.

    Serve a chi divide le righe da sé: `analyze` i gruppi li misura, e i doppioni
    li tiene dalla stessa parte.
    """
    return [*inspect(problem), *_groups(problem), *_duplicates(problem)]


def _counters(problem: Problem) -> Iterator[Finding]:
    known = [*problem.time_columns(), *problem.trusted]
    dates = [recipe.name for recipe in problem.recipes if recipe.kind == "data"]
    names = [
        name
        for name, column in problem.X.items()
        if name not in known + dates and is_counter(column)
    ]
    if names:
        text = (
            f"In {listed(names)} ogni riga ha un intero diverso, come in un contatore."
            " Se numera le righe va in ESCLUDI; se misura il tempo, in TEMPO."
        )
        yield Finding("Possibili identificativi", text, warning=True)


def _groups(problem: Problem) -> Iterator[Finding]:
    if problem.groups is not None:
        return
    names = [
        name
        for name, column in problem.X.items()
        if not column.is_unique
        and column.nunique() > (4 if named_like_a_subject(name) else MANY_VALUES)
        and (is_text(column) or named_like_a_subject(name))
    ]
    if names:
        text = (
            f"In {listed(names)} molti valori tornano su più righe. Se indicano "
            "clienti, pazienti o simili, e vuoi prevederne di nuovi, serve GRUPPO."
        )
        yield Finding("Possibili gruppi", text, warning=True)


def _duplicates(problem: Problem) -> Iterator[Finding]:
    parts = [problem.X, problem.y, problem.groups, problem.times]
    copies = pd.concat(parts, axis=1, ignore_index=True).duplicated()
    if copies.any():
        text = (
            f"Righe uguali a una precedente, nel target e nelle colonne usate: "
            f"{copies.sum()} su {len(copies)}. Se sono copie e non casi distinti, il "
            "modello può ritrovarle nel test: scrivi TOGLI_DOPPIONI = True."
        )
        yield Finding("Doppioni", text, warning=copies.mean() > 0.01)


def _order(problem: Problem) -> Iterator[Finding]:
    if problem.times is not None or problem.groups is not None:
        return
    Y = problem.ranks(slice(None))
    # In un ordine casuale l'autocorrelazione oscilla di circa 1/√m attorno a zero.
    if np.sum(Y[1:] * Y[:-1]) / np.sum(Y**2) > max(0.2, 4 / np.sqrt(len(Y))):
        text = (
            "Righe vicine nel file hanno target simili. Se è solo un ordinamento non "
            "fa danni, perché le mescoleremo; se dipende dal tempo o da righe che "
            "vanno insieme, servono TEMPO o GRUPPO."
        )
        yield Finding("Righe ordinate", text, warning=True)


def _rare(problem: Problem) -> Iterator[Finding]:
    if not problem.classification:
        return
    counts = problem.y.value_counts().sort_index()
    rare = counts[(counts < 20) | (counts < counts.max() / 10)]
    if len(rare):
        text = (
            f"Gli esempi di {listed(rare.index)} sono pochi ({rare.sum()} su "
            f"{counts.sum()}). Un modello può ignorarli e sembrare accurato: alla "
            "fine guarda il risultato classe per classe."
        )
        yield Finding("Classi rare", text, warning=True)


def _extremes(problem: Problem) -> Iterator[Finding]:
    if problem.classification:
        return
    squares = (problem.y - problem.y.mean()) ** 2
    if squares.nlargest(3).sum() > squares.sum() / 2:
        text = (
            f"Tre sole righe fanno più di metà della varianza di "
            f"{quote(problem.y.name)}: l'errore medio dipende molto da dove capitano. "
            "Controlla che non siano sbagli."
        )
        yield Finding("Valori estremi", text, warning=True)


def _far_values(problem: Problem) -> Iterator[Finding]:
    numbers = problem.X.select_dtypes("number")
    dates = [recipe.name for recipe in problem.recipes if recipe.kind == "data"]
    columns = [numbers[name] for name in numbers if name not in dates]
    far = []
    for column in columns + [problem.y] * (not problem.classification):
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
    names = [
        f"{quote(name)} ({(column == 0).sum()})"
        for name, column in problem.X.select_dtypes("number").items()
        if name not in problem.trusted and has_isolated_zeros(column.to_numpy())
    ]
    if names:
        text = (
            f"Ci sono zeri lontani da tutti gli altri valori in {some(names)}. Spesso "
            "stanno per «non misurato»: se è così, svuota quelle celle."
        )
        yield Finding("Zeri sospetti", text, warning=True)


def _gaps(problem: Problem) -> Iterator[Finding]:
    empty = empty_cells(problem.X).any()
    if empty.any():
        text = (
            f"Ce ne sono in {listed(empty.index[empty])}. Le righe restano: la "
            "pipeline riempie i vuoti e ricorda dov'erano."
        )
        yield Finding("Celle vuote", text)
