import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression

from lib.conformal import conformal_quantile


@pytest.mark.parametrize(
    ("n", "alpha", "rank"),
    [(9, 0.1, 9), (10, 0.1, 10), (19, 0.1, 18), (300, 0.1, 271), (9, 0.7, 3)],
)
def test_it_takes_the_corrected_rank(rng, n, alpha, rank):
    assert conformal_quantile(rng.permutation(n) + 1, alpha) == rank


def test_too_few_scores_promise_nothing():
    assert conformal_quantile(range(8), 0.1) == np.inf


@pytest.mark.parametrize(("n", "covered"), [(9, 9), (14, 14), (19, 18), (40, 37)])
def test_each_score_in_turn_is_covered_as_the_rank_argument_says(rng, n, covered):
    scores = rng.normal(size=n + 1)
    limits = [conformal_quantile(np.delete(scores, i), 0.1) for i in range(n + 1)]
    assert np.sum(scores <= limits) == covered


@pytest.mark.slow
@pytest.mark.parametrize(("n", "alpha"), [(50, 0.1), (137, 0.2), (300, 0.05)])
def test_the_intervals_are_those_of_mapie(rng, n, alpha):
    from mapie.regression import SplitConformalRegressor

    X = rng.normal(size=(n + 40, 2))
    y = X[:, 0] + rng.standard_t(3, n + 40)
    model = LinearRegression().fit(X[n:], y[n:])
    mapie = SplitConformalRegressor(model, confidence_level=1 - alpha, prefit=True)
    center, limits = mapie.conformalize(X[:n], y[:n]).predict_interval(X[:5])
    half = conformal_quantile(abs(y[:n] - model.predict(X[:n])), alpha)
    assert_allclose(limits[:, :, 0], np.c_[center - half, center + half])


@pytest.mark.parametrize(
    ("scores", "alpha", "name"),
    [([], 0.1, "scores"), ([1, np.nan], 0.1, "scores")]
    + [([1, 2], alpha, "alpha") for alpha in (0, 1, 90, -0.1, "0.1")],
)
def test_bad_input_is_named(scores, alpha, name):
    with pytest.raises(ValueError, match=name):
        conformal_quantile(scores, alpha)
