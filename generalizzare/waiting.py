"""Showing that a long job is still going."""

import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

Result = TypeVar("Result")

_SECONDS_BETWEEN_LOG_LINES = 15


def result(job: Future[Result], status: Callable[[], str] | None) -> Result:
    """Wait for `job`. A terminal has one line that changes, a log one now and then."""
    start, shown, logged = time.monotonic(), "", 0
    try:
        while not wait([job], timeout=0.5).done:
            seconds = int(time.monotonic() - start)
            if status is None:
                continue
            line = f"  {status()}, {seconds} s"
            if sys.stdout.isatty():
                print(f"\r{line:{len(shown)}}", end="", flush=True)
                shown = line
            elif seconds >= logged + _SECONDS_BETWEEN_LOG_LINES:
                print(line, flush=True)
                logged = seconds
    finally:
        if shown:
            print(f"\r{'':{len(shown) + 2}}\r", end="", flush=True)
    return job.result()
