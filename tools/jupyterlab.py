"""A real JupyterLab on a copy of one lesson."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Locator, Page


@contextmanager
def jupyterlab(folder: Path, lesson: Path, *beside: Path) -> Iterator[tuple[str, str]]:
    """Yield the server's address and the path that opens the lesson."""
    root = folder / "le mie lezioni però"
    root.mkdir()
    for file in (lesson, *beside):
        shutil.copy(file, root)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token = secrets.token_hex()
    private = ("CONFIG_DIR", "DATA_DIR", "RUNTIME_DIR")
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    options = [
        "--ip=127.0.0.1",
        f"--port={port}",
        f"--ServerApp.root_dir={root}",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.expose_app_in_browser=True",
    ]
    variables = {f"JUPYTER_{name}": str(folder / name) for name in private}
    variables["JUPYTER_TOKEN"] = token
    log = folder / "lab.log"
    with log.open("wb") as output:
        server = subprocess.Popen(
            command + options, env=os.environ | variables, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + 120
        while b"is running at" not in log.read_bytes():
            assert server.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/", f"lab/tree/{lesson.name}?token={token}"
    finally:
        server.terminate()
        server.wait()


def run_all(page: Page) -> Locator:
    """Run every cell, and return the first slider's box."""
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        "?.status === 'idle'"
    )
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    box = page.locator(".gz-slider").first
    box.scroll_into_view_if_needed()
    return box
