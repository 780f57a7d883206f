"""The Markdown pages whose anchors or lists are written for the author.

They are stored filled, because JupyterLab runs none of the site's code.
"""

import re
from pathlib import Path

from mdit_py_plugins.anchors.index import slugify

from generalizzare import sources
from generalizzare.prose import bibliography
from generalizzare.site.source import reference

_MARK = re.compile(r"(<!-- (bibliografia|riferimento) -->).*", re.DOTALL)
_ANCHOR = re.compile(r'^<div id="([^"]*)"></div>\n\n', re.MULTILINE)
_TERM = re.compile(r"^## +(.+?) *$", re.MULTILINE)
_NOTICE = "<!-- Da qui in giù scrive «generalizzare costruisci»: non modificare. -->"
PAGES = ("bibliografia.md", "glossario.md", "riferimento.md")


def bare(markdown: str) -> str:
    """The page as its author writes it, without what `filled` adds."""
    return _MARK.sub(r"\1\n", _ANCHOR.sub("", markdown))


def filled(path: Path) -> str:
    """The page with its list written out, or with an anchor above each term.

    JupyterLab keeps the capitals in a heading's own anchor, so it misses the site's.
    """
    text = bare(sources.text(path))
    if not (mark := _MARK.search(text)):
        return _TERM.sub(lambda term: _anchor(slugify(term[1])) + term[0], text)
    if mark[2] == "riferimento":
        return f"{text}{_NOTICE}\n\n{reference.index()}\n"
    works = bibliography.entries(bibliography.load(path.parent))
    listed = "\n\n".join(_anchor(key) + entry for key, entry in works.items())
    return f"{text}{_NOTICE}\n\n{listed}\n"


def for_sphinx(markdown: str) -> str:
    """A filled page with MyST's targets for its anchors. A heading has its own."""
    return _ANCHOR.sub(
        lambda m: "" if markdown[m.end()] == "#" else f"({m[1]})=\n", markdown
    )


def outdated(folder: Path) -> dict[Path, str]:
    """The pages in `folder` that must be written again, with their new text."""
    pages = {p: filled(p) for name in PAGES if (p := folder / name).is_file()}
    return {p: text for p, text in pages.items() if p.read_text("utf-8") != text}


def _anchor(name: str) -> str:
    return f'<div id="{name}"></div>\n\n'
