"""The lasso family: scikit-learn, optimality conditions and limiting cases."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import ElasticNet, Lasso, LinearRegression, lars_path

from lib import sparse
from lib._fast import active_set, homotopy, newton
from lib.data import load_corolla
from lib.linear import least_squares, ridge
from lib.sparse import (
    coordinate_descent,
    elastic_net,
    group_lasso,
    group_lasso_path,
    lambda_max,
    lasso,
    lasso_kinks,
    lasso_path,
    proximal_gradient,
    relaxed_lasso,
    sparse_group_lasso,
)

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
intercepts = pytest.mark.parametrize("fit_intercept", [True, False])
GROUPS = [[4, 0], [2], [1, 5, 3]]
EXACT = {"tol": 1e-13, "max_iter": 100_000}


def problem(rng, m=30, p=6):
    X = rng.normal(1, 1, (m, p))
    return X, 2 + 2 * X[:, 0] - X[:, p // 3] + 0.5 * rng.normal(size=m)


def assert_optimal(X, y, fit, groups=(), *, l1=0.0, l2=0.0, block=0.0):
    """The subgradient conditions, each column judged on its own scale."""
    residuals, X = y - fit.predict(X), X - X.mean(axis=0)
    assert abs(residuals.mean()) < 1e-7 * y.std()
    pull = 2 * X.T @ residuals / len(y) - 2 * l2 * fit.coef
    beyond = np.sign(pull) * np.maximum(abs(pull) - l1, 0)
    pull = np.where(fit.coef == 0, beyond, pull - l1 * np.sign(fit.coef))
    for group in groups:
        weight, norm = block * np.sqrt(len(group)), np.linalg.norm(fit.coef[group])
        if norm > 0:
            pull[group] -= weight * fit.coef[group] / norm
        elif pull[group].any():
            pull[group] *= max(0, 1 - weight / np.linalg.norm(pull[group]))
    assert np.all(abs(pull) <= 1e-8 * X.std(axis=0) * y.std() + 1e-20)


def assert_all_optimal(X, y, groups, lam, mix):
    assert_optimal(X, y, lasso(X, y, lam), l1=lam)
    some, rest = lam * mix, lam * (1 - mix)
    assert_optimal(X, y, elastic_net(X, y, lam, mix), l1=some, l2=rest)
    assert_optimal(X, y, group_lasso(X, y, groups, lam), groups, block=lam)
    both = sparse_group_lasso(X, y, groups, lam, mix)
    assert_optimal(X, y, both, groups, l1=some, block=rest)


@intercepts
@pytest.mark.parametrize("shape", [(30, 6), (10, 25), (8, 1)], ids=str)
def test_lasso_and_elastic_net_match_scikit_learn(rng, shape, fit_intercept):
    X, y = problem(rng, *shape)
    lam, mix, option = 0.3, 0.7, {"fit_intercept": fit_intercept}
    net = ElasticNet(lam * (1 - mix / 2), l1_ratio=mix / (2 - mix), **EXACT, **option)
    for ours, theirs in [
        (lasso(X, y, lam, **option), Lasso(lam / 2, **EXACT, **option)),
        (elastic_net(X, y, lam, mix, **option), net),
    ]:
        theirs.fit(X, y)
        assert_allclose(ours.coef, theirs.coef_, atol=1e-7)
        assert_array_equal(ours.coef == 0, theirs.coef_ == 0)
        assert_allclose(ours.intercept, theirs.intercept_, atol=1e-7)


@settings(max_examples=15, deadline=None)
@given(
    seed=st.integers(0, 2**32 - 1),
    m=st.integers(3, 25),
    p=st.integers(1, 20),
    exponent=st.floats(-9, 0),
    mix=st.floats(0.05, 0.95),
)
def test_optimality_on_random_problems(seed, m, p, exponent, mix):
    rng = np.random.default_rng(seed)
    X, y = problem(rng, m, p)
    groups = np.array_split(rng.permutation(p), 1 + p // 3)
    assert_all_optimal(X, y, groups, lambda_max(X, y) * 10**exponent, mix)


@pytest.mark.parametrize("fraction", [0.1, 1e-4, 1e-11])
@pytest.mark.parametrize("kind", ["wide", "copies", "scales", "powers"])
def test_optimality_on_awkward_columns(rng, kind, fraction):
    X, y = problem(rng, 5 if kind == "wide" else 30, 12)
    if kind == "copies":
        X[:, 1], X[:, 7], X[:, 5] = X[:, 0], X[:, 0], 0.5
    elif kind == "scales":
        X *= rng.permutation(np.logspace(-6, 6, 12))
    elif kind == "powers":
        X = rng.uniform(0, 3, (30, 1)) ** np.arange(1, 9)
    groups = np.array_split(np.arange(X.shape[1]), 4)
    assert_all_optimal(X, y, groups, fraction * lambda_max(X, y), 0.5)


@pytest.mark.parametrize("seed", [2, 3])
def test_a_tiny_weight_at_its_corner_does_not_stall_the_others(seed):
    rng = np.random.default_rng(seed)
    rng.normal(size=(40, 12))
    X = rng.uniform(0, 3, (40, 1)) ** np.arange(1, 13)
    y = X[:, :4].sum(axis=1) + rng.normal(size=40)
    groups, lam = np.split(rng.permutation(12), 4), 1e-13 * lambda_max(X, y)
    fit = sparse_group_lasso(X, y, groups, lam, 0.5)
    assert_optimal(X, y, fit, groups, l1=lam / 2, block=lam / 2)


@pytest.mark.parametrize("lam", [0.01, 100, 1e5])
def test_optimality_on_the_raw_corolla_columns(lam):
    cars = load_corolla().select_dtypes("number").astype(float)
    y = cars.pop("Price").to_numpy()
    groups = np.array_split(np.arange(cars.shape[1]), 9)
    assert_all_optimal(cars.to_numpy(), y, groups, lam, 0.5)


@pytest.mark.parametrize("shape", [(30, 6), (10, 24)], ids=["tall", "wide"])
def test_the_plain_descents_reach_the_minimum_from_zero(rng, shape):
    X, y = problem(rng, *shape)
    X[:, 1] = 3
    X, y, zero = X - X.mean(axis=0), y - y.mean(), np.zeros(shape[1])
    theirs = Lasso(0.15, **EXACT).fit(X, y).coef_
    ours = coordinate_descent(X, y, 0.3, zero)
    assert_allclose(ours, theirs, atol=1e-6)
    assert_array_equal(ours == 0, theirs == 0)

    groups = [[0, 3], [1], [2, 4], list(range(5, shape[1]))]
    expected = group_lasso_path(X, y, groups, [0.3]).coef[0]
    ours = proximal_gradient(X, y, groups, 0.3, zero)
    assert_allclose(ours, expected, atol=1e-6)
    assert_array_equal(ours == 0, expected == 0)
    assert not zero.any()


def test_the_plain_descents_warn_when_they_stop_short(rng, monkeypatch):
    monkeypatch.setattr(sparse, "MAX_SWEEPS", 1)
    X, y = problem(rng)
    with pytest.warns(RuntimeWarning, match="non converge"):
        coordinate_descent(X, y, 0.01, np.zeros(6))
    with pytest.warns(RuntimeWarning, match="non converge"):
        proximal_gradient(X, y, GROUPS, 0.01, np.zeros(6))


def test_a_solver_that_stops_short_warns(rng, monkeypatch):
    monkeypatch.setattr(newton, "_ROUNDS", 1)
    with pytest.warns(RuntimeWarning, match="non converge per λ = 0.01"):
        group_lasso(*problem(rng), GROUPS, 0.01)


@pytest.mark.parametrize("shape", [(60, 12), (15, 40)], ids=["tall", "wide"])
def test_the_kinks_are_those_of_least_angle_regression(rng, shape):
    X, y = problem(rng, *shape)
    # Columns so alike that one of them, once in, has to leave again.
    X[:, 1] = X[:, 0] - X[:, shape[1] // 3] / 2 + 0.1 * X[:, 1]
    y = y - 3 * X[:, -1] + 3 * X[:, 0] - 5 * X[:, 1]
    lams, path = lasso_kinks(X, y)
    alphas, _, coef = lars_path(X - X.mean(axis=0), y - y.mean(), method="lasso")
    assert ((path.coef[:-1] != 0) & (path.coef[1:] == 0)).any()
    assert_allclose(lams, 2 * alphas, atol=1e-9)
    assert_allclose(path.coef, coef.T, atol=1e-8)
    assert_allclose(path[-1].predict(X), least_squares(X, y).predict(X))


@given(seed=st.integers(0, 2**32 - 1), m=st.integers(3, 12), p=st.integers(1, 16))
def test_every_kink_is_optimal_among_ties_and_copies(seed, m, p):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(0, 2, (m, p)), np.r_[0, 1, rng.integers(0, 3, m - 2)]
    lams, path = lasso_kinks(X, y)
    assert (np.diff(lams) < 0).all()
    assert lams[-1] == 0
    for lam, fit in zip(lams, path, strict=True):
        assert_optimal(X, y, fit, l1=lam)


@pytest.mark.parametrize("p", [12, 100], ids=["tall", "wide"])
def test_guessing_finds_the_path_between_its_kinks_and_gives_up_on_them(rng, p):
    X, y = problem(rng, 60, p)
    X[:, 1:] += X[:, :-1]
    X, y = X - X.mean(axis=0), y - y.mean()
    kinks = lasso_kinks(X, y)[0][:13]
    between = (kinks[:-1] + kinks[1:]) / 2
    for lam, expected in zip(between, lasso_path(X, y, between).coef, strict=True):
        assert_allclose(active_set.solve(X, y, lam), expected, rtol=1e-9)
    assert all(active_set.solve(X, y, lam) is None for lam in kinks)


def test_a_correlation_that_is_only_rounding_gets_no_coefficient():
    X, y = [[-1], [0], [0], [1 + 1e-15]], [1, -1, -1, 1]
    assert lasso(X, y, 1e-30, fit_intercept=False).coef == 0


def test_guesses_that_do_not_settle_are_left_to_the_path(rng, monkeypatch):
    monkeypatch.setattr(active_set, "_MOST_GUESSES", 1)
    X, y = problem(rng)
    assert_optimal(X, y, lasso(X, y, 0.3), l1=0.3)


def test_a_tiny_penalty_recovers_a_sparse_signal_from_few_rows(rng):
    X, weights = rng.normal(size=(256, 512)), np.r_[rng.normal(size=25), np.zeros(487)]
    coef = lasso(X, X @ weights, 1e-10).coef
    assert_allclose(coef, weights, atol=1e-9)
    # The exact minimum also has a few weights as small as λ itself.
    assert np.count_nonzero(coef) < 40


def test_a_path_that_does_not_close_is_refused(rng, monkeypatch):
    monkeypatch.setattr(homotopy, "_MOST_KINKS_PER_COLUMN", 1)
    with pytest.raises(ValueError, match=r"^X ha colonne quasi dipendenti"):
        lasso_kinks(*problem(rng))


def test_paths_are_the_single_fits_in_the_order_given(rng):
    X, y = problem(rng, 8, 6)
    lams = [0.1, 0.0, 50.0, 1e-4, 0.7]
    paths = lasso_path(X, y, lams), group_lasso_path(X, y, GROUPS, lams)
    for lam, single, grouped in zip(lams, *paths, strict=True):
        assert_allclose(single.predict(X), lasso(X, y, lam).predict(X), atol=1e-7)
        assert_allclose(grouped.coef, group_lasso(X, y, GROUPS, lam).coef, atol=1e-6)


@intercepts
@pytest.mark.parametrize("orthonormalize", [False, True])
def test_everything_is_zero_from_lambda_max_up(rng, fit_intercept, orthonormalize):
    X, y = problem(rng)
    option, around = {"fit_intercept": fit_intercept}, np.array([1 - 1e-6, 1, 3])
    single = lasso_path(X, y, lambda_max(X, y, **option) * around, **option)
    option["orthonormalize"] = orthonormalize
    lams = lambda_max(X, y, GROUPS, **option) * around
    for path in (single, group_lasso_path(X, y, GROUPS, lams, **option)):
        assert_array_equal(path.coef.any(axis=1), [True, False, False])
        assert path.intercept[1] == pytest.approx(fit_intercept * y.mean())


def test_lambda_max_by_hand():
    X, y = [[2, 3], [0, 3], [4, 3]], [1, 0, 5]
    assert lambda_max(X, y) == pytest.approx(20 / 3)
    assert lambda_max(X, y, [[0, 1]]) == pytest.approx(20 / 3 / np.sqrt(2))


@intercepts
def test_limiting_cases_reduce_to_simpler_models(rng, fit_intercept):
    X, y = problem(rng)
    option = {"fit_intercept": fit_intercept}
    plain, grouped = (
        lasso(X, y, 0.4, **option),
        group_lasso(X, y, GROUPS, 0.4, **option),
    )
    for fit, simpler in [
        (group_lasso(X, y, [[j] for j in range(6)], 0.4, **option), plain),
        (sparse_group_lasso(X, y, GROUPS, 0.4, 1, **option), plain),
        (sparse_group_lasso(X, y, GROUPS, 0.4, 0, **option), grouped),
        (elastic_net(X, y, 0.4, 0, **option), ridge(X, y, 0.4, **option)),
        (relaxed_lasso(X, y, 0.4, 1, **option), plain),
        (lasso(X[:4], y[:4], 0, **option), least_squares(X[:4], y[:4], **option)),
    ]:
        assert_allclose(fit.coef, simpler.coef, atol=1e-8)
        assert_allclose(fit.intercept, simpler.intercept, atol=1e-8)


def test_orthonormal_blocks_do_not_depend_on_the_coding(rng):
    levels, x = np.eye(4)[np.arange(40) % 4], rng.normal(size=40)
    y = x + levels @ [0, 1, -1, 0.5] + rng.normal(size=40)
    predictions = []
    for block in (levels, levels[:, 1:], levels @ rng.normal(size=(4, 5))):
        X = np.c_[np.ones(40), 1e3 * x, block]
        groups = [range(2, X.shape[1]), [0], [1]]
        fit = group_lasso(X, y, groups, 0.2, orthonormalize=True)
        assert fit.coef[0] == 0 and fit.coef[1:].all()
        predictions.append(fit.predict(X))
    assert_allclose(predictions[1:], [predictions[0]] * 2, atol=1e-8)


def test_one_orthonormal_block_shrinks_least_squares_by_its_rank(rng):
    X, y = problem(rng, p=3)
    X = np.c_[X, X[:, 0]]
    free = least_squares(X, y)
    factor = 1 - 0.5 * np.sqrt(3) / (2 * free.predict(X).std())
    fit = group_lasso(X, y, [range(4)], 0.5, orthonormalize=True)
    assert_allclose(fit.coef, factor * free.coef)


def test_constant_columns_or_target_leave_only_the_intercept(rng):
    X, y = problem(rng)
    flat = np.full_like(X, 0.1)
    assert lambda_max(flat, y, GROUPS, orthonormalize=True) == 0
    for fit in (
        lasso(flat, y, 1e-9),
        lasso(X, np.full(30, y.mean()), 1e-9),
        group_lasso(flat, y, GROUPS, 1e-9, orthonormalize=True),
        relaxed_lasso(X, y, 1e3, 0),
    ):
        assert not fit.coef.any()
        assert fit.intercept == pytest.approx(y.mean())


@intercepts
def test_relaxed_lasso_blends_with_a_refit_on_its_columns(rng, fit_intercept):
    X, y = problem(rng)
    shrunk = lasso(X, y, 1.0, fit_intercept=fit_intercept)
    kept = shrunk.coef != 0
    assert 0 < kept.sum() < 6
    free = LinearRegression(fit_intercept=fit_intercept).fit(X[:, kept], y)
    fit = relaxed_lasso(X, y, 1.0, 0.25, fit_intercept=fit_intercept)
    expected = 0.25 * shrunk.predict(X) + 0.75 * free.predict(X[:, kept])
    assert_allclose(fit.predict(X), expected)
    assert_array_equal(fit.coef != 0, kept)


def test_lists_are_accepted_and_arguments_are_left_alone(rng):
    X, y = problem(rng)
    X.flags.writeable = y.flags.writeable = False
    listed = relaxed_lasso(X.tolist(), y.tolist(), 0.1, 0.5, fit_intercept=False)
    assert_allclose(
        listed.coef, relaxed_lasso(X, y, 0.1, 0.5, fit_intercept=False).coef
    )


X3, Y3 = [[1.0, 0.0], [2.0, 1.0], [4.0, 0.0]], [1.0, 0.0, 2.0]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lasso([[np.nan]], [1], 1), "^X contiene"),
        (lambda: lasso(X3, [1, 2], 1), "X ne ha 3, y ne ha 2"),
        (lambda: lambda_max([], []), "^X non ha righe"),
        (lambda: lasso(X3, Y3, -1), "^lam deve"),
        (lambda: lasso_path(X3, Y3, [1, -1]), "^lams deve"),
        (lambda: group_lasso(X3, Y3, [[0, 1]], -1), "^lam deve"),
        (lambda: sparse_group_lasso(X3, Y3, [[0, 1]], -1, 0.5), "^lam deve"),
        (lambda: sparse_group_lasso(X3, Y3, [[0, 1]], 1, 1.5), "^mix deve"),
        (lambda: elastic_net(X3, Y3, 1, 1.5), "^mix deve"),
        (lambda: relaxed_lasso(X3, Y3, 1, 1.5), "^mix deve"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    ("groups", "message"),
    [
        ([[0, 1], [1]], "più volte la colonna 1"),
        ([[0]], "non contiene la colonna 1"),
        ([], "non contiene la colonna 0"),
        ([[0, 1], []], "gruppo vuoto"),
        ([[0, 2]], "da 0 a 1, non 2"),
        ([[0, -1]], "da 0 a 1, non -1"),
        ([[0, 1.0]], "non 1.0"),
        ([[0, True]], "non True"),
        ([0, 1], "lista di liste"),
        (None, "lista di liste"),
    ],
)
def test_bad_groups_are_explained(groups, message):
    with pytest.raises(ValueError, match=f"^groups .*{message}"):
        group_lasso(X3, Y3, groups, 1)
