"""Lesson 12's check: the prediction of a sum of stumps."""

import numpy as np
import pytest


def total(stumps, x):
    return sum(np.where(x <= cut, left, right) for cut, left, right in stumps)


def swapped(stumps):
    return [(cut, right, left) for cut, left, right in stumps]


WRONG = [
    (lambda start, stumps, rate, x: start + total(stumps, x), "manca il tasso"),
    (lambda start, stumps, rate, x: rate * total(stumps, x), "manca la partenza"),
    (lambda start, stumps, rate, x: start + rate * total(stumps[-1:], x), "l'ultimo"),
    (lambda start, stumps, rate, x: rate * (start + total(stumps, x)), "alla partenza"),
    (lambda start, s, rate, x: start + rate * total(swapped(s), x), "scambiato"),
    (lambda start, s, rate, x: start + rate * total(s, x + 1e-9), "sulla soglia va"),
    (lambda start, s, rate, x: start + rate * total(s, x) / len(s), "invece di"),
]


def test_the_solution_is_accepted(feedback):
    assert "✓" in feedback("12", lambda start, s, rate, x: start + rate * total(s, x))


@pytest.mark.parametrize(("attempt", "hint"), WRONG, ids=[h for _, h in WRONG])
def test_a_wrong_attempt_is_rejected_with_its_hint(feedback, attempt, hint):
    said = feedback("12", attempt)
    assert said.startswith("✗")
    assert hint in said
