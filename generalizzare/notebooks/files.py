"""Finding, reading and safely writing notebooks."""

import json
import os
import shutil
import tempfile
import warnings
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from generalizzare.errors import BookError

METADATA_KEY = "generalizzare"
FORMAT_VERSION = 1


def find(target: Path) -> list[Path]:
    """The notebook at `target`, or those of the book or folder there."""
    if target.is_file():
        return [target]
    if not target.is_dir():
        raise BookError(f"{target}: il file o la cartella non esiste.")
    folder = target / "book" if (target / "book").is_dir() else target
    found = sorted(p for p in folder.glob("*.ipynb") if not p.name.startswith("."))
    if not found:
        raise BookError(f"{folder}: la cartella non contiene notebook.")
    return found


def read(path: Path) -> NotebookNode:
    """A valid notebook, or a one-line error that says what is wrong with the file."""
    broken = f"{path}: non è un notebook valido"
    try:
        text = path.read_text(encoding="utf-8-sig")
        content = json.loads(text)
    except OSError as error:
        raise BookError(f"{path}: impossibile leggerlo ({error.strerror}).") from None
    except UnicodeDecodeError:
        raise BookError(f"{broken} (il testo non è in UTF-8).") from None
    except json.JSONDecodeError as error:
        cause = (
            "conflitto di git irrisolto" if "\n<<<<<<< " in text else "JSON rovinato"
        )
        raise BookError(f"{broken} ({cause} alla riga {error.lineno}).") from None
    if not isinstance(content, dict) or content.get("nbformat") != 4:
        raise BookError(f"{broken} (serve il formato nbformat 4).")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # missing cell ids, which nbformat adds
            nbformat.validate(content)
            notebook = nbformat.v4.to_notebook_json(content)
    except (nbformat.ValidationError, LookupError, TypeError, AttributeError) as error:
        detail = str(error).splitlines()[0][:120]
        raise BookError(f"{broken} (struttura inattesa: {detail}).") from None
    ours = notebook.metadata.get(METADATA_KEY, {})
    version = ours.get("formato", FORMAT_VERSION) if isinstance(ours, dict) else None
    if not isinstance(version, int):
        raise BookError(f"{broken} (metadati «{METADATA_KEY}» rovinati).")
    if version > FORMAT_VERSION:
        raise BookError(f"{path}: è di una versione più recente di generalizzare.")
    return notebook


def write(path: Path, notebook: NotebookNode) -> None:
    """Replace the file in one step, so an interruption leaves the old one whole."""
    path = path.resolve()  # write through a symbolic link, not over it
    data = (nbformat.writes(notebook) + "\n").encode("utf-8")
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".tmp-") as folder:
            draft = Path(folder, "notebook")
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
    except OSError as error:
        raise BookError(f"{path}: impossibile scriverlo ({error.strerror}).") from None


def tags(cell: NotebookNode) -> list[str]:
    return list(cell.metadata.get("tags", []))


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def locate(path: Path, index: int) -> str:
    """How messages name a cell: by its position, counting every cell from 1."""
    return f"{path}, cella {index + 1}"
