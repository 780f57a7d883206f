"""What holds for every notebook of the book, as it is stored."""

import re

import pytest

from generalizzare import notebooks
from generalizzare.notebooks.fingerprint import is_stale
from generalizzare.prose import bibliography
from generalizzare.prose.check import check
from tests.shelf import BOOK, NOTEBOOKS, stem
from tests.stored_outputs import faults

pytestmark = pytest.mark.parametrize("path", NOTEBOOKS, ids=stem)


def test_every_number_comes_from_the_code(path):
    mismatches = check(notebooks.read(path), bibliography.load(BOOK))
    assert [mismatch.describe(path) for mismatch in mismatches] == []


def test_stored_outputs_have_no_fault(path):
    assert list(faults(notebooks.read(path))) == []


def test_a_fresh_clone_has_nothing_to_rerun(path):
    assert not is_stale(notebooks.read(path), path.parent), f"make refresh NB={path}"


def test_markdown_is_plain_enough_for_stock_jupyterlab(path):
    myst = re.compile(r"^(```+|:::+)\{|\{[a-z:-]+\}`|^\(\S+\)=$", re.MULTILINE)
    cells = [c for c in notebooks.read(path).cells if c.cell_type == "markdown"]
    assert [cell.source for cell in cells if myst.search(cell.source)] == []


def test_figures_are_numbered_in_order_and_references_exist(path):
    cells = notebooks.read(path).cells
    outputs = [o.get("data", {}) for cell in cells for o in cell.get("outputs", [])]
    names = [
        data["text/plain"].splitlines()[0]
        for data in outputs
        if "gz-figure" in data.get("text/html", "")
    ]
    assert names == [f"Figura {n + 1}" for n in range(len(names))]
    text = " ".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert set(re.findall(r"Figura \d+(?!\d| della)", text)) <= set(names)
