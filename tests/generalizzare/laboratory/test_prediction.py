"""New rows, as people save them, and the files that come out."""

import pickle
import re
import warnings

import numpy as np
import openpyxl
import pandas as pd
import pytest
from sklearn.base import clone

from generalizzare.laboratory import analyze, pose_problem
from generalizzare.laboratory.predict.export import as_file
from generalizzare.laboratory.predict.novelty import odd_predictions
from generalizzare.laboratory.predict.predictions import beside
from generalizzare.tables import TableWarning, read_table

pytestmark = pytest.mark.slow

HOSTILE = '<img src=x onerror="alert(1)">$^$ {{ 7*7 }}'


def flats(rows, seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"zona": rng.choice(["01", "10"], rows)})
    table["mq"] = rng.integers(40, 150, rows)
    table["prezzo"] = 1000 * table["mq"] + 50_000 * (table["zona"] == "10")
    return table.assign(prezzo=table["prezzo"] + rng.normal(0, 20_000, rows).round())


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    path = tmp_path_factory.mktemp("case") / "case.csv"
    flats(400, 0).to_csv(path, index=False)
    return path


@pytest.fixture(scope="module")
def analysis(source):
    return analyze(source, "prezzo")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("nuovi_vuoti", [82_000, 280_000, 280_000]),
        ("nuove_date", [284_000, 152_000, 122_000]),
        ("nuovi_codici", [229_000, 327_000]),
    ],
)
def test_blanks_dates_and_codes(cases, name, expected):
    a, new = analyze(cases / f"{name}_train.csv", "prezzo"), cases / f"{name}_righe.csv"
    made = a.predict(new)
    assert list(made) == ["previsione", "basso", "alto"]
    assert made["previsione"].tolist() == pytest.approx(expected, rel=0.025)
    assert a.model.predict(read_table(new)) == pytest.approx(made["previsione"])


def test_the_interval_holds_nine_similar_rows_in_ten_without_alarm(analysis):
    new = flats(3000, 1).query("40 < mq < 149")
    with warnings.catch_warnings(action="error"):
        made = analysis.predict(new)
    inside = new["prezzo"].between(made["basso"], made["alto"])
    assert inside.mean() == pytest.approx(0.9, abs=0.03)


def test_order_extra_columns_and_the_case_of_names_do_not_matter(analysis):
    plain = analysis.predict(b"zona,mq\n01,80\n10,90\n")
    untidy = analysis.predict(b"note;MQ;Zona\nx;80;1\n;90;10\n")
    pd.testing.assert_frame_equal(plain, untidy)


def test_a_code_for_missing_holds_in_the_new_file_too(source):
    a = analyze(source, "prezzo", reading={"missing": [-999]})
    with pytest.warns(TableWarning, match="celle vuote"):
        made = a.predict(b"zona,mq\n01,-999\n01,\n")
    assert made["previsione"].nunique() == 1


def test_a_missing_column_is_named(analysis):
    with pytest.raises(ValueError, match="manca «mq»"):
        analysis.predict(pd.DataFrame({"zona": ["01"]}))


def test_what_is_new_is_reported(analysis, warned):
    odd = pd.DataFrame({"zona": ["77", "01", "01", "01"], "mq": [80, 400, None, "boh"]})
    with pytest.warns(TableWarning, match="«77»"):
        made = analysis.predict(odd)
    assert made.notna().all(axis=None)
    said = warned(made.attrs["findings"])
    assert "«zona» («77»; una riga)" in said["Categorie mai viste"]
    assert "«mq» (una riga, fuori da 40 – 149)" in said["Valori mai visti"]
    assert "«boh»" in said["Celle non lette"]
    assert "«mq»" in said["Celle vuote mai viste"]
    for part, name in [("mq > 100", "«mq»"), ("zona == '01'", "«zona»")]:
        with pytest.warns(TableWarning, match=f"diversamente in {name}"):
            analysis.predict(flats(200, 2).query(part))


def test_the_model_is_an_ordinary_pipeline_fitted_on_all_rows(analysis, source):
    table = read_table(source)
    expected = analysis.model.predict(table)
    assert pickle.loads(pickle.dumps(analysis.model)).predict(table) == pytest.approx(
        expected
    )
    again = clone(analysis.model).fit(table, table["prezzo"])
    assert again.predict(table) == pytest.approx(expected)


def test_the_files_open_in_italian_excel_and_run_no_formula(analysis, tmp_path):
    new = pd.DataFrame({"zona": ["01"], "mq": 80.5, "=x": "=1+1", "previsione": -2})
    new["il"] = pd.Timestamp("2024-03-01")
    made = analysis.predict(new, to=tmp_path / "p.csv")
    head, row = (tmp_path / "p.csv").read_bytes().decode().splitlines()
    assert head == "\ufeffzona;mq;'=x;previsione;il;previsione (modello);basso;alto"
    assert row.startswith(f"01;80,5;'=1+1;-2;01/03/2024;{made.iloc[0, 0]:.0f};")

    analysis.predict(new, to=tmp_path / "p.xlsx")
    names, cells = openpyxl.load_workbook(tmp_path / "p.xlsx").active.rows
    assert [cell.value for cell in cells[:5]] == new.iloc[0].tolist()
    assert names[2].data_type == cells[2].data_type == "s"


def test_every_row_comes_back_as_it_was_written(analysis, tmp_path):
    rows = ["01;80;12 €;2024-03-01T10:00+01:00", "10;60;-3,50 €;", "Totale;140;8,50 €;"]
    new = "\n".join(["zona;mq;spese;quando", *rows]).encode()
    with pytest.warns(TableWarning, match="«Totale»"):
        analysis.predict(new, to=tmp_path / "p.csv")
    lines = (tmp_path / "p.csv").read_text("utf-8-sig").splitlines()[1:]
    assert [line.rsplit(";", 3)[0] for line in lines] == rows


def test_another_unit_is_named_with_its_cause(analysis):
    with pytest.warns(TableWarning, match="«mq».*unità di misura"):
        analysis.predict(pd.DataFrame({"zona": ["01"], "mq": [800_000]}))


def test_a_percentage_saved_as_a_fraction_gives_the_same_predictions(cases):
    a = analyze(cases / "sconti.xlsx", "Pezzi")
    for new in "sconti_nuove.xlsx", "sconti_nuove.ods":
        with pytest.warns(TableWarning, match="«Sconto»"):
            made = a.predict(cases / new)
        assert made["previsione"].tolist() == pytest.approx([278, 362, 288], abs=3)


def test_dates_saved_in_another_locale_are_questioned(cases):
    with pytest.warns(TableWarning, match="«Giorno».*mese"):
        analyze(cases / "giorni.csv", "y").predict(cases / "giorni_nuove.csv")


@pytest.mark.filterwarnings("ignore::generalizzare.tables.TableWarning")
def test_intervals_follow_the_difficulty_of_the_row(cases):
    new = read_table(cases / "margine_nuove.csv")
    made = analyze(cases / "margine.csv", "margine").predict(new)
    inside = new["margine"].between(made["basso"], made["alto"])
    assert inside.groupby(pd.qcut(new["vendite"], 5)).mean().between(0.8, 0.97).all()


def test_no_input_is_overwritten(analysis, source, tmp_path):
    new = tmp_path / "nuove.csv"
    new.write_text("zona,mq\n01,80\n")
    before = source.read_bytes(), new.read_bytes()
    for path in (source, tmp_path / ".." / tmp_path.name / "nuove.csv"):
        with pytest.raises(ValueError, match="non lo sovrascrivo"):
            analysis.predict(new, to=path)
    with pytest.raises(ValueError, match="non lo sovrascrivo"):
        analysis.report(source)
    assert (source.read_bytes(), new.read_bytes()) == before


def test_classes_keep_their_type_and_come_with_probabilities(noise):
    table = noise().assign(y=lambda t: (t.a + t.y > 0).astype(int))
    made = analyze(table, "y").predict(table)
    assert list(made) == ["previsione", "probabilità 0", "probabilità 1"]
    assert made.iloc[:, 1:].sum(axis=1).tolist() == pytest.approx([1] * 200)
    assert (made["previsione"] == table["y"]).mean() > 0.7


def test_any_dataframe_goes_through_and_is_left_as_it_was(noise, rng, tmp_path):
    table = noise().assign(y=lambda t: t.y + 2 * t.a).set_axis(["riga"] * 200)
    table[0] = pd.Categorical(rng.choice([1, 2, 3], 200))
    table["n"] = pd.array(rng.choice([1, 2, None], 200), dtype="Int64")
    table["ok"] = pd.array(rng.choice([True, False, None], 200), dtype="boolean")
    table["durata"] = pd.to_timedelta(rng.integers(999, size=200), unit="m")
    table["quando"] = pd.Timestamp("2020", tz="Europe/Rome") + 99 * table["durata"]
    table["misto"] = rng.choice(np.array([1, "a", None], object), 200)
    table["rada"] = [1.0] + [np.nan] * 199
    before = table.copy()
    a = analyze(table, "y")
    assert a.verdict == "imparato"
    for name in ("p.csv", "p.xlsx"):
        assert a.predict(table, to=tmp_path / name).index.equals(table.index)
    assert table.equals(before)


def test_the_report_of_a_regression_says_it_all_in_order(analysis, tmp_path):
    page = analysis.report(tmp_path / "r.html").read_text("utf-8")
    assert re.findall("<h2[^>]*>(.*?)</h2>", page) == [
        "Verdetto: il modello ha imparato qualcosa.",
        "Avvisi",
        "Il file e le impostazioni",
        "Come sono state divise le righe",
        "Quanto sbaglia",
        "Su quali colonne si regge",
        "Dove sbaglia",
    ]
    assert "case.csv" in page
    relied = page.partition("Colonna rimescolata")[2]
    assert re.findall('row">(.*?)<', relied)[:2] == ["mq", "zona"]
    assert not re.search('(src|href)="(?!data:|#)', page)


@pytest.mark.parametrize("signal", [2, 0])
def test_in_the_report_of_classes_the_readers_text_stays_text(noise, tmp_path, signal):
    table = noise()
    table["y"] = np.where(signal * table["a"] + table["y"] > 1, HOSTILE, "no")
    a = analyze(table.rename(columns={"a": HOSTILE, "y": f"y{HOSTILE}"}), f"y{HOSTILE}")
    page = a.report(tmp_path / "r.html").read_text("utf-8")
    for html in (page, a._repr_html_()):
        assert "<img src=x" not in html
        assert "&lt;img src=x" in html
        assert "{{ 7*7 }}" in html
    matrix = page.partition("vera ↓")[2].partition("</table>")[0]
    assert sum(map(int, re.findall(r">(\d+)</td>", matrix))) == 40
    assert ("La scelta della soglia" in page) == bool(signal)


def test_above_max_rows_the_model_still_learns_from_every_row(rng):
    table = pd.DataFrame({"x": rng.normal(size=3000), "zona": "centro"})
    table.loc[:9, "zona"] = "mare"
    table["y"] = table["x"] + 5 * (table["zona"] == "mare") + rng.normal(size=3000)
    a = analyze(table, "y", max_rows=60)
    made = a.predict(pd.DataFrame({"x": [0.0], "zona": "mare"}))
    assert made["previsione"][0] > 2
    assert made.attrs["findings"] == ()


def test_a_value_just_past_the_old_ones_is_no_news(analysis):
    with warnings.catch_warnings(action="error"):
        analysis.predict(b"zona,mq\n01,38\n10,152\n")


@pytest.mark.parametrize("cells", [("800000", "900000"), ("boh", "mah")])
def test_one_cause_gives_one_warning(analysis, cells):
    new = "zona,mq\n01,{}\n10,{}\n".format(*cells).encode()
    with pytest.warns(TableWarning, match="«mq»"):
        assert len(analysis.predict(new).attrs["findings"]) == 1


def test_a_workbook_keeps_its_number_formats(analysis, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["zona", "mq", "spese", "sconto"])
    book.active.append(["01", 80, 12, 0.07])
    book.active["C2"].number_format = '#,##0.00 "€"'
    book.active["D2"].number_format = "0.0%"
    book.active.append(["01", 90, 15, 0.5])
    book.active["C3"].number_format, book.active["D3"].number_format = '0 "€"', "0%"
    book.save(tmp_path / "n.xlsx")
    analysis.predict(tmp_path / "n.xlsx", to=tmp_path / "p.xlsx")
    written = openpyxl.load_workbook(tmp_path / "p.xlsx").active
    for row in 2, 3:
        assert [(c.value, c.number_format) for c in written[row][:4]] == [
            (c.value, c.number_format) for c in book.active[row]
        ]


def test_booleans_and_headings_come_back_as_they_were_written(analysis, tmp_path):
    rows = [
        ("zona", "mq", "box", "nota", "nota", None, "su due\nrighe", 2024),
        ("01", 80, True, "a", "b", "c", "d", "e"),
        ("10", 90, False, "f", "g", "h", "i", "l"),
    ]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "n.xlsx")
    for name in "p.xlsx", "p.csv":
        analysis.predict(tmp_path / "n.xlsx", to=tmp_path / name)
    written = openpyxl.load_workbook(tmp_path / "p.xlsx").active
    assert [row[:-3] for row in written.values] == rows
    assert written["C2"].data_type == "b"
    text = (tmp_path / "p.csv").read_text("utf-8-sig")
    assert text.startswith('zona;mq;box;nota;nota;;"su due\nrighe";2024;previsione;')
    assert "\n01;80;VERO;a;" in text


def test_a_code_in_a_column_that_the_model_ignores_is_no_news(analysis):
    rows = b"zona,mq,piano\n01,80,1\n10,90,2\n10,70,-999\n"
    assert analysis.predict(rows).attrs["findings"] == ()


def test_the_question_on_one_variable_has_a_step_for_each_answer(analysis, source):
    yes, predict, no, exclude = str(analysis).splitlines()[-4:]
    assert yes.startswith("Se conoscerai «mq» in tempo")
    assert predict == f"  analyze({str(source)!r}, 'prezzo').predict(NUOVE)"
    assert no.startswith("Se non conoscerai «mq» in tempo")
    assert exclude == f"  analyze({str(source)!r}, 'prezzo', exclude=['mq'])"


@pytest.mark.parametrize("sign", [1, -1])
def test_a_prediction_of_a_sign_never_seen_is_named(rng, sign):
    table = pd.DataFrame({"t": np.linspace(0, 30, 200), "z": rng.normal(size=200)})
    table["y"] = (72 - 0.3 * (table.t - 15) ** 2 + rng.normal(0, 3, 200)).abs()
    a = analyze(table.assign(y=sign * table.y).sample(frac=1, random_state=0), "y")
    with pytest.warns(TableWarning, match="«y» va da .* per una riga"):
        made = a.predict(pd.DataFrame({"t": [15.0, 32.0], "z": 0.0}))
    assert (sign * made["previsione"]).tolist() == pytest.approx([72, -14], abs=3)
    assert made["previsione"].between(made["basso"], made["alto"]).all()
    assert made["basso"][1] < 0 < made["alto"][1]


def test_only_a_trend_may_take_predictions_beyond_the_targets_seen(noise):
    table = noise().assign(t=range(200), y=lambda t: t.y + 10)
    far = pd.Series([10.0, 500.0])
    for time in None, "t":
        (found,) = odd_predictions(pose_problem(table, "y", time=time), far)
        assert "una riga il modello prevede «500»" in found.text
    rising = pose_problem(table.assign(y=table.y + table.t), "y", time="t")
    assert odd_predictions(rising, far) == []
    assert odd_predictions(rising, -far)


def test_a_prediction_is_told_apart_from_the_range_that_it_leaves(noise):
    problem = pose_problem(noise().assign(y=np.linspace(1000.1, 1000.9, 200)), "y")
    (found,) = odd_predictions(problem, pd.Series([1001.3]))
    assert "da 1.000,1 a 1.000,9, ma per una riga il modello prevede «1.001,3»" in (
        found.text
    )


@pytest.mark.parametrize("name", ["mq", "zona"])
def test_new_blanks_are_said_once(analysis, warned, name):
    new = flats(100, 3)
    new[name] = new[name].where(new.index % 5 < 2)
    with pytest.warns(TableWarning):
        said = warned(analysis.predict(new).attrs["findings"])
    assert list(said) == ["Celle vuote mai viste"]


def test_more_blanks_than_before_are_not_blamed_on_the_median(noise):
    table = noise(100).assign(a=lambda t: t.a.where(t.index >= 10))
    with pytest.warns(TableWarning, match="«a» .le celle vuote passano da 10% a 60%"):
        analyze(table, "y").predict(table.assign(a=table.a.where(table.index >= 60)))


def test_tiny_predictions_keep_their_digits_and_have_no_exponent():
    result = pd.DataFrame({"previsione": [6.123e-12], "basso": 5e-12, "alto": 7e-12})
    sheet = as_file(beside(pd.DataFrame({"a": [1.5]}), result), ".csv")
    assert sheet.endswith(b"1,5;0,000000000006123;0,000000000005;0,000000000007\r\n")


def test_a_target_in_percent_is_predicted_in_percent(tmp_path):
    table = flats(200, 0)
    table["resa"] = [f"{price / 1e4:.1f}%" for price in table.pop("prezzo")]
    analysis = analyze(table.to_csv(index=False).encode(), "resa")
    new = b"zona,mq\n01,100\n10,60\n"
    points = analysis.predict(new, to=tmp_path / "o.xlsx")["previsione"][0]
    cell = openpyxl.load_workbook(tmp_path / "o.xlsx").active["C2"]
    assert points == pytest.approx(10, abs=1)
    assert cell.value == pytest.approx(points / 100, abs=1e-4)
    assert "%" in cell.number_format
