"""Faults in a stored notebook that nbval would pass in silence."""

import re
from collections.abc import Iterator

from nbformat import NotebookNode

from generalizzare import notebooks
from generalizzare.notebooks.refresh import WIDGET_VIEW

_OPT_OUT_TAG = re.compile(r"nbval-|raises-exception|skip-execution|remove[-_]")
_OPT_OUT_COMMENT = re.compile(r"#.*(NBVAL_|PYTEST_VALIDATE_IGNORE_OUTPUT)")


def faults(notebook: NotebookNode) -> Iterator[tuple[int, str]]:
    """Each fault, with the index of its cell."""
    expected = 0
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type != "code" or not cell.source.strip():
            continue
        expected += 1
        if cell.execution_count != expected:
            yield index, "non è stata eseguita, o non nel suo ordine"
        opted_out = any(_OPT_OUT_TAG.match(tag) for tag in notebooks.tags(cell))
        if opted_out or _OPT_OUT_COMMENT.search(cell.source):
            yield index, "si sottrae al confronto dei risultati"
        for output in cell.outputs:
            kinds = output.get("data", {})
            if output.output_type == "error":
                yield index, "contiene un errore"
            elif output.get("name") == "stderr":
                yield index, "contiene un avvertimento"
            elif WIDGET_VIEW in kinds:
                yield index, "contiene un widget che non esiste più"
            elif any(kind.startswith("image/") for kind in kinds):
                yield index, "contiene una figura senza riassunto: usa lib.display.show"
