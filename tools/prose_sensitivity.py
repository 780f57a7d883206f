"""Measure how often the prose check notices a typo, or two numbers swapped."""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

from generalizzare import notebooks, provenance
from generalizzare.prose import bibliography, revisions
from generalizzare.prose.check import check_cell
from generalizzare.prose.review import Review
from generalizzare.prose.written import measurements

BOOK = Path(__file__).parents[1] / "book"
ANY, LAST, SWAP = "una cifra a caso", "l'ultima cifra", "due numeri scambiati"


def slips(text: str, each: int, rng: random.Random) -> Iterator[tuple[str, str]]:
    """For every number, `each` typos of both kinds and `each` swaps in a paragraph."""
    numbers = measurements(text)
    for number in numbers * each:
        digits = [i for i in range(number.start, number.end) if text[i].isdigit()]
        for kind, at in [(ANY, rng.choice(digits)), (LAST, digits[-1])]:
            digit = rng.choice("0123456789".replace(text[at], ""))
            yield kind, text[:at] + digit + text[at + 1 :]
    # Across settings, as from a formula into prose, the notation would give it away.
    pairs = [
        (a, b)
        for a, b in combinations(numbers, 2)
        if a.value != b.value
        and a.setting == b.setting
        and "\n\n" not in text[a.end : b.start]
    ]
    for a, b in rng.sample(pairs, min(len(pairs), len(numbers) * each)):
        middle = b.text + text[a.end : b.start] + a.text
        yield SWAP, text[: a.start] + middle + text[b.end :]


def trials(path: Path, each: int, *, tied: bool = True) -> Iterator[tuple[str, bool]]:
    """Each slip, made alone: its kind, and whether the cell gained a complaint."""
    notebook, works = notebooks.read(path), bibliography.load(path.parent)
    if tied:
        revisions.tie(notebook, works)
    else:
        provenance.record(notebook).pop("legami", None)
    review, rng = Review(notebook, works), random.Random(0)
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type != "markdown":
            continue
        text, baseline = cell.source, len(list(check_cell(review, index)))
        for kind, cell.source in slips(text, each, rng):
            yield kind, len(list(check_cell(review, index))) > baseline
        cell.source = text


def rates(paths: list[Path], each: int, *, tied: bool = True) -> dict[str, list[bool]]:
    found = defaultdict(list)
    for path in paths:
        for kind, caught in trials(path, each, tied=tied):
            found[kind].append(caught)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", type=Path, nargs="?", default=BOOK)
    paths = notebooks.find(parser.parse_args().target)
    for title, tied in [("Numeri legati", True), ("Frasi nuove, senza legami", False)]:
        print(title)
        for kind, caught in rates(paths, each=3, tied=tied).items():
            share = sum(caught) / len(caught)
            print(f"  {kind:22}{sum(caught):6} su {len(caught)} ({share:.1%})")


if __name__ == "__main__":
    main()
