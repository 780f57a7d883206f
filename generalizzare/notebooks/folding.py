"""Hints and solutions that stay shut in JupyterLab."""

import re

from nbformat import NotebookNode

_FOLD = re.compile(r"\s*<details>\s*<summary>.*?</summary>(.*)</details>\s*", re.DOTALL)


def unfolded(cell: NotebookNode) -> str:
    """The text of a Markdown cell, without a <details> that wraps all of it."""
    wrapped = _FOLD.fullmatch(cell.source)
    return wrapped[1].strip() if wrapped else cell.source
