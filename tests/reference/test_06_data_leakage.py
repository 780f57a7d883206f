"""Reference values for the lesson on data leakage."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import GroupKFold, KFold, StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from threadpoolctl import threadpool_limits

from lib.data import load_vowels
from lib.repetitions import repeat

SHUFFLED = KFold(5, shuffle=True, random_state=0)
STRATIFIED = StratifiedKFold(5, shuffle=True, random_state=0)


@pytest.fixture(autouse=True)
def one_thread():
    with threadpool_limits(1):
        yield


def by_row_and_by_group(X, y, groups):
    nearest = KNeighborsClassifier(1)
    return (
        cross_val_score(nearest, X, y, cv=SHUFFLED).mean(),
        cross_val_score(nearest, X, y, cv=GroupKFold(5), groups=groups).mean(),
    )


def test_vowels_of_new_speakers_are_harder():
    vowels = load_vowels()
    X = vowels.filter(regex=r"^F\d")
    scores = by_row_and_by_group(X, vowels["Class"], vowels["SpeakerNumber"])
    assert_allclose(scores, [0.98, 0.61], atol=0.005)


def test_columns_chosen_on_all_rows_give_about_two_percent_error_on_noise():
    y = np.arange(50) % 2

    def error(rng):
        X = SelectKBest(k=100).fit_transform(rng.normal(size=(50, 5000)), y)
        return 1 - cross_val_score(KNeighborsClassifier(1), X, y, cv=STRATIFIED).mean()

    assert np.mean(repeat(error, 50, 0)) == pytest.approx(0.02, abs=0.01)
