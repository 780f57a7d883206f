"""La seconda misura su più variabili insieme: il target è un conto fatto con loro?"""

from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations

import numpy as np
import pandas as pd

from generalizzare.laboratory import thresholds as limit
from generalizzare.laboratory.prepare.extremes import Values
from generalizzare.laboratory.prepare.problem import Problem, Rows
from lib.subsets import forward_path

Formula = tuple[list[str], str]
Term = tuple[tuple[str, ...], Values]  # da quali variabili viene, e quanto vale


def cut_from(values: Values, labels: Rows, bands: int) -> bool:
    """Se, in ordine di `values`, le `labels` formano al più `bands` fasce.

    Si concede qualche eccezione agli arrotondamenti.
    """
    others = len(labels) - np.bincount(labels).max()
    # A pari valore decide il caso, e non l'ordine del file.
    order = np.lexsort((np.random.default_rng(0).random(len(values)), values))
    changes = np.count_nonzero(np.diff(labels[order]))
    return bool(
        others >= limit.FEWEST_MARKED and changes < bands + (1 - limit.EXACT) * others
    )


def revealing_pair(problem: Problem, numbers: pd.DataFrame) -> Formula | None:
    """Due variabili tra le prime che, combinate in un numero, danno le classi."""
    labels = problem.Y[numbers.index].argmax(axis=1)
    for first, second in combinations(numbers.columns[: limit.MOST_PAIRED], 2):
        a, b = numbers[first], numbers[second]
        for how, column in {
            "la differenza tra": a - b,
            "la somma di": a + b,
            "il rapporto tra": a / b.mask(b == 0),
            "il prodotto di": a * b,
        }.items():
            if cut_from(column.to_numpy(), labels, len(problem.classes)):
                return [first, second], how
    return None


def exact_formula(problem: Problem, numbers: pd.DataFrame) -> Formula | None:
    """Le variabili che danno il target a meno degli arrotondamenti.

    Un errore piccolo non basta: uno strumento preciso ha pur sempre del rumore.
    """
    y = problem.Y[numbers.index, 0]
    tolerance = np.maximum(limit.FORMULA_RESIDUAL * y.std(), _rounding(y))
    terms: list[Term] = [((n,), c.fillna(0).to_numpy()) for n, c in numbers.items()]
    if names := _few_terms(terms, y, tolerance):
        return names, "una somma pesata di"
    # Sui logaritmi un prodotto diventa una somma, e la tolleranza una proporzione.
    positive = y > 0
    if positive.mean() >= limit.ALMOST_ALL:
        factors = list(_factors(numbers[positive]))
        share = tolerance[positive] / y[positive]
        if names := _few_terms(factors, np.log(y[positive]), share):
            return names, "moltiplicare o dividere"
    # Come in una fattura: quantità per prezzo, più le spese.
    pairs = combinations(terms[: limit.MOST_PAIRED], 2)
    products = [(first + second, a * b) for (first, a), (second, b) in pairs]
    if names := _few_terms(terms + products, y, tolerance):
        return names, "moltiplicare e sommare"
    return None


def _rounding(y: Values) -> Values:
    """Di quanto può essere stato arrotondato ogni valore: 74 più di 63,32.

    È metà della sua ultima cifra diversa da zero, o del passo della colonna se è più
    largo.
    """
    last = [Decimal(f"{value:.12g}").normalize().as_tuple().exponent for value in y]
    step = np.diff(np.unique(y)).min(initial=np.ptp(y))
    return np.maximum(10.0 ** np.array(last) * (y != 0), step) / 2


def _factors(numbers: pd.DataFrame) -> Iterator[Term]:
    """I logaritmi di ogni variabile, anche letta come uno sconto o un rincaro."""
    for name, column in numbers.items():
        x = column.fillna(column.median()).to_numpy()
        whole = 1 if x.max() <= 1 else 100
        rates = [whole - x, whole + x] if x.min() >= 0 and x.max() < whole else []
        yield from (((name,), np.log(v)) for v in [x, *rates] if v.min() > 0)


def _few_terms(terms: list[Term], y: Values, tolerance: Values) -> list[str]:
    """Aggiunge un termine alla volta, finché ai minimi quadrati non avanza nulla.

    Ogni scarto si misura nella tolleranza della sua riga: altrimenti i valori molto
    arrotondati sposterebbero il conto lontano da quelli precisi.
    """
    if not terms or not np.ptp(y):
        return []
    X = np.column_stack([values for _, values in terms])
    X, y = (v - np.average(v, axis=0, weights=tolerance**-2) for v in (X, y))
    most = min(limit.MOST_TERMS, len(y) // limit.FEWEST_TO_TRAIN)
    scaled = X / tolerance[:, None], y / tolerance
    for weights in forward_path(*scaled, max_size=most, fit_intercept=False).coef:
        left = y - X @ weights
        close = np.mean(np.abs(left) <= tolerance) > limit.STRONG
        if close and left.var() < (1 - limit.EXACT) * y.var():
            # Un termine preso all'inizio può essere diventato inutile.
            parts = pd.Series(np.abs(weights) * X.std(axis=0))
            needed = parts[parts > left.std() + 1e-9 * y.std()]
            order = needed.sort_values(ascending=False).index
            return list(dict.fromkeys(name for j in order for name in terms[j][0]))
    return []
