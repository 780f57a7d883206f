"""Known results on subset selection: the Credit table, and a race with the lasso."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LassoCV
from sklearn.model_selection import KFold

from lib.data import load_credit
from lib.repetitions import mean_and_error
from lib.sparse import lambda_max, lasso, lasso_path
from lib.subsets import best_subset, forward_cv_errors, forward_path, forward_stepwise

CORRELATION = 0.5 ** abs(np.arange(20) - np.arange(20)[:, None])
WEIGHTS = np.repeat([1.0, 0.0], [5, 15])


def test_on_credit_the_two_searches_part_at_four_columns():
    table = load_credit()
    X = pd.get_dummies(table.drop(columns=["ID", "Balance"]), drop_first=True)
    best = X.columns[list(best_subset(X, table["Balance"])[3])]
    forward = X.columns[forward_stepwise(X, table["Balance"], max_size=4)]
    assert list(best) == ["Income", "Limit", "Cards", "Student_Yes"]
    assert list(forward) == ["Rating", "Income", "Student_Yes", "Limit"]


def tuned_lasso(X, y):
    """The weights of `LassoCV`, from the same grid and folds but faster."""
    lams = lambda_max(X, y, fit_intercept=False) * np.geomspace(1, 1e-3, 100)
    errors = np.zeros(len(lams))
    for seen, held in KFold(5).split(X):
        path = lasso_path(X[seen], y[seen], lams, fit_intercept=False)
        errors += np.mean((path.predict(X[held]) - y[held]) ** 2, axis=1)
    return lasso(X, y, lams[errors.argmin()], fit_intercept=False).coef


def test_the_tuned_lasso_is_that_of_scikit_learn(rng):
    X = rng.normal(size=(100, 20))
    y = X @ WEIGHTS + rng.normal(size=100)
    model = LassoCV(cv=5, fit_intercept=False, tol=1e-9).fit(X, y)
    assert tuned_lasso(X, y) == pytest.approx(model.coef_, abs=1e-6)


@cache
def race(seed, snr):
    """Test error over σ² of forward stepwise and of the lasso, then their sizes."""
    rng = np.random.default_rng(seed)
    variance = WEIGHTS @ CORRELATION @ WEIGHTS / snr
    X = rng.standard_normal((2100, 20)) @ np.linalg.cholesky(CORRELATION).T
    y = X @ WEIGHTS + np.sqrt(variance) * rng.standard_normal(2100)
    seen = X[:100], y[:100]
    errors = forward_cv_errors(*seen, fit_intercept=False).mean(axis=0)
    forward = forward_path(*seen, fit_intercept=False)[1 + errors[1:].argmin()]
    coef = np.array([forward.coef, tuned_lasso(*seen)])
    misses = y[100:] - coef @ X[100:].T
    return *np.mean(misses**2, axis=1) / variance, *np.count_nonzero(coef, axis=1)


@pytest.mark.parametrize(
    ("snr", "errors", "sizes"),
    [
        (0.25, [1.13, 1.09], [2.2, 6.3]),
        (1, [1.19, 1.12], [5.1, 8.4]),
        # LassoCV keeps 8.9 columns at its default tolerance, 8.8 once converged.
        (6, [1.09, 1.12], [5.6, 8.8]),
    ],
)
def test_forward_stepwise_against_the_lasso(snr, errors, sizes):
    means = np.mean([race(seed, snr) for seed in range(30)], axis=0)
    assert means[:2] == pytest.approx(errors, abs=0.005)
    assert means[2:] == pytest.approx(sizes, abs=0.05)


@pytest.mark.slow
def test_many_samples_are_needed_to_see_the_lasso_lose():
    results = np.array([race(seed, 6) for seed in range(180)])
    difference, error = mean_and_error(results[:, 0] - results[:, 1])
    assert (difference, error) == pytest.approx((-0.037, 0.005), abs=0.0005)
