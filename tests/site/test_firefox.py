"""The main paths of a reader once more, in Firefox."""

import os
import shutil

import pytest

from tests.site import checks, firefox, live_book
from tests.site.editors import EXERCISE
from tests.site.sample import FURTHER, HOME, LESSON, REVIEW
from tests.site.visits import NAMES, UNFOLD

ENTER, HOME_KEY = "\ue007", "\ue011"


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    names = [os.environ.get("FIREFOX", "firefox-esr"), "firefox"]
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("no Firefox on PATH: install it, or set FIREFOX to its path")
    with firefox.launch(program, tmp_path_factory.mktemp("firefox")) as opened:
        yield opened


@pytest.fixture
def page(running, sample_served):
    """On the sample lesson, with nothing remembered."""
    running.client.set_window_rect(width=1280, height=800)
    running.goto(sample_served + HOME)
    running.evaluate("() => Memory.forget()")
    running.goto(sample_served + LESSON)
    return running


def test_bets_hold_back_are_remembered_and_reviewed(page, sample_served):
    assert not page.evaluate("() => stimare.lastElementChild.checkVisibility()")
    page.click("#scegliere .gz-wrong > summary")
    assert page.find("#scegliere .cell_output").text == "La marea sale."
    page.find(".gz-estimate [type=text]").send_keys(f"1.500{ENTER}")
    assert "buona stima" in page.find("#stimare .gz-verdict").text
    page.click(".gz-quiz .gz-right > summary")
    page.goto(sample_served + REVIEW)
    assert page.find(".gz-progress").text == "1/2"
    assert "marea" in page.find(".gz-question").text
    page.click(".gz-right > summary")
    assert page.find("#gz-review > p").text == "Non hai niente da ripassare."


def test_the_place_is_kept_by_back_and_by_the_home_page(page, sample_served):
    link = "#in-sintesi a.internal"
    top = f"document.querySelector('{link}').getBoundingClientRect().top"
    page.click(".gz-soluzione > summary")
    page.evaluate("e => e.scrollIntoView({block: 'center'})", page.find(link))
    page.wait("() => Memory.page.get('place')?.section === 'esercizi'")
    before = page.evaluate(f"() => {top}")
    page.find(link).click()
    page.find("#glossario")
    page.client.go_back()
    page.wait(f"() => Math.abs({top} - {before}) < 2")
    page.goto(sample_served + HOME)
    page.click(".gz-resume a")
    page.wait("() => window.esercizi?.getBoundingClientRect().top < 100")


def test_tabs_and_sliders_answer(page):
    page.find(".gz-slider input").send_keys(HOME_KEY)
    assert "Grado 0" in page.find(".gz-slider").text
    page.click("#una-curva .sd-tab-label:last-of-type")
    assert "batimetria" in page.find("#il-porto .sd-tab-content:last-child").text


@pytest.mark.usefixtures("python")
def test_a_drag_redraws_and_an_exercise_counts_as_solved(running, live_served):
    page = running
    page.client.set_window_rect(width=1280, height=800)
    page.goto(live_served + live_book.PAGE)
    handle = page.find(".gz-handle:last-child")
    page.evaluate("e => e.scrollIntoView({block: 'center'})", handle)
    mouse = page.client.actions.sequence("pointer", "mouse")
    mouse.pointer_move(0, 0, origin=handle).pointer_down()
    mouse.pointer_move(0, -150, origin="pointer").pointer_up().perform()
    page.wait("() => document.querySelector('.gz-touched:not([aria-busy])')")
    assert page.find(".gz-caption").text.endswith("media 0,25.")

    editor = page.find(f"{EXERCISE} .gz-editor")
    editor.clear()
    editor.send_keys("verifica(lambda x: 2 * x)")
    page.click(f"{EXERCISE} .gz-run")
    page.wait("() => Memory.page.get('solved-0')")
    assert "Giusto" in page.find(EXERCISE).text


def test_search_and_terms_work_from_disk(running, sample_site):
    running.goto(f"{sample_site.as_uri()}/search.html?q=sestnte")
    running.click("ul.search a")
    assert running.find(".gz-soluzione mark").text == "sestante"
    running.goto((sample_site / FURTHER).as_uri())
    mouse = running.client.actions.sequence("pointer", "mouse")
    mouse.pointer_move(0, 0, origin=running.find(".gz-term")).perform()
    assert "impara anche il rumore" in running.find(".gz-definition").text


@pytest.mark.parametrize("name", [NAMES[0], "book/introduzione", "book/formulario"])
def test_a_page_of_the_book_fits_narrow_and_wide(running, site, name):
    running.goto((site / f"{name}.html").as_uri())
    running.evaluate(UNFOLD)
    assert checks.bad_formulas(running) == []
    for width in (500, 1366):  # Firefox has no narrower window
        running.client.set_window_rect(width=width, height=800)
        assert checks.cut_off(running) == []
        assert running.evaluate("() => document.body.scrollWidth <= innerWidth")
