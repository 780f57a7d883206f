"""Bias and the two variances of the 0-1 loss, in lesson 2."""

import numpy as np
import pytest


def parts(votes, truth):
    majority = votes.mean(axis=0) > 0.5
    return majority != truth, np.mean(votes != majority, axis=0)


def right(votes, truth):
    wrong, dissent = parts(votes, truth)
    return wrong.mean(), np.mean(dissent * ~wrong), np.mean(dissent * wrong)


def dissent_from_the_truth(votes, truth):
    wrong, errors = parts(votes, truth)[0], np.mean(votes != truth, axis=0)
    return wrong.mean(), np.mean(errors * ~wrong), np.mean(errors * wrong)


def mean_within_each_group(votes, truth):
    wrong, dissent = parts(votes, truth)
    return wrong.mean(), dissent[~wrong].mean(), dissent[wrong].mean()


def swapped(votes, truth):
    bias, harmful, useful = right(votes, truth)
    return bias, useful, harmful


def undivided(votes, truth):
    wrong, dissent = parts(votes, truth)
    return wrong.mean(), dissent[~wrong].sum(), dissent[wrong].sum()


def bias_from_all_the_votes(votes, truth):
    return np.mean(votes != truth), *right(votes, truth)[1:]


def test_the_right_answer_passes(feedback):
    assert "Giusto" in feedback("02", right)


@pytest.mark.parametrize(
    ("attempt", "hint"),
    [
        (dissent_from_the_truth, "non con la verità"),
        (mean_within_each_group, "tutti i casi"),
        (swapped, "scambiato"),
        (undivided, "invece di"),
        (bias_from_all_the_votes, "invece di"),
    ],
)
def test_a_wrong_attempt_is_rejected(feedback, attempt, hint):
    told = feedback("02", attempt)
    assert told.startswith("✗") and hint in told
