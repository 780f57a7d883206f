"""A number is tied, then the code or the text changes. No kernel is needed."""

import json

import nbformat
import pytest

from generalizzare.errors import BookError
from generalizzare.prose import bibliography, revisions
from generalizzare.prose.check import check
from generalizzare.prose.review import Review
from tests.drafts import code, notebook, text
from tests.shelf import BOOK

WORKS = bibliography.load(BOOK)
DEGREES = "grado  1: errore 0.359\ngrado  3: errore 0.117\ngrado 15: errore 575"
SENTENCE = "Vince la cubica, con 0,117, davanti alla retta, con 0,359."


def tied(prints, prose, source="print(x)"):
    """A notebook of one code cell and one of text, tied, saved and opened again."""
    lesson = notebook(code(source, prints), text(prose))
    assert check(lesson, WORKS) == []
    revisions.tie(lesson, WORKS)
    return nbformat.from_dict(json.loads(json.dumps(lesson)))


def problems(lesson):
    return [mismatch.problem for mismatch in check(lesson, WORKS)]


def corrected(before, prose, after):
    lesson = tied(before, prose)
    lesson.cells[0].outputs[0].text = after
    revisions.correct(lesson, WORKS)
    return lesson.cells[1].source, problems(lesson)


@pytest.mark.parametrize(
    ("before", "written", "after", "rewritten"),
    [
        ("0.2154", "0,22", "0.3871", "0,39"),
        ("0.117", "0,117", "1.11", "1,11"),
        ("575", "575", "0.159", "0,159"),
        ("575", "575", "1.2e+03", "1200"),
        ("0.023", "0,02", "0.003", "0,003"),
        ("0.312", "0,31", "0.215", "0,215"),
        ("12816.67", "12.816,7 €", "9100.02", "9.100,0 €"),
        ("2400.3", "2400", "12400.8", "12.401"),
        ("0.9123", "91,2%", "0.5", "50%"),
        ("91%", r"$91\%$", "88%", r"$88\%$"),
        ("0.038", "0,038", "-0.012", "−0,012"),
        ("-0.038", "$x = -0{,}038$", "-0.412", "$x = -0{,}412$"),
        ("32150", r"$3{,}2 \cdot 10^4$", "781000", r"$7{,}8 \cdot 10^{5}$"),
        ("0.001", "$10^{-3}$", "0.01", "$10^{-2}$"),
        ("0.3", "`rumore=0.3`", "0.25", "`rumore=0.25`"),
        ("12", "12", "8", "8"),
    ],
)
def test_a_number_is_rewritten_in_its_own_style(before, written, after, rewritten):
    result = corrected(f"errore {before}", f"Vale {written}.", f"errore {after}")
    assert result == (f"Vale {rewritten}.", [])


@pytest.mark.parametrize(
    "after",
    [
        # The old 0.359 now stands on another line, where the nearest value misleads.
        "grado  1: errore 0.41\ngrado  3: errore 0.359\ngrado 15: errore 0.117",
        "grado 15: errore 0.2\ngrado 3: errore 0.359\ngrado 1: errore 0.41",
        "grado 0: errore 9.1\ngrado 1: errore 0.41\ngrado 3: errore 0.359",
        "30 punti\ngrado 1: errore 0.41\ngrado 3: errore 0.359\ngrado 12: errore 7",
    ],
    ids=["digits", "reordered", "shifted", "new line and label"],
)
def test_a_place_survives(after):
    assert corrected(DEGREES, SENTENCE, after) == (
        "Vince la cubica, con 0,359, davanti alla retta, con 0,41.",
        [],
    )


@pytest.mark.parametrize(
    ("before", "after", "right"),
    [
        ("20 punti: 0.31\n80 punti: 0.29", "30 punti: 0.35\n80 punti: 0.31", "0,35"),
        ("ridge 0.31\nlasso 0.42", "lasso 0.31\nridge 0.57", "0,57"),
        ("tr te\n1 0.24 0.31\n3 0.07 0.11", "tr te\n3 0.5 0.31\n1 -0.2 12.72", "12,72"),
        ("tr te\n3 0.07 0.31", "tr te\n3 0.31 0.45", "0,45"),
        ("errore 0.31", "errore di test: 0.31", "0,31"),
        ("a b\nx 0.31 0.42", "b a\nx 0.42 0.31", "0,31"),
    ],
)
def test_labels_tables_and_rankings(before, after, right):
    assert corrected(before, "Vale 0,31.", after) == (f"Vale {right}.", [])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a 0.31\nb 0.312", "a 0.31\nb 0.55"),
        ("a 0.31\nb 0.312", "a 0.44\nb 0.55"),
        ("vince ridge: 0.31", "vince lasso: 0.28"),
        ("a b\nx 0.31 0.42", "b a\nx 0.44 0.33"),
        ("m 30 90\nx 0.31 0.42", "m 90 30\nx 0.44 0.33"),
        ("e 0.31\ne 0.42", "e 0.33\ne 0.38\ne 0.44"),
        ("ridge\n e 0.31\nlasso\n e 0.42", "lasso\n e 0.44\nridge\n e 0.33"),
        ("[0.12 0.31 0.57]", "[0.31 0.57 0.88]"),
        ("errore 0.31", "errore nan"),
    ],
)
def test_in_doubt_nothing_changes_and_it_is_said(before, after):
    prose, (problem,) = corrected(before, "Vale 0,31.", after)
    assert prose == "Vale 0,31."
    assert "non so" in problem or "Scegli tu" in problem


def test_a_formula_whose_sign_changes_is_left_to_the_author():
    prose, (problem,) = corrected("b -0.52", "$y = x - 0{,}52$", "b 0.31")
    assert prose == "$y = x - 0{,}52$"
    assert "a mano" in problem


def test_a_constant_is_followed_exactly_through_reformatting():
    lesson = tied(None, "Sono 20 punti, rumore 0,3.", "R = 0.3\nx = onda(20, R)")
    lesson.cells[0].source = "# nuovo\nk = 7\nR = 0.25\nx = onda(\n  30,\n  R,\n)"
    revisions.correct(lesson, WORKS)
    assert lesson.cells[1].source == "Sono 30 punti, rumore 0,25."


def test_undoing_an_edit_brings_a_lost_place_back():
    lesson = tied("vince ridge: 0.31", "Vale 0,31.")
    for prints, count in [("vince lasso: 0.28", 1), ("vince ridge: 0.31", 0)]:
        lesson.cells[0].outputs[0].text = prints
        revisions.tie(lesson, WORKS)
        assert len(problems(lesson)) == count


@pytest.mark.parametrize(
    "slip",
    [
        "Vince la cubica, con 0,359, davanti alla retta, con 0,117.",
        "Vince la cubica, con 575, davanti alla retta, con 0,359.",
        "Vince la cubica, con 3, davanti alla retta, con 0,359.",
    ],
)
def test_another_right_number_in_the_same_words_needs_confirming(slip):
    lesson = tied(DEGREES, SENTENCE)
    lesson.cells[1].source = slip
    revisions.correct(lesson, WORKS)
    assert lesson.cells[1].source == slip
    assert "sta al posto di 0,117" in problems(lesson)[0]
    revisions.confirm(lesson, WORKS)
    assert problems(lesson) == []


def test_confirming_accepts_neither_a_typo_nor_numbers_that_await_correction():
    lesson = tied(DEGREES, SENTENCE)
    lesson.cells[1].source = SENTENCE.replace("0,117", "0,118")
    revisions.confirm(lesson, WORKS)
    assert len(problems(lesson)) == 1
    lesson.cells[0].outputs[0].text = DEGREES.replace("0.359", "0.4")
    with pytest.raises(BookError, match="correggi"):
        revisions.confirm(lesson, WORKS)


def test_a_rewritten_sentence_passes_and_its_new_ties_are_shown():
    lesson = tied(DEGREES, SENTENCE)
    lesson.cells[1].source = "Il grado più alto sbaglia di 575, la retta di 0,36."
    assert problems(lesson) == []
    first, second = (entry.problem for entry in revisions.tie(lesson, WORKS))
    assert "[575]" in first and "grado 15: errore 575" in first
    assert "[0,36]" in second and "grado 1: errore 0.359" in second


def test_a_moved_number_stays_wrong_when_reworded_or_cut_into_another_cell():
    for cell in (text(SENTENCE), None):
        lesson = tied(DEGREES, SENTENCE)
        lesson.cells[0].outputs[0].text = "grado 1: errore 0.117\ngrado 3: errore 0.359"
        lesson.cells[1].source = "Ora la retta fa 0,359 e la cubica 0,117."
        lesson.cells[1] = cell or lesson.cells[1]
        assert len(problems(lesson)) == 2


def test_mending_by_hand_or_changing_the_precision_needs_no_command():
    lesson = tied(DEGREES, SENTENCE)
    lesson.cells[0].outputs[0].text = DEGREES.replace("0.117", "0.107")
    lesson.cells[1].source = SENTENCE.replace("0,117", "0,107").replace("0,359", "0,36")
    assert problems(lesson) == []


def test_only_paragraphs_with_moved_numbers_are_to_be_reread():
    lesson = tied(DEGREES, "Prima 0,117, poi 0,117.\n\nSenza numeri.\n\nResta 575.")
    lesson.cells[0].outputs[0].text = DEGREES.replace("0.117", "0.107")
    (entry,) = revisions.to_reread(Review(lesson, WORKS))
    assert entry.problem == "Prima 0,117, poi 0,117."


def test_damaged_ties_name_the_remedy():
    lesson = tied(DEGREES, SENTENCE)
    lesson.metadata.generalizzare.legami.righe = {}
    with pytest.raises(BookError, match="cancella"):
        check(lesson, WORKS)
