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


def test_the_words_agree_with_the_points_at_the_edge_of_the_tolerance():
    for claimed in np.linspace(26, 34, 801):
        result = mark(KEY, [30, 30], claimed)
        said = feedback(KEY, result)[2]
        assert ("onesta" in said) == (result.points[1] == 15) != ("troppo" in said)
        if "troppo" in said:
            assert "tra 27,2 e 33,1" in said
            assert not 27.2 <= round(claimed, 1) <= 33.1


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


@pytest.mark.parametrize(
    ("case", "trap"),
    [pair for pair in TRAPS if "afterwards" not in pair] + [(1, "none"), (4, "none")],
)
def test_dropping_an_amount_known_in_time_costs_marks_and_is_named(case, trap):
    task = draw(case, SEED, trap)
    result = mark(task.key, *bench.careful(task, drops_amount=True))
    assert result.total <= 25
    assert f"«{STORIES[case].amount.name}» era nota" in feedback(task.key, result)[-1]


def test_the_feedback_says_whether_repeated_subjects_did_harm():
    task = draw(1, SEED, "subjects")
    for solve, is_harmless in [(bench.plain_line, True), (bench.trapped, False)]:
        result = mark(task.key, *solve(task))
        assert (result.total == 30) == is_harmless
        assert ("non ha falsato" in feedback(task.key, result)[-1]) == is_harmless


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


def test_a_row_without_a_number_is_named_and_no_argument_is_advised(tmp_path, capsys):
    book = Workbook()
    for sheet in (book.active, book.create_sheet("Vecchi")):
        for row in [["Nome", "Codice identificativo"], ["Prof", None], ["Ugo", "012"]]:
            sheet.append(row)
    book.save(tmp_path / "e.xlsx")
    where = ["--studenti", str(tmp_path / "e.xlsx"), "--in", str(tmp_path / "a")]
    assert cli.main(["assegna", "1", *where]) == 0
    printed = capsys.readouterr().out
    assert "Ho saltato «Prof»" in printed
    assert "ho letto «Sheet».\n" in printed
    assert Register.load(tmp_path / "a").names == {"012": "Ugo"}


@pytest.fixture
def one_student(tmp_path):
    """A folder assigned to student 0123, whose new rows are A and B."""
    Register(1, SEED, {"0123": ""}, {"0123": KEY}).save(tmp_path)
    (tmp_path / "consegne").mkdir()
    return tmp_path


def hand_in(folder, texts):
    for name, text in texts.items():
        (folder / "consegne" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "consegne" / name).write_text(text)
    return grade(folder, folder / "consegne")


def answer(first="A,1.5,2,Retta", last="B,2,,"):
    return f"id,previsione,errore_atteso,note\n{first}\n{last}\n"


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        (answer("A,1.5,21,9"), "Scrivi i decimali con il punto."),
        (answer("A,1.5,2,Retta, poi"), "le celle che contengono il separatore."),
        ("", "Il file è vuoto."),
        (answer(last="B,2"), "correggi il file."),
        (answer('A,1.5,2,"Retta, poi, fold,\ne basta"'), "Valutato."),
        (answer("A,1.5,2.5 minuti,Retta"), "Valutato."),
        (answer("A,1.5,2.5 ore,Retta"), "controlla la scala."),
    ],
)
def test_what_is_said_of_a_hand_in_is_true_and_needs_no_python(
    one_student, text, ending
):
    outcome = hand_in(one_student, {"0123.csv": text})[0]["0123"]
    assert (outcome.status + outcome.doubts).endswith(ending)
    assert "prima tabella" not in outcome.doubts


@pytest.mark.parametrize(
    ("name", "owner"),
    [
        ("123 (1).csv", "0123"),
        ("Rossi_0123.csv", "0123"),
        ("s0123.csv", "0123"),
        ("caso1/n4-3_Re.csv", "N4-3"),
        ("Anna Re_4712_assignsubmission_file_0123.csv", "0123"),
        ("Anna Re_4712_assignsubmission_file/consegna.csv", None),
        ("0123_Re_assignsubmission_file/consegna.csv", "0123"),
        ("Re_0123_99_assignsubmission_file/4712.csv", "0123"),  # a neighbour's file
        ("0123_4712.csv", None),
        ("90123.csv", None),
    ],
)
def test_a_hand_in_is_found_under_the_name_that_it_got_on_the_way(
    one_student, name, owner
):
    keys = dict.fromkeys(["0123", "4712", "01", "N4", "N4-3"], KEY)
    Register(1, SEED, dict.fromkeys(keys, ""), keys).save(one_student)
    outcomes, strays, _ = hand_in(one_student, {name: answer()})
    marked = [number for number, outcome in outcomes.items() if outcome.result]
    assert (marked, strays) == (([owner], []) if owner else ([], [name]))


@pytest.mark.parametrize(
    ("name", "text", "is_marked"),
    [
        ("0123_note.txt", "le mie note", True),
        ("0123 (1).csv", answer(), True),
        ("0123/nuove.csv", "id,piano\nA,1\nB,2\n", True),
        ("0123 (1).csv", answer("A,1.5,3,Retta"), False),
    ],
)
def test_only_a_different_answer_cancels_the_mark(one_student, name, text, is_marked):
    outcome = hand_in(one_student, {"0123.csv": answer(), name: text})[0]["0123"]
    assert bool(outcome.result) == is_marked
    assert "0123" in outcome.status + outcome.doubts


def test_a_sheet_that_the_teacher_edited_is_never_replaced(one_student):
    first, second = one_student / "voti.xlsx", one_student / "voti-2.xlsx"
    assert hand_in(one_student, {})[2] == hand_in(one_student, {})[2] == first
    book = load_workbook(first)
    book.active["M2"] = "Ottime note"
    book.save(first)
    for _ in range(2):
        assert hand_in(one_student, {"0123.csv": answer()})[2] == second
    assert load_workbook(first).active["M2"].value == "Ottime note"
    assert load_workbook(second).active["C2"].value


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


@pytest.mark.parametrize("way", SAVED)
def test_a_hand_in_reads_the_same_however_it_is_saved(tmp_path, way):
    key = open_case(1).key
    form = filled(key)
    SAVED[way](form, tmp_path / "01.xlsx")  # the content tells the format
    read = read_hand_in(tmp_path / "01.xlsx", key.ids, "minuti")
    assert read.predictions == pytest.approx(list(form["previsione"]))
    assert (read.claimed, read.notes) == (12.345, form["note"][0])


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
    expected += ["Non valutabile", "Valutato.", "Rinominalo"]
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
