from datetime import datetime

import pandas as pd
import pytest


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("25/03/2024", "2024-03-25"),
        ("25.3.2024", "2024-03-25"),
        ("3/25/2024", "2024-03-25"),
        ("2024-03-04", "2024-03-04"),
        ("4 marzo 2024", "2024-03-04"),
        ("lunedì 4 Marzo 2024", "2024-03-04"),
        ("1° maggio 2024", "2024-05-01"),
        ("04-set-2024", "2024-09-04"),
        ("March 4, 2024", "2024-03-04"),
        ("dicembre 2024", "2024-12-01"),
        ("25/03/2024 17.18.54", "2024-03-25 17:18:54"),
        ("3/25/2024 12:05 AM", "2024-03-25 00:05"),
        ("3/25/2024 1:05 PM", "2024-03-25 13:05"),
        ("2024-03-25T10:00:00.25+01:30", "2024-03-25 08:30:00.25"),
    ],
)
def test_spellings(column, cell, value):
    dates = column(cell, "n.d.")
    assert dates[0] == pd.Timestamp(value)
    assert dates[1] is pd.NaT


def test_order_comes_from_the_column_then_from_the_file(column, read):
    assert column("01/02/2024", "13/02/2024")[0].month == 2
    assert column("01/02/2024", "02/13/2024")[0].month == 1
    assert read("x;y\n01/02/2024;02/13/2024")["x"][0].month == 1


def test_a_decimal_comma_does_not_say_that_the_day_comes_first(read):
    read("x;y\n01/02/2024;1,5", warns="«x».*day_first=False")
    american = read("x;y\n03/25/2024;1,5")
    assert read("x;y\n03/04/2024;1,5", like=american)["x"][0].month == 3
    read("x;y\n3/4/2024;1,5", like=american, warns="«x».*giorno.*mese")


def test_without_evidence_the_day_comes_first_with_a_warning(column):
    assert column("01/02/2024", warns="«x».*day_first=False")[0].month == 2
    assert column("01/02/2024", day_first=False)[0].month == 1


def test_impossible_dates_are_unread(column):
    dates = column("29/02/2024", "29/02/2023", "13/01/2024", warns="riga 3")
    assert dates.isna().tolist() == [False, True, False]
    assert column("13/02/2024", "02/13/2024", warns="mescola").isna().sum() == 1


def test_two_digit_years(column):
    dates = column("25/03/49", "25/03/50", warns="due cifre")
    assert dates.dt.year.tolist() == [2049, 1950]


def test_times(column):
    assert column("18.00.00", "01.02.03").dt.seconds.tolist() == [64800, 3723]
    assert column("9:30", "23:59").dt.seconds.tolist() == [34200, 86340]


def test_spreadsheet_day_counts_are_reported(read):
    assert read("data;km\n45376;45376", warns="«data».*Excel")["data"][0] == 45376


def test_months(column):
    months = [pd.Timestamp("2016-01-01"), pd.Timestamp("2016-12-01")]
    assert column("gen-16", "Dic-16", warns="due cifre").tolist() == months
    assert column("01/2016", "12/2016").tolist() == months
    assert column("2016-01", "2016-12").tolist() == months


def test_a_quarter_is_its_first_day(column):
    quarters = [pd.Timestamp("2016-01-01"), pd.Timestamp("2016-10-01")]
    assert column("2016-Q1", "2016Q4").tolist() == quarters
    assert column("T1-2016", "T4 2016").tolist() == quarters
    assert column("T1-2016", "T7-2016").tolist() == ["T1-2016", "T7-2016"]


@pytest.mark.parametrize(
    "cells", [["12/2024", "13/2024"], ["2010-11", "2011-12"], ["Set 10", "Set 11"]]
)
def test_what_only_looks_like_months(column, cells):
    assert column(*cells).tolist() == cells


@pytest.mark.parametrize(
    "cell",
    [
        "2026/03/01 3:00:00 PM GMT+1",
        "Sun Mar 01 2026 15:00:00 GMT+0100 (Ora standard dell’Europa centrale)",
        "Sun, 01 Mar 2026 14:00:00 GMT",
        "2026-03-01 16:00 CEST",
        "2026-03-01 08:30 UTC-5:30",
    ],
)
def test_time_zones(column, cell):
    assert column(cell)[0] == pd.Timestamp("2026-03-01 14:00")


@pytest.mark.parametrize("cell", ["2026/03/01 3:00 PM EST", "Sun Mar 1 15:00 CET 2026"])
def test_dates_in_an_unknown_form_are_reported(column, cell):
    assert column(cell, warns="sembrano date")[0] == cell


@pytest.mark.parametrize("text", ["01/18/2023", "18/01/2023"])
def test_date_cells_that_a_spreadsheet_may_have_swapped(read, xlsx, text):
    def sheet(*cells):
        return xlsx(Dati=[["quando", "n"], *([cell, 3] for cell in cells)])

    early, late = datetime(2023, 7, 1), datetime(2023, 7, 13)
    table = read(sheet(early, text), warns="«quando».*scambiati.*Excel")
    assert table["quando"].tolist() == [early, datetime(2023, 1, 18)]
    read(sheet(early, text), like=table, warns="«quando».*scambiati")
    read(sheet(early, late, text))
    read(sheet(datetime(2023, 7, 7), text))
    read(sheet(early, datetime(2023, 8, 1)))


def test_minutes_and_seconds_beside_hours_are_never_silent(read, column):
    column("58:10", "59:45", "1:02:15", warns="scrivi 0:58:10")
    old = read("t;n\n0:52:13;1\n1:10:40;2\n")
    read("t;n\n52:13;1\n", like=old, warns="scrivi 0:52:13")
    assert column("9:30", "18:00:00").dt.total_seconds().tolist() == [34200, 64800]
