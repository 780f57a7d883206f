"""What one page shows of another: a glossary's definitions, the questions to review.

Each kind goes in a script of its own, so that no page depends on another's text.
"""

import json
import re
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx

from generalizzare import files
from generalizzare.site import hooks

# A formula's glyphs need the styles of the page that they were typeset for. Its MathML
# needs none, and the browser draws it.
_FORMULA = re.compile(r"<mjx-container.*?(<math.*?</math>).*?</mjx-container>", re.S)
QUESTION_END = "<!--gz-question-->"
_QUESTION = re.compile(
    rf'(<div class="gz-box gz-question [^>]*id="([^"]+)">.*?){QUESTION_END}', re.S
)
_TITLE = re.compile(r"<article.*?<h1>(.*?)<a class=\"headerlink\"", re.S)


def connect(app: Sphinx) -> None:
    app.add_js_file("gz/terms.js", loading_method="defer")
    app.connect("html-page-context", _add_review)
    hooks.when_built(app, _write)


def write_script(path: Path, name: str, data: object) -> None:
    """`data` as the global `name`: a page opened from disk cannot fetch JSON."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    files.write(path, f"window.{name} = {text};\n")


def _add_review(
    app: Sphinx, page: str, template: str, context: dict[str, str], *_: object
) -> None:
    if 'id="gz-review"' in context.get("body", ""):
        for script in ("questions-data", "gz/review"):
            app.add_js_file(f"{script}.js", loading_method="defer")


def _write(app: Sphinx, site: Path) -> None:
    pages = hooks.from_each_page(app, questions)
    asked = [{"page": name} | found for name in pages for found in pages[name]]
    write_script(site / "_static" / "questions-data.js", "QUESTIONS", asked)
    terms = {
        name: definitions((site / f"{name}.html").read_text("utf-8"))
        for name in pages
        if Path(name).name == "glossario"
    }
    write_script(site / "_static" / "terms-data.js", "TERMS", terms)


def questions(html: str) -> list[dict[str, str]]:
    """Each quiz and bet of a written page, with its name and the page's title."""
    heading = _TITLE.search(html)
    title = _parse(heading[1] if heading else "").get_text()
    return [
        {"id": name, "title": title, "html": _FORMULA.sub(r"\1", box)}
        for box, name in _QUESTION.findall(html)
    ]


def definitions(html: str) -> dict[str, str]:
    """Each term of the written glossary by its anchor, with its first paragraph."""
    entries = _parse(html[html.find("<article") :]).select("section > section[id]")
    return {str(entry["id"]): _definition(entry) for entry in entries}


def _definition(entry: Tag) -> str:
    heading = entry.select("h2, h3, h4, h5, h6")[0]
    for link in heading.select(".headerlink"):
        link.extract()
    paragraphs = (p for p in entry.select("p") if not p.text.startswith("Anche:"))
    return f"<strong>{heading.decode_contents()}</strong>{next(paragraphs, '')}"


def _parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(_FORMULA.sub(r"\1", html), "html.parser")
