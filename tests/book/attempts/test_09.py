"""Lesson 9's check: backward selection."""

from functools import partial

import numpy as np
import pytest

from lib.linear import least_squares
from lib.subsets import forward_stepwise


def error_without(X, y, inside, j, fit_intercept=True):
    rest = X[:, [c for c in inside if c != j]]
    fit = least_squares(rest, y, fit_intercept=fit_intercept)
    return np.mean((y - fit.predict(rest)) ** 2)


def weight(X, y, inside, j):
    return abs(least_squares(X[:, inside], y).coef[inside.index(j)])


def backward(X, y, score=error_without, pick=min):
    inside, gone = list(range(X.shape[1])), []
    while len(inside) > 1:
        gone.append(pick(inside, key=partial(score, X, y, inside)))
        inside.remove(gone[-1])
    return gone + inside


def ranks_once(X, y):
    columns = range(X.shape[1])
    return sorted(columns, key=partial(error_without, X, y, columns))


def test_the_right_solution_is_accepted(feedback):
    assert feedback("09", backward).startswith("✓")


@pytest.mark.parametrize(
    ("attempt", "hint"),
    [
        (lambda X, y: backward(X, y)[::-1], "rovesciato"),
        (lambda X, y: backward(X, y)[:-1], "l'ultima colonna"),
        (lambda X, y: forward_stepwise(X, y)[::-1], "forward stepwise"),
        (partial(backward, pick=max), "la colonna più utile"),
        (partial(backward, score=weight), "dipende dalle unità"),
        (
            partial(backward, score=partial(error_without, fit_intercept=False)),
            "l'intercetta",
        ),
        (ranks_once, "va rifatta"),
    ],
)
def test_a_wrong_attempt_is_told_why(feedback, attempt, hint):
    message = feedback("09", attempt)
    assert message.startswith("✗")
    assert hint in message
