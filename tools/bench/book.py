"""What a reader waits for: each notebook, and the site build."""

import contextlib
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from generalizzare import commands, notebooks
from generalizzare.notebooks import execution
from tools.bench.measure import header, row
from tools.environments import ROOT


def run_notebook(path: Path) -> tuple[float, float]:
    """Seconds, and the peak resident megabytes of the kernel and its workers."""
    start, peak = time.monotonic(), 0
    with ThreadPoolExecutor(1) as pool:
        run = pool.submit(execution.execute, notebooks.read(path), path)
        while not run.done():
            with contextlib.suppress(psutil.NoSuchProcess):
                family = psutil.Process().children(recursive=True)
                peak = max(peak, sum(child.memory_info().rss for child in family))
            time.sleep(0.1)
        run.result()
    return time.monotonic() - start, peak / 1e6


def main() -> None:
    start = time.monotonic()
    commands.build(ROOT)
    print(f"Costruzione del sito: {time.monotonic() - start:.0f} s")
    header("notebook", "secondi", "picco (MB)", "pagina (MB)")
    for path in notebooks.find(ROOT):
        elapsed, peak = run_notebook(path)
        page = ROOT / "_build" / "html" / "book" / f"{path.stem}.html"
        row(
            path.stem,
            f"{elapsed:.0f}",
            f"{peak:.0f}",
            f"{page.stat().st_size / 1e6:.2f}",
        )


if __name__ == "__main__":
    main()
