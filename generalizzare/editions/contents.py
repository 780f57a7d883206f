"""The book as its `_toc.yml` lists it: parts, pages and their cells."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from generalizzare import notebooks, sources
from generalizzare.errors import BookError
from generalizzare.notebooks.publishing import publishable
from generalizzare.prose import appendices
from generalizzare.site import quiz


@dataclass(frozen=True)
class Page:
    """A page that may be published. A Markdown page is a notebook of one cell."""

    path: Path
    part: str
    notebook: NotebookNode

    @property
    def is_lesson(self) -> bool:
        return self.path.suffix == ".ipynb" and self.path.name[0].isdigit()

    @property
    def title(self) -> str:
        """Its first heading, in Markdown."""
        texts = (c.source for c in self.notebook.cells if c.cell_type == "markdown")
        found = re.search(r"^# +(.+)", "\n".join(texts), re.MULTILINE)
        return found[1].strip() if found else self.path.stem

    def quiz(self, index: int) -> tuple[str, list[quiz.Option]]:
        try:
            return quiz.parse(self.notebook.cells[index].source)
        except ValueError as error:
            raise BookError(f"{notebooks.locate(self.path, index)}: {error}") from None


@dataclass(frozen=True)
class Book:
    root: Path
    title: str
    author: str
    year: str
    pages: list[Page]


def load(root: Path) -> Book:
    paths = sources.pages(root)
    if not paths:
        raise BookError(f"{root / '_toc.yml'}: non elenca nessuna pagina che esista.")
    parts = _parts(root, paths)
    pages = [Page(path, parts[path], _notebook(path)) for path in paths]
    config = _mapping(root / "_config.yml")
    title = str(config.get("title") or pages[0].title)
    author, year = (str(config.get(key) or "") for key in ("author", "copyright"))
    return Book(root, title, author, year, pages)


def numbered(title: str) -> tuple[str, str]:
    """«Parte II» and «Validare» from «Parte II. Validare»; the same for «5. …»."""
    found = re.fullmatch(r"(\d+|Parte \w+)\. +(.+)", title, re.DOTALL)
    return (found[1], found[2]) if found else ("", title)


def _parts(root: Path, paths: list[Path]) -> dict[Path, str]:
    """Each page's caption. A page under `sections` takes that of the one before."""
    patterns = [
        (str(chapter.get("file", chapter.get("glob"))), str(part.get("caption") or ""))
        for part in _mapping(root / "_toc.yml").get("parts") or []
        for chapter in part.get("chapters") or []
    ]
    captions, caption = {}, ""
    for path in paths:
        names = path, path.with_suffix("")
        own = (c for p, c in patterns if any(n.match(p.lstrip("/")) for n in names))
        captions[path] = caption = next(own, caption)
    return captions


def _mapping(path: Path) -> dict[str, Any]:
    try:
        content = yaml.safe_load(path.read_bytes())
    except yaml.YAMLError:
        content = None
    if not isinstance(content, dict):
        raise BookError(f"{path}: non è un file YAML valido.")
    return content


def _notebook(path: Path) -> NotebookNode:
    if path.suffix == ".ipynb":
        return publishable(path)
    try:
        if path.name in appendices.PAGES:
            text = appendices.filled(path)
        else:
            text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise BookError(f"{path}: il testo non è in UTF-8.") from None
    return new_notebook(cells=[new_markdown_cell(text)])
