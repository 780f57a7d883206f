"""Running Jupyter Book strictly."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from tqdm import tqdm

from generalizzare import files, provenance
from generalizzare.errors import BookError, writing

# Under `_build`: where we build, and what a plain `jupyter-book build` keeps.
_WORKSHOP = ".cache"
CACHES = (_WORKSHOP, ".doctrees", "jupyter_execute")
# Loading Sphinx takes a quarter of a rebuild, so it loads while the command checks the
# notebooks. Then it waits for a line, which holds what the command has parsed.
_LAUNCH = """
from generalizzare import cli, provenance
cli.collect_garbage_rarely()
import json, myst_nb.sphinx_ext, sphinx.application, sphinx.builders.epub3
import sphinx_book_theme, generalizzare.site.pages
from jupyter_book.cli.main import main
provenance.SUBSTANCES.update(json.loads(input()))
main()
"""
Step = Callable[[], object]


def build_site(
    root: Path,
    output: Path | None = None,
    first: Step = lambda: None,
    meanwhile: Step = lambda: None,
) -> Path:
    """Build into `output`/_build/html and return the start page.

    The site is built aside, where the next build finds it, and a copy is moved in. So
    a failed build keeps the last good site. `first` runs while Sphinx loads, before it
    reads a page, and `meanwhile` while it builds.
    """
    root, site = root.resolve(), (output or root).resolve() / "_build" / "html"
    for folder in (site.parent, site):
        if folder.exists() and not folder.is_dir():
            raise BookError(
                f"{folder}: è un file, e qui serve una cartella. Spostalo o eliminalo."
            )
    workshop = site.with_name(_WORKSHOP)
    with writing(site):
        workshop.mkdir(parents=True, exist_ok=True)
    for name in set(CACHES) - {_WORKSHOP}:
        shutil.rmtree(site.with_name(name), ignore_errors=True)
    _jupyter_book(root, workshop, first, meanwhile)
    with writing(site), files.replacing(site) as draft:
        shutil.copytree(workshop / "_build" / "html", draft)
    return site / "index.html"


def _jupyter_book(root: Path, output: Path, first: Step, meanwhile: Step) -> None:
    options = ["--path-output", str(output), "-W", "-n", "--keep-going"]
    with (
        tempfile.TemporaryFile() as errors,
        subprocess.Popen(
            [sys.executable, "-c", _LAUNCH, "build", str(root), *options],
            env=os.environ | {"PYTHONUTF8": "1", "LANGUAGE": "en", "NO_COLOR": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            encoding="utf-8",
            errors="replace",
        ) as process,
    ):
        try:
            first()
            assert process.stdin is not None
            with suppress(OSError), process.stdin:  # if it has died, its log says why
                print(json.dumps(provenance.SUBSTANCES), file=process.stdin)
            meanwhile()
            _show_progress(process.stdout or ())
            process.wait()
        finally:
            process.kill()
        errors.seek(0)
        log = errors.read().decode("utf-8", "replace")
    for notice in dict.fromkeys(re.findall(r"Nota: [^\r\n]*", log)):
        print(notice)
    if process.returncode != 0:
        from generalizzare.site import messages  # which loads Sphinx

        raise BookError(f"il sito non è stato costruito.\n{messages.causes(log, root)}")


def _show_progress(log: Iterable[str]) -> None:
    """Sphinx reads the pages and then writes them, each time from 0 to 100%."""
    with tqdm(total=200, bar_format="{l_bar}{bar}|", leave=False, disable=None) as bar:
        for line in log:
            if step := re.match(r"(reading|writing) \w+\.\.\. \[ *(\d+)%", line):
                bar.update(int(step[2]) + 100 * (step[1] == "writing") - bar.n)
