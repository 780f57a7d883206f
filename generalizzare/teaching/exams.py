"""Printable exams with their keys, and the marking scheme of the final project."""

import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import chain, zip_longest
from pathlib import Path

import numpy as np

from generalizzare.errors import BookError
from generalizzare.site.source.markdown import standalone_html
from generalizzare.teaching.questions.exercise import Exercise, Kind, n
from generalizzare.teaching.questions.kinds import KINDS, lessons_of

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
h2 {{ font-size: 1.2em; break-after: avoid }}
h1 {{ font-size: 1.5em }} p {{ margin: 0.4em 0 }} img {{ max-width: 100% }}
body > ol > li {{ break-inside: avoid; margin: 1.2em 0 }}
body > ol > li::marker {{ font-weight: bold }}
table {{ border-collapse: collapse; margin: 0.5em 0 }} tr {{ break-inside: avoid }}
td, th {{ border: 1px solid #999; padding: 0.3em 0.5em; vertical-align: top }}
.blank {{ display: inline-block; width: 11em; border-bottom: 1px solid }}
.work {{ margin-top: 5em; text-align: right }} .why {{ padding-bottom: 7em }}
pre {{ font-size: 9.5pt }}
</style>
<h1>{title}</h1>
{body}
</html>
"""
_BLANK = '<span class="blank"></span>'


@dataclass(frozen=True)
class _Half:
    """Half of the marks, shared equally by at most `count` exercises."""

    title: str
    count: int
    minutes: int  # for each exercise


HALF_MARKS = 15
_SUMS, _JUDGEMENT = _Half("Conti", 5, 9), _Half("Giudizio", 3, 15)
Paper = dict[_Half, list[tuple[Kind, Exercise]]]


def write_exams(
    root: Path,
    folder: Path,
    *,
    seed: int,
    lessons: Sequence[int] | None,
    variants: int,
    further: bool = False,
) -> None:
    """Every variant has the same kinds of exercise, so that all are as hard.

    With `further`, the sums may also come from the lessons' further topics.
    """
    if not 1 <= variants <= MOST_VARIANTS:
        raise BookError(f"le varianti vanno da 1 a {MOST_VARIANTS}, non {variants}.")
    available = sorted({kind.lesson for kind in KINDS} & set(lessons_of(root)))
    # A course's list may name a lesson with no exercises, beside others.
    harmless = set(lessons_of(root)) if set(lessons or ()) & set(available) else set()
    if absent := sorted(set(lessons or ()) - {*available, *harmless}):
        raise BookError(
            f"la lezione {absent[0]} non ha esercizi d'esame. Scegli fra: "
            f"{', '.join(map(str, available))}."
        )
    rng = np.random.default_rng([seed, 1])  # not the stream of the Moodle bank
    taught = [
        kind
        for kind in KINDS
        if kind.lesson in (lessons or available) and (further or not kind.further)
    ]
    kinds = _choose([k for k in taught if k.formula], _SUMS.count, rng)
    kinds += _choose([k for k in taught if not k.formula], _JUDGEMENT.count, rng)
    # One generator a kind: asking for more variants leaves the first ones as they were.
    drawn = [
        k.variants(variants, r)
        for k, r in zip(kinds, rng.spawn(len(kinds)), strict=True)
    ]
    folder.mkdir(parents=True, exist_ok=True)
    for number, exercises in enumerate(zip(*drawn, strict=True), start=1):
        paper: Paper = {_SUMS: [], _JUDGEMENT: []}
        for i in np.random.default_rng([seed, 2, number]).permutation(len(kinds)):
            half = _SUMS if kinds[i].formula else _JUDGEMENT
            paper[half].append((kinds[i], exercises[i]))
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
            folder / "griglia-progetto.html",
            "Il progetto finale",
            standalone_html(scheme[1]),
        )


def _choose(kinds: Sequence[Kind], count: int, rng: np.random.Generator) -> list[Kind]:
    """The staples, then a kind from each lesson in turn, so that all get as many."""
    staples, piles = [kind for kind in kinds if kind.staple], []
    for lesson in rng.permutation(sorted({kind.lesson for kind in kinds})):
        pile = [kind for kind in kinds if kind.lesson == lesson and not kind.staple]
        piles.append([pile[i] for i in rng.permutation(len(pile))])
    return [kind for kind in chain(staples, *zip_longest(*piles)) if kind][:count]


def _exam(paper: Paper) -> str:
    minutes = sum(half.minutes * len(items) for half, items in paper.items())
    return (
        f"<p>Nome e cognome {_BLANK} Matricola {_BLANK}</p><p>Hai {minutes} minuti, "
        f"per {2 * HALF_MARKS} punti. Puoi usare la calcolatrice e il formulario del "
        "libro. Scrivi i passaggi: danno punti anche se il risultato è "
        f"sbagliato.</p>{_halves(paper, _asked)}"
    )


def _key(paper: Paper, seed: int) -> str:
    return (
        f"<p>Seme {seed}. Nelle risposte con la virgola si tollera un'unità "
        "sull'ultima cifra. Una motivazione vale anche se è detta con altre "
        f"parole.</p>{_halves(paper, _marked)}"
    )


def _halves(paper: Paper, item: Callable[[Kind, Exercise, float], str]) -> str:
    """The two halves, with their exercises numbered through."""
    html, start = "", 1
    for half, items in paper.items():
        marks = HALF_MARKS / len(items)
        listed = "".join(f"<li>{item(*pair, marks)}</li>" for pair in items)
        html += f"<h2>{half.title} ({HALF_MARKS} punti)</h2>"
        html += f'<ol start="{start}">{listed}</ol>'
        start += len(items)
    return html


def _asked(_: Kind, exercise: Exercise, marks: float) -> str:
    html = exercise.html(f"data:image/png;base64,{b64encode(exercise.png).decode()}")
    html = html.replace("<p>", f"<p><i>({n(marks)} punti)</i> ", 1)
    if not exercise.options:
        return f'{html}<p class="work">Risposta: {_BLANK}</p>'
    if not exercise.listing:
        options = "".join(f"<li>{escape(option)}</li>" for option in exercise.options)
        html += f'<ol type="A">{options}</ol>'
    return f'{html}<p class="why">Scegli, spiega perché e scrivi che cosa faresti.</p>'


def _marked(kind: Kind, exercise: Exercise, marks: float) -> str:
    """The answer, and what each part of it earns."""
    key = exercise.key
    if kind.formula:
        parts = [
            (1, f"Usa la regola giusta: «{kind.formula}», nel formulario."),
            (1, f"Imposta il conto con i dati giusti. {exercise.solution}"),
            (1, "Arriva al risultato."),
        ]
    else:
        key = key if exercise.listing else f"{'ABCD'[int(exercise.answer)]}. {key}"
        parts = [
            (1, "Fa la scelta giusta."),
            (2, f"Spiega perché. {exercise.solution}"),
            (2, f"Dice che cosa fare: «{exercise.sequel}»"),
        ]
    unit = marks / sum(share for share, _ in parts)
    rows = (f"<tr><td>{n(s * unit)}</td><td>{escape(t)}</td></tr>" for s, t in parts)
    return (
        f"<p><b>{escape(key)}</b> ({escape(kind.title)}, lezione "
        f"{kind.lesson})</p><table>{''.join(rows)}</table>"
    )


def _write(path: Path, title: str, body: str) -> None:
    path.write_text(_PAGE.format(title=title, body=body), encoding="utf-8")
