"""A page as the site and every edition take it. The file on disk is never changed."""

import json
import re
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from generalizzare import notebooks, sources
from generalizzare.errors import located
from generalizzare.notebooks.publishing import publishable
from generalizzare.prose import appendices
from generalizzare.site.source import markdown, pictures, tex
from generalizzare.site.source.links import LINK, Links


class Copy(NamedTuple):
    """A page's file for a reader, and its Markdown as it was before links were cut."""

    data: bytes
    text: str


def read(path: Path, links: Links) -> NotebookNode:
    """Without its links to absent pages. A Markdown page is a notebook of one cell."""
    if path.suffix == ".ipynb":
        notebook = publishable(path)
    else:
        text = appendices.filled if path.name in appendices.PAGES else sources.text
        notebook = new_notebook(cells=[new_markdown_cell(text(path))])
    for cell in notebooks.text_cells(notebook).values():
        cell.source = links.cut(path, cell.source)
    return notebook


def shown(notebook: NotebookNode, path: Path, links: Links) -> NotebookNode:
    """A copy for reading: no sources of numbers, plain formulas, pictures inside."""
    notebook = deepcopy(notebook)
    texts = notebooks.text_cells(notebook)
    formulas = tex.Formulas(cell.source for cell in texts.values())
    for index, cell in texts.items():
        with located(place(path, index)):
            cell.source = formulas.rewrite(markdown.without_sources(cell.source))
            _check_links(cell.source, path, links)
            cell.source = keep_units(pictures.embed(cell, path, links))
        cell.pop("attachments", None)
    for cell in notebook.cells:
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            if "text/html" in data:
                data["text/html"] = keep_units(data["text/html"])
    return notebook


def handed_on(path: Path, links: Links) -> Copy:
    """Links to absent pages are cut here too, so that the ZIP builds."""
    data = sources.content(path)
    if path.suffix != ".ipynb":
        text = data.decode("utf-8", "replace")
        cut = links.cut(path, text)
        return Copy(data if cut == text else cut.encode(), text)
    notebook = json.loads(data)
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "markdown"]
    texts = ["".join(cell["source"]) for cell in cells]
    cuts = [links.cut(path, text) for text in texts]
    if cuts != texts:
        for cell, cut in zip(cells, cuts, strict=True):
            cell["source"] = cut.splitlines(keepends=True)
        data = (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()
    return Copy(data, "\n\n".join(texts))


def formulas(notebook: NotebookNode, path: Path) -> Iterator[tuple[str, str]]:
    """The TeX of each formula in the text, and its place."""
    for index, cell in notebooks.text_cells(notebook).items():
        for token in markdown.tokens(cell.source, markdown.MATH):
            yield token.content.strip(), place(path, index)


def place(path: Path, index: int) -> str:
    """How a message names a cell, or a Markdown page."""
    return notebooks.locate(path, index) if path.suffix == ".ipynb" else str(path)


def keep_units(text: str) -> str:
    """A line never breaks between an amount and its euro sign."""
    return text.replace(" €", "\N{NO-BREAK SPACE}€")


def may_publish(file: Path, links: Links) -> bool:
    """Whether a page may carry this file as it is on disk. No notebook ever is."""
    is_own = file in links.own and file.suffix != ".ipynb"
    return is_own or file.suffix.lower() in pictures.KINDS


def refusal(name: str) -> str:
    return (
        f"«{name}» non è un file del libro, e non lo pubblico. Togli il rimando, "
        f"oppure dichiaralo pubblico con una riga in book/{sources.PUBLIC_LIST}."
    )


def _check_links(text: str, page: Path, links: Links) -> None:
    def check(link: re.Match[str]) -> str:
        path = links.target(page, link["address"])
        if path is None or path in links.pages:
            return ""
        if path.is_file() and not may_publish(path, links):
            raise ValueError(refusal(path.name))
        if path.suffix and not path.is_file():  # MyST's own targets have no suffix
            name = link["address"].partition("#")[0]
            raise ValueError(f"«{link['text']}» rimanda a {name}, che non esiste.")
        return ""

    markdown.substitute(LINK, check, text, outside=markdown.CODE + markdown.MATH)
