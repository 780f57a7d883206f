import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize_scalar
from sklearn.naive_bayes import GaussianNB

from lib.shift import adjust_prevalence, effective_sample_size, estimate_prevalence


def test_the_correction_is_bayes_rule_with_the_new_prior(rng):
    y = rng.random(200) < 0.3
    X = rng.normal(size=(200, 2)) + y[:, None]
    old, new = (
        GaussianNB(priors=[1 - share, share]).fit(X, y).predict_proba(X)[:, 1]
        for share in (0.3, 0.8)
    )
    assert_allclose(adjust_prevalence(old, 0.3, 0.8), new)


@pytest.mark.parametrize("new", [0, 1])
def test_one_class_left_makes_every_row_certain(new):
    assert adjust_prevalence([0, 0.4, 1], 0.5, new).tolist() == [new] * 3


def test_em_finds_the_share_of_highest_likelihood(rng):
    x = rng.normal(size=5000) + 2 * (rng.random(5000) < 0.8)
    ratio = np.exp(2 * x - 2)  # of the densities N(2, 1) and N(0, 1)
    p = 0.3 * ratio / (0.3 * ratio + 0.7)
    best = minimize_scalar(lambda s: -np.log(s * ratio + 1 - s).sum(), bounds=(0, 1))
    assert estimate_prevalence(p, 0.3) == pytest.approx(best.x, abs=1e-4)
    assert best.x == pytest.approx(0.8, abs=0.03)


def test_em_runs_to_the_edge_and_warns_when_cut_short():
    assert estimate_prevalence([0.6, 0.7], 0.5) == pytest.approx(1, abs=1e-6)
    with pytest.warns(RuntimeWarning, match="max_iter"):
        estimate_prevalence([0.6, 0.7], 0.5, max_iter=2)


@pytest.mark.parametrize(
    ("weights", "size"),
    [([2] * 7, 7), ([0, 5, 0], 1), ([1, 1, 2], 16 / 6), ([1e200, 1e200], 2)],
)
def test_effective_sample_size(weights, size):
    assert effective_sample_size(weights) == pytest.approx(size)


@pytest.mark.parametrize(
    ("kernel", "args", "name"),
    [
        (adjust_prevalence, ([1.2], 0.5, 0.5), "p deve"),
        (adjust_prevalence, ([0.2], 0, 0.5), "old"),
        (adjust_prevalence, ([0.2], 0.5, 30), "new"),
        (estimate_prevalence, ([0.2], 1), "old"),
        (effective_sample_size, ([0, 0],), "weights"),
        (effective_sample_size, ([1, -1],), "weights"),
    ],
)
def test_bad_input_is_named(kernel, args, name):
    with pytest.raises(ValueError, match=name):
        kernel(*args)
