"""Every page, served under a sub-path, on a wide screen in the light theme."""

import pytest

from tests.shelf import PAGES
from tests.site import checks
from tests.site.visits import LAPTOP


@pytest.mark.parametrize("name", PAGES)
def test_page(visit, served, name):
    opened = visit(served, f"book/{name}.html", color_scheme="light")
    opened.unfold()
    assert checks.bad_formulas(opened.page) == []
    assert checks.cut_off(opened.page) == []
    assert opened.page.locator(".cell_input .gz-scrolls").all_inner_texts() == []
    assert checks.english(opened.page) == []
    assert checks.stuck_sliders(opened.page) == []
    assert checks.serious_violations(opened.page) == []
    opened.page.set_viewport_size(LAPTOP["viewport"])
    assert checks.tall_sliders(opened.page) == []
    assert opened.problems == []


def test_one_pale_token_among_thousands_is_seen(visit, served):
    page = visit(served, "book/richiami.html").page
    page.locator(".highlight .n:visible", has_text="np").last.evaluate(
        "token => token.classList.add('pale')"
    )
    page.add_style_tag(content="html .highlight .pale { color: #ddd !important }")
    ((_, html, _),) = checks.serious_violations(page, only=["color-contrast"])
    assert "pale" in html


def test_the_checks_see_planted_faults(visit, served):
    opened = visit(served, "book/introduzione.html")
    opened.page.evaluate(
        """async () => {
        document.querySelector('.gz-slider input').oninput = null;
        document.querySelector('.gz-slider').style.paddingTop = '100vh';
        document.querySelector('article').insertAdjacentHTML('beforeend',
            '<p title="Toggle" style="color:#eee">$x$</p>'
            + '<table style="width:200vw"><tr><td>551250</table>');
        await fetch('assente.png');
        }"""
    )
    assert checks.bad_formulas(opened.page)
    assert checks.cut_off(opened.page) != []
    assert checks.english(opened.page) == ["Toggle"]
    assert checks.stuck_sliders(opened.page)
    assert checks.tall_sliders(opened.page)
    assert checks.serious_violations(opened.page, only=["color-contrast"])
    assert any("404" in problem for problem in opened.problems)
