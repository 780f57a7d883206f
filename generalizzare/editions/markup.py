"""A cell's text and outputs as HTML, which the book and the slides then arrange."""

import ast
import re
from base64 import b64encode
from collections.abc import Iterator
from html import escape

from bs4 import BeautifulSoup, Comment, Tag
from nbformat import NotebookNode

from generalizzare import notebooks
from generalizzare.editions import wording
from generalizzare.notebooks import python_source
from generalizzare.site.source import pictures
from generalizzare.site.source.markdown import PARSER, without_sources
from generalizzare.site.source.page import keep_units

_IMAGES = ("image/png", "image/jpeg", "image/svg+xml")
_SIDES = "width", "height"


def parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def text(markdown: str) -> str:
    return PARSER.render(markdown)


def inline(markdown: str) -> str:
    """Also for what a cell's metadata say, which come as they were typed."""
    return PARSER.renderInline(keep_units(without_sources(markdown.strip())))


def code(source: str) -> str:
    lines = escape(source.strip()).replace("\n\n\n", "\n\n")
    return f'<pre><code class="language-python">{lines}</code></pre>'


def is_hidden(cell: NotebookNode) -> bool:
    """Whether its code is folded or removed, and only its outputs are for reading."""
    return bool({"hide-input", "remove-input"}.intersection(notebooks.tags(cell)))


def without_set_up(source: str) -> str:
    """Code without its imports and its seed."""
    lines = dict(enumerate(source.splitlines(), 1))
    for node in python_source.parse(source).body:
        is_seed = ast.unparse(node).startswith("SEME =")
        if is_seed or isinstance(node, ast.Import | ast.ImportFrom):
            for number in range(node.lineno, (node.end_lineno or 0) + 1):
                lines.pop(number, None)
    return "\n".join(lines.values())


def prose(cell: NotebookNode, *, sees_next_code: bool = True) -> str:
    """A Markdown cell, unfolded, for a reader who sees no cells."""
    words = wording.without_cells(notebooks.unfolded(cell), is_shown=sees_next_code)
    soup = parse(text(words))
    for image in soup.select('img:not([src^="data:"])'):  # an edition is read offline
        image.replace_with(str(image.get("alt", "")))
    return str(_inert(soup))


def is_tall(figure: str) -> bool:
    """Whether its picture is nearly square, as one with a panel above another is."""
    width, height = (re.search(rf' {side}="(\d+)"', figure) for side in _SIDES)
    return bool(width and height and int(height[1]) > 0.78 * int(width[1]))


def unlinked(html: str) -> str:
    soup = parse(html)
    for link in soup.select("a"):
        link.unwrap()
    return str(soup)


def outputs(cell: NotebookNode) -> Iterator[str]:
    if "remove-output" in notebooks.tags(cell):
        return
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        image = next((kind for kind in _IMAGES if kind in data), None)
        if "text/html" in data:
            soup = _inert(parse(data["text/html"]))
            for table in soup.select("table.dataframe"):
                _join_header_rows(table)
            yield str(soup)
        elif image:
            content = data[image]
            if image == "image/svg+xml":
                content = b64encode(content.encode()).decode()
            picture = f'<img alt="" src="{pictures.address(image, content)}">'
            yield f'<figure class="gz-figure">{picture}</figure>'
        elif markdown := data.get("text/markdown", data.get("text/latex")):
            yield text(markdown)
        elif output.get("name") == "stdout" or "text/plain" in data:
            printed = output.get("text", data.get("text/plain")).strip("\n")
            yield f'<pre class="printed"><code>{escape(printed)}</code></pre>'


def _inert(soup: BeautifulSoup) -> BeautifulSoup:
    for element in soup.select("script, style, iframe"):
        element.decompose()
    for comment in soup.find_all(string=lambda node: isinstance(node, Comment)):
        comment.extract()
    return soup


def _join_header_rows(table: Tag) -> None:
    """pandas gives the index's name a row of its own, even if there is room above."""
    rows = [row.select("th") for row in table.select("thead tr")]
    if len(rows) != 2 or len(rows[0]) != len(rows[1]):
        return
    if not any(upper.text and lower.text for upper, lower in zip(*rows, strict=True)):
        for upper, lower in zip(*rows, strict=True):
            upper.string = upper.text or lower.text
        table.select("thead tr")[1].decompose()
