import datetime
import pickle

import pandas as pd
import pytest

from generalizzare.tables import TableWarning, as_written, read_table, table_report

TRAIN = (
    "zona;sigla;km;data;nuovo\n01;NA;1.250,5;02/13/2024;VERO\n"
    "20;MI;7;03/14/2024;FALSO\n"
)


@pytest.fixture
def train(read):
    return read(TRAIN)


def test_new_rows_follow_the_types_and_conventions(read, train):
    text = "altro;nuovo;data;km;sigla;zona\nx;VERO;03/04/2024;1.200;NA;10\n"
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
    new = read(
        "km,peso,data\n1.200,2.5,25/04/2024\n", like=train, warns="«km».*piccoli"
    )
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


def sample(*cells):
    return "id;x\n" + "".join(f"r{i};{cell}\n" for i, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("old", "new", "values", "warning"),
    [
        (["1,5 km", "3 km"], ["1500 m", "2 km"], [1.5, 2], None),
        (["70 kg", "80 kg"], ["75000 g", "72"], [75, 72], None),
        (["80 mq", "95 mq"], ["70 m2"], [70], None),
        (["3 porte", "5 porte"], ["1 porta"], [1], None),
        (["10%", "35%"], ["0,07", "0,4"], [7, 40], "«x».*moltiplicato per 100"),
        (["10%", "35%"], ["7", "40"], [7, 40], None),
        (["0,1", "0,35"], ["7%", "40%"], [0.07, 0.4], "«x».*diviso per 100"),
        (["10", "35"], ["7%", "40%"], [7, 40], None),
        (["0,4%", "0,9%"], ["0,5"], [0.5], "«x».*controlla la scala"),
        (["10", "35"], ["0,07", "0,4"], [0.07, 0.4], "«x».*volte più piccoli"),
        (["70", "80"], ["160 lb"], [160], "«x».*controlla la scala"),
        (["00184", "20121"], ["184", "20121"], ["00184", "20121"], None),
        (["VERO", "FALSO", ""], ["TRUE"], ["VERO"], None),
    ],
)
def test_new_rows_in_another_unit(read, old, new, values, warning):
    table = read(sample(*new), like=read(sample(*old)), warns=warning)
    assert table["x"].tolist() == values


@pytest.mark.parametrize(
    ("old", "new"),
    [("d\n100\n300", "d\n250 m"), ("s\n10%\n30%", "s\n0,3\n10\n15")],
)
def test_a_scale_that_may_be_another_is_never_silent(old, new):
    like = read_table(old.encode())
    with pytest.warns(TableWarning, match="controlla la scala"):
        read_table(new.encode(), like=like, separator=";")


def test_a_unit_that_cannot_be_converted_is_refused(read):
    with pytest.raises(ValueError, match=r"«x».*«\$».*«€»"):
        read(sample("$ 5"), like=read(sample("5 €", "7 €")))


@pytest.mark.parametrize("new", ["x,id\n01/11/2024,a\n", "x;id\n1/11/2024;a\n"])
def test_a_file_from_another_locale_does_not_inherit_the_date_order(read, new):
    train = read(sample("16/04/2024", "07/01/2024"))
    read(new, like=train, warns="«x».*giorno.*mese.*salvato diversamente")


def test_a_time_zone_in_one_table_only(read):
    train = read(sample("2024-03-01T10:00+01:00"))
    read(sample("2024-03-01 10:00"), like=train, warns="«x».*fuso")


@pytest.mark.parametrize(
    "last",
    ["Totale;70;7,5", ";70;7,5", "\nVia Roma 3;;", "* da vedere;;", "-;-;-"],
)
@pytest.mark.filterwarnings("ignore::generalizzare.tables.TableWarning")
def test_no_new_row_goes_missing(read, last):
    body = "Ada;10;1,5\nUgo;20;2,5\nEva;40;3,5\n"
    train = read("nome;n;peso\n" + body)
    new = read_table(f"nome;n;peso\n?;?;?\n{body}{last}\n".encode(), like=train)
    assert len(new) == 5
    with pytest.raises(ValueError, match="riga 5"):
        read(f"nome;n;peso\n{body}Leo;1;2;3\n", like=train)


def test_lines_that_described_the_old_columns_are_not_new_rows(read):
    head = "Q1;Q2;Q3\nQuanti anni hai?;Quanto pesi?;Torneresti?\n"
    train = read(head + "30;70;No\n41;65;Sì\n" * 5, warns="descrive")
    new = read(
        "Q1;Q2\nQuanti anni hai?;Quanto pesi?\n35;80\n", like=train, warns="descrive"
    )
    assert new.to_numpy().tolist() == [[35, 80]]


def test_cells_come_back_as_written(read):
    cells = ["12 €", "2024-03-01T10:00+01:00", "n.d.", "", "'-3"]
    table = read("a;b;c;d;e\n" + ";".join(cells) + "\n7,5 €;;x;;4\n")
    assert as_written(table).iloc[0].tolist() == cells
    assert as_written(table[table["e"] > 0])["a"].tolist() == ["7,5 €"]
    assert (table_report(table).separator, table_report(table).decimal) == (";", ",")


def test_typed_cells_keep_their_type(read, xlsx):
    day = datetime.datetime(2024, 2, 1)
    rows = [list("abcdef"), [1.644, 3, day, True, 0.125, 184]]
    table = read(xlsx({"E2": "0.0%", "F2": "00000"}, Dati=rows))
    assert as_written(table).iloc[0].tolist() == [1.644, 3, day, True, "12,5%", "00184"]


def test_a_pickle_holds_only_the_columns_that_were_kept(read):
    saved = pickle.dumps(read("nome;n\nRiservato;1\n")[["n"]])
    assert b"Riservato" not in saved
    assert table_report(pickle.loads(saved)).separator == ";"


def test_days_in_a_row_that_would_become_months_do_not_inherit_the_order(read):
    train = read(sample("30/03/2024", "31/03/2024"))
    italian = read(sample("01/04/2024", "02/04/2024", "03/04/2024"), like=train)
    assert italian["x"].dt.month.tolist() == [4, 4, 4]
    american = sample("04/01/2024", "04/02/2024", "04/03/2024")
    read(american, like=train, warns="«x».*giorno.*mese")
    monthly = read(sample("04/11/2023", "04/12/2023"), day_first=True)
    assert read(american, like=monthly)["x"].dt.month.tolist() == [1, 2, 3]


UNNAMED = "y;a;b;;;c\n1;2;3;40;500;6\n7;8;9;41;501;5\n"


@pytest.mark.parametrize(
    "text",
    [
        "a;b;;;c\n2;3;42;502;6\n",
        "id;y;a;b;;;c\nx;1;2;3;42;502;6\n",
        "a;b;colonna_5;;c\n2;3;502;42;6\n",
        ";a;b;colonna_4;colonna_5;c\nx;2;3;42;502;6\n",
    ],
)
def test_unnamed_columns_match_by_their_order(read, text):
    train = pickle.loads(pickle.dumps(read(UNNAMED)))
    new = read(text, like=train[["a", "colonna_5"]])
    assert new[["colonna_4", "colonna_5"]].iloc[0].tolist() == [42, 502]


def test_another_count_of_unnamed_columns_is_never_silent(read):
    train, text = read(UNNAMED), "a;b;c;\n2;3;6;502\n"
    with pytest.raises(ValueError, match=r"senza nome sono 1 qui e 2.*«colonna_4»"):
        read(text, like=train)
    assert read(text, like=train[["a", "b"]]).shape == (1, 4)
    read("a;b;c\n2;3;6\n", like=train, warns="senza nome sono 0 qui e 2")
    bare = read("1;2;3\n4;5;7\n", header=False)
    new = read("1;2\n", like=bare, header=False, warns="senza nome.*per posizione")
    assert new.columns.tolist() == ["colonna_1", "colonna_2"]


@pytest.mark.parametrize("units", ["mm;g", "[mm];[g]"])
def test_a_line_of_units_counts_as_written_in_the_cells(read, units):
    old = read("x;z\ncm;kg\n15;10\n25;20\n")
    new = read(f"x;z\n{units}\n30;9000\n250;20000\n", like=old)
    assert new.to_numpy().tolist() == [[3, 9], [25, 20]]
    with pytest.raises(ValueError, match=r"«x».*«in».*«cm»"):
        read("x;z\n[in];[kg]\n6;22\n10;11\n", like=old)


def test_a_unit_in_the_heading_is_that_of_the_old_numbers(read):
    old = read("p ($);m [kg]\n10;1\n20;2\n")
    new = read("p ($);m [kg]\n15 $;1500 g\n", like=old)
    assert new.to_numpy().tolist() == [[15, 1.5]]
    with pytest.raises(ValueError, match=r"«€».*«\$»"):
        read("p ($);m [kg]\n15 €;1\n", like=old)


@pytest.mark.parametrize("cell", ["9:30", "2024-03-25T09:30Z"])
def test_neither_a_time_nor_a_zone_is_remembered_as_a_unit(read, cell):
    old = read(f"id;x\na;{cell}\n")
    old["x"] = 570
    assert read("id;x\na;600 €\n", like=old)["x"].tolist() == [600]
