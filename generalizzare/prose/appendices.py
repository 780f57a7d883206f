"""What the Markdown pages store for JupyterLab, which runs none of the site's code."""

import ast
import re
from pathlib import Path

from generalizzare.notebooks.fingerprint import LIB
from generalizzare.prose import bibliography

_MARK = re.compile(r"(<!-- (bibliografia|riferimento) -->).*", re.DOTALL)
_ANCHOR = re.compile(r'^<div id="[^"]*"></div>\n\n', re.MULTILINE)
_NOTICE = "<!-- Da qui in giù scrive «generalizzare costruisci»: non modificare. -->"
PAGES = ("bibliografia.md", "glossario.md", "riferimento.md")


def bare(markdown: str) -> str:
    """The page as its author writes it, without what `filled` adds."""
    return _MARK.sub(r"\1\n", _ANCHOR.sub("", markdown))


def filled(path: Path) -> str:
    """The page with its list written out, or with an anchor above each term.

    JupyterLab keeps the capitals in a heading's own anchor, so it misses the site's.
    """
    text = bare(path.read_text(encoding="utf-8"))
    if not (mark := _MARK.search(text)):
        return re.sub(r"(?m)^## (.+)$", lambda m: _anchor(_slug(m[1])) + m[0], text)
    if mark[2] == "riferimento":
        return f"{text}{_NOTICE}\n\n{_index(LIB)}\n"
    from generalizzare.site import generated

    works = generated.bibliography(bibliography.load(path.parent))
    works = re.sub(r"(?m)^\((\S+)\)=\n", lambda m: _anchor(m[1]), works)
    return f"{text}{_NOTICE}\n\n{works}\n"


def outdated(folder: Path) -> dict[Path, str]:
    """The pages in `folder` that must be written again, with their new text."""
    pages = {p: filled(p) for name in PAGES if (p := folder / name).is_file()}
    return {p: text for p, text in pages.items() if p.read_text("utf-8") != text}


def _anchor(name: str) -> str:
    return f'<div id="{name}"></div>\n\n'


def _slug(heading: str) -> str:
    """As MyST makes it."""
    return re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")


def _index(library: Path) -> str:
    """Each public module, with the first line of the docstring of what it defines."""
    blocks = ["Per gli argomenti e i dettagli, in un notebook scrivi `help(funzione)`."]
    for path in [
        *sorted(library.glob("[!_]*.py")),
        *sorted(library.glob("*/[!_]*.py")),
    ]:
        tree = ast.parse(path.read_text(encoding="utf-8"))
        name = ".".join(path.relative_to(library.parent).with_suffix("").parts)
        entries = [
            f"- `{node.name}`: {_summary(node)}"
            for node in tree.body
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name[0] != "_"
        ]
        blocks += [f"## {name}", _summary(tree), "\n".join(entries)]
    return "\n\n".join(filter(None, blocks))


def _summary(node: ast.Module | ast.FunctionDef | ast.ClassDef) -> str:
    first = (ast.get_docstring(node) or "").split("\n\n")[0].replace("\n", " ")
    return re.sub(r"(`[^`]*`)|([*_$<\[])", lambda m: m[1] or f"\\{m[2]}", first)
