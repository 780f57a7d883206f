"""Running the `conclusioni` cell so that it reports every claim that fails."""

import ast
import re

from nbformat import NotebookNode

from generalizzare import notebooks, provenance

_FAILED = "✗ Non regge più: "


def lenient(cell: NotebookNode) -> str:
    """The cell's code, line for line, with assertions that print and carry on."""
    tree = "conclusioni" in notebooks.tags(cell) and provenance.parse(cell.source)
    if not tree:
        return cell.source
    lines = cell.source.encode().split(b"\n")  # ast counts columns in bytes
    claims = [node for node in ast.walk(tree) if isinstance(node, ast.Assert)]
    for claim in sorted(claims, key=lambda n: (n.lineno, n.col_offset), reverse=True):
        first, last = claim.lineno - 1, (claim.end_lineno or claim.lineno) - 1
        test = ast.unparse(claim.test)
        sentence = ast.unparse(claim.msg) if claim.msg else repr(test)
        heading = f"{_FAILED + '«'!r} + str({sentence}) + '»'"
        operands = ", ".join(f"{o!r}: lambda: ({o})" for o in _operands(claim.test))
        report = f"__import__('_generalizzare').report({heading}, {{{operands}}})"
        code = f"(None if ({test}) else {report}" + "\n" * (last - first) + ")"
        before, after = lines[first][: claim.col_offset], lines[last]
        whole = before + code.encode() + after[claim.end_col_offset :]
        lines[first : last + 1] = whole.split(b"\n")
    return b"\n".join(lines).decode()


def failures(notebook: NotebookNode) -> list[str]:
    """Each claim that failed in the stored run: its sentence, then its values."""
    cells = [
        c for c in notebooks.code_cells(notebook) if "conclusioni" in notebooks.tags(c)
    ]
    text = "".join(output.get("text", "") for cell in cells for output in cell.outputs)
    return list(dict.fromkeys(re.findall(rf"{_FAILED}.*(?:\n    .*)*", text)))


def _operands(test: ast.expr) -> list[str]:
    comparisons = [node for node in ast.walk(test) if isinstance(node, ast.Compare)]
    sides = [side for node in comparisons for side in (node.left, *node.comparators)]
    sides = sides or getattr(test, "args", [test])
    variable = (s for s in sides if any(isinstance(n, ast.Name) for n in ast.walk(s)))
    return [ast.unparse(side) for side in variable if not isinstance(side, ast.Starred)]
