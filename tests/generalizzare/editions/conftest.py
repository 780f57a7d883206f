import pytest

from generalizzare.editions import contents
from tests.shelf import ROOT


@pytest.fixture(scope="session")
def book():
    """The real book, which takes seconds to read."""
    return contents.load(ROOT)
