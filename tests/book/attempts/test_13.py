"""Lesson 13's check: the round that early stopping goes back to."""

import operator

import numpy as np
import pytest


def stopper(
    *, resets=True, better=operator.lt, extra=0, goes_back=True, previous=False
):
    def stop(errors, patience):
        best = waited = 0
        for now in range(1, len(errors)):
            improved = better(errors[now], errors[now - 1 if previous else best])
            best = now if better(errors[now], errors[best]) else best
            if not improved:
                waited += 1
            elif resets:
                waited = 0
            if waited == patience + extra:
                break
        return best if goes_back else now

    return stop


WRONG = [
    (stopper(resets=False), "riparte da capo"),
    (stopper(better=operator.le), "uguagliare"),
    (stopper(extra=1), "oltre l'arresto"),
    (stopper(extra=-1), "senza pazienza"),
    (stopper(goes_back=False), "torna al migliore"),
    (stopper(previous=True), "turno precedente"),
    (lambda errors, patience: np.argmin(errors), "quei turni non esistono"),
    (lambda errors, patience: stopper()(errors, 2), "molta pazienza"),
    (lambda errors, patience: 1 + stopper()(errors[1:], patience), "non cominciare"),
]


def test_the_solution_is_accepted(feedback):
    assert "✓" in feedback("13", stopper())


@pytest.mark.parametrize(("attempt", "hint"), WRONG, ids=[h for _, h in WRONG])
def test_a_wrong_attempt_is_rejected_with_its_hint(feedback, attempt, hint):
    said = feedback("13", attempt)
    assert said.startswith("✗")
    assert hint in said
