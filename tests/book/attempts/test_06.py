"""Lesson 6's check: the mean of the n previous values."""

import numpy as np
import pandas as pd
import pytest


def right(series, n):
    return pd.Series(series).rolling(n).mean().shift().fillna(0)


def includes_the_present(series, n):
    return pd.Series(series).rolling(n).mean().fillna(0)


def reads_the_future(series, n):
    return pd.Series(series).rolling(n).mean().shift(-n).fillna(0)


def wraps_around(series, n):
    return np.mean([np.roll(series, lag) for lag in range(1, n + 1)], axis=0)


def averages_short_windows(series, n):
    return pd.Series(series).rolling(n, min_periods=1).mean().shift().fillna(0)


def keeps_the_integer_type(series, n):
    means = np.zeros_like(series)
    means[:] = right(series, n)
    return means


def takes_the_median(series, n):
    return pd.Series(series).rolling(n).median().shift().fillna(0)


def test_the_right_solution_is_accepted(feedback):
    assert feedback("06", right).startswith("✓")


@pytest.mark.parametrize(
    ("attempt", "hint"),
    [
        (includes_the_present, "il valore da prevedere"),
        (reads_the_future, "i valori successivi"),
        (wraps_around, "la fine della serie"),
        (averages_short_windows, "serve uno zero"),
        (keeps_the_integer_type, "conteggi interi"),
        (takes_the_median, "tre ore"),
    ],
)
def test_a_wrong_attempt_is_told_why(feedback, attempt, hint):
    message = feedback("06", attempt)
    assert message.startswith("✗")
    assert hint in message
