"""What a reader waits for: each notebook, the site build, a live slider."""

import contextlib
import shutil
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from generalizzare import commands, notebooks
from generalizzare.notebooks import execution
from tools.bench.measure import header, row
from tools.environments import ROOT
from tools.jupyterlab import jupyterlab, run_all

# From the key press until the new picture is decoded, on the browser's clock.
REDRAW = """(box, key) => new Promise(done => {
    const start = performance.now();
    new MutationObserver(() => box.querySelector('img').decode().then(
        () => done((performance.now() - start) / 1000)
    )).observe(box.querySelector('.widget-html-content'), {childList: true});
    const handle = box.querySelector('.noUi-handle');
    handle.dispatchEvent(new KeyboardEvent('keydown', {key}));
})"""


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


def slowest_redraw(chromium: str) -> float:
    with (
        tempfile.TemporaryDirectory() as folder,
        jupyterlab(Path(folder), ROOT / "book" / "01-overfitting.ipynb") as address,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )
        page = browser.new_page(viewport={"width": 1200, "height": 6000})
        page.set_default_timeout(120_000)
        page.goto("".join(address))
        box = run_all(page)
        page.wait_for_function(
            "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
            ".status === 'idle'"
        )
        keys = ["ArrowRight"] * 10 + ["ArrowLeft"] * 10
        return float(max(box.evaluate(REDRAW, key) for key in keys))


def main() -> None:
    start = time.monotonic()
    commands.build(ROOT)
    print(f"Costruzione del sito: {time.monotonic() - start:.0f} s")
    if chromium := shutil.which("chromium"):
        print(f"Cursore in JupyterLab, al peggio: {slowest_redraw(chromium):.2f} s")
    else:
        print("Cursore in JupyterLab: non misurato, manca chromium.")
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
