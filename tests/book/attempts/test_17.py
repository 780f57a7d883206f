import numpy as np
import pytest


def test_weighting_by_the_odds_is_accepted(feedback):
    assert feedback("17", lambda e, r: np.average(e, weights=r / (1 - r)))[0] == "✓"


@pytest.mark.parametrize(
    ("attempt", "hint"),
    [
        (lambda e, r: e.mean(), "senza pesi"),
        (lambda e, r: np.average(e, weights=r), "il peso non è r"),
        (lambda e, r: np.mean(e * r / (1 - r)), "somma dei pesi"),
        (lambda e, r: np.average(e, weights=(1 - r) / r), "rovesciati"),
        (lambda e, r: np.average(e, weights=1 / (1 - r)), "✗"),
    ],
)
def test_a_wrong_attempt_is_rejected(feedback, attempt, hint):
    assert hint in feedback("17", attempt)
