import datetime
import io
import zipfile
from pathlib import Path

import pandas as pd
import pytest

from generalizzare.tables import table_report
from generalizzare.tables.opening import workbook

SHEET = "xl/worksheets/sheet1.xml"


def edited(data, old, new):
    buffer = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        assert old in source.read(SHEET)
        for name in source.namelist():
            content = source.read(name)
            target.writestr(name, content.replace(old, new))
    return buffer.getvalue()


def test_typed_cells_text_numbers_and_a_title(read, xlsx):
    rows = [
        ["Listino"],
        [],
        ["peso", "prezzo", "data", "quota", "cap", "nuovo"],
        [1.644, "1.234,5 €", datetime.date(2024, 2, 1), 0.125, 184, True],
        [2.125, 1.125, datetime.datetime(2024, 3, 2, 8), 0.07, 20121, False],
    ]
    formats = {"D4": "0.0%", "D5": "0%", "E4": "00000", "E5": "00000"}
    assert read(xlsx(formats, Dati=rows)).to_dict("list") == {
        "peso": [1.644, 2.125],
        "prezzo": [1234.5, 1.125],
        "data": [pd.Timestamp("2024-02-01"), pd.Timestamp("2024-03-02 08:00")],
        "quota": [12.5, 7],
        "cap": ["00184", "20121"],
        "nuovo": [True, False],
    }


def test_typed_numbers_say_nothing_about_text_numbers(read, xlsx):
    table = read(xlsx(Dati=[["x"], [2.5], ["1.644"]]), warns="ambiguo")
    assert table["x"].tolist() == [2.5, 1644]


def test_sheets(read, xlsx):
    data = xlsx(Vuoto=[], Uno=[["a"], [1]], Due=[["b"], [2]])
    assert read(data, warns="sheet='Uno'").columns.tolist() == ["a"]
    assert read(data, sheet="Due")["b"][0] == read(data, sheet=3)["b"][0] == 2
    with pytest.raises(ValueError, match="«Uno», «Due»"):
        read(data, sheet="Tre")
    with pytest.raises(ValueError, match="vuoto"):
        read(data, sheet=1)


def test_formulas_give_their_saved_result_or_are_reported(read, xlsx):
    data = xlsx(Dati=[["a", "b"], [1, 5], [2, "=A3*2"]])
    table = read(data, warns="Formule senza un risultato")
    assert table_report(table).unread.to_numpy().tolist() == [[3, "B", "=A3*2"]]
    saved = edited(data, b"</f>", b"</f><v>4</v>")
    assert read(saved)["b"].tolist() == [5, 4]


def test_other_archives_and_damaged_files(read, xlsx):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("dati.csv", "a;b")
    with pytest.raises(ValueError, match="non un xlsx"):
        read(buffer.getvalue())
    data = xlsx(Dati=[["a"], [1]])
    for damaged in (data[:200], edited(data, b"</sheetData>", b"")):
        with pytest.raises(ValueError, match="danneggiato"):
            read(damaged)


def test_a_workbook_that_expands_hugely(read, xlsx, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_BYTES", 10**6)
    data = edited(
        xlsx(Dati=[["a"], [1]]), b"<sheetData>", b"<sheetData>" + b" " * 10**6
    )
    assert len(data) < 10**4
    with pytest.raises(ValueError, match="decompresso"):
        read(data)


def test_a_cover_sheet_is_passed_over(read, xlsx):
    data = xlsx(Leggimi=[["Esportato oggi"]], Dati=[["a", "b"], [1, 2]])
    assert read(data, warns="sheet='Dati'").shape == (1, 2)


def test_merged_cells(read, xlsx):
    rows = [["Aria"], ["Zona", "PM10", None], [None, "min", "max"]]
    rows += [["Pianura", 1, 31], [None, 2, 27], [None, 4, 9]]
    ranges = "".join(
        f'<mergeCell ref="{r}"/>' for r in ("A1:C1", "A2:A3", "B2:C2", "A4:A5")
    )
    end = f"</sheetData><mergeCells>{ranges}</mergeCells>".encode()
    table = read(edited(xlsx(Dati=rows), b"</sheetData>", end))
    assert table.columns.tolist() == ["Zona", "PM10 min", "PM10 max"]
    assert table["Zona"].fillna("").tolist() == ["Pianura", "Pianura", ""]


def test_escaped_line_ends(read, xlsx):
    table = read(xlsx(Dati=[["a_x000D_\nb", "n"], ["c_x000D_\nd", "5_x000D_"]]))
    assert table.to_dict("list") == {"a b": ["c\nd"], "n": [5]}


@pytest.mark.parametrize("name", ["listino.xls", "listino.ods"])
def test_other_workbooks(read, name):
    assert read(Path(__file__).with_name(name)).to_dict("list") == {
        "città": ["Forlì", "Cantù"],
        "peso": [1.644, 2.125],
        "n": [3, 0],
        "data": [pd.Timestamp("2024-02-01"), pd.Timestamp("2024-03-02")],
    }


def test_the_sheet_that_has_the_columns(read, xlsx):
    legend = [["Variabile", "Significato"], ["x", "una misura"], ["y", "il risultato"]]
    data = xlsx(Legenda=legend, Dati=[["Titolo"], ["x", "y"], [1, 2], [3, 4]])
    table = read(data, columns_needed=["y"])
    assert table["y"].tolist() == [2, 4]
    assert read(data, like=table[["x"]])["x"].tolist() == [1, 3]


@pytest.mark.parametrize(
    "dollars", ['"$"#,##0.00', "[$$-409]#,##0;[Red]-[$$-409]#,##0", "#,##0\\ [$USD]"]
)
@pytest.mark.parametrize("euros", ['#,##0.00 "€"', "_-* #,##0\\ [$€-410]_-"])
def test_a_currency_in_the_format_counts_as_written(read, xlsx, euros, dollars):
    def priced(style):
        return xlsx({"A2": style, "A3": style}, Dati=[["p", "n"], [-1.125, 1], [7, 2]])

    old = read(priced(euros))
    assert old.p.tolist() == [-1.125, 7]
    with pytest.raises(ValueError, match=r"«p».*«€»"):
        read(priced(dollars), like=old)
    padded = "_-* #,##0.00\\ _€_-"  # only the room that the sign would take
    assert read(priced(padded), like=read(priced(dollars))).p.tolist() == [-1.125, 7]


def test_a_unit_in_the_format_is_converted(read, xlsx):
    old = read("peso;n\n1,5 kg;1\n2 kg;2\n")
    new = xlsx(
        {"A2": '0 "g"', "A3": "0\\ \\g"}, Dati=[["peso", "n"], [1200, 1], [2500, 2]]
    )
    assert read(new, like=old).peso.tolist() == [1.2, 2.5]


@pytest.mark.parametrize(
    "style", ['0" lb"', '#,##0 "k€"', "[$R$-416] 0", "0 [$zł-415]"]
)
def test_an_unknown_unit_in_the_format_counts_as_written(read, xlsx, style):
    new = xlsx({"A2": style, "A3": style}, Dati=[["p", "n"], [22, 1], [33, 2], [4, 3]])
    assert read(new).p.tolist() == [22, 33, 4]
    with pytest.raises(ValueError, match=r"«p».*«kg»"):
        read(new, like=read("p;n\n10 kg;1\n20 kg;2\n"))


def test_a_format_that_shows_thousands_does_not_give_the_value_its_unit(read, xlsx):
    style = '0.0, "kg"'  # 1200 is shown as 1.2 kg
    new = xlsx({"A2": style, "A3": style}, Dati=[["p", "n"], [1200, 1], [2500, 2]])
    assert read(new, like=read("p;n\n900 g;1\n2000 g;2\n")).p.tolist() == [1200, 2500]
