"""The verdict on tables whose truth is known."""

import re
from functools import cache

import numpy as np
import pandas as pd
import pytest

from generalizzare.laboratory import analyze, without
from generalizzare.tables import read_table
from tools.bench.laboratory import Tally, simulate
from tools.bench.laboratory_tables import (
    NOTHING,
    SIGNAL,
    hidden_groups,
    near_duplicates,
    three_classes,
    undeclared_walk,
)

pytestmark = pytest.mark.slow

GROUPS = "Il modello riconosce i gruppi"

simulated = cache(simulate)


def test_a_heavy_tail_does_not_swamp_the_comparison(cases):
    a = analyze(cases / "coda_lunga.csv", "rifiuti_t", trust="abitanti")
    assert a.verdict == "imparato"
    assert a.error == pytest.approx(93, abs=2)


def test_a_multiplicative_target_is_learned_on_the_logarithm(noise):
    table = noise(400)
    table["y"] = 1000 * np.exp(table["a"] + 0.7 * table["b"] + 0.3 * table["y"])
    a = analyze(table, "y")
    assert "logaritmo" in str(a)
    assert 100 < a.error < a.baseline_error
    made = a.predict(pd.DataFrame({"a": [-1.0, 1.0], "b": 0.0}))
    assert made["previsione"].tolist() == pytest.approx([385, 2843], rel=0.1)
    narrow, wide = made["alto"] - made["basso"]
    assert wide > 5 * narrow


def test_a_trend_is_not_nothing(cases):
    a = analyze(cases / "tendenza.csv", "affitto", time="mese")
    assert a.verdict != "niente"
    assert a.error <= 1.38


def test_the_time_column_does_not_wreck_the_trees(cases):
    a = analyze(cases / "tempo_come_colonna.csv", "polveri", time="ora")
    assert a.verdict == "imparato"
    assert (a.error, a.baseline_error) == pytest.approx((5.9, 9.8), abs=0.1)


def test_a_random_walk_is_never_learned(cases, warned):
    walk = cases / "passeggiata.csv"
    assert analyze(walk, "Valore", time="Data").verdict == "incerto"
    undeclared = analyze(walk, "Valore")
    assert undeclared.verdict == "sospetto"
    assert "«Data»" in warned(undeclared.findings)["Serve il tempo"]


def test_beating_the_naive_rules_does_not_excuse_an_error_that_doubles_forward(rng):
    """Two causes last; a slow level, which no column explains, can only be copied."""
    u, v, level = (np.sin(np.arange(400) / period) for period in (7, 11, 50))
    y = 2 * u + 2 * v + level + rng.normal(0, 0.1, 400)
    days = pd.date_range("2020-01-01", periods=400)
    table = pd.DataFrame({"data": days, "u": u, "v": v, "y": y})
    a = analyze(table, "y")
    assert (a.verdict, a.findings[0].remedy) == ("sospetto", ("time", "data"))
    assert analyze(table, "y", time="data").verdict == "imparato"


def test_a_lucky_stretch_of_an_undeclared_walk_is_no_success():
    _, a = simulated(undeclared_walk, 1018)
    assert (a.verdict, a.findings[0].remedy) == ("sospetto", ("time", "data"))


def test_a_subject_that_fixes_the_target_is_still_a_subject(noise, rng):
    who = rng.permutation(np.arange(500) // 5)
    people = noise(100).drop(columns="b")
    people["y"] = 0.6 * people["y"] + people["a"]
    visits = people.iloc[who].assign(n=who)
    visits["a"] += rng.normal(0, 0.2, 500)
    a = analyze(visits, "y")
    assert (a.verdict, a.findings[0].remedy) == ("sospetto", ("group", "n"))


def test_subjects_numbered_in_order_of_class_are_no_leak(rng):
    people = pd.DataFrame(rng.normal(size=(80, 6))).add_prefix("x")
    people["y"] = np.arange(80) < 40
    who = rng.permutation(np.arange(400) // 5)
    visits = people.iloc[who].assign(n=who)
    visits["y"] ^= np.isin(who, [11, 63])
    visits.iloc[:, :6] += rng.normal(0, 0.03, (400, 6))
    a = analyze(visits, "y")
    assert (a.verdict, a.findings[0].remedy) == ("sospetto", ("group", "n"))


def test_evident_subjects_are_a_trap_even_if_they_cost_little(rng):
    who = rng.permutation(np.arange(300) // 5)
    people = pd.DataFrame(rng.normal(size=(60, 12))).add_prefix("x")
    people["y"] = 3 * people.sum(axis=1) + rng.normal(size=60)
    visits = people.iloc[who].assign(n=[f"S{p}-{i}" for i, p in enumerate(who)])
    visits["y"] += rng.normal(size=300)
    visits.iloc[:, :12] += rng.normal(0, 0.03, (300, 12))
    a = analyze(visits, "y")
    assert (a.verdict, a.findings[0].remedy) == ("sospetto", ("group", "n"))


@pytest.mark.parametrize(("subjects", "verdict"), [(0.8, "sospetto"), (0, "imparato")])
def test_a_panel_is_a_trap_if_its_subjects_inflate_the_result(rng, subjects, verdict):
    who, age = np.divmod(rng.permutation(160), 4)
    y = 2 * age + subjects * rng.normal(size=40)[who] + rng.normal(size=160)
    table = pd.DataFrame({"n": [f"b{i}" for i in who], "t": age, "y": y})
    assert analyze(table, "y").verdict == verdict


def test_subjects_numbered_roughly_by_their_target_are_no_measure(rng):
    who, day = np.divmod(rng.permutation(160), 10)
    size = np.arange(16) + 1.5 * (-1) ** np.arange(16)
    y = size[who] + 0.1 * day + rng.normal(0, 0.2, 160)
    a = analyze(pd.DataFrame({"n": who, "t": day, "y": y}), "y")
    assert (a.verdict, a.findings[0].remedy) == ("sospetto", ("group", "n"))


def test_two_measures_on_a_grid_are_no_panel(rng):
    heat, load = np.divmod(rng.permutation(160), 8)
    y = np.sin(heat / 4) + 0.1 * load + rng.normal(0, 0.05, 160)
    a = analyze(pd.DataFrame({"a": heat, "b": load, "y": y}), "y")
    assert a.verdict == "imparato"


def test_a_file_sorted_by_a_count_that_is_mostly_zero_hides_no_subjects(noise, rng):
    table = noise(400).assign(y=lambda t: rng.poisson(np.exp(t["a"] - 1.7)))
    assert (
        analyze(table.sort_values("y"), "y", task="regressione").verdict != "sospetto"
    )


def test_a_measure_in_two_units_is_no_subject(rng):
    celsius = rng.integers(0, 60, 400)
    table = pd.DataFrame({"c": celsius, "f": 1.8 * celsius + 32})
    table["y"] = np.sin(celsius / 6) + rng.normal(0, 0.02, 400)
    remedies = [found.remedy for found in analyze(table, "y").findings if found.remedy]
    assert "group" not in dict(remedies)


def test_yesterdays_value_is_given_to_the_naive_rule_too(noise):
    table = noise(300).assign(t=range(300), y=lambda t: t["y"].cumsum())
    a = analyze(table.assign(ieri=table["y"].shift()), "y", time="t")
    assert a.verdict == "incerto"
    assert a.baseline_error == pytest.approx(
        np.sqrt(np.mean(np.diff(table["y"])[-50:] ** 2))
    )


def test_repeating_last_year_is_not_learning(rng):
    days = pd.date_range("2020-01-06", periods=260, freq="W")
    table = pd.DataFrame({"d": days, "y": np.tile(rng.normal(size=52), 5)})
    table["y"] += 3 * np.sin(np.arange(260) * 2 * np.pi / 52)
    a = analyze(table, "y", time="d")
    assert (a.verdict, a.baseline_error) == ("incerto", pytest.approx(0))
    assert "la stessa stagione" in str(a)


def test_a_cycle_in_numeric_time_is_learned(noise):
    table = noise(300).assign(t=range(300))
    table["y"] += 5 * np.sin(table["t"] * 2 * np.pi / 12)
    a = analyze(table, "y", time="t")
    assert a.verdict == "imparato"
    assert a.error < 1.3 < a.baseline_error < 2


def test_each_series_of_a_panel_has_its_own_last_value(noise, rng):
    table = noise(400).assign(sede=np.tile(list("ABCDEFGH"), 50), t=np.arange(400) // 8)
    table["y"] = (rng.normal(size=(50, 8)).cumsum(0) + 30 * np.arange(8)).ravel()
    a = analyze(table, "y", time="t")
    assert a.verdict == "incerto"
    assert a.baseline_error < 4


def test_a_rule_that_stops_holding_is_not_confirmed(noise):
    table = noise(240).assign(data=pd.date_range("2024", periods=120).repeat(2))
    table["y"] = 0.5 * table["y"] + table["a"] * np.where(table.index < 200, 1, -1)
    assert analyze(table, "y", time="data").verdict == "incerto"


def test_months_by_name_are_a_time(cases):
    assert analyze(cases / "mesi.csv", "Vendite", time="Mese").verdict == "imparato"


@pytest.mark.parametrize(
    ("file", "target", "words"),
    [
        ("leak_quasi.csv", "reclamo", "Dove «data_rimborso_gg» è compilata"),
        ("somma.csv", "totale", "una somma pesata di «"),
    ],
)
def test_a_leak_is_named(cases, file, target, words):
    a = analyze(cases / file, target)
    assert a.verdict == "sospetto"
    assert words in a.findings[0].text


@pytest.mark.parametrize(
    ("file", "exclude"), [("soggetti.csv", []), ("soggetti_mescolati.csv", "subject")]
)
def test_memorised_subjects_are_measured(cases, warned, file, exclude):
    a = analyze(cases / file, "punteggio", exclude=exclude)
    assert a.verdict == "sospetto"
    text = warned(a.findings)[GROUPS]
    assert "«subject» in `group`" in text
    errors = [float(n.replace(",", ".")) for n in re.findall(r" (\d+,?\d*)", text)]
    together, apart, baseline = errors
    assert together < 7 < 10 < baseline <= apart
    assert not any("`exclude`" in finding.text for finding in a.findings)


def test_with_the_group_nothing_is_learned(cases):
    a = analyze(cases / "soggetti.csv", "punteggio", group="subject")
    assert a.verdict == "niente"


def test_a_category_is_no_alarm_and_a_suspicion_can_be_overruled(noise, rng):
    table, which = noise(400), rng.integers(36, size=400)
    table["y"] += 2 * rng.normal(size=12)[which % 12]
    assert (
        analyze(table.assign(c=[f"v{i % 12}" for i in which]), "y").verdict
        == "imparato"
    )
    table["y"] += 3 * rng.normal(size=36)[which]
    table["c"] = [f"v{i}" for i in which]
    assert analyze(table, "y").verdict == "sospetto"
    assert analyze(table, "y", trust="c").verdict == "imparato"


@pytest.mark.parametrize(
    ("file", "target", "settings", "verdict", "remedy"),
    [
        ("nome_del_gruppo", "esito", {}, "sospetto", ("group", "paziente tipo 2")),
        ("prefisso", "classe", {}, "sospetto", ("group", "campione")),
        ("prefisso", "classe", {"group": "campione"}, "niente", None),
        ("quadro_quasi", "esito", {}, "sospetto", ("exclude", "quadro")),
        ("quadro_esito", "esito", {}, "sospetto", ("exclude", "quadro")),
        ("quadro_esito", "esito", {"exclude": "quadro"}, "imparato", None),
        ("punteggio", "abbandono", {}, "imparato", ("exclude", "punteggio")),
        ("molte_colonne", "tipo", {}, "imparato", None),
        ("testo", "reclamo", {"trust": "messaggio"}, "imparato", None),
    ],
)
def test_the_verdict_and_its_remedy(cases, file, target, settings, verdict, remedy):
    a = analyze(cases / f"{file}.csv", target, **settings)
    first = next((found.remedy for found in a.findings if found.remedy), None)
    assert (a.verdict, first) == (verdict, remedy)
    assert re.search("usa soprattutto «.*Senza «.* passa da", str(a))
    assert not re.search(r"\de-\d", str(a))


@pytest.mark.parametrize(
    ("kind", "seed"),
    [(hidden_groups, 0), (hidden_groups, 1), (undeclared_walk, 0), (three_classes, 0)],
)
def test_no_name_decides_a_verdict(kind, seed):
    (case, a), rng = simulated(kind, seed), np.random.default_rng(seed)
    words = ["id", "paziente", "comune", "data", "classe", "anno", "codice", "x", "cap"]
    table = case.table.assign(riga=rng.permutation(len(case.table)))
    names = dict(zip(table, rng.permutation(words).tolist(), strict=False))
    exclude = [names[name] for name in case.settings.get("exclude", [])]
    b = analyze(table.rename(columns=names), names["y"], exclude=exclude)
    assert (a.verdict, a.error) == (b.verdict, b.error)
    titles = [f.title for f in b.findings]
    titles.remove("Identificativi")
    assert titles == [f.title for f in a.findings]


def test_near_identical_rows_can_be_named_as_the_group():
    case, a = simulated(near_duplicates, 0)
    setting, name = a.findings[0].remedy
    assert analyze(case.table, "y", **{setting: name}).verdict in ("niente", "incerto")


def test_the_penalty_leaves_the_grid_when_it_must(cases):
    a = analyze(cases / "spettri.csv", "grasso")
    assert (a.verdict, a.error) == ("imparato", pytest.approx(0.55, abs=0.1))


def test_a_code_in_the_target_is_settled_first_and_said_once(cases):
    a = analyze(cases / "sentinella.csv", "co")
    assert a.error == pytest.approx(0.3, abs=0.05)
    assert len(re.findall("«co».{,9}[-−]200", str(a))) == 1


@pytest.mark.filterwarnings("error")
def test_no_numerical_warning_reaches_the_reader(cases):
    assert "imparato" in str(analyze(cases / "segni.csv", "y"))


def test_the_sheet_with_the_target_is_read(cases):
    assert "«y»" in str(analyze(cases / "legenda.xlsx", "y"))


@pytest.mark.filterwarnings("ignore::generalizzare.tables.TableWarning")
def test_the_naive_rule_predicts_when_it_wins(cases, warned):
    a = analyze(cases / "pannello.csv", "casi", time="anno")
    assert list(warned(a.findings)) == ["Gli intervalli non hanno retto"]
    old = read_table(cases / "pannello.csv").groupby("zona")["casi"].last()
    new = read_table(cases / "pannello_nuove.csv")
    assert a.predict(new)["previsione"].tolist() == old[new["zona"]].tolist()


def test_walks_side_by_side_need_the_time_too(noise, rng, warned):
    table = noise(240).assign(sede=np.tile(list("ABCD"), 60))
    table["data"] = pd.date_range("2024", periods=60).repeat(4)
    table["y"] = rng.normal(size=(60, 4)).cumsum(0).ravel()
    a = analyze(table, "y")
    assert a.verdict == "sospetto"
    assert "«data»" in warned(a.findings)["Serve il tempo"]


def test_the_row_number_of_a_sorted_file_teaches_nothing(noise):
    assert (
        analyze(noise(120).sort_values("y").assign(n=range(120)), "y").verdict
        == "niente"
    )


def test_the_target_encoder_respects_the_groups(cases):
    file = cases / "gruppi_con_nome.csv"
    named = analyze(file, "y", group="paziente")
    plain = analyze(file, "y", group="paziente", exclude="nome")
    assert named.error == pytest.approx(plain.error, rel=0.05)
    assert (named.error / named.baseline_error) ** 2 < 0.45


def test_copies_stay_on_one_side(cases, warned):
    a = analyze(cases / "doppi.csv", "y")
    assert a.verdict == "niente"
    assert "600 su 900" in warned(a.findings)["Doppioni"]


def test_rows_that_coincide_by_chance_are_not_copies(rng, warned):
    table = pd.DataFrame(rng.choice(list("uv"), (400, 2)), columns=["s", "c"])
    table["y"] = rng.random(400) < np.where(table["s"] == "u", 0.2, 0.7)
    a = analyze(table, "y")
    assert a.verdict == "imparato"
    assert "Doppioni" not in warned(a.findings)


@pytest.mark.parametrize(
    ("file", "title"),
    [("grafie.xlsx", "Grafie diverse"), ("crocetta.xlsx", "Celle vuote nel target")],
)
def test_two_classes_as_people_write_them(cases, warned, file, title):
    a = analyze(cases / file, "Disdetta")
    assert len(a.model.classes_) == 2
    assert a.verdict == "imparato"
    assert "«Disdetta»" in warned(a.findings)[title]


def test_a_typo_is_named_and_does_not_wreck_the_model(cases, warned):
    a = analyze(cases / "refuso.csv", "Costo")
    assert "«Peso» vale 5.990" in warned(a.findings)["Valori fuori scala"]
    assert a.error < 0.6 * a.baseline_error


def test_isolated_zeros_are_flagged(cases, warned):
    a = analyze(cases / "zeri_mancanti.csv", "esito")
    assert "«glicemia» (56), «pressione» (34)" in warned(a.findings)["Zeri sospetti"]


def test_the_error_rates_on_one_simulated_table_of_each_kind():
    nothing, signal = Tally(), Tally()
    for kind in NOTHING + SIGNAL:
        (nothing if kind in NOTHING else signal).add(*simulated(kind, 0))
    assert nothing.verdicts["imparato"] == signal.verdicts["niente"] == 0
    assert signal.verdicts["imparato"] >= 8
    assert np.mean(nothing.risk_held + signal.risk_held) > 0.8
    assert np.mean(nothing.rows_held + signal.rows_held) == pytest.approx(0.9, abs=0.04)


def test_zeros_among_small_amounts_pass_and_zeros_in_the_target_do_not(
    noise, rng, warned
):
    table = noise(400)
    table["cantina"] = rng.gamma(7, 3, 400).round() * (rng.random(400) < 0.8)
    table["y"] = (60 + 8 * table.a + 2 * table.y) * (rng.random(400) < 0.9)
    doubtful = analyze(table, "y")
    said = warned(doubtful.findings)["Zeri sospetti"]
    assert "«y»" in said
    assert "«cantina»" not in said
    assert doubtful.verdict == "sospetto"
    assert str(doubtful).endswith("analyze(tabella, 'y', trust=['y'])")
    trusted = analyze(table, "y", trust="y")
    assert "Zeri sospetti" not in warned(trusted.findings)
    assert trusted.verdict != "sospetto"


@pytest.mark.parametrize("exclude", [[], ["chi"]])
def test_a_few_subjects_with_one_class_each(rng, exclude):
    who = rng.permutation(np.repeat(np.arange(18), 25))
    table = pd.DataFrame(rng.normal(size=(18, 12))[who] + rng.normal(0, 0.7, (450, 12)))
    table = table.add_prefix("x").assign(chi=[f"s{i}" for i in who], y=who % 2)
    a = analyze(table, "y", exclude=exclude)
    assert (a.verdict, a.findings[0].remedy) == ("sospetto", ("group", "chi"))


def test_many_subclasses_are_a_leak_and_no_group(rng):
    kind = rng.integers(0, 12, 450)
    table = pd.DataFrame(rng.normal(size=(12, 4))[kind] + rng.normal(size=(450, 4)))
    table = table.add_prefix("x").assign(tipo=[f"t{i}" for i in kind], y=kind % 2)
    table["z"] = 3 * table.y + rng.normal(size=450)
    assert analyze(table, "y").findings[0].remedy == ("exclude", "tipo")
    assert analyze(table, "y", exclude="tipo").verdict == "imparato"


@pytest.mark.parametrize(("spelled", "positive"), [(str, 20), (int, 8)])
def test_forty_values_that_nearly_give_the_class_are_a_leak(rng, spelled, positive):
    code = rng.integers(40, size=500)
    y = (rng.permutation(40) < positive)[code] ^ (np.arange(500) % 25 == 0)
    table = pd.DataFrame({"a": y + rng.normal(size=500), "c": map(spelled, code)})
    a = analyze(table.assign(y=y), "y")
    remedies = [found.remedy for found in a.findings if found.remedy]
    assert (a.verdict, remedies) == ("sospetto", [("exclude", "c")])


def test_forty_recognisable_subjects_that_nearly_give_the_class_are_a_group(rng):
    who = rng.permutation(np.arange(320) // 8)
    table = pd.DataFrame(rng.normal(size=(40, 8))[who] + rng.normal(0, 1.2, (320, 8)))
    table["y"] = (who % 2 == 0) ^ (np.arange(320) % 25 == 0)
    a = analyze(table.assign(chi=[f"s{i}" for i in who]), "y")
    assert (a.verdict, a.findings[0].remedy) == ("sospetto", ("group", "chi"))


def test_subjects_in_the_first_digits_of_a_number(rng):
    who = np.repeat(np.arange(40), 7)
    table = pd.DataFrame(rng.normal(size=(40, 6))[who] + rng.normal(0, 0.4, (280, 6)))
    table["n"] = (rng.permutation(900)[who] + 100) * 100 + np.tile(np.arange(7), 40)
    table["y"] = rng.choice(["u", "v"], 40)[who]
    table = table.sample(frac=1, random_state=0)
    a = analyze(table, "y")
    assert (a.verdict, a.findings[0].remedy) == ("sospetto", ("group", "n"))
    assert analyze(table, "y", group="n").verdict != "imparato"


def test_a_group_that_holds_nothing_together_is_reported(noise, warned):
    a = analyze(noise().assign(n=range(200)), "y", group="n")
    assert "«n»" in warned(a.findings)["Gruppi di una riga sola"]


def test_the_next_step_never_removes_the_only_variable(noise):
    table = noise().assign(y=lambda t: t.y + 2 * t.a).drop(columns="b")
    assert str(analyze(table, "y")).endswith("analyze(tabella, 'y').predict(NUOVE)")
    copied = table.assign(y=2 * table.a)
    assert str(analyze(copied, "y")).endswith("analyze(tabella, 'y', trust=['a'])")


def test_nobody_is_asked_whether_they_will_know_the_series(rng):
    shop, year = np.repeat(np.arange(20), 15), np.tile(np.arange(2005, 2020), 20)
    table = pd.DataFrame({"negozio": [f"n{s}" for s in shop], "anno": year})
    table["x"] = rng.normal(size=300)
    table["y"] = 10 * rng.normal(size=20)[shop] + 2 * table.x + rng.normal(size=300)
    a = analyze(table, "y", time="anno")
    assert a.verdict == "imparato"
    assert "soprattutto «negozio»" in str(a)
    assert ("exclude", "negozio") not in [found.remedy for found in a.findings]


def test_products_get_the_clock_as_a_line(rng):
    table = pd.DataFrame({"q": rng.uniform(1, 10, 300), "p": rng.uniform(5, 20, 300)})
    table["y"] = table.q * table.p + 0.3 * table.index + rng.normal(0, 4, 300)
    a = analyze(table.assign(t=range(300)), "y", time="t")
    assert a.error < 5
    new = pd.DataFrame({"q": [2, 2, 2, 9, 9, 9], "p": 10, "t": [300, 400, 500] * 2})
    steps = np.diff(a.model.predict(new).reshape(2, 3)).ravel()
    assert steps == pytest.approx([steps[0]] * 4)
    assert steps[0] == pytest.approx(30, abs=2)
    # Without the clock the product is still there: only the trend is lost.
    assert without(a._comparison, "t").after < 50


def test_no_question_on_a_model_that_loses_to_the_baseline(noise):
    table = noise().assign(y=lambda t: t.y + 2 * t.a)
    first = analyze(table, "y")
    assert first.findings[0].remedy == ("exclude", "a")
    table.loc[first._comparison.split.test, "a"] *= -1
    a = analyze(table, "y")
    assert "Il modello scelto" in str(a)
    assert a.error > a.baseline_error
    assert not any(found.remedy for found in a.findings)
