"""The error that the command shows as a message, with no traceback."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class BookError(Exception):
    """Something the user can mend. The message is Italian and names the cause."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Code that reads one cell raises a ValueError: this says which cell it was."""
    try:
        yield
    except ValueError as error:
        raise BookError(f"{place}: {error}") from None


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Name `path` if the system refuses to write there."""
    try:
        yield
    except OSError as error:
        raise BookError(
            f"{path}: non posso scrivere qui ({error.strerror}). Se un file è aperto "
            "in un altro programma, chiudilo."
        ) from None
