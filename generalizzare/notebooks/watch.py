"""Sent to the kernel as text, to log which files under a folder a notebook opens."""

import json
import os
import sys
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any


def watch(folder: str, log: str) -> None:
    descriptor = os.open(log, os.O_WRONLY | os.O_APPEND)

    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            name, is_written = arguments[0], arguments[2] & (os.O_WRONLY | os.O_RDWR)
        elif event == "os.rename":
            name, is_written = arguments[1], True
        else:
            return
        try:
            path = Path(os.fsdecode(name)).absolute()
            if path.suffix == ".pyc" and not is_written:
                path = Path(source_from_cache(path))
        except (TypeError, ValueError, OSError):  # a descriptor, or an odd name
            return
        if path.is_relative_to(folder):
            line = json.dumps([str(path), bool(is_written)])
            os.write(descriptor, f"{line}\n".encode())

    sys.addaudithook(note)
