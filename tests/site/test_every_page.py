"""Every page of the book, on a phone and then on a laptop."""

import gzip
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from tests.site import checks
from tests.site.sample import LESSON
from tests.site.visits import LAPTOP, NAMES, PHONE, Visit

WIDTH = "document.documentElement.scrollWidth"
# All pages share the frame and the colours, so a few of them stand for all.
WITH_THEIR_FRAME = NAMES[0], "book/introduzione", "book/riferimento"


@cache
def weight(url):
    return len(gzip.compress(Path(url2pathname(urlsplit(url).path)).read_bytes()))


def check_on_a_phone(opened):
    page = opened.page
    assert page.evaluate(WIDTH) <= 375
    opened.unfold()
    for tab in page.locator(".sd-tab-label", has_text="Formale").all()[:1]:
        tab.tap()
    assert page.evaluate(WIDTH) <= 375
    assert checks.cut_off(page) == []
    # Figures are drawn dark on white: the theme must neither invert nor shrink them.
    figures = page.locator(".gz-figure img:visible").evaluate_all(
        "all => all.map(e => [e.naturalWidth, e.width, getComputedStyle(e).filter])"
    )
    for pixels, width, effect in figures:
        assert pixels > 0
        assert width >= 280
        assert "invert" not in effect


def check_on_a_laptop(page):
    page.set_viewport_size(LAPTOP["viewport"])
    assert checks.cut_off(page) == []
    assert page.locator(".cell_input .gz-scrolls").all_inner_texts() == []
    assert checks.stuck_sliders(page) == []
    assert checks.tall_sliders(page) == []


@pytest.fixture(scope="module")
def opened(browser, site):
    """From disk, which is the harder case, and in the dark theme."""
    base = f"{site.as_uri()}/"
    visit = Visit(browser, base, "search.html", color_scheme="dark", **PHONE)
    yield visit
    visit.page.context.close()


@pytest.fixture(scope="module")
def legible():
    return set()


@pytest.mark.parametrize("name", NAMES)
def test_page(opened, legible, name):
    opened.start_again(f"{name}.html", PHONE["viewport"])
    page = opened.page
    assert page.evaluate("document.documentElement.dataset.theme") == "dark"
    assert 0 < sum(map(weight, set(opened.fetched))) < 600_000
    check_on_a_phone(opened)
    assert checks.bad_formulas(page) == []
    assert checks.english(page) == []
    within = "html" if name in WITH_THEIR_FRAME else "article"
    assert checks.serious_violations(page, within=within, legible=legible) == []
    check_on_a_laptop(page)
    assert opened.problems == []


@pytest.mark.parametrize("name", WITH_THEIR_FRAME)
def test_a_page_is_accessible_on_a_laptop_in_the_light(visit, served, legible, name):
    opened = visit(served, f"{name}.html", color_scheme="light", **LAPTOP)
    opened.unfold()
    assert checks.serious_violations(opened.page, legible=legible) == []
    assert opened.problems == []


@pytest.mark.parametrize(
    "fault",
    [
        "#pale { color: #ddd !important }",
        "pre:has(#pale) { background: #333 !important }",
        ".cell:has(#pale) { opacity: 0.2 }",
    ],
    ids=["letters", "background", "opacity"],
)
def test_a_pale_token_is_seen_among_many_that_were_found_legible(read, fault):
    page, legible = read(), set()
    assert checks.serious_violations(page, ["color-contrast"], legible=legible) == []
    assert legible
    page.reload()
    page.locator(".highlight .n:visible", has_text="pd").last.evaluate(
        "token => token.id = 'pale'"
    )
    page.add_style_tag(content=fault)
    for _ in ("on this page", "and on the next that has it"):
        assert checks.serious_violations(page, ["color-contrast"], legible=legible)


def test_the_checks_see_planted_faults(visit, sample_served):
    opened = visit(sample_served, LESSON)
    opened.page.evaluate(
        """async () => {
        document.querySelector('.gz-slider input').oninput = null;
        document.querySelector('.gz-slider').style.paddingTop = '100vh';
        document.querySelector('article').insertAdjacentHTML('beforeend',
            '<p title="Toggle" style="color:#eee">$x$</p>'
            + '<table style="width:200vw"><tr><td>551250</table><button></button>');
        await fetch('assente.png');
        await fetch('/');
        }"""
    )
    assert checks.bad_formulas(opened.page)
    assert checks.cut_off(opened.page) != []
    assert checks.english(opened.page) == ["Toggle"]
    assert checks.stuck_sliders(opened.page)
    assert checks.tall_sliders(opened.page)
    broken = {rule for rule, _, _ in checks.serious_violations(opened.page)}
    assert {"color-contrast", "button-name"} <= broken
    assert any("404" in problem for problem in opened.problems)
    assert any("outside the site" in problem for problem in opened.problems)
