import numpy as np
import pytest

from lib import data


@pytest.mark.parametrize(
    ("load", "shape"),
    [
        (data.load_auto, (392, 9)),
        (data.load_credit, (400, 12)),
        (data.load_bikeshare, (8645, 15)),
        (data.load_caravan, (5822, 86)),
        (data.load_nci60, (64, 6831)),
        (data.load_vowels, (990, 14)),
        (data.load_corolla, (1436, 39)),
    ],
)
def test_each_table_loads_whole_from_any_folder(load, shape, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = load()
    assert table.shape == shape
    assert not table.isna().any(axis=None)


def test_the_corollas_are_the_corrected_ones_in_their_order():
    cars = data.load_corolla()
    assert cars["CC"].max() == 2000
    assert cars["Id"].corr(cars["Price"]) == pytest.approx(-0.74, abs=0.005)


def test_every_recording_of_a_vowel_has_six_frames():
    counts = data.load_vowels().groupby(["SpeakerNumber", "Class"]).size()
    assert counts.tolist() == [6] * (15 * 11)


def test_six_customers_in_a_hundred_have_the_caravan_policy():
    assert data.load_caravan()["Purchase"].value_counts().to_dict() == {
        "No": 5474,
        "Yes": 348,
    }


def test_the_four_hospitals_keep_their_patients_and_their_gaps():
    patients = data.load_heart()
    ill = (patients["num"] > 0).groupby(patients["hospital"], sort=False)
    assert ill.size().tolist() == [303, 294, 123, 200]
    assert ill.mean().round(2).tolist() == [0.46, 0.36, 0.93, 0.74]
    assert patients.select_dtypes("number").shape == (920, 14)
    assert patients["ca"].isna().sum() == 611
    assert (patients.query("hospital == 'Svizzera'")["chol"] == 0).all()


def test_the_wave_sample_has_the_stated_curve_and_noise(rng):
    x, y = data.sample_wave(20_000, 0.3, rng)
    assert data.wave([0.5, 1]) == pytest.approx([1.25, 0.5])
    assert (x.min(), x.max()) == pytest.approx((-1, 1), abs=0.01)
    assert np.std(y - data.wave(x)) == pytest.approx(0.3, abs=0.01)
