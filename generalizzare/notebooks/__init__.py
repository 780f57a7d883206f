"""Reading, running and refreshing a notebook."""

from generalizzare.notebooks.files import (
    FORMAT_VERSION,
    METADATA_KEY,
    book_root,
    code_cells,
    find,
    left_out,
    locate,
    read,
    tags,
    write,
    write_text,
)
from generalizzare.notebooks.folding import unfolded

__all__ = [
    "FORMAT_VERSION",
    "METADATA_KEY",
    "book_root",
    "code_cells",
    "find",
    "left_out",
    "locate",
    "read",
    "tags",
    "unfolded",
    "write",
    "write_text",
]
