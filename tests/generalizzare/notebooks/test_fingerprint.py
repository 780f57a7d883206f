import shutil

import pytest

from generalizzare.notebooks.fingerprint import LIB, fingerprint, is_stale
from tests.drafts import code, notebook, text

IMPORTS = "from lib.data import load_auto\nfrom lib import polynomials"


@pytest.fixture
def library(tmp_path):
    return shutil.copytree(LIB, tmp_path / "lib")


@pytest.mark.parametrize(
    ("file", "matters"),
    [
        ("polynomials.py", True),
        ("_arrays.py", True),
        ("data/datasets.py", True),
        ("data/files/auto.csv", True),
        ("data/synthetic.py", False),
        ("repetitions.py", False),
    ],
)
def test_only_the_files_a_notebook_uses_matter(library, file, matters):
    lesson = notebook(code(IMPORTS))
    before = fingerprint(lesson, library)
    with (library / file).open("ab") as edited:
        edited.write(b"# edited\n")
    assert (fingerprint(lesson, library) != before) == matters


def test_windows_line_ends_and_the_place_of_lib_do_not_matter(library):
    kernel = library / "polynomials.py"
    kernel.write_bytes(kernel.read_bytes().replace(b"\n", b"\r\n"))
    lesson = notebook(code(f"%time x = 1\n{IMPORTS}"))
    assert fingerprint(lesson, library) == fingerprint(lesson)


def test_code_edits_and_cleared_outputs_are_stale_but_text_edits_are_not():
    lesson = notebook(text("Prima."), code("x = 1"))
    assert is_stale(lesson)
    lesson.metadata["generalizzare"] = {"impronta": fingerprint(lesson)}
    assert is_stale(lesson)
    lesson.cells[1].execution_count = 1
    lesson.cells[0].source = "Dopo."
    assert not is_stale(lesson)
    lesson.cells[1].source = "x = 2"
    assert is_stale(lesson)
