import json
import os
import re
from pathlib import Path

import nbformat
import pytest

from generalizzare import notebooks
from generalizzare.cli import main
from generalizzare.errors import BookError
from generalizzare.notebooks import execution
from generalizzare.notebooks.folding import fold
from generalizzare.notebooks.refresh import refresh
from tests.drafts import code, edit, notebook, save, text

NEWER = json.dumps(notebook() | {"metadata": {"generalizzare": {"formato": 99}}})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "JSON rovinato"),
        (b'{"cells": [', "JSON rovinato"),
        (b'{\n<<<<<<< HEAD\n"a": 1', "conflitto di git"),
        (b"\xff\xfe\x00", "UTF-8"),
        (b"[1, 2]", "nbformat 4"),
        (b'{"nbformat": 4, "nbformat_minor": 5, "cells": 3}', "struttura"),
        (NEWER.encode(), "più recente"),
    ],
)
def test_a_broken_file_gets_one_line(tmp_path, content, cause):
    path = tmp_path / "rotto.ipynb"
    path.write_bytes(content)
    with pytest.raises(BookError, match=f"rotto.ipynb.*{cause}") as error:
        notebooks.read(path)
    assert "\n" not in str(error.value)


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(28, "Disco pieno")])
def test_an_interrupted_write_leaves_the_old_file(tmp_path, monkeypatch, failure):
    def fail(_descriptor):
        raise failure

    path = save(tmp_path / "a.ipynb", text("Prima."))
    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises((KeyboardInterrupt, BookError)):
        save(path, text("Dopo."))
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def test_a_save_made_during_the_run_is_not_overwritten(tmp_path, monkeypatch):
    def run_while_the_reader_saves(content, path, show_progress):
        edit(path, "Prima.", "Dopo.")
        return notebook(*content.cells), {}

    path = save(tmp_path / "a.ipynb", text("Prima."))
    monkeypatch.setattr(execution, "run", run_while_the_reader_saves)
    with pytest.raises(BookError, match="modificato durante"):
        refresh(path)
    assert notebooks.read(path).cells[0].source == "Dopo."


@pytest.mark.slow
def test_a_dying_kernel_is_named_and_loses_nothing(tmp_path):
    path = save(tmp_path / "a.ipynb", text("Titolo"), code("import os; os._exit(1)"))
    before = path.read_bytes()
    with pytest.raises(BookError, match="cella 2: il kernel"):
        refresh(path)
    assert path.read_bytes() == before


@pytest.mark.slow
@pytest.mark.parametrize("name", ["format-1.json", "format-2.json"])
def test_a_stored_notebook_keeps_all_it_had(tmp_path, name):
    stored = Path(__file__).with_name(name)
    path = tmp_path / "a.ipynb"
    path.write_bytes(stored.read_bytes())
    assert main(["correggi", str(path)]) == 0
    old, new = nbformat.read(stored, 4), nbformat.read(path, 4)
    assert new.metadata.autore == old.metadata.autore
    assert new.metadata.generalizzare == {"formato": 3, "dati": []}
    for before, after in zip(old.cells, new.cells, strict=True):
        assert (after.id, bare(after.source)) == (before.id, before.source)
        before.metadata.pop("generalizzare", None)
        assert before.metadata.items() <= after.metadata.items()
    assert "Il 3%<!--@hastie2009-->." in new.cells[2].source
    edit(path, "1 / 8", "3 / 8")
    assert main(["correggi", str(path)]) == 1  # 0,125 has no source: it is not guessed
    assert "0,125" in notebooks.read(path).cells[1].source


def bare(source):
    return re.sub(r"\s*<!--.*?-->", "", source)


def test_a_migrated_solution_is_still_one_fold(tmp_path):
    cell = text("Vale 12.", tags=["soluzione"], generalizzare={"fonti": ["lontana"]})
    fold(cell)
    (migrated,) = notebooks.read(save(tmp_path / "a.ipynb", cell)).cells
    assert notebooks.unfolded(migrated) == "Vale 12.\n\n<!-- fonti: lontana -->"


def test_a_setting_gets_its_name_only_if_it_had_no_other_source(tmp_path):
    content = notebook(code("PUNTI = 20"), text("Con 20 punti, 30 prove e $m = 20$."))
    listing = f"{content.cells[0].id}/codice"
    ties = {
        "con _ punti": ["20", f"{listing} 0 0 1 ="],
        "_ prove": ["30", f"{listing} 1 0 1 =", f"{listing} 2 0 1 ="],
    }
    lines = {listing: ["PUNTI = 20", "PROVE = 30", "n = 30"]}
    legami = {"numeri": {content.cells[1].id: ties}, "righe": lines}
    content.metadata.generalizzare = {"formato": 2, "legami": legami}
    notebooks.write(tmp_path / "a.ipynb", content)
    migrated = notebooks.read(tmp_path / "a.ipynb").cells[1].source
    assert migrated == "Con 20<!--PUNTI--> punti, 30 prove e $m = 20$."


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: content["cells"][0].update(outputs=[], execution_count=1),
        lambda content: content.update(nbformat_minor=4),
        lambda content: content["cells"][0].pop("id"),
        lambda content: content["cells"][0].update(id=content["cells"][1]["id"]),
    ],
    ids=["markdown with outputs", "ids before 4.5", "no id", "one id twice"],
)
def test_what_editors_leave_behind_is_repaired(tmp_path, damage):
    content = json.loads(json.dumps(notebook(text("Titolo"), code("x = 1"))))
    damage(content)
    path = tmp_path / "a.ipynb"
    path.write_text(json.dumps(content))
    cells = notebooks.read(path).cells
    assert [cell.source for cell in cells] == ["Titolo", "x = 1"]
    assert len({cell.id for cell in cells}) == 2


def test_folding_twice_is_folding_once():
    hint = text("**Suggerimento.** $x$", tags=["suggerimento"])
    fold(hint)
    once = hint.source
    fold(hint)
    assert hint.source == once and once.startswith("<details>")
    assert notebooks.unfolded(hint) == "**Suggerimento.** $x$"


def test_a_hint_made_of_two_folds_keeps_both():
    steps = "\n\n".join(f"<details><summary>{n}</summary>x</details>" for n in "AB")
    hint = text(steps, tags=["suggerimento"])
    fold(hint)
    assert notebooks.unfolded(hint) == steps
