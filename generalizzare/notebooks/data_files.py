"""The data files that a run depended on."""

import ast
import json
import os
import sys
from pathlib import Path

from nbformat import NotebookNode

from generalizzare import notebooks
from generalizzare.notebooks import python_source
from generalizzare.notebooks.fingerprint import LIB

# A notebook may lie in a folder that also holds the environment, or our packages.
_NOT_DATA = (Path(sys.prefix), Path(sys.base_prefix), LIB, Path(__file__).parents[1])


def watcher(folder: Path, log: Path) -> str:
    """Code that makes a kernel write in `log` what it opens under `folder`."""
    source = Path(__file__).with_name("watch.py").read_text(encoding="utf-8")
    call = f"watch({str(folder.resolve())!r}, {str(log)!r})"
    return f"exec({source + call!r}, {{}})"


def used(notebook: NotebookNode, path: Path, log: Path) -> list[str]:
    """The files that the run read and did not write, relative to the notebook.

    Those named in the code count too: a compiled reader or a worker opens them unseen.
    """
    folder = path.parent.resolve()
    opened = [json.loads(line) for line in log.read_bytes().splitlines()]
    written = {Path(name) for name, is_written in opened if is_written}
    read = {
        file.relative_to(folder).as_posix()
        for file in {Path(name) for name, _ in opened}
        if not any(map(file.is_relative_to, _NOT_DATA))
        and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    }
    named = {
        node.value
        for cell in notebooks.code_cells(notebook)
        for node in ast.walk(python_source.parse(cell.source))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    }
    return sorted(
        name
        for name in (read | named) - {path.name}
        # Path.is_file raises on a sentence too long to be a name.
        if os.path.isfile(folder / name) and folder / name not in written  # noqa: PTH113
    )
