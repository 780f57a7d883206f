"""Sentences written for the notebook or the site, as they must read elsewhere."""

import re

from bs4 import BeautifulSoup, Tag

GESTURE = "span.gesto"  # around what only a screen lets the reader do
_GLOSS = "span.codice"  # around what only makes sense in front of the next listing

_SENTENCE_START = re.compile(r"(?<=[.?!] )|(?<=[.?!][)»] )|(?<=[.?!]</strong> )")
_NEXT_CELL = re.compile(
    r"\b(la|nella|dalla) (?:prossima cella|cella che segue|cella qui sotto)\b",
    re.IGNORECASE,
)
_MASCULINE = {"la": "il", "nella": "nel", "dalla": "dal"}
_ASIDE = re.compile(r"\b(nel|apri il) notebook\b", re.IGNORECASE)


def sentences(paragraph: Tag) -> list[str]:
    """Its HTML, cut after each sentence. Joined, the pieces give it back."""
    return _SENTENCE_START.split(paragraph.decode_contents())


def without_cells(text: str, *, is_shown: bool) -> str:
    """«La prossima cella estrae…» becomes «Il codice estrae…».

    If the reader is not shown that code, it becomes «Il notebook estrae…».
    """
    name = "codice" if is_shown else "notebook"

    def code(found: re.Match[str]) -> str:
        article = _MASCULINE[found[1].lower()]
        return f"{article.title() if found[1].istitle() else article} {name}"

    return _NEXT_CELL.sub(code, text)


def presents_a_figure(paragraph: Tag) -> bool:
    """Whether it speaks of the figure that comes after it."""
    is_named = re.search(r"\b(figura|pannello|disegn\w+)\b", paragraph.text)
    return bool(is_named or paragraph.select(GESTURE))


def beside_its_figure(html: str) -> str:
    return html.replace("prossima figura", "figura")


def take_glosses(block: Tag) -> list[str]:
    """Cut from a block what it says of the next cell's code, and return it."""
    glosses = [span.extract() for span in block.select(_GLOSS)]
    return [f"<p>{gloss.decode_contents()}</p>" for gloss in glosses]


def take_asides(block: Tag) -> list[str]:
    """Cut from a paragraph what it says to try in the notebook, and return it."""
    found = sentences(block) if block.name == "p" else []
    asides = [sentence for sentence in found if _ASIDE.search(sentence)]
    if asides:
        kept = "".join(sentence for sentence in found if sentence not in asides)
        block.clear()
        block.append(BeautifulSoup(kept, "html.parser"))
    return [f"<p>{aside}</p>" for aside in asides]
