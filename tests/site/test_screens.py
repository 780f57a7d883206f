"""Phones and low laptops."""

import pytest
from playwright.sync_api import expect

from tests.site.visits import LAPTOP, PHONE


def test_formulas_need_no_script(visit, served):
    page = visit(served, "book/formulario.html", java_script_enabled=False).page
    expect(page.locator("div.math mjx-math").first).to_be_visible()
    assert "\\" not in page.locator("article").inner_text()


def test_a_table_that_is_cut_says_so_until_its_end(read):
    page = read(viewport={"width": 250, "height": 700})
    table = page.locator(".gz-more-right:has(table.dataframe)").first.element_handle()
    assert "scorri" in table.evaluate("e => getComputedStyle(e, '::before').content")
    table.evaluate("e => e.scrollLeft = e.scrollWidth")
    page.wait_for_function("e => !e.matches('.gz-more-right')", arg=table)


def drag(page, handle, right, down):
    """One finger, landing near the far end of the track."""
    handle.evaluate("e => e.scrollIntoView({block: 'center', behavior: 'instant'})")
    area = handle.bounding_box()
    x, y = area["x"] + 0.8 * area["width"], area["y"] + area["height"] / 2
    screen = page.context.new_cdp_session(page)
    for step in range(11):
        point = {"x": x + right * step / 10, "y": y + down * step / 10}
        kind = "touchMove" if step else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return area["y"] - handle.bounding_box()["y"]


def test_a_finger_scrolls_over_a_slider_and_drags_it_sideways(read):
    page = read(**PHONE)
    box = page.locator(".gz-slider").first
    handle, caption = box.locator("input").first, box.locator("figcaption:visible")
    handle.fill("1")
    before = caption.inner_text()
    drag(page, handle, right=-280, down=4)
    expect(handle).to_have_value("0")
    after = caption.inner_text()
    assert after != before
    # Last, because the page glides on after a swipe, away from the next finger.
    assert drag(page, handle, right=4, down=-150) > 50
    assert (handle.input_value(), caption.inner_text()) == ("0", after)


def test_the_page_index_closes_on_the_chosen_section(read):
    page = read(**PHONE)
    page.locator("button.secondary-toggle").tap()
    page.get_by_role("dialog").get_by_role("link", name="In sintesi").tap()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator("#in-sintesi > h2")).to_be_in_viewport()


def test_a_focused_slider_shows_its_picture_and_caption_on_a_low_screen(read):
    page = read(**LAPTOP)
    header = page.locator(".bd-header-article").bounding_box()["height"]
    for box in page.locator(".gz-slider").all():
        box.locator("input").first.focus()
        expect(box.locator("figcaption:visible")).to_be_in_viewport(ratio=0.99)
        assert box.bounding_box()["y"] >= header


@pytest.mark.parametrize("width", [320, 1100])
def test_the_button_back_to_the_top_stays_in_the_header(read, width):
    page = read(viewport={"width": width, "height": 657})
    button = page.get_by_role("button", name="Torna in alto")
    page.locator("#in-sintesi").scroll_into_view_if_needed()
    rising = page.evaluate("setInterval(() => scrollBy(0, -2), 50)")
    expect(button).to_be_in_viewport(ratio=1)
    page.evaluate("clearInterval", rising)
    own, header = (
        e.bounding_box() for e in (button, page.locator(".bd-header-article"))
    )
    assert own["y"] + own["height"] <= header["y"] + header["height"] < 60
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    button.click()
    expect(page.locator("h1:visible")).to_be_in_viewport()


def test_every_header_button_has_a_focus_ring(read):
    page = read(viewport={"width": 900, "height": 700})
    page.keyboard.press("Tab")
    rings = page.locator(".bd-header-article :is(button, a):visible").evaluate_all(
        "all => all.map(e => (e.focus(), getComputedStyle(e).outlineStyle))"
    )
    assert len(rings) >= 5
    assert set(rings) == {"solid"}
