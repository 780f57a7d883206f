import pandas as pd
import pytest

TRAIN = (
    "zona;sigla;km;data;nuovo\n01;NA;1.250,5;02/13/2024;VERO\n"
    "20;MI;7;03/14/2024;FALSO\n"
)


@pytest.fixture
def train(read):
    return read(TRAIN)


def test_new_rows_follow_the_types_and_conventions(read, train):
    text = "altro,nuovo,data,km,sigla,zona\nx,VERO,03/04/2024,1.200,NA,10\n"
    new = read(text, like=train.head(1))
    assert new.iloc[0].tolist() == [
        "x",
        True,
        pd.Timestamp(2024, 3, 4),
        1200,
        "NA",
        "10",
    ]


def test_a_file_saved_another_way_follows_its_own_evidence(read, train):
    new = read("km,peso,data\n1.200,2.5,25/04/2024\n", like=train)
    assert new.iloc[0].tolist() == [1.2, 2.5, pd.Timestamp(2024, 4, 25)]


def test_blank_columns_stay_and_odd_cells_are_missing(read, train):
    text = "zona;km;data;nuovo;id\n;boh;;VERO;1\n;007;;;2\n"
    new = read(text, like=train, header=1, warns="«boh»")
    assert new.notna().sum().tolist() == [0, 1, 0, 1, 2]
    assert (new["km"][1], new["data"].dtype.kind, new["nuovo"][0]) == (7, "M", True)


def test_any_table_gives_its_types(read):
    like = pd.DataFrame({"cap": pd.Categorical(["00184"]), "n": [1.5]})
    new = read("cap;n;id\n20121;;1\n", like=like)
    assert (new["cap"][0], new["n"].dtype) == ("20121", float)


@pytest.mark.parametrize(("old", "value"), [([850, 1200], 1019), ([0.85, 1.2], 1.019)])
def test_a_lone_ambiguous_value_takes_the_scale_of_the_old_ones(read, old, value):
    new = read("a;n\nx;1,019\n", like=pd.DataFrame({"n": old}), warns="ambiguo")
    assert new["n"][0] == value
