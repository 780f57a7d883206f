"""Lesson 11's check: quantising a matrix of weights."""

import numpy as np
import pytest


def quantiser(snap=np.round, largest=lambda W: np.abs(W).max(), levels=None):
    def quantise(W, bits):
        step = largest(W) / (levels(bits) if levels else 2 ** (bits - 1) - 1)
        return step * snap(W / step)

    return quantise


WRONG = [
    (quantiser(snap=np.trunc), "troncato"),
    (quantiser(snap=np.floor), "per difetto"),
    (quantiser(largest=np.max), "in valore assoluto"),
    (quantiser(levels=lambda bits: 2 ** (bits - 1)), "meno uno"),
    (quantiser(levels=lambda bits: bits), "due bit"),
    (quantiser(largest=lambda W: np.abs(W).max(axis=1, keepdims=True)), "invece di"),
    (lambda W, bits: np.round(W / np.abs(W).max() * (2 ** (bits - 1) - 1)), "interi"),
]


def test_the_solution_is_accepted(feedback):
    assert "✓" in feedback("11", quantiser())


@pytest.mark.parametrize(("attempt", "hint"), WRONG, ids=[h for _, h in WRONG])
def test_a_wrong_attempt_is_rejected_with_its_hint(feedback, attempt, hint):
    said = feedback("11", attempt)
    assert said.startswith("✗")
    assert hint in said
