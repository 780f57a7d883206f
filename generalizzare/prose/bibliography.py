"""The works in references.bib, and their entries on the bibliography page."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from pybtex.database import parse_string
from pybtex.exceptions import PybtexError

from generalizzare import sources
from generalizzare.errors import BookError


@dataclass(frozen=True)
class Work:
    authors: list[str]
    surname: str
    fields: dict[str, str]


def load(folder: Path) -> dict[str, Work]:
    """The bibliography in `folder` or just above by key, or else the book's own."""
    places = [folder, folder / "..", sources.root() / "book"]
    path = next(p for place in places if (p := place / "references.bib").is_file())
    return _parsed(path.read_bytes(), path)


@lru_cache(maxsize=4)
def _parsed(content: bytes, path: Path) -> dict[str, Work]:
    try:
        entries = parse_string(content.decode("utf-8-sig"), "bibtex").entries
    except (PybtexError, UnicodeDecodeError) as error:
        raise BookError(f"{path}: non è un file BibTeX valido ({error}).") from None
    works = {}
    for key, entry in entries.items():
        people = entry.persons.get("author", [])
        surnames = [" ".join(p.prelast_names + p.last_names) for p in people]
        names = [
            " ".join([*person.bibtex_first_names, surname])
            for person, surname in zip(people, surnames, strict=True)
        ]
        fields = {name.lower(): value for name, value in entry.fields.items()}
        works[key] = Work(names, surnames[0] if surnames else key, fields)
    return works


def entries(works: Mapping[str, Work]) -> dict[str, str]:
    """One paragraph for each work's key, by first author."""

    def order(key: str) -> tuple[str, str]:
        return works[key].surname.casefold(), works[key].fields.get("year", "")

    return {key: _entry(works[key]) for key in sorted(works, key=order)}


def _entry(work: Work) -> str:
    field = {name: _literal(value) for name, value in work.fields.items()}
    venue = ("journal", "booktitle", "publisher", "school", "howpublished")
    place = [field[name] for name in (*venue, "volume", "pages") if name in field]
    title = field.get("title", "")
    stop = "" if title.endswith(("?", "!")) else "."
    text = (
        f"**{_literal(', '.join(work.authors))}** ({field.get('year', 's.d.')}). "
        f"*{title}*{stop} {', '.join(place)}."
    )
    if doi := work.fields.get("doi"):
        text += f" [doi:{_literal(doi)}](<https://doi.org/{doi}>)"
    if eprint := work.fields.get("eprint"):
        text += f" [arXiv:{eprint}](https://arxiv.org/abs/{eprint})"
    return text


def _literal(text: str) -> str:
    return re.sub(r"([\\*_\[\]<>$|&{}#])", r"\\\1", text)
