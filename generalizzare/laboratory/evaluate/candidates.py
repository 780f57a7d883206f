"""Chi è in gara: le regole ingenue, poi i modelli a partire dal più semplice."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import (
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
)
from sklearn.linear_model import LassoCV, LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

from generalizzare.laboratory import thresholds as limit
from generalizzare.laboratory.evaluate.encoding import Encoder
from generalizzare.laboratory.evaluate.naive import FirstColumn, FromLastLevel, Repeat
from generalizzare.laboratory.evaluate.regressors import OnLogarithm, on_the_bulk
from generalizzare.laboratory.evaluate.timeline import (
    clock_columns,
    cycles,
    lag_column,
    series_columns,
)
from generalizzare.laboratory.prepare.extremes import has_heavy_tails, is_skewed
from generalizzare.laboratory.prepare.problem import Matrix, Problem, Rows


@dataclass(frozen=True, eq=False)
class Candidate:
    """Un modo di preparare le colonne e un modello, ancora da addestrare."""

    encoder: Encoder
    model: Any

    def without(self, columns: Collection[str]) -> "Candidate":
        """Lo stesso candidato, privato di alcune colonne."""
        use = tuple(name for name in self.encoder.use if name not in columns)
        season = self.encoder.season
        if season is not None and season[0] in columns:
            season = None
        return Candidate(replace(self.encoder, use=use, season=season), self.model)

    def tuned(self, **values: float) -> "Candidate":
        """Lo stesso candidato con altri iperparametri, ovunque stiano annidati."""
        model = clone(self.model)
        paths = {path: path.rpartition("__")[2] for path in model.get_params()}
        model.set_params(
            **{p: values[key] for p, key in paths.items() if key in values}
        )
        return Candidate(self.encoder, model)


def constant_rules(problem: Problem, work: Rows) -> dict[str, Candidate]:
    """Le regole che danno a tutte le righe la stessa risposta."""
    if problem.classification:
        return {
            "le frequenze delle classi": Candidate(
                Encoder(classification=True), DummyClassifier()
            )
        }
    rules = {"la media": Candidate(Encoder(), DummyRegressor())}
    if problem.has_long_tails(work):
        # Senza questa rivale, per battere la media basterebbe ignorare gli estremi.
        calm = on_the_bulk(DummyRegressor())
        rules["la media senza gli estremi"] = Candidate(Encoder(), calm)
    return rules


def time_rules(problem: Problem, work: Rows) -> dict[str, Candidate]:
    """Le regole che ripetono il passato, serie per serie; nessuna senza un tempo."""
    if problem.time is None:
        return {}
    classes = problem.classification
    carry = problem.time, *series_columns(problem, work)
    encoder = Encoder(classification=classes, carry=carry)
    rules = {
        "l'ultimo valore": Candidate(encoder, Repeat(classes)),
        "la media recente": Candidate(encoder, Repeat(classes, recent=limit.RECENT)),
    }
    for name, cycle in cycles(problem, work).items():
        rules[f"la stessa stagione ({name})"] = Candidate(
            encoder, Repeat(classes, cycle)
        )
    if lag := lag_column(problem, work):
        # Una colonna dà al modello il valore di ieri: deve averlo anche la regola.
        rules["il valore precedente"] = Candidate(Encoder(carry=(lag,)), FirstColumn())
    return rules


def line_up(problem: Problem, work: Rows) -> dict[str, Candidate]:
    """I modelli adatti al problema; per sceglierli guarda solo le righe di lavoro."""
    classes, y = problem.classification, problem.Y[work, 0]
    series = not classes and problem.time is not None
    heavy = not classes and has_heavy_tails(y)
    positive = not classes and (problem.whole or problem).y.min() >= 0
    skewed = positive and is_skewed(y)

    # Ciò che avanza con il tempo arriva solo a una retta: un albero non lo prolunga.
    clocks = clock_columns(problem, work)
    use = tuple(
        c for made in problem.variables.values() for c in made if c not in clocks
    )
    trees = Encoder(use, classes, seed=problem.settings.seed)
    carry: tuple[str, ...] = ()
    if problem.time is not None:
        carry = problem.time, *series_columns(problem, work)
        if problem.table[problem.time].dtype.kind != "M":  # una data ha il calendario
            for cycle in cycles(problem, work).values():
                trees = replace(trees, season=(problem.time, cycle))
    plain = replace(trees, linear=True)
    timed = replace(plain, use=clocks + use)
    plain_logs, timed_logs = replace(plain, log=True), replace(timed, log=True)
    linear = _linear(problem, problem.X.shape[1])
    lasso = LassoCV(cv=3, eps=0.01, max_iter=200)
    terms = _product_terms(problem, use, work)
    # Se i prodotti sono troppi per le righe, se ne tengono solo alcuni.
    crowded = not classes and terms > len(work) / limit.FEWEST_TO_TRAIN
    factors, apart = partial(_factors, len(clocks)), replace(timed, clocks=clocks)
    products = make_pipeline(
        make_column_transformer(
            (PolynomialFeatures(include_bias=False), factors), remainder="passthrough"
        ),
        lasso if crowded else _linear(problem, terms),
    )
    low, deep = _boosting(problem, len(work), 2), _boosting(problem, len(work), 6)
    resumed = FromLastLevel(linear, len(carry))
    wide = len(use) > max(limit.FEW_CATEGORIES, len(work) / limit.FEWEST_TO_TRAIN)
    trend = series and bool(clocks)

    entries = [  # il nome, quando partecipa, la preparazione, il modello
        ("lineare", True, plain, linear),
        ("lasso", wide and not classes, plain, lasso),
        ("lineare senza estremi", heavy, plain, on_the_bulk(linear)),
        ("lineare sul logaritmo", skewed, plain_logs, OnLogarithm(linear)),
        ("lineare dall'ultimo livello", series, replace(plain, carry=carry), resumed),
        ("lineare con tendenza", classes and bool(clocks), timed, linear),
        ("tendenza dall'ultimo livello", trend, replace(timed, carry=carry), resumed),
        ("crescita percentuale", trend and positive, timed_logs, OnLogarithm(linear)),
        ("lineare con i prodotti", terms > 0 and not crowded, apart, products),
        ("lasso con i prodotti", crowded, apart, products),
        ("boosting basso", True, trees, low),
        ("boosting profondo", True, trees, deep),
        ("boosting sul logaritmo", skewed, trees, OnLogarithm(deep)),
    ]
    return {name: Candidate(*parts) for name, runs, *parts in entries if runs}


def boosting_rounds(problem: Problem) -> int:
    """Ogni classe vuole i suoi alberi: con molte classi, meno passi e più lunghi."""
    return int(np.clip(150 // max(len(problem.classes), 1), 20, 50))


def _factors(clocks: int, X: Matrix) -> Rows:
    """Da moltiplicare: le colonne dopo gli orologi; se troppe, non le indicatrici."""
    X = X[:, clocks:]
    if X.shape[1] <= limit.MOST_FACTORS:
        return clocks + np.arange(X.shape[1])
    graded = np.any((X.min(axis=0) < X) & (X.max(axis=0) > X), axis=0)
    return clocks + np.flatnonzero(graded)


def _product_terms(problem: Problem, use: tuple[str, ...], work: Rows) -> int:
    """Più o meno quante colonne ci sono con i prodotti; zero se costano troppo."""
    X = problem.X.iloc[work][list(use)]
    categories = X.select_dtypes("category")
    numbers = X.shape[1] - categories.shape[1]
    width = numbers + int(categories.nunique().sum())
    factors = width if width <= limit.MOST_FACTORS else numbers
    terms = width + factors * (factors + 1) // 2
    cells = terms * (problem.whole or problem).Y.size
    return terms * (0 < factors <= limit.MOST_FACTORS and cells <= limit.MOST_PRODUCTS)


def _linear(problem: Problem, width: int) -> Any:
    if not problem.classification:
        return Ridge()
    # Il metodo di Newton non teme le variabili correlate, ma costa quanto il cubo
    # del numero dei coefficienti.
    small = width * len(problem.classes) <= 100
    return LogisticRegression(
        solver="newton-cholesky" if small else "lbfgs", max_iter=300
    )


def _boosting(problem: Problem, rows: int, depth: int) -> Any:
    Kind = HistGradientBoostingRegressor
    if problem.classification:
        Kind = HistGradientBoostingClassifier
    rounds = boosting_rounds(problem)
    return Kind(
        max_depth=depth,
        max_iter=rounds,
        learning_rate=0.12 if rounds == 50 and rows <= limit.LARGE else 0.2,
        min_samples_leaf=int(np.clip(rows // 30, 3, 15)),
        max_bins=255 if rows > 1000 else 63,
        l2_regularization=1,
        early_stopping=False,
        random_state=problem.settings.seed,
    )
