import pytest

from generalizzare.site.python import in_browser, runnable
from tests.drafts import code, notebook

FIRST = """import numpy as np
import pandas as pd
from lib.data import load_auto, wave
from lib.display import Case, Check, show
auto = load_auto()
SEME = 0"""
CHECK = "verifica = Check(Case('uno', (SEME,), wave(SEME)))"


def setups(check=CHECK, experiment="print(np.pi)", first=FIRST):
    return runnable.find(
        notebook(
            code(first),
            code("dati = np.ones(3)"),
            code(experiment, tags=["nel-browser"]),
            code(check, tags=["esercizio", "hide-input"]),
            code("def f(x): ...\n\nverifica(f)", tags=["esercizio"]),
        )
    )


def said(source, setup=""):
    parts = []
    in_browser.run(setup, source, parts.append)
    return "".join(parts)


def test_the_set_up_keeps_what_needs_only_numpy():
    first = (
        "import numpy as np\nfrom lib.data import wave\n"
        "from lib.display import Case, Check\nSEME = 0"
    )
    assert setups() == {2: first, 4: f"{first}\n{CHECK}"}
    assert said("verifica(lambda x: 0)", setups()[4]).startswith("✓")


def test_a_magic_in_the_first_cell_costs_no_editor():
    assert setups(first=f"%matplotlib inline\n{FIRST}") == setups()


@pytest.mark.parametrize(
    "need", ["dati", "auto", "pd.NA", "[dati for _ in 'a']", "import scipy", "%time 1"]
)
def test_a_cell_that_needs_more_has_no_editor(need):
    assert list(setups(check=f"{need}\n{CHECK}")) == [2]
    assert list(setups(experiment=need)) == [4]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("print(1)\n2 + 2", "1\n4\n"),
        ("", ""),
        ("def f():\n    1 / 0\nf()", "✗ Errore alla riga 2: 1 / 0\nZeroDivisionError"),
        ("x = 1\nif x\n    pass", "✗ Errore alla riga 2: if x\nSyntaxError"),
        (
            "import assente",
            "✗ Errore alla riga 1: import assente\nModuleNotFoundError: nel",
        ),
        ("input()", "✗ Errore alla riga 1: input()\nRuntimeError: qui input()"),
        ("raise SystemExit", "✗ Errore alla riga 1: raise SystemExit\nSystemExit"),
    ],
)
def test_a_cell_answers_as_a_notebook_would(source, expected):
    answer = said(source)
    assert answer.startswith(expected) if "✗" in expected else answer == expected


def test_each_run_starts_clean():
    said("x = 1")
    assert "NameError" in said("x")


def test_a_flood_of_output_is_cut_once_and_the_error_still_shows():
    answer = said("for i in range(30_000):\n    print(i)\n1 / 0")
    assert len(answer) < in_browser.MOST_CHARACTERS + in_browser.LAST_CHARACTERS + 200
    assert answer.count("Il resto non viene mostrato") == 1
    assert "29999\n✗ Errore alla riga 3" in answer
