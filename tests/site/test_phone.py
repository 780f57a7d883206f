"""Every page, opened from file://, on a phone in the dark theme."""

import pytest

from tests.shelf import PAGES
from tests.site import checks
from tests.site.visits import PHONE

WIDTH = "document.documentElement.scrollWidth"


@pytest.mark.parametrize("name", PAGES)
def test_page(visit, site, name):
    opened = visit(
        f"{site.as_uri()}/", f"book/{name}.html", color_scheme="dark", **PHONE
    )
    page = opened.page
    assert page.evaluate("document.documentElement.dataset.theme") == "dark"
    assert page.evaluate(WIDTH) <= 375
    opened.unfold()
    for tab in page.locator(".sd-tab-label", has_text="Formale").all()[:1]:
        tab.tap()
    assert page.evaluate(WIDTH) <= 375
    assert checks.bad_formulas(page) == []
    assert checks.cut_off(page) == []
    # Figures are drawn dark on white: the theme must neither invert nor shrink them.
    figures = page.locator(".gz-figure img:visible").evaluate_all(
        "all => all.map(e => [e.naturalWidth, e.width, getComputedStyle(e).filter])"
    )
    for pixels, width, effect in figures:
        assert pixels > 0
        assert width >= 280
        assert "invert" not in effect
    assert checks.serious_violations(page) == []
    assert opened.problems == []
