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
