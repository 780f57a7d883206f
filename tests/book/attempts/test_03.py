"""The limit of a learning curve, in lesson 3."""

import pytest


def gain(errors):
    return errors[-2] - errors[-1]


def ratio(errors):
    return gain(errors) / gain(errors[:-1])


def right(errors):
    return errors[-1] - gain(errors) * ratio(errors) / (1 - ratio(errors))


def test_the_right_answer_passes(feedback):
    assert "Giusto" in feedback("03", right)


@pytest.mark.parametrize(
    ("attempt", "hint"),
    [
        (lambda e: e[-1] - gain(e) * ratio(e), "un solo raddoppio"),
        (lambda e: e[-1] - right(e), "il guadagno che resta"),
        (lambda e: e[-1] - gain(e) / (1 - ratio(e)), "già incassato"),
        (lambda e: right(e[:3]), "i primi tre"),
        (lambda e: e[-1] - gain(e), "non si dimezzano sempre"),
    ],
)
def test_a_wrong_attempt_is_rejected(feedback, attempt, hint):
    told = feedback("03", attempt)
    assert told.startswith("✗") and hint in told
