import numpy as np
import pandas as pd
import pytest

from generalizzare.laboratory.audit import audit
from generalizzare.laboratory.leaks import column_strength, giveaways
from generalizzare.laboratory.problem import pose_problem
from generalizzare.laboratory.split import (
    can_train,
    check_split,
)

ROWS = np.arange(200)


@pytest.fixture
def table(rng):
    return pd.DataFrame(rng.normal(size=(200, 2)), columns=["x", "y"])


def pose(table, **options):
    return pose_problem(table, "y", rng=np.random.default_rng(0), **options)


def warned(findings):
    return [found.title for found in findings if found.warning]


def test_a_clean_table_has_no_finding(table):
    assert audit(pose(table)) == []


@pytest.mark.parametrize(
    ("spoil", "title"),
    [
        (lambda t: t.assign(n=ROWS * 3), "Possibili identificativi"),
        (lambda t: t.assign(n=ROWS[::-1]), "Possibili identificativi"),
        (lambda t: t.assign(id_cliente=ROWS % 10), "Possibili gruppi"),
        (lambda t: t.assign(chi=[f"p{i % 25}" for i in ROWS]), "Possibili gruppi"),
        (lambda t: t.assign(Cliente=1000 + ROWS % 10), "Possibili gruppi"),
        (lambda t: pd.concat([t, t.head(5)]), "Doppioni"),
        (lambda t: t.sort_values("y"), "Righe ordinate"),
        (lambda t: t.assign(y=ROWS // 100), "Righe ordinate"),
        (lambda t: t.assign(y=ROWS % 11 == 0), "Classi rare"),
        (lambda t: t.assign(y=t["y"].mask(ROWS == 9, 20)), "Valori estremi"),
    ],
)
def test_each_flaw_raises_its_own_warning(table, spoil, title):
    assert warned(audit(pose(spoil(table)))) == [title]


def test_declared_groups_and_times_explain_order_and_counters(table):
    table = table.sort_values("y").assign(n=ROWS)
    assert audit(pose(table, time="n")) == []
    assert audit(pose(table.assign(n=ROWS // 5), group="n")) == []


def test_gaps_are_noted_without_alarm(table):
    table = table.assign(a=["u", None] * 100, b=table["x"].mask(ROWS == 0))
    (found,) = audit(pose(table))
    assert "«a», «b»" in found.text
    assert not found.warning


def test_strength_is_the_leave_one_out_score_of_the_categorys_mean(table):
    table["c"] = ["sola", *np.where(table["x"] + table["y"] > 0, "u", "v")[1:]]
    ranks, errors = table["y"][:150].rank(), []
    for row, rank in ranks.items():
        others = ranks.drop(row)
        alike = others[table["c"][others.index] == table["c"][row]]
        errors.append([rank - (alike if row else others).mean(), rank - others.mean()])
    model, baseline = np.square(errors).sum(axis=0)
    strength = column_strength(pose(table), ROWS[:150])
    assert strength["c"] == pytest.approx(1 - model / baseline, abs=1e-6)
    assert list(strength.index) == ["c", "x"]
    assert 0 <= strength["x"] < 0.1


@pytest.mark.parametrize(
    "leak",
    [
        lambda t: t.assign(spia=np.exp(-5 * t["y"])),
        lambda t: t.assign(spia=t["y"], y=t["y"] > 0),
        lambda t: t.assign(spia=t["x"].where(t["y"] > 0), y=t["y"] > 0),
        lambda t: t.assign(spia=np.where(t["y"] > 0, "u", "v"), y=t["y"] > 0),
    ],
    ids=["monotone", "threshold", "missingness", "synonym"],
)
def test_a_giveaway_is_named(table, leak):
    problem = pose(leak(table))
    (found,) = giveaways(problem, column_strength(problem, ROWS), ROWS)
    assert found.warning
    assert "basta «spia»." in found.text


def test_a_trend_or_a_merely_useful_column_gives_nothing_away(table):
    problem = pose(table.assign(t=table["y"], x=table["x"] + table["y"]), time="t")
    assert giveaways(problem, column_strength(problem, ROWS), ROWS) == []


@pytest.mark.parametrize(
    ("filled", "named"),
    [(ROWS % 10 == 0, True), (ROWS % 50 == 0, False), (ROWS % 10 == 1, False)],
    ids=["half of the rare class", "too few rows", "common class"],
)
def test_a_column_filled_for_one_class_is_named_beyond_chance(table, filled, named):
    problem = pose(table.assign(y=ROWS % 5 == 0, motivo=np.where(filled, "u", None)))
    found = giveaways(problem, column_strength(problem, ROWS), ROWS)
    assert warned(found) == ["Una colonna rivela una classe"] * named


def test_training_takes_ten_rows_and_two_values(table):
    problem = pose(table.assign(y=ROWS % 2))
    answers = [can_train(problem, rows) for rows in (ROWS[:10], ROWS[:9], ROWS[::2])]
    assert answers == [True, False, False]


def test_a_fragile_split_warns_and_a_hopeless_one_stops(table):
    folds = [(ROWS[:50], ROWS[50:100]), (ROWS[:100], ROWS[100:150])]
    assert check_split(pose(table), folds, ROWS[-30:]) == []
    problem = pose(table.assign(y=ROWS // 70, g=ROWS // 10), group="g")
    assert warned(check_split(problem, folds, ROWS[-29:])) == [
        "Test piccolo",
        "Pochi gruppi",
        "Test senza varietà",
        "Classi da una parte sola",
    ]
    for few_folds, test in [(folds[:1], ROWS[-30:]), (folds, ROWS[-4:])]:
        with pytest.raises(ValueError, match="Troppo poche righe"):
            check_split(problem, few_folds, test)
