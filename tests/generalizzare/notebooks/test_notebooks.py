import json
import os
from pathlib import Path

import pytest

from generalizzare import notebooks
from generalizzare.errors import BookError
from generalizzare.notebooks import execution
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
    def run_while_the_reader_saves(content, path):
        edit(path, "Prima.", "Dopo.")
        return notebook(*content.cells)

    path = save(tmp_path / "a.ipynb", text("Prima."))
    monkeypatch.setattr(execution, "execute", run_while_the_reader_saves)
    with pytest.raises(BookError, match="modificato durante"):
        refresh(path)
    assert notebooks.read(path).cells[0].source == "Dopo."


def test_a_dying_kernel_is_named_and_loses_nothing(tmp_path):
    path = save(tmp_path / "a.ipynb", text("Titolo"), code("import os; os._exit(1)"))
    before = path.read_bytes()
    with pytest.raises(BookError, match="cella 2: il kernel"):
        refresh(path)
    assert path.read_bytes() == before


def test_a_notebook_of_format_1_is_refreshed_with_all_its_tags_and_metadata(tmp_path):
    stored = Path(__file__).with_name("format-1.json")
    path = tmp_path / "a.ipynb"
    path.write_bytes(stored.read_bytes())
    assert refresh(path)
    old, new = notebooks.read(stored), notebooks.read(path)
    assert new.metadata.autore == old.metadata.autore
    for before, after in zip(old.cells, new.cells, strict=True):
        assert (after.id, after.source) == (before.id, before.source)
        assert all(
            after.metadata[key] == value for key, value in before.metadata.items()
        )
