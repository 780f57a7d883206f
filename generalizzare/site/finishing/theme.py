"""Making the stock theme light, Italian and free of script errors."""

import re
from pathlib import Path

from sphinx.application import Sphinx

from generalizzare.site import hooks

# In order: each may use what the ones before it define.
_SCRIPTS = ("elements", "memory", "questions", "place", "page", "progress", "sliders")
# Labels that the theme hard-codes, or that its Italian catalogue lacks.
_LABELS = {
    "Collapse Sidebar": "Chiudi l'indice",
    "Color mode": "Tema chiaro o scuro",
    "Expand Sidebar": "Apri l'indice",
    "Generalizzare - Home": "",  # the logo, which stands beside the title
    "Launch interactive content": "Esegui questa pagina",
    "Launch on Binder": "Apri su Binder",
    "Binder logo": "",
    "Link to this definition": "Collegamento a questa voce",
    "Link to this heading": "Collegamento a questo titolo",
    "Main": "Indice del libro",
    "Page": "Indice della pagina",
    "Source repository": "Sorgenti del libro",
    "System Settings": "Come il sistema",
    "Toggle hidden content": "Mostra o nascondi il codice",
    "Toggle primary sidebar": "Indice del libro",
    "Toggle secondary sidebar": "Indice della pagina",
}
# What opens a lesson's further topics in the contents is only an arrow.
_UNNAMED_FOLD = '<summary><span class="toctree-toggle"'
_NAMED_FOLD = '<summary aria-label="Pagine collegate"><span class="toctree-toggle"'
_LABEL = re.compile(r'(?<=\s)(title|aria-label|data-bs-title|alt)="([^"]*)"')
_TAG = re.compile(r"<(?:a|button|i|img|nav|summary)\s[^>]*>")
# The theme loads on every page its icons and its search, and we have our own of both.
_SCRIPT = r'<script [^>]*?src="[^"]*\b({})\.js[^>]*></script>'
_REPLACED = re.compile(_SCRIPT.format("fontawesome|searchtools"))
_SEARCH = re.compile(_SCRIPT.format("language_data|searchindex"))


def connect(app: Sphinx) -> None:
    # Jupyter Book loads Thebe even when it is off, and its scripts then throw.
    hooks.disconnect(app, "sphinx_thebe")
    styles = app.registry.css_files
    styles[:] = [style for style in styles if "thebe" not in style[0]]
    hooks.add_static(app, Path(__file__).parents[1] / "static")
    app.add_css_file("gz/print.css", priority=900)  # after the book's own styles
    app.add_css_file("gz/page.css")
    for script in _SCRIPTS:
        app.add_js_file(f"gz/{script}.js", loading_method="defer")
    app.connect("html-page-context", _mark_home)
    hooks.rewrite_pages(app, _tidy)


def _mark_home(
    app: Sphinx, page: str, template: str, context: dict[str, str], *_: object
) -> None:
    """For place.js, which puts «Riprendi» there."""
    if page == app.config.root_doc:
        context["metatags"] += '<meta name="gz-home">'


def _tidy(html: str, root: str) -> str:
    if 'id="search-results"' not in html:
        html = _SEARCH.sub("", html)
    html = html.replace(_UNNAMED_FOLD, _NAMED_FOLD)
    return _TAG.sub(_translate_tag, _REPLACED.sub("", html))


def _translate_tag(tag: re.Match[str]) -> str:
    # A label would hide the search button's own text, which names its shortcut too.
    if "search-button-field" in tag[0]:
        return _LABEL.sub("", tag[0]).replace('data-bs-toggle="tooltip"', "")
    return _LABEL.sub(lambda m: f'{m[1]}="{_LABELS.get(m[2], m[2])}"', tag[0])
