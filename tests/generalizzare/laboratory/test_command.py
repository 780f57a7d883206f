import os
import shlex
import subprocess
import sys

import pandas as pd
import pytest

from generalizzare.laboratory import analysis
from generalizzare.laboratory.command import main
from generalizzare.tables import read_table


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, noise):
    monkeypatch.chdir(tmp_path)
    table = noise(120).assign(y=lambda t: t.y + 2 * t.a, dopo=lambda t: 2 * t.y)
    table.to_csv("i miei dati.csv", sep=";", decimal=",", index=False)
    table[["b", "a"]].head(5).to_excel("nuove.xlsx", index=False)


@pytest.mark.slow
def test_the_verdict_is_printed_and_the_files_are_in_a_folder(tmp_path, capsys):
    words = ["i miei dati.csv", "--target", "y", "--nuove", "nuove.xlsx"]
    assert main([*words, "--escludi", "dopo", "--lettura", "decimal=','"]) == 0
    said = capsys.readouterr().out
    assert said.startswith("Verdetto: il modello ha imparato qualcosa.")
    assert "«i miei dati.csv»" in said
    assert "il verdetto vale. Le previsioni sono pronte." in " ".join(said.split())
    out = tmp_path / "i miei dati-analisi"
    assert sorted(f.name for f in out.iterdir()) == [
        "previsioni.xlsx",
        "relazione.html",
    ]
    made = read_table(out / "previsioni.xlsx")
    assert list(made) == ["b", "a", "previsione", "basso", "alto"]
    assert made["previsione"].tolist() == pytest.approx(2 * made["a"], abs=0.6)


@pytest.mark.slow
def test_advice_names_flags_and_a_bad_new_file_costs_no_report(tmp_path, capsys):
    words = ["i miei dati.csv", "--target", "y", "--nuove", "nuove.xlsx", "--in", "qui"]
    assert main(words) == 1
    said = capsys.readouterr()
    assert shlex.split(said.out.splitlines()[-1])[2:] == [
        *words[:3],
        *["--escludi", "dopo"],
        *words[3:],
    ]
    assert "manca «dopo»" in said.err
    assert [f.name for f in (tmp_path / "qui").iterdir()] == ["relazione.html"]


@pytest.mark.slow
def test_failed_new_rows_are_never_called_ready(tmp_path, capsys):
    (tmp_path / "n.csv").write_text("b,c\n1,2\n")
    words = ["i miei dati.csv", "--target", "y", "--escludi", "dopo"]
    assert main([*words, "--nuove", "n.csv"]) == 1
    said = capsys.readouterr().out
    assert "pronte" not in said
    assert "NUOVE" not in said
    assert "--escludi dopo --nuove n.csv\n" in said


@pytest.mark.slow
def test_an_ambiguous_time_is_offered_in_the_other_order(noise, capsys):
    months = pd.date_range("2015", periods=60, freq="MS").strftime("%m/%d/%Y")
    noise(60).assign(mese=months).to_csv("m.csv", index=False)
    words = ["m.csv", "--target", "y", "--tempo", "mese"]
    other = [*words, "--lettura", "day_first=False"]
    assert main(words) == 0
    assert f"  generalizzare analizza {' '.join(other)}\n" in capsys.readouterr().out
    assert main(other) == 0
    assert "prima del giorno" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "Manca --target"),
        (["--target"], "Dopo --target manca il valore"),
        (["--target", "GRUPPO"], "--target: la colonna «GRUPPO» non esiste"),
        (["--target", "y", "--seme", "x"], "--seme vuole un numero intero"),
        (["--target", "y", "--boh"], "Non capisco «--boh»"),
        (["--target", "y", "--lettura", "open('x')"], "--lettura si scrive così"),
        (["--target", "y", "--nuove", "altre.csv"], "«altre.csv»"),
        (["--target", "y", "--in", "nuove.xlsx"], "è un file"),
        (["--target", "y", "--nuove", "previsioni.csv", "--in", "."], "sovrascrivo"),
    ],
)
def test_a_mistake_is_one_line(tmp_path, capsys, words, message):
    (tmp_path / "previsioni.csv").write_text("a,b\n1,2\n")
    assert main(["i miei dati.csv", *words]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.slow
def test_the_last_line_is_a_command_that_answers_the_warning(capsys):
    assert main(["i miei dati.csv", "--target", "y"]) == 0
    last = shlex.split(capsys.readouterr().out.splitlines()[-1])
    assert last[2:] == ["i miei dati.csv", "--target", "y", "--escludi", "dopo"]
    assert main(last[2:]) == 0
    assert capsys.readouterr().out.startswith("Verdetto: il modello ha imparato")


@pytest.mark.slow
def test_a_run_replaces_the_previous_one_whole_and_nothing_else(tmp_path, capsys):
    words = ["i miei dati.csv", "--target", "y", "--in", "qui"]
    good, out = [*words, "--escludi", "dopo"], tmp_path / "qui"

    def held():
        return {path.name: path.read_bytes() for path in out.iterdir()}

    assert main([*good, "--nuove", "nuove.xlsx"]) == 0
    (out / "previsioni.csv").write_text("mie")
    first = held()
    assert main([*words, "--nuove", "nuove.xlsx"]) == 1  # the new rows lack a column
    assert main([*good, "--nuove", "i miei dati.csv"]) == 1
    (out / "previsioni.xlsx").write_bytes(b"annotato")
    assert main(good) == 1
    assert capsys.readouterr().err.count("non lo sovrascrivo") == 2
    assert held() == first | {"previsioni.xlsx": b"annotato"}
    (out / "previsioni.xlsx").write_bytes(first["previsioni.xlsx"])
    assert main(good) == 0
    assert sorted(held()) == ["previsioni.csv", "relazione.html"]


def test_no_report_is_written_beside_predictions_that_lost_theirs(tmp_path):
    (tmp_path / "previsioni.csv").write_text("previsione\n1")
    assert main(["i miei dati.csv", "--target", "y", "--in", "."]) == 1
    assert not (tmp_path / "relazione.html").exists()


def test_someone_elses_report_is_left_alone(tmp_path):
    (tmp_path / "relazione.html").write_text("la mia tesi")
    assert main(["i miei dati.csv", "--target", "y", "--in", "."]) == 1
    assert (tmp_path / "relazione.html").read_text() == "la mia tesi"


def test_an_interruption_is_one_line(monkeypatch, capsys):
    def interrupt(*arguments, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr(analysis, "compare", interrupt)
    assert main(["i miei dati.csv", "--target", "y"]) == 130
    assert capsys.readouterr().err == "Interrotto.\n"


@pytest.mark.slow
def test_a_closed_pipe_is_no_error_and_costs_no_report(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    words = ["analizza", "i miei dati.csv", "--target", "y", "--in", "qui"]
    with os.fdopen(writer, "wb") as pipe:
        done = subprocess.run(
            [sys.executable, "-m", "generalizzare", *words],
            stdout=pipe,
            stderr=subprocess.PIPE,
        )
    assert (done.returncode, done.stderr) == (0, b"")
    assert (tmp_path / "qui" / "relazione.html").exists()
