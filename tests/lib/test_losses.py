import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit, huber
from sklearn import metrics

from lib.losses import Absolute, Huber, Logistic, Quantile, Squared

EVERY_LOSS = [Squared(), Absolute(), Huber(), Quantile(), Logistic()]


def test_mean_losses_match_the_libraries(rng):
    y, f = rng.normal(size=(2, 50))
    delta = np.sort(np.abs(y - f))[39]
    assert_allclose(Squared()(y, f), metrics.mean_squared_error(y, f) / 2)
    assert_allclose(Absolute()(y, f), metrics.mean_absolute_error(y, f))
    assert_allclose(Huber(0.8)(y, f), huber(delta, y - f).mean())
    assert_allclose(Quantile(0.2)(y, f), metrics.mean_pinball_loss(y, f, alpha=0.2))
    assert_allclose(Logistic()(y > 0, f), metrics.log_loss(y > 0, expit(f)))


@pytest.mark.parametrize("loss", EVERY_LOSS, ids=repr)
def test_pseudo_residuals_are_minus_the_derivative(rng, loss):
    y, f = rng.integers(0, 2, 20), rng.normal(size=20)
    slopes = [(loss(y, f + h) - loss(y, f - h)) / 2e-6 for h in 1e-6 * np.eye(20)]
    # Moving the row that sets Huber's delta would move the loss itself.
    rows = np.arange(20) != np.argsort(np.abs(y - f))[17]
    expected = -20 * np.array(slopes)
    assert_allclose(loss.negative_gradient(y, f)[rows], expected[rows], atol=1e-6)


@pytest.mark.parametrize("loss", [Squared(), Absolute(), Quantile(0.3)], ids=repr)
def test_the_leaf_value_minimises_the_loss_of_its_rows(rng, loss):
    y, f = rng.normal(size=(2, 40))
    rows = np.arange(5, 19)
    best = loss.leaf_value(y, f, rows)
    others = [loss(y[rows], f[rows] + step) for step in np.linspace(-2, 2, 201)]
    assert loss(y[rows], f[rows] + best) <= min(others) + 1e-12


def test_starts():
    y = [1, 2, 4, 13]
    assert Squared().start(y) == 5
    assert Absolute().start(y) == Huber().start(y) == 3
    assert Quantile(0.25).start(y) == 1.75
    assert_allclose(Logistic().start([1, 1, 1, 0]), np.log(3))


def test_a_lone_zero_residual_counts_as_positive():
    y, f = [-1, 0, 0.5], [0, 0, 0]
    assert_array_equal(Absolute().negative_gradient(y, f), [-1, 1, 1])
    assert_array_equal(Quantile(0.25).negative_gradient(y, f), [-0.75, 0.25, 0.25])


def test_a_huber_leaf_takes_delta_from_all_the_rows():
    y, f = [1, -2, 3, 4, 100], np.zeros(5)
    assert_array_equal(Huber(0.5).negative_gradient(y, f), [1, -2, 3, 3, 3])
    # The median is 3, and the deviations -2, 0, 97 are cut at 3.
    assert_allclose(Huber(0.5).leaf_value(y, f, np.array([0, 2, 4])), 3 + 1 / 3)


def test_a_logistic_leaf_is_a_newton_step():
    assert Logistic().leaf_value([1, 1, 0, 0], np.zeros(4), np.arange(3)) == 2 / 3


def test_extreme_logits_stay_finite():
    y, f = [1, 0], [-1000, 1000]
    assert Logistic()(y, f) == 1000
    assert Logistic().leaf_value(y, f, np.array([0])) == 0


@pytest.mark.parametrize("kind", [Huber, Quantile])
@pytest.mark.parametrize("level", [0, 1, -0.1, 90, np.nan, "0.5"])
def test_the_level_lies_strictly_between_0_and_1(kind, level):
    with pytest.raises(ValueError, match=r"^level deve"):
        kind(level)


@pytest.mark.parametrize("loss", EVERY_LOSS, ids=repr)
def test_bad_arguments_are_named(loss):
    with pytest.raises(ValueError, match=r"^y contiene"):
        loss.start([0, np.nan])
    with pytest.raises(ValueError, match=r"^prediction contiene"):
        loss([0, 1], [0, np.inf])
    with pytest.raises(ValueError, match="y ne ha 2, prediction ne ha 1"):
        loss.negative_gradient([0, 1], [0])


@pytest.mark.parametrize(
    ("y", "message"),
    [([-1, 1], "solo 0 e 1"), ([0, 0], "entrambe"), ([1, 1], "entrambe")],
)
def test_the_logistic_loss_needs_zeros_and_ones(y, message):
    with pytest.raises(ValueError, match=f"^y deve contenere {message}"):
        Logistic().start(y)
