"""Python in the page: marking the cells that run there, and serving what runs them."""

import json
import shutil
import sys
from html import escape
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from sphinx.application import Sphinx

import lib
from generalizzare.errors import BookError
from generalizzare.site import hooks, runtime

_MARK = '<div class="gz-runner"'


def connect(app: Sphinx) -> None:
    app.add_js_file("gz/runner.js", loading_method="defer")
    app.add_css_file("gz/runner.css")
    hooks.when_built(app, _serve_python)


def opening(setup: str, *, is_exercise: bool) -> str:
    """The tag around a runnable cell; runner.js adds the editor."""
    kind = "esercizio" if is_exercise else "esperimento"
    # As JSON the code is one line, which Markdown leaves alone.
    return f'{_MARK} data-kind="{kind}" data-setup="{escape(json.dumps(setup))}">'


def _serve_python(app: Sphinx, site: Path) -> None:
    if not any(_MARK in page.read_text("utf-8") for page in site.rglob("*.html")):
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
    folder = site / "_static" / "python"
    shutil.copytree(fetched, folder, dirs_exist_ok=True)
    kernels = Path(lib.__file__).parent
    with ZipFile(
        folder / "lib.zip", "w", ZIP_DEFLATED, strict_timestamps=False
    ) as code:
        code.write(Path(__file__).with_name("in_browser.py"), "in_browser.py")
        for path in sorted(kernels.rglob("*.py")):
            code.write(path, path.relative_to(kernels.parent))
    sizes = {path.name: path.stat().st_size for path in sorted(folder.iterdir())}
    (folder / "sizes.json").write_text(json.dumps(sizes), encoding="utf-8")
