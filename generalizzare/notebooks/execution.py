"""Running a notebook in memory, in a fresh kernel of this very Python."""

import asyncio
import atexit
import os
import re
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode

from generalizzare import notebooks, waiting
from generalizzare.errors import BookError
from generalizzare.notebooks import claims, data_files

# No progress bars, and one thread, so that sums run in the same order everywhere.
REPRODUCIBLE = {
    "GENERALIZZARE_SILENZIO": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}


def execute(
    notebook: NotebookNode, path: Path, *, show_progress: bool = False
) -> NotebookNode:
    """A copy of the notebook, run in the folder of `path`.

    It has new outputs, and its metadata list the data files that it read.
    """
    result = deepcopy(notebook)
    for cell in notebooks.code_cells(result):
        cell.source = claims.lenient(cell)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        log = Path(scratch, "opened")
        log.touch()
        run = _Run(result, path.parent, data_files.watcher(path.parent, log))
        try:
            run.to_the_end(show_progress)
        except CellExecutionError as error:
            cause = f"{error.ename}: {error.evalue}".rstrip(": ")
            line = _failing_line(error.traceback, notebook.cells[run.cell].source)
            where = notebooks.locate(path, run.cell)
            raise BookError(f"{where}: {cause}{line}") from None
        except DeadKernelError:
            where = notebooks.locate(path, run.cell)
            raise BookError(f"{where}: il kernel si è arrestato.") from None
        ours = result.metadata.setdefault(notebooks.METADATA_KEY, {})
        ours["dati"] = data_files.used(notebook, path, log)
    for cell, original in zip(result.cells, notebook.cells, strict=True):
        cell.source = original.source
    failed = []
    for cell in notebooks.code_cells(result):
        _join_streams(cell)
        failed += claims.take_failures(cell)
    if failed:
        raise claims.FailedClaimsError(path, result, list(dict.fromkeys(failed)))
    return result


class _Run:
    """nbclient in a thread of its own, where it cannot take Ctrl+C for itself."""

    def __init__(self, notebook: NotebookNode, folder: Path, prelude: str) -> None:
        self.cell = 0
        self._stop = threading.Event()
        # With no kernel folders to search, "python3" is the running interpreter and
        # not some other environment that the user registered under that name.
        self._manager = AsyncKernelManager(
            kernel_name="python3", kernel_spec_manager=KernelSpecManager(kernel_dirs=[])
        )
        self._client = NotebookClient(
            notebook,
            km=self._manager,
            timeout=None,
            startup_timeout=180,
            record_timing=False,
            store_widget_state=False,
            force_raise_errors=True,
            extra_arguments=["--log-level=ERROR"],
            resources={"metadata": {"path": str(folder)}},
            on_notebook_start=lambda notebook: self._send(prelude),
            on_cell_start=lambda cell, cell_index: setattr(self, "cell", cell_index),
        )

    def to_the_end(self, show_progress: bool) -> None:
        with ThreadPoolExecutor(1) as thread:
            try:
                job = thread.submit(asyncio.run, self._supervise())
                waiting.result(job, self._status if show_progress else None)
            finally:
                self._stop.set()

    def _status(self) -> str:
        return f"cella {self.cell + 1} di {len(self._client.nb.cells)}"

    def _send(self, code: str) -> None:
        assert self._client.kc is not None
        self._client.kc.execute(code, silent=True, store_history=False)

    async def _supervise(self) -> None:
        # Under an ASCII locale some libraries fail on an accent in their own path.
        variables = REPRODUCIBLE | dict(os.environ) | {"PYTHONUTF8": "1"}
        task = asyncio.create_task(
            self._client.async_execute(env=variables, cleanup_kc=True)
        )
        while not (task.done() or self._stop.is_set()):
            await asyncio.wait([task], timeout=0.1)
        if not task.done():
            self._client.shutdown_kernel = "immediate"
            task.cancel()
        try:
            await task
        finally:
            atexit.unregister(self._client._cleanup_kernel)
            if self._manager.has_kernel:  # stopped while it was starting
                await self._manager.shutdown_kernel(now=True)


def _join_streams(cell: NotebookNode) -> None:
    """nbclient's `coalesce_streams`, which takes quadratic time on a long line."""
    first: dict[str, NotebookNode] = {}
    for output in cell.outputs:
        if "name" in output and first.setdefault(output.name, output) is not output:
            first[output.name].text += output.text
    cell.outputs = [o for o in cell.outputs if "name" not in o or first[o.name] is o]
    for stream in first.values():
        lines = stream.text.split("\n")
        stream.text = "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines)


def _failing_line(traceback: str, source: str) -> str:
    """The cell's own line, which IPython marks with an arrow."""
    plain = re.sub(r"\x1b\[[0-9;]*m", "", traceback)
    match = re.search(r"^-+> *(\d+) ", plain, re.MULTILINE)
    line = dict(enumerate(source.split("\n"), 1)).get(int(match[1])) if match else None
    return f"\n  alla riga {match[1]}: {line.strip()}" if match and line else ""
