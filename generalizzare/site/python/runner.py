"""Python in the page: marking the cells that run there, and serving what runs them."""

import json
import re
import shutil
import sys
from html import escape, unescape
from pathlib import Path

from nbformat import NotebookNode
from sphinx.application import Sphinx

import lib
from generalizzare.errors import BookError
from generalizzare.site import hooks
from generalizzare.site.python import runtime
from generalizzare.site.takeaway import archive

_MARK = '<div class="gz-runner"'
_LIVE_FIGURE = '<div class="gz-live"'
_MISSING = re.compile(rf'{_LIVE_FIGURE} data-missing="([^"]*)"')
_LIB = Path(lib.__file__).parent


def connect(app: Sphinx) -> None:
    for script in ("gz/python.js", "gz/runner.js", "gz/figures.js"):
        app.add_js_file(script, loading_method="defer")
    for sheet in ("gz/runner.css", "live.css", "gz/figures.css"):
        app.add_css_file(sheet)
    # The live figures' front end: the very files that JupyterLab gets.
    hooks.add_static(app, _LIB / "display" / "live.js", _LIB / "display" / "live.css")
    hooks.when_built(app, _serve_python)


def check_live_figures(cell: NotebookNode) -> None:
    """A ValueError names what a figure in the cell needs, and the browser lacks."""
    for output in cell.get("outputs", []):
        if found := _MISSING.match(output.get("data", {}).get("text/html", "")):
            raise ValueError(
                f"la figura dal vivo usa {unescape(found[1])}, ma nel browser ci sono "
                "solo NumPy e gli algoritmi di lib. Calcola prima ciò che le serve, e "
                "passale pochi numeri in array di NumPy."
            )


def opening(setup: str, *, is_exercise: bool) -> str:
    """The tag around a runnable cell; runner.js adds the editor."""
    kind = "esercizio" if is_exercise else "esperimento"
    # As JSON the code is one line, which Markdown leaves alone.
    return f'{_MARK} data-kind="{kind}" data-setup="{escape(json.dumps(setup))}">'


def _serve_python(app: Sphinx, site: Path) -> None:
    folder = site / "_static" / "python"
    shutil.rmtree(folder, ignore_errors=True)  # an earlier build's, with its own NumPy
    pages = (
        Path(site, f"{name}.html").read_text("utf-8") for name in app.env.found_docs
    )
    if not any(_MARK in html or _LIVE_FIGURE in html for html in pages):
        return
    try:
        fetched = runtime.fetch()
    except BookError as cause:
        print(
            f"Nota: il sito è senza Python nel browser («Esegui»), perché {cause} "
            "e ricostruiscilo.",
            file=sys.stderr,
        )
        return
    shutil.copytree(fetched, folder)
    _pack_library(folder / "lib.zip")
    sizes = {path.name: path.stat().st_size for path in sorted(folder.iterdir())}
    (folder / "sizes.json").write_text(json.dumps(sizes), encoding="utf-8")


def _pack_library(target: Path) -> None:
    sources = {p.relative_to(_LIB.parent).as_posix(): p for p in _LIB.rglob("*.py")}
    sources["in_browser.py"] = Path(__file__).with_name("in_browser.py")
    archive.pack({name: p.read_bytes() for name, p in sources.items()}, target, level=6)
