"""The mark of a case, alone and in a class."""

import json
import math
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook, load_workbook

from generalizzare import cli
from generalizzare.teaching.cases import CaseCheck, open_case
from generalizzare.teaching.cases.assigning import Register
from generalizzare.teaching.cases.generation import draw
from generalizzare.teaching.cases.grading import grade
from generalizzare.teaching.cases.marking import Key, feedback, mark
from generalizzare.teaching.cases.reading import read_hand_in, read_roster
from generalizzare.teaching.cases.stories import STORIES
from tools.bench import cases as bench

SEED = "un seme abbastanza lungo"
TRAPS = [(case, trap) for case, story in STORIES.items() for trap in story.traps]
KEY = Key(1, "none", ["A", "B"], [0, 0], 10, 2, tolerance=0.1)


@pytest.mark.parametrize(
    ("error", "claimed", "points"),
    [
        (2, 2, (10, 15, 5)),
        (2, 2 * math.exp(0.099), (10, 15, 5)),
        (2, 1, (10, 0, 0)),
        (2, 4, (10, 0, 0)),
        (2, 2 * math.exp(-0.1) / 1.25**0.2, (10, 12, 4)),
        (6.8, 6.8, (4, 15, 2)),
        (10, 10, (0, 15, 0)),
        (50, 2, (0, 0, 0)),
        (0, 1, (10, 0, 0)),
    ],
)
def test_the_mark_by_hand(error, claimed, points):
    assert mark(KEY, [error, -error], claimed).points == points


@pytest.mark.parametrize(("claimed", "word"), [(1, "ottimista"), (4, "pessimista")])
def test_the_feedback_says_which_way_the_claim_was_wrong(claimed, word):
    assert word in " ".join(feedback(KEY, mark(KEY, [2, 2], claimed)))


@pytest.mark.parametrize(("case", "trap"), TRAPS)
def test_care_is_rewarded_and_the_trap_is_not(case, trap):
    task = draw(case, SEED, trap)
    assert mark(task.key, *bench.careful(task)).total >= 27
    assert mark(task.key, *bench.trapped(task)).total < 18
    assert mark(task.key, *bench.naive(task)).total == 15
    assert STORIES[case].target not in task.new_rows


def test_a_neighbours_answer_fails_and_traps_differ():
    marks = bench.simulate(1, 15)
    assert min(marks["careful"]) >= 27 > 18 > max(marks["neighbour"])
    counts = [len(marks[f"trapped: {trap}"]) for trap in STORIES[1].traps]
    assert min(counts) > 0
    assert sum(counts) < 15


def test_without_the_trap_the_amount_is_worth_keeping():
    task = draw(1, SEED, "none")
    with_it = mark(task.key, *bench.careful(task))
    task.table["importo"] = task.new_rows["importo"] = 0
    assert mark(task.key, *bench.careful(task)).error > 1.1 * with_it.error


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (None, "Completa"),
        ([1.0] * 1000, "tre cose"),
        (([1.0], 3, ""), "servono 1000 previsioni"),
        (([np.nan] * 1000, 3, ""), "vuote o illeggibili"),
        (([1.0] * 1000, -3, ""), "maggiore di zero"),
        (([1.0] * 1000, np.ones(5), ""), "un numero solo"),
    ],
)
def test_an_unfinished_answer_does_not_give_the_trap_away(capsys, answer, message):
    CaseCheck(open_case(1))(lambda table, new_rows: answer)
    printed = capsys.readouterr().out
    assert message in printed
    assert "importo" not in printed


@pytest.mark.parametrize(
    "text",
    [
        "matricola\n00123\n04567\n",
        "00123\n04567\n",
        "\ufeffCognome;Nome;N. Matricola\r\nSà;Ugo;00123\r\nRe;Ada; 04567 \r\n;;\r\n",
        "Appello di giugno\n\n#,Matricola,CFU\n1,00123,6\n2,04567,9\n",
        "Rossi;00123\nVerdi;04567\n",
        "Anno immatricolazione;Num_matricola\n2024;00123\n2025;04567\n",
    ],
)
def test_a_list_keeps_its_leading_zeros(tmp_path, text):
    (tmp_path / "e.csv").write_bytes(text.encode())
    assert list(read_roster(tmp_path / "e.csv")) == ["00123", "04567"]


def test_lists_in_a_workbook_with_letters_or_of_one_student(tmp_path):
    book = Workbook()
    for row in [["Matricola", "Nome"], [123, "Ugo"], [456789, "Ada"], ["007", None]]:
        book.active.append(row)
    book.active["A2"].number_format = "000000"
    book.save(tmp_path / "e.xlsx")
    assert read_roster(tmp_path / "e.xlsx") == {
        "000123": "Ugo",
        "456789": "Ada",
        "007": "",
    }
    for text, numbers in [
        ("s12\nN46/01\n", ["s12", "N46-01"]),
        ("matricola\n01", ["01"]),
    ]:
        (tmp_path / "e.csv").write_text(text)
        assert list(read_roster(tmp_path / "e.csv")) == numbers


def test_two_columns_of_student_numbers_are_a_question(tmp_path):
    (tmp_path / "e.csv").write_text("Matricola tutor;Matricola\n01;02\n03;04\n")
    with pytest.raises(ValueError, match="quale colonna"):
        read_roster(tmp_path / "e.csv")


@pytest.mark.parametrize(
    ("first", "message"),
    [("A,1.5,21,9", "virgola decimale"), ("A,1.5,2,Retta, poi", "tra virgolette")],
)
def test_a_stray_comma_is_named_in_a_students_words(tmp_path, first, message):
    (tmp_path / "c.csv").write_text(f"id,previsione,errore_atteso,note\n{first}\nB,2,,")
    with pytest.raises(ValueError, match=message) as raised:
        read_hand_in(tmp_path / "c.csv", ["A", "B"])
    assert "=" not in str(raised.value)


def test_a_hand_in_is_found_under_the_name_that_it_got_on_the_way(tmp_path):
    folder, given = tmp_path / "a", tmp_path / "consegne"
    assign(folder, ["01", "012", "N4-3", "N4"])
    names = {"012": "12 (1).csv", "N4-3": "Ada_01_file/n4-3_Re.csv", "01": "Ugo 01.csv"}
    for number, name in names.items():
        form = pd.read_csv(folder / "studenti" / number / f"{number}.csv")
        (given / name).parent.mkdir(exist_ok=True)
        form.assign(previsione=1, errore_atteso=2).to_csv(given / name, index=False)
    outcomes, strays = grade(folder, given)
    assert [n for n, outcome in outcomes.items() if outcome.result] == ["012", "N4-3"]
    assert strays == ["Ugo 01.csv"]


def assign(folder, numbers, *options, case="1"):
    roster = folder.with_suffix(".csv")
    roster.write_text("\n".join(["matricola", *numbers]))
    where = ["--studenti", str(roster), "--in", str(folder)]
    return cli.main(["assegna", case, *where, *options])


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.mark.parametrize(
    ("numbers", "options", "message"),
    [
        (["01", "02", "01"], [], "ripetute"),
        (["01", "../02"], [], "non valide"),
        (["01"], ["--seme", "42"], "si indovina"),
    ],
)
def test_a_bad_list_or_a_weak_seed_writes_nothing(
    tmp_path, capsys, numbers, options, message
):
    assert assign(tmp_path / "a", numbers, *options) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "a").exists()


def test_a_folder_in_use_or_inside_the_book_is_refused(tmp_path):
    (tmp_path / "_toc.yml").touch()
    (tmp_path / "book" / "_static").mkdir(parents=True)
    assert assign(tmp_path / "book" / "_static" / "a", ["01"]) == 1
    (tmp_path / "mia").mkdir()
    (tmp_path / "mia" / "tesi.txt").touch()
    assert assign(tmp_path / "mia", ["01"]) == 1
    assert not list(tmp_path.rglob(".gitignore"))


def test_the_seed_alone_decides_the_files_and_stays_secret(tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    a, b, c = (tmp_path / name for name in "abc")
    assign(a, ["01", "02"])
    seed = Register.load(a).seed
    assign(b, ["01"], "--seme", seed)
    assign(b, ["1", "02"])  # a late student, and a zero lost by Excel
    assign(c, ["01", "02"])
    given = contents(a / "studenti")
    assert contents(a) == contents(b)
    assert given["01/dati.csv"] != given["02/dati.csv"]
    assert given["01/dati.csv"] != contents(c / "studenti")["01/dati.csv"]
    names = {"01/01.csv", "01/dati.csv", "01/nuove.csv", "01/traccia.md"}
    assert {name for name in given if name.startswith("01")} == names
    assert not any(seed.encode() in data for data in given.values())
    assert not subprocess.check_output(
        ["git", "status", "--porcelain", "a"], cwd=tmp_path
    )
    assert assign(a, ["01"], case="2") == assign(a, ["01"], "--seme", SEED) == 1
    assert contents(a) == contents(b)


def test_a_lost_folder_is_written_again_unless_it_would_change_the_key(tmp_path):
    folder = tmp_path / "a"
    assign(folder, ["01"])
    before = contents(folder)
    shutil.rmtree(folder / "studenti")
    assert assign(folder, ["01"]) == 0
    assert contents(folder) == before
    shutil.rmtree(folder / "studenti")
    register = Register.load(folder)
    register.keys["01"].truth[0] += 1  # as if another version had drawn it
    register.save(folder)
    assert assign(folder, ["01"]) == 1
    assert Register.load(folder).keys == register.keys


def filled(key, notes="Una retta; poi, «cinque» fold.\nTolto l'importo."):
    """A hand-in that is off by 12.345 on every row, and says so."""
    form = pd.DataFrame(
        {"id": key.ids, "previsione": np.add(key.truth, 12.345).round(3)}
    )
    return form.assign(errore_atteso=pd.Series([12.345]), note=pd.Series([notes]))


ITALIAN = {"sep": ";", "decimal": ",", "index": False}
SAVED = {
    "pandas": lambda form, path: form.to_csv(path, index=False),
    "with the index": lambda form, path: form.ffill().to_csv(path),
    "italian excel": lambda form, path: form.to_csv(path, encoding="cp1252", **ITALIAN),
    "unicode text": lambda form, path: form.to_csv(path, sep="\t", encoding="utf-16"),
    "sorted": lambda form, path: form.sort_values("previsione").to_csv(path, **ITALIAN),
    "workbook": lambda form, path: form.to_excel(path, index=False, engine="openpyxl"),
    "capitals": lambda form, path: form.rename(
        columns=lambda name: name.replace("_", " ").title()
    ).to_csv(path, **ITALIAN),
    "with a unit": lambda form, path: form.assign(
        errore_atteso=pd.Series(["12,345 minuti"])
    ).to_csv(path, **ITALIAN),
}


@pytest.mark.filterwarnings("ignore:Colonna")  # 12.345 is ambiguous, on purpose
@pytest.mark.parametrize("way", SAVED)
def test_a_hand_in_reads_the_same_however_it_is_saved(tmp_path, way):
    key = open_case(1).key
    form = filled(key)
    SAVED[way](form, tmp_path / "01.xlsx")  # the content tells the format
    hand_in = read_hand_in(tmp_path / "01.xlsx", key.ids)
    assert hand_in.predictions == pytest.approx(list(form["previsione"]))
    assert (hand_in.claimed, hand_in.notes) == (12.345, form["note"][0])


def test_every_student_gets_a_row_and_text_stays_text(tmp_path):
    folder, text = tmp_path / "a", "=1+1 <b>grassetto</b>"
    assign(folder, [f"{n:03}" for n in range(1, 13)], "--seme", SEED)
    keys, inbox = Register.load(folder).keys, folder / "consegne"
    forms = {number: filled(key, text) for number, key in keys.items()}
    forms["1"] = forms.pop("001")
    del forms["002"]
    forms["005"] = forms["1"]
    forms["006"] = forms["006"][:-3]
    forms["007"].loc[5, "previsione"] = np.nan
    forms["008"]["errore_atteso"] = np.nan
    forms["009"] = pd.concat([forms["009"], forms["009"][-1:]])
    forms["010"] = forms["010"].drop(columns="note")
    forms["rossi"] = forms["1"]
    for name, form in forms.items():
        form.to_csv(inbox / f"{name}.csv", index=False)
    (inbox / "1.ipynb").write_text(json.dumps({}))
    (inbox / "003.csv").write_bytes(b"")
    shutil.copy(folder / "studenti" / "004" / "004.csv", inbox)
    (inbox / "011.csv").write_bytes(b"PK\x03\x04 troncato")
    (inbox / "012.xlsx").touch()
    assert cli.main(["valuta", str(folder), str(inbox)]) == 0

    rows = list(load_workbook(folder / "voti.xlsx").active.iter_rows(min_row=2))
    expected = ["Valutato.", "Non consegnato", "vuoto", "non contiene numeri", "gli id"]
    expected += [
        "mancanti (3)",
        "1 su 1000",
        "errore_atteso",
        "ripetuto",
        "mancano le note",
    ]
    expected += ["Non valutabile", "un solo file", "non è una matricola"]
    for row, words in zip(rows, expected, strict=True):
        assert words in row[3].value
        assert (row[2].value is not None) == row[3].value.startswith("Valutato")
    assert (rows[0][0].value, rows[0][2].value) == ("001", 30)
    assert (rows[0][10].value, rows[0][10].data_type) == (text, "s")
    pages = contents(folder / "giudizi")
    assert len(pages) == 12
    assert b"&lt;b&gt;grassetto" in pages["001.html"]
    assert b"lezione" in pages["001.html"]
    assert b"lezione" not in pages["002.html"]
