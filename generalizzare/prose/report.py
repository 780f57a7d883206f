"""What the commands tell an author about the text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode

from generalizzare import notebooks
from generalizzare.notebooks import claims
from generalizzare.prose import bibliography
from generalizzare.prose.check import check, without_source
from generalizzare.prose.correction import Corrections
from generalizzare.prose.mismatch import Mismatch, paragraph


@dataclass
class Report:
    """Prints each notebook's faults as it comes, and keeps the totals."""

    wrong: int = 0
    fallen: int = 0
    unsourced: int = 0

    def add(self, path: Path, notebook: NotebookNode) -> None:
        self.add_faults(path, check(notebook, bibliography.load(path.parent)))
        for claim in claims.failures(notebook):
            self.fallen += 1
            print(f"{path}: {claim}")
            if closest := _closest_paragraph(notebook, claim.split("\n")[0]):
                print(f"  Ne parla la cella {closest.cell + 1}: «{closest.problem}»")
        for cell in notebooks.text_cells(notebook).values():
            self.unsourced += len(without_source(cell.source))

    def add_faults(self, path: Path, faults: Iterable[Mismatch]) -> None:
        for fault in faults:
            print(fault.describe(path))
            self.wrong += 1

    def close(self) -> int:
        """Sum up, and return the exit status."""
        if self.fallen:
            print(
                f"Conclusioni che non reggono più: {self.fallen}. Cambia "
                "l'esperimento, oppure il testo e l'assert nell'ultima cella."
            )
        if self.wrong:
            print(f"Frasi da correggere: {self.wrong}.")
            return 1
        print("I numeri del testo che hanno una fonte concordano con il codice.")
        if self.unsourced:
            print(
                f"Numeri senza fonte: {self.unsourced}. Compaiono nel codice accanto, "
                "ma non so se al posto giusto."
            )
        print(
            "Non controllo ciò che le frasi dicono dei numeri («il doppio») né, se non "
            "hanno una fonte, gli interi fino a 10 e i numeri in lettere."
        )
        return 1 if self.fallen else 0


def list_corrections(path: Path, corrections: Corrections) -> None:
    for title, entries in [
        ("numeri riscritti", corrections.rewritten),
        ("paragrafi da rileggere", corrections.paragraphs),
    ]:
        if lines := [f"  cella {entry.cell + 1}: {entry.problem}" for entry in entries]:
            print(f"{path}: {title}:", *lines, sep="\n")


def _closest_paragraph(notebook: NotebookNode, claim: str) -> Mismatch | None:
    """The first paragraph that has the most of the claim's pairs of words."""

    def pairs(text: str) -> set[tuple[str, str]]:
        found = re.findall(r"\w+", text.lower())
        return set(zip(found, found[1:], strict=False))  # noqa: RUF007

    paragraphs = [
        Mismatch(index, paragraph(cell.source, start.end()))
        for index, cell in notebooks.text_cells(notebook).items()
        for start in re.finditer(r"^|\n\s*\n", cell.source)
    ]
    wanted = pairs(claim.partition("«")[2])
    scores = [len(wanted & pairs(p.problem)) for p in paragraphs]
    return paragraphs[scores.index(max(scores))] if any(scores) else None
