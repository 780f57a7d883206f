"""Cutting the theme's icon fonts down to the twenty icons that the pages use."""

import re
from base64 import b64encode
from io import BytesIO
from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont
from sphinx.application import Sphinx

from generalizzare.site import hooks

_FONTS = ("fa-solid-900", "fa-brands-400")
_RULE = re.compile(r'((?:\.fa-[\w-]+:before,?)+)\{content:"\\([0-9a-f]+)"\}')


def connect(app: Sphinx) -> None:
    hooks.when_built(app, _trim)


def _trim(app: Sphinx, site: Path) -> None:
    """The theme's style sheet keeps the rules and glyphs in use, and no others."""
    sheet = site / "_static" / "styles" / "pydata-sphinx-theme.css"
    if not sheet.exists():  # a book with another theme
        return
    styles = sheet.read_text(encoding="utf-8")
    used = {
        name
        for page in site.rglob("*.html")
        for name in re.findall(r"fa-[\w-]+", page.read_text(encoding="utf-8"))
    }

    def keep(rule: re.Match[str]) -> str:
        return rule[0] if used & set(re.findall(r"fa-[\w-]+", rule[1])) else ""

    styles = _RULE.sub(keep, styles)
    characters = {int(code, 16) for _, code in _RULE.findall(styles)}
    characters |= {ord(icon) for icon in re.findall(r'"([\ue000-\uf8ff])"', styles)}
    for name in _FONTS:
        font = site / "_static" / "vendor" / "fontawesome" / "webfonts" / f"{name}.ttf"
        data = b64encode(_subset(font, characters)).decode()
        source = f'src:url(data:font/woff;base64,{data}) format("woff")'
        styles = re.sub(rf"src:url\([^)]*{name}\.woff2[^}}]*", source, styles)
    sheet.write_text(styles, encoding="utf-8")


def _subset(path: Path, characters: set[int]) -> bytes:
    font = TTFont(path, recalcTimestamp=False)
    subsetter = Subsetter(Options(layout_features=[], name_IDs=["*"]))
    subsetter.populate(unicodes=characters)
    subsetter.subset(font)
    font.flavor = "woff"
    buffer = BytesIO()
    font.save(buffer)
    return buffer.getvalue()
