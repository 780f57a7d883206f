"""What must not change an answer: units, the order of rows and columns, a sign."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from lib.boosting import gradient_boosting
from lib.linear import least_squares, ridge, ridge_path
from lib.losses import Quantile
from lib.sparse import elastic_net, group_lasso, lasso, lasso_kinks, relaxed_lasso
from lib.subsets import forward_path
from lib.trees import fit_tree

boost = partial(gradient_boosting, n_rounds=5, learning_rate=0.5, max_depth=2)
UNITLESS = {
    "least squares": least_squares,
    "forward": forward_path,
    "tree": partial(fit_tree, max_depth=3),
    "boosting": boost,
    "bins": partial(boost, max_bins=16),
}
MODELS = UNITLESS | {
    "ridge": partial(ridge, lam=0.1),
    "ridge path": partial(ridge_path, lams=[0.1, 1]),
    "lasso": partial(lasso, lam=0.1),
    "kinks": lambda X, y: lasso_kinks(X, y)[1],
    "relaxed": partial(relaxed_lasso, lam=0.1, mix=0.5),
    "elastic net": partial(elastic_net, lam=0.1, mix=0.5),
    "group": partial(group_lasso, groups=[range(4)], lam=0.1),
}
every_model = pytest.mark.parametrize("fit", MODELS.values(), ids=MODELS)
seeds = st.integers(0, 2**32 - 1)
quick = settings(max_examples=8)


def problem(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(60, 4))
    return X, X @ [2, -1, 0.5, 0] + 0.1 * rng.normal(size=60), rng


@pytest.mark.parametrize("fit", UNITLESS.values(), ids=UNITLESS)
@settings(max_examples=20)
@given(seed=seeds, exponents=st.lists(st.integers(-18, 18), min_size=4, max_size=4))
def test_the_unit_of_a_column_changes_nothing(fit, seed, exponents):
    X, y, _ = problem(seed)
    scaled = X * 10.0 ** np.array(exponents)
    assert_allclose(fit(scaled, y).predict(scaled), fit(X, y).predict(X), atol=1e-8)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("copy", [False, True])
def test_a_date_in_nanoseconds_is_as_good_as_one_in_seconds(seed, copy):
    X, y, rng = problem(seed)
    X[:, seed % 4] = 1.7e9 + rng.integers(0, 3e7, 60)
    X = np.c_[X, X[:, (seed + 1) % 4]] if copy else X
    fine = X.copy()
    fine[:, seed % 4] *= 1e9
    expected = least_squares(X, y).predict(X)
    assert_allclose(least_squares(fine, y).predict(fine), expected, atol=1e-8)


@every_model
@quick
@given(seed=seeds)
def test_the_order_of_rows_and_columns_changes_nothing(fit, seed):
    X, y, rng = problem(seed)
    other = X[:, rng.permutation(4)]
    rows = rng.permutation(60)
    shuffled = fit(other[rows], y[rows]).predict(other)
    assert_allclose(shuffled, fit(X, y).predict(X), atol=1e-7)


@every_model
@quick
@given(seed=seeds)
def test_the_opposite_target_gives_the_opposite_predictions(fit, seed):
    X, y, _ = problem(seed)
    assert_allclose(fit(X, -y).predict(X), -fit(X, y).predict(X), atol=1e-7)


@pytest.mark.parametrize(
    "loss", ["absolute", "huber", "quantile", Quantile(0.1)], ids=str
)
@pytest.mark.parametrize("sign", [1, -1])
@settings(max_examples=4)
@given(seed=seeds, edge=st.sampled_from([0.7, 0.93]))
def test_a_target_that_is_mostly_zero_is_learned_with_either_sign(
    loss, sign, seed, edge
):
    rng = np.random.default_rng(seed)
    x = rng.random((200, 1))
    y = sign * (x[:, 0] > edge) * rng.normal(100, 1, 200)
    model = boost(x, y, loss=loss, n_rounds=20, max_depth=1)
    assert abs(model.predict(x) - y).mean() < abs(y).mean() / 2


@every_model
def test_a_data_frame_is_read_by_name(fit):
    X, y, _ = problem(0)
    table = pd.DataFrame(X, columns=list("abcd"))
    model, expected = fit(table, y), fit(X, y).predict(X)
    for rows in (table[list("dbca")], table.assign(y=y), X):
        assert_allclose(model.predict(rows), expected, atol=1e-9)
    with pytest.raises(ValueError, match="X non ha la colonna «b»"):
        model.predict(table.rename(columns={"b": "B"}))


def test_validation_rows_are_read_by_name():
    X, y, _ = problem(0)
    table = pd.DataFrame(X, columns=list("abcd"))
    named = boost(table, y, validation=(table[list("dbca")], y))
    assert_allclose(
        named.validation_loss, boost(X, y, validation=(X, y)).validation_loss
    )


@every_model
def test_masked_values_are_refused(fit):
    X, y, _ = problem(0)
    with pytest.raises(ValueError, match=r"^y contiene valori mascherati"):
        fit(X, np.ma.masked_greater(y, 1))
    with pytest.raises(ValueError, match=r"^X contiene valori mascherati"):
        fit(np.ma.masked_greater(X, 99), y).predict(np.ma.masked_greater(X, 1))
