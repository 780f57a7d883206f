"""Each kind of exercise, solved from its statement alone and without our kernels."""

import re
from fractions import Fraction
from functools import partial
from itertools import count, product
from statistics import fmean, pvariance

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import brentq, minimize
from scipy.stats import binom, sem
from sklearn import ensemble, isotonic, linear_model, metrics, model_selection
from sklearn.utils.discovery import all_estimators, all_functions

from generalizzare.teaching.questions.kinds import KINDS
from tests.shelf import BOOK

STUDIES = [kind for kind in KINDS if isinstance(kind.draw, partial)]
SOLVED = [kind for kind in KINDS if kind not in STUDIES]


def numbers(text):
    found = re.findall(r"−?\d+(?:,\d+)?", text)
    return [float(n.replace(",", ".").replace("−", "-")) for n in found]


def lowest(objective, start):
    options = {"xatol": 1e-8, "fatol": 1e-14}
    return minimize(objective, start, method="Nelder-Mead", options=options).x


# Each solver gets the numbers of the text, the rows of the table, and the exercise.


def baseline_error(v, table, e):
    return metrics.mean_squared_error(v[4:], [fmean(v[:4])] * 3)


def diagnosis(v, table, e):
    floor, train, test = v
    return (
        "vicino" if test < 1.2 * floor else "rigido" if train > floor else "flessibile"
    )


def bias_and_variance(v, table, e):
    total, variance = fmean((p - v[0]) ** 2 for p in v[1:]), pvariance(v[1:])
    return total - variance if "bias" in e.text else variance


def averaged_models(v, table, e):
    models, variance, rho = v
    return variance * np.where(np.eye(int(models)), 1, rho).mean()


def reducible_share(v, table, e):
    return np.interp(v[1], [v[2], v[0]], [1, 0])


def learning_curve(v, table, e):
    floor, *errors = numbers(e.alt)
    if errors[-2] - errors[-1] > 0.08 * floor:
        return "osservazioni"
    return "rigido" if errors[-1] > 1.5 * floor else "irriducibile"


def error_rate_uncertainty(v, table, e):
    return 100 * binom(int(v[1]), v[0] / v[1]).std() / v[1]


def precision_and_recall(v, table, e):
    score = metrics.precision_score if "precisione" in e.text else metrics.recall_score
    return score([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=[*table[1], *table[2]])


def error_across_folds(v, table, e):
    return sem(v)


def one_standard_error(v, table, e):
    return min(
        d for d, error in zip(*table, strict=True) if error < min(table[1]) + v[0]
    )


def paired_difference(v, table, e):
    return sem(np.subtract(*table))


def left_out_residual(v, table, e):
    x, y = table
    return y[-1] - np.polyval(np.polyfit(x[:-1], y[:-1], 1), x[-1])


def nested_fits(v, table, e):
    outer, inner, candidates = (range(int(size)) for size in v)
    return len([*product(outer, inner, candidates), *outer])


def thresholded_weights(v, table, e):
    *weights, lam = v
    grid = np.linspace(-3, 3, 601)
    return sum(abs(grid[np.argmin((grid - w) ** 2 + lam * abs(grid))]) for w in weights)


def ridge_weight(v, table, e):
    return linear_model.Ridge(alpha=4 * v[0]).fit(np.c_[table[0]], table[1]).coef_[0]


def largest_penalty(v, table, e):
    *columns, y = table
    return 2 * linear_model.lars_path(np.transpose(columns), y - np.mean(y))[0][0]


def elastic_net_weight(v, table, e):
    weight, lam = v[0], v[-1]
    return lowest(
        lambda t: (t[0] - weight) ** 2 + lam * (abs(t[0]) + t[0] ** 2) / 2, [1]
    )[0]


def shrunk_group(v, table, e):
    *weights, lam = v

    def objective(theta):
        return np.sum((theta - weights) ** 2) + lam * 2**0.5 * np.hypot(*theta)

    return lowest(objective, weights)[0]


def mallows_choice(v, table, e):
    rows, noise = v
    # The textbook's other form: RSS/σ² − m + 2k.
    scores = {
        k: rows * error / noise - rows + 2 * k for k, error in zip(*table, strict=True)
    }
    return min(scores, key=scores.get)


def shortest_weights(v, table, e):
    return np.linalg.lstsq([v[:3]], v[3:])[0][0]


def risk_past_the_peak(v, table, e):
    m, p, signal, noise = v
    m, p = 1e6 * m, 1e6 * p  # the exact finite-sample risk, at a very large size
    return signal * (p - m) / p + noise * m / (p - m - 1)


def pruning_rounds(v, table, e):
    steps, cut, goal = v
    left, spent = Fraction(100), steps
    while left >= goal:
        left, spent = left * (100 - int(cut)) / 100, spent + steps
    return spent


def boosting_round(v, table, e):
    rate, car = v
    model = ensemble.GradientBoostingRegressor(
        n_estimators=1, learning_rate=rate, max_depth=1
    )
    return model.fit(np.c_[table[1]], table[2]).predict(np.c_[table[1]])[int(car) - 1]


def early_stopping(v, table, e):
    best = (int(np.argmin(table[1][: seen + 1])) for seen in count())
    return next(round_ for seen, round_ in enumerate(best) if seen - round_ == v[0])


def pinball_loss(v, table, e):
    return metrics.mean_pinball_loss(v[2:], [v[1]] * 4, alpha=v[0])


def xgboost_leaf(v, table, e):
    *residuals, lam = v
    return lowest(lambda w: np.sum((residuals - w) ** 2) + lam * w[0] ** 2, [1])[0]


def threshold_from_costs(v, table, e):
    return brentq(lambda p: (1 - p) * v[0] - p * v[1], 0, 1)


def brier_score(v, table, e):
    return metrics.brier_score_loss(table[1], table[0], pos_label=1)


def isotonic_value(v, table, e):
    return isotonic.IsotonicRegression().fit(*table).predict(v)[0]


def conformal_radius(v, table, e):
    sizes = np.r_[np.abs(v[:-1]), np.inf]
    return min(s for s in sizes if 100 * np.sum(sizes <= s) >= v[-1] * len(sizes))


def new_prevalence(v, table, e):
    old, new, p = (share / (1 - share) for share in v)
    return 1 - 1 / (1 + p * new / old)


def effective_rows(v, table, e):
    many, _, few, weight = map(int, v)
    weights = np.r_[np.ones(many), np.full(few, weight)]
    return len(weights) / (1 + weights.var() / weights.mean() ** 2)


def lucky_coins(v, table, e):
    return v[1] * binom(int(v[0]), 0.5).pmf(v[0])


def penalised_objective(v, table, e):
    *theta, error, lam = v
    power = 2 if "ridge" in e.text else 1
    return error + lam * np.linalg.norm(theta, power) ** power


def twin_penalty(v, table, e):
    mix, *theta = v
    before, after = (
        sum(mix * abs(t) + (1 - mix) * t**2 for t in pair)
        for pair in (theta[:2], theta[2:])
    )
    return before - after


def models_searched(v, table, e):
    return v[1] * (2 * v[0] - v[1] + 1) / 2


def error_in_a_new_mix(v, table, e):
    return np.average(v[:2], weights=[100 - v[3], v[3]])


def bias_or_variance(v, table, e):
    share = pvariance(table[0]) / fmean((p - v[0]) ** 2 for p in table[0])
    return "dal bias" if share < 0.1 else "varianza" if share > 0.9 else "entrambi"


def fair_split(v, table, e):
    if "che verranno" in e.text:
        return "date"
    return "Mescolando" if "una sola" in e.text else "insieme"


@pytest.mark.parametrize("kind", SOLVED, ids=lambda kind: kind.draw.__name__)
def test_ten_different_variants_each_with_the_right_answer(kind, rng):
    exercises = kind.variants(10, rng)
    assert len(set(map(repr, exercises))) == 10
    assert len({exercise.key for exercise in exercises}) >= (
        2 if exercises[0].options else 3
    )
    for e in exercises:
        table = [numbers(" ".join(row[1:])) for row in e.table]
        expected = globals()[kind.draw.__name__](numbers(e.text), table, e)
        if e.options:
            assert [expected in option for option in e.options].index(True) == e.answer
        else:
            assert e.answer == pytest.approx(expected, abs=1e-4)
            assert abs(numbers(e.key)[0] - e.answer) <= e.tolerance
        assert not re.search(r"\d\.\d|np\.|\bnan\b", e.text + e.solution)


@pytest.mark.parametrize("kind", STUDIES, ids=lambda kind: kind.title)
def test_the_key_names_the_one_step_that_differs_from_sound_work(kind, rng):
    exercises = kind.variants(10, rng)
    assert len(set(map(repr, exercises))) == 10
    mended = {}
    for e in exercises:
        steps = [step.strip() for step in e.listing or e.options]
        assert steps[e.answer] != e.sequel
        steps[e.answer] = e.sequel
        assert mended.setdefault(e.text, steps) == steps
    assert len(mended) < len(exercises)


@pytest.mark.parametrize(
    "kind", [kind for kind in KINDS if not kind.formula], ids=lambda kind: kind.title
)
def test_three_variants_of_a_judgement_have_three_answers(kind, rng):
    assert len({exercise.solution for exercise in kind.variants(3, rng)}) == 3


@pytest.mark.slow
def test_a_listing_runs_so_that_its_flaw_is_never_a_typo(rng, capsys):
    library = dict(all_estimators() + all_functions()) | vars(model_selection)
    listings = {
        e.listing and "\n".join(e.listing) for k in STUDIES for e in k.variants(4, rng)
    }
    assert len(listings - {()}) >= 6
    for source in listings - {()}:
        named = re.findall(r'"(\w+)"', source)
        names = sorted({*named, *(f"x{j}" for j in range(25))})
        table = pd.DataFrame(rng.integers(6, size=(60, len(names))), columns=names)
        X = table.to_numpy()
        given = {"np": np, "dati": table, "X": X, "y": X[:, 0], "X_nuovi": X[:2]}
        exec(source, library | given)
        assert capsys.readouterr().out


def test_the_formulary_has_the_formula_of_every_sum():
    page = (BOOK / "formulario.md").read_text("utf-8")
    entries = re.findall(r"^\*\*(.+?)\*\*.*\n\n\$\$", page, re.MULTILINE)
    for kind in KINDS:
        is_sum = not kind.draw(np.random.default_rng(0)).options
        assert (kind.formula in entries) == is_sum, kind.title


def test_every_lesson_has_a_sum_and_a_judgement_that_need_no_further_topics():
    found = {(k.lesson, bool(k.formula)) for k in KINDS if not k.further}
    assert found == set(product({kind.lesson for kind in KINDS}, (True, False)))
    assert len({kind.title for kind in KINDS}) == len(KINDS)
