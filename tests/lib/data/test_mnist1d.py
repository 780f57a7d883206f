"""MNIST-1D is the published set, and generating it disturbs nobody."""

import random

import numpy as np
import pytest
from numpy.testing import assert_array_equal, assert_equal

from lib.data import load_mnist1d


def global_state():
    return random.getstate(), np.random.get_state()  # noqa: NPY002


def test_the_data_are_the_standard_set_and_the_global_state_is_untouched():
    before = global_state()
    X, y, X_test, y_test = load_mnist1d()
    assert_equal(global_state(), before)

    assert (X.shape, X_test.shape) == ((4000, 40), (1000, 40))
    assert y[:10].tolist() == [2, 6, 4, 5, 6, 6, 6, 0, 3, 1]
    assert X[0, :3].tolist() == [-0.332006, -0.47191, -0.778697]
    assert np.bincount(np.append(y, y_test)).tolist() == [500] * 10
    values = np.vstack([X, X_test])
    assert (values.mean(), values.std()) == pytest.approx((0, 1), abs=1e-7)
    assert_array_equal(values, values.round(6))


def test_the_global_state_survives_an_interruption(monkeypatch):
    from mnist1d import data

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(data, "transform", interrupt)
    random.random()
    np.random.random()  # noqa: NPY002
    before = global_state()
    with pytest.raises(KeyboardInterrupt):
        load_mnist1d()
    assert_equal(global_state(), before)
