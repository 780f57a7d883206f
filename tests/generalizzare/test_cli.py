"""The command, used as an author would."""

import itertools
import os
import signal
import subprocess
import sys
import time

import pytest
from nbformat.v4 import new_output

from generalizzare import notebooks, sources
from generalizzare.cli import main
from generalizzare.errors import BookError
from generalizzare.notebooks import execution
from generalizzare.site.builder import build_site
from tests.drafts import code, edit, save, small_book, text
from tests.shelf import BOOK, ROOT
from tools import find_python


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


@pytest.mark.slow
def test_the_authors_loop(tmp_path):
    root = tmp_path / "il mio libro però"
    book = small_book(root, "uno", "due")
    for name in ("uno", "due"):
        cells = [text("# Perché"), code("x = 1 / 8\nprint('θ', x)")]
        cells.append(text("Vale 0,125<!--x-->, cioè 0,125."))
        assert main(["aggiorna", str(save(book / f"{name}.ipynb", *cells))]) == 0
    untouched = (book / "uno.ipynb").read_bytes()
    edit(book / "due.ipynb", "1 / 8", "3 / 8")

    result = run("costruisci", root)
    assert result.returncode == 0, result.stderr
    assert "uno.ipynb" not in result.stdout
    assert "due.ipynb, cella 3: 0,125" in result.stdout
    assert (book / "uno.ipynb").read_bytes() == untouched
    page = root / "_build" / "html" / "book" / "due.html"
    assert "θ 0.375" in page.read_text(encoding="utf-8")
    assert "Vale 0,375" in page.read_text(encoding="utf-8")
    assert "binder" not in page.read_text(encoding="utf-8").lower()
    assert main(["controlla", str(book / "due.ipynb")]) == 1
    assert main(["controlla", str(book / "uno.ipynb")]) == 0

    edit(book / "due.ipynb", "cioè 0,125.", "[Altrove](assente.md).")
    result = run("costruisci", root)
    assert result.returncode == 1
    assert "assente" in result.stderr
    assert "Eseguo" not in result.stdout
    assert "θ 0.375" in page.read_text(encoding="utf-8")


@pytest.mark.slow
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


def test_an_interrupted_copia_can_be_run_again(tmp_path, monkeypatch):
    def interrupt_the_third(_descriptor):
        if next(written) == 3:
            raise KeyboardInterrupt

    root, copy, written = tmp_path / "libro", tmp_path / "copia", itertools.count(1)
    save(small_book(root, "uno") / "uno.ipynb", text("# Uno"))
    monkeypatch.setattr(sources, "root", lambda: root)
    monkeypatch.setattr(os, "fsync", interrupt_the_third)
    assert main(["copia", str(copy)]) == 130
    assert main(["copia", str(copy)]) == 0
    files = {p.relative_to(copy) for p in copy.rglob("*") if p.is_file()}
    assert files == set(sources.own_files(root))
    assert all((copy / f).read_bytes() == (root / f).read_bytes() for f in files)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_while_a_cell_runs_is_one_line(tmp_path):
    spin = "import os\nprint(os.getpid(), file=open('pid', 'w'), flush=True)\n"
    path = save(tmp_path / "a.ipynb", code(f"{spin}import time; time.sleep(600)"))
    before, started = path.read_bytes(), tmp_path / "pid"
    command = [sys.executable, "-m", "generalizzare", "aggiorna", path]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not (started.exists() and started.read_text()):
            time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        (line,) = process.communicate(timeout=60)[1].splitlines()
    assert (process.returncode, line[:10]) == (130, "Interrotto")
    assert path.read_bytes() == before
    with pytest.raises(ProcessLookupError):
        os.kill(int(started.read_text()), 0)


@pytest.mark.slow
def test_a_very_long_line_is_stored_and_is_no_source(tmp_path, capsys):
    cells = code("print('0.5 ' * 225_000); print('a\\rb')"), text("Vale 0,5.")
    path = save(tmp_path / "a.ipynb", *cells)
    assert main(["aggiorna", str(path)]) == 0
    assert "0,5 non ha una fonte" in capsys.readouterr().out
    assert notebooks.read(path).cells[0].outputs[0].text == "0.5 " * 225_000 + "\nb\n"


def test_a_file_named_build_gets_the_remedy(tmp_path):
    (tmp_path / "_build").touch()
    with pytest.raises(BookError, match=r"_build: è un file.*Spostalo"):
        build_site(tmp_path)


def test_a_failure_of_the_system_is_one_line_that_does_not_blame_the_site(
    tmp_path, monkeypatch, capsys
):
    def fail(*_, **__):
        raise OSError(28, "Disco pieno", "altrove")

    save(small_book(tmp_path, "uno") / "uno.ipynb", code("1"))
    monkeypatch.setattr(execution, "run", fail)
    assert main(["costruisci", str(tmp_path)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "Disco pieno: 'altrove'" in line
    assert "_build" not in line


def test_sphinx_dying_as_it_loads_is_reported_with_its_cause(tmp_path, monkeypatch):
    (tmp_path / "myst_nb.py").write_text("raise ImportError('rotto')")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, [tmp_path, ROOT])))
    small_book(tmp_path, "uno")
    with pytest.raises(BookError, match="ImportError: rotto"):
        build_site(tmp_path, first=lambda: time.sleep(0.5))


@pytest.mark.slow
def test_differenze_shows_a_notebook_as_text(tmp_path, monkeypatch, capfd):
    def drawing(source, picture):
        cell = code(source)
        html = f'<img src="data:image/webp;base64,{picture}">'
        cell.outputs = [new_output("display_data", {"text/html": html})]
        save(tmp_path / "a.ipynb", cell)

    monkeypatch.chdir(tmp_path)
    drawing("x = 1", "AAAA")
    subprocess.run(["git", "init", "-q"], check=True)
    subprocess.run(["git", "add", "a.ipynb"], check=True)
    drawing("x = 2", "BBBB")
    assert main(["differenze", "--no-color", "a.ipynb"]) == 0
    diff = capfd.readouterr().out
    assert "\n-x = 1\n+x = 2\n" in diff
    assert "+> [immagini" in diff and "base64" not in diff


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


def test_the_version_is_the_changelogs(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    assert changelog.split("\n## ")[1].startswith(capsys.readouterr().out)


def fake_python(path, answer):
    """One that runs scripts, and gives `answer` when it is asked what it is."""
    run_script = f'exec "{sys.executable}" "$@"'
    path.write_text(f'#!/bin/sh\n[ "$1" = -c ] || {run_script}\necho {answer}\n')
    path.chmod(0o755)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (None, "non trovo"),
        ("3.9 linux-x86_64 0", "è Python 3.9"),
        ("3.15 linux-x86_64 0", "è Python 3.15"),
        ("3.13 win-arm64 0", "win-arm64"),
    ],
)
def test_make_refuses_a_python_without_wheels_before_pip(tmp_path, answer, cause):
    python = tmp_path / "python"
    if answer:
        fake_python(python, answer)
    (tmp_path / "tools").symlink_to(ROOT / "tools")
    for name in ("requirements.txt", "pyproject.toml"):
        (tmp_path / name).touch()
    command = ["make", "-f", ROOT / "Makefile", "book", f"PYTHON={python}"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode != 0
    assert cause in result.stderr.splitlines()[0]
    assert not (tmp_path / ".venv").exists()


def test_a_suitable_python_on_the_path_is_taken(tmp_path, monkeypatch, capsys):
    fake_python(tmp_path / "python3", "3.15 linux-x86_64 0")
    fake_python(tmp_path / "python3.12", "3.12 linux-x86_64 0")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert find_python.main([]) == 0
    assert capsys.readouterr().out == "python3.12\n"


def test_a_closed_pipe_ends_the_command_in_silence(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "generalizzare", "copia", tmp_path / "libro"]
    result = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert result.stderr == b""
