"""A number follows its source, in the form in which it was written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generalizzare.prose import sourced, words
from generalizzare.prose.correction import correct
from tests.drafts import notebook, text


def corrected(source, **values):
    page = notebook(text(source))
    result = correct(page, {(0, name): value for name, value in values.items()})
    return page.cells[0].source, result


@pytest.mark.parametrize(
    ("before", "value", "after"),
    [
        ("Vale 0,117<!--x-->.", 0.1174, "Vale 0,117<!--x-->."),
        ("Vale 0,117<!--x-->.", 0.10651, "Vale 0,107<!--x-->."),
        ("Vale 0,12<!--x-->.", 0.00412, "Vale 0,0041<!--x-->."),
        ("Vale 0,12<!--x-->.", -0.3, "Vale −0,30<!--x-->."),
        ("Vale 575<!--x-->.", 1.11111, "Vale 1,11<!--x-->."),
        ("Vale 9500 €<!--x-->.", 12816.7, "Vale 12.817 €<!--x-->."),
        ("Vale **3**<!--x-->.", 4, "Vale **4**<!--x-->."),
        ("Dal 1800<!--x--> in su", 1900, "Dal 1900<!--x--> in su"),
        ("Copre il 91%<!--x-->", 0.88, "Copre l'88%<!--x-->"),
        ("L'88%<!--x-->", 0.91, "Il 91%<!--x-->"),
        ("sale al **7,5%**<!--x-->", 0.0796, "sale all'**8,0%**<!--x-->"),
        ("dell'11,0%<!--x-->", 0.005, "dello 0,5%<!--x-->"),
        ("nel 900<!--x-->", 11000, "nell'11.000<!--x-->"),
        ("## Venti<!--x--> punti", 23, "## Ventitré<!--x--> punti"),
        ("diecimila<!--x--> punti", 2500, "duemilacinquecento<!--x--> punti"),
        ("il diciottesimo<!--x--> posto", 8, "l'ottavo<!--x--> posto"),
        ("all'ottava<!--x--> prova", 3, "alla terza<!--x--> prova"),
        ("dalla 12<!--x-->ª prova", 15, "dalla 15<!--x-->ª prova"),
        ("la 3<!--x--> sbaglia", 8, "l'8<!--x--> sbaglia"),
        ("la 3<!--x--> sbaglia", 4, "la 4<!--x--> sbaglia"),
        (r"$\lambda_1 = 0{,}1$<!--x-->", 0.4, r"$\lambda_1 = 0{,}4$<!--x-->"),
        ("$$a = 12$$\n<!--x-->", 13, "$$a = 13$$\n<!--x-->"),
        ("$2^8$<!--x-->", 12, "$2^{12}$<!--x-->"),
        (r"$3{,}2 \cdot 10^4$<!--x-->", 0.00051, r"$5{,}1 \cdot 10^{-4}$<!--x-->"),
        ("$10^{-3}$<!--x-->", 0.01, "$10^{-2}$<!--x-->"),
        ("`tol=1e-3`<!--x-->", 1e-5, "`tol=1e-5`<!--x-->"),
        ("`cv=5`<!--x-->", 10, "`cv=10`<!--x-->"),
        ("Scrivi `3<!--x-->`", 4, "Scrivi `3<!--x-->`"),
        ("Vale 3 <!--x-->", 4, "Vale 3 <!--x-->"),
    ],
)
def test_a_number_is_rewritten_in_its_own_form(before, value, after):
    new, result = corrected(before, x=value)
    assert (new, result.unknown) == (after, [])
    assert corrected(after, x=value)[1].rewritten == []


def test_a_setting_is_copied_and_never_rounded():
    assert corrected("0,3<!--RUMORE-->", RUMORE=0.25)[0] == "0,25<!--RUMORE-->"


def test_a_page_and_each_section_get_their_own_reading_time():
    cells = ["# Pagina\n\n5<!--MINUTI-->"]
    for minutes in (10, 20):
        cells += ["## Sezione\n\n5<!--MINUTI_SEZIONE-->", "parola " * 150 * minutes]
    result = correct(notebook(*map(text, cells)), {})
    assert [m.problem for m in result.rewritten] == ["5 → 30", "5 → 10", "5 → 20"]
    assert result.paragraphs == []


def test_a_formula_takes_a_source_for_each_of_its_last_numbers():
    new, result = corrected("Uno.\n\n$2 + 3 = 5$<!--a; b--> e 1<!--a-->.", a=4, b=6)
    assert new == "Uno.\n\n$2 + 4 = 6$<!--a; b--> e 4<!--a-->."
    assert [m.problem for m in result.paragraphs] == ["$2 + 4 = 6$ e 4."]


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("0,5<!--x-->", "NameError: x"),
        ("due<!--x--> punti", 1),
        ("un<!--x--> punto", 2),
        ("$10^{-3}$<!--x-->", 0.03),
        ("$a + 0{,}5$<!--x-->", -2),
    ],
)
def test_what_cannot_be_rewritten_is_said_and_left(source, value):
    new, result = corrected(source, x=value)
    assert new == source
    assert "viene da «x»" in result.unknown[0].problem


def test_a_source_that_follows_no_number_serves_none():
    (found,) = sourced.find("2,5 km/l<!--x-->")
    assert found.number is None


@given(st.integers(0, words.LARGEST))
def test_a_number_in_words_reads_back(n):
    assert words.value(words.cardinal(n)) == n


@pytest.mark.parametrize(
    ("n", "word"),
    [(28, "ventotto"), (180, "centottanta"), (1001, "milleuno"), (103, "centotré")],
)
def test_italian_elisions(n, word):
    assert words.cardinal(n) == word
