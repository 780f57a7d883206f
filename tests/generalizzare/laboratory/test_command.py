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
    assert "--escludi" in said.out
    assert "manca «dopo»" in said.err
    assert [f.name for f in (tmp_path / "qui").iterdir()] == ["relazione.html"]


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


def test_an_interruption_is_one_line(monkeypatch, capsys):
    def interrupt(*arguments, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr(analysis, "compare", interrupt)
    assert main(["i miei dati.csv", "--target", "y"]) == 130
    assert capsys.readouterr().err == "Interrotto.\n"
