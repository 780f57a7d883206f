"""The parts that every lesson has."""

import ast
import re
from itertools import groupby

import pytest

from generalizzare import notebooks
from generalizzare.site import cells, quiz
from tests.shelf import BOOK, LESSONS, ROOT, TEMPLATE, stem
from tools.other_settings import SUGGESTION


@pytest.fixture(params=LESSONS, ids=stem)
def lesson(request):
    return notebooks.read(request.param)


def tagged(lesson, tag):
    return [cell for cell in lesson.cells if tag in notebooks.tags(cell)]


def printed(cells):
    return "".join(o.get("text", "") for c in cells for o in c.get("outputs", []))


def test_it_opens_with_a_title_a_question_prerequisites_and_reading_time(lesson):
    opening = lesson.cells[0].source
    assert re.match(r"# \d+\. \S", opening)
    for part in ("?", "**Prerequisiti:**", "**Tempo di lettura:**"):
        assert part in opening


def test_the_first_code_cell_sets_the_seed_and_no_other_seed_is_typed(lesson):
    code = notebooks.code_cells(lesson)
    assert re.search(r"^SEME = 0$", code[0].source, re.MULTILINE)
    typed = re.compile(r"(default_rng\(|random_state=|seed=|seed\()[\d)]")
    code = [cell for cell in code if "al-lavoro" not in notebooks.tags(cell)]
    assert [cell.source for cell in code if typed.search(cell.source)] == []


def test_ideas_are_explained_on_two_tracks(lesson):
    intuitive, formal = tagged(lesson, "intuizione"), tagged(lesson, "formale")
    assert len(intuitive) == len(formal) >= 2
    for cell in intuitive:
        assert cell.source.startswith("**Intuizione.**")
        assert not re.search(r"\$[^$]*[=^]|\\frac|\\sum|\$\$", cell.source)
    assert all(cell.source.startswith("**Formale.**") for cell in formal)
    cells.render(lesson, ROOT)  # raises unless they come in adjacent pairs


def test_it_has_four_figures_and_two_sliders(lesson):
    outputs = [o for cell in notebooks.code_cells(lesson) for o in cell.outputs]
    pages = [output.get("data", {}).get("text/html", "") for output in outputs]
    assert sum("gz-figure" in html for html in pages) >= 4
    assert sum("gz-slider" in html for html in pages) >= 2


def test_it_has_a_recap_and_three_explained_quizzes(lesson):
    assert len(tagged(lesson, "in-sintesi")) == 1
    questions = [quiz.parse(cell.source) for cell in tagged(lesson, "quiz")]
    assert [len(options) >= 3 for _, options in questions] == [True] * 3


def test_the_length_of_an_option_does_not_give_the_answer_away(lesson):
    ranks = []
    for cell in tagged(lesson, "quiz"):
        options = sorted(quiz.parse(cell.source)[1], key=lambda o: len(o.text))
        ranks.append([option.is_right for option in options].index(True))
    assert sorted(ranks) == [0, 1, 2]


def test_each_exercise_has_a_folded_hint_and_then_a_folded_solution(lesson):
    parts = ["esercizio", "suggerimento", "soluzione"]
    kinds = [[tag for tag in parts if tag in notebooks.tags(c)] for c in lesson.cells]
    runs = [kind[0] for kind, _ in groupby(kinds) if kind]
    assert runs in (parts * 3, parts * 4)
    for cell in tagged(lesson, "suggerimento") + tagged(lesson, "soluzione"):
        if cell.cell_type == "code":
            assert cell.metadata.jupyter.source_hidden
            assert cell.metadata.jupyter.outputs_hidden
        else:
            wrapped = notebooks.unfolded(cell) != cell.source
            assert wrapped or cell.metadata.jupyter.source_hidden


def test_one_exercise_is_a_case_to_judge(lesson):
    cells = tagged(lesson, "esercizio")
    assert sum("Un caso da giudicare.**" in cell.source for cell in cells) == 1


def test_it_shows_the_method_as_one_does_it_at_work(lesson):
    sentence, code = tagged(lesson, "al-lavoro")
    assert (sentence.cell_type, code.cell_type) == ("markdown", "code")
    assert len([line for line in code.source.splitlines() if line.strip()]) <= 32


def test_it_suggests_another_value_for_a_constant(lesson):
    code = "\n".join(cell.source for cell in notebooks.code_cells(lesson))
    suggested = re.findall(SUGGESTION, code, re.MULTILINE)
    assert [ast.literal_eval(value) for _, value in suggested]


def test_the_coding_check_waits_accepts_and_rejects(lesson):
    assert "… Da completare" in printed(tagged(lesson, "esercizio"))
    feedback = printed(tagged(lesson, "soluzione"))
    assert "✓ Giusto" in feedback
    assert "✗ Prova" in feedback


def test_solutions_do_not_overwrite_the_readers_attempt(lesson):
    def defined(tag):
        code = [cell for cell in tagged(lesson, tag) if cell.cell_type == "code"]
        nodes = [node for cell in code for node in ast.parse(cell.source).body]
        return {node.name for node in nodes if isinstance(node, ast.FunctionDef)}

    assert defined("esercizio")
    assert not defined("esercizio") & defined("soluzione")


def vacuous_claims(conclusions, earlier):
    """The assertions with no sentence, or that look at no result of the lesson."""
    results = {
        node.id if isinstance(node, ast.Name) else node.name
        for node in ast.walk(ast.parse(earlier))
        if isinstance(node, ast.FunctionDef)
        or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    }

    def names(node, context):
        found = (n for n in ast.walk(node) if isinstance(n, ast.Name))
        return {n.id for n in found if isinstance(n.ctx, context)}

    vacuous = []
    for statement in ast.parse(conclusions).body:
        if names(statement, ast.Load) & results:
            results |= names(statement, ast.Store) | {getattr(statement, "name", "")}
        for claim in (n for n in ast.walk(statement) if isinstance(n, ast.Assert)):
            sentence = getattr(claim.msg, "value", "")
            is_worded = isinstance(sentence, str) and len(sentence.split()) >= 3
            if not (is_worded and names(claim.test, ast.Load) & results):
                vacuous.append(ast.unparse(claim))
    return vacuous


@pytest.mark.parametrize(
    "claim",
    [
        'assert True, "Il modello batte la media."',
        'uno = 1\nassert uno < 2, "Il modello batte la media."',
        "assert errore < 2",
    ],
)
def test_a_claim_that_tests_nothing_or_says_nothing_is_noticed(claim):
    assert vacuous_claims(claim, "errore = 1.5")


def test_the_last_cell_asserts_the_conclusions_in_italian(lesson):
    *earlier, last = notebooks.code_cells(lesson)
    assert tagged(lesson, "conclusioni") == [last] == lesson.cells[-1:]
    claims = [n for n in ast.walk(ast.parse(last.source)) if isinstance(n, ast.Assert)]
    (recap,) = tagged(lesson, "in-sintesi")
    assert len(claims) >= max(3, len(re.findall(r"^- ", recap.source, re.MULTILINE)))
    assert vacuous_claims(last.source, "\n".join(c.source for c in earlier)) == []


def test_the_right_letters_follow_no_pattern():
    keys = [
        "".join(
            next(o.letter for o in quiz.parse(cell.source)[1] if o.is_right)
            for cell in tagged(notebooks.read(path), "quiz")
        )
        for path in LESSONS
        if path != TEMPLATE
    ]
    assert sum(len(set(key)) == 3 for key in keys) <= len(keys) / 3
    for position in zip(*keys, strict=True):
        assert max(map(position.count, "ABC")) <= len(keys) / 2


def test_every_check_is_tried_on_wrong_attempts():
    tried = {path.stem[5:] for path in (ROOT / "tests/book/attempts").glob("test_*.py")}
    assert tried == {path.name[:2] for path in LESSONS if path.parent == BOOK}
