"""Typesetting at build time, so that a page has no raw TeX and no MathJax to load."""

import re
import shutil
from html import unescape
from importlib.metadata import distribution
from pathlib import Path

import dukpy
from joblib import Memory
from sphinx.application import Sphinx
from sphinx.util import logging

from generalizzare.site import hooks, messages

logger = logging.getLogger(__name__)

_MATHJAX = distribution("sphinx-mathjax-offline")
_FOLDER = Path(str(_MATHJAX.locate_file("sphinx-mathjax-offline/static/mathjax")))
_COMPONENTS = (
    "loader.js",
    "core.js",
    "adaptors/liteDOM.js",
    "input/tex-full.js",
    "output/chtml.js",
    "output/chtml/fonts/tex.js",
    "a11y/assistive-mml.js",
)
# A formula as Sphinx leaves it for MathJax, after its number if it has one.
_FORMULA = re.compile(
    r'(?P<opening><(?P<tag>span|div) class="[^"]*\bmath notranslate[^>]*>\s*'
    r'(?:<span class="eqno">.*?</span>)?)(?:\\[(\[])?(?P<tex>[^<]*?)(?:\\[)\]])?'
    r"</(?P=tag)>(?P<stop>[.,;:?)»]*)"
)


class FormulaError(ValueError):
    """Its arguments are the TeX that MathJax refused, and MathJax's reason."""


def connect(app: Sphinx) -> None:
    def typeset(html: str, root: str) -> str:
        try:
            return typeset_page(html, root)
        except FormulaError as error:
            logger.warning("%s", messages.wrong_formula(Path(app.srcdir), *error.args))
            return html

    hooks.disconnect(app, "sphinx.ext.mathjax")
    hooks.when_built(app, lambda app, site: copy_fonts(site))
    hooks.rewrite_pages(app, typeset)


def copy_fonts(site: Path) -> None:
    fonts = _FOLDER / "output" / "chtml" / "fonts" / "woff-v2"
    shutil.copytree(fonts, site / "_static" / "mathjax", dirs_exist_ok=True)


def typeset_page(html: str, root: str) -> str:
    """`root` leads from the page to the folder given to `copy_fonts`."""
    formulas = [
        (unescape(found["tex"]), found["tag"] == "div")
        for found in _FORMULA.finditer(html)
    ]
    if not formulas:
        return html
    script = Path(__file__).with_name("typeset.js").read_text(encoding="utf-8")
    try:  # a formula takes 15 ms, and most pages keep theirs from build to build
        memory = Memory(hooks.cache_folder() / f"mathjax-{_MATHJAX.version}", verbose=0)
    except OSError:
        memory = Memory(None)
    drawn, styles = memory.cache(_run)(script, formulas, f"{root}_static/mathjax")
    for (tex, _), result in zip(formulas, drawn, strict=True):
        if cause := re.search(r'data-mjx-error="([^"]*)"', result):
            raise FormulaError(tex, unescape(cause[1]))
    remaining = iter(drawn)

    def replace(found: re.Match[str]) -> str:
        formula = f"{found['opening']}{next(remaining)}</{found['tag']}>{found['stop']}"
        # Browsers would break the line between a formula and its comma.
        return f'<span class="gz-joined">{formula}</span>' if found["stop"] else formula

    styles = " ".join(styles.split())
    return _FORMULA.sub(replace, html).replace(
        "</head>", f"<style>{styles}</style></head>", 1
    )


def _run(
    script: str, formulas: list[tuple[str, bool]], fonts: str
) -> tuple[list[str], str]:
    engine = dukpy.JSInterpreter()
    for component in _COMPONENTS:
        engine.evaljs((_FOLDER / component).read_text(encoding="utf-8") + ";0")
    call = "typeset(dukpy.formulas, dukpy.fonts)"
    drawn, styles = engine.evaljs(f"{script};{call}", formulas=formulas, fonts=fonts)
    return drawn, styles
