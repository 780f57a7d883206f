"""What a run needs inside the kernel. It is sent there as text, as `_generalizzare`."""

import json
import math
import os
import re
import sys
from collections.abc import Callable
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

_pending: list[tuple[int, str]] = []
_log = ""


def start(log: str) -> None:
    """Write in `log`, one JSON list a line, each file opened and each value found."""
    global _log
    _log = log
    _note("path", [entry for entry in sys.path if entry and Path(entry) != Path.cwd()])
    sys.addaudithook(_watch)


def evaluate(sources: list[tuple[int, str]], names: dict[str, Any]) -> None:
    """Evaluate the sources of the text. One that fails is tried again next time."""
    waiting, _pending[:] = [*_pending, *sources], []
    for cell, source in waiting:
        try:
            value = eval(source, names)
            value = float(value.item() if hasattr(value, "item") else value)
            _note("value", cell, source, value if math.isfinite(value) else str(value))
        except Exception as error:
            _note("value", cell, source, f"{type(error).__name__}: {error}")
            _pending.append((cell, source))


def report(heading: str, operands: dict[str, Callable[[], object]]) -> None:
    """Print a conclusion that does not hold, with the values that it compared."""
    print(heading)
    for source, operand in operands.items():
        try:
            value = operand()
        except Exception:  # a name that lives only inside a comprehension
            continue
        text = f"{value:.4g}" if isinstance(value, float) else str(value)
        print(f"    {source} = {' '.join(text.split())[:200]}")


def _watch(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and arguments[0] != _log:
        _opened(arguments[0], is_new=bool(arguments[2] & (os.O_TRUNC | os.O_EXCL)))
    elif event == "os.rename":
        _opened(arguments[0])
        _opened(arguments[1], is_new=True)
    elif event == "sqlite3.connect":
        _opened(arguments[0])
    elif event in ("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn"):
        command = arguments[0] if event == "os.system" else arguments[1]
        # One string for a shell, and for any command on Windows.
        words = command[1:] if isinstance(command, list | tuple) else [command]
        for word in map(os.fsdecode, words):
            for name in {word, *re.split(r"""[\s'"<>|;=]+""", word)}:
                _opened(name)


def _opened(name: Any, *, is_new: bool = False) -> None:
    try:
        path = Path(os.fsdecode(name)).absolute()
        if path.parent.name == "__pycache__" and path.suffix == ".pyc":
            if is_new:
                return
            path = Path(source_from_cache(path))
        if is_new or path.is_file():
            _note("new" if is_new else "read", str(path))
    except (TypeError, ValueError, OSError):  # a descriptor, or an odd name
        return


def _note(*entry: object) -> None:
    """Opened each time: the process that runs `!cat` has closed all that it had."""
    with open(_log, "ab", buffering=0) as log:  # noqa: PTH123
        log.write(f"{json.dumps(entry)}\n".encode())
