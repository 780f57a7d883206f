import numpy as np
import pandas as pd

from generalizzare.laboratory.copies import copy_numbers
from generalizzare.laboratory.problem import pose_problem


def copies(table):
    return copy_numbers(pose_problem(table, "y", rng=np.random.default_rng(0)))


def test_copies_may_differ_in_one_column(noise, rng):
    table = pd.concat([noise(100).assign(c=rng.normal(size=100))] * 3)
    numbers = copies(table.assign(estratto=rng.random(300)))
    assert (numbers.name, numbers.tolist()) == ("estratto", [*range(100)] * 3)


def test_rows_that_differ_in_a_column_that_matters_are_not_copies(noise, rng):
    table = pd.concat([noise(60).assign(c=rng.normal(size=60))] * 5)
    table["base"] = rng.random(300)
    table["y"] = table["y"] + 0.7 * table["base"] > 0.35
    assert copies(table) is None
