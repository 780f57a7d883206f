"""Subjects, periods and codes, however the table happens to write them."""

import numpy as np
import pandas as pd
import pytest

from generalizzare.laboratory import analyze
from generalizzare.laboratory.prepare.extremes import missing_codes
from generalizzare.laboratory.prepare.kinship import repeated_part


def measures(rng, rows, columns):
    return pd.DataFrame(rng.normal(size=(rows, columns))).add_prefix("x")


def visits(rng, subjects, each):
    who = rng.permutation(np.repeat(np.arange(subjects), each))
    own = measures(rng, subjects, 8).iloc[who].reset_index(drop=True)
    return who, own + 0.5 * rng.normal(size=own.shape)


@pytest.mark.parametrize(
    "code",
    [
        lambda row, k: f"img_{2019 + row % 2}_P{k}_{row}.png",
        lambda row, k: f"{row:04}_{'ABCDE'[k % 5]}{k // 5}",
        lambda row, k: f"C{row:04}{k:03}",
    ],
    ids=["after a year", "in two pieces", "glued at the end"],
)
def test_the_subject_is_found_anywhere_in_an_identifier(rng, code):
    who, X = visits(rng, 50, 10)
    part = repeated_part(pd.Series([code(*pair) for pair in enumerate(who)]), X)
    assert pd.factorize(part)[0].tolist() == pd.factorize(who)[0].tolist()


def test_a_row_number_has_no_subject_in_its_last_digits(rng):
    assert repeated_part(pd.Series(range(1000, 3000)), measures(rng, 2000, 4)) is None


@pytest.mark.slow
def test_a_few_lots_that_the_model_recognises_raise_the_question(rng):
    lot, table = visits(rng, 9, 50)
    table["lotto"] = [f"L{k}" for k in lot]
    table["y"] = rng.normal(50, 10, 9)[lot] + rng.normal(0, 4, len(lot))
    found = analyze(table, "y", exclude="lotto").findings
    assert ("group", "lotto") in [finding.remedy for finding in found]


def shops(rng, changes):
    """Twelve shops over 48 months, which are written as 201901."""
    table = measures(rng, 12 * 48, 2)
    table["negozio"] = np.repeat([f"N{k}" for k in range(12)], 48)
    table["mese"] = [201901 + 100 * (k // 12) + k % 12 for k in range(48)] * 12
    return table.assign(y=(200 + changes).ravel())


@pytest.mark.slow
def test_a_period_written_as_a_number_is_time_only_if_its_order_matters(rng):
    def remedies(changes):
        return [found.remedy for found in analyze(shops(rng, changes), "y").findings]

    walks = rng.normal(0, 5, (12, 48)).cumsum(axis=1) + rng.normal(0, 8, 48).cumsum()
    assert remedies(walks)[0] == ("time", "mese")
    levels = rng.normal(0, 20, (12, 1)) + rng.normal(0, 5, (12, 48))
    assert ("time", "mese") not in remedies(levels + rng.normal(0, 5, 48))


@pytest.mark.slow
def test_a_leak_is_not_excused_by_its_own_copy(rng):
    table = measures(rng, 600, 4)
    table["y"] = 50 + 2 * table["x0"] + rng.normal(0, 10, 600)
    table["netto"] = table["y"] + rng.normal(0, 2.4, 600)
    a = analyze(table.assign(lordo=1.22 * table["netto"]), "y")
    assert a.verdict == "sospetto"
    assert "«netto»" in a.findings[0].text
    assert "«lordo»" in a.findings[0].text


def test_a_code_far_from_a_short_scale_or_written_once(rng):
    scale, measure = rng.integers(1, 8, 300), rng.normal(50, 5, 300)
    assert missing_codes(np.r_[scale, [88.0] * 60]) == (88,)
    assert missing_codes(np.r_[scale, [15.0] * 60]) == ()
    assert missing_codes(np.r_[measure, -999]) == (-999,)
    assert missing_codes(np.r_[measure, 5012]) == ()
