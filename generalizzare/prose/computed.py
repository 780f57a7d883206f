"""The numbers that a code cell vouches for: those it prints, and its constants."""

import ast
import re
from collections.abc import Iterator
from decimal import Decimal

from nbformat import NotebookNode

from generalizzare import notebooks
from generalizzare.notebooks import python_source

_PRINTED = re.compile(
    r"(?<![\w.])(?:(?<![\w)\]%])[-−])?\d+(?:\.\d+)?(?:e[-+]?\d+)?(?![\w])"
)
# Figures, kernel sources and exercise feedback are shown, not measured.
_NO_SOURCE = re.compile(r"(Figura( \d+)?(\n|$)|Sorgente di |<)")
_FEEDBACK = re.compile(r"^[✓✗…].*$", re.MULTILINE)


def printed(cell: NotebookNode) -> list[Decimal]:
    """What the cell prints, less whatever it merely copies from a string literal."""
    if "conclusioni" in notebooks.tags(cell):
        return []
    text = _FEEDBACK.sub("", "\n".join(map(_text, cell.outputs)))
    literals = set(string_literals(python_source.parse(cell.source)))
    for literal in sorted(literals, key=lambda s: (-len(s), s)):
        for line in filter(_PRINTED.search, map(str.strip, literal.splitlines())):
            text = re.sub(rf"(?<![\d.]){re.escape(line)}(?!\.?\d)", " ", text)
    return [Decimal(number.replace("−", "-")) for number in _PRINTED.findall(text)]


def constants(cell: NotebookNode) -> list[Decimal]:
    """The numeric literals in the cell's code, with their signs."""
    if "conclusioni" in notebooks.tags(cell):
        return []
    nodes = list(ast.walk(python_source.parse(cell.source)))
    negated = {
        node.operand
        for node in nodes
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub)
    }
    values = [
        Decimal(repr(node.value)) * (-1 if node in negated else 1)
        for node in nodes
        if isinstance(node, ast.Constant) and type(node.value) in (int, float)
    ]
    return [value for value in values if value.is_finite()]


def string_literals(node: ast.AST) -> Iterator[str]:
    """The text typed inside quotes, without the format specifications."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        if not re.fullmatch(r"[+z,]*\.\d+[efg%]", node.value):
            yield node.value
    elif isinstance(node, ast.FormattedValue):
        yield from string_literals(node.value)
    else:
        for child in ast.iter_child_nodes(node):
            yield from string_literals(child)


def _text(output: NotebookNode) -> str:
    if output.output_type == "stream":
        return output.text if output.name == "stdout" else ""
    text = output.get("data", {}).get("text/plain", "")
    return "" if _NO_SOURCE.match(text) else text
