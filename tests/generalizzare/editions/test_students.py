import re
import subprocess
import sys

import pytest

from generalizzare import notebooks
from generalizzare.editions import contents, students
from generalizzare.errors import BookError
from generalizzare.notebooks import execution
from tests.drafts import code, notebook, text
from tests.shelf import ROOT


@pytest.fixture(scope="module")
def folder(book, tmp_path_factory):
    folder = tmp_path_factory.mktemp("studenti")
    students.write(book, folder)
    return folder


def handed_out(*cells):
    page = contents.Page(
        ROOT / "20-prova.ipynb", "", notebook(*cells), notebook(*cells)
    )
    return students.for_students(page).cells


@pytest.mark.slow
def test_hints_and_checks_stay_and_answers_go(book, folder):
    for lesson in (page for page in book.pages if page.path.suffix == ".ipynb"):
        path = folder / lesson.path.relative_to(ROOT / "book")
        cells = notebooks.read(path).cells
        kept = "\n".join(cell.source for cell in cells)
        for cell in lesson.written.cells:
            tags, source = set(notebooks.tags(cell)), notebooks.unfolded(cell)
            if tags & contents.QUESTIONS:
                asked, _, answer = source.rpartition("<details>")
                assert asked.strip() in kept
                assert answer.partition("</summary>")[2].strip()[:-10] not in kept
            else:
                assert (source in kept) != bool({"soluzione", "conclusioni"} & tags)
        assert not any(cell.get("outputs") for cell in cells)
        assert '"generalizzare":' not in path.read_text("utf-8")
        for name in re.findall(r"\]\(([\w./-]+\.(?:ipynb|md))", kept):
            assert (path.parent / name).is_file()


@pytest.mark.slow
def test_no_notebook_uses_a_name_that_is_gone(folder):
    undefined = ["check", "--isolated", "--no-cache", "--select", "F821", folder]
    result = subprocess.run(
        [sys.executable, "-m", "ruff", *undefined], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout


@pytest.mark.slow
def test_a_notebook_runs_as_it_is(folder):
    path = min(folder.glob("01-*.ipynb"))
    ran = notebooks.code_cells(execution.execute(notebooks.read(path), path))
    assert "Da completare" in str([cell.outputs for cell in ran])


def test_a_solution_leaves_room_for_the_answer():
    asked, solved = {"tags": ["esercizio"]}, {"tags": ["soluzione"]}
    cells = handed_out(
        *(text("Dimostra.", **asked), text("Così.", **solved)),
        *(text("Prova.", **asked), code("1", **solved), text("Ecco.", **solved)),
    )
    assert [c.cell_type for c in cells] == ["markdown", "markdown", "markdown", "code"]


@pytest.mark.parametrize("use", ["print(x)", "def f():\n    return [x for _ in 'a']"])
def test_a_cell_that_needs_a_solution_is_refused(use):
    solution = code("x = 1", tags=["soluzione"])
    with pytest.raises(BookError, match="cella 2: usa «x»"):
        handed_out(solution, code(use))
    assert len(handed_out(code("x = 0"), solution, code(use))) == 3
