"""Lesson 7's check: ridge as least squares with made-up rows."""

from functools import partial

import numpy as np
import pytest


def padded(X, y, lam, value=lambda m, p, lam: np.sqrt(m * lam), center=True, rows=None):
    m, p = X.shape
    if center:
        X, y = X - X.mean(axis=0), y - y.mean()
    extra = value(m, p, lam) * np.eye(p)[:rows]
    return np.linalg.lstsq(np.vstack([X, extra]), np.r_[y, np.zeros(len(extra))])[0]


def standardizes(X, y, lam):
    return padded(X / X.std(axis=0), y, lam)


def test_the_right_solution_is_accepted(feedback):
    assert feedback("07", padded).startswith("✓")


@pytest.mark.parametrize(
    ("attempt", "hint"),
    [
        (partial(padded, value=lambda m, p, lam: np.sqrt(lam)), "manca m"),
        (partial(padded, value=lambda m, p, lam: m * lam), "manca la radice"),
        (partial(padded, value=lambda m, p, lam: np.sqrt((m + p) * lam)), "righe vere"),
        (partial(padded, center=False), "devi centrare"),
        (partial(padded, rows=1), "quattro righe"),
        (standardizes, "quattro righe"),
    ],
)
def test_a_wrong_attempt_is_told_why(feedback, attempt, hint):
    message = feedback("07", attempt)
    assert message.startswith("✗")
    assert hint in message
