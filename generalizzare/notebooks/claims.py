"""Running the `conclusioni` cell so that it names every claim that fails."""

import ast
from pathlib import Path

from nbformat import NotebookNode

from generalizzare import notebooks
from generalizzare.errors import BookError

_FAILED = "application/vnd.generalizzare.claim+json"


class FailedClaimsError(BookError):
    """Every cell ran, and gave `notebook`, but these `sentences` no longer hold."""

    def __init__(
        self, path: Path, notebook: NotebookNode, sentences: list[str]
    ) -> None:
        listed = "".join(f"\n    «{sentence}»" for sentence in sentences)
        remedy = "Cambia l'esperimento, oppure il testo e l'assert nell'ultima cella."
        super().__init__(
            f"{path}: conclusioni che non reggono più:{listed}\n  {remedy}"
        )
        self.notebook, self.sentences = notebook, sentences


def lenient(cell: NotebookNode) -> str:
    """The cell's code, line for line, with assertions that report and carry on."""
    if "conclusioni" not in notebooks.tags(cell):
        return cell.source
    try:
        nodes = ast.walk(ast.parse(cell.source))
    except SyntaxError:
        return cell.source
    original = cell.source.split("\n")
    lines = [line.encode() for line in original]  # ast counts columns in bytes
    claims = [node for node in nodes if isinstance(node, ast.Assert)]
    for claim in sorted(claims, key=lambda n: (n.lineno, n.col_offset), reverse=True):
        first, last = claim.lineno - 1, (claim.end_lineno or claim.lineno) - 1
        sentence = ast.unparse(claim.msg or ast.Constant(_comment(claim, original)))
        report = (
            f"(None if ({ast.unparse(claim.test)}) else __import__('IPython')"
            f".display.display({{{_FAILED!r}: [str({sentence})]}}, raw=True)"
            + "\n" * (last - first)
            + ")"
        )
        before, after = lines[first][: claim.col_offset], lines[last]
        whole = before + report.encode() + after[claim.end_col_offset :]
        lines[first : last + 1] = whole.split(b"\n")
    return b"\n".join(lines).decode()


def take_failures(cell: NotebookNode) -> list[str]:
    """Remove the reports from the cell's outputs, and return their sentences."""
    reports = [output for output in cell.outputs if _FAILED in output.get("data", {})]
    cell.outputs = [output for output in cell.outputs if output not in reports]
    return [report.data[_FAILED][0] for report in reports]


def _comment(claim: ast.Assert, lines: list[str]) -> str:
    """An assertion without a message is named by the comment above it."""
    above = (line.strip() for line in reversed(lines[: claim.lineno]))
    comment = next((line for line in above if line.startswith("#")), "")
    return f"{comment.lstrip('# ')} ({ast.unparse(claim.test)})".strip()
