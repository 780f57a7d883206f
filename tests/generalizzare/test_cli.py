"""The command, used as an author would."""

import os
import subprocess
import sys

import pytest

from generalizzare.cli import main
from generalizzare.notebooks.refresh import refresh
from tests.drafts import code, edit, save, small_book, text
from tests.shelf import BOOK, ROOT


def run(*arguments):
    """In another process, under a locale that is not UTF-8."""
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    return subprocess.run(
        [sys.executable, "-m", "generalizzare", *arguments],
        env=os.environ | ascii_only,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )


def test_the_authors_loop(tmp_path):
    root = tmp_path / "il mio libro però"
    book = small_book(root, "uno", "due")
    for name in ("uno", "due"):
        cells = text("# Perché"), code("print('θ', 1 / 8)"), text("Vale 0,125.")
        refresh(save(book / f"{name}.ipynb", *cells))
    untouched = (book / "uno.ipynb").read_bytes()
    edit(book / "due.ipynb", "1 / 8", "3 / 8")

    result = run("costruisci", root)
    assert result.returncode == 0, result.stderr
    assert "uno.ipynb" not in result.stdout
    assert "due.ipynb, cella 3: 0,125" in result.stdout
    assert (book / "uno.ipynb").read_bytes() == untouched
    page = root / "_build" / "html" / "book" / "due.html"
    assert "θ 0.375" in page.read_text(encoding="utf-8")
    assert "binder" not in page.read_text(encoding="utf-8").lower()
    assert main(["controlla", str(book / "due.ipynb")]) == 1
    assert main(["controlla", str(book / "uno.ipynb")]) == 0

    edit(book / "due.ipynb", "Vale 0,125.", "[Altrove](assente.md).")
    result = run("costruisci", root)
    assert result.returncode == 1
    assert "assente" in result.stderr
    assert "Eseguo" not in result.stdout
    assert "θ 0.375" in page.read_text(encoding="utf-8")


def test_a_raising_cell_is_named_and_the_file_is_kept(tmp_path, capsys):
    path = save(tmp_path / "a.ipynb", text("Titolo"), code("x = 1\nx / 0"))
    before = path.read_bytes()
    assert main(["aggiorna", str(path)]) == 1
    message = capsys.readouterr().err
    assert "a.ipynb, cella 2: ZeroDivisionError" in message
    assert "riga 2: x / 0" in message
    assert path.read_bytes() == before


def test_copia_writes_the_book_and_never_overwrites(tmp_path, capsys):
    (tmp_path / "note.txt").write_text("mie")
    assert main(["copia", str(tmp_path)]) == 0
    lesson = tmp_path / "book" / "01-overfitting.ipynb"
    assert lesson.read_bytes() == (BOOK / lesson.name).read_bytes()
    lesson.write_text("modificata")
    (tmp_path / "_toc.yml").unlink()
    assert main(["copia", str(tmp_path)]) == 1
    assert "contiene già" in capsys.readouterr().err
    assert lesson.read_text() == "modificata"
    assert (tmp_path / "note.txt").read_text() == "mie"
    assert not (tmp_path / "_toc.yml").exists()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("costruisci", "_config.yml"),
        ("aggiorna", "non esiste"),
        ("controlla", "non esiste"),
    ],
)
def test_a_wrong_path_gets_one_line(tmp_path, capsys, command, cause):
    assert main([command, str(tmp_path / "assente")]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_help_and_usage_errors_are_italian(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["build"])
    message = capsys.readouterr().err
    assert "costruisci [CARTELLA]" in message
    assert "usage" not in message


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (None, "non trovo"),
        ("import sys; sys.version_info = (3, 9); exec(sys.argv[2])", "non 3.9"),
    ],
)
def test_make_explains_a_missing_or_old_python(tmp_path, script, cause):
    python = tmp_path / "python"
    if script:
        python.write_text(f'#!/bin/sh\nexec "{sys.executable}" -c "{script}" "$@"\n')
        python.chmod(0o755)
    for name in ("requirements.txt", "pyproject.toml"):
        (tmp_path / name).touch()
    command = ["make", "-f", ROOT / "Makefile", "book", f"PYTHON={python}"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode != 0
    assert cause in result.stderr.splitlines()[0]
    assert not (tmp_path / ".venv").exists()
