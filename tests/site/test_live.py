"""Live figures and editors, on the site of a small book."""

import re

import pytest
from playwright.sync_api import expect

from tests.site import live_book
from tests.site.editors import (
    EXERCISE,
    EXPERIMENT,
    answer,
    button,
    caption,
    centre,
    drag,
    figure,
    run,
    settled,
)
from tests.site.live_book import PAGE
from tests.site.visits import PHONE, Visit

FIRST = "Figura 1. 4 punti, grado 1, media 0,00."


@pytest.fixture(scope="module")
def desk(browser, live_served):
    opened = Visit(browser, live_served, PAGE)
    yield opened
    assert opened.problems == []
    opened.page.context.close()


@pytest.fixture
def page(desk):
    """One page for many tests, since Python takes seconds to start."""
    yield desk.page
    desk.page.emulate_media(media="screen")
    for name in ("Ricomincia", "Ripristina"):
        for each in button(desk.page, name).all():
            each.dispatch_event("click")


def swipe(page, start, right, down):
    session = page.context.new_cdp_session(page)
    for step, kind in enumerate(["Start", *["Move"] * 10]):
        point = {"x": start[0] + right * step / 10, "y": start[1] + down * step / 10}
        event = {"type": f"touch{kind}", "touchPoints": [point]}
        session.send("Input.dispatchTouchEvent", event)
    # A finger that lifts while it moves would fling the page.
    page.wait_for_timeout(150)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_the_mouse_drags_and_adds_points(page):
    view = figure(page, 1)
    curve = view.locator(".gz-marks path").last
    before = curve.get_attribute("d")
    drag(page, view.get_by_role("slider", name="Punto 4 di 4"), 0, -250)
    assert (
        caption(view) == "4 punti, grado 1, media 0,25."
    )  # stopped at the edge, y = 2
    assert curve.get_attribute("d") != before
    for x in (200, 300, 400):
        view.get_by_role("img").click(position={"x": x, "y": 40})
    assert caption(view).startswith("6 punti")
    expect(view.get_by_text("<b>grado 1</b>")).to_be_visible()

    button(view, "Ricomincia").click()
    assert curve.get_attribute("d") == before
    expect(page.get_by_text(FIRST).filter(visible=True)).to_have_count(1)


def test_the_keyboard_does_all_that_the_mouse_does(page):
    view = figure(page, 1)
    view.get_by_role("slider", name="Punto 1").click()
    view.get_by_role("slider", name="Grado").press("ArrowRight")
    for key in ("Tab", "Enter", "Shift+ArrowUp"):
        page.keyboard.press(key)
    assert caption(view) == "4 punti, grado 2, media 0,10."
    expect(view.locator(":focus")).to_have_attribute("aria-valuetext", "-0,3; -0,6")
    expect(view.get_by_role("img")).to_have_accessible_name("Un polinomio di grado 2.")
    for key in ("Tab", "Enter", "ArrowDown"):
        page.keyboard.press(key)
    assert caption(view) == "5 punti, grado 2, media 0,06."


def test_a_threshold_snaps_and_a_state_that_fails_says_so(page):
    view = figure(page, 2)
    handle = view.get_by_role("slider")
    drag(page, handle, 600, 30)
    expect(settled(view).get_by_role("status")).to_contain_text("ZeroDivisionError")
    handle.press("ArrowLeft")
    assert caption(view) == "Soglia 0,9, quota 10,0."
    expect(view.get_by_role("status")).to_be_empty()


def test_samples_accumulate_as_in_the_kernel_and_a_circle_is_round(page):
    view = figure(page, 3)
    stored = caption(view)
    drag(page, view.get_by_role("slider"), 40, 40)
    assert caption(view) == stored  # x has not moved
    for name, curves in [("Nuovo campione", 2), ("Altri dieci", 12)]:
        button(view, name).click()
        assert caption(view).startswith(f"{curves} curve")
        expect(view.locator(".gz-marks path")).to_have_count(curves + 1)
    expect(button(view, "Nuovo campione")).to_be_disabled()
    circle = view.locator(".gz-marks path").last.bounding_box()
    assert circle["width"] == pytest.approx(circle["height"], abs=1)


def test_paper_has_the_first_picture_with_its_own_caption(page):
    view = figure(page, 1)
    view.get_by_role("slider", name="Grado").press("End")
    assert "grado 9" in caption(view)
    page.emulate_media(media="print")
    expect(page.locator(".gz-live img:visible")).to_have_count(3)
    assert page.locator(".gz-live").first.inner_text().strip() == FIRST


def test_from_disk_a_figure_is_its_first_picture(visit, live_site):
    opened = visit(f"{live_site.as_uri()}/", PAGE)
    expect(opened.page.locator(".gz-live img:visible")).to_have_count(3)
    expect(opened.page.get_by_text("questa figura resta ferma")).to_have_count(3)
    assert opened.problems == []


def test_on_a_phone_a_swipe_scrolls_and_a_drag_starts_python(visit, live_served):
    opened = visit(live_served, PAGE, color_scheme="dark", **PHONE)
    page = opened.page
    for number, part in [(1, "svg"), (1, "input"), (2, ".gz-handle")]:
        start = centre(figure(page, number).locator(part).first)
        top = page.evaluate("scrollY")
        swipe(page, start, 0, -100)
        assert page.evaluate("scrollY") > top + 50
    expect(page.locator(".gz-touched")).to_have_count(0)
    assert not [url for url in opened.fetched if re.search("python/|worker", url)]

    view = figure(page, 1)
    top = page.evaluate("scrollY")
    swipe(page, centre(view.locator(".gz-handle").last), 0, -120)
    expect(view.get_by_role("progressbar")).to_be_visible()
    assert caption(view) == "4 punti, grado 1, media 0,25."
    assert page.evaluate("scrollY") == top
    view.get_by_role("img").tap(position={"x": 120, "y": 60})
    assert caption(view).startswith("5 punti")
    view = figure(page, 2)
    swipe(page, centre(view.locator(".gz-handle")), -60, 0)
    assert caption(view).startswith("Soglia 0,3")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert opened.problems == []


def test_on_a_slide_a_handle_follows_the_pointer(visit, live_served):
    deck, screen = "docenti/diapositive/01-vivo.html", {"width": 1920, "height": 1080}
    page = visit(live_served, f"{deck}#/1", viewport=screen).page
    view = page.frame_locator("section.present iframe")
    handles = view.locator(".gz-handle")

    def lower_the_last_point():
        page.wait_for_selector("section.present .moving")
        (x, high), (_, low) = centre(handles.nth(3)), centre(handles.first)
        drag(page, handles.nth(3), 0, low - high)
        assert centre(handles.nth(3)) == pytest.approx((x, low), abs=3)

    lower_the_last_point()
    mean = re.compile("media −0,(49|5)")
    expect(view.locator(".gz-caption")).to_contain_text(mean, timeout=90_000)
    page.route("**/worker.js", lambda route: None)  # a handle moves without Python
    page.keyboard.press("ArrowRight")
    expect(page.locator("section.present .beside")).to_be_visible()
    lower_the_last_point()  # at another scale, beside its words
    page.wait_for_function("document.activeElement.tagName !== 'IFRAME'")
    page.keyboard.press("ArrowLeft")
    assert page.evaluate("Reveal.getIndices().h") == 1


def test_a_verdict_has_its_colour_and_lasts_as_long_as_its_code(page):
    box = page.locator(EXERCISE)
    status, editor = box.get_by_role("status"), box.get_by_role("textbox")
    page.evaluate(
        "solved = []; addEventListener('gz-solved', e => solved.push(e.detail.solved))"
    )
    said = run(box, live_book.SOLUTION.replace("2 * x", "x[1]"))
    assert "alla riga 2: return x[1]" in said
    expect(status).to_have_css("border-top-color", "rgb(168, 53, 15)")
    editor.press("Space")
    expect(status).to_have_css("border-top-style", "dashed")

    assert run(box, live_book.SOLUTION).startswith("✓ Giusto")
    expect(status).to_have_css("border-top-color", "rgb(0, 105, 90)")
    editor.press("Space")
    expect(status).to_be_empty()
    assert page.evaluate("solved") == [False, True]


def test_a_flood_fits_the_screen_and_ends_with_the_verdict(page):
    box = page.locator(EXERCISE)
    said = run(box, f"for i in range(9000):\n    print(i)\n{live_book.SOLUTION}")
    assert said.endswith("tutte le prove sono superate.")
    assert box.get_by_role("status").bounding_box()["height"] < 400


def test_what_is_printed_stays_text(page):
    box, markup = page.locator(EXERCISE), '<img src=x onerror="alert(1)"> è $x$'
    assert run(box, f"print({markup!r})") == markup
    assert box.get_by_role("status").locator("*").count() == 0


def test_after_an_endless_loop_or_recursion_editors_and_figures_work(page):
    box = page.locator(EXERCISE)
    box.get_by_role("textbox").fill("while True:\n    print('ancora')")
    button(box, "Esegui").click()
    expect(box.get_by_role("status")).to_contain_text("Il resto", timeout=180_000)
    view = figure(page, 3)
    button(view, "Nuovo campione").click()
    expect(view.get_by_role("status")).to_have_text("Aspetto Python…")
    button(box, "Ferma").click()
    assert answer(box).endswith("Esecuzione fermata.")

    assert "✗" in run(box, "def f():\n    return f()\n\nf()")
    assert run(box, "np.__version__") == "'2.6.0'"
    button(view, "Nuovo campione").click()
    assert caption(view).startswith("3 curve")


def test_attempts_survive_tabs_resets_and_closing_the_browser(browser, live_served):
    def open_editor(context):
        tab = context.new_page()
        tab.goto(live_served + PAGE)
        box = tab.locator(EXPERIMENT)
        return tab, box, box.get_by_role("textbox")

    with browser.new_context() as context:
        (_, box, editor), (_, other_box, other) = map(open_editor, [context] * 2)
        original = editor.input_value()
        editor.fill("print('primo')")
        expect(other).to_have_value("print('primo')")
        button(other_box, "Ripristina").click()
        expect(editor).to_have_value(original)
        expect(box.get_by_text("somma 6")).to_be_visible()
        editor.fill("print('secondo')")
        kept = context.storage_state()
    assert all(
        i["name"].startswith("gz:")
        for i in kept["origins"][0]["localStorage"]
        if "primo" in i["value"]
    )

    with browser.new_context(storage_state=kept) as context:
        tab, box, editor = open_editor(context)
        for attempt in ("secondo", "primo", "secondo"):
            expect(editor).to_have_value(f"print('{attempt}')")
            button(box, "Tentativo precedente").click()
        expect(box.get_by_text("somma 6")).to_be_hidden()
        tab.emulate_media(media="print")
        assert box.inner_text().strip() == "print('primo')"


def test_an_attempt_of_the_second_edition_is_still_there(visit, live_served):
    page = visit(live_served, PAGE).page
    page.evaluate(f"localStorage['generalizzare:/{PAGE}:esercizio:0'] = 'vecchio'")
    page.reload()
    button(page, "Annulla il ripristino").click()
    expect(page.get_by_label("Il tuo codice")).to_have_value("vecchio")
    assert (
        page.evaluate("Object.keys(localStorage).join().includes('generalizzare:')")
        is False
    )


def test_typing_on_a_phone_from_disk(visit, live_site):
    page = visit(f"{live_site.as_uri()}/", PAGE, **PHONE).page
    expect(page.get_by_text("non si esegue nella pagina")).to_have_count(1)
    box = page.locator(EXERCISE)
    editor = box.get_by_label("Il tuo codice")
    expect(editor).to_have_css("font-size", "14px")
    editor.press("ControlOrMeta+a")
    editor.press_sequentially(f"if 1:\nif 2:\n{'a' * 50}\n")
    assert editor.evaluate("editor => editor.scrollLeft") == 0
    editor.press("Backspace")
    editor.press("b")
    attempt = f"if 1:\n    if 2:\n        {'a' * 50}\n    b"
    expect(editor).to_have_value(attempt)
    editor.press("Control+Enter")
    expect(box.get_by_role("status")).to_contain_text("make serve")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    page.reload()
    expect(editor).to_have_value(live_book.EXERCISE)
    button(box, "Annulla il ripristino").tap()
    expect(editor).to_have_value(attempt)


@pytest.mark.parametrize(
    ("missing", "advice"),
    [("python/*", "Installa Node.js"), ("python/*.wasm", "Controlla la connessione")],
)
def test_a_missing_runtime_is_explained(visit, live_served, missing, advice):
    page = visit(live_served, PAGE).page
    page.route(f"**/{missing}", lambda route: route.fulfill(status=404))
    assert advice in run(page.locator(EXERCISE))
    view = figure(page, 3)
    button(view, "Nuovo campione").click()
    expect(settled(view).get_by_role("status")).to_contain_text(advice)
