"""Python in the page."""

import re

import pytest
from playwright.sync_api import expect

from generalizzare import notebooks
from tests.shelf import BOOK, LESSONS, stem
from tests.site.visits import PHONE, Visit

PUBLISHED = [path for path in LESSONS if path.parent == BOOK]
LESSON = "book/12-gradient-boosting.html"
EXERCISE = '.gz-runner[data-kind="esercizio"]'
# Starting Python takes seconds, so one start serves all the lessons: each page's cells
# are moved into the first, where the site's own script sets them up again.
GATHER = """async (addresses) => {
  const article = document.querySelector('.bd-article');
  article.replaceChildren();
  for (const address of addresses) {
    const html = await (await fetch(address)).text();
    const lesson = new DOMParser().parseFromString(html, 'text/html');
    const section = Object.assign(document.createElement('div'), {title: address});
    section.append(...lesson.querySelectorAll('.gz-runner'));
    article.append(section);
  }
  const src = document.querySelector('script[src*="runner.js"]').src;
  await new Promise(onload => document.head.append(
    Object.assign(document.createElement('script'), {src, onload})));
}"""


def tagged(path, tag):
    cells = notebooks.code_cells(notebooks.read(path))
    return [cell for cell in cells if tag in notebooks.tags(cell)]


def stored(cell):
    return "".join(
        output.get("text") or output.data["text/plain"] for output in cell.outputs
    ).rstrip()


def button(box, name):
    return box.get_by_role("button", name=name, exact=True)


def answer(box):
    expect(button(box, "Ferma")).to_be_hidden(timeout=180_000)
    return box.get_by_role("status").text_content()


def run(box, source=None):
    if source is not None:
        box.get_by_role("textbox").fill(source)
    button(box, "Esegui").click()
    return answer(box)


@pytest.fixture(scope="module")
def all_lessons(browser, served, python):
    opened = Visit(browser, served, LESSON)
    opened.page.evaluate(GATHER, [f"{path.stem}.html" for path in PUBLISHED])
    yield lambda path: opened.page.get_by_title(f"{path.stem}.html")
    assert opened.problems == []
    opened.page.context.close()


@pytest.fixture
def box(all_lessons):
    return all_lessons(BOOK / "12-gradient-boosting.ipynb").locator(EXERCISE)


@pytest.mark.parametrize("path", PUBLISHED, ids=stem)
def test_an_exercise_answers_as_in_the_notebook(all_lessons, path):
    box, exercise = all_lessons(path).locator(EXERCISE), tagged(path, "esercizio")[-1]
    expect(box.get_by_role("textbox")).to_have_value(exercise.source)
    assert run(box) == stored(exercise)
    (solution,) = (c for c in tagged(path, "soluzione") if "verifica(" in c.source)
    said = run(box, solution.source)
    assert "✓ Giusto" in said
    assert said == stored(solution)


WITH_EXPERIMENT = [path for path in PUBLISHED if tagged(path, "nel-browser")]


def test_eight_lessons_or_more_have_their_experiment_in_the_page():
    assert len(WITH_EXPERIMENT) >= 8


@pytest.mark.parametrize("path", WITH_EXPERIMENT, ids=stem)
def test_an_experiment_prints_what_is_stored(all_lessons, path):
    boxes = all_lessons(path).locator('.gz-runner[data-kind="esperimento"]').all()
    assert [run(box) for box in boxes] == [*map(stored, tagged(path, "nel-browser"))]
    expect(boxes[0].locator(".cell_output")).to_be_hidden()


def test_what_is_printed_stays_text(box):
    markup = '<img src=x onerror="alert(1)"> è $x$'
    assert run(box, f"print({markup!r})") == markup
    assert box.get_by_role("status").locator("*").count() == 0


def test_endless_recursion_leaves_python_usable(box):
    assert "✗" in run(box, "def f():\n    return f()\n\nf()")
    assert run(box, "6 * 7") == "42"


def test_on_a_phone_python_loads_at_the_first_tap_and_a_loop_stops(
    visit, served, python
):
    opened = visit(served, LESSON, **PHONE)
    page, box = opened.page, opened.page.locator(EXERCISE)
    assert not [url for url in opened.fetched if re.search("python/|worker", url)]
    box.get_by_label("Il tuo codice").fill("while True:\n    print('ancora')")
    button(box, "Esegui").tap()
    expect(box.get_by_role("progressbar")).to_have_attribute(
        "value", re.compile(r"\d"), timeout=90_000
    )
    expect(box.get_by_role("status")).to_contain_text("Il resto", timeout=180_000)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    button(box, "Ferma").tap()
    assert answer(box).endswith("Esecuzione fermata.")
    assert run(box, "np.arange(4).sum().item()") == "6"
    assert opened.problems == []


def test_an_attempt_is_typed_kept_and_reset_by_keyboard(visit, site):
    page = visit(f"{site.as_uri()}/", LESSON, color_scheme="dark").page
    box = page.locator(EXERCISE)
    editor = box.get_by_label("Il tuo codice")
    original = editor.input_value()
    editor.press("ControlOrMeta+a")
    editor.press_sequentially("if 1:\nif 2:\na\n")
    editor.press("Backspace")
    editor.press("b")
    attempt = "if 1:\n    if 2:\n        a\n    b"
    page.reload()
    expect(editor).to_have_value(attempt)
    expect(box.locator(".cell_input")).to_have_css(
        "background-color", "rgb(43, 43, 43)"
    )
    editor.press("Control+Enter")
    expect(box.get_by_role("status")).to_contain_text("make serve")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(editor).to_have_value(original)
    button(box, "Annulla il ripristino").click()
    expect(editor).to_have_value(attempt)
    button(box, "Ripristina").click()
    page.reload()
    expect(editor).to_have_value(original)


@pytest.mark.parametrize(
    ("missing", "advice"),
    [("python/*", "Installa Node.js"), ("python/*.wasm", "Controlla la connessione")],
)
def test_a_missing_runtime_is_explained(visit, served, python, missing, advice):
    page = visit(served, LESSON).page
    page.route(f"**/{missing}", lambda route: route.fulfill(status=404))
    assert advice in run(page.locator(EXERCISE))
