"""Rewriting each source as Sphinx reads it. The files on disk stay plain."""

import json
import re
from pathlib import Path
from urllib.parse import unquote

from myst_parser.mdit_to_docutils.base import default_slugify
from nbformat.v4 import new_notebook
from sphinx.application import Sphinx
from sphinx.util import logging

from generalizzare.errors import BookError
from generalizzare.notebooks.publishing import publishable
from generalizzare.prose import appendices, bibliography
from generalizzare.site import cells, generated, reference

logger = logging.getLogger(__name__)

_LINK = re.compile(r"\]\(([\w./-]+\.(?:ipynb|md))#((?:[^\s()]|\([^\s()]*\))+)\)")


def connect(app: Sphinx) -> None:
    app.connect("source-read", _rewrite)


def _rewrite(app: Sphinx, docname: str, source: list[str]) -> None:
    path = Path(app.env.doc2path(docname))
    try:
        if path.suffix == ".ipynb":
            notebook = publishable(path)
            cells.render(notebook, path)
            for cell in notebook.cells:
                if cell.cell_type == "markdown":
                    cell.source = _keep_units(_relink(cell.source))
                for data in (o.get("data", {}) for o in cell.get("outputs", [])):
                    if "text/html" in data:
                        data["text/html"] = _keep_units(data["text/html"])
            source[0] = json.dumps(notebook)
        else:
            source[0] = _relink(_fill(appendices.bare(source[0]), path.parent))
    except BookError as error:
        logger.warning("%s", error)
        if path.suffix == ".ipynb":  # or Sphinx would publish the file as it is
            source[0] = json.dumps(new_notebook())


def _relink(markdown: str) -> str:
    """A link names a heading as JupyterLab does; MyST wants its slug."""

    def target(link: re.Match[str]) -> str:
        page, heading = link.groups()
        if page == "bibliografia.md":  # its keys are targets of the whole project
            return f"](#{heading})"
        return f"]({page}#{default_slugify(unquote(heading))})"

    return _LINK.sub(target, markdown)


def _keep_units(text: str) -> str:
    """A line never breaks between an amount and its euro sign."""
    return text.replace(" €", "\N{NO-BREAK SPACE}€")


def _fill(markdown: str, folder: Path) -> str:
    if (mark := "<!-- bibliografia -->") in markdown:
        return markdown.replace(mark, generated.bibliography(bibliography.load(folder)))
    if (mark := "<!-- riferimento -->") in markdown:
        return markdown.replace(mark, reference.page())
    return markdown
