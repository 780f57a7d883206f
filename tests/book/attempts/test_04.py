"""The AUC counted over pairs, in lesson 4."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score


def leads(classes, scores):
    return scores[classes == 1, None] - scores[classes == 0]


def points(classes, scores):
    return (1 + np.sign(leads(classes, scores))) / 2


def test_the_right_answer_passes(feedback):
    assert "Giusto" in feedback("04", lambda c, s: points(c, s).mean())
    assert "Giusto" in feedback("04", roc_auc_score)


@pytest.mark.parametrize(
    ("attempt", "hint"),
    [
        (lambda c, s: np.mean(leads(c, s) > 0), "non zero"),
        (lambda c, s: np.mean(leads(c, s) >= 0), "non uno"),
        (lambda c, s: points(c, -s).mean(), "al contrario"),
        (lambda c, s: points(c, s).sum(), "manca la divisione"),
        (lambda c, s: points(c, s).sum() / len(c), "non delle righe"),
        (lambda c, s: max(points(c, s).mean(), points(c, -s).mean()), "ordina male"),
        (lambda c, s: points(c, (s > 0.5) * 1).mean(), "invece di"),
    ],
)
def test_a_wrong_attempt_is_rejected(feedback, attempt, hint):
    told = feedback("04", attempt)
    assert told.startswith("✗") and hint in told
