"""Reference values for the lesson on cross-validation."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, cross_val_score, train_test_split

from lib.data import load_auto
from lib.repetitions import repeat
from lib.validation import leave_one_out_residuals, paired_comparison


@pytest.mark.parametrize(
    ("degree", "published"),
    [(1, 24.23151), (2, 19.24821), (3, 19.33498), (4, 19.42443), (5, 19.03321)],
)
def test_leave_one_out_on_auto_matches_james_et_al(degree, published):
    auto = load_auto()
    powers = auto[["horsepower"]].to_numpy(float) ** np.arange(1, degree + 1)
    residuals = leave_one_out_residuals(powers, auto["mpg"])
    assert np.mean(residuals**2) == pytest.approx(published, abs=5e-6)


def test_two_ridge_penalties_compared_fold_by_fold():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(3000, 6))
    y = np.sin(2 * X[:, 0]) + X[:, 1] ** 2 - X[:, 2] + rng.normal(0, 0.3, 3000)
    X, _, y, _ = train_test_split(X, y, test_size=0.2, random_state=42)
    scoring = "neg_mean_squared_error"
    light, heavy = (
        -cross_val_score(Ridge(alpha=alpha), X, y, cv=KFold(5), scoring=scoring)
        for alpha in (1, 300)
    )
    assert_allclose([light.mean(), light.std()], [2.248, 0.217], atol=5e-4)
    assert_allclose([heavy.mean(), heavy.std()], [2.268, 0.209], atol=5e-4)
    result = paired_comparison(heavy, light)
    assert result.difference == pytest.approx(0.020, abs=5e-4)
    # The standard deviation with ddof 0 is the naive error times √(k − 1).
    assert 2 * result.naive_error == pytest.approx(0.014, abs=5e-4)


@pytest.mark.slow
def test_for_least_squares_leave_one_out_varies_less_than_five_folds():
    folds = list(KFold(5).split(range(100)))

    def estimates(rng):
        X = rng.normal(size=(100, 20))
        y = X.sum(axis=1) + rng.normal(size=100)
        A = np.column_stack([np.ones(100), X])
        held_out = [y[v] - A[v] @ np.linalg.lstsq(A[t], y[t])[0] for t, v in folds]
        return np.mean(leave_one_out_residuals(X, y) ** 2), np.mean(np.square(held_out))

    leave_one_out, five_folds = np.std(repeat(estimates, 2000, 0), axis=0)
    assert leave_one_out < 0.9 * five_folds
    assert_allclose([leave_one_out, five_folds], [0.198, 0.235], atol=0.015)
