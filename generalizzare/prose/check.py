"""Everything in a notebook's text that disagrees with its code or its bibliography."""

from collections.abc import Iterator, Mapping

from nbformat import NotebookNode

from generalizzare.prose.bibliography import Work
from generalizzare.prose.declarations import DeclarationError
from generalizzare.prose.mismatch import Mismatch, sentence
from generalizzare.prose.references import typed_captions, wrong_citations
from generalizzare.prose.review import Review


def check(notebook: NotebookNode, works: Mapping[str, Work]) -> list[Mismatch]:
    review = Review(notebook, works)
    return [
        m for index in range(len(notebook.cells)) for m in check_cell(review, index)
    ]


def check_cell(review: Review, index: int) -> Iterator[Mismatch]:
    cell = review.notebook.cells[index]
    if cell.cell_type == "code":
        yield from typed_captions(cell, index)
    elif cell.cell_type == "markdown":
        yield from wrong_citations(cell.source, index, review.works)
        try:
            verdicts = review.cell(index)
        except DeclarationError as error:
            yield Mismatch(index, str(error))
            return
        for verdict in verdicts:
            if verdict.problem:
                quote = sentence(cell.source, verdict.number.start)
                yield Mismatch(index, f"{verdict.number.text} {verdict.problem}", quote)
