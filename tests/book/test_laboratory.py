"""The laboratory, run whole on small tables with only its settings changed."""

import re

import numpy as np
import pandas as pd
import pytest

from generalizzare import notebooks
from generalizzare.errors import BookError
from generalizzare.notebooks.execution import execute
from generalizzare.notebooks.stored_outputs import faults
from generalizzare.tables import read_table
from lib.data import load_corolla
from tests.shelf import BOOK
from tools import make_sample

LABORATORY = BOOK / "14-i-tuoi-dati.ipynb"
LEARNED = "Verdetto: il modello ha imparato qualcosa."
NOTHING = "Verdetto: il modello non ha imparato nulla."
SUSPECT = "Verdetto: troppo bello per fidarsi."
UNCONFIRMED = "Verdetto: il test non conferma."

TEST_IS_APART = """
for a, b in [*fold, (lavoro, test)]:
    assert not set(a) & set(b)
    assert gruppi is None or not set(gruppi.iloc[a]) & set(gruppi.iloc[b])
    assert tempi is None or tempi.iloc[a].max() < tempi.iloc[b].min()
assert all({*a, *b} <= set(lavoro) for a, b in fold)
"""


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
        code[-1].source += TEST_IS_APART
        result = execute(notebook, LABORATORY)
        widget = "contiene un widget che non esiste più"
        assert {fault for _, fault in faults(result)} <= {widget}
        assert shown(result, "text/html").count("gz-figure") == 6
        assert not re.search(r"\b(nan|inf)\b", shown(result, "text/plain"))
        return shown(result, "text/plain"), shown(result, "text/html")

    return run


def noise(rng, rows):
    return pd.DataFrame(rng.normal(size=(rows, 3)), columns=["a", "b", "y"])


def test_an_untidy_regression_is_learned_and_its_text_stays_text(run, rng):
    table = noise(rng, 400)
    town = rng.integers(40, size=400)
    table["y"] = 0.3 * table["y"] + table["a"] + rng.normal(size=40)[town]
    table["comune"] = [f"comune {i}" for i in town]
    table["colore"] = [f"raro {i}" for i in range(10)] + ["blu", None] * 195
    table["ritiro"] = pd.Timestamp("2024") + pd.to_timedelta(town % 20, unit="D")
    table = table.assign(id=range(400), fissa=1, vuota=None, dopo=table["y"])
    table.loc[::9, "a"] = np.nan
    table.loc[:4, "y"] = np.nan
    target = r"<b>$\x{$ 価"
    table = table.rename(columns={"y": target, "a": "<i>$^$"})
    text, html = run(table, TARGET=target, ESCLUDI=["dopo"], MASSIMO_RIGHE=300)
    assert LEARNED in text
    # Without the towns, more than half of the error would remain.
    assert int(re.search(r"il modello fa (\d+)", text)[1]) < 40
    for words in ("Righe senza target", "ne uso 300", "fuori «id»", "«fissa»"):
        assert words in text
    assert "&lt;b&gt;" in html
    assert not re.search("<[bi]>", html)


def test_three_classes_are_learned_and_a_class_of_two_is_left_out(run, rng):
    table = noise(rng, 150)
    score = table["a"] + 0.5 * table["y"]
    table["y"] = np.select([score < -0.5, score > 0.5], ["$^$", "<i>alto"], "medio")
    table.loc[:1, "y"] = "refuso"
    text, html = run(table.sort_values("y"))
    assert LEARNED in text
    for words in ("fuori «refuso»", "Righe ordinate", "Risposte giuste"):
        assert words in text
    assert "<i>" not in html


def test_an_idle_column_of_many_values_does_not_drown_many_classes(run, rng):
    table = noise(rng, 260)
    score = table["a"] + 0.3 * table["y"]
    table["y"] = pd.qcut(score, 10, labels=list("ABCDEFGHIJ"))
    table["marca"] = [f"marca {i}" for i in rng.integers(35, size=260)]
    text, _ = run(table)
    assert LEARNED in text


def test_recognising_the_groups_is_not_learning(run, rng):
    patients = noise(rng, 40).assign(paziente=[f"P{i}" for i in range(40)])
    table = patients.loc[patients.index.repeat(5)].reset_index(drop=True)
    table[["a", "b", "y"]] += 0.02 * noise(rng, 200)
    text, _ = run(table, GRUPPO="paziente")
    assert NOTHING in text
    assert "vale per gruppi mai visti" in text


def test_a_rule_that_stops_holding_fails_the_test_on_the_future(run, rng):
    table = noise(rng, 240)
    table["data"] = pd.date_range("2024-01-01", periods=120).repeat(2)
    table["y"] = 0.5 * table["y"] + table["a"] * np.where(table.index < 200, 1, -1)
    text, _ = run(table.sample(frac=1, random_state=rng), TEMPO="data")
    assert UNCONFIRMED in text
    assert "vale per righe future." in text


def test_the_future_of_new_groups_is_learned(run, rng):
    table = noise(rng, 480)
    table["negozio"] = np.tile(np.arange(40), 12)
    table["mese"] = np.repeat([f"2024-{month:02}" for month in range(1, 13)], 40)
    table["y"] = (table["a"] + 0.5 * table["y"] > 0).astype(int)
    table.loc[0, "negozio"] = table.loc[1, "mese"] = None
    text, _ = run(table, GRUPPO="negozio", TEMPO="mese")
    assert LEARNED in text
    for words in ("righe future di gruppi mai visti", "senza gruppo", "senza tempo"):
        assert words in text


def test_a_leak_is_named_and_the_verdict_does_not_trust_it(run, rng):
    table = noise(rng, 150)
    text, _ = run(table.assign(iva=0.22 * table["y"] + 0.03 * table["a"]))
    assert SUSPECT in text
    assert "«y» basta «iva»" in text


def test_nothing_is_learned_from_noise(run, rng):
    text, _ = run(noise(rng, 150))
    assert NOTHING in text


def test_nothing_is_learned_from_a_common_class(run, rng):
    text, _ = run(noise(rng, 120).assign(y=rng.permutation([0] * 108 + [1] * 12)))
    assert NOTHING in text
    assert "Classi rare" in text


def test_a_misspelt_target_stops_with_a_suggestion(run, rng):
    with pytest.raises(BookError, match="Forse intendevi «Prezzo»"):
        run(noise(rng, 50), FILE=r"book\corolla.csv", TARGET="prezo")


def test_the_stored_verdict_on_the_corollas():
    assert LEARNED in shown(notebooks.read(LABORATORY), "text/plain")


@pytest.mark.filterwarnings("ignore::generalizzare.tables.TableWarning")
def test_the_sample_file_is_current_and_holds_the_corollas():
    assert make_sample.SAMPLE.read_bytes() == make_sample.sample()
    table, cars = read_table(make_sample.SAMPLE), load_corolla()
    assert list(table) == list(make_sample.HEADERS.values())
    for name in make_sample.UNITS:
        assert table[make_sample.HEADERS[name]].tolist() == cars[name].tolist()
