"""The steps of the laboratory that need no model."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from generalizzare.laboratory import analyze
from generalizzare.laboratory.audit import inspect
from generalizzare.laboratory.columns import spelling_key
from generalizzare.laboratory.leaks import column_strength, giveaways
from generalizzare.laboratory.loading import load
from generalizzare.laboratory.naive import time_rules
from generalizzare.laboratory.problem import pose_problem
from generalizzare.laboratory.split import split_rows

ROWS = np.arange(200)


def pose(table, **options):
    return pose_problem(table, "y", rng=np.random.default_rng(0), **options)


@pytest.mark.parametrize("group", [None, "g"])
@pytest.mark.parametrize("time", [None, "t"])
@pytest.mark.parametrize("classes", [False, True])
def test_the_test_is_apart_and_new_in_the_right_sense(noise, group, time, classes):
    table = noise().assign(g=ROWS % 20, t=ROWS // 10)
    problem = pose(
        table.assign(y=table["y"] > 0) if classes else table, group=group, time=time
    )
    split = split_rows(problem)
    for a, b in [*split.folds, (split.work, split.test)]:
        assert not set(a) & set(b)
        assert group is None or not set(table["g"][a]) & set(table["g"][b])
        assert time is None or table["t"][a].max() < table["t"][b].min()
    assert not {row for fold in split.folds for row in np.hstack(fold)} & {*split.test}


@pytest.mark.parametrize("group", [None, "g"])
def test_a_copy_under_another_number_stays_with_its_original(noise, group):
    table = pd.concat([noise(100)] * 2, ignore_index=True).assign(n=ROWS)
    split = split_rows(pose(table.assign(g=ROWS // 2) if group else table, group=group))
    for a, b in [*split.folds, (split.work, split.test)]:
        assert not set(a % 100) & set(b % 100)


def test_the_naive_rules_know_only_the_past():
    months = pd.date_range("2020", periods=48, freq="MS")
    problem = pose(pd.DataFrame({"d": months, "y": np.arange(48.0)}), time="d")
    past, new = np.arange(30), np.array([30, 31, 43])
    rules = time_rules(problem, past, np.zeros(48, dtype=int))
    assert rules["l'ultimo valore"](past, new).ravel().tolist() == [29, 29, 29]
    assert rules["la stessa stagione (anno)"](past, new).ravel().tolist() == [
        18,
        19,
        19,
    ]


@pytest.mark.parametrize(
    ("target", "words"),
    [
        (lambda t: 1.22 * t.p * t.q, "il prodotto di"),
        (lambda t: t.p / t.q, "il rapporto tra «p» e «q»"),
        (lambda t: (t.p - t.q).mask(ROWS % 10 == 0, 3), "la differenza tra"),
        (lambda t: t.p > t.q, "Per ottenere «y»"),
        (lambda t: t.p + 2 * t.q + 5 * t.a, "una somma pesata di"),
    ],
    ids=["product", "ratio", "difference with errors", "comparison", "three addends"],
)
def test_columns_that_give_the_target_together_are_named(noise, rng, target, words):
    table = noise().assign(p=rng.uniform(5, 20, 200), q=rng.uniform(5, 20, 200))
    problem = pose(table.assign(y=target))
    (found,) = giveaways(problem, column_strength(problem, ROWS), ROWS)
    assert all(part in found.text for part in (words, "«p»", "«q»"))
    assert "«b»" not in found.text


def test_a_noisy_sum_is_no_leak(noise):
    problem = pose(noise().assign(y=lambda t: t.a + t.b + 0.3 * t.y))
    assert giveaways(problem, column_strength(problem, ROWS), ROWS) == []


def test_the_column_screen_respects_the_groups(noise, rng):
    table = noise().assign(g=ROWS // 10, nome=[f"n{i}" for i in ROWS // 10])
    table["y"] = rng.normal(size=20)[ROWS // 10] + 0.1 * table["y"]
    assert column_strength(pose(table), ROWS)["nome"] > 0.9
    assert column_strength(pose(table, group="g"), ROWS)["nome"] == 0


def test_honest_tails_and_zeros_raise_no_warning(noise, rng, warned):
    table = noise().assign(
        abitanti=np.r_[rng.lognormal(8, 1.3, 199), 2.7e6],
        figli=rng.poisson(1.5, 200),
        pioggia=rng.exponential(5, 200) * (ROWS % 3 > 0),
    )
    assert warned(inspect(pose(table))) == {}


def test_spellings_that_mean_the_same_and_those_that_do_not():
    same = [("Sì", " SI"), ("Forlì", "forli'"), ("01", "1"), ("San  Remo", "san remo")]
    different = [("A+", "A-"), ("1.5", "15"), ("10", "1"), ("nord", "nord est")]
    assert all(spelling_key(a) == spelling_key(b) for a, b in same)
    assert all(spelling_key(a) != spelling_key(b) for a, b in different)


def test_trusted_spellings_are_kept_apart(noise):
    table = noise().assign(gene=["AA", "Aa", "aa", "AA"] * 50, c=["u", "U"] * 100)
    assert pose(table, trust="gene").X[["gene", "c"]].nunique().tolist() == [3, 1]


def test_totals_are_left_out():
    lines = ["voce;n", *(f"v{i};{i}" for i in range(50)), "Totale;1225"]
    assert load("\n".join(lines).encode()).table["n"].tolist() == list(range(50))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"target": "Y"}, "Forse intendevi «y»"),
        ({"trust": "c"}, "FIDATE: la colonna «c»"),
        ({"exclude": 3}, "ESCLUDI: scrivi il nome"),
        ({"seed": -1}, "SEME"),
        ({"reading": {"foglio": 2}}, "non conosco «foglio»"),
        ({"source": "non-esiste.csv"}, "non-esiste.csv"),
        ({"source": pd.DataFrame(np.ones((3, 2001)))}, "al più 2000"),
        ({"source": pd.DataFrame([[1, 2]], columns=["y", "y"])}, "stesso nome"),
    ],
)
def test_a_wrong_setting_is_one_line_in_a_notebook_too(noise, options, words):
    with pytest.raises((ValueError, OSError), match=words) as caught:
        analyze(**{"source": noise(), "target": "y"} | options)
    assert caught.value._render_traceback_() == [f"Errore. {caught.value}"]
    assert "\n" not in str(caught.value)


def test_the_help_does_not_wait_for_pandas():
    script = (
        "import sys; from generalizzare.laboratory.command import main; "
        "main(['--help']); sys.exit('pandas' in sys.modules)"
    )
    assert b"--target COLONNA" in subprocess.check_output(
        [sys.executable, "-c", script]
    )


def test_an_excluded_column_is_not_given_to_a_naive_rule(noise, rng):
    table = noise().assign(t=range(200), reso=rng.permutation(200) % 40)
    table["y"] += rng.normal(0, 3, 40)[table["reso"]]

    def rules(**settings):
        problem = pose(table, time="t", **settings)
        return time_rules(problem, np.arange(160), np.zeros(200, int))

    assert "la media per «reso»" in rules()
    assert "la media per «reso»" not in rules(exclude="reso")
