from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.tree import DecisionTreeRegressor

from lib._fast.deep_trees import grow_by_levels
from lib.boosting import gradient_boosting
from lib.trees import Leaf, Split, fit_tree, grow_tree


def column(*values):
    return np.array(values, dtype=float)[:, None]


@pytest.mark.parametrize("depth", [1, 2, 3, 6, 12])
@pytest.mark.parametrize("tied", [False, True])
def test_it_agrees_with_scikit_learn(rng, depth, tied):
    X = rng.integers(0, 5 if tied else 10**6, (120, 4))
    y = rng.normal(size=120)
    expected = DecisionTreeRegressor(max_depth=depth, random_state=0).fit(X, y)
    assert_allclose(fit_tree(X, y, max_depth=depth).predict(X), expected.predict(X))


@given(st.lists(st.tuples(*[st.integers(0, 4)] * 3), min_size=2, max_size=12))
def test_a_stump_is_the_first_best_of_all_candidates(rows):
    X, y = np.array(rows)[:, :2], np.array(rows)[:, 2]
    candidates = []
    for j in range(2):
        for low, high in pairwise(np.unique(X[:, j])):
            sides = y[X[:, j] <= low], y[X[:, j] > low]
            error = round(sum(len(side) * side.var() for side in sides), 9)
            candidates.append((error, j, (low + high) / 2))
    stump = fit_tree(X, y, max_depth=1)
    if candidates and np.ptp(y):
        assert (stump.column, stump.threshold) == min(candidates)[1:]
    else:
        assert stump == Leaf(2, y.mean())


def questions(tree):
    if isinstance(tree, Leaf):
        return None
    return tree.column, tree.threshold, questions(tree.left), questions(tree.right)


@given(st.lists(st.tuples(*[st.integers(0, 4)] * 4), min_size=1, max_size=30))
def test_boosting_sorts_once_and_asks_the_same_questions(rows):
    X, y = np.array(rows)[:, :3], np.array(rows)[:, 3]
    model = gradient_boosting(X, y, n_rounds=1, learning_rate=1, max_depth=4)
    assert questions(model.trees[0]) == questions(fit_tree(X, y, max_depth=4))


@given(st.lists(st.tuples(*[st.integers(0, 4)] * 4), min_size=1, max_size=60))
def test_growing_by_levels_gives_the_same_tree(rows):
    X, y = np.array(rows, float)[:, :3], np.array(rows, float)[:, 3]
    for depth in (1, 3, 8):
        assert grow_by_levels(X, y, depth) == grow_tree(X, y, depth)


@pytest.mark.parametrize(("scale", "offset"), [(1, 2.0**50), (1e-200, 0), (1e200, 0)])
def test_in_a_deep_tree_each_node_is_judged_on_its_own_scale(rng, scale, offset):
    X = rng.normal(size=(400, 3))
    y = scale * rng.integers(0, 9, 400) * np.where(X[:, 0] > 0, 1e12, 1) + offset
    assert questions(fit_tree(X, y, max_depth=12)) == questions(grow_tree(X, y, 12))


def test_a_row_on_the_threshold_goes_left():
    stump = fit_tree(column(1, 2, 4), [1, 3, 10], max_depth=1)
    assert stump == Split(1, 0, 3.0, Leaf(1, 2.0), Leaf(1, 10.0))
    assert_array_equal(stump.predict(column(-9, 3, 3.001, 99)), [2, 2, 10, 10])


def test_a_group_with_one_target_value_is_not_split():
    tree = fit_tree(column(1, 2, 3, 4), [0.1, 0.1, 0.1, 5], max_depth=4)
    assert tree.left == Leaf(1, pytest.approx(0.1))
    assert tree.right == Leaf(1, 5.0)


def test_constant_columns_are_never_used():
    assert fit_tree(np.ones((3, 2)), [1, 2, 6], max_depth=3) == Leaf(2, 3.0)
    assert fit_tree([[7, 0], [7, 1]], [1, 2], max_depth=1).column == 1


def test_a_split_without_gain_can_prepare_the_next():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert_array_equal(fit_tree(X, y, max_depth=1).predict(X), 0.5)
    assert_array_equal(fit_tree(X, y, max_depth=2).predict(X), y)


@pytest.mark.parametrize("low", [1.0, np.nextafter(1, 2), -1.0, 0.0, 5e-324, 1.7e308])
@pytest.mark.parametrize("depth", [1, 8])
def test_adjacent_floats_are_separated(low, depth):
    X = column(low, np.nextafter(low, np.inf))
    assert_array_equal(fit_tree(X, [0, 1], max_depth=depth).predict(X), [0, 1])


@pytest.mark.parametrize(("scale", "offset"), [(1, 2.0**50), (1e-200, 0), (1e200, 0)])
def test_the_units_and_origin_of_y_do_not_move_the_split(rng, scale, offset):
    X = rng.normal(size=(200, 3))
    for y in rng.integers(0, 3, (10, 200)):
        plain = fit_tree(X, y, max_depth=1)
        moved = fit_tree(X, scale * y + offset, max_depth=1)
        assert (moved.column, moved.threshold) == (plain.column, plain.threshold)


def test_rounding_errors_do_not_settle_a_tie(rng):
    # Every column separates the same two groups, but adds their rows in its own order.
    group = np.repeat([0, 1], 30)
    for _ in range(20):
        X = 2 * group[:, None] + rng.random((60, 5))
        assert fit_tree(X, 10 * group + rng.random(60), max_depth=1).column == 0


@pytest.mark.parametrize(("edge", "threshold"), [(0, 0.5), (1e-13, 0.5), (1e-8, 1.5)])
def test_only_a_real_advantage_beats_the_lower_threshold(edge, threshold):
    stump = fit_tree(column(0, 1, 2), [-1, 0, 1 + edge], max_depth=1)
    assert stump.threshold == threshold


def test_the_deepest_tree_memorises_its_rows():
    X, y = column(*range(101)), np.arange(101) % 2
    assert_array_equal(fit_tree(X, y, max_depth=100).predict(X), y)


def test_it_takes_pandas_objects_and_leaves_its_arguments_alone(rng):
    X, y = rng.normal(size=(20, 2)), rng.normal(size=20)
    X.flags.writeable = y.flags.writeable = False
    from_pandas = fit_tree(pd.DataFrame(X), pd.Series(y), max_depth=2)
    assert from_pandas == fit_tree(X, y, max_depth=2)


@pytest.mark.parametrize(
    ("X", "y", "depth", "message"),
    [
        ([[np.nan]], [1], 1, "^X contiene"),
        ([[1]], [np.inf], 1, "^y contiene"),
        ([1, 2], [1, 2], 1, "^X deve essere una matrice"),
        ([[1]], [1, 2], 1, "X ne ha 1, y ne ha 2"),
        ([[1]], [1], 0, "^max_depth deve"),
        ([[1]], [1], 101, "^max_depth non può superare 100, ma è 101"),
    ],
)
def test_bad_arguments_are_named(X, y, depth, message):
    with pytest.raises(ValueError, match=message):
        fit_tree(X, y, max_depth=depth)


def test_predict_refuses_other_columns():
    with pytest.raises(ValueError, match=r"^X ha 2 colonne"):
        fit_tree([[1], [2]], [1, 2], max_depth=1).predict([[1, 2]])
