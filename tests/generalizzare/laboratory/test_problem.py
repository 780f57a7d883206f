import numpy as np
import pandas as pd
import pytest

from generalizzare.laboratory import pose_problem


@pytest.fixture
def table(rng):
    return pd.DataFrame(rng.normal(size=(60, 2)), columns=["x", "Prezzo"])


def pose(table, target="Prezzo", **options):
    return pose_problem(table, target, **options)


def said(problem):
    return {found.title: found for found in problem.findings}


def test_a_clean_table_passes_through_unchanged(table):
    before = table.copy()
    problem = pose(table)
    assert problem.X.equals(before[["x"]])
    assert problem.y.equals(before["Prezzo"])
    assert (problem.groups, problem.time, problem.findings) == (None, None, ())
    assert table.equals(before)


@pytest.mark.parametrize(
    ("values", "task", "classes", "doubt"),
    [
        (["a", "b"], None, {"a", "b"}, False),
        ([True, False], None, {"vero", "falso"}, False),
        ([0.5, 1.0], None, {"0.5", "1"}, False),
        ([1.0, 2.0, 10.0], None, {"1", "2", "10"}, True),
        ([1, 2, 3], "regressione", None, False),
        ([0.5, 1.0, 1.5], None, None, False),
        ([0.5, 1.0, 1.5], "classificazione", {"0.5", "1", "1.5"}, False),
        (range(11), None, None, False),
    ],
)
def test_the_task_is_deduced_or_forced(table, values, task, classes, doubt):
    problem = pose(table.assign(Prezzo=np.resize(values, 60)), task=task)
    assert (set(problem.y) if problem.classification else None) == classes
    assert ("Target con pochi valori" in said(problem)) == doubt


@pytest.mark.parametrize(("missing", "warning"), [(3, False), (4, True)])
def test_rows_without_target_are_left_out(table, missing, warning):
    table.loc[: missing - 1, "Prezzo"] = [np.inf, *[np.nan] * (missing - 1)]
    problem = pose(table)
    assert problem.X["x"].tolist() == table["x"][missing:].tolist()
    assert said(problem)["Righe incomplete"].warning == warning


def test_groups_and_times_stay_aligned_when_some_are_missing(table):
    table["g"] = [None, *range(1, 60)]
    table["t"] = ["2024-01", None, *(f"{2000 + i}-03" for i in range(2, 60))]
    problem = pose(table, group="g", time="t")
    assert problem.groups.tolist() == list(range(58))
    assert problem.table["t"].dt.year.tolist() == list(range(2002, 2060))
    assert list(problem.X) == ["x", "t"]
    assert list(pose(table, group="g", time="t", exclude="t").variables) == ["x"]


def test_a_class_needs_seven_rows(table):
    problem = pose(table.assign(Prezzo=["a"] * 46 + ["b"] * 7 + ["c"] * 6 + ["d"]))
    assert problem.y.tolist() == ["a"] * 46 + ["b"] * 7
    assert "«c», «d» (righe: 7)" in said(problem)["Classi troppo piccole"].text


def test_useless_columns_are_left_out_and_the_others_made_plain(table):
    table = table.assign(
        idPratica=range(60),
        nome=[f"n{i}" for i in range(60)],
        umidità=3 * np.arange(60),
        fissa="a",
        vuota=np.nan,
        spunta=["x", None] * 30,
        durata=pd.Timedelta(minutes=30) * np.arange(60),
        via=1.5 * np.arange(60),
    )
    problem = pose(table, exclude=["via"])
    assert list(problem.X) == ["x", "umidità", "spunta", "durata"]
    assert problem.X.iloc[1, 1:].tolist() == [3, "(mancante)", 0.5]
    assert "«idPratica», «nome»:" in said(problem)["Identificativi"].text
    assert "«fissa», «vuota»:" in said(problem)["Colonne vuote o costanti"].text


def test_row_numbers_with_gaps_are_left_out_and_a_dense_measure_is_not(rng):
    table = pd.DataFrame({"Prezzo": rng.normal(size=300)})
    table["n"] = rng.choice(2000, 300, replace=False)
    table["grammi"] = rng.choice(4000, 300)
    assert table["grammi"].nunique() > 0.95 * 300
    assert list(pose(table).X) == ["grammi"]


def test_a_date_becomes_days_and_calendar_categories(table):
    dates = pd.Series(pd.date_range("1970-01-02", periods=60, freq="36h"))
    problem = pose(table.assign(d=dates.mask(dates.index == 2)))
    assert problem.X.iloc[1, 1:].tolist() == [2.5, 1, 5, 12]
    assert np.isnan(problem.X.loc[2, "d"])


def test_copies_hide_no_identifier_and_go_on_request(table):
    twice = pd.concat([table.assign(id=range(60))] * 2)
    assert pose(twice).X.shape == (120, 1)
    assert pose(twice, drop_duplicates=True).X.equals(table[["x"]])


def test_a_sample_keeps_enough_of_a_rare_class(rng):
    table = pd.DataFrame({"x": rng.normal(size=2000), "y": np.arange(2000) < 8})
    problem = pose(table, "y", max_rows=50)
    assert sorted(problem.y.value_counts()) == [7, 43]
    assert len(problem.whole.y) == 2000


def test_a_large_table_is_sampled_in_order(table):
    table["x"] = np.arange(60) / 2
    problem = pose(table, max_rows=40)
    assert len(problem.y) == problem.X["x"].nunique() == 40
    assert problem.X["x"].is_monotonic_increasing
    assert problem.X["x"].max() > 20
    assert "misurare ne uso 40" in said(problem)["Tabella grande"].text
    assert pose(table, max_rows=60).findings == ()


@pytest.mark.parametrize(
    ("columns", "options", "words"),
    [
        ({}, {"target": "prezo"}, "`target`: .* Forse intendevi «Prezzo»"),
        ({}, {"target": None}, "`target`: scrivi il nome"),
        ({}, {"exclude": ["zzz"]}, "`exclude`: .* non esiste. Le colonne sono «x»"),
        ({}, {"exclude": ["Prezzo"]}, "toglilo da `exclude`"),
        ({}, {"exclude": ["x"]}, "Non resta nessuna colonna"),
        ({}, {"group": "x", "time": "x"}, "colonne diverse"),
        ({}, {"task": "boh"}, "`task`"),
        ({}, {"max_rows": 39}, "`max_rows`"),
        ({"Prezzo": [None] * 21 + [*range(39)]}, {}, "Troppo poche righe.* 39"),
        ({"Prezzo": np.nan}, {}, "è vuota"),
        ({"Prezzo": 1}, {}, "è costante"),
        ({"Prezzo": pd.date_range("2024", periods=60)}, {}, "contiene date"),
        ({"Prezzo": ["a", "b"] * 30}, {"task": "regressione"}, "servono numeri"),
        ({"Prezzo": ["a"] * 58 + ["b"] * 2}, {}, "pochi esempi di «b»"),
        ({}, {"task": "classificazione"}, "troppe classi"),
        ({"g": [1, 2, 3, 4] * 15}, {"group": "g"}, r"troppo pochi \(4\)"),
        ({"t": ["ieri", "oggi"] * 30}, {"time": "t"}, "testi come «ieri»"),
    ],
)
def test_what_cannot_work_is_refused_in_italian(table, columns, options, words):
    with pytest.raises(ValueError, match=words):
        pose(table.assign(**columns), **options)
