import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import binomtest
from sklearn.calibration import calibration_curve
from sklearn.isotonic import IsotonicRegression

from lib.calibration import isotonic_regression, reliability_curve


@pytest.fixture(params=[1, 12], ids=["ties", "distinct"])
def forecasts(rng, request):
    p = rng.beta(1, 3, 400).round(request.param)
    return rng.random(400) < p**2, p


def test_the_curve_is_that_of_scikit_learn(forecasts):
    curve = reliability_curve(*forecasts, n_bins=8)
    observed, predicted = calibration_curve(*forecasts, n_bins=8, strategy="quantile")
    assert_allclose([curve.observed, curve.predicted], [observed, predicted])
    assert curve.count.sum() == 400


def test_the_bounds_are_wilsons(forecasts):
    curve = reliability_curve(*forecasts)
    for i, n in enumerate(curve.count):
        wilson = binomtest(round(curve.observed[i] * n), n).proportion_ci(
            0.95, "wilson"
        )
        assert_allclose([curve.low[i], curve.high[i]], wilson, atol=1e-7)


def test_a_constant_forecast_makes_one_group():
    curve = reliability_curve([0, 0, 0, 1], [0.3] * 4)
    assert_allclose([curve.predicted, curve.observed], [[0.3], [0.25]])


def test_isotonic_regression_is_that_of_scikit_learn(forecasts):
    y, p = forecasts
    new = np.linspace(-0.1, 1.1, 200)
    expected = IsotonicRegression(out_of_bounds="clip").fit(p, y).predict(new)
    assert_allclose(np.interp(new, *isotonic_regression(p, y)), expected, atol=1e-12)


def test_pooling_reaches_back_over_several_blocks():
    assert_allclose(isotonic_regression([1, 2, 3, 4], [1, 4, 5, 0])[1], [1, 3, 3, 3])


@pytest.mark.parametrize(
    ("kernel", "args", "message"),
    [
        (reliability_curve, ([1, 2], [0.1, 0.2]), "y deve"),
        (reliability_curve, ([0, 1], [10, 20]), "p solo"),
        (reliability_curve, ([0, 1], [0.1]), "righe"),
        (reliability_curve, ([0, 1], [0.1, 0.2], 0), "n_bins"),
        (isotonic_regression, ([0.1, np.nan], [0, 1]), "scores"),
        (isotonic_regression, ([0.1], [0, 1]), "righe"),
    ],
)
def test_bad_input_is_named(kernel, args, message):
    with pytest.raises(ValueError, match=message):
        kernel(*args)
