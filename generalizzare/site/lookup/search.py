"""The search page, and the passages that it searches. search.js is the engine."""

from pathlib import Path

from sphinx.application import Sphinx

from generalizzare.site import hooks
from generalizzare.site.lookup import excerpts, passages

# How much a match counts on these pages, against 1 in a lesson's own sections. A
# glossary term comes first only for who asks for it by name: search.js sees to that.
_WEIGHTS = {"glossario": 0.6, "riferimento": 0.6, "bibliografia": 0.5, "docenti": 0.7}
_DRILL = 0.7


def connect(app: Sphinx) -> None:
    app.add_js_file("gz/landing.js", loading_method="defer")
    app.connect("builder-inited", _skip_whole_pages)
    app.connect("html-page-context", _add_scripts)
    hooks.when_built(app, _write_index)


def _skip_whole_pages(app: Sphinx) -> None:
    """Sphinx would spend seconds on an index that ours replaces."""
    for step in ("load_indexer", "index_page", "dump_search_index"):
        setattr(app.builder, step, lambda *_: None)


def _add_scripts(app: Sphinx, page: str, *_: object) -> None:
    if page == "search":
        for script in ("query", "spelling", "search"):
            app.add_js_file(f"gz/{script}.js", loading_method="defer")


def _write_index(app: Sphinx, site: Path) -> None:
    found = [
        {
            "address": app.builder.get_target_uri(name),
            "anchor": part.anchor,
            "page": parts[0].title,
            "title": part.title,
            "prose": part.prose,
            "code": part.code,
            "synonyms": part.synonyms,
            "isTerm": Path(name).name == "glossario",
            "weight": _DRILL if part.is_drill else _WEIGHTS.get(Path(name).name, 1),
        }
        for name, parts in hooks.from_each_page(app, passages.split).items()
        for part in parts
    ]
    excerpts.write_script(site / "searchindex.js", "PASSAGES", found)
