"""What the parts of the extension need from Sphinx, and where they keep a cache."""

from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path
from sphinx.application import Sphinx


def cache_folder() -> Path:
    """Shared by all of a user's books. Deleting it only costs time."""
    return user_cache_path("generalizzare", appauthor=False)


def when_built(app: Sphinx, step: Callable[[Sphinx, Path], None]) -> None:
    """Call `step(app, site)` once the pages are written, if the build is a site."""

    def finish(app: Sphinx, error: Exception | None) -> None:
        if error is None and app.builder.format == "html":
            step(app, Path(app.outdir))

    app.connect("build-finished", finish)


def rewrite_pages(site: Path, change: Callable[[str, str], str]) -> None:
    """Replace each page with `change(html, root)`; `root` leads up to the site."""
    for page in site.rglob("*.html"):
        folders = page.relative_to(site).parts[:-1]
        if folders[:1] not in [("_static",), ("docenti",)]:  # copied, and final
            html = change(page.read_text(encoding="utf-8"), "../" * len(folders))
            page.write_text(html, encoding="utf-8")


def disconnect(app: Sphinx, module: str) -> None:
    """Silence every listener that `module` has registered."""
    for listeners in list(app.events.listeners.values()):
        for listener in list(listeners):
            if getattr(listener.handler, "__module__", "") == module:
                app.disconnect(listener.id)
