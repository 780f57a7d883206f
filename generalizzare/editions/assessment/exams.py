"""Printable exams with their keys, and the marking scheme of the final project."""

import re
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from itertools import chain, zip_longest
from pathlib import Path

import numpy as np

from generalizzare.editions.assessment.exercise import Exercise, Kind
from generalizzare.editions.assessment.kinds import KINDS, lessons_of
from generalizzare.editions.assessment.markup import as_html
from generalizzare.errors import BookError

QUESTIONS = 10
MOST_VARIANTS = 500
_SCHEME = re.compile(
    r"^## Il progetto finale\n(.*?)(?=^## |\Z)", re.MULTILINE | re.DOTALL
)
_PAGE = """<!doctype html>
<html lang="it"><meta charset="utf-8"><title>{title}</title>
<meta name="viewport" content="width=device-width">
<style>
@page {{ size: A4; margin: 18mm;
  @bottom-center {{ content: "{title} · " counter(page) }} }}
body {{ font: 11pt/1.4 Georgia, serif; color: black; max-width: 46em; margin: auto }}
h1 {{ font-size: 1.5em }} p {{ margin: 0.4em 0 }} img {{ max-width: 100% }}
body > ol > li {{ break-inside: avoid; margin: 1.2em 0 }}
body > ol > li::marker {{ font-weight: bold }}
table {{ border-collapse: collapse; margin: 0.5em 0 }} tr {{ break-inside: avoid }}
td, th {{ border: 1px solid #999; padding: 0.3em 0.5em; vertical-align: top }}
.blank {{ display: inline-block; width: 11em; border-bottom: 1px solid }}
.work {{ margin-top: 4.5em; text-align: right }}
</style>
<h1>{title}</h1>
{body}
</html>
"""
_BLANK = '<span class="blank"></span>'


def write_exams(
    root: Path, folder: Path, *, seed: int, lessons: Sequence[int] | None, variants: int
) -> None:
    """Every variant has the same kinds of exercise, so that all are as hard."""
    if not 1 <= variants <= MOST_VARIANTS:
        raise BookError(f"le varianti vanno da 1 a {MOST_VARIANTS}, non {variants}.")
    if seed < 0:
        raise BookError(f"il seme deve essere un intero non negativo, non {seed}.")
    available = sorted({kind.lesson for kind in KINDS} & set(lessons_of(root)))
    if absent := sorted(set(lessons or ()) - set(available)):
        raise BookError(
            f"la lezione {absent[0]} non ha esercizi d'esame. "
            f"Scegli fra: {', '.join(map(str, available))}."
        )
    rng = np.random.default_rng([seed, 1])  # not the stream of the Moodle bank
    kinds = _choose(sorted(set(lessons or available)), rng)
    # One generator a kind: asking for more variants leaves the first ones as they were.
    drawn = [
        k.variants(variants, r)
        for k, r in zip(kinds, rng.spawn(len(kinds)), strict=True)
    ]
    folder.mkdir(parents=True, exist_ok=True)
    for number, exercises in enumerate(zip(*drawn, strict=True), start=1):
        order = np.random.default_rng([seed, 2, number]).permutation(len(kinds))
        paper = [(kinds[i], exercises[i]) for i in order]
        _write(
            folder / f"esame-{number:02}.html",
            f"Esame, variante {number}",
            _exam(paper),
        )
        _write(
            folder / f"soluzioni-{number:02}.html",
            f"Soluzioni, variante {number}",
            _key(paper, seed),
        )
    page = root / "book" / "docenti.md"
    if page.is_file() and (scheme := _SCHEME.search(page.read_text(encoding="utf-8"))):
        _write(
            folder / "griglia-progetto.html", "Il progetto finale", as_html(scheme[1])
        )


def _choose(lessons: Sequence[int], rng: np.random.Generator) -> list[Kind]:
    """A kind from each lesson in turn, so that none gets two while another has none."""
    piles = []
    for lesson in rng.permutation(lessons):
        pile = [kind for kind in KINDS if kind.lesson == lesson]
        piles.append([pile[i] for i in rng.permutation(len(pile))])
    return [kind for kind in chain(*zip_longest(*piles)) if kind][:QUESTIONS]


def _exam(paper: Sequence[tuple[Kind, Exercise]]) -> str:
    items = []
    for _, exercise in paper:
        item = exercise.html(
            f"data:image/png;base64,{b64encode(exercise.png).decode()}"
        )
        if exercise.options:
            options = "".join(
                f"<li>{escape(option)}</li>" for option in exercise.options
            )
            item += f'<ol type="A">{options}</ol>'
        else:
            item += f'<p class="work">Risposta: {_BLANK}</p>'
        items.append(f"<li>{item}</li>")
    return (
        f"<p>Nome e cognome {_BLANK} Matricola {_BLANK}</p>"
        "<p>Gli esercizi hanno tutti lo stesso peso. Puoi usare la calcolatrice e il "
        f"formulario del libro.</p><ol>{''.join(items)}</ol>"
    )


def _key(paper: Sequence[tuple[Kind, Exercise]], seed: int) -> str:
    items = (
        f"<li><p><b>{escape(exercise.key)}</b> ({escape(kind.title)}, lezione "
        f"{kind.lesson})</p><p>{escape(exercise.solution)}</p></li>"
        for kind, exercise in paper
    )
    return (
        f"<p>Seme {seed}. Nelle risposte con la virgola si tollera un'unità "
        f"sull'ultima cifra.</p><ol>{''.join(items)}</ol>"
    )


def _write(path: Path, title: str, body: str) -> None:
    path.write_text(_PAGE.format(title=title, body=body), encoding="utf-8")
