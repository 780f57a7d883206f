import pandas as pd
import pytest

from generalizzare.tables import table_report

HEAD = "nome;n;peso\n"
BODY = "Ada;10;1,5\nUgo;20;2,5\nEva;40;3,5\n"
CLEAN = {"nome": ["Ada", "Ugo", "Eva"], "n": [10, 20, 40], "peso": [1.5, 2.5, 3.5]}


@pytest.mark.parametrize(
    "text",
    [
        HEAD + BODY,
        (HEAD + BODY).replace(";", "\t"),
        (HEAD + BODY).replace(";", "|"),
        (HEAD + BODY).replace(",", ".").replace(";", ","),
        (HEAD + BODY).replace(";", " ;\xa0"),
        (HEAD + BODY).replace("\n", ";;\n;;;;\n"),
        "sep=;\n" + HEAD + BODY,
        "sep=:\n" + (HEAD + BODY).replace(";", ":"),
        "Pesi, misure, e altro\n\n" + HEAD + BODY,
        "Pesi;;\nAnno 2024;;\n;;\n" + HEAD + BODY,
        "".join(f";{line}\n" for line in (HEAD + BODY).split()),
        HEAD + BODY.replace("Ugo", HEAD + "Ugo"),
        HEAD + BODY + "Totale;70;7,5\n",
        HEAD + BODY + "TOT.;70;\n\nFonte: ISTAT\n",
        HEAD + BODY.replace("Ada", '"Ada" '),
        'nome,n,peso\nAda,10,"1,5"\nUgo,20,"2,5"\nEva,40,"3,5"',
    ],
)
def test_untidy_files_give_the_clean_table(read, text):
    pd.testing.assert_frame_equal(read(text), pd.DataFrame(CLEAN))


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Estratto il;25/12/2024\n" + HEAD + BODY, "header=2"),
        (HEAD + BODY + ";70;7,5\n", "totals=False"),
        (HEAD + BODY + "\nDati del tutto provvisori\n", "è una nota"),
        (HEAD + BODY + "Totale;70;7,5\nDati ISTAT;;", "è una nota"),
        (HEAD + "Leo;1;2;3\n" + BODY, r"più campi.*riga 2\)"),
    ],
)
def test_doubtful_rows_are_dropped_with_a_warning(read, text, warning):
    pd.testing.assert_frame_equal(read(text, warns=warning), pd.DataFrame(CLEAN))


@pytest.mark.parametrize(
    "row", ["Total;5;1,5", "Totale;71;9", "Italia;70;7,5", "Media;23;2,5"]
)
def test_a_row_that_only_looks_like_totals_is_kept(read, row):
    assert len(read(HEAD + BODY + row, warns="totals=True")) == 4
    assert len(read(HEAD + BODY + row, totals=False)) == 4
    assert len(read(HEAD + BODY + row, totals=True)) == 3


def test_subtotals_are_reported_and_can_be_skipped(read):
    text = HEAD + BODY + "Totale Nord;70;7,5\n" + BODY
    assert len(read(text, warns="parziali")) == 7
    assert len(read(text, skip_lines=[5])) == 6


def test_quoted_newlines_and_separators_keep_line_numbers(read):
    text = '"nome\nintero";n;k\r\n"a;b";1;1\r\n"c\r\n""d""";2;1\r\ne;boh;1\r\nf;4;1'
    table = read(text, warns="riga 6")
    assert table["nome intero"].tolist() == ["a;b", 'c\n"d"', "e", "f"]


def test_an_unclosed_quote_never_swallows_rows_silently(read):
    with pytest.raises(ValueError, match="riga 3"):
        read(HEAD + BODY.replace("Ugo", '"Ugo'))
    read('a;b;c\nx;";1\ny;";2\nz;w;3\n', warns="righe intere")


def test_ragged_rows(read):
    table = read(HEAD + BODY + "Leo;5\n", warns=r"riga 5\)")
    assert table["peso"].isna().tolist() == [False, False, False, True]
    with pytest.raises(ValueError, match="più campi"):
        read("nome,n,peso\n" + BODY.replace(";", ","))
    with pytest.raises(ValueError, match="più campi"):
        read("nome,peso\nAda,1,5\nUgo,2,5\nEva,3,5\n")
    long = read(HEAD + BODY * 200 + "Leo;1;2;3", warns="più campi")
    assert table_report(long).unread["riga"].tolist() == [602]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("1,5\n2\n3,25", [1.5, 2, 3.25]),
        ("1,5\n2,5", [1.5, 2.5]),
        ("1.234,5 €\nn.d.\n7,5 €", [1234.5, None, 7.5]),
        ("Ada\nUgo", ["Ada", "Ugo"]),
        ('"Rossi, Ada"\n"Neri, Ugo"', ["Rossi, Ada", "Neri, Ugo"]),
    ],
)
def test_one_column(read, cells, values):
    pd.testing.assert_frame_equal(read("x\n" + cells), pd.DataFrame({"x": values}))


def test_one_column_that_might_be_more(read):
    assert read("x\nRossi, Ada\nNeri, Ugo", warns="separator=").shape == (2, 1)
    assert read("a b\n1 2.5\n3 4.5", warns="separator=").shape == (2, 1)
    assert read("a b\n1 2.5\n3 4.5", separator=" ")["b"].tolist() == [2.5, 4.5]


def test_no_header(read):
    table = read(BODY, warns="header=False")
    assert table.columns.tolist() == ["colonna_1", "colonna_2", "colonna_3"]
    assert table["colonna_2"].tolist() == CLEAN["n"]
    assert read(BODY, header=False).equals(table)
    assert read(BODY, header=2).columns.tolist() == ["Ugo", "20", "2,5"]
    read("rosso;sì\nblu;no\nrosso;no\n", warns="header=False")


def test_a_doubtful_header_above_words(read):
    read("Elenco;2024;\na;b;c\nd;e;f\ng;h;i", warns="header=1")


def test_years_can_be_names(read):
    table = read("nome;2023;2024\n" + BODY, warns="header=1")
    assert table.columns.tolist() == ["nome", "2023", "2024"]


def test_names_are_unique_and_never_empty(read):
    table = read(";a;a;a_2;a\nx;1;2;3;4\ny;5;6;7;8\n")
    assert table.columns.tolist() == ["colonna_1", "a", "a_3", "a_2", "a_4"]


def test_a_row_of_units_under_the_names(read):
    table = read(f"{HEAD};anni;kg\n{BODY}")
    assert table.to_dict("list") == CLEAN
    assert "Riga 2: sono le unità di misura" in repr(table_report(table))


@pytest.mark.parametrize("row", ["-;-;-", "[testo];[n];(libbre)"])
def test_a_row_of_placeholders_under_the_names(read, row):
    text = f"{HEAD}{row}\n{BODY}"
    assert read(text, warns=r"skip_lines=\[2\]").to_dict("list") == CLEAN
    assert read(text, skip_lines=[2]).to_dict("list") == CLEAN


@pytest.mark.parametrize(
    "head",
    [
        "Zona;2023;;2024;\n;M;F;M;F\n",
        "Titolo;;;;\n\n;2023;;2024;\nZona;M;F;M;F\n",
        "Zona;2023;2023;2024;2024\nZona;M;F;M;F\n",
    ],
)
def test_names_on_two_rows(read, head):
    table = read(head + "Alfa;1;2;3;4\nBeta;5;6;7;9\nGamma;2;2;2;2\n")
    assert table.columns.tolist() == ["Zona", "2023 M", "2023 F", "2024 M", "2024 F"]
    assert table["2024 F"].tolist() == [4, 9, 2]


def test_years_under_a_group(read):
    table = read("Zona;Arrivi;;Notti;\n;2023;2024;2023;2024\nA;1;2;3;4\nB;5;6;7;9\n")
    assert table["Notti 2023"].tolist() == [3, 7]


def test_lines_that_describe_the_columns(read):
    described = "Chi sei?;Quanti?;Quanto pesi?\n{id:1};{id:2};{id:3}\n"
    table = read(HEAD + described + BODY * 3, warns=r"skip_lines=\[2, 3\]")
    assert table["n"].tolist() == CLEAN["n"] * 3
    assert len(read(HEAD + "Leo;boh;1,5\n" + BODY * 3, warns="«boh»")) == 10


@pytest.mark.parametrize("second", [";;class", "Smp;;Tot"])
def test_a_line_of_description_may_skip_columns(read, second):
    described = f"string;integer;continuous\n{second}\n"
    table = read(HEAD + described + BODY * 3, warns=r"skip_lines=\[2, 3\]")
    assert table["n"].tolist() == CLEAN["n"] * 3
    assert len(read(HEAD + "Leo;;boh\n" + BODY * 3, warns="«boh»")) == 10


def test_half_of_the_headings_may_be_blank(read):
    table = read("a;;;y\n1;2;3;4\n5;6;7;9\n")
    assert table.columns.tolist() == ["a", "colonna_2", "colonna_3", "y"]
