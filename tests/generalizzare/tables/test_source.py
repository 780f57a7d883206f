import io
import pickle

import pandas as pd
import pytest

from generalizzare.tables import Refusal, cells, read_table, table_report
from generalizzare.tables.opening import source

TEXT = "città;prezzo\nForlì;1,5 €\nCantù;2 €\n"
CLEAN = pd.DataFrame({"città": ["Forlì", "Cantù"], "prezzo": [1.5, 2.0]})


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"],
)
def test_encodings_and_line_ends(read, encoding, end):
    pd.testing.assert_frame_equal(read(TEXT.replace("\n", end).encode(encoding)), CLEAN)


def test_paths_and_buffers_agree_and_the_file_is_unchanged(tmp_path):
    path, data = tmp_path / "dati.xlsx", TEXT.encode()
    path.write_bytes(data)
    for given in (path, str(path), io.BytesIO(data), memoryview(data)):
        pd.testing.assert_frame_equal(read_table(given), CLEAN)
    assert path.read_bytes() == data


@pytest.mark.parametrize("encoding", ["cp850", "mac-roman"])
def test_old_code_pages(read, encoding):
    data = ("Comune;Età;Attività\n" + "Cantù;1;caffè\nCefalù;2;novità\n" * 5).encode(
        encoding
    )
    assert read(data)["Attività"][0] == "caffè"
    assert encoding in table_report(read(data, encoding=encoding)).decisions[0]


def test_an_accent_far_into_the_file(read):
    assert read("a;n\n" + "Roma;1\n" * 40_000 + "Forlì;2\n")["a"].iloc[-1] == "Forlì"


def test_a_wide_table_is_refused_from_its_header(read, xlsx):
    broken_below = "a;b;c;;\n1;2;3;;\n" + '"aperte\n1;2;3'
    for data in (broken_below, xlsx(Dati=[["a", "b", "c"], [1, 2, 3]])):
        with pytest.raises(ValueError, match="sono 3: il limite è 2"):
            read(data, max_columns=2)
    assert read("a;b;;\n1;2;;\n", max_columns=2).shape == (1, 2)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "vuoto"),
        (b"\xef\xbb\xbf \n\n", "vuoto"),
        (b";;\n;;\n", "vuoto"),
        (b"a;b\n", "una riga sola"),
        (bytes(range(256)) * 9, "binario"),
        (bytes(1000), "binario"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"\.xls"),
        (b"%PDF-1.4\n", "PDF"),
        (b"<html><table>", "HTML"),
        (b'[{"a": 1,\n"b": 2}]', "JSON"),
        (io.StringIO("a\n1"), "'rb'"),
        (None, "percorso"),
    ],
    ids=range(12),
)
def test_what_is_not_a_table_is_refused(data, message):
    with pytest.raises(ValueError, match=message):
        read_table(data)


def test_missing_file_and_directory(tmp_path):
    with pytest.raises(FileNotFoundError, match="non esiste"):
        read_table(tmp_path / "dati.csv")
    with pytest.raises(ValueError, match="cartella"):
        read_table(tmp_path)


def test_size_limits(tmp_path, monkeypatch):
    path = tmp_path / "grande.csv"
    with path.open("wb") as file:
        file.truncate(200_000_000)
    with pytest.raises(ValueError, match="200 MB"):
        read_table(path)
    with pytest.raises(ValueError, match="20000 colonne"):
        read_table(b"a;b\n1;2" + b";" * cells.MAX_COLUMNS)
    monkeypatch.setattr(source, "MAX_BYTES", 8)
    assert len(read_table(io.BytesIO(b"a;b\n1;2"))) == 1
    with pytest.raises(ValueError, match="troppo grande"):
        read_table(io.BytesIO(b"a;b\n1;2\n3;4"))


@pytest.mark.parametrize(
    "options",
    [
        {"decimal": ";"},
        {"decimal": {"prezzo": None}},
        {"separator": ";;"},
        {"encoding": "boh"},
        {"header": 0},
        {"header": True},
        {"header": 9},
        {"sheet": 1},
        {"day_first": "sì"},
        {"totals": "no"},
        {"skip_lines": 3},
        {"max_columns": 0},
        {"like": "prima.csv"},
        {"text_columns": ["zzz"]},
        {"text_columns": None},
        {"missing": None},
        {"columns_needed": None},
        {"encoding": 1252},
    ],
)
def test_a_bad_argument_is_named(read, options):
    with pytest.raises(ValueError, match=next(iter(options))):
        read(TEXT, **options)


def test_a_misspelt_column_suggests_the_nearest(read):
    with pytest.raises(ValueError, match="Forse intendevi «prezzo»"):
        read(TEXT, decimal={"prezo": ","})


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_table_of_symbols_is_not_taken_for_garbled_prose(read, encoding):
    assert read("x\n€5\n€6\n".encode(encoding))["x"].tolist() == [5, 6]


def test_a_refusal_keeps_its_cause_apart_from_its_advice(read):
    with pytest.raises(Refusal) as caught:
        read(b"a;b\n\xe0;1", encoding="utf-8")
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.cause == "Il file è binario, o non è un testo in utf-8"
    assert str(error).startswith(f"{error.cause}. Se conosci la codifica")
