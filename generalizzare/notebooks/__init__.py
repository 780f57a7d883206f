"""Reading, running and refreshing a notebook."""

from generalizzare.notebooks.files import (
    FORMAT_VERSION,
    METADATA_KEY,
    code_cells,
    find,
    locate,
    read,
    tags,
    write,
)
from generalizzare.notebooks.folding import unfolded

__all__ = [
    "FORMAT_VERSION",
    "METADATA_KEY",
    "code_cells",
    "find",
    "locate",
    "read",
    "tags",
    "unfolded",
    "write",
]
