"""The notebooks without solutions, answers, conclusions or outputs."""

import symtable
from ast import unparse
from copy import deepcopy
from itertools import groupby
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from generalizzare import notebooks, provenance, sources
from generalizzare.editions.contents import QUESTIONS, Book, Page
from generalizzare.errors import BookError
from generalizzare.notebooks import python_source
from generalizzare.notebooks.folding import fold
from generalizzare.site.python.runnable import global_symbols

_DROPPED = {"soluzione", "conclusioni"}


def write(book: Book, folder: Path) -> None:
    """Every page goes in, and the book's tables, so that links and code work."""

    def place(path: Path) -> Path:
        target = folder.joinpath(*path.relative_to(book.root).parts[1:])
        target.parent.mkdir(parents=True, exist_ok=True)
        return target

    for page in book.pages:
        if page.path.suffix == ".ipynb":
            notebooks.write(place(page.path), for_students(page))
        else:
            place(page.path).write_text(page.written.cells[0].source, encoding="utf-8")
    for path in sources.data_files(book.root):
        is_inside = path.is_file() and book.root / "book" in path.parents
        if is_inside and not place(path).exists():
            place(path).write_bytes(sources.content(path))


def for_students(page: Page) -> NotebookNode:
    _refuse_dependence_on_solutions(page)
    notebook = deepcopy(page.written)
    provenance.clear(notebook)
    # Ours quote the text, solutions included, and name the cells that are gone.
    notebook.metadata.pop(notebooks.METADATA_KEY, None)
    for index, cell in enumerate(notebook.cells):
        cell.metadata.pop(notebooks.METADATA_KEY, None)
        if QUESTIONS.intersection(notebooks.tags(cell)):
            page.question(index)  # which refuses one that has no <details>
            cell.source = cell.source.rpartition("<details>")[0].rstrip()
        fold(cell)
    kept: list[NotebookNode] = []
    for is_solution, run in groupby(notebook.cells, _is_solution):
        if is_solution:
            kept.append(_room_to_answer(list(run), kept))
        else:
            kept += [cell for cell in run if "conclusioni" not in notebooks.tags(cell)]
    notebook.cells = kept
    notebook.nbformat_minor = max(notebook.nbformat_minor, 5)  # the first with ids
    for index, cell in enumerate(kept):
        cell.setdefault("id", f"cella-{index}")
    return notebook


def _is_solution(cell: NotebookNode) -> bool:
    return "soluzione" in notebooks.tags(cell)


def _room_to_answer(
    solution: list[NotebookNode], before: list[NotebookNode]
) -> NotebookNode:
    """A code cell if the solution needs one and the exercise brings none."""
    asked = [cell for cell in before if "esercizio" in notebooks.tags(cell)][-1:]
    has_code = [any(c.cell_type == "code" for c in part) for part in (solution, asked)]
    if has_code == [True, False]:
        cell = new_code_cell("# Scrivi qui il tuo codice.")
    else:
        cell = new_markdown_cell("*La tua risposta (doppio clic per scrivere):*")
    del cell["id"]  # a random one would change at every build
    return cell


def _refuse_dependence_on_solutions(page: Page) -> None:
    ours, withheld = set[str](), set[str]()
    for index, cell in enumerate(page.notebook.cells):
        if cell.cell_type != "code":
            continue
        bound, used = _names(cell.source)
        if _DROPPED.intersection(notebooks.tags(cell)):
            withheld |= bound
            continue
        ours |= bound
        if missing := sorted((used & withheld) - ours):
            raise BookError(
                f"{notebooks.locate(page.path, index)}: usa «{missing[0]}», che nasce "
                "in una soluzione e mancherebbe agli studenti."
            )


def _names(source: str) -> tuple[set[str], set[str]]:
    """The global names that a cell binds, and those that it reads."""
    try:
        top = symtable.symtable(unparse(python_source.parse(source)), "cell", "exec")
    except SyntaxError:  # only IPython has a top-level await
        return set(), set()
    bound = {s.get_name() for s in top.get_symbols() if s.is_local()}
    return bound, {s.get_name() for s in global_symbols(top) if s.is_referenced()}
