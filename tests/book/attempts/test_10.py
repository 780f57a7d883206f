"""Lesson 10's check: where gradient descent ends, from any start."""

import numpy as np
import pytest

from lib.linear import least_squares


def shortest(X, y):
    return least_squares(X, y, fit_intercept=False).coef


def descend(X, y, start, steps):
    for _ in range(steps):
        start = start + 0.1 * X.T @ (y - X @ start)
    return start


WRONG = [
    (lambda X, y, start: shortest(X, y), "non hai usato la partenza"),
    (lambda X, y, start: start + shortest(X, y), "spiegare il residuo"),
    (lambda X, y, start: shortest(X, y - X @ start), "va sommato"),
    (lambda X, y, start: start + shortest(X, X @ start - y), "non il contrario"),
    (lambda X, y, start: start + least_squares(X, y - X @ start).coef, "intercetta"),
    (
        lambda X, y, start: start + X.T @ ((y - X @ start) / np.sum(X**2, axis=1)),
        "interpolate insieme",
    ),
    (lambda X, y, start: descend(X, y, start, 3), "invece di"),
]


def test_the_formula_and_a_long_descent_are_accepted(feedback):
    assert "✓" in feedback("10", lambda X, y, s: s + shortest(X, y - X @ s))
    assert "✓" in feedback("10", lambda X, y, s: descend(X, y, s, 500))


@pytest.mark.parametrize(("attempt", "hint"), WRONG, ids=[h for _, h in WRONG])
def test_a_wrong_attempt_is_rejected_with_its_hint(feedback, attempt, hint):
    said = feedback("10", attempt)
    assert said.startswith("✗")
    assert hint in said
