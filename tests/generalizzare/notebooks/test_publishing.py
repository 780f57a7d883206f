"""A reader's runs, settings and files stay out of whatever is handed on."""

import json
import shutil

import pytest

from generalizzare import notebooks, sources
from generalizzare.cli import main
from generalizzare.notebooks.execution import execute
from generalizzare.notebooks.fingerprint import is_stale
from generalizzare.notebooks.publishing import publishable
from generalizzare.notebooks.refresh import refresh
from tests.drafts import code, edit, save, small_book, text

pytestmark = pytest.mark.slow

SHOW = """from pathlib import Path
print(Path(FILE).read_text(), Path("nota" + ".txt").read_text())
Path("esito.csv").write_text("fatto");"""


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    book = small_book(tmp_path_factory.mktemp("libro"), "laboratorio")
    for name, content in [("corolla.csv", "auto"), ("nota.txt", "usate")]:
        (book / name).write_text(content)
    (book / "clienti.csv").write_text("Rossi")
    settings = code('FILE = "corolla.csv"', tags=["impostazioni"])
    refresh(save(book / "laboratorio.ipynb", text("# Dati"), settings, code(SHOW)))
    return book.parent


@pytest.fixture
def lesson(original, tmp_path):
    return shutil.copytree(original, tmp_path / "libro") / "book" / "laboratorio.ipynb"


def run_and_save(path):
    """As JupyterLab does: new outputs, and the metadata as they were."""
    notebook = notebooks.read(path)
    notebook.cells = execute(notebook, path).cells
    notebooks.write(path, notebook)
    assert b"Rossi" in path.read_bytes()


def assert_private(path):
    before = path.read_bytes()
    page = json.dumps(publishable(path))
    assert "auto usate" in page
    for shared in (page, sources.content(path).decode()):
        assert "Rossi" not in shared and "clienti" not in shared
    assert path.read_bytes() == before


def test_a_readers_rows_are_not_published_with_or_without_their_settings(lesson):
    edit(lesson, "corolla", "clienti")
    run_and_save(lesson)
    assert_private(lesson)
    edit(lesson, "clienti", "corolla")
    assert is_stale(notebooks.read(lesson), lesson.parent)
    assert_private(lesson)


def test_settings_are_published_only_when_asked(lesson, capsys):
    edit(lesson, "corolla", "clienti")
    assert main(["aggiorna", str(lesson)]) == 0
    assert "--impostazioni" in capsys.readouterr().out
    assert_private(lesson)
    assert main(["aggiorna", "--impostazioni", str(lesson)]) == 0
    assert "Rossi" in json.dumps(publishable(lesson))


def test_a_format_1_notebook_with_a_readers_settings_is_shown_bare(lesson):
    edit(lesson, "corolla", "clienti")
    run_and_save(lesson)
    notebook = notebooks.read(lesson)
    notebook.metadata.generalizzare = {"formato": 1, "impronta": "0"}
    notebooks.write(lesson, notebook)
    for shared in (json.dumps(publishable(lesson)), sources.content(lesson).decode()):
        assert "# Dati" in shared
        assert "Rossi" not in shared and "clienti" not in shared


@pytest.mark.parametrize(
    ("file", "matters"),
    [("corolla.csv", 1), ("nota.txt", 1), ("esito.csv", 0), ("clienti.csv", 0)],
)
def test_the_files_that_were_read_matter_and_no_other(lesson, file, matters):
    lesson.with_name(file).write_text("altro")
    assert is_stale(notebooks.read(lesson), lesson.parent) == matters


def test_the_books_own_files_are_copied_and_no_other(lesson, tmp_path, monkeypatch):
    save(lesson.with_name("Untitled.ipynb"), code("1"))
    lesson.with_name("clienti-analisi").mkdir()
    (lesson.with_name("clienti-analisi") / "rapporto.html").write_text("Rossi")
    monkeypatch.setattr(sources, "root", lambda: lesson.parents[1])
    sources.copy(tmp_path / "copia")
    copied = {path.name for path in (tmp_path / "copia" / "book").iterdir()}
    assert copied == {"_static", "corolla.csv", lesson.name}
    assert sources.content(lesson) == lesson.read_bytes()


def test_the_site_has_no_trace_of_a_readers_work(lesson, capsys):
    edit(lesson, "corolla", "clienti")
    run_and_save(lesson)
    lesson.with_name("clienti.csv").unlink()
    scratch = save(lesson.with_name("Untitled.ipynb"), code("Rossi / 0"))
    before = lesson.read_bytes(), scratch.read_bytes()
    assert main(["costruisci", str(lesson.parents[1])]) == 0
    assert capsys.readouterr().out.count("Untitled.ipynb") == 1
    assert (lesson.read_bytes(), scratch.read_bytes()) == before
    site = lesson.parents[1] / "_build" / "html"
    assert b"auto usate" in (site / "book" / "laboratorio.html").read_bytes()
    ours = [p for p in site.rglob("*") if p.suffix in (".html", ".ipynb", ".json")]
    assert [
        p for p in [*ours, site / "searchindex.js"] if b"Rossi" in p.read_bytes()
    ] == []
