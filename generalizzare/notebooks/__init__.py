"""Finding, reading and safely writing notebooks. The modules here run them."""

import warnings
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.validator import normalize

from generalizzare import files, provenance, sources
from generalizzare.errors import BookError, writing
from generalizzare.notebooks import migration
from generalizzare.notebooks.folding import unfolded as unfolded

METADATA_KEY = provenance.METADATA_KEY
FORMAT_VERSION = 3
_RECORD = {"formato": int, "dati": list}


def find(target: Path) -> list[Path]:
    """The notebook at `target`, those in a book's contents, or those of a folder."""
    if target.is_file():
        return [target]
    if not target.is_dir():
        raise BookError(f"{target}: il file o la cartella non esiste.")
    if root := book_root(target):
        found = [path for path in sources.pages(root) if path.suffix == ".ipynb"]
    else:
        found = _in_folder(target)
    if not found:
        raise BookError(f"{target}: la cartella non contiene notebook.")
    return sorted(found)


def left_out(target: Path) -> list[Path]:
    """The notebooks in a book's folder that its contents do not list."""
    if not book_root(target):
        return []
    listed = {path.resolve() for path in find(target)}
    return [path for path in _in_folder(target) if path.resolve() not in listed]


def book_root(target: Path) -> Path | None:
    """The folder with _toc.yml, if `target` is that folder or its `book`."""
    above = target.parent if target.name == "book" else target / ".."
    roots = [target, above] if target.resolve().name == "book" else [target]
    return next((root for root in roots if (root / "_toc.yml").is_file()), None)


def _in_folder(target: Path) -> list[Path]:
    folder = target / "book" if (target / "book").is_dir() else target
    return sorted(folder.glob("[!.]*.ipynb"))


def read(path: Path) -> NotebookNode:
    """A valid notebook in today's format, or one line on what is wrong with it."""
    broken = f"{path}: non è un notebook valido"
    try:
        text = path.read_text(encoding="utf-8-sig")
        notebook = _repaired(nbformat.convert(nbformat.reader.reads(text), 4))
        nbformat.validate(notebook)
    except OSError as error:
        raise BookError(f"{path}: impossibile leggerlo ({error.strerror}).") from None
    except UnicodeDecodeError:
        raise BookError(f"{broken} (il testo non è in UTF-8).") from None
    except nbformat.reader.NotJSONError as error:
        cause = (
            "conflitto di git irrisolto" if "\n<<<<<<< " in text else "JSON rovinato"
        )
        line = getattr(error.__cause__, "lineno", 1)
        raise BookError(f"{broken} ({cause} alla riga {line}).") from None
    except (
        nbformat.ValidationError,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
    ):
        raise BookError(
            f"{broken} (la struttura non è quella di nbformat 4): "
            "aprilo in JupyterLab e salvalo, o riprendi l'ultima copia buona."
        ) from None
    ours = notebook.metadata.get(METADATA_KEY, {})
    version = ours.get("formato") if isinstance(ours, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise BookError(f"{path}: è di una versione più recente di generalizzare.")
    if not isinstance(ours, dict) or not all(
        isinstance(ours.get(key, kind()), kind) for key, kind in _RECORD.items()
    ):
        raise BookError(f"{broken} (metadati «{METADATA_KEY}» rovinati).")
    if version is None or version < FORMAT_VERSION:
        migration.to_format_3(notebook)
    return notebook


def _repaired(notebook: NotebookNode) -> NotebookNode:
    """Mend what editors leave behind, and give every cell an id of its own."""
    notebook.nbformat_minor = max(notebook.nbformat_minor, 5)
    for cell in notebook.cells:
        if cell.cell_type != "code":
            cell.pop("outputs", None)
            cell.pop("execution_count", None)
    with warnings.catch_warnings(action="ignore"):
        return normalize(notebook)[1]


def write(path: Path, notebook: NotebookNode) -> None:
    with writing(path):
        files.write(path, nbformat.writes(notebook) + "\n")


def tags(cell: NotebookNode) -> list[str]:
    return list(cell.metadata.get("tags", []))


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def text_cells(notebook: NotebookNode) -> dict[int, NotebookNode]:
    """The Markdown cells, by their index among all the cells."""
    return {i: c for i, c in enumerate(notebook.cells) if c.cell_type == "markdown"}


def locate(path: Path, index: int) -> str:
    """How messages name a cell: by its position, counting every cell from 1."""
    return f"{path}, cella {index + 1}"
