"""What a reader does on the site."""

import re
from html import unescape
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

from tests.shelf import ROOT
from tests.site.sample import FURTHER, HOME, LESSON
from tests.site.visits import NAMES, PHONE, REPOSITORY


def test_tabs_switch_together_by_mouse_and_keyboard(read):
    page = read()
    chosen = page.locator(".sd-tab-set > input:checked + label")
    count = page.locator(".sd-tab-set").count()
    assert count > 1
    page.locator(".sd-tab-label", has_text="Formale").last.click()
    expect(chosen).to_have_text(["Formale"] * count)
    page.locator(".sd-tab-set > input:checked").first.press("ArrowLeft")
    expect(chosen).to_have_text(["Intuizione"] * count)


def test_hints_solutions_answers_and_conclusions_start_folded(read):
    page = read()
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
def test_a_slider_follows_mouse_and_finger(read, gesture):
    box = read(**PHONE).locator(".gz-slider").first
    getattr(box.locator("input"), gesture)(position={"x": 2, "y": 20})
    expect(box.locator("figcaption:visible")).to_contain_text("Grado 0:")


def test_the_phone_menu_opens_and_leads_to_a_lesson(read):
    page = read(HOME, **PHONE)
    link = page.locator(".bd-links a", has_text="1. Onde")
    expect(link).not_to_be_in_viewport()
    page.locator("button.primary-toggle").tap()
    link.tap()
    page.wait_for_url(f"**/{LESSON}")


def test_back_returns_to_the_place_with_its_folds_open(read):
    page = read()
    page.locator(".gz-soluzione > summary").click()
    link = page.locator("#in-sintesi a.internal")
    link.scroll_into_view_if_needed()
    before = link.bounding_box()["y"]
    page.wait_for_function("Memory.page.get('place')")  # «Riprendi» will push it down
    link.click()
    page.wait_for_url("**/glossario.html")
    page.go_back()
    expect(page.locator(".gz-soluzione > p").first).to_be_visible()
    is_back = "([link, y]) => Math.abs(link.getBoundingClientRect().y - y) < 2"
    page.wait_for_function(is_back, arg=[link.element_handle(), before])


def test_a_cited_work_stands_out(read):
    page = read()
    page.get_by_role("link", name="Rossi, 2001").click()
    expect(page.locator("#rossi2001")).not_to_have_css("box-shadow", "none")
    expect(page.locator("#bianchi2001")).to_have_css("box-shadow", "none")


@pytest.mark.parametrize("gesture", ["hover", "focus"])
def test_a_term_shows_its_definition_until_escape(read, gesture):
    page = read()
    card, term = page.locator(".gz-definition"), page.locator(".gz-term").first
    getattr(term, gesture)()
    expect(card).to_contain_text("impara anche il rumore")
    expect(card.locator("math")).to_be_visible()
    expect(term).to_have_attribute("aria-describedby", card.get_attribute("id"))
    page.keyboard.press("Escape")
    expect(card).to_be_hidden()
    term.click()
    page.wait_for_url("**/glossario.html#overfitting")


def test_a_tap_defines_a_term_in_place_from_disk_and_a_subfolder(visit, sample_site):
    opened = visit(f"{sample_site.as_uri()}/", FURTHER, **PHONE)
    page, card = opened.page, opened.page.locator(".gz-definition")
    page.locator(".gz-term").first.tap()
    expect(card).to_be_in_viewport(ratio=1)
    page.locator("h1:visible").tap()
    expect(card).to_be_hidden()
    page.locator(".gz-term").first.tap()
    card.get_by_role("link", name="Lezione 1").tap()
    page.wait_for_url((sample_site / LESSON).as_uri())
    assert opened.problems == []


@pytest.mark.parametrize("name", NAMES)
def test_a_page_is_light_and_launches_its_own_notebook(site, name):
    page = site / f"{name}.html"
    assert page.stat().st_size <= 1_500_000
    html = page.read_text(encoding="utf-8")
    assert "segreto@" not in html
    assert f'href="{REPOSITORY}"' in html
    launch = "https://mybinder.org/v2/gh/esempio/generalizzare/main?urlpath=lab/tree"
    expected = [f"{launch}/{name}.ipynb"] * (ROOT / f"{name}.ipynb").exists()
    assert re.findall(r'href="(https://mybinder[^"]*)"', html) == expected


def test_every_internal_link_has_its_file_and_anchor(site):
    pages = {p: p.read_text(encoding="utf-8") for p in site.glob("book/**/*.html")}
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
    assert len(pages) == len(NAMES)
    assert broken == set()
