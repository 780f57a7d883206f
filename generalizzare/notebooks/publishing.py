"""A notebook as the site and the editions may show it."""

from copy import deepcopy
from functools import lru_cache
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from generalizzare import notebooks, provenance
from generalizzare.notebooks.refresh import drop_widgets, rerun


def publishable(path: Path) -> NotebookNode:
    """The notebook with the book's settings, and only outputs that its code produced.

    If the stored ones are not, it is run in memory. The file is never written.
    """
    notebook = notebooks.read(path)
    if provenance.has_readers_settings(notebook):
        provenance.restore_settings(notebook)
    if provenance.is_broken(notebook, path.parent):
        seal = provenance.seal(notebook, path.parent)
        notebook = deepcopy(_run_once(nbformat.writes(notebook), path, seal))
    drop_widgets(notebook)
    return notebook


@lru_cache(maxsize=4)
def _run_once(text: str, path: Path, _seal: str) -> NotebookNode:
    """A build asks for the same page more than once. The seal stands for its data."""
    return rerun(nbformat.reads(text, as_version=4), path)
