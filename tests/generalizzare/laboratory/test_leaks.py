"""Each way of giving the target away, beside the honest column that resembles it."""

import re

import numpy as np
import pandas as pd
import pytest

from generalizzare.laboratory import alone, compare, pose_problem, split_rows
from generalizzare.laboratory.evaluate import comparison
from generalizzare.laboratory.traps.leaks import find_leaks

M = 400
ROWS = np.arange(M)


@pytest.fixture(autouse=True)
def few_candidates(monkeypatch):
    """A leak is found by the small models, so the race can be short."""
    line_up = comparison.line_up

    def short(*arguments):
        full = line_up(*arguments)
        stump = full["boosting basso"].tuned(max_iter=1)
        return {"lineare": full["lineare"], "boosting basso": stump}

    monkeypatch.setattr(comparison, "line_up", short)


@pytest.fixture
def table(rng):
    return pd.DataFrame(rng.uniform(1, 10, (M, 4)), columns=[*"abc", "y"])


def traps(table, subjects=ROWS, **settings):
    problem = pose_problem(table, "y", **settings)
    compared = compare(problem, split_rows(problem))
    gains = alone(compared)
    found = find_leaks(compared, gains, gains, [], subjects)
    return " ".join(trap.text for trap in found)


def test_bands_of_the_target_are_a_leak_and_a_cause_is_not(table):
    bands = table.assign(fascia=np.where(table.y > 8, "alta", "bassa"))
    assert "«fascia» si ricavano da «y»" in traps(bands)
    assert not traps(bands, trust="fascia")
    assert not traps(table.assign(y=table.y + 5 * (table.a > 5), alta=table.a > 5))


def test_classes_cut_from_one_column_or_two_are_a_leak(table, rng):
    def cut(score):
        return table.assign(y=np.digitize(score, [1.5, 2, 9]).astype(str))

    assert "Da sola, «a»" in traps(cut(table.a))
    assert not traps(cut(table.a + rng.normal(size=M)))
    assert "la differenza tra" in traps(cut(table.a - table.b))


@pytest.mark.parametrize("elsewhere", [np.nan, 0])
def test_a_copy_in_some_rows_is_a_leak(table, elsewhere):
    table["acconto"] = (0.3 * table.y).where(table.a < 4, elsewhere)
    assert "Dove «acconto»" in traps(table)


def test_a_product_with_a_discount_is_named(table):
    table["c"] = 5 * table.c
    table["y"] = (table.a * table.b * (1 - table.c / 100)).round(2)
    text = traps(table)
    assert "moltiplicare o dividere" in text
    assert all(f"«{name}»" in text for name in "abc")


def test_a_sum_is_found_despite_blank_addends_and_a_precise_one_is_not(table, rng):
    table.loc[::10, "c"] = np.nan
    table["y"] = table[[*"abc"]].sum(axis=1)
    assert "una somma pesata di" in traps(table)
    assert not traps(table.assign(y=table.y + rng.normal(0, 0.05, M)))


def test_a_placeholder_counts_as_a_blank(table, rng):
    table["y"] = left = table.y > 8
    reasons = rng.choice(["prezzo", "trasloco", "servizio"], M)
    table["motivo"] = np.where(left & (table.a < 8), reasons, "nessuno")
    assert "Dove «motivo» non vale «nessuno», «y» è quasi sempre" in traps(table)


@pytest.mark.parametrize(("size", "leak"), [(16, True), (180, False)])
def test_a_few_filled_rows_are_a_leak_if_chance_would_not_do_it(table, size, leak):
    table["y"] = size > ROWS
    table["sollecito"] = table.a.where(ROWS < 12)
    assert ("Dove «sollecito»" in traps(table)) == leak


def test_a_ratio_that_fails_on_the_test_rows_is_no_formula(table):
    table["y"] = table.a / table.b > 1
    assert "«a»" in traps(table)
    # The split depends on the classes: swapping measures leaves it as it is.
    test = split_rows(pose_problem(table, "y")).test[:6]
    table.loc[test, ["a", "b"]] = table.loc[test, ["b", "a"]].to_numpy()
    assert not traps(table)


def test_a_column_that_says_when_a_quantity_is_zero_is_a_leak(table, rng):
    table["y"] = table.y.where(table.y > 5, 0) * rng.lognormal(size=M)
    assert "«acquisto»" in traps(table.assign(acquisto=table.y > 0))
    assert not traps(table.assign(socio=rng.random(M) < np.where(table.y, 0.7, 0.3)))


def test_a_strong_cause_leaves_room_for_others_and_a_noisy_copy_does_not(table, rng):
    table["y"] = table.a + 0.25 * table.b + rng.normal(0, 0.2, M)
    assert not traps(table)
    assert "Da sola, «a»" in traps(table.drop(columns="b"))


@pytest.mark.parametrize(("every", "leak"), [(25, True), (6, False)])
def test_the_class_under_another_name_is_a_leak_despite_errors(table, every, leak):
    table["y"] = ROWS < 120
    table["stato"] = np.where(table.y ^ (ROWS % every == 0), "recupero", "chiuso")
    assert ("«stato»" in traps(table)) == leak


def test_an_invoice_is_named_and_a_noisy_interaction_is_not(table, rng):
    table["y"] = (table.a * table.b + table.c).round(2)
    text = traps(table)
    assert "moltiplicare e sommare" in text
    assert all(f"«{name}»" in text for name in "abc")
    assert not traps(table.assign(y=table.y + rng.normal(0, 0.3, M)))


def test_many_bands_of_a_quantity_are_a_leak_and_a_strong_category_is_not(table, rng):
    table["fascia"] = pd.qcut(table.y, 40).astype(str)
    assert "una voce di «fascia»" in traps(table)
    assert not traps(table.assign(y=table.y + rng.normal(0, 0.6, M)))


def test_a_name_that_only_repeats_with_its_subject_is_no_code_for_the_target(table):
    subjects = ROWS // 5
    visits = table.iloc[subjects].reset_index(drop=True).assign(a=table.a)
    visits["nome"] = [f"modello {chr(65 + n % 26)}{n}x" for n in subjects]
    assert "una voce di «nome»" in traps(visits)
    assert "«nome»" not in traps(visits, subjects)


@pytest.mark.parametrize(("next_class", "leak"), [("altra", True), ("piccola", False)])
def test_a_common_value_marks_a_class_unless_its_neighbours_do(table, next_class, leak):
    table["y"] = np.select(
        [ROWS < 80, ROWS < 130],
        ["piccola", next_class],
        np.resize(["altra", "terza"], M),
    )
    table["a"] = np.select([ROWS < 80, ROWS < 130], [0.2, 0.3], table.a)
    assert ("Dove «a» vale 0,2" in traps(table)) == leak


@pytest.mark.parametrize("formula", ["a * (1 - b / 100)", "2 * a + 3 * b"])
def test_a_formula_is_named_when_some_rows_are_rounded_more(table, rng, formula):
    def recorded(values):
        return table.assign(y=values.round(2).where(ROWS % 2 == 0, values.round()))

    table[["a", "b"]] = table[["a", "b"]] * [2, 5] + [50, 0]
    exact = table.eval(formula)
    assert sorted(re.findall("«([abc])»", traps(recorded(exact)))) == ["a", "b"]
    # The coarse rows excuse no noise in the precise ones.
    assert not traps(recorded(exact + rng.normal(0, 0.2, M)))
