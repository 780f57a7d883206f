"""The nearest neighbour of lesson 1."""

import numpy as np
import pytest


def nearest(x, new):
    return np.abs(new[:, None] - x).argmin(axis=1)


def test_the_right_answer_passes(feedback):
    assert "Giusto" in feedback("01", lambda x, y, new: y[nearest(x, new)])


@pytest.mark.parametrize(
    ("attempt", "hint"),
    [
        (lambda x, y, new: nearest(x, new), "posizioni"),
        (lambda x, y, new: x[nearest(x, new)], "le x dei vicini"),
        (lambda x, y, new: y[(new[:, None] - x).argmin(1)], "valore assoluto"),
        (lambda x, y, new: y[np.abs(new[:, None] - x).argmax(1)], "più lontano"),
        (lambda x, y, new: np.interp(new, x, y), "invece di"),
        (lambda x, y, new: y[np.searchsorted(x, new).clip(max=2)], "disordine"),
        (lambda x, y, new: y[nearest(np.sort(x), new)], "disordine"),
    ],
)
def test_a_wrong_attempt_is_rejected(feedback, attempt, hint):
    told = feedback("01", attempt)
    assert told.startswith("✗") and hint in told
