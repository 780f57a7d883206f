"""Re-running a notebook and storing its outputs in a form that does not churn."""

import json
from collections.abc import Callable
from pathlib import Path

from nbformat import NotebookNode

from generalizzare import notebooks, provenance
from generalizzare.errors import BookError
from generalizzare.notebooks import execution, pictures
from generalizzare.notebooks.fingerprint import fingerprint, is_stale
from generalizzare.notebooks.folding import fold
from generalizzare.prose.correction import Corrections, correct

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
LANGUAGE = {"name": "python", "file_extension": ".py", "pygments_lexer": "ipython3"}

# A notebook, and what was done to its numbers.
Revision = tuple[NotebookNode, Corrections]


def refresh(path: Path, *, show_progress: bool = False) -> Revision:
    """Run the notebook and store it, outputs and numbers, only if every cell ran."""
    return _revise(path, lambda old: rerun(old, path, show_progress=show_progress))


def touch_up(path: Path) -> Revision:
    """Store what needs no run: the reading time, and the folds for JupyterLab."""

    def change(notebook: NotebookNode) -> Revision:
        for cell in notebook.cells:
            fold(cell)
        return notebook, correct(notebook, {})

    return _revise(path, change)


def _revise(path: Path, change: Callable[[NotebookNode], Revision]) -> Revision:
    """Store what `change` makes of the notebook, unless it fails or changes nothing."""
    before = path.read_bytes()  # first, or a save while we read would go unnoticed
    stored = notebooks.read(path)
    original = json.dumps(stored, sort_keys=True)
    try:
        revised, corrections = change(stored)
    except BookError as error:
        error.args = (f"{error}\n  Il file è rimasto com'era.",)
        raise
    if json.dumps(revised, sort_keys=True) != original:
        if not path.exists() or path.read_bytes() != before:
            raise BookError(
                f"{path}: è stato modificato durante l'esecuzione. Riprova."
            )
        notebooks.write(path, revised)
    return revised, corrections


def rerun(stored: NotebookNode, path: Path, *, show_progress: bool = False) -> Revision:
    """A copy with new outputs and numbers. It is stamped if every number is known."""
    # Taken first: a `lib` module edited during the run must leave the notebook stale.
    imports, is_rerun = fingerprint(stored), not is_stale(stored, path.parent)
    fresh, values = execution.run(stored, path, show_progress=show_progress)
    normalise(fresh)
    pictures.keep_unchanged(stored, fresh, is_rerun=is_rerun)
    corrections = correct(fresh, values)
    if not corrections.unknown:
        provenance.stamp(fresh, stored, path.parent, imports)
    return fresh, corrections


def normalise(notebook: NotebookNode) -> None:
    """Drop what differs from run to run, and fold in JupyterLab what the site folds."""
    notebook.metadata.update(kernelspec=KERNEL, language_info=LANGUAGE)
    ours = notebook.metadata.setdefault(notebooks.METADATA_KEY, {})
    ours["formato"] = notebooks.FORMAT_VERSION
    drop_widgets(notebook)
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        fold(cell)


def drop_widgets(notebook: NotebookNode) -> None:
    """A widget's model dies with the kernel; the HTML beside it takes over."""
    notebook.metadata.pop("widgets", None)
    for cell in notebooks.code_cells(notebook):
        for output in cell.outputs:
            output.get("data", {}).pop(WIDGET_VIEW, None)
        cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
