"""The changes that the commands make to a notebook's ties and to its numbers."""

import re
from collections.abc import Mapping
from dataclasses import replace

from nbformat import NotebookNode

from generalizzare.errors import BookError
from generalizzare.prose import ties
from generalizzare.prose.bibliography import Work
from generalizzare.prose.mismatch import Mismatch, paragraph, short
from generalizzare.prose.review import Review, Verdict

Works = Mapping[str, Work]


def tie(notebook: NotebookNode, works: Works) -> list[Mismatch]:
    """Tie the numbers that are new, and say to what. The others keep their places."""
    review = Review(notebook, works)
    return _store(review, review.all())


def migrate(notebook: NotebookNode, works: Works) -> None:
    """Replace ties guessed from outputs of unknown origin, after the first run.

    A guess is kept only where it shows that a number has moved, and where to.
    """
    review = Review(notebook, works)
    verdicts = review.all()
    for cell in verdicts.values():
        cell[:] = [
            v if v.has_moved and v.tie and not v.tie.lost else replace(v, tie=v.offer)
            for v in cell
        ]
    _store(review, verdicts)


def confirm(notebook: NotebookNode, works: Works) -> list[Mismatch]:
    """Tie afresh each disputed number that the code beside it does give."""
    review = Review(notebook, works)
    verdicts = review.all()
    if any(v.replacement and not v.offer for cell in verdicts.values() for v in cell):
        raise BookError("ci sono numeri da riscrivere: prima «generalizzare correggi».")
    for cell in verdicts.values():
        cell[:] = [
            replace(v, tie=v.offer, problem="", is_new=True)
            if v.problem and (v.offer or v.number.is_count)
            else v
            for v in cell
        ]
    return _store(review, verdicts)


def correct(notebook: NotebookNode, works: Works) -> list[Mismatch]:
    """Rewrite each number that has one certain successor, and list them."""
    tie(notebook, works)
    done = []
    for index, verdicts in Review(notebook, works).all().items():
        cell = notebook.cells[index]
        sure = [(v.number, v.replacement) for v in verdicts if v.replacement]
        for number, text in reversed(sure):
            cell.source = cell.source[: number.start] + text + cell.source[number.end :]
        done += [Mismatch(index, f"{number.text} → {text}") for number, text in sure]
    tie(notebook, works)
    return done


def to_reread(review: Review) -> list[Mismatch]:
    """The paragraphs whose numbers have moved, each by its opening words."""
    cells = review.notebook.cells
    found = (
        Mismatch(index, short(paragraph(cells[index].source, v.number.start)))
        for index, verdicts in review.all().items()
        for v in verdicts
        if v.has_moved
    )
    return list(dict.fromkeys(found))


def _store(review: Review, verdicts: dict[int, list[Verdict]]) -> list[Mismatch]:
    cells = review.notebook.cells
    kept = {cell.id: review.ties.get(cell.id, {}) for cell in cells}
    news = []
    for index, found in verdicts.items():
        kept[cells[index].id] = {v.slot: v.tie for v in found if v.tie}
        news += [
            Mismatch(index, f"{_in_context(v)} ← {review.source(v.tie)}")
            for v in found
            if v.is_new and v.tie and v.tie.places and not v.problem
        ]
    ties.store(review.notebook, kept, review.listings)
    return news


def _in_context(verdict: Verdict) -> str:
    words = verdict.slot.replace("#", "…").replace("_", f"[{verdict.number.text}]")
    return re.sub(r" \d+/\d+$", "", words)
