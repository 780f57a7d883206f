"""Which files are the book's own, and copying them out for a reader."""

import json
import os
from collections.abc import Iterator
from copy import deepcopy
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from generalizzare import files, privacy, provenance
from generalizzare.errors import BookError, writing

_FIXED = ("_config.yml", "_toc.yml", "LICENSE", "book/references.bib")
# The tables that are the book's own. Any other is a reader's, until it is declared.
TABLES = ("corolla.csv",)
# In `book/`: the data files that an author publishes on purpose, one a line.
PUBLIC_LIST = "dati-pubblici.txt"


def root() -> Path:
    """The copy inside an installed wheel, or else the checkout."""
    package = Path(__file__).parent
    return package / "_sources" if (package / "_sources").is_dir() else package.parent


def book_folder(folder: Path) -> Path:
    """`folder`, or a BookError if it does not hold a book."""
    for name in ("_config.yml", "_toc.yml"):
        if not (folder / name).is_file():
            raise BookError(
                f"{folder.resolve()}: non è la cartella del libro (manca {name}). "
                "Per crearne una: generalizzare copia CARTELLA."
            )
    return folder


def pages(book: Path) -> list[Path]:
    """The pages that `book`/_toc.yml lists and that exist, in its order."""
    toc = book / "_toc.yml"
    try:
        names = _listed(toc.read_bytes())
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


def text(path: Path) -> str:
    """What an author wrote in a text file, which must be UTF-8."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise BookError(f"{path}: salvalo con la codifica UTF-8.") from None


def data_files(book: Path) -> list[Path]:
    """The book's tables and the files declared public, wherever they are."""
    listing, names = book / "book" / PUBLIC_LIST, list(TABLES)
    if listing.is_file():
        lines = text(listing).splitlines()
        names += [line.strip().replace("\\", "/") for line in lines if line.strip()]
    return [Path(os.path.normpath(book / "book" / name)) for name in names]


def own_files(book: Path) -> list[Path]:
    """The book's files and none of a reader's, relative to `book`."""
    book = book.resolve()
    found = [
        *(book / name for name in _FIXED),
        book / "book" / PUBLIC_LIST,
        *data_files(book),
        *pages(book),
        *sorted((book / "book" / "_static").rglob("*")),
    ]
    inside = (p for p in dict.fromkeys(found) if p.is_file() and p.is_relative_to(book))
    relative = (path.relative_to(book) for path in inside)
    return [p for p in relative if not any(part.startswith(".") for part in p.parts)]


def refuse_private(notebook: provenance.Json, path: Path) -> None:
    """Raise if the notebook at `path` reads a file that is not its book's."""
    if any("impostazioni" in c["metadata"].get("tags", []) for c in notebook["cells"]):
        raise BookError(
            f"{path}: non lo pubblico, perché è il laboratorio della seconda edizione "
            "e può contenere le tue impostazioni. Tienilo con un altro nome, fuori da "
            "_toc.yml, e prendi la nuova lezione 14 da «generalizzare copia»."
        )
    if not (read := privacy.files_read(notebook, path.parent.resolve())):
        return
    folders = path.resolve().parents
    book = next((f for f in folders if (f / "_toc.yml").is_file()), None)
    public = [path.parent / name for name in TABLES]
    if book:
        public = [*data_files(book), *(book / name for name in own_files(book))]
    home = book / "book" if book else folders[0]
    read -= {file.resolve() for file in public}
    if private := sorted(privacy.relative(file, home) for file in read):
        lines = "".join(f"\n    {name}" for name in private)
        raise BookError(
            f"{path}: non pubblico questa pagina, perché legge dati che non sono del "
            f"libro: {', '.join(private)}.\n  Se sono tuoi, togli dalla pagina il "
            "codice che li legge ed esegui «generalizzare aggiorna».\n  Se vuoi "
            f"pubblicarli, aggiungi a book/{PUBLIC_LIST} la riga{lines}"
        )


def content(path: Path) -> bytes:
    """A file as it may be handed on. A notebook keeps only outputs that we verify."""
    data = path.read_bytes()
    if path.suffix != ".ipynb":
        return data
    try:
        stored = json.loads(data)
        notebook = deepcopy(stored)
        refuse_private(notebook, path)
        notebook["metadata"].pop("widgets", None)
        for cell in notebook["cells"]:
            if cell["cell_type"] != "code":  # it was code, and an editor left them
                cell.pop("outputs", None)
        if not provenance.is_sealed(notebook, path.parent):
            provenance.clear(notebook)
        privacy.unsolve(notebook)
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
    with writing(target):
        wanted = {target / name: content(root() / name) for name in own_files(root())}
        taken = [
            path.relative_to(target).as_posix()
            for path, data in wanted.items()
            if _is_taken(path, data)
        ]
        if taken:
            raise BookError(
                f"{target}: contiene già {', '.join(taken[:4])}. "
                "Non ho copiato nulla: scegli un'altra cartella."
            )
        for path, data in wanted.items():
            if not path.exists():
                files.write(path, data)


def _is_taken(path: Path, data: bytes) -> bool:
    if path.is_symlink() or path.parent.is_symlink() or path.is_dir():
        return True
    return path.exists() and path.read_bytes() != data


@lru_cache(maxsize=4)
def _listed(toc: bytes) -> tuple[str, ...]:
    return tuple(_entries(yaml.safe_load(toc)))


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
