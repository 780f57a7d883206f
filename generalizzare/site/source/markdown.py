"""The one Markdown parser, and edits to a text that leave its code alone."""

import re
from collections.abc import Callable, Collection, Iterator
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

CODE = ("code_inline", "code_block", "fence")
MATH = ("math_inline", "math_inline_double", "math_block", "math_block_label")

# The source of a number touches it. A comment that stands apart is something else.
_SOURCE = re.compile(r"(?<=\S)<!--.*?-->", re.DOTALL)


def _formula(_renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    """As Sphinx leaves it, so that the site's typesetter finds it."""
    tex = escape(tokens[index].content.strip(), quote=False)
    if tokens[index].type == "math_inline":
        return rf'<span class="math notranslate">\({tex}\)</span>'
    tag = "div" if tokens[index].block else "span"
    return rf'<{tag} class="displayed math notranslate">\[{tex}\]</{tag}>'


# The parser that MyST is built on, so the text is read as on the site.
PARSER = MarkdownIt("commonmark").enable("table").use(front_matter_plugin)
PARSER.use(dollarmath_plugin, double_inline=True)
for _kind in MATH:
    PARSER.add_render_rule(_kind, _formula)


def tokens(text: str, kinds: Collection[str]) -> Iterator[Token]:
    """The blocks and the inline pieces of those kinds, in the order of the text."""
    for block in PARSER.parse(text):
        yield from (t for t in (block, *(block.children or [])) if t.type in kinds)


def substitute(
    pattern: re.Pattern[str],
    change: Callable[[re.Match[str]], str],
    text: str,
    *,
    outside: Collection[str] = CODE,
) -> str:
    """`pattern.sub(change, text)`, but not for a match that begins in code.

    The parser gives no positions. So each match gets a mark, and a parse of the marked
    text tells which marks have ended up in code.
    """

    def mark(found: re.Match[str]) -> str:
        return f"\ue000{found.start()}\ue001"

    marked = pattern.sub(lambda found: mark(found) + found[0], text)
    if marked == text:
        return text
    kept = "".join(token.content for token in tokens(marked, outside))
    return pattern.sub(lambda m: m[0] if mark(m) in kept else change(m), text)


def without_sources(text: str) -> str:
    """«0,117» from «0,117<!--errore-->»."""
    return substitute(_SOURCE, lambda _: "", text)


def standalone_html(text: str) -> str:
    """For use away from the site, where a link to another page leaves its words."""
    html = PARSER.render(text)  # with the delimiters that Moodle's MathJax expects
    return re.sub(r'<a href="(?!https?:)[^"]*">(.*?)</a>', r"\1", html, flags=re.DOTALL)
