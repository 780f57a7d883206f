"""Which files are the book's own, and copying them out for a reader."""

import json
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from typing import Any

import yaml

from generalizzare import provenance
from generalizzare.errors import BookError

_FIXED = ("_config.yml", "_toc.yml", "LICENSE", "book/references.bib")


def root() -> Path:
    """The copy inside an installed wheel, or else the checkout."""
    package = Path(__file__).parent
    return package / "_sources" if (package / "_sources").is_dir() else package.parent


def pages(book: Path) -> list[Path]:
    """The pages that `book`/_toc.yml lists and that exist, in its order."""
    toc = book / "_toc.yml"
    try:
        names = list(_entries(yaml.safe_load(toc.read_bytes())))
    except (OSError, yaml.YAMLError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f" alla riga {mark.line + 1}" if mark else ""
        raise BookError(f"{toc}: non è un indice valido (errore{where}).") from None
    found = (
        path
        for name in names
        for suffix in ("", ".ipynb", ".md")
        for path in sorted(book.glob(name + suffix))
    )
    return list(dict.fromkeys(p for p in found if p.suffix in (".ipynb", ".md")))


def own_files(book: Path) -> list[Path]:
    """The book's files and none of a reader's, relative to `book`."""
    found = [
        *(book / name for name in _FIXED),
        *(book / "book" / name for name in provenance.TABLES),
        *pages(book),
        *sorted((book / "book" / "_static").rglob("*")),
    ]
    relative = (path.relative_to(book) for path in found if path.is_file())
    return [p for p in relative if not any(part.startswith(".") for part in p.parts)]


def content(path: Path) -> bytes:
    """A file as it may be handed on: a notebook loses a reader's settings and runs."""
    data = path.read_bytes()
    if path.suffix != ".ipynb":
        return data
    try:
        stored = json.loads(data)
        notebook = deepcopy(stored)
        notebook["metadata"].pop("widgets", None)
        if provenance.has_readers_settings(notebook):
            provenance.restore_settings(notebook)
        if provenance.is_broken(notebook, path.parent):
            provenance.clear(notebook)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise BookError(f"{path}: non è un notebook valido.") from None
    if notebook == stored:
        return data
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def copy(target: Path) -> None:
    """Write an editable book into `target`, or nothing if any file is in the way.

    A file that is already what we would write is not in the way, and each appears
    whole, so an interrupted copy can be run again.
    """
    if target.exists() and not target.is_dir():
        raise BookError(f"{target}: esiste già e non è una cartella.")
    try:
        files = {target / name: content(root() / name) for name in own_files(root())}
        taken = [
            path.relative_to(target).as_posix()
            for path, data in files.items()
            if _is_taken(path, data)
        ]
        if taken:
            raise BookError(
                f"{target}: contiene già {', '.join(taken[:4])}. "
                "Non ho copiato nulla: scegli un'altra cartella."
            )
        for path, data in files.items():
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                draft = path.with_name(f".tmp-{path.name}")
                draft.write_bytes(data)
                draft.rename(path)
    except OSError as error:
        raise BookError(f"{target}: copia non riuscita ({error.strerror}).") from None


def _is_taken(path: Path, data: bytes) -> bool:
    if path.is_symlink() or path.parent.is_symlink() or path.is_dir():
        return True
    return path.exists() and path.read_bytes() != data


def _entries(node: Any) -> Iterator[str]:
    if isinstance(node, dict):
        for key, value in node.items():
            if key in ("root", "file", "glob") and isinstance(value, str):
                yield value.lstrip("/")
            else:
                yield from _entries(value)
    elif isinstance(node, list):
        for item in node:
            yield from _entries(item)
