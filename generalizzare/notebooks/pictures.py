"""Keeping a stored picture when a new run draws the same one with other bytes."""

import json
import re
from base64 import b64decode
from io import BytesIO

import numpy as np
from nbformat import NotebookNode
from PIL import Image

from generalizzare import notebooks

PICTURE = re.compile(r"base64,([A-Za-z0-9+/=]+)")
# Of 255, over a square of 4 × 4 pixels. Moving an edge by one pixel gives about 60.
_UNSEEN = 8


def keep_unchanged(
    stored: NotebookNode, fresh: NotebookNode, *, is_rerun: bool
) -> None:
    """Give `fresh` each stored output that has the same text and digest.

    A digest misses a new label or line width. So unless this is a rerun of the very
    same code, the pictures must also look alike.
    """
    cells = zip(notebooks.code_cells(stored), notebooks.code_cells(fresh), strict=True)
    for before, after in cells:
        for old, new in zip(before.outputs, after.outputs, strict=False):
            if "data" not in old or "data" not in new or old.data == new.data:
                continue
            a, b = (
                PICTURE.split(json.dumps(o.data, sort_keys=True)) for o in (old, new)
            )
            if a[::2] == b[::2] and (is_rerun or all(map(_alike, a[1::2], b[1::2]))):
                new.data = old.data


def _alike(first: str, second: str) -> bool:
    if first == second:
        return True
    try:
        a, b = (
            np.asarray(Image.open(BytesIO(b64decode(text))).convert("RGB").reduce(4))
            for text in (first, second)
        )
    except (OSError, ValueError):  # not a picture
        return False
    return a.shape == b.shape and np.abs(a.astype(int) - b).max() <= _UNSEEN
