"""The book as its `_toc.yml` lists it: parts, pages and their cells."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from nbformat import NotebookNode

from generalizzare import notebooks
from generalizzare.errors import BookError, located
from generalizzare.site import quiz
from generalizzare.site.source import page
from generalizzare.site.source.links import Links

QUESTIONS = frozenset({"quiz", "scommessa"})
_ONLY_ON_THE_SITE = ("ripasso.md",)  # it asks what the browser remembers


@dataclass(frozen=True)
class Page:
    """A page that may be published. A Markdown page is a notebook of one cell.

    `notebook` is for reading, and `written` for working in JupyterLab.
    """

    path: Path
    part: str
    notebook: NotebookNode
    written: NotebookNode

    @property
    def is_lesson(self) -> bool:
        """Further topics and cases are numbered too, in their subfolders."""
        is_numbered = self.path.suffix == ".ipynb" and self.path.name[0].isdigit()
        return is_numbered and self.path.parent.name == "book"

    @property
    def is_further(self) -> bool:
        return self.path.parent.name == "approfondimenti" and bool(self.number)

    @property
    def number(self) -> str:
        """The digits that open its file's name, if any, without leading zeros."""
        found = re.match(r"\d+", self.path.name)
        return str(int(found[0])) if found else ""

    @property
    def mark(self) -> str:
        """What its figures are numbered by: 5, A5 for its further topics, C1, R."""
        if self.is_lesson:
            return self.number
        name = self.path.parent.name if self.number else self.path.name
        return name[0].upper() + self.number

    @property
    def title(self) -> str:
        """Its first heading, in Markdown."""
        texts = (c.source for c in notebooks.text_cells(self.notebook).values())
        found = re.search(r"^# +(.+)", "\n".join(texts), re.MULTILINE)
        return found[1].strip() if found else self.path.stem

    def question(self, index: int) -> tuple[str, list[quiz.Option] | quiz.Estimate]:
        """The quiz or the bet in that cell."""
        with located(page.place(self.path, index)):
            return quiz.parse_bet(self.notebook.cells[index].source)


@dataclass(frozen=True)
class Book:
    root: Path
    title: str
    author: str
    year: str
    pages: list[Page]


def load(root: Path) -> Book:
    links = Links(root, without=_ONLY_ON_THE_SITE)
    root, paths = links.root, links.pages
    if not paths:
        raise BookError(f"{root / '_toc.yml'}: non elenca nessuna pagina che esista.")
    parts = _parts(root, paths)
    written = {path: page.read(path, links) for path in paths}
    pages = [Page(p, parts[p], page.shown(n, p, links), n) for p, n in written.items()]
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
