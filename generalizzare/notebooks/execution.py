"""Running a notebook in memory, in a fresh kernel of this very Python."""

import os
import re
from copy import deepcopy
from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode

from generalizzare import notebooks
from generalizzare.errors import BookError
from generalizzare.notebooks import claims

# No progress bars, and one thread, so that sums run in the same order everywhere.
REPRODUCIBLE = {
    "GENERALIZZARE_SILENZIO": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}


def execute(notebook: NotebookNode, path: Path) -> NotebookNode:
    """A copy of the notebook with new outputs, run in the folder of `path`."""
    result = deepcopy(notebook)
    for cell in notebooks.code_cells(result):
        cell.source = claims.lenient(cell)
    started = [0]
    # With no kernel folders to search, "python3" is the running interpreter and not
    # some other environment that the user registered under that name.
    manager = AsyncKernelManager(
        kernel_name="python3", kernel_spec_manager=KernelSpecManager(kernel_dirs=[])
    )
    client = NotebookClient(
        result,
        km=manager,
        timeout=None,
        startup_timeout=180,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        force_raise_errors=True,
        extra_arguments=["--log-level=ERROR"],
        resources={"metadata": {"path": str(path.parent)}},
        on_cell_start=lambda cell, cell_index: started.append(cell_index),
    )
    # Under an ASCII locale some libraries fail on an accent in their own path.
    variables = REPRODUCIBLE | dict(os.environ) | {"PYTHONUTF8": "1"}
    try:
        client.execute(env=variables, cleanup_kc=True)
    except CellExecutionError as error:
        cause = f"{error.ename}: {error.evalue}".rstrip(": ")
        line = _failing_line(error.traceback, notebook.cells[started[-1]].source)
        raise BookError(
            f"{notebooks.locate(path, started[-1])}: {cause}{line}"
        ) from None
    except DeadKernelError:
        where = notebooks.locate(path, started[-1])
        raise BookError(f"{where}: il kernel si è arrestato.") from None
    for cell, original in zip(result.cells, notebook.cells, strict=True):
        cell.source = original.source
    failed = [s for c in notebooks.code_cells(result) for s in claims.take_failures(c)]
    if failed:
        raise claims.FailedClaimsError(path, result, list(dict.fromkeys(failed)))
    return result


def _failing_line(traceback: str, source: str) -> str:
    """The cell's own line, which IPython marks with an arrow."""
    plain = re.sub(r"\x1b\[[0-9;]*m", "", traceback)
    match = re.search(r"^-+> *(\d+) ", plain, re.MULTILINE)
    line = dict(enumerate(source.split("\n"), 1)).get(int(match[1])) if match else None
    return f"\n  alla riga {match[1]}: {line.strip()}" if match and line else ""
