"""The penalties, against hand-computed values and their definition."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lib.penalties import _Penalty, soft_threshold

PENALTY = _Penalty(np.array([2, 1, 3]), l1=0.3, l2=0.2, block=0.5)


def value(theta):
    blocks = [np.sqrt(len(b)) * np.linalg.norm(b) for b in np.split(theta, [2, 3])]
    return 0.3 * abs(theta).sum() + 0.2 * theta @ theta + 0.5 * sum(blocks)


def test_soft_threshold_moves_towards_zero_and_stops_there():
    shrunk = soft_threshold([-3, -1, -0.5, 0, 1, 2.5], 1)
    assert_array_equal(shrunk, [-2, 0, 0, 0, 0, 1.5])
    assert not np.signbit(shrunk[1:]).any()
    assert_array_equal(soft_threshold([2, 2], [0, 0.5]), [2, 1.5])


@pytest.mark.parametrize(
    ("values", "threshold", "name"),
    [([np.nan], 1, "values"), ([1], -0.1, "threshold"), ([1], np.inf, "threshold")],
)
def test_soft_threshold_names_bad_input(values, threshold, name):
    with pytest.raises(ValueError, match=f"^{name} "):
        soft_threshold(values, threshold)


def test_the_value_is_the_sum_of_the_three_parts(rng):
    theta = rng.normal(size=6) * [1, 1, 0, 1, 0, 1]
    assert PENALTY.value(theta) == pytest.approx(value(theta))


def test_away_from_zero_the_slope_is_the_derivative(rng):
    theta, gradient = rng.normal(size=(2, 6))
    nudges = 1e-6 * np.eye(6)
    derivative = [(value(theta + h) - value(theta - h)) / 2e-6 for h in nudges]
    assert_allclose(PENALTY.slope(theta, gradient, 1.0), gradient + derivative)


def test_a_zero_block_absorbs_the_gradient_up_to_its_threshold():
    penalty = _Penalty(np.array([4, 1]), block=1.0)
    slope = penalty.slope(np.zeros(5), np.array([3.0, 0, -4, 0, -0.9]), 1.0)
    assert_allclose(slope, [1.8, 0, -2.4, 0, 0])
