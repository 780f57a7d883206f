"""Each kind of drift is planted in a real notebook, and its check must fail."""

import re
import shutil
import subprocess
import sys
from base64 import b64decode, b64encode
from io import BytesIO

import pytest
from nbformat.v4 import new_output
from PIL import Image

from generalizzare import notebooks
from generalizzare.notebooks.pictures import PICTURE
from generalizzare.notebooks.refresh import WIDGET_VIEW, refresh
from tests.drafts import code, edit, save
from tests.shelf import ROOT
from tests.stored_outputs import faults

pytestmark = pytest.mark.slow

SETUP = """from lib.display import Control, Frame, new_figure, show, slider
def draw(top, width=2):
    fig, ax = new_figure(height=1)
    ax.plot([0, 1, top], linewidth=width)
    return Frame(fig, alt="Una linea.", caption="Sale.")"""


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    path = save(
        tmp_path_factory.mktemp("drift") / "lezione.ipynb",
        code(SETUP),
        code("errore = 0.215\nprint(errore)"),
        code('show(draw(3.0).figure, alt="Una linea.", caption="Sale.")'),
        code('show(draw(4.0).figure, alt="Una linea.", caption="Sale.")'),
        code('slider(lambda k: draw(k if k < 2 else 7.0), Control("k", [1, 2]))'),
        code("assert errore < 0.3", tags=["conclusioni"]),
    )
    refresh(path)
    return path


@pytest.fixture
def lesson(original, tmp_path):
    return shutil.copyfile(original, tmp_path / "lezione.ipynb")


def nbval(path):
    command = [sys.executable, "-m", "pytest", "-c", "pyproject.toml", "--nbval", path]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")


def test_nbval_fails_on_a_changed_print_figure_and_hidden_frame_but_not_on_pixels(
    lesson,
):
    edit(lesson, "width=2", "width=5")  # all that changes in the second figure
    edit(lesson, "0.215", "0.216")
    edit(lesson, "draw(3.0)", "draw(3.3)")
    edit(lesson, "else 7.0", "else 8.0")
    result = nbval(lesson)
    assert result.returncode == 1
    assert re.findall(r"FAILED .*::Cell (\d)", result.stdout) == ["1", "2", "4"]
    assert "3 failed, 3 passed" in result.stdout


def test_refreshing_an_unchanged_notebook_changes_no_byte(lesson):
    before = lesson.read_bytes()
    refresh(lesson)
    assert lesson.read_bytes() == before


def pictures(path):
    return PICTURE.findall(path.read_text(encoding="utf-8"))


def test_a_picture_keeps_its_bytes_until_it_looks_different(lesson):
    """The stored ones are encoded again, as if another machine had drawn them."""
    content = lesson.read_text(encoding="utf-8")
    for picture in pictures(lesson):
        other = BytesIO()
        Image.open(BytesIO(b64decode(picture))).save(other, "PNG")
        content = content.replace(picture, b64encode(other.getvalue()).decode())
    lesson.write_text(content, encoding="utf-8")
    before = pictures(lesson)
    edit(lesson, "draw(3.0)", "draw(3.0, width=3)")
    refresh(lesson)
    kept = [old == new for old, new in zip(before, pictures(lesson), strict=True)]
    assert kept == [False, True, True, True]


def adding(*arguments, **fields):
    return lambda cell: cell.outputs.append(new_output(*arguments, **fields))


@pytest.mark.parametrize(
    ("plant", "word"),
    [
        (lambda cell: cell.update(execution_count=None), "eseguita"),
        (lambda cell: cell.update(execution_count=9), "ordine"),
        (lambda cell: cell.metadata.update(tags=["nbval-skip"]), "sottrae"),
        (lambda cell: cell.metadata.update(tags=["nbval-ignore-output"]), "sottrae"),
        (lambda cell: cell.metadata.update(tags=["raises-exception"]), "sottrae"),
        (lambda cell: cell.update(source="# NBVAL_IGNORE_OUTPUT\n1"), "sottrae"),
        (adding("error", ename="E", evalue="", traceback=[]), "errore"),
        (adding("stream", name="stderr", text="UserWarning"), "avvertimento"),
        (adding("display_data", {"image/png": "AAAA"}), "riassunto"),
        (adding("display_data", {WIDGET_VIEW: {"model_id": "a"}}), "widget"),
    ],
)
def test_what_nbval_passes_in_silence_is_a_fault(original, plant, word):
    notebook = notebooks.read(original)
    assert list(faults(notebook)) == []
    plant(notebook.cells[1])
    ((index, problem),) = faults(notebook)
    assert index == 1
    assert word in problem
