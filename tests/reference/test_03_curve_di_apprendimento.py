"""Known learning curves of a rigid model, computed with our least squares."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.model_selection import KFold

from lib.linear import least_squares


@pytest.mark.parametrize(
    ("rows", "expected"), [(120, [2.294, 2.524]), (2400, [2.321, 2.335])]
)
def test_the_linear_curves_meet_far_above_the_floor(rng, rows, expected):
    X = rng.normal(size=(3000, 6))
    y = np.sin(2 * X[:, 0]) + X[:, 1] ** 2 - X[:, 2] + rng.normal(0, 0.3, 3000)
    shuffle = np.random.RandomState(0).permutation  # the draws of `learning_curve`
    errors = []
    for train, validation in KFold(5).split(X):
        train = shuffle(train)[:rows]
        squares = (least_squares(X[train], y[train]).predict(X) - y) ** 2
        errors.append([squares[train].mean(), squares[validation].mean()])
    assert_allclose(np.mean(errors, axis=0), expected, rtol=0, atol=5e-4)
