"""What the commands tell an author about the text."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode

from generalizzare.errors import BookError
from generalizzare.prose import bibliography
from generalizzare.prose.check import check_cell
from generalizzare.prose.mismatch import Mismatch
from generalizzare.prose.review import Review
from generalizzare.prose.revisions import to_reread

_NOT_CHECKED = (
    "Non ho controllato ciò che le frasi dicono dei numeri (chi vince, «il doppio»), "
    "gli interi fino a 10, i numeri in lettere e ciò che si legge nelle figure."
)


@dataclass
class Report:
    """Prints each notebook's faults as it comes, and keeps the totals."""

    notebooks: int = 0
    wrong: int = 0
    correctable: int = 0
    confirmable: int = 0
    tied: int = 0
    untied: int = 0
    quoted: int = 0

    def add(
        self, path: Path, notebook: NotebookNode, *, rereading: bool = True
    ) -> None:
        """List the faults and, if asked, the paragraphs whose numbers have moved."""
        works = bibliography.load(path.parent)
        try:
            review = Review(notebook, works)
        except BookError as error:
            raise BookError(f"{path}: {error}") from None
        self.notebooks += 1
        for index in range(len(notebook.cells)):
            for mismatch in check_cell(review, index):
                print(mismatch.describe(path))
                self.wrong += 1
        for verdict in (v for cell in review.all().values() for v in cell):
            if verdict.replacement:
                self.correctable += 1
            elif verdict.problem:
                self.confirmable += bool(verdict.offer or verdict.number.is_count)
            elif verdict.is_new:
                self.untied += 1
            elif verdict.tie:
                self.tied += bool(verdict.tie.places)
                self.quoted += not verdict.tie.places
        if rereading:
            list_rereading(path, to_reread(review))

    def close(self) -> None:
        if not self.notebooks:
            return
        if self.wrong:
            print(f"Frasi da correggere: {self.wrong}.")
            if self.correctable:
                print(f"  «generalizzare correggi» ne riscrive {self.correctable} (→).")
            if self.confirmable:
                print(
                    "  Se un numero è giusto così com'è, e viene dal codice accanto, "
                    "«generalizzare conferma» lo accetta."
                )
            return
        print(
            f"I numeri del testo concordano con i risultati salvati ({self.notebooks} "
            f"notebook). Legati al loro posto: {self.tied}; citati: {self.quoted}."
        )
        if self.untied:
            print(
                f"In frasi nuove: {self.untied}. Compaiono nei risultati, ma non so se "
                "al posto giusto: «generalizzare conferma» mostra dove, e li lega."
            )
        print(_NOT_CHECKED)


def list_by_cell(title: str, entries: Iterable[Mismatch]) -> None:
    if lines := [f"  cella {entry.cell + 1}: {entry.problem}" for entry in entries]:
        print(title, *lines, sep="\n")


def moved_paragraphs(path: Path, notebook: NotebookNode) -> list[Mismatch]:
    return to_reread(Review(notebook, bibliography.load(path.parent)))


def list_rereading(path: Path, paragraphs: list[Mismatch]) -> None:
    list_by_cell(f"{path}: paragrafi da rileggere, con numeri cambiati:", paragraphs)
