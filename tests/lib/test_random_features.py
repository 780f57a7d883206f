from dataclasses import FrozenInstanceError

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lib.random_features import RandomFeatures, random_features


def test_transform_zeroes_the_negative_sums():
    features = RandomFeatures(np.array([[1.0, -1, 0.5], [2, 0, -1]]))
    assert_array_equal(features.transform([[1, 0], [-3, 1]]), [[1, 0, 0.5], [0, 3, 0]])


def test_the_scale_of_the_new_columns_does_not_depend_on_the_number_of_inputs(rng):
    # Half of each weighted sum survives the cut at zero.
    for inputs in (4, 400):
        Z = random_features(inputs, 2000, rng).transform(rng.normal(size=(500, inputs)))
        assert np.mean(Z**2) == pytest.approx(0.5, rel=0.1)


def test_many_features_give_the_arc_cosine_kernel(rng):
    X = np.array([[1.0, 0, 0], [1, 1, 0], [0, 0, 2]])
    Z = random_features(3, 200_000, rng).transform(X)
    lengths = np.outer(*[np.linalg.norm(X, axis=1)] * 2)
    angle = np.arccos(np.clip(X @ X.T / lengths, -1, 1))
    kernel = lengths * (np.sin(angle) + (np.pi - angle) * np.cos(angle)) / (2 * np.pi)
    assert_allclose(Z @ Z.T / Z.shape[1], kernel / 3, rtol=0.04)


def test_one_input_and_one_feature_are_enough(rng):
    assert random_features(1, 1, rng).transform([[2], [3]]).shape == (2, 1)


def test_the_recipe_is_frozen(rng):
    with pytest.raises(FrozenInstanceError):
        random_features(2, 2, rng).weights = np.eye(2)


@pytest.mark.parametrize("name", ["n_inputs", "n_features"])
@pytest.mark.parametrize("value", [0, 2.5])
def test_sizes_are_positive_integers(rng, name, value):
    with pytest.raises(ValueError, match=f"^{name} "):
        random_features(**{"n_inputs": 2, "n_features": 2, name: value}, rng=rng)


@pytest.mark.parametrize("X", [[[1, 2, 3]], [[1, np.nan]], [1, 2], []])
def test_transform_names_a_bad_table(rng, X):
    with pytest.raises(ValueError, match=r"^X "):
        random_features(2, 3, rng).transform(X)
