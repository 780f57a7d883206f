"""Re-running a notebook and storing its outputs in a form that does not churn."""

import json
import re
from pathlib import Path

from nbformat import NotebookNode

from generalizzare import notebooks
from generalizzare.errors import BookError
from generalizzare.notebooks import execution
from generalizzare.notebooks.fingerprint import fingerprint
from generalizzare.notebooks.folding import fold

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
LANGUAGE = {"name": "python", "file_extension": ".py", "pygments_lexer": "ipython3"}


def refresh(path: Path) -> bool:
    """Run the notebook and store it, only if every cell ran. True if it changed."""
    stored = notebooks.read(path)
    before = path.read_bytes()
    # Taken first: a `lib` module edited during the run must leave the notebook stale.
    stamp = {"formato": notebooks.FORMAT_VERSION, "impronta": fingerprint(stored)}
    try:
        fresh = execution.execute(stored, path)
    except BookError as error:
        error.args = (f"{error}\n  Il file è rimasto com'era.",)
        raise
    normalise(fresh)
    fresh.metadata.setdefault(notebooks.METADATA_KEY, {}).update(stamp)
    if _without_pixels(fresh) == _without_pixels(stored):
        return False
    if not path.exists() or path.read_bytes() != before:
        raise BookError(f"{path}: è stato modificato durante l'esecuzione. Riprova.")
    notebooks.write(path, fresh)
    return True


def normalise(notebook: NotebookNode) -> None:
    """Drop what differs from run to run, and fold in JupyterLab what the site folds."""
    notebook.metadata.update(kernelspec=KERNEL, language_info=LANGUAGE)
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        fold(cell)
        for output in cell.get("outputs", []):
            # Its model dies with the kernel; the HTML beside it takes over.
            output.get("data", {}).pop(WIDGET_VIEW, None)


def _without_pixels(notebook: NotebookNode) -> str:
    """Another machine may draw the same figure with other bytes: that is no change."""
    text = json.dumps(notebook, sort_keys=True)
    return re.sub(r"base64,[A-Za-z0-9+/=]+", "", text)
