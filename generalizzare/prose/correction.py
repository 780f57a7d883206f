"""Writing into the text the values that its sources have."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from nbformat import NotebookNode

from generalizzare import notebooks
from generalizzare.prose import reading_time, sourced, words
from generalizzare.prose.mismatch import Mismatch, paragraph, sentence
from generalizzare.prose.rewriting import rewritten, rounds_to
from generalizzare.prose.written import Written

# By cell index and expression: a number, or why there is none.
Values = Mapping[tuple[int, str], float | str]


@dataclass
class Corrections:
    """What was rewritten, the paragraphs that hold it, and what could not be."""

    rewritten: list[Mismatch] = field(default_factory=list)
    paragraphs: list[Mismatch] = field(default_factory=list)
    unknown: list[Mismatch] = field(default_factory=list)


def correct(notebook: NotebookNode, values: Values) -> Corrections:
    """Rewrite in place each number that has a value in `values`, and the time."""
    result = Corrections()
    for index in notebooks.text_cells(notebook):
        own = _correct_cell(notebook, index, values)
        result.rewritten += reversed(own.rewritten)
        result.paragraphs += reversed(own.paragraphs)
        result.unknown += reversed(own.unknown)
    return result


def _value(
    notebook: NotebookNode, index: int, source: str, values: Values
) -> float | str | None:
    if source == sourced.PAGE_MINUTES:
        return reading_time.minutes(notebook)
    if source == sourced.SECTION_MINUTES:
        return reading_time.minutes(_section(notebook, index))
    return values.get((index, source))


def _section(notebook: NotebookNode, index: int) -> NotebookNode:
    """The section that holds a cell. Each starts in a cell with `## `."""
    cells, texts = notebook.cells, notebooks.text_cells(notebook)
    starts = [i for i, cell in texts.items() if re.search("(?m)^## ", cell.source)]
    first = max((start for start in starts if start <= index), default=0)
    end = min((start for start in starts if start > index), default=len(cells))
    return NotebookNode(notebook, cells=cells[first:end])


def _correct_cell(notebook: NotebookNode, index: int, values: Values) -> Corrections:
    """From the last number to the first, so that positions stay true."""
    cell, result, tails = notebook.cells[index], Corrections(), []
    for found in reversed(sourced.find(cell.source)):
        number, value = found.number, _value(notebook, index, found.source, values)
        if number is None or number.value is None or value is None:
            continue
        try:
            new = _new_text(number, found.source, value)
        except ValueError as error:
            problem = f"{number.text} viene da «{found.source}», {error}"
            quote = sentence(cell.source, number.start)
            result.unknown.append(Mismatch(index, problem, quote))
            continue
        if new != number.text:
            before = words.with_article(cell.source[: number.start], new)
            if before.endswith("^") and len(new) > 1:  # TeX raises one character only
                before, new = before + "{", new + "}"
            cell.source = before + new + cell.source[number.end :]
            result.rewritten.append(Mismatch(index, f"{number.text} → {new}"))
            if found.source not in sourced.TIMES:
                tails.append(len(cell.source) - len(before))
    texts = (paragraph(cell.source, len(cell.source) - tail) for tail in tails)
    result.paragraphs = [Mismatch(index, text) for text in dict.fromkeys(texts)]
    return result


def _scaled(number: Written, value: float) -> Decimal:
    # Twelve digits: 0.1 + 0.2 is then 0.3.
    return Decimal(f"{value * (100 if number.percent else 1):.12g}")


def _new_text(number: Written, source: str, value: float | str) -> str:
    assert number.value is not None
    if isinstance(value, str):
        raise ValueError(f"che non so calcolare ({value}).")
    scaled = _scaled(number, value)
    if number.subtracted and scaled < 0 and rounds_to(-scaled, number.value):
        return number.text
    # A setting such as RUMORE = 0.25 is copied: 0,3 would be another setting.
    is_setting = source.isupper() and source.isidentifier()
    exact = is_setting and len(scaled.normalize().as_tuple().digits) <= 6
    if scaled == number.value if exact else rounds_to(scaled, number.value):
        return number.text
    if number.setting != "word":
        new = rewritten(number, scaled, exact=exact)
    elif exact and scaled != round(scaled):
        new = None
    else:
        new = words.rewritten(number.text, round(scaled))
    if new is None:
        raise ValueError(f"che ora vale {scaled:.6g}: riscrivi tu la frase.")
    return new
