from pathlib import Path

import pytest

from generalizzare.errors import BookError
from generalizzare.site import cells, quiz
from tests.drafts import code, notebook, text

QUIZ = """Quanto fa?

- **A.** Uno.
- **B.** Due,
  su due righe.

<details>
<summary>Risposte</summary>

- **A.** Sbagliata. Poco.
- **B.** Giusta. Ecco.

</details>"""


def rendered(*content):
    lesson = notebook(*content)
    cells.render(lesson, Path("a.ipynb"))
    return [cell.source for cell in lesson.cells]


def test_a_solution_of_several_cells_folds_as_one():
    solution = {"tags": ["soluzione"]}
    sources = rendered(text("Così.", **solution), code("1", **solution), text("Poi."))
    assert sources[0].startswith("<details")
    assert sources[1:] == ["Così.", "1", "</details>", "Poi."]


@pytest.mark.parametrize("tag", ["suggerimento", "soluzione"])
def test_a_fold_stored_for_jupyterlab_is_not_folded_twice(tag):
    stored = "<details><summary>Apri</summary>\n\nCosì.\n\n</details>"
    sources = rendered(text(stored, tags=[tag]))
    assert sources == rendered(text("Così.", tags=[tag]))
    assert f"gz-{tag}" in sources[0]


def test_the_sentence_and_the_code_of_al_lavoro_share_a_box():
    tagged = {"tags": ["al-lavoro"]}
    sources = rendered(text("Così.", **tagged), code("1", **tagged))
    assert sources == ['<div class="gz-box gz-al-lavoro">', "Così.", "1", "</div>"]


@pytest.mark.parametrize("tag", ["intuizione", "formale"])
def test_a_track_without_its_twin_is_named(tag):
    with pytest.raises(BookError, match=r"a\.ipynb, cella 2"):
        rendered(text("Prima."), text("Sola.", tags=[tag]))


def test_a_quiz_pairs_options_and_explanations():
    question, options = quiz.parse(QUIZ)
    assert question == "Quanto fa?"
    assert [(o.text, o.is_right) for o in options] == [
        ("Uno.", False),
        ("Due, su due righe.", True),
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("- **A.** Sbagliata. Poco.\n", ""),
        ("Sbagliata. Poco.", "Sbagliata."),
        ("Giusta.", "Sbagliata."),
        ("<details>", ""),
    ],
)
def test_an_incomplete_quiz_is_refused(old, new):
    with pytest.raises(BookError, match="cella 1"):
        rendered(text(QUIZ.replace(old, new), tags=["quiz"]))


def estimate(scale="da 0 a 100 %", answer="84%<!--copertura-->. Perché 9 su 10."):
    return (
        f"**Scommetti.** Quanti?\n\n- **Stima:** {scale}\n\n<details>\n"
        f"<summary>Mostra la risposta</summary>\n\n**Risposta:** {answer}\n\n</details>"
    )


@pytest.mark.parametrize(
    ("scale", "answer", "expected"),
    [
        ("da 0 a 100 %", "84,2%<!--c[3]-->. Su 20.", "0 100 84.2 1 %"),
        ("da 0% a 100%", "l'8%<!--c-->.", "0 100 8 1 %"),
        ("da 0 a 10.000<!--=--> €", "circa 1800 €<!--r-->", "0 10000 1800 100 €"),
        (
            "da 0 a 20 000 km all'anno",
            "**12 500** km.",
            "0 20000 12500 100 km all'anno",
        ),
        ("da −1 a 1", "$-0{,}25$<!--r-->, perché", "-1 1 -0.25 0.01 "),
        ("da 0 a 15.", "il grado 3<!--g-->.\n\nPoi 4.", "0 15 3 1 "),
        ("da 0 a 0,5", "575<!--e-->: fuori scala.", "0 0.5 575 0.1 "),
    ],
)
def test_a_bet_by_number_reads_italian_numbers(scale, answer, expected):
    question, bet = quiz.parse_bet(estimate(scale, answer))
    assert question == "**Scommetti.** Quanti?"
    assert f"{bet.low} {bet.high} {bet.answer} {bet.step} {bet.unit}" == expected
    assert (bet.scale, bet.explanation) == (scale.replace(" %", "%"), answer)


def test_a_bet_by_choice_is_read_as_a_quiz():
    assert quiz.parse_bet(QUIZ) == quiz.parse(QUIZ)


def test_a_list_or_a_listing_in_the_question_is_not_an_option():
    opening = "Dati:\n\n- uno\n- due\n\n```\n- **A.** no\n```\n\nQuanto fa?"
    assert quiz.parse(QUIZ.replace("Quanto fa?", opening))[0] == opening


@pytest.mark.parametrize(
    "source",
    [
        estimate(scale="da 5 a 1"),
        estimate(scale="fino a 100"),
        estimate(scale="da 0 a 0.5"),
        estimate(answer="tanti. Almeno 3."),
        estimate(answer="0.5."),
        estimate(answer="$10^{-3}$."),
        estimate(answer=r"$2{,}5 \cdot 10^3$."),
        estimate().replace("**Risposta:**", ""),
    ],
)
def test_a_bet_that_could_be_misread_is_refused(source):
    with pytest.raises(BookError, match=r"cella 1.*stima"):
        rendered(text(source, tags=["scommessa"]))


def test_a_question_keeps_its_name_until_what_it_asks_changes():
    def opening(source):
        return rendered(text(source, tags=["quiz"]))[0].splitlines()[0]

    assert opening(QUIZ) == opening(QUIZ.replace("Ecco.", "Così."))
    assert opening(QUIZ) != opening(QUIZ.replace("Uno.", "Tre."))
