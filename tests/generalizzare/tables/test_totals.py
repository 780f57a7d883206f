import numpy as np
import pytest

HEAD = "anno;provincia;comune;letti;presenze;quota\n"


def provinces(label, groups=100, hidden=0.0, above=False):
    """A table with a total for each province and a grand one, and its towns."""
    rng = np.random.default_rng(0)
    lines, towns, grand = [], [], 0

    def line(province, town, values):
        cells = [f"{v:,}".replace(",", ".") for v in values] or ["*", "*"]
        return ";".join(["2024", province, town, *cells, f"{rng.integers(99)},5"])

    for group in range(groups):
        values = rng.lognormal([4, 7], 1, (rng.integers(1, 12), 2)).astype(int) + 1
        names = [f"C{group}x{j}" for j in range(len(values))]
        block = [
            line(f"P{group}", name, row if rng.random() >= hidden else [])
            for name, row in zip(names, values, strict=True)
        ]
        total = [line(f"P{group}", label.format(f"Pr{group}"), values.sum(axis=0))]
        lines += total + block if above else block + total
        towns, grand = towns + names, grand + values.sum(axis=0)
    total = [line("Italia", label.format("Italia"), grand)]
    return HEAD + "\n".join(total + lines if above else lines + total), towns


@pytest.mark.parametrize("above", [False, True])
@pytest.mark.parametrize("hidden", [0, 0.1])
@pytest.mark.parametrize("label", ["TOTALE", "Totale {}", "{} Totale", ""])
def test_subtotals_by_the_hundred(read, label, hidden, above):
    text, towns = provinces(label, hidden=hidden, above=above)
    text += "\n* dato oscurato;;;;;\nDati provvisori;;;;;\n"
    table = read(text, totals="drop" if label else "all", warns="tolti: 101 ")
    assert table["comune"].tolist() == towns


def test_they_are_counted_by_default_and_dropped_on_request(read):
    text, towns = provinces("Totale", groups=6)
    assert len(read(text, warns="parziali.*: 7,.*totals='drop'")) == len(towns) + 7
    assert len(read(text, totals=False)) == len(towns) + 7
    assert len(read(text, totals=True, warns="tolti: 7")) == len(towns)


def test_regions_among_provinces(read):
    text = (
        "territorio;musei;visitatori\nAlfa;2;100\nBeta;3;250\nRegione Uno;5;350\n"
        "Gamma;4;400\nDelta;1;70\nRegione Due;5;470\nITALIA;10;820\nNord;5;350\n"
    )
    assert len(read(text, totals="drop", warns=r"4, 7, 8, 9\).*totals='all'")) == 8
    table = read(text, totals="all", warns="tolti: 4")
    assert table["territorio"].tolist() == ["Alfa", "Beta", "Gamma", "Delta"]


def test_totals_gathered_at_the_end(read):
    text = "zona;n\nA;1201\nB;3407\nC;2203\nD;911\nTotale Nord;3404\nTotale Sud;4318\n"
    assert len(read(text, totals="drop", warns="tolti: 2")) == 4


def test_ordinary_rows_are_never_dropped(read):
    rng = np.random.default_rng(0)
    kinds = rng.choice(["Perdita totale", "Total", "Furto", "Urto", ""], 300)
    rows = [
        f"{kind};{i % 3 + 1};{rng.poisson(2)};{rng.geometric(0.001)}\n"
        for i, kind in enumerate([*kinds, "Urto"])
    ]
    assert len(read("danno;prova;n;euro\n" + "".join(rows), totals="drop")) == 301


@pytest.mark.parametrize("seed", range(5))
def test_signed_values_are_not_taken_for_totals(read, seed):
    rng = np.random.default_rng(seed)
    rows = [
        f"{rng.choice(['A', 'B', ''])};{rng.integers(1, 50)};{rng.normal(0, 80):.2f}\n"
        for _ in range(2000)
    ]
    assert len(read("negozio;pezzi;margine\n" + "".join(rows), totals="all")) == 2000


def test_a_category_called_totale_is_kept_even_if_its_sum_is_that_of_the_rest(read):
    rows = [
        f"{damage};{n};{(7 * n) % 11 - 4}"
        for n in range(1, 31)
        for damage in (["Totale", "Lieve"] if n % 3 else ["Lieve", "Totale"])
    ]
    rows = np.random.default_rng(0).permutation(rows)
    table = read("\n".join(["danno;n;m", *rows]), "che ho tenuto", totals="drop")
    assert len(table) == 60


@pytest.mark.parametrize("totals", [None, "drop"])
@pytest.mark.parametrize(
    "rows",
    [
        "Eni;1;1200 Q8;2;900 IP;1;1100 Total;4;1000",
        "Eni;121;12 Q8;213;9 IP;104;11 Total;438;10",
        "Eni;1;1200 Q8;0;900 IP;1;1100 " * 10 + "Total;20;1000",
        "Total;1;1 Q8;2;3 IP;1;1 Total;4;5",
    ],
)
def test_a_brand_called_total_survives_a_sum_that_matches(read, rows, totals):
    lines = ["marca;pompe;litri", *rows.split()]
    table = read("\n".join(lines), "tenuta", totals=totals)
    assert len(table) == len(lines) - 1


def test_one_long_sum_confirms_a_total_beside_a_mean(read):
    rows = [f"C{n};{n * 37 + n % 2};1,{n}" for n in range(1, 9)]
    assert len(read("\n".join(["zona;n;prezzo", *rows, "Totale;1336;1,45"]))) == 8


@pytest.mark.parametrize("totals", [None, "drop", "all"])
@pytest.mark.parametrize(
    ("values", "last"),
    [
        ([0] * 40 + [1, 1], "Total Care 500ml;2"),
        ([7, -9, 3, -8, 5, -4], "Total Energies;-6"),
        ([7, -9, 3, -8, 5, 2], "Total Energies;0"),
        ([1, 2, 1], "Total;4"),
        ([1, 2, 1], "Totale Casa;4"),
        ([1, 2, -1, 1], ";3"),
    ],
)
def test_a_small_sum_does_not_remove_the_last_row(read, values, last, totals):
    lines = ["nome;n", *(f"r{i};{v}" for i, v in enumerate(values)), last]
    assert len(read("\n".join(lines), "tenuta", totals=totals)) == len(values) + 1


@pytest.mark.parametrize("totals", [None, "drop"])
@pytest.mark.parametrize("label", ["Totale", "TOTALE:", "Totale complessivo", "Tot."])
def test_a_label_that_can_only_mean_a_total_needs_no_long_sum(read, label, totals):
    assert len(read(f"nome;n\nA;1\nB;2\nC;1\n{label};4", totals=totals)) == 3


@pytest.mark.parametrize("label", ["Total", "Totale 2024"])
def test_any_other_label_goes_on_long_sums_with_a_warning(read, label):
    text = f"nome;n\nA;1201\nB;3407\nC;2203\n{label};6811"
    assert len(read(text, warns="tolta.*totals=False")) == 3


def test_a_country_above_its_regions_is_reported(read):
    text = "zona;ab;case\nItalia;1749;582\nA;427;142\nB;615;205\nC;539;179\nD;168;56\n"
    assert len(read(text, warns="riga 2", totals="drop")) == 5
    assert read(text, warns="Totali tolti", totals="all").zona.tolist() == [*"ABCD"]
