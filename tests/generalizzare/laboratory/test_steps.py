"""The steps one at a time."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from generalizzare.laboratory import analyze, compare, pose_problem, split_rows
from generalizzare.laboratory.evaluate import fitting
from generalizzare.laboratory.evaluate.candidates import time_rules
from generalizzare.laboratory.evaluate.comparison import typical_loss
from generalizzare.laboratory.evaluate.fitting import cross_forecasts
from generalizzare.laboratory.evaluate.paired import Gain
from generalizzare.laboratory.prepare import kinship
from generalizzare.laboratory.prepare.checks import inspect
from generalizzare.laboratory.prepare.columns import is_identifier, spelling_key
from generalizzare.laboratory.prepare.extremes import missing_codes
from generalizzare.laboratory.prepare.loading import load
from generalizzare.laboratory.traps.setback import Setback
from generalizzare.laboratory.wording import amount

NOTHING = pd.DataFrame()  # no variables to compare the rows by


@pytest.mark.parametrize("group", [None, "g"])
@pytest.mark.parametrize("time", [None, "t"])
def test_the_test_is_apart_and_new_in_the_right_sense(noise, group, time):
    table = noise(600).assign(g=np.arange(600) % 30, t=np.arange(600) // 7)
    split = split_rows(pose_problem(table, "y", group=group, time=time))
    for a, b in [*split.folds, (split.work, split.test)]:
        assert {*a} <= {*split.work} - {*b}
        assert not group or not {*table.g[a]} & {*table.g[b]}
        assert not time or table.t[a].max() < table.t[b].min()


def test_a_copy_under_another_number_stays_with_its_original(noise):
    table = pd.concat([noise(100)] * 2).assign(protocollo=range(200))
    split = split_rows(pose_problem(table, "y"))
    assert not {*split.work % 100} & {*split.test % 100}


def test_a_fold_that_blows_up_counts_unless_the_tails_are_long(noise):
    def prefers_the_steady(table):
        problem = pose_problem(table, "y")
        folds = split_rows(problem).folds
        erratic = problem.Y + 1
        erratic[folds[0][1]] += 4
        steady, erratic = (
            typical_loss(problem, made, folds) for made in (problem.Y + 2, erratic)
        )
        return steady < erratic

    assert prefers_the_steady(noise())
    assert not prefers_the_steady(noise().assign(y=lambda t: np.exp(2 * t.y)))


def test_two_folds_at_a_time_give_the_same_forecasts(noise, monkeypatch):
    problem = pose_problem(noise(), "y")
    in_turn = compare(problem, split_rows(problem)).forecasts
    monkeypatch.setattr(fitting, "LARGE", 0)
    np.testing.assert_equal(compare(problem, split_rows(problem)).forecasts, in_turn)


def test_deep_trees_can_win_where_shallow_ones_lose_to_a_line(noise, rng):
    table = noise(600).assign(c=rng.normal(size=600))
    table["y"] = table.a + np.sign(table.a * table.b * table.c) / 2
    problem = pose_problem(table, "y")
    compared = compare(problem, split_rows(problem))
    assert compared.errors["lineare"] < compared.errors["boosting basso"]
    assert compared.chosen == "boosting profondo"


def test_the_naive_rules_know_only_the_past_of_each_series():
    table = pd.DataFrame({"t": np.arange(80) // 2, "sede": [*"AB"] * 40})
    problem = pose_problem(table.assign(y=np.arange(80) + 0.5), "y", time="t")
    past, future = np.arange(60), np.arange(60, 80)
    rule = time_rules(problem, past)["l'ultimo valore"]
    (made,) = cross_forecasts(problem, [rule], [(past, future)], None)
    assert made[future, 0].tolist() == [58.5, 59.5] * 10


@pytest.mark.parametrize("form", ["T{}_{}", "{:03}{}x", "visita {1} di P{0}"])
def test_the_subject_is_found_inside_a_code(form):
    codes = pd.Series([form.format(i // 4, i % 4) for i in range(120)])
    part = kinship.repeated_part(codes, NOTHING)
    assert kinship.by_value(part).tolist() == (np.arange(120) // 4).tolist()


def test_of_two_repeated_parts_the_subject_is_the_one_with_similar_rows(rng):
    who, visit = divmod(np.arange(200), 5)
    codes = pd.Series(map("2024-{:02}_P{}".format, (who + 2 * visit) % 12, who))
    X = pd.DataFrame(rng.normal(size=(40, 3))[who] + rng.normal(size=(200, 3)))
    assert kinship.by_value(kinship.repeated_part(codes, X)).tolist() == who.tolist()


def test_near_identical_rows_are_twins_and_scattered_ones_are_not(rng):
    X = pd.DataFrame(rng.normal(size=(300, 6)))
    assert kinship.twins(X) is None
    visits = X.iloc[np.arange(300) // 5] + rng.normal(0, 0.02, X.shape)
    found = kinship.twins(visits.reset_index(drop=True)).reshape(60, 5)
    assert (found == found[:, :1]).all()
    assert len(np.unique(found)) > 50


def test_twins_stay_together_where_values_crowd(rng):
    people = pd.DataFrame(rng.normal(size=(60, 10)))
    people.iloc[:, 4:] *= rng.random((60, 6)) < 0.15
    visits = people.iloc[np.arange(300) // 5] + rng.normal(0, 0.01, (300, 10))
    found = kinship.twins(visits.reset_index(drop=True)).reshape(60, 5)
    assert (found == found[:, :1]).all()


@pytest.mark.parametrize("codes", [(-200,), (-1,), (999,), (-99, 9999), ()])
def test_a_code_for_missing_is_told_from_a_tail(rng, codes):
    values = np.r_[rng.lognormal(2, 1, 400).round(1), np.repeat(codes, 30), [0] * 50]
    assert missing_codes(values) == codes
    assert not missing_codes(rng.normal(0, 8, 400).round())


def test_honest_tails_and_zeros_raise_no_warning(noise, rng, warned):
    table = noise().assign(
        abitanti=rng.lognormal(8, 1.5, 200), figli=rng.poisson(1, 200)
    )
    assert not warned(inspect(pose_problem(table.sort_values("y"), "y"), ()))


def test_spellings_that_mean_the_same_and_those_that_do_not():
    assert len({*map(spelling_key, ["Sì", "SI", "si'", " si "])}) == 1
    assert len({*map(spelling_key, ["A+", "A-", "A"])}) == 3


def test_trusted_spellings_are_kept_apart(noise):
    table = noise().assign(gene=["Aa", "AA"] * 99 + ["b"] * 2)
    assert pose_problem(table, "y").X["gene"].nunique() == 2
    assert pose_problem(table, "y", trust="gene").X["gene"].nunique() == 3


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (1234567, "1.230.000"),
        (-0.12345, "−0,123"),
        (3.79e-9, "0,00000000379"),
        (0, "0"),
    ],
)
def test_amounts_have_three_digits_and_no_exponent(value, text):
    assert amount(value) == text


@pytest.mark.parametrize(
    ("before", "after", "text"),
    [
        (358.4, 1372, "passa da 358 a 1.370"),
        (10.012, 10.034, "passa da 10,01 a 10,03"),
        (12341, 12338, "passa da 12.341 a 12.338"),
        (10.012, 10.012 + 1e-9, "resta 10"),
    ],
)
def test_a_change_has_the_digits_that_show_it(before, after, text):
    said = str(Setback(before, after, 20, 0, 0, Gain(0, 0, 0)))
    assert said == f"l'errore di validazione {text} (la baseline fa 20)"


@pytest.mark.parametrize(
    ("options", "words"), [({"seed": -1}, "`seed`"), ({"reading": {"x": 1}}, "«x»")]
)
def test_a_wrong_setting_is_one_line_in_a_notebook_too(noise, options, words):
    with pytest.raises(ValueError, match=words) as caught:
        analyze(noise(), "y", **options)
    assert caught.value._render_traceback_() == [f"Errore. {caught.value}"]


def test_the_help_does_not_wait_for_pandas():
    script = (
        "import sys, generalizzare.laboratory.command; print('pandas' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"False"


@pytest.mark.parametrize("base", [10, 100, 1000])
def test_a_numeric_code_has_a_repeated_part_and_a_row_number_has_none(rng, base):
    who = np.repeat(rng.permutation(900)[:40] + 100, 7)
    codes = pd.Series(who * base + np.tile(np.arange(1, 8), 40))
    part = kinship.repeated_part(codes, NOTHING)
    assert kinship.by_value(part).tolist() == (np.arange(280) // 7).tolist()
    rows = pd.Series(np.arange(1, 30 * base))
    assert kinship.repeated_part(rows, NOTHING) is None
    assert kinship.repeated_part(rows.sample(frac=0.3, random_state=0), NOTHING) is None


@pytest.mark.parametrize(
    ("usual", "odd", "codes"),
    [
        (np.linspace(10, 30, 200), [-99, -88], {-99, -88}),
        (np.arange(200) % 5 + 1, [97, 98, 99], {97, 98, 99}),
        (np.arange(200) % 40, [-2, -1], set()),
        (np.arange(200) % 3 * 5, [50, 99], set()),
        (np.arange(200) % 2 * 4.9, [9.9], set()),
        (np.arange(200) % 5 + 1, [9], {9}),
        (np.repeat(np.arange(14), np.arange(1, 15) ** 2), [-1] * 9, {-1}),
        (np.arange(0, 1200, 7), [999], {999}),
        (np.repeat(np.arange(99, 1500, 100), 5), [999], set()),
    ],
)
def test_missing_codes_may_come_together_and_a_price_is_none(usual, odd, codes):
    assert set(missing_codes(np.append(usual, odd * 6).astype(float))) == codes


def test_a_code_spelled_out_in_words_is_no_free_text():
    codes = pd.Series([f"paziente {i // 4} visita {i % 4}" for i in range(120)])
    assert is_identifier(codes, len(codes))
    assert not is_identifier(codes + np.tile([" bene", " male"], 60), len(codes))


@pytest.mark.parametrize(("rows", "columns", "zones"), [(150, 3, 1), (300, 12, 20)])
def test_a_product_is_learned_down_to_the_noise(rng, rows, columns, zones):
    table = pd.DataFrame(rng.normal(size=(rows, columns))).add_prefix("x")
    table["y"] = 10 * table.x0 * table.x1 + 3 * table.x2 + rng.normal(0, 2, rows)
    table["zona"] = [f"z{i % zones}" for i in range(rows)]
    problem = pose_problem(table, "y")
    compared = compare(problem, split_rows(problem))
    assert compared.errors[compared.chosen] == pytest.approx(2, abs=0.4)


@pytest.mark.parametrize(
    ("target", "settings", "told"),
    [
        (0.5, {}, True),
        (np.nan, {}, False),
        (0.5, {"exclude": "b"}, False),
        (0.5, {"trust": "b"}, False),
    ],
)
def test_a_kept_code_is_mentioned_only_if_it_is_in_use(noise, target, settings, told):
    table = noise().assign(b=np.arange(200) % 40 + 20)
    table.loc[0, ["b", "y"]] = -1, target
    loaded = load(table.to_csv(index=False).encode(), None, ["y"])
    found = inspect(pose_problem(loaded.table, "y", **settings), loaded.doubts)
    assert any("L'ho tenuto" in finding.text for finding in found) == told


def test_only_advice_on_an_argument_is_sent_to_reading(noise):
    table = noise().assign(b=np.arange(200) % 40 + 150.0).rename(columns={"b": "h=cm"})
    table.loc[:1, "h=cm"] = 1.84, 1.62
    loaded = load(table.to_csv(index=False).encode(), None, ["y"])
    found = inspect(pose_problem(loaded.table, "y"), loaded.doubts)
    (said,) = (f.text for f in found if f.title == "Lettura del file")
    assert said.endswith("Se è così, correggi il file.")
