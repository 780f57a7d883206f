"""What a reader can count on in every lesson, and in its further topics."""

import ast
import re
from itertools import groupby, pairwise

import pytest

from generalizzare import notebooks
from generalizzare.prose.reading_time import before_exercises, minutes, visible_code
from generalizzare.site import cells, quiz
from tests.shelf import BOOK, FURTHER_TOPICS, LESSONS, ROOT, stem
from tools.other_settings import SUGGESTION

CLOSING_SECTIONS = ["Al lavoro", "In sintesi", "Esercizi"]
WITH_A_LIVE_FIGURE = {"01", "02", "04", "05", "07", "09", "10", "12", "15", "17"}


@pytest.fixture(params=LESSONS, ids=stem)
def lesson(request):
    return notebooks.read(request.param)


@pytest.fixture(params=LESSONS, ids=stem)
def rewritten(request):
    return notebooks.read(request.param)


@pytest.fixture(params=LESSONS + FURTHER_TOPICS, ids=stem)
def page(request):
    return notebooks.read(request.param)


def figures(page):
    outputs = [o for cell in notebooks.code_cells(page) for o in cell.outputs]
    shown = [output.get("data", {}).get("text/html", "") for output in outputs]
    return [html for html in shown if "gz-figure" in html]


def sections(page):
    """For each `##` heading, the cells that follow the one it is in."""
    found, current = {}, []
    for cell in page.cells:
        current.append(cell)
        if cell.cell_type == "markdown":
            for heading in re.findall(r"^## (.*)", cell.source, re.MULTILINE):
                current = found[heading] = []
    return found


def tagged(lesson, tag):
    return [cell for cell in lesson.cells if tag in notebooks.tags(cell)]


def printed(cells):
    return "".join(o.get("text", "") for c in cells for o in c.get("outputs", []))


def test_it_opens_with_a_title_a_question_prerequisites_and_reading_time(lesson):
    opening = lesson.cells[0].source
    assert re.match(r"# \d+\. \S", opening)
    for part in ("?", "**Prerequisiti:**", "**Tempo di lettura:**"):
        assert part in opening


def test_the_first_code_cell_sets_the_seed_and_no_other_seed_is_typed(page):
    code = notebooks.code_cells(page)
    assert re.search(r"^SEME = 0$", code[0].source, re.MULTILINE)
    typed = re.compile(r"(default_rng\(|random_state=|seed=|seed\()[\d)]")
    code = [cell for cell in code if "al-lavoro" not in notebooks.tags(cell)]
    assert [cell.source for cell in code if typed.search(cell.source)] == []


@pytest.mark.parametrize("path", LESSONS + FURTHER_TOPICS, ids=stem)
def test_the_reading_time_is_the_computed_one(path):
    page = notebooks.read(path)
    stated = f"**Tempo di lettura:** {minutes(page)}<!--MINUTI--> minuti"
    assert stated in page.cells[0].source


def test_ideas_are_explained_on_two_tracks(lesson):
    assert len(tagged(lesson, "intuizione")) >= 2


def test_the_tracks_come_in_pairs_and_the_first_has_no_formulas(page):
    intuitive, formal = tagged(page, "intuizione"), tagged(page, "formale")
    assert len(intuitive) == len(formal)
    for cell in intuitive:
        assert cell.source.startswith("**Intuizione.**")
        assert not re.search(r"\$[^$]*[=^]|\\frac|\\sum|\$\$", cell.source)
    assert all(cell.source.startswith("**Formale.**") for cell in formal)
    cells.render(page, ROOT)  # raises unless they are adjacent


def test_it_has_at_least_three_figures(lesson):
    assert len(figures(lesson)) >= 3


@pytest.mark.parametrize(
    "path", [p for p in LESSONS if p.name[:2] in WITH_A_LIVE_FIGURE], ids=stem
)
def test_a_figure_answers_to_the_readers_hand(path):
    assert any("gz-live" in html for html in figures(notebooks.read(path)))


def test_it_has_a_recap_and_at_least_three_questions(lesson):
    assert len(tagged(lesson, "in-sintesi")) == 1
    assert len(tagged(lesson, "quiz")) >= 3


def test_a_question_explains_three_options_of_which_one_is_right(page):
    for cell in tagged(page, "quiz"):
        _, options = quiz.parse(cell.source)
        assert len(options) >= 3
        assert sum(option.is_right for option in options) == 1


def test_a_question_follows_each_idea(rewritten):
    found = sections(rewritten)
    assert list(found)[-3:] == CLOSING_SECTIONS
    unasked = [
        heading
        for heading in list(found)[:-3]
        if not any("quiz" in notebooks.tags(cell) for cell in found[heading])
    ]
    assert unasked == []


def test_it_has_three_or_four_bets(rewritten):
    assert len(tagged(rewritten, "scommessa")) in (3, 4)


def test_a_bet_can_be_answered_and_comes_right_before_its_result(page):
    for cell, following in pairwise(page.cells):
        if "scommessa" in notebooks.tags(cell):
            assert cell.source.startswith("**Scommetti.**")
            quiz.parse_bet(cell.source)  # raises if a part is missing
            assert following.cell_type == "code", cell.source


def test_there_are_under_a_hundred_lines_of_code_to_read(rewritten):
    assert sum(len(visible_code(cell)) for cell in before_exercises(rewritten)) < 100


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
            assert wrapped, cell.source


def test_one_exercise_is_a_case_to_judge(lesson):
    cells = tagged(lesson, "esercizio")
    assert sum("Un caso da giudicare.**" in cell.source for cell in cells) == 1


def test_it_shows_the_method_as_one_does_it_at_work(lesson):
    sentence, code = tagged(lesson, "al-lavoro")[:2]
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


def test_the_readers_cell_holds_an_empty_function_and_its_check(rewritten):
    code = [cell for cell in tagged(rewritten, "esercizio") if cell.cell_type == "code"]
    function, call = ast.parse(code[-1].source).body
    assert ast.get_docstring(function)
    assert [ast.unparse(statement) for statement in function.body[1:]] == ["..."]
    assert ast.unparse(call) == f"verifica({function.name})"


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


def test_the_last_cell_asserts_the_conclusions_in_italian(page):
    *earlier, last = notebooks.code_cells(page)
    assert tagged(page, "conclusioni") == [last] == page.cells[-1:]
    claims = [n for n in ast.walk(ast.parse(last.source)) if isinstance(n, ast.Assert)]
    recap = "\n".join(cell.source for cell in tagged(page, "in-sintesi"))
    points = re.findall(r"^- ", recap, re.MULTILINE)
    assert len(claims) >= max(3, len(points) or len(sections(page)))
    assert vacuous_claims(last.source, "\n".join(c.source for c in earlier)) == []


def right_letters(page):
    options = (o for cell in tagged(page, "quiz") for o in quiz.parse(cell.source)[1])
    return [option.letter for option in options if option.is_right]


def test_no_letter_is_right_more_than_half_of_the_time():
    letters = [x for path in LESSONS for x in right_letters(notebooks.read(path))]
    assert max(map(letters.count, letters)) <= len(letters) / 2


@pytest.mark.parametrize("path", [p for p in LESSONS if p.name[:2] != "99"], ids=stem)
def test_a_lesson_links_to_its_further_topics(path):
    further = BOOK / "approfondimenti" / path.name
    assert further in FURTHER_TOPICS
    link = f"](approfondimenti/{path.name}"
    assert any(link in cell.source for cell in notebooks.read(path).cells)


@pytest.mark.parametrize("path", FURTHER_TOPICS, ids=stem)
def test_further_topics_link_back_and_each_section_is_a_question(path):
    page = notebooks.read(path)
    assert page.cells[0].source.startswith("# Approfondimenti")
    assert f"](../{path.name})" in page.cells[0].source
    headings = [heading for heading in sections(page) if heading != "Al lavoro"]
    assert headings
    assert [heading for heading in headings if not heading.endswith("?")] == []


def test_every_check_is_tried_on_wrong_attempts():
    tried = {path.stem[5:] for path in (ROOT / "tests/book/attempts").glob("test_*.py")}
    assert tried == {path.name[:2] for path in LESSONS if path.parent == BOOK}
