"""Ordinary use of stock JupyterLab."""

import pytest
from playwright.sync_api import expect

from generalizzare import notebooks
from generalizzare.cli import main
from generalizzare.prose import appendices
from tests.drafts import code, save, text
from tests.shelf import BOOK
from tests.site import live_book
from tests.site.editors import caption, drag, figure
from tests.site.visits import Visit
from tools.jupyterlab import jupyterlab, run_all

pytestmark = pytest.mark.slow

SETUP = """from lib.display import Case, Check, Control, Frame, new_figure, slider
verifica = Check(Case("doppio", (2,), 4))"""
SLIDER = """def disegna(a, b):
    fig, ax = new_figure(height=1)
    ax.plot([0, a, b])
    return Frame(fig, alt="Una linea.", caption=f"Valori {a} e {b}.")
slider(disegna, Control("a", [1, 2]), Control("b", [3, 4]))"""
LINKS = (
    "[il rischio](glossario.md#rischio), [Stone](bibliografia.md#stone1974), "
    "[la libreria](riferimento.md)"
)
SECRETS = ("Pensa al doppio", "Basta moltiplicare", "✓ Giusto")
TALL = {"width": 1200, "height": 3000}


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """One server and one window, since each takes seconds to start."""
    folder = tmp_path_factory.mktemp("lab")
    lesson = save(
        folder / "lezione.ipynb",
        text(LINKS),
        code(SETUP),
        code(SLIDER, tags=["hide-input"]),
        code("verifica(lambda x: None)", tags=["esercizio"]),
        text("**Suggerimento.** Pensa al doppio.", tags=["suggerimento"]),
        text("**Soluzione.** Basta moltiplicare: $2x$.", tags=["soluzione"]),
        code("verifica(lambda x: 2 * x)", tags=["soluzione"]),
        code("errore = 1 / 8; print('errore', errore)"),
        text("L'errore è 0,125<!--errore-->."),
        *(
            code(source, tags=["hide-input"])
            for source in (live_book.SETUP, live_book.DATA, live_book.POLYNOMIAL)
        ),
        code("griglia = None"),
    )
    for name in appendices.PAGES:
        (folder / name).write_text(appendices.filled(BOOK / name), encoding="utf-8")
    pages = [folder / name for name in appendices.PAGES]
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("GENERALIZZARE_SILENZIO")  # as at a reader's desk
        assert main(["aggiorna", str(lesson)]) == 0
        with jupyterlab(folder, lesson, *pages) as (server, address):
            page = Visit(browser, server, address, viewport=TALL).page
            yield page, f"{server}{address}&reset", next(folder.glob("*/lezione.ipynb"))
            page.context.close()


def assert_folded(page):
    for secret in SECRETS:
        expect(page.get_by_text(secret).filter(visible=True)).to_have_count(0)


def assert_slides(box):
    caption = box.locator("figcaption:visible")
    expect(caption).to_contain_text("Valori 1 e 3")
    box.locator("input").nth(1).press("ArrowRight")
    expect(caption).to_contain_text("Valori 1 e 4")
    box.locator("input").nth(0).press("ArrowRight")
    expect(caption).to_contain_text("Valori 2 e 4")


def assert_the_kernel_redraws(page):
    view = figure(page, 1)
    expect(page.locator(".gz-live img")).to_be_hidden()
    drag(page, view.get_by_role("slider", name="Punto 4"), 0, -200)
    assert caption(view) == "4 punti, grado 1, media 0,25."
    page.keyboard.press("Shift+ArrowDown")
    view.get_by_role("slider", name="Grado").press("ArrowRight")
    assert caption(view) == "4 punti, grado 2, media 0,15."


def test_edit_run_all_save_reopen_and_correct(lab):
    page, address, saved = lab
    page.locator(".gz-slider").wait_for()
    expect(page.locator(".gz-slider img:visible")).to_have_count(1)
    expect(page.locator(".gz-live img")).to_be_visible(timeout=90_000)
    assert_folded(page)

    page.evaluate(
        "jupyterapp.shell.currentWidget.model.cells.get(7).sharedModel"
        """.setSource("errore = 3 / 8; print('errore', errore)")"""
    )
    box = run_all(page)
    page.get_by_text("errore 0.375").wait_for()
    expect(page.get_by_text("Da completare")).to_be_visible()
    expect(page.locator("[data-mime-type$='stderr']")).to_have_count(0)
    assert_folded(page)
    assert_slides(box)
    assert_the_kernel_redraws(page)
    for summary in page.locator(".jp-Notebook summary").all():
        summary.click()
    for secret in SECRETS:
        expect(page.get_by_text(secret).filter(visible=True)).to_have_count(1)

    page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page.goto(address)
    page.get_by_text("errore 0.375").wait_for()
    assert_folded(page)
    assert_slides(page.locator(".gz-slider"))
    error = page.get_by_text("model not found")
    error.wait_for(state="attached")
    expect(error).to_be_hidden()
    expect(page.locator(".gz-live img")).to_be_visible()

    assert main(["correggi", str(saved)]) == 0
    assert notebooks.read(saved).cells[8].source == "L'errore è 0,375<!--errore-->."


def test_links_reach_their_term_and_the_appendices_are_not_empty(lab):
    page, _, _ = lab
    for link, target in [
        ("il rischio", "h2[data-jupyter-id=Rischio]"),
        ("Stone", "p:has-text('Stone'):has-text('1974')"),
        ("la libreria", "h2:has-text('lib.b')"),
    ]:
        page.get_by_role("link", name=link, exact=True).click()
        found = page.locator(f".jp-MarkdownViewer:visible {target}").first
        expect(found).to_be_in_viewport(timeout=30_000)
        page.get_by_role("tab", name="lezione.ipynb").click()
