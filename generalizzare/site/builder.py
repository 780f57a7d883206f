"""Running Jupyter Book strictly."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

from generalizzare import waiting
from generalizzare.errors import BookError


def build_site(root: Path, output: Path | None = None) -> Path:
    """Build into `output`/_build/html and return the start page.

    The site is built aside and then moved in. So a failed build keeps the last good
    site, a removed page disappears, and no warning hides in an incremental cache.
    """
    if find_spec("jupyter_book") is None:
        raise BookError("manca Jupyter Book: reinstalla con l'extra «libro».")
    site = (output or root).resolve() / "_build" / "html"
    for folder in (site.parent, site):
        if folder.exists() and not folder.is_dir():
            raise BookError(
                f"{folder}: è un file, e qui serve una cartella. Spostalo o eliminalo."
            )
    try:
        site.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BookError(
            f"{site.parent}: non posso crearla ({error.strerror})."
        ) from None
    with tempfile.TemporaryDirectory(dir=site.parent, prefix=".tmp-") as draft:
        result = _jupyter_book(root, draft)
        log = f"{result.stdout}\n{result.stderr}"
        for notice in dict.fromkeys(re.findall(r"^Nota:.*", log, re.MULTILINE)):
            print(notice)
        if result.returncode != 0:
            raise BookError(f"il sito non è stato costruito.\n{_causes(result.stderr)}")
        shutil.rmtree(site, ignore_errors=True)
        Path(draft, "_build", "html").rename(site)
    return site / "index.html"


def _jupyter_book(root: Path, output: str) -> subprocess.CompletedProcess[str]:
    launch = "from jupyter_book.cli.main import main; main()"
    strict = ["--all", "-W", "-n", "--keep-going", "-q"]
    command = [
        sys.executable,
        "-c",
        launch,
        "build",
        str(root),
        "--path-output",
        output,
    ]
    with (
        subprocess.Popen(
            command + strict,
            env=os.environ | {"PYTHONUTF8": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        ) as process,
        ThreadPoolExecutor(1) as thread,
    ):
        try:
            logs = waiting.result(
                thread.submit(process.communicate), lambda: "in corso"
            )
        finally:
            process.kill()
    return subprocess.CompletedProcess(command, process.returncode, *logs)


def _causes(log: str) -> str:
    """Sphinx's warnings, or the end of its log if it crashed."""
    lines = re.sub(r"\x1b\[[0-9;]*m", "", log).strip().splitlines()
    warnings = [line for line in lines if re.search("WARNING|ERROR|CRITICAL", line)]
    crash = [line for line in lines if re.match(r"[\w.]+(Error|Exception)\b", line)]
    return "\n".join(warnings or crash or lines[-15:])
