"""A reader's rows and a teacher's attempts stay out of whatever is handed on."""

import json
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest

from generalizzare import notebooks, sources
from generalizzare.cli import main
from generalizzare.errors import BookError
from generalizzare.notebooks import data_files
from generalizzare.notebooks.execution import execute
from generalizzare.notebooks.fingerprint import is_stale
from generalizzare.notebooks.publishing import publishable
from generalizzare.notebooks.refresh import refresh
from generalizzare.site.takeaway import archive
from tests.drafts import code, edit, save, small_book, text
from tests.shelf import ROOT

pytestmark = pytest.mark.slow

MARKER = "issorxqZ"[::-1]  # reversed, since the site's ZIP holds this very file
SHOW = """from pathlib import Path
FILE = "corolla" + ".csv"
Path("esito.csv").write_text("fatto")
print(Path(FILE).read_text(), Path("esito.csv").read_text())"""
BLANK = 'def doppio(x):\n    """Due volte x."""\n    ...\n\n\nverifica(doppio)'
CHECK = "from lib.display import Case, Check\nverifica = Check(Case('uno', (1,), 2))"
EXERCISE = {"tags": ["esercizio"]}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    book = small_book(tmp_path_factory.mktemp("libro"), "introduzione", "01-dati")
    (book / "corolla.csv").write_text("auto")
    (book / "clienti.csv").write_text(MARKER)
    (book / "introduzione.md").write_text("# Libro\n")
    exercise = (code(source, **EXERCISE) for source in (CHECK, BLANK))
    refresh(save(book / "01-dati.ipynb", text("# 1. Dati"), code(SHOW), *exercise))
    return book.parent


@pytest.fixture
def lesson(original, tmp_path):
    root = shutil.copytree(original, tmp_path / "libro")
    return root / "book" / "01-dati.ipynb"


def run_and_save(path):
    """As JupyterLab does: new outputs, and the metadata as they were."""
    notebook = notebooks.read(path)
    notebook.cells = execute(notebook, path).cells
    notebooks.write(path, notebook)
    path.with_name("esito.csv").unlink()
    assert MARKER.encode() in path.read_bytes()


def holding_the_marker(folder):
    found = []
    for path in filter(lambda p: p.is_file(), folder.rglob("*")):
        contents = [path.read_bytes()]
        if path.suffix == ".pdf":
            contents = [subprocess.check_output(["pdftotext", path, "-"])]
        elif path.suffix in (".zip", ".epub", ".whl", ".xlsx"):
            with zipfile.ZipFile(path) as archive:
                contents = [archive.read(name) for name in archive.namelist()]
        if any(MARKER.lower().encode() in content.lower() for content in contents):
            found.append(path)
    return found


def hand_on(root, out, monkeypatch):
    """Every route out of a book. The exit status of each, by name."""
    statuses = {}
    with monkeypatch.context() as patch:
        patch.setattr(sources, "root", lambda: root)
        statuses["copia"] = main(["copia", str(out / "copia")])
    for name in (
        "pyproject.toml",
        "README.md",
        "LICENSE",
        "Makefile",
        "requirements.txt",
    ):
        shutil.copy(ROOT / name, root)
    for name in ("lib", "generalizzare", "tools"):
        shutil.copytree(ROOT / name, root / name)
    wheel = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", out]
    statuses["wheel"] = subprocess.run(wheel, cwd=root, capture_output=True).returncode
    launch = "from jupyter_book.cli.main import main; main()"
    plain = [sys.executable, "-c", launch, "build", root, "--path-output", out]
    subprocess.run(plain, capture_output=True, check=True)  # a refusal is a warning
    for command in ("pdf", "docenti", "costruisci"):  # one site, which offers the rest
        statuses[command] = main([command, str(root)])
    return statuses


def test_a_page_that_read_a_private_file_leaves_by_no_route(
    lesson, tmp_path, monkeypatch, capsys
):
    root, out = lesson.parents[1], tmp_path / "fuori"
    edit(lesson, '"corolla" + ".csv"', '"clienti.csv"')
    run_and_save(lesson)
    assert 0 not in hand_on(root, out, monkeypatch).values()
    message = capsys.readouterr().err
    assert "01-dati.ipynb" in message
    assert "book/dati-pubblici.txt la riga\n    clienti.csv" in message
    assert holding_the_marker(out) + holding_the_marker(root / "_build") == []


def test_old_outputs_attempts_and_a_readers_files_leave_by_no_route(
    lesson, tmp_path, monkeypatch
):
    root, out = lesson.parents[1], tmp_path / "fuori"
    edit(lesson, '"corolla"', '"clienti"')
    edit(lesson, "    ...", f"    {MARKER} = 2 * x\n    return {MARKER}")
    run_and_save(lesson)
    edit(lesson, '"clienti"', '"corolla"')
    save(lesson.with_name("la-mia-analisi.ipynb"), code("1", prints=MARKER))
    lesson.with_name("clienti-analisi").mkdir()
    (lesson.with_name("clienti-analisi") / "rapporto.html").write_text(MARKER)
    assert set(hand_on(root, out, monkeypatch).values()) == {0}
    assert holding_the_marker(out) + holding_the_marker(root / "_build") == []
    for built in (root, out):
        page = built / "_build" / "html" / "book" / "01-dati.html"
        assert "auto fatto" in page.read_text(encoding="utf-8")
    assert lesson in holding_the_marker(root / "book")  # the attempt is still there


def test_a_private_file_is_noticed_wherever_it_is_and_however_it_is_read(
    lesson, tmp_path
):
    lesson.with_name(".nascosta").mkdir()
    names = ["../../fuori.csv", ".nascosta/a.csv", "aperto.csv", "copiato.csv"]
    names += ["figlio.csv", "script.csv", "shell.csv", "windows.csv"]
    for name in names:
        (lesson.parent / name).write_text(MARKER)
    lesson.with_name("miei.py").write_text(f"RIGHE = {MARKER!r}")
    with closing(sqlite3.connect(lesson.with_name("base.db"))) as base:
        base.execute("create table t (x)")
    reads = """import miei, shutil, sqlite3, subprocess, sys
for nome in ("../../fuori", ".nascosta/a"):
    open(nome + ".csv").read()
open("aperto" + ".csv", "r+").read()
open(shutil.copy("copiato" + ".csv", "copia.txt")).read()
sqlite3.connect("base" + ".db").close()
subprocess.run([sys.executable, "-c", "1", "figlio" + ".csv"])
sys.audit("subprocess.Popen", None, "type windows" + ".csv", None, None)
nome = "shell"
!cat {nome}.csv"""
    save(lesson, code(reads), code("%%script sh\ncat script.csv"))
    with pytest.raises(BookError) as error:
        publishable(lesson)
    listed = str(error.value).split("la riga")[1].split()
    assert listed == sorted([*names, "base.db", "miei.py"])


def test_a_cell_that_the_run_skips_keeps_no_old_output(lesson):
    emptied = code("", prints=MARKER)
    skipped = code("righe", prints=MARKER, tags=["skip-execution"])
    save(lesson, code("1"), emptied, skipped)
    assert MARKER not in json.dumps(publishable(lesson))


def test_a_cell_turned_into_text_hands_on_no_output(lesson):
    stored = json.loads(lesson.read_bytes())
    stored["cells"][0]["outputs"] = code("1", prints=MARKER).outputs
    lesson.write_text(json.dumps(stored))
    assert MARKER.encode() not in sources.content(lesson)
    assert b"auto fatto" in sources.content(lesson)


def test_the_zip_has_the_template_but_not_what_was_tried_in_it(tmp_path, monkeypatch):
    template = save(tmp_path / "docs" / "99-modello.ipynb", code("1", prints=MARKER))
    monkeypatch.setattr(sources, "root", lambda: tmp_path)
    archive.write({}, tmp_path / "a.zip")
    assert holding_the_marker(tmp_path) == [template]
    with zipfile.ZipFile(tmp_path / "a.zip") as project:
        assert "generalizzare/docs/99-modello.ipynb" in project.namelist()


def test_the_time_zones_that_conda_keeps_beside_python_are_no_data(
    tmp_path, monkeypatch
):
    monkeypatch.setattr("zoneinfo.TZPATH", (str(tmp_path / "zoneinfo"),))
    monkeypatch.setattr(data_files, "_environment", data_files._environment.__wrapped__)
    path = save(tmp_path / "a.ipynb", code("1"))
    log = [["read", str(tmp_path / name)] for name in ("zoneinfo/UTC", "UTC")]
    assert data_files.used(notebooks.read(path), path, log) == ["UTC"]


def test_one_line_makes_a_file_public(lesson):
    edit(lesson, '"corolla"', '"clienti"')
    refresh(lesson)
    with pytest.raises(BookError, match=r"clienti\.csv"):
        sources.content(lesson)
    lesson.with_name("dati-pubblici.txt").write_bytes(b"\xef\xbb\xbfclienti.csv \r\n")
    assert MARKER in json.dumps(publishable(lesson))
    assert sources.content(lesson) == lesson.read_bytes()
    assert "clienti.csv" in [path.name for path in sources.own_files(lesson.parents[1])]


def test_the_former_laboratory_opens_whole_and_is_never_published(lesson):
    settings = code(f'BERSAGLIO = "{MARKER}"', tags=["impostazioni"])
    save(lesson, text("# 14. I tuoi dati"), settings)
    assert MARKER in notebooks.read(lesson).cells[1].source
    for route in (publishable, sources.content):
        with pytest.raises(BookError, match="seconda edizione"):
            route(lesson)


@pytest.mark.parametrize(
    "attempt",
    [
        [code(BLANK.replace("...", f"# return {MARKER}"), **EXERCISE)],
        [code(f"def aiuto():\n    {MARKER}\n{BLANK}\n{MARKER}", **EXERCISE)],
        [code(BLANK.replace("...", f"return ({MARKER}"), **EXERCISE)],
        [code(BLANK, **EXERCISE), code(f"def {MARKER}(x): return 2 * x")],
        [text("Nota."), code(MARKER), code(BLANK.replace("...", MARKER), **EXERCISE)],
    ],
    ids=[
        "commented out",
        "with a helper",
        "unfinished",
        "in a new cell",
        "under a note",
    ],
)
def test_any_attempt_at_an_exercise_is_left_out(tmp_path, attempt):
    path = save(tmp_path / "a.ipynb", code(CHECK, **EXERCISE), *attempt)
    assert MARKER.encode() not in sources.content(path)


@pytest.mark.parametrize(
    ("file", "matters"), [("corolla.csv", 1), ("esito.csv", 0), ("clienti.csv", 0)]
)
def test_the_files_that_were_read_matter_and_no_other(lesson, file, matters):
    lesson.with_name(file).write_text("altro")
    assert is_stale(notebooks.read(lesson), lesson.parent) == matters
