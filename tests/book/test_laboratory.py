"""Lesson 14 with only its settings changed; `analyze` has its own tests."""

import re

import numpy as np
import pandas as pd
import pytest

from generalizzare import notebooks
from generalizzare.laboratory import analyze
from generalizzare.notebooks.execution import execute
from generalizzare.tables import read_table
from lib.data import load_corolla
from tests.shelf import BOOK
from tools import make_sample

LABORATORY = BOOK / "14-i-tuoi-dati.ipynb"
LEARNED = "Verdetto: il modello ha imparato qualcosa."


def shown(notebook, kind):
    outputs = [o for cell in notebooks.code_cells(notebook) for o in cell.outputs]
    return "\n".join(output.get("data", {}).get(kind, "") for output in outputs)


@pytest.fixture
def run(tmp_path):
    """Save a table as Italian Excel would, and run the notebook on it."""

    def run(table, **settings):
        path = tmp_path / "i miei dati.csv"
        table.to_csv(path, sep=";", decimal=",", float_format="%.4f", index=False)
        notebook = notebooks.read(LABORATORY)
        code = notebooks.code_cells(notebook)
        (cell,) = (cell for cell in code if "impostazioni" in notebooks.tags(cell))
        for name, value in ({"FILE": str(path), "TARGET": "y"} | settings).items():
            line = re.search(rf"^{name} = .*$", cell.source, re.MULTILINE)[0]
            cell.source = cell.source.replace(line, f"{name} = {value!r}")
        result = execute(notebook, LABORATORY)
        assert shown(result, "text/html").count('class="gz-figure') == 6
        assert not re.search(r"\b(nan|inf)\b", shown(result, "text/plain"))
        return path, shown(result, "text/plain"), shown(result, "text/html")

    return run


def noise(rng, rows):
    return pd.DataFrame(rng.normal(size=(rows, 3)), columns=["a", "b", "y"])


@pytest.mark.slow
def test_on_classes_in_time_the_lesson_says_what_analyze_says(run, rng, tmp_path):
    table = noise(rng, 480)
    table["negozio"] = np.tile(np.arange(40), 12)
    table["mese"] = np.repeat([f"2024-{month:02}" for month in range(1, 13)], 40)
    table["y"] = np.where(table["a"] + 0.5 * table["y"] > 0, "<i>alto", "$^$")
    table.loc[0, "negozio"] = table.loc[1, "mese"] = None
    files = {
        "PREVISIONI": str(tmp_path / "p.csv"),
        "RELAZIONE": str(tmp_path / "r.html"),
    }
    table = table.rename(columns={"a": r"<b>$\x{$ 価"})
    path, text, html = run(table, GRUPPO="negozio", TEMPO="mese", **files)
    assert str(analyze(path, "y", group="negozio", time="mese")) in text
    for words in (LEARNED, "«i miei dati.csv»", "righe future di gruppi mai visti"):
        assert words in text
    assert "&lt;i&gt;alto" in html
    assert not re.search("<[bi]>", html)
    assert "probabilità <i>alto" in read_table(tmp_path / "p.csv")
    assert LEARNED in (tmp_path / "r.html").read_text("utf-8")


@pytest.mark.slow
def test_on_noise_the_lesson_runs_to_the_end_and_writes_no_file(run, rng):
    before = set(BOOK.iterdir())
    _, text, _ = run(noise(rng, 60))
    assert "Verdetto: il modello non ha imparato nulla." in text
    assert set(BOOK.iterdir()) == before


def test_the_stored_verdict_on_the_corollas():
    assert LEARNED in shown(notebooks.read(LABORATORY), "text/plain")


@pytest.mark.filterwarnings("ignore::generalizzare.tables.TableWarning")
def test_the_sample_file_is_current_and_holds_the_corollas():
    assert make_sample.SAMPLE.read_bytes() == make_sample.sample()
    table, cars = read_table(make_sample.SAMPLE), load_corolla()
    assert list(table) == list(make_sample.HEADERS.values())
    for name in make_sample.UNITS:
        assert table[make_sample.HEADERS[name]].tolist() == cars[name].tolist()
