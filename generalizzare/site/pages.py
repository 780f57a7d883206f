"""Rewriting each source as Sphinx reads it. The files on disk stay plain."""

import json
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from myst_parser.mdit_to_docutils.base import default_slugify
from nbformat import NotebookNode
from nbformat.v4 import new_notebook
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging

from generalizzare import notebooks
from generalizzare.errors import BookError
from generalizzare.prose import appendices
from generalizzare.site import cells, hooks
from generalizzare.site.source import markdown, page
from generalizzare.site.source.links import Links

logger = logging.getLogger(__name__)

_LINK = re.compile(r"\]\(([\w./-]+\.(?:ipynb|md))#((?:[^\s()]|\([^\s()]*\))+)\)")


def connect(app: Sphinx) -> None:
    app.connect("config-inited", _configure)
    app.connect("source-read", _rewrite)
    hooks.when_built(app, _name_missing_prerequisites)


@cache
def links_of(app: Sphinx) -> Links:
    return Links(Path(app.srcdir))


@cache
def handed_on(app: Sphinx) -> dict[Path, page.Copy]:
    """The pages that may be published. Reading any other says why it may not."""
    copies = {}
    for path in links_of(app).pages:
        with suppress(BookError):
            copies[path] = page.handed_on(path, links_of(app))
    return copies


def _configure(app: Sphinx, config: Config) -> None:
    config.myst_dmath_double_inline = True  # as in JupyterLab


def rendered(path: Path, links: Links) -> NotebookNode:
    """The page as MyST."""
    notebook = page.shown(page.read(path, links), path, links)
    if path.suffix == ".ipynb":
        cells.render(notebook, path)
    elif path.name in appendices.PAGES:
        notebook.cells[0].source = appendices.for_sphinx(notebook.cells[0].source)
    for cell in notebooks.text_cells(notebook).values():
        cell.source = _relink(cell.source)
    return notebook


def _rewrite(app: Sphinx, docname: str, source: list[str]) -> None:
    path = Path(app.env.doc2path(docname))
    if path.suffix not in (".ipynb", ".md"):
        return
    is_notebook = path.suffix == ".ipynb"
    try:
        notebook = rendered(path, links_of(app))
        source[0] = json.dumps(notebook) if is_notebook else notebook.cells[0].source
    except BookError as error:  # or Sphinx would publish the file as it is
        logger.warning("%s", error)
        source[0] = json.dumps(new_notebook()) if is_notebook else ""


def _name_missing_prerequisites(app: Sphinx, site: Path) -> None:
    texts = {path: copy.text for path, copy in handed_on(app).items()}
    if notice := links_of(app).missing_prerequisites(texts):
        print(notice, file=sys.stderr)


def _relink(text: str) -> str:
    """A link names a heading as JupyterLab does; MyST wants its slug."""

    def target(link: re.Match[str]) -> str:
        name, heading = link.groups()
        if Path(name).name == "bibliografia.md":  # its keys are the whole project's
            return f"](#{heading})"
        return f"]({name}#{default_slugify(unquote(heading))})"

    return markdown.substitute(_LINK, target, text)
