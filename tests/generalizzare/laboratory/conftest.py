from pathlib import Path

import pandas as pd
import pytest


@pytest.fixture(scope="session")
def cases():
    """Small invented tables, one for each kind of fault."""
    return Path(__file__).with_name("cases")


@pytest.fixture
def noise(rng):
    def table(rows=200):
        return pd.DataFrame(rng.normal(size=(rows, 3)), columns=["a", "b", "y"])

    return table


@pytest.fixture(scope="session")
def warned():
    """The text of each warning, by title."""
    return lambda findings: {f.title: f.text for f in findings if f.warning}
