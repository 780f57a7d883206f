"""Matching each written number against its narrow source."""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from nbformat import NotebookNode

from generalizzare import notebooks
from generalizzare.notebooks import python_source
from generalizzare.prose import computed
from generalizzare.prose.bibliography import Work
from generalizzare.prose.written import Written, measurements

_CITATION = re.compile(r"\[([^\]]*)\]\(bibliografia\.md#([^)]+)\)")
_SENTENCE_END = re.compile(r"(?<!et al)[.!?]\s+(?=\D)|\n\s*\n|\n(?=[|\-#])")


@dataclass(frozen=True)
class Mismatch:
    cell: int
    problem: str
    sentence: str = ""

    def describe(self, path: Path) -> str:
        quote = f"\n    «{self.sentence}»" if self.sentence else ""
        return f"{notebooks.locate(path, self.cell)}: {self.problem}{quote}"


def check(notebook: NotebookNode, works: Mapping[str, Work]) -> list[Mismatch]:
    return [
        mismatch
        for index in range(len(notebook.cells))
        for mismatch in check_cell(notebook, index, works)
    ]


def check_cell(
    notebook: NotebookNode, index: int, works: Mapping[str, Work]
) -> Iterator[Mismatch]:
    cell = notebook.cells[index]
    if cell.cell_type == "code":
        yield from _typed_captions(cell, index)
    elif cell.cell_type == "markdown":
        yield from _wrong_citations(cell.source, index, works)
        try:
            named, quoted = _declarations(notebook, cell, works)
        except ValueError as error:
            yield Mismatch(index, str(error))
            return
        yield from _wrong_numbers(notebook, index, named, quoted)


def _wrong_numbers(
    notebook: NotebookNode, index: int, named: list[NotebookNode], quoted: list[Written]
) -> Iterator[Mismatch]:
    text = notebook.cells[index].source
    above = [c for c in notebook.cells[:index] if c.cell_type == "code"][-1:]
    below = [c for c in notebook.cells[index:] if c.cell_type == "code"][:1]
    printed = [n for cell in above + named for n in computed.printed(cell)]
    constants = [n for cell in above + below + named for n in computed.constants(cell)]
    for number in measurements(text):
        if number.value is None:
            problem = "non è scritto all'italiana (virgola per i decimali)"
        elif any(_rounds_to(value, number) for value in printed + constants) or any(
            (q.value, q.percent) == (number.value, number.percent) for q in quoted
        ):
            continue
        elif candidates := printed or constants:
            nearest = min(candidates, key=lambda value: _distance(value, number))
            kind = (
                "il valore stampato più vicino" if printed else "la costante più vicina"
            )
            problem = f"non viene dal codice; {kind} è {nearest:f}"
        else:
            problem = "non viene dal codice; la cella sopra non stampa numeri"
        yield Mismatch(
            index, f"{number.text} {problem}.", _sentence(text, number.start)
        )


def _distance(value: Decimal, number: Written) -> Decimal:
    assert number.value is not None
    readings = [value, value * 100] if number.percent else [value]
    if number.subtracted:
        readings.append(-value)
    return min(abs(reading - number.value) for reading in readings)


def _rounds_to(value: Decimal, number: Written) -> bool:
    """Within half a unit of the last digit written; a tie may go either way."""
    assert number.value is not None
    unit = Decimal(1).scaleb(int(number.value.as_tuple().exponent))
    return _distance(value, number) <= unit / 2


def _declarations(
    notebook: NotebookNode, cell: NotebookNode, works: Mapping[str, Work]
) -> tuple[list[NotebookNode], list[Written]]:
    """The code cells named in the metadata, and the numbers quoted from papers."""
    match cell.metadata.get(notebooks.METADATA_KEY, {}):
        case dict(ours) if set(ours) <= {"fonti", "citati", "diapositiva", "scommessa"}:
            names, quotes = ours.get("fonti", []), ours.get("citati", {})
        case _:
            raise ValueError("i metadati hanno una voce sconosciuta.")
    if not isinstance(names, list) or not isinstance(quotes, dict):
        raise ValueError("«fonti» è un elenco di nomi, «citati» un dizionario.")
    named = []
    for name in names:
        found = [
            c for c in notebooks.code_cells(notebook) if c.metadata.get("name") == name
        ]
        if len(found) != 1:
            raise ValueError(
                f"la fonte «{name}» deve essere il nome di una sola cella."
            )
        named += found
    written = {(number.value, number.percent) for number in measurements(cell.source)}
    quoted = []
    for text, key in quotes.items():
        if not isinstance(key, str) or key not in works:
            raise ValueError(
                f"{text} è attribuito a «{key}», che non è in bibliografia."
            )
        numbers = measurements(text)
        if not numbers or any((n.value, n.percent) not in written for n in numbers):
            raise ValueError(
                f"{text} è tra i «citati», ma non è nel testo della cella."
            )
        quoted += numbers
    return named, quoted


def _wrong_citations(
    text: str, index: int, works: Mapping[str, Work]
) -> Iterator[Mismatch]:
    for link in _CITATION.finditer(text):
        label, key = link.groups()
        if key not in works:
            problem = f"«{key}» non è in bibliografia."
        elif set(re.findall(r"\d+", label)) - {year := works[key].fields.get("year")}:
            problem = f"l'anno di «{key}» è {year}."
        else:
            continue
        yield Mismatch(index, problem, _sentence(text, link.start()))


def _typed_captions(cell: NotebookNode, index: int) -> Iterator[Mismatch]:
    for node in ast.walk(python_source.parse(cell.source)):
        if isinstance(node, ast.keyword) and node.arg in ("alt", "caption"):
            for literal in computed.string_literals(node.value):
                for number in measurements(literal):
                    problem = (
                        f"{number.text} è scritto a mano in {node.arg}: usa it(…)."
                    )
                    yield Mismatch(index, problem, literal.strip())


def _sentence(text: str, position: int) -> str:
    ends = [match.end() for match in _SENTENCE_END.finditer(text)]
    start = max((end for end in ends if end <= position), default=0)
    stop = min((end for end in ends if end > position), default=len(text))
    return " ".join(text[start:stop].split())
