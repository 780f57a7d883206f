"""Sphinx's search engine, given an index of passages instead of whole pages."""

import json
import re
import unicodedata
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.search.it import SearchItalian

from generalizzare.site import hooks, passages

# How much a match counts on these pages, against 1 in a lesson's own sections.
_WEIGHTS = {"glossario": 1.15, "riferimento": 0.6, "bibliografia": 0.5, "docenti": 0.7}
_DRILL = 0.7


def connect(app: Sphinx) -> None:
    app.add_js_file("gz/landing.js", loading_method="defer")
    app.connect("builder-inited", _skip_whole_pages)
    app.connect("html-page-context", _add_scripts)
    hooks.when_built(app, _write_index)


def _skip_whole_pages(app: Sphinx) -> None:
    """Sphinx would spend seconds on an index that ours replaces."""
    for step in ("index_page", "dump_search_index"):
        setattr(app.builder, step, lambda *_: None)


def _add_scripts(app: Sphinx, page: str, *_: object) -> None:
    if page == "search":
        for script in ("gz/query.js", "gz/search.js"):
            app.add_js_file(script, loading_method="defer")


def _write_index(app: Sphinx, site: Path) -> None:
    stem = cache(SearchItalian({}).stem)
    terms: dict[str, list[int]] = defaultdict(list)
    title_terms: dict[str, list[int]] = defaultdict(list)
    found: list[dict[str, Any]] = []
    for name in app.env.collect_relations():  # in reading order
        html = (site / f"{name}.html").read_text(encoding="utf-8")
        parts = list(passages.split(html))
        for part in parts:
            everything = " ".join([parts[0].title, *part.prose, part.code])
            for index, text in [(terms, everything), (title_terms, part.title)]:
                for term in {stem(word) for word in _words(text)}:
                    index[term].append(len(found))
            weight = _DRILL if part.is_drill else _WEIGHTS.get(Path(name).name, 1)
            found.append(
                {
                    "address": app.builder.get_target_uri(name),
                    "anchor": part.anchor,
                    "page": parts[0].title,
                    "title": part.title,
                    "prose": part.prose,
                    "code": part.code,
                    "weight": weight,
                }
            )
    # The engine answers with a «document's name»: here, the passage itself.
    engine = {"terms": terms, "titleterms": title_terms, "titles": [], "filenames": []}
    data = json.dumps(
        engine | {"docnames": found}, sort_keys=True, separators=(",", ":")
    )
    (site / "searchindex.js").write_text(f"Search.setIndex({data})", encoding="utf-8")


def _words(text: str) -> list[str]:
    """In lower case and without accents, as query.js reads a query."""
    letters = unicodedata.normalize("NFD", text.lower().replace("λ", "lambda"))
    return re.findall(r"\w+", re.sub(r"[\u0300-\u036f]", "", letters))
