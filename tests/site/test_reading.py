"""What a reader does on the site."""

import re
from html import unescape
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

from generalizzare.errors import BookError
from generalizzare.site.builder import build_site
from tests.drafts import save, small_book, text
from tests.shelf import BOOK, PAGES
from tests.site.visits import PHONE, REPOSITORY

LESSON = "book/01-overfitting.html"


def test_tabs_switch_together_by_mouse_and_keyboard(visit, served):
    page = visit(served, LESSON).page
    chosen = page.locator(".sd-tab-set > input:checked + label")
    count = page.locator(".sd-tab-set").count()
    assert count > 1
    page.locator(".sd-tab-label", has_text="Formale").last.click()
    expect(chosen).to_have_text(["Formale"] * count)
    page.locator(".sd-tab-set > input:checked").first.press("ArrowLeft")
    expect(chosen).to_have_text(["Intuizione"] * count)


def test_hints_solutions_answers_and_conclusions_start_folded(visit, served):
    page = visit(served, LESSON).page
    for fold, inside in [
        (".gz-suggerimento", ":scope > p"),
        (".gz-soluzione", ":scope > :not(summary)"),
        (".gz-conclusioni", ".cell_input"),
        (".gz-option", ":scope > p"),
    ]:
        box = page.locator(fold).first
        expect(box.locator(inside).first).to_be_hidden()
        box.locator("summary").first.click()
        expect(box.locator(inside).first).to_be_visible()


@pytest.mark.parametrize("gesture", ["click", "tap"])
def test_a_slider_follows_mouse_and_finger(visit, served, gesture):
    box = visit(served, LESSON, **PHONE).page.locator(".gz-slider").first
    getattr(box.locator("input"), gesture)(position={"x": 2, "y": 20})
    expect(box.locator("figcaption:visible")).to_contain_text("Grado 0:")


def test_the_phone_menu_opens_and_leads_to_a_lesson(visit, served):
    page = visit(served, "book/introduzione.html", **PHONE).page
    link = page.locator(".bd-links a", has_text="Overfitting")
    expect(link).not_to_be_in_viewport()
    page.locator("button.primary-toggle").tap()
    link.tap()
    page.wait_for_url(f"**/{LESSON}")


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_light_and_launches_its_own_notebook(site, name):
    page = site / "book" / f"{name}.html"
    assert page.stat().st_size <= 1_500_000
    html = page.read_text(encoding="utf-8")
    assert "segreto@" not in html
    assert f'href="{REPOSITORY}"' in html
    launch = "https://mybinder.org/v2/gh/esempio/generalizzare/main?urlpath=lab/tree"
    expected = [f"{launch}/book/{name}.ipynb"] * (BOOK / f"{name}.ipynb").exists()
    assert re.findall(r'href="(https://mybinder[^"]*)"', html) == expected


def test_every_internal_link_has_its_file_and_anchor(site):
    pages = {p: p.read_text(encoding="utf-8") for p in site.glob("book/*.html")}
    broken = set()
    for page, html in pages.items():
        for link in set(re.findall(r'<a [^>]*href="([^"]+)"', html)):
            parts = urlsplit(unescape(link))
            if parts.scheme:
                continue
            target = (page.parent / unquote(parts.path or page.name)).resolve()
            anchor = f'id="{unquote(parts.fragment)}"' if parts.fragment else ""
            if not target.exists() or anchor not in pages.get(target, ""):
                broken.add((page.name, link))
    assert len(pages) == len(PAGES)
    assert broken == set()


@pytest.mark.parametrize(
    ("heading", "resolves"), [("Perché-l'errore?", True), ("Perché-no", False)]
)
def test_a_link_to_a_section_resolves_or_fails_the_build(tmp_path, heading, resolves):
    book = small_book(tmp_path, "da", "a")
    (book / "da.md").write_text(f"# Da\n\n[Vai](a.ipynb#{heading})", encoding="utf-8")
    save(book / "a.ipynb", text("# A"), text("## Perché l'errore?"))
    if resolves:
        html = (build_site(tmp_path).parent / "book" / "da.html").read_text("utf-8")
        assert 'href="a.html#perche-l-errore"' in html
    else:
        with pytest.raises(BookError, match="perché-no"):
            build_site(tmp_path)
