"""What the parts of the extension need from Sphinx, and where they keep a cache."""

import pickle
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from platformdirs import user_cache_path
from sphinx.application import Sphinx
from sphinx.config import Config

from generalizzare import files

Result = TypeVar("Result")


def cache_folder() -> Path:
    """Shared by all of a user's books. Deleting it only costs time."""
    return user_cache_path("generalizzare", appauthor=False)


def add_static(app: Sphinx, *paths: Path) -> None:
    """Copy these files, or what these folders hold, into the site's `_static`."""

    def extend(app: Sphinx, config: Config) -> None:
        config.html_static_path = [*config.html_static_path, *map(str, paths)]

    app.connect("config-inited", extend)


def when_built(app: Sphinx, step: Callable[[Sphinx, Path], None]) -> None:
    """Call `step(app, site)` once the pages are written, if the build is a site."""

    def finish(app: Sphinx, error: Exception | None) -> None:
        if error is None and app.builder.format == "html":
            step(app, Path(app.outdir))

    app.connect("build-finished", finish)


def rewrite_pages(app: Sphinx, change: Callable[[str, str], str]) -> None:
    """Replace each page that a build writes with `change(html, root)`.

    `root` leads from the page up to the site. A rebuild writes only a few pages.
    """
    written: set[str] = set()

    def rewrite(app: Sphinx, site: Path) -> None:
        for name in sorted(written):
            page = site / f"{name}.html"
            if page.is_file():
                html = change(page.read_text("utf-8"), "../" * name.count("/"))
                page.write_text(html, encoding="utf-8")

    app.connect("html-page-context", lambda app, name, *_: written.add(name))
    when_built(app, rewrite)


def from_each_page(app: Sphinx, extract: Callable[[str], Result]) -> dict[str, Result]:
    """`extract(html)` of every written page, by its name and in reading order.

    The results are kept for the next build, which extracts only what has changed.
    """
    store = Path(app.doctreedir, f"{extract.__module__}.{extract.__name__}.pickle")
    known = pickle.loads(store.read_bytes()) if store.is_file() else {}
    kept, results = {}, {}
    for name in app.env.collect_relations():
        html = Path(app.outdir, f"{name}.html").read_text("utf-8")
        key = sha256(html.encode()).digest()
        kept[key] = results[name] = known[key] if key in known else extract(html)
    files.write(store, pickle.dumps(kept))
    return results


def disconnect(app: Sphinx, module: str) -> None:
    """Silence every listener that `module` has registered."""
    for listeners in list(app.events.listeners.values()):
        for listener in list(listeners):
            if getattr(listener.handler, "__module__", "") == module:
                app.disconnect(listener.id)
