import numpy as np
import pytest


def profits(scores, bought, gain, cost, called=np.greater_equal):
    return [(gain * bought - cost)[called(scores, t)].sum() for t in scores]


def test_the_best_threshold_is_accepted(feedback):
    assert feedback("15", lambda *a: max(0, *profits(*a))).startswith("✓")


@pytest.mark.parametrize(
    ("attempt", "hint"),
    [
        (lambda *a: max(profits(*a)), "non chiamare nessuno"),
        (lambda *a: max(profits(*a, np.greater)), "chiamare tutti"),
        (lambda *a: max(profits(*a, np.less_equal)), "dal punteggio più alto"),
        (lambda s, y, g, c: max(0, *profits(s, y, g + c, c)), "riuscite si pagano"),
        (lambda s, y, g, c: (g * y - c)[s > c / g].sum(), "tutte le soglie"),
        (
            lambda s, y, g, c: max(
                0, *np.cumsum((g * y - c)[np.argsort(-s, kind="stable")])
            ),
            "stesso punteggio",
        ),
    ],
)
def test_a_wrong_attempt_gets_its_hint(feedback, attempt, hint):
    assert hint in feedback("15", attempt)
