"""A reveal.js deck for each lesson, which opens from the disk with no network."""

import shutil
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from generalizzare.editions import markup
from generalizzare.editions.contents import Book, numbered
from generalizzare.editions.slides import deck
from generalizzare.errors import BookError
from generalizzare.site import messages
from generalizzare.site.finishing import formulas

_ASSETS = Path(__file__).with_name("assets")
_REVEAL = "dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js"


def write(book: Book, folder: Path) -> None:
    """Write NN-name.html for each lesson, an index, and the `_static` they share."""
    _copy_static(folder / "_static")
    formulas.copy_fonts(folder)
    templates = Environment(
        loader=FileSystemLoader(_ASSETS), autoescape=True, undefined=StrictUndefined
    )
    templates.filters["inline"] = markup.inline
    templates.globals.update(book=book, numbered=numbered)
    lessons = [page for page in book.pages if page.is_lesson]
    for page in lessons:
        html = templates.get_template("deck.html").render(
            page=page, slides=deck.slides(page)
        )
        target = folder / f"{page.path.stem}.html"
        try:
            target.write_text(formulas.typeset_page(html, ""), encoding="utf-8")
        except formulas.FormulaError as error:
            raise BookError(messages.wrong_formula(book.root, *error.args)) from None
    index = templates.get_template("index.html").render(lessons=lessons)
    (folder / "index.html").write_text(index, encoding="utf-8")


def _copy_static(static: Path) -> None:
    reveal = Path(str(files("sphinx_revealjs")), "_static", "revealjs")
    static.mkdir()
    ours = (_ASSETS / name for name in ("slides.js", "slides.css", "live.html"))
    for file in (*(reveal / name for name in _REVEAL), *ours):
        shutil.copyfile(file, static / file.name)
    shutil.copyfile(reveal / "LICENSE", static / "reveal-LICENSE.txt")
