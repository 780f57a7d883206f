"""Lesson 8's check: the sparse group lasso's threshold."""

import numpy as np
import pytest

from lib.penalties import soft_threshold
from lib.sparse import sparse_group_lasso


def right(v, t, mix):
    """With orthonormal columns, fitting is one application of the threshold."""
    X, group = np.sqrt(len(v)) * np.eye(len(v)), [range(len(v))]
    return sparse_group_lasso(X, X @ v, group, 2 * t, mix, fit_intercept=False).coef


def block(v, t):
    return v * max(1 - t / np.linalg.norm(v), 0)


def block_first(v, t, mix):
    return soft_threshold(block(v, (1 - mix) * t * np.sqrt(len(v))), mix * t)


def forgets_the_root(v, t, mix):
    return block(soft_threshold(v, mix * t), (1 - mix) * t)


def counts_the_survivors(v, t, mix):
    kept = soft_threshold(v, mix * t)
    return block(kept, (1 - mix) * t * np.sqrt(np.count_nonzero(kept)))


def overshoots_zero(v, t, mix):
    kept = soft_threshold(v, mix * t)
    return kept * (1 - (1 - mix) * t * np.sqrt(len(v)) / np.linalg.norm(kept))


def swaps_the_shares(v, t, mix):
    return right(v, t, 1 - mix)


def test_the_right_solution_is_accepted(feedback):
    assert feedback("08", right).startswith("✓")


@pytest.mark.parametrize(
    ("attempt", "hint"),
    [
        (block_first, "l'ordine è invertito"),
        (forgets_the_root, "manca la radice"),
        (counts_the_survivors, "anche i pesi nulli"),
        (overshoots_zero, "fermarsi a zero"),
        (swaps_the_shares, "hai scambiato"),
    ],
)
def test_a_wrong_attempt_is_told_why(feedback, attempt, hint):
    message = feedback("08", attempt)
    assert message.startswith("✗")
    assert hint in message
