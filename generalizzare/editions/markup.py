"""A cell's text and outputs as HTML, which the book and the slides then arrange."""

import mimetypes
from base64 import b64encode
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from bs4 import BeautifulSoup, Comment, Tag
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from nbformat import NotebookNode

from generalizzare import notebooks

_IMAGES = ("image/png", "image/jpeg", "image/svg+xml")


def _formula(_renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    """As Sphinx leaves it, so that the site's typesetter finds it."""
    tex = escape(tokens[index].content.strip(), quote=False)
    if tokens[index].type == "math_inline":
        return rf'<span class="math notranslate">\({tex}\)</span>'
    tag = "div" if tokens[index].block else "span"
    return rf'<{tag} class="displayed math notranslate">\[{tex}\]</{tag}>'


# The parser that MyST is built on, so the text is read as on the site.
_MARKDOWN = MarkdownIt("commonmark").enable("table").use(front_matter_plugin)
_MARKDOWN.use(dollarmath_plugin, double_inline=True)
for _kind in ("math_inline", "math_inline_double", "math_block", "math_block_label"):
    _MARKDOWN.add_render_rule(_kind, _formula)


def parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def text(markdown: str) -> str:
    return _MARKDOWN.render(_keep_units(markdown))


def inline(markdown: str) -> str:
    return _MARKDOWN.renderInline(_keep_units(markdown.strip()))


def code(source: str) -> str:
    lines = escape(source.strip()).replace("\n\n\n", "\n\n")
    return f'<pre><code class="language-python">{lines}</code></pre>'


def prose(cell: NotebookNode, folder: Path) -> str:
    """A Markdown cell, unfolded, with its pictures inside it."""
    soup = parse(text(notebooks.unfolded(cell)))
    for image in soup.select("img"):
        address = unquote(str(image.get("src", "")))
        attached = cell.get("attachments", {}).get(address.removeprefix("attachment:"))
        kind = mimetypes.guess_type(address)[0] or ""
        if attached:
            image["src"] = _address(*next(iter(attached.items())))
        elif address.startswith("data:"):
            continue
        elif kind.startswith("image/") and (folder / address).is_file():
            data = b64encode((folder / address).read_bytes()).decode()
            image["src"] = _address(kind, data)
        else:  # on the web: an edition is made and read offline
            image.replace_with(str(image.get("alt", "")))
    return str(_inert(soup))


def outputs(cell: NotebookNode) -> Iterator[str]:
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        image = next((kind for kind in _IMAGES if kind in data), None)
        if "text/html" in data:
            soup = _inert(parse(_keep_units(data["text/html"])))
            for table in soup.select("table.dataframe"):
                _join_header_rows(table)
            yield str(soup)
        elif image:
            content = data[image]
            if image == "image/svg+xml":
                content = b64encode(content.encode()).decode()
            picture = f'<img alt="" src="{_address(image, content)}">'
            yield f'<figure class="gz-figure">{picture}</figure>'
        elif markdown := data.get("text/markdown", data.get("text/latex")):
            yield text(markdown)
        elif output.get("name") == "stdout" or "text/plain" in data:
            printed = output.get("text", data.get("text/plain")).strip("\n")
            yield f'<pre class="printed"><code>{escape(printed)}</code></pre>'


def _keep_units(words: str) -> str:
    return words.replace(" €", "\N{NO-BREAK SPACE}€")


def _address(kind: str, base64: str) -> str:
    return f"data:{kind};base64,{''.join(base64.split())}"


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
