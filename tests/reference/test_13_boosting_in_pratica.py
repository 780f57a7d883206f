"""Our kernels on the Corollas, and beside XGBoost on the six cars."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.model_selection import KFold

from lib.boosting import gradient_boosting
from lib.data import load_corolla
from lib.linear import LinearFit, least_squares

KM = np.array([[112900], [122182], [181400], [131231], [190522], [125452]])
PRICE = np.array([14200, 15000, 9800, 13300, 9000, 15600])

boosting = partial(gradient_boosting, n_rounds=100, learning_rate=0.1, max_depth=3)


def rmse(fit, folds):
    cars = load_corolla()
    X = pd.get_dummies(cars.drop(columns=["Id", "Model", "Price"]), dtype=float)
    X, y = X.to_numpy(float), cars["Price"].to_numpy()
    errors = [y[b] - fit(X[a], y[a]).predict(X[b]) for a, b in folds.split(X)]
    return np.mean([np.sqrt(np.mean(error**2)) for error in errors])


def numpy_least_squares(X, y):
    coef = np.linalg.lstsq(X - X.mean(axis=0), y - y.mean())[0]
    return LinearFit(coef, y.mean() - X.mean(axis=0) @ coef)


@pytest.mark.slow
def test_on_shuffled_folds_boosting_wins():
    folds = KFold(5, shuffle=True, random_state=0)
    linear, boosted = rmse(least_squares, folds), rmse(boosting, folds)
    assert linear == pytest.approx(rmse(numpy_least_squares, folds))
    # scikit-learn's error; its trees break ties between columns at random.
    assert boosted == pytest.approx(1006, rel=0.02)
    assert boosted < linear


@pytest.mark.slow
def test_on_folds_in_file_order_the_linear_model_wins():
    assert rmse(least_squares, KFold(5)) < 0.9 * rmse(boosting, KFold(5))


@pytest.mark.parametrize("max_bins", [None, 256])
def test_without_its_penalty_xgboost_grows_our_stumps(max_bins):
    # Imported here, so that the tests above run even where XGBoost does not load.
    from xgboost import XGBRegressor

    settings = {"learning_rate": 1, "max_depth": 1}
    theirs = XGBRegressor(
        n_estimators=3,
        reg_lambda=0,
        base_score=PRICE.mean(),
        tree_method="exact",
        n_jobs=1,
        **settings,
    ).fit(KM, PRICE)
    ours = gradient_boosting(KM, PRICE, n_rounds=3, max_bins=max_bins, **settings)
    grid = np.arange(110_000, 200_000, 1000)[:, None]
    assert_allclose(ours.predict(grid), theirs.predict(grid), rtol=0, atol=0.01)
