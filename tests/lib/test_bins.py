"""Boosting on binned columns, against the exact trees and scikit-learn's."""

from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.ensemble import HistGradientBoostingRegressor

from lib.boosting import gradient_boosting
from lib.trees import Leaf

boost = partial(gradient_boosting, n_rounds=10, learning_rate=0.3, max_depth=3)


def problem(rng, m=300):
    X = rng.normal(size=(m, 3))
    return X, np.sin(2 * X[:, 0]) + X[:, 1] ** 2 + rng.normal(0, 0.3, m)


@pytest.mark.parametrize("loss", ["squared", "huber", "logistic"])
@pytest.mark.parametrize("m", [2, 9, 300])
def test_with_a_bin_for_each_value_it_is_the_exact_booster(rng, loss, m):
    X, y = problem(rng, m)
    X = np.c_[np.ones(m), X.round(1), X[:, 0].round(1)]
    y = y > np.median(y) if loss == "logistic" else y
    binned = boost(X, y, loss=loss, max_bins=128).predict(X)
    assert_allclose(binned, boost(X, y, loss=loss).predict(X), atol=1e-9)


def test_a_subsample_takes_the_same_rows_as_the_exact_booster(rng):
    X, y = problem(rng)
    half = partial(boost, X.round().clip(-1, 1), y, max_depth=1, subsample=0.5, rng=1)
    assert_allclose(half(max_bins=3).predict(X), half().predict(X))


def test_its_error_is_that_of_scikit_learns_histogram_booster(rng):
    (X, y), (new, truth) = problem(rng, 2000), problem(rng, 2000)
    settings = {"learning_rate": 0.3, "max_depth": 3, "max_bins": 16}
    theirs = HistGradientBoostingRegressor(max_iter=10, min_samples_leaf=1, **settings)
    expected = np.std(truth - theirs.fit(X, y).predict(new))
    error = np.std(truth - boost(X, y, **settings).predict(new))
    assert error == pytest.approx(expected, rel=0.02)


def test_the_thresholds_are_the_quantiles():
    x = np.arange(100.0)[:, None] ** 3
    model = boost(x, x[:, 0], max_bins=4)
    _, sizes = np.unique(model.predict(x), return_counts=True)
    assert sizes.tolist() == [25] * 4


@pytest.mark.parametrize("sign", [1, -1])
def test_a_column_that_is_almost_constant_keeps_a_threshold(sign):
    x = sign * np.r_[np.zeros(95), 1:6][:, None]
    model = boost(x, x[:, 0] != 0, max_bins=4, n_rounds=1, learning_rate=1)
    assert_allclose(model.predict(x), x[:, 0] != 0, atol=1e-12)


def test_a_constant_target_grows_only_leaves(rng):
    model = boost(problem(rng)[0], np.full(300, 0.1), max_bins=8)
    assert all(isinstance(tree, Leaf) for tree in model.trees)


@pytest.mark.parametrize(
    "options",
    [
        {"max_bins": 1},
        {"max_bins": 2.5},
        {"max_bins": 2**17},
    ],
)
def test_impossible_settings_are_refused(rng, options):
    with pytest.raises(ValueError, match=r"^max_bins"):
        boost(*problem(rng), **options)
