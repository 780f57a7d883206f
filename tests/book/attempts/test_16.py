import numpy as np
import pytest

from lib.conformal import conformal_quantile


def on_scores(pick):
    return lambda low, high, y, alpha: pick(
        np.sort(np.maximum(low - y, y - high)), alpha
    )


def rank(n, alpha):
    return int(np.ceil(n * (1 - alpha)))


def test_the_conformal_correction_is_accepted(feedback):
    assert feedback("16", on_scores(conformal_quantile)).startswith("✓")


@pytest.mark.parametrize(
    ("attempt", "hint"),
    [
        (on_scores(lambda s, a: np.quantile(s, 1 - a)), "interpola"),
        (on_scores(lambda s, a: s[rank(len(s), a) - 1]), "caso nuovo"),
        (on_scores(lambda s, a: s[min(rank(len(s) + 1, a), len(s) - 1)]), "k − 1"),
        (on_scores(lambda s, a: min(conformal_quantile(s, a), s[-1])), "np.inf"),
        (on_scores(lambda s, a: max(conformal_quantile(s, a), 0)), "stringersi"),
        (on_scores(lambda s, a: conformal_quantile(abs(s), a)), "✗"),
        (lambda low, high, y, a: conformal_quantile(y - high, a), "da sotto"),
        (lambda low, high, y, a: conformal_quantile(low - y, a), "✗"),
    ],
)
def test_a_wrong_attempt_is_rejected(feedback, attempt, hint):
    assert hint in feedback("16", attempt)
