"""What is wrong in a notebook's text, and can be told without running it."""

import ast
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal

from nbformat import NotebookNode

from generalizzare import notebooks
from generalizzare.notebooks import python_source
from generalizzare.prose import computed, sourced
from generalizzare.prose.bibliography import Work
from generalizzare.prose.mismatch import Mismatch, sentence
from generalizzare.prose.rewriting import rounds_to
from generalizzare.prose.written import Written, measurements

_CITATION = re.compile(r"\[([^\]]*)\]\((?:\.\./)?bibliografia\.md#([^)]+)\)")
_NOT_ITALIAN = "non è scritto all'italiana (virgola per i decimali)."


def check(notebook: NotebookNode, works: Mapping[str, Work]) -> list[Mismatch]:
    found: list[Mismatch] = []
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type == "code":
            found += _typed_captions(cell, index)
        elif cell.cell_type == "markdown":
            found += _wrong_citations(cell.source, index, works)
            problems = [*_wrong_sources(cell, works), *_unfounded(notebook, index)]
            found += [
                Mismatch(index, problem, sentence(cell.source, position))
                for position, problem in sorted(problems)
            ]
    return found


def without_source(markdown: str) -> list[Written]:
    """The measurements that no comment accounts for."""
    served = {found.position for found in sourced.find(markdown)}
    return [number for number in measurements(markdown) if number.start not in served]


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
        yield Mismatch(index, problem, sentence(text, link.start()))


def _typed_captions(cell: NotebookNode, index: int) -> Iterator[Mismatch]:
    for node in ast.walk(python_source.parse(cell.source)):
        if isinstance(node, ast.keyword) and node.arg in ("alt", "caption"):
            for literal in computed.string_literals(node.value):
                for number in measurements(literal):
                    problem = (
                        f"{number.text} è scritto a mano in {node.arg}: usa it(…)."
                    )
                    yield Mismatch(index, problem, literal.strip())


def _wrong_sources(
    cell: NotebookNode, works: Mapping[str, Work]
) -> Iterator[tuple[int, str]]:
    for found in sourced.find(cell.source):
        if found.number is None:
            problem = f"la fonte «{found.source}» non sta subito dopo un numero."
        elif found.number.value is None:
            problem = f"{found.number.text} {_NOT_ITALIAN}"
        elif found.work is not None and found.work not in works:
            problem = f"«{found.work}» non è in bibliografia."
        else:
            continue
        yield found.position, problem


def _unfounded(notebook: NotebookNode, index: int) -> Iterator[tuple[int, str]]:
    """A number with no source must at least appear in the code beside it."""
    text = notebook.cells[index].source
    if not (numbers := without_source(text)):
        return
    above = [c for c in notebook.cells[:index] if c.cell_type == "code"][-1:]
    below = [c for c in notebook.cells[index:] if c.cell_type == "code"][:1]
    names = sourced.far_cells(text)
    above += [
        c for c in notebooks.code_cells(notebook) if c.metadata.get("name") in names
    ]
    printed = [value for cell in above for value in computed.printed(cell)]
    constants = [value for cell in above + below for value in computed.constants(cell)]
    for number in numbers:
        if problem := _problem(number, printed, constants):
            yield number.start, f"{number.text} {problem}"


def _problem(number: Written, printed: list[Decimal], constants: list[Decimal]) -> str:
    if (written := number.value) is None:
        return _NOT_ITALIAN
    factors = [1, *[100] * number.percent, *[-1] * number.subtracted]
    if any(rounds_to(v * f, written) for v in printed + constants for f in factors):
        return ""
    problem = "non ha una fonte e non è nel codice accanto: non so che cosa scrivere."
    if printed:
        nearest = min(printed, key=lambda v: min(abs(v * f - written) for f in factors))
        problem += f" Il valore stampato più vicino è {nearest:f}."
    return problem
