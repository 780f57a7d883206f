"""Running a notebook in memory, in a fresh kernel of this very Python."""

import asyncio
import atexit
import json
import os
import re
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from copy import deepcopy
from itertools import takewhile
from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbclient.util import ensure_async
from nbformat import NotebookNode
from tqdm import tqdm

from generalizzare import notebooks
from generalizzare.errors import BookError
from generalizzare.notebooks import claims, data_files
from generalizzare.prose import sourced
from generalizzare.prose.correction import Values

# No progress bars, and one thread, so that sums run in the same order everywhere.
REPRODUCIBLE = {
    "GENERALIZZARE_SILENZIO": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}


def execute(notebook: NotebookNode, path: Path) -> NotebookNode:
    """A copy with new outputs, or a BookError if a cell or a conclusion fails."""
    result, _ = run(notebook, path)
    if failed := claims.failures(result):
        raise BookError("\n  ".join([f"{path}:", *failed]))
    return result


def run(
    notebook: NotebookNode, path: Path, *, show_progress: bool = False
) -> tuple[NotebookNode, Values]:
    """A copy of the notebook run in the folder of `path`, and its sources' values.

    Its metadata list the data files that it read.
    """
    result = deepcopy(notebook)
    for cell in notebooks.code_cells(result):
        # nbclient leaves alone a cell that it skips, such as one with no code left.
        cell.update(source=claims.lenient(cell), outputs=[], execution_count=None)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        log = Path(scratch, "log")
        log.touch()
        job = _Run(result, path.parent, log)
        try:
            job.to_the_end(show_progress)
        except CellExecutionError as error:
            cause = f"{error.ename}: {error.evalue}".rstrip(": ")
            line = _failing_line(error.traceback, notebook.cells[job.cell].source)
            where = notebooks.locate(path, job.cell)
            raise BookError(f"{where}: {cause}{line}") from None
        except DeadKernelError:
            where = notebooks.locate(path, job.cell)
            raise BookError(f"{where}: il kernel si è arrestato.") from None
        entries = [json.loads(line) for line in log.read_bytes().splitlines()]
    ours = result.metadata.setdefault(notebooks.METADATA_KEY, {})
    ours["dati"] = data_files.used(notebook, path, entries)
    for cell, original in zip(result.cells, notebook.cells, strict=True):
        cell.source = original.source
    for cell in notebooks.code_cells(result):
        _join_streams(cell)
    return result, {(e[1], e[2]): e[3] for e in entries if e[0] == "value"}


def private_sockets(folder: Path) -> dict[str, str]:
    """Options that keep a kernel's sockets in `folder`, on systems that allow it.

    A TCP port is chosen before the kernel starts, and another program may take it.
    """
    in_folder = {"transport": "ipc", "ip": str(folder / "kernel")}
    return in_folder if os.name == "posix" else {}


class _Run:
    """nbclient in a thread of its own, where it cannot take Ctrl+C for itself."""

    def __init__(self, notebook: NotebookNode, folder: Path, log: Path) -> None:
        self.cell = 0
        self._stop = threading.Event()
        # With no kernel folders to search, "python3" is the running interpreter and
        # not some other environment that the user registered under that name.
        self._manager = AsyncKernelManager(
            kernel_name="python3",
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            **private_sockets(log.parent),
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
            on_notebook_start=lambda notebook: self._start(log),
            on_cell_start=lambda cell, cell_index: setattr(self, "cell", cell_index),
            on_cell_executed=lambda cell_index, **_: self._evaluate(cell_index + 1),
        )

    def to_the_end(self, show_progress: bool) -> None:
        bar = tqdm(
            total=len(self._client.nb.cells),
            bar_format="  cella {n} di {total}, {elapsed}",
            leave=False,
            disable=None if show_progress else True,
        )
        with bar, ThreadPoolExecutor(1) as thread:
            try:
                job = thread.submit(asyncio.run, self._supervise())
                while not wait([job], timeout=0.5).done:
                    bar.n = self.cell + 1
                    bar.refresh()
                job.result()
            finally:
                self._stop.set()

    async def _start(self, log: Path) -> None:
        source = Path(__file__).with_name("in_kernel.py").read_text(encoding="utf-8")
        loader = (
            "import sys, types\n"
            "ours = types.ModuleType('_generalizzare')\n"
            "sys.modules[ours.__name__] = ours\n"
            f"exec({source!r}, vars(ours))\n"
            f"ours.start({str(log)!r})"
        )
        await self._send(f"exec({loader!r}, {{}})")
        await self._evaluate(0)

    async def _evaluate(self, first: int) -> None:
        """The sources of the text from cell `first` down to the next code."""
        cells = list(enumerate(self._client.nb.cells))[first:]
        text = takewhile(
            lambda c: c[1].cell_type != "code" or not c[1].source.strip(), cells
        )
        sources = [
            (index, found.source)
            for index, cell in text
            for found in sourced.find(cell.source)
            if found.is_computed and cell.cell_type == "markdown"
        ]
        call = f"evaluate({sources!r}, globals())"
        await self._send(f"__import__('_generalizzare').{call}")

    async def _send(self, code: str) -> None:
        assert self._client.kc is not None
        request = self._client.kc.execute(code, silent=True, store_history=False)
        await self._client.async_wait_for_reply(request)
        # Shutting down a kernel that is not yet idle makes it print a traceback.
        while True:
            message = await ensure_async(self._client.kc.iopub_channel.get_msg())
            is_ours = message["parent_header"].get("msg_id") == request
            if is_ours and message["content"].get("execution_state") == "idle":
                return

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
