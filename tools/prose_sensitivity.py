"""Measure how often the prose check notices one changed digit in the book's numbers."""

import random
from collections.abc import Iterator
from pathlib import Path

from generalizzare import notebooks
from generalizzare.prose import bibliography
from generalizzare.prose.check import check_cell
from generalizzare.prose.written import measurements

BOOK = Path(__file__).parents[1] / "book"


def trials(path: Path, changes: int) -> Iterator[bool]:
    """For each number, `changes` random one-digit typos: was each one caught?"""
    notebook, works = notebooks.read(path), bibliography.load(path.parent)
    rng = random.Random(0)
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type != "markdown":
            continue
        text = cell.source
        baseline = len(list(check_cell(notebook, index, works)))
        for number in measurements(text) * changes:
            at = rng.choice(
                [i for i in range(number.start, number.end) if text[i].isdigit()]
            )
            digit = rng.choice("0123456789".replace(text[at], ""))
            cell.source = text[:at] + digit + text[at + 1 :]
            yield len(list(check_cell(notebook, index, works))) > baseline
        cell.source = text


def main() -> None:
    total: list[bool] = []
    for path in notebooks.find(BOOK):
        if caught := list(trials(path, changes=10)):
            print(f"{path.stem:28}{sum(caught):6} su {len(caught)}")
            total += caught
    print(f"Cifre cambiate e scoperte: {sum(total)} su {len(total)}", end=" ")
    print(f"({sum(total) / len(total):.1%})")


if __name__ == "__main__":
    main()
