"""The notebooks in stock JupyterLab."""

from playwright.sync_api import expect

from tests.shelf import TEMPLATE
from tools.jupyterlab import jupyterlab, run_all


def test_a_stored_lesson_reads_well_and_its_slider_comes_alive(visit, tmp_path):
    with jupyterlab(tmp_path, TEMPLATE) as (server, lesson):
        page = visit(server, lesson, viewport={"width": 1200, "height": 9000}).page
        stored = page.locator(".gz-slider").first
        stored.wait_for()
        expect(stored.locator("img:visible")).to_have_count(1)
        expect(page.get_by_text("✓ Giusto")).to_be_hidden()

        box = run_all(page)
        picture, caption = box.locator("img"), box.locator("figcaption")
        before = picture.get_attribute("src"), caption.inner_text()
        box.locator(".noUi-handle").press("ArrowRight")
        expect(picture).not_to_have_attribute("src", before[0], timeout=60_000)
        assert caption.inner_text() != before[1]
        expect(page.locator("[data-mime-type$='stderr']")).to_have_count(0)
