"""Cutting a built page into what the search returns: sections, as plain prose."""

import re
from dataclasses import dataclass

from bs4 import BeautifulSoup, Tag

# landing.js looks for the words in the same places.
_BLOCKS = ["p", "figcaption", "tr"]
_UNSEARCHED = (
    ".headerlink, details.hide, .gz-conclusioni, div.math, .dataframe, "
    '.gz-frame[style="display:none"], .gz-control'
)
# Most tags only draw a formula or colour code, and parsing them takes seconds.
_DECORATION = re.compile(
    r'<mjx-math.*?</mjx-math>|<span class="(?:[a-z][a-z0-9]?|pre)">([^<]*)</span>'
)
_DRILLS = ".gz-quiz, .gz-esercizio, .gz-suggerimento, .gz-soluzione"
_RAISED = str.maketrans("0123456789−⊤", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ")
_ACCENTS = {"^": "\u0302", "¯": "\u0304", "―": "\u0304", "~": "\u0303"}


@dataclass(frozen=True)
class Passage:
    """A section without its subsections."""

    anchor: str
    title: str
    prose: list[str]
    code: str
    is_drill: bool
    # Of a glossary term: the names on its «Anche:» line.
    synonyms: list[str]


def split(html: str) -> list[Passage]:
    html = _DECORATION.sub(r"\1", html[html.find("<article") :])
    article = BeautifulSoup(html, "html.parser").article
    if article is None:
        return []
    for part in article.select(_UNSEARCHED):
        part.extract()
    for formula in article.find_all("span", class_="math"):
        formula.string = _plain(formula)
    parts = article.select("section[id]")
    for part in parts:
        part.extract()
    return [_passage(part) for part in parts]


def _passage(part: Tag) -> Passage:
    title = part.select("h1, h2, h3, h4, h5, h6")[0]
    blocks = [b for b in part.find_all(_BLOCKS) if not b.find_parent("tr")]
    prose = [text for block in blocks if (text := _text(block))]
    code = " ".join(pre.get_text() for pre in part.find_all("pre"))
    also = re.fullmatch(r"Anche: (.*?)\.?", prose[0] if prose else "")
    return Passage(
        anchor=str(part["id"]),
        title=_text(title),
        prose=prose,
        code=" ".join(dict.fromkeys(re.findall(r"[A-Za-z]\w{2,}", code))),
        # A section that explains may end on a question, and is no drill for that.
        is_drill=len(part.select(f":is({_DRILLS}) p")) > 0.8 * len(blocks),
        synonyms=re.split(r"[,;] ", also[1]) if also else [],
    )


def _text(block: Tag) -> str:
    if block.name == "tr":
        return " · ".join(_text(cell) for cell in block.select("th, td"))
    return " ".join(block.get_text().split())


def _plain(node: Tag) -> str:
    """A formula's MathML on one line: σ², x_i, a/(b + c)."""
    parts = [_plain(child) for child in node.children if isinstance(child, Tag)]
    held = [f"({part})" if " " in part.strip() else part for part in parts]
    match node.name, held:
        case "mo", _ if node.get_text() in tuple("=+≤≥<>≈∈"):
            return f" {node.get_text()} "
        case "mfrac", [above, below]:
            return f"{above}/{below}"
        case "msqrt", _:
            return f"√({''.join(parts)})"
        case "mover", [base, accent]:
            return base + _ACCENTS.get(accent, "")
        case "msub" | "munder", [base, index]:
            return f"{base}_{index}"
        case "msup" | "msubsup", [base, *index, power]:
            raised = power.translate(_RAISED)
            is_simple = all(ord(character) in _RAISED for character in power)
            return "_".join([base, *index]) + (raised if is_simple else f"^{power}")
    return "".join(parts) if parts else node.get_text()
