"""Links between pages, once the pages are one text."""

import re
import sys
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, NavigableString, Tag
from myst_parser.mdit_to_docutils.base import default_slugify

from generalizzare.editions import markup
from generalizzare.editions.contents import Page

# Figures are numbered within their lesson: «la Figura 2 della lezione 5» is not ours.
_FIGURE = re.compile(r"(Figura \d+)\b(?! (?:della|dei) *(?:[Ll]ezione|Richiami|$))")
_INDEXED = ("glossario", "bibliografia")

Targets = dict[tuple[Path, str], str]


def resolve(pages: Sequence[tuple[Page, Sequence[BeautifulSoup]]]) -> None:
    """Give every target an id of its own in the book, and point the links at them.

    A page comes with its answers, which share its names.
    """
    targets: Targets = {}
    for number, (page, soups) in enumerate(pages):
        for soup in soups:
            _name_targets(soup, page.path.resolve(), f"p{number}", targets)
    for page, soups in pages:
        for soup in soups:
            _link_figures(soup, page.path.resolve(), targets)
            for link in soup.select("a"):
                _point(link, page.path, targets)


def _name_targets(soup: BeautifulSoup, page: Path, prefix: str, found: Targets) -> None:
    for anchor in soup.select("div[id]:empty"):
        if following := anchor.find_next_sibling():
            following["id"] = anchor["id"]
            anchor.decompose()
    for element in soup.select("h1, h2, h3, h4, h5, h6, [id]"):
        name = "" if element.name == "h1" else element.get("id") or element.text
        key = page, default_slugify(str(name))
        # ASCII, for Typst's labels and for old e-readers.
        element["id"] = f"{prefix}-{sha256(key[1].encode()).hexdigest()[:8]}"
        if key in found:  # a repeated heading: as on the site, links go to the first
            element["id"] = f"{element['id']}-{len(found)}"
            key = page, f"#{len(found)}"
        found[key] = str(element["id"])


def _link_figures(soup: BeautifulSoup, page: Path, targets: Targets) -> None:
    for text in soup.find_all(string=_FIGURE):
        if text.find_parent(["a", "code", "h1", "h2", "h3", "h4"]):
            continue
        if text.find_parent(class_=["math", "plate"]):
            continue
        pieces: list[str | Tag] = list(_FIGURE.split(text))
        for index in range(1, len(pieces), 2):
            if (page, slug := default_slugify(str(pieces[index]))) in targets:
                name = str(pieces[index]).replace(" ", "\N{NO-BREAK SPACE}")
                pieces[index] = markup.parse(f'<a href="#{slug}">{name}</a>')
        text.replace_with(
            *(NavigableString(p) if isinstance(p, str) else p for p in pieces)
        )


def _point(link: Tag, page: Path, targets: Targets) -> None:
    address = urlsplit(str(link.get("href", "")))
    if address.scheme:
        return
    path = (page.parent / unquote(address.path)) if address.path else page
    name = default_slugify(unquote(address.fragment))
    if (path.resolve(), name) not in targets:
        lost = f"«{link.text}» rimanda a {unquote(address.geturl())}, fuori dal libro"
        print(f"Attenzione: in {page.name}, {lost}.", file=sys.stderr)
        link.unwrap()
        return
    link["href"] = f"#{targets[path.resolve(), name]}"
    if name and path.stem in _INDEXED:
        link["class"] = "indexed" if path.stem != page.stem else "plain"
    elif address.path and not re.search(r"\d", link.text):
        link["class"] = "paged"  # on paper its words do not say where to look
