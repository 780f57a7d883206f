"""Known values of double descent, in settings that the lesson does not run as such."""

import numpy as np
import pytest
from numpy.polynomial.legendre import legvander
from numpy.polynomial.polynomial import polyvander
from sklearn.datasets import load_digits
from sklearn.linear_model import RidgeCV
from sklearn.svm import SVC

from lib.descent import descent_path, logistic_path
from lib.interpolation import asymptotic_risk, minimum_norm
from lib.linear import ridge_path
from lib.random_features import random_features
from lib.repetitions import mean_and_error, repeat


def orthonormal(x, degree):
    return legvander(x, degree) * np.sqrt(2 * np.arange(degree + 1) + 1)


def distances(basis, degree, samples):
    x, grid = np.linspace(-1, 1, 15)[:, None], np.linspace(-1, 1, 401)[:, None]
    noise = np.random.default_rng(0).normal(0, 0.3, (15, samples))
    weights = minimum_norm(basis(x[:, 0], degree), 2 * x + np.sin(3 * x) + noise)
    errors = basis(grid[:, 0], degree) @ weights - (2 * grid + np.sin(3 * grid))
    return np.mean(errors**2, axis=0)


def median_distance(basis, degree):
    return np.median(distances(basis, degree, 1000))


@pytest.mark.parametrize(
    ("basis", "degree", "expected"),
    [(legvander, 3, 0.022), (legvander, 30, 0.091), (orthonormal, 30, 1.18)],
)
def test_polynomials_away_from_the_threshold(basis, degree, expected):
    assert median_distance(basis, degree) == pytest.approx(expected, rel=0.1)


def test_the_polynomial_peak_is_in_the_tens_and_monomials_never_descend():
    peak = median_distance(legvander, 14)
    assert 18 < peak < 40
    assert min(median_distance(polyvander, d) for d in range(16, 31)) > peak


def test_a_median_of_thirty_samples_knows_the_peak_only_to_a_factor_of_two():
    peaks = distances(legvander, 14, 30_000)
    assert np.median(peaks) == pytest.approx(30.3, rel=0.05)
    medians = np.median(peaks.reshape(-1, 30), axis=1)
    assert np.quantile(medians, [0.025, 0.975]) == pytest.approx([14.5, 59], rel=0.15)


def test_noisy_digits_with_a_hundred_random_features():
    pixels, digits = load_digits(return_X_y=True)

    def trial(rng):
        train, test = np.split(rng.permutation(len(digits)), [300])
        X = (pixels - pixels[train].mean(axis=0)) / 16
        Z = random_features(64, 100, rng).transform(X)
        shift = (rng.permutation(300) < 60) * rng.integers(1, 10, 300)
        Y = np.eye(10)[(digits[train] + shift) % 10]
        tuned = RidgeCV(np.logspace(-2, 3, 11), fit_intercept=False).fit(Z[train], Y)
        return [
            100 * np.mean((Z[test] @ weights).argmax(axis=1) != digits[test])
            for weights in (minimum_norm(Z[train], Y), tuned.coef_.T)
        ]

    # Means of 100 draws by a separate, kernel-form implementation. One draw has a
    # standard deviation of 1.9 and 1.4 points, so five can be off by more than one.
    means, _ = mean_and_error(repeat(trial, 60, 0))
    assert means == pytest.approx([18.2, 11.3], abs=0.9)


def gaussian_risks(m, p, lams, times):
    """Mean excess risk and its standard error, for B = 1 and σ = 0.5."""
    theta = np.full(p, p**-0.5)

    def trial(rng):
        X = rng.normal(size=(m, p))
        y = X @ theta + rng.normal(0, 0.5, m)
        coef = ridge_path(X, y, lams, fit_intercept=False).coef
        return np.sum((coef - theta) ** 2, axis=1)

    return mean_and_error(repeat(trial, times, 0))


@pytest.mark.parametrize(("p", "limit"), [(50, 0.25), (200, 0.75)])
def test_simulation_lies_on_the_theory(p, limit):
    assert asymptotic_risk(p / 100, signal=1, noise=0.5) == pytest.approx(limit)
    (mean,), (error,) = gaussian_risks(100, p, [0], 50)
    assert abs(mean - limit) < 3 * error


@pytest.mark.parametrize("m", [20, 45, 100])
def test_more_data_hurts_by_the_exact_finite_sample_amount(m):
    exact = max(1 - m / 50, 0) + 0.25 * min(m, 50) / (abs(50 - m) - 1)
    (mean,), (error,) = gaussian_risks(m, 50, [0], 400)
    assert abs(mean - exact) < 3 * error


@pytest.mark.parametrize("m", [20, 45, 100])
def test_the_best_ridge_has_alpha_equal_to_columns_times_noise_variance(m):
    means, _ = gaussian_risks(m, 50, np.array([0.5, 1, 2]) * 50 * 0.25 / m, 300)
    assert means.argmin() == 1


def test_risk_descends_twice_in_training_time():
    scales = np.repeat([1, 0.03], [60, 5])
    theta = np.repeat([60**-0.5, 5**-0.5], [60, 5]) / scales

    def trial(rng):
        X = rng.normal(size=(100, 65)) * scales
        y = X @ theta + rng.normal(0, 0.3, 100)
        path = descent_path(X, y, [1, 17, 1e3, 1e5], learning_rate=0.05)
        return np.sum(((path - theta) * scales) ** 2, axis=1)

    means, _ = mean_and_error(repeat(trial, 200, 0))
    assert means == pytest.approx([1.90, 1.48, 2.45, 0.30], rel=0.08)


def test_logistic_descent_turns_slowly_toward_the_support_vector_machine():
    rng = np.random.default_rng(0)
    y = np.repeat([1, -1], 20)
    X = rng.normal(size=(40, 2)) + 2 * y[:, None]
    # With every point mirrored, the best intercept is zero.
    machine = SVC(kernel="linear", C=1e6, tol=1e-8)
    best = machine.fit(np.vstack([X, -X]), np.hstack([y, -y])).coef_[0]
    path = logistic_path(X, y, [1, 1000, 10_000, 100_000], learning_rate=1)
    cosines = path @ best / np.linalg.norm(path, axis=1) / np.linalg.norm(best)
    angles = np.degrees(np.arccos(cosines))
    # Ten times the steps does not even halve the angle.
    ratios = angles[1:] / angles[:-1]
    assert np.all((ratios > 0.5) & (ratios < 0.8))
    assert 1 < angles[-1] < angles[0] / 3
