"""Seeded randomness for every test."""

import numpy as np
import pytest
from hypothesis import settings

from generalizzare.cli import collect_garbage_rarely

collect_garbage_rarely()  # as the command does, and collecting is a quarter shorter

settings.register_profile(
    "book", derandomize=True, database=None, deadline=None, max_examples=40
)
settings.load_profile("book")


@pytest.fixture
def rng():
    return np.random.default_rng(0)
