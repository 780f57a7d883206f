"""The book's Markdown as HTML that stands alone, away from the site."""

import re
from html import escape

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin


def _formula(tex: str, options: dict[str, bool]) -> str:
    """With the delimiters that Moodle's MathJax filter looks for."""
    return (r"\[{}\]" if options["display_mode"] else r"\({}\)").format(escape(tex))


_MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin, renderer=_formula)


def as_html(markdown: str) -> str:
    """Links to other pages of the book would lead nowhere: only their text stays."""
    html = _MARKDOWN.render(markdown)
    return re.sub(r'<a href="(?!https?:)[^"]*">(.*?)</a>', r"\1", html, flags=re.DOTALL)
