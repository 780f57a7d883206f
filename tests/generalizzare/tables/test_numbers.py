import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from generalizzare.tables import read_table, table_report

NAN = np.nan


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1.234,56", "1.000"], [1234.56, 1000]),
        (["1,234.56", "1,000"], [1234.56, 1000]),
        (["1.644", "0.609"], [1.644, 0.609]),
        (["1.644", "1.234.567"], [1644, 1234567]),
        (["2.644", "462", "1.120", "35"], [2644, 462, 1120, 35]),
        (["19.900 €", "€ 11.699", "-1.234,50\xa0€"], [19900, 11699, -1234.5]),
        (["(1.234)", "−2,5", "3,5-", "-€ 4", "€ -5"], [-1234, -2.5, -3.5, -4, -5]),
        (["123.369 km", "0,5 KM", "7"], [123369, 0.5, 7]),
        (["12,5%", "3 %", "0"], [12.5, 3, 0]),
        (["1\u202f234,5", "1'000", "12 345"], [1234.5, 1000, 12345]),
        (["1,5E+03", "2e-2", ",5"], [1500, 0.02, 0.5]),
        (["80 m2", "95 m²"], [80, 95]),
        (["3 porte", "5 porte"], [3, 5]),
        (["1", "n.d.", "-", "NA", "", "#N/D", "2"], [1, *[NAN] * 5, 2]),
    ],
)
def test_spellings(column, cells, values):
    np.testing.assert_array_equal(column(*cells), values)


@given(st.lists(st.integers(-(10**12), 10**12), min_size=1, max_size=8), st.booleans())
def test_amounts_come_back_exactly(cents, italian):
    cells = [f"{c / 100:,.2f} €" for c in cents]
    if italian:
        cells = [cell.translate(str.maketrans(".,", ",.")) for cell in cells]
    text = "id;x\n" + "".join(f"a;{cell}\n" for cell in cells)
    table = read_table(text.encode(), totals=False)
    assert table["x"].tolist() == [c / 100 for c in cents]


def test_types(column):
    assert column("1", "1.000.000").dtype == "int64"
    assert column("1,0", "2,0").dtype == column("1", "").dtype == "float64"
    assert column("VERO", "falso").tolist() == [True, False]
    assert column("-", "n.d.").isna().all()


def test_without_evidence_the_warning_names_column_and_argument(column, read):
    cells = ("1.644", "2.125")
    assert column(*cells, warns=r"«x».*decimal=\{'x': '\.'\}").tolist() == [1644, 2125]
    assert column(*cells, decimal=".").tolist() == [1.644, 2.125]
    assert column(*cells, decimal={"x": ","}).tolist() == [1644, 2125]
    assert read("a,x\nb,1.644\n", warns="ambiguo")["x"][0] == 1.644
    column("1.120", "2.125", "-999", "0", warns="ambiguo")


def test_evidence_from_the_rest_of_the_file(read):
    assert read("x;y\n1.644;2,5\n")["x"][0] == 1644
    assert read("x;y\n1.644;2.5\n")["x"][0] == 1.644
    assert read("x;y\n1.5;2,5\n").iloc[0].tolist() == [1.5, 2.5]
    read("x;y;z\n1.644;2.5;2,5\n", warns="«x».*ambiguo")
    read("x;y\n19.900 €;2.5\n", warns="«x».*ambiguo")


def test_a_column_that_mixes_conventions(column):
    assert column("1,5", "2.5", warns="ora il punto").tolist() == [1.5, 2.5]
    column("1,5", "2.5", "1.644", warns="mescola")
    column("2.5", "1.000", "12.000", "350", "40", warns="ambiguo")


@pytest.mark.parametrize(
    "cells",
    [
        ["00184", "20121"],
        ["12345678901234567", "12345678901234568"],
        ["+393331234567", "+393337654321"],
        ["1A", "2B"],
        ["MI", "NA", "TO"],
        ["NA", "NA"],
        ["None", "Pinerolo"],
        ["+", "-"],
        ["1.2.3", "10.0.1"],
    ],
)
def test_codes_and_words_stay_as_written(column, cells):
    assert column(*cells).tolist() == cells


def test_markers_among_words(column):
    assert column("rosso", "NA", "n.d.").isna().tolist() == [False, True, True]
    assert column("MI", "NA", missing="NA").isna().tolist() == [False, True]
    assert column("1", "-", text_columns="x").tolist() == ["1", "-"]


@pytest.mark.parametrize(
    "cells", [["5 km", "300 m"], ["5 €", "$ 3"], ["12%", "0,5"], ["2 mln", "3 mld"]]
)
def test_mixed_units_stay_text(column, cells):
    assert column(*cells, warns="unità diverse").tolist() == cells


def test_a_multiplier_is_never_dropped(column):
    assert column("800", "900", "700", "2 mln", warns="«2 mln»").isna().sum() == 1
    cells = ["800 €", "900 €", "2 mln"]
    assert column(*cells, warns="unità diverse").tolist() == cells


def test_unreadable_cells_are_listed(column):
    few = column("1", "2", "3", "boh", "1e999", *"45678", warns="missing=")
    assert few.isna().sum() == 2
    assert table_report(few).unread.to_numpy().tolist() == [
        [5, "x", "boh"],
        [6, "x", "1e999"],
    ]
    assert column("1", "2", "3", "4+", "5+", warns="resta testo")[0] == "1"


def test_sentinels_are_reported_and_not_guessed(column):
    cells = ("2,5", "-200", "3,5", "-200,0")
    assert column(*cells, warns=r"missing=\[-200\]").min() == -200
    assert column(*cells, missing=[-200]).mean() == 3
    assert column("-150", "-200", "90").min() == -200
    assert column("1", "-1", "1").min() == -1


def test_a_price_has_no_three_decimals_unless_it_is_small(read):
    cars = read("a,x,km\nb,14.500 €,9.125\nc,8.750 €,1.001\n", warns="un prezzo")
    assert cars[["x", "km"]].to_numpy().tolist() == [[14500, 9125], [8750, 1001]]
    assert read("litri,x\n1.6,19.900 €\n", warns="un prezzo")["x"][0] == 19900
    assert read("a,x\nb,1.644 €\nc,1.650 €\n", warns="ambiguo")["x"][0] == 1.644


@pytest.mark.parametrize(
    "cell", ["16,2 €/m2", "€ 16,2/mq", "16,2 µg/m3", "16,2 l/100 km", "16,2 € al mese"]
)
def test_compound_units(column, cell):
    assert column(cell, cell).tolist() == [16.2, 16.2]


@pytest.mark.parametrize("odd", [["A", "B", "C"], ["12/b", "7a"], ["PC 175", "C85"]])
def test_codes_among_numbers_are_not_erased(column, odd):
    cells = [*map(str, range(20, 40)), *odd]
    assert column(*cells).tolist() == cells


@pytest.mark.parametrize(
    "text", ["a;n\nx;850\ny;920\nz;1,019\n", "a,n\nx,850\ny,920\nz,1.019\n"]
)
def test_a_lone_thousand_among_hundreds_is_a_thousand(read, text):
    assert read(text, warns="ambiguo")["n"].tolist() == [850, 920, 1019]
    small = text.replace("850", "2").replace("920", "3")
    assert read(small, warns="ambiguo")["n"].tolist() == [2, 3, 1.019]


def test_numbered_labels_are_text_without_a_warning(column):
    labels = ["1. Celibe", "2. Sposato", "3. Vedovo"]
    assert column(*labels).tolist() == labels


def test_the_apostrophe_that_guards_against_formulas(column):
    assert column("'-300.5", "'+2", "65.0").tolist() == [-300.5, 2, 65]
    assert column("'=A1", "'ndrangheta").tolist() == ["=A1", "'ndrangheta"]


@pytest.mark.parametrize(
    "cells",
    [
        ["1,2", "2,10", "4"],
        ["1,2", "2,10", "0"],
        ["1,2", "2,1", "2,10", "1", "2", "10"],
        ["1,2", "1,3", "2,3", "1", "2", "3"],
        [*"12341234", "3,1,2", "2,1"],
    ],
)
def test_ticked_answers_are_text(column, cells):
    assert column(*cells, warns="elenco di risposte").tolist() == cells


def test_small_decimals_are_not_ticked_answers(column):
    assert column("1,5", "2,5", "3,5", "1", "5").sum() == 13.5
    assert column("1,2", "2,3", "3,1", "1", "2", "3").sum() == 12.6
    assert column("1,2", "2,10", decimal={"x": ","}).tolist() == [1.2, 2.1]


@pytest.mark.parametrize("answer", ["più di 2", "3+", "3 o più", ">2", "nessuno"])
def test_the_open_class_of_a_scale_is_kept(column, answer):
    cells = [*"012" * 5, answer]
    assert column(*cells, warns="è una risposta").tolist() == cells
    assert column(*cells, missing=[answer]).sum() == 15


def test_another_unit_in_a_few_rows_is_reported(column):
    heights = map(str, range(155, 190, 3))
    assert column(*heights, "1,84", warns="«1,84».*100 volte.*riga 14").min() == 1.84
    assert column(*(str(2**k) for k in range(14)), totals=False).max() == 8192
