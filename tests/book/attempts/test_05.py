"""The one-standard-error rule of lesson 5."""

import numpy as np
import pytest

from lib.validation import one_standard_error_rule


def spread(errors, ddof=1):
    return errors[errors.mean(axis=1).argmin()].std(ddof=ddof)


def within(errors, allowance):
    means = errors.mean(axis=1)
    return np.flatnonzero(means <= means.min() + allowance)


def root_k(errors):
    return np.sqrt(errors.shape[1])


def test_the_right_answer_passes(feedback):
    assert "Giusto" in feedback("05", one_standard_error_rule)


@pytest.mark.parametrize(
    ("attempt", "hint"),
    [
        (lambda e: within(e, spread(e))[0], "radice di k"),
        (lambda e: within(e, spread(e, 0) / root_k(e))[0], "ddof=1"),
        (lambda e: e.mean(axis=1).argmin(), "questo è il minimo"),
        (lambda e: within(e, spread(e) / root_k(e))[-1], "non l'ultimo"),
        (lambda e: within(e, e.std(axis=1, ddof=1) / root_k(e))[0], "Prova"),
        (lambda e: within(e, spread(e) / np.sqrt(len(e)))[0], "Prova"),
        (lambda e: within(e, spread(e) / 2)[0], "numero delle colonne"),
    ],
)
def test_a_wrong_attempt_is_rejected(feedback, attempt, hint):
    told = feedback("05", attempt)
    assert told.startswith("✗") and hint in told
