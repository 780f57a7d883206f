"""Re-running a notebook and storing its outputs in a form that does not churn."""

from collections.abc import Callable
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from generalizzare import notebooks, provenance
from generalizzare.errors import BookError
from generalizzare.notebooks import execution, pictures
from generalizzare.notebooks.fingerprint import fingerprint, is_stale
from generalizzare.notebooks.folding import fold

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
LANGUAGE = {"name": "python", "file_extension": ".py", "pygments_lexer": "ipython3"}


def refresh(path: Path) -> bool:
    """Run the notebook and store it, only if every cell ran. True if it changed."""
    return revise(path, lambda stored: rerun(stored, path))


def revise(path: Path, change: Callable[[NotebookNode], NotebookNode]) -> bool:
    """Store what `change` makes of the notebook, unless it fails or changes nothing."""
    stored = notebooks.read(path)
    before, original = path.read_bytes(), nbformat.writes(stored)
    try:
        revised = change(stored)
    except BookError as error:
        error.args = (f"{error}\n  Il file è rimasto com'era.",)
        raise
    if nbformat.writes(revised) == original:
        return False
    if not path.exists() or path.read_bytes() != before:
        raise BookError(f"{path}: è stato modificato durante l'esecuzione. Riprova.")
    notebooks.write(path, revised)
    return True


def rerun(
    stored: NotebookNode, path: Path, *, show_progress: bool = False
) -> NotebookNode:
    """A copy with new outputs, sealed, in today's format."""
    # Taken first: a `lib` module edited during the run must leave the notebook stale.
    stamp, is_rerun = fingerprint(stored), not is_stale(stored, path.parent)
    fresh = execution.execute(stored, path, show_progress=show_progress)
    normalise(fresh)
    pictures.keep_unchanged(stored, fresh, is_rerun=is_rerun)
    ours = fresh.metadata.setdefault(notebooks.METADATA_KEY, {})
    if settings := provenance.published_settings(fresh):
        ours["impostazioni"] = settings
    seal = provenance.seal(fresh, path.parent)
    ours.update(formato=notebooks.FORMAT_VERSION, impronta=stamp, sigillo=seal)
    return fresh


def normalise(notebook: NotebookNode) -> None:
    """Drop what differs from run to run, and fold in JupyterLab what the site folds."""
    notebook.metadata.update(kernelspec=KERNEL, language_info=LANGUAGE)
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
