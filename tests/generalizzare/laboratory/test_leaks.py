"""Each way of giving the target away, beside the honest column that resembles it."""

import numpy as np
import pandas as pd
import pytest

from generalizzare.laboratory.findings import Trap
from generalizzare.laboratory.leaks import column_strength, giveaways
from generalizzare.laboratory.problem import pose_problem

M = 400
ROWS = np.arange(M)


@pytest.fixture
def table(rng):
    return pd.DataFrame(rng.uniform(1, 10, (M, 4)), columns=[*"abc", "y"])


def found(table, together=0.0, **settings):
    problem = pose_problem(table, "y", rng=np.random.default_rng(0), **settings)
    return giveaways(problem, column_strength(problem, ROWS), ROWS, together=together)


def traps(table, **settings):
    return " ".join(f.text for f in found(table, **settings) if isinstance(f, Trap))


def test_bands_of_the_target_are_a_leak_and_a_cause_is_not(table):
    bands = table.assign(fascia=np.where(table.y > 8, "alta", "bassa"))
    assert "«fascia» sono fasce di «y»" in traps(bands)
    assert not traps(bands, trust="fascia")
    assert not traps(table.assign(y=table.y + 5 * (table.a > 5), alta=table.a > 5))


def test_classes_cut_from_a_column_are_a_leak(table, rng):
    def cut(score):
        return table.assign(y=np.digitize(score, [1.5, 2, 9]).astype(str))

    assert "basta «a»" in traps(cut(table.a))
    assert not traps(cut(table.a + rng.normal(size=M)))
    assert "la differenza tra" in traps(cut(table.a - table.b))


@pytest.mark.parametrize("elsewhere", [np.nan, 0])
def test_a_copy_in_some_rows_is_a_leak(table, elsewhere):
    table["acconto"] = (0.3 * table.y).where(table.a < 4, elsewhere)
    assert "«acconto» dà quasi esattamente «y»" in traps(table)


def test_a_product_with_a_discount_is_named(table):
    table["c"] = 5 * table.c
    table["y"] = (table.a * table.b * (1 - table.c / 100)).round(2)
    text = traps(table)
    assert "moltiplicare o dividere" in text
    assert all(f"«{name}»" in text for name in "abc")


def test_a_sum_is_found_despite_blank_addends(table):
    table["y"] = table.a + table.b + table.c
    table.loc[::10, "c"] = np.nan
    assert "una somma pesata di" in traps(table)


def test_a_placeholder_counts_as_a_blank(table, rng):
    table["y"] = left = table.y > 8
    reasons = rng.choice(["prezzo", "trasloco", "servizio"], M)
    table["motivo"] = np.where(left & (table.a < 8), reasons, "nessuno")
    assert "«motivo» è diversa da «nessuno» solo quando" in traps(table)


def test_a_column_that_says_when_a_quantity_is_zero_is_a_leak(table, rng):
    table["y"] = table.y.where(table.y > 5, 0) * rng.lognormal(size=M)
    assert "«acquisto»" in traps(table.assign(acquisto=table.y > 0))
    assert not traps(table.assign(socio=rng.random(M) < np.where(table.y, 0.7, 0.3)))


def test_a_strong_cause_is_a_warning_and_a_noisy_copy_a_trap(table):
    table["y"] = table.a + 0.25 * table.b
    (warning,) = found(table.drop(columns="b"), together=0.99)
    assert (warning.warning, isinstance(warning, Trap)) == (True, False)
    assert "«a»" in warning.text
    # Nothing else explains what the column misses: it may be a copy with errors.
    text = traps(table.drop(columns="b"), together=0.94)
    assert "«a»" in text
    assert "FIDATE" in text
    assert not found(table.drop(columns="b"), together=0.94, trust="a")


@pytest.mark.parametrize(("every", "leak"), [(25, True), (6, False)])
def test_the_class_under_another_name_is_a_leak_despite_a_few_errors(
    table, every, leak
):
    table["y"] = ROWS < 120
    table["stato"] = np.where(table.y ^ (ROWS % every == 0), "recupero", "chiuso")
    assert ("«stato»" in traps(table)) == leak
