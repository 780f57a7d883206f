"""The real decks, built once and opened from the disk at 1280 × 720."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from generalizzare import notebooks
from generalizzare.editions import contents, markup, slides
from generalizzare.editions.slides import deck
from generalizzare.editions.slides.listings import named_calls
from tests.drafts import code, notebook, text
from tests.shelf import ROOT
from tests.site.conftest import browser, chromium  # noqa: F401

# Every slide in turn. A slider's hidden frames are laid out too, so they count.
FAULTS = """() => Reveal.getSlides().flatMap((slide, index) => {
    Reveal.slide(index);
    const title = slide.querySelector('h2').getBoundingClientRect();
    const faults = [...slide.querySelectorAll('.sheet *')].flatMap(element => {
        const box = element.getBoundingClientRect();
        if (!box.width || element.closest('mjx-math *, mjx-assistive-mml')) return [];
        if (box.left < 0 || box.top < 0 || box.right > 1280 || box.bottom > 720)
            return [`${element.tagName} overflows`];
        if (element.matches('.body :is(img, p, li, pre, table, figcaption, label)')
            && box.top < title.bottom && box.bottom > title.top
            && box.right > title.left)
            return [`${element.tagName} covers the title`];
        const words = element.closest('.words')?.getBoundingClientRect();
        if (element.matches('code') && box.right > words?.right + 1)
            return ['CODE runs under the figure'];
        const size = parseFloat(getComputedStyle(element).fontSize);
        const least = element.closest('pre') ? 21 : 20;
        const isText = element.matches('p, li, pre, td, figcaption, mjx-container');
        return isText && size < least ? [`${element.tagName} is ${size}px`] : [];
    });
    return [...new Set(faults)].map(fault => `${document.title} ${index}: ${fault}`);
})"""


@pytest.fixture(scope="module")
def made(book):
    return [(page, deck.slides(page)) for page in book.pages if page.is_lesson]


@pytest.fixture(scope="module")
def decks(book, tmp_path_factory):
    folder = tmp_path_factory.mktemp("diapositive")
    slides.write(book, folder)
    return folder


@pytest.fixture
def page(browser):  # noqa: F811
    page = browser.new_page(viewport={"width": 1280, "height": 720}, offline=True)
    problems = []
    page.on("pageerror", lambda error: problems.append(error.message))
    page.on("requestfailed", lambda request: problems.append(request.url))
    yield page
    assert problems == []
    page.context.close()


def show(page, path):
    page.goto(path.as_uri())
    page.wait_for_selector(".reveal.ready")


def outline(*cells):
    lesson = contents.Page(ROOT / "20-prova.ipynb", "", notebook(*cells), notebook())
    return deck.slides(lesson)


@pytest.mark.slow
def test_every_deck_is_listed_and_fits_the_screen_in_large_type(book, decks, page):
    index = markup.parse((decks / "index.html").read_text("utf-8"))
    names = [link["href"] for link in index.select("a")]
    assert names == [f"{p.path.stem}.html" for p in book.pages if p.is_lesson]
    faults = []
    for name in names:
        show(page, decks / name)
        faults += page.evaluate(FAULTS)
    assert faults == []
    page.add_style_tag(content=".body { font-size: 90px !important }")
    assert [fault for fault in page.evaluate(FAULTS) if "overflows" in fault]


@pytest.mark.slow
def test_a_slider_moves_and_leaves_the_keys_to_the_deck(decks, page):
    found = sorted(decks.glob("*.html"))
    show(page, next(p for p in found if 'class="gz-slider' in p.read_text("utf-8")))
    alone = "slide.matches('[data-kind~=figure]:has(input)')"
    first = f"Reveal.getSlides().findIndex(slide => {alone})"
    page.evaluate(f"Reveal.slide({first})")
    captions = page.locator("section.present figcaption:visible")
    seen = [captions.inner_text()]
    page.keyboard.press("ArrowUp")
    seen.append(captions.inner_text())
    page.locator("section.present input").first.click(position={"x": 2, "y": 16})
    assert len({*seen, captions.inner_text()}) == 3
    page.wait_for_function("document.activeElement === document.body")
    page.keyboard.press("ArrowRight")
    assert page.evaluate(f"Reveal.getIndices().h - {first}") == 1


@pytest.mark.slow
def test_each_lesson_has_its_questions_its_written_titles_and_its_recap(made):
    for lesson, its_slides in made:
        tags = [tag for cell in lesson.notebook.cells for tag in notebooks.tags(cell)]
        if "quiz" not in tags:
            continue
        kinds = [slide.kind for slide in its_slides]
        assert kinds[0] == "cover", lesson.path
        assert kinds.count("quiz") == tags.count("quiz") + tags.count("scommessa")
        for cell in lesson.notebook.cells:
            if title := cell.metadata.get("generalizzare", {}).get("diapositiva"):
                assert markup.inline(title) in [slide.title for slide in its_slides]
        assert "In sintesi" in [slide.title for slide in its_slides], lesson.path


def said(slide):
    return " ".join(markup.parse(slide.body).get_text(" ").split())


def drawn(number):
    cell = code("disegna()", tags=["hide-input"])
    caption = f"<figcaption><strong>Figura {number}.</strong></figcaption>"
    figure = f'<figure class="gz-figure"><img width="4" height="4">{caption}</figure>'
    cell.outputs = [nbformat.v4.new_output("display_data", {"text/html": figure})]
    return cell


@pytest.mark.slow
def test_no_deck_speaks_of_cells_or_drops_a_term_that_its_lesson_names(made):
    for lesson, its_slides in made:
        shown = " ".join(map(said, its_slides))
        assert not re.search("prossima cella|cella che segue|[Nn]el notebook", shown)
        cells = lesson.notebook.cells[1:]
        shared = [c for c in cells if c.cell_type != "code" and not notebooks.tags(c)]
        taught, _ = "".join(map(markup.prose, shared)).split("In sintesi</h2>")
        soup = markup.parse(taught)  # what follows only says what to read next
        terms = [link.text for link in soup.select('a[href*="glossario.md"]')]
        assert terms and [term for term in terms if term not in shown] == []


def test_a_deck_carries_the_case_the_bet_and_its_result():
    bet = "**Scommetti.** Quanto?\n\n- **Stima:** da 0 a 9\n\n<details>\n"
    bet += "<summary>Mostra la risposta</summary>\n\n**Risposta:** 1.\n\n</details>"
    made = outline(
        text("# 20. Prova\n\nUna storia. Dunque: **perché?**\n\n- uno\n- due"),
        text("## Sezione\n\nA mano.\n\n| auto |\n| --- |\n| sei |"),
        code("x = 1"),
        text("## Altra\n\nLa prossima cella conta. Nel notebook puoi cambiare `x`."),
        text(bet, tags=["scommessa"]),
        code("print(x)", prints="1\n"),
        text("Letto.\n\nDunque. **Questa è una frase intera.**"),
        text("Vale\n\n$$\nx = 1 .\n$$", generalizzare={"diapositiva": "La regola"}),
        text("Segreto.", tags=["soluzione"]),
    )
    assert [(slide.title, said(slide)) for slide in made] == [
        ("Prova", ""),
        ("Dunque: perché?", "Una storia."),
        ("In questa lezione", "uno due"),
        ("Sezione", "A mano. auto sei"),
        ("Scommetti", "Il codice conta. Quanto? Stima: da 0 a 9 1."),
        ("Altra", "print ( x ) 1 Letto. Dunque. Questa è una frase intera."),
        ("La regola", r"Vale \[x = 1\]"),
    ]
    assert made[4].notes == ["<p>Nel notebook puoi cambiare <code>x</code>.</p>"]
    assert "Segreto" not in repr(made)


def test_a_figure_stays_only_beside_the_cell_that_reads_it():
    made = outline(drawn(1), text("Leggila."), text("Ora un altro discorso."))
    assert [bool(slide.beside) for slide in made if slide.kind == "text"] == [1, 0]


def test_words_have_what_they_speak_of_on_their_slide():
    long = "Parole. " * 60
    made = outline(
        text(f"| auto |\n| --- |\n| sei |\n\nA {long}\n\nB {long}"),
        drawn(1),
        text(f"C {long}\n\nD {long}Guarda la prossima figura."),
        drawn(2),
        text("## Altro\n\nE: torna alla Figura 1."),
        text(f"## Ancora\n\nF {long}"),
    )
    assert [
        (re.findall(r"sei|\b[A-F]\b", said(slide)), markup.parse(slide.beside).text)
        for slide in made
        if slide.kind == "text"
    ] == [
        (["sei", "A"], ""),
        (["sei", "B"], ""),
        (["C"], "Figura 1."),
        (["D"], "Figura 2."),
        (["E"], "Figura 1."),
        (["F"], ""),
    ]
    assert "prossima" not in repr(made)


@pytest.mark.parametrize("lines", [1, 19], ids=["above it", "in its notes"])
def test_what_explains_a_listing_goes_with_that_listing(lines):
    gloss = text('Leggila. <span class="codice">Qui `f` non fa nulla.</span>')
    *_, words, listing = outline(drawn(1), gloss, code("def f():" + "\n  pass" * lines))
    assert (said(words), words.notes) == ("Leggila.", [])
    shown, noted = listing.body, "".join(listing.notes)
    assert ("non fa" in shown, "non fa" in noted) == (lines == 1, lines > 1)


def test_words_that_do_not_fit_above_their_code_show_the_calls_that_they_name():
    source = "\n".join(["def f():", *["    pass"] * 17, "    g(tol=1)", "    tol = 2"])
    _, words, listing = outline(text("Si ferma secondo `tol`."), code(source))
    assert [pre.text for pre in markup.parse(words.body).select("pre")] == ["g(tol=1)"]
    assert markup.parse(listing.body).text == source


def test_a_figure_recalled_in_another_section_takes_that_section_s_title():
    figure = drawn(1)
    figure.metadata["generalizzare"] = {"diapositiva": "Il primo punto"}
    made = outline(figure, text("Leggila.\n\n## Poi"), text("Torna alla Figura 1."))
    assert [slide.title for slide in made[1:]] == ["Il primo punto"] * 2 + ["Poi"]


@pytest.mark.slow
def test_code_has_a_title_and_words_do_not_point_to_code_that_is_elsewhere(made):
    faults = []
    for lesson, its_slides in made:
        source = "\n".join(c.source for c in notebooks.code_cells(lesson.notebook))
        ours = set(re.findall(r"^(?:def |show_source\()(\w+)", source, re.MULTILINE))
        for slide in its_slides:
            body = markup.parse(slide.body)
            named = ours & {name.text for name in body.select("p code")}
            points = re.search("qui sotto|prossima funzione", said(slide))
            if slide.kind in ("code", "result", "figure", "figure tall"):
                is_alone = bool(slide.above)  # the section's name went up there
            else:
                quoted = " ".join(pre.text for pre in body.select("pre"))
                is_alone = all(name in quoted for name in named) and not points
            faults += [(lesson.number, said(slide)[:60])] * (not is_alone)
    assert faults == []


def test_the_call_for_work_has_its_task_and_no_imports():
    work = {"tags": ["al-lavoro"]}
    source = "from a import (\n    b,\n)\nimport c\n\nb(c)"
    made = outline(text("Il compito.", **work), code(source, **work))
    blocks = markup.parse(made[-1].body).select("p, pre")
    assert [block.text for block in blocks] == ["Il compito.", "b(c)"]


def test_the_call_for_work_keeps_a_short_output_and_its_reading_has_it_too():
    work = code("print(6 * 7)", prints="42\n", tags=["al-lavoro"])
    _, *made = outline(work, text("Leggi. " * 150))
    assert ["42" in said(slide) for slide in made] == [True, True]
    assert [slide.kind for slide in made] == ["code", "text"]


def test_the_glosses_that_fit_stay_above_their_code():
    glosses = (f'<span class="codice">{g}</span>' for g in ("Breve.", "Lunga. " * 150))
    *_, listing = outline(text(" ".join(glosses)), code("def f():\n  pass"))
    assert "Breve" in listing.body and "Lunga" not in listing.body
    assert "Lunga" in "".join(listing.notes)


def test_a_call_in_a_loop_is_quoted_with_its_loop():
    loop = "for model in (Ridge(), Lasso()):\n    fit(model)"
    assert named_calls(f"x = 1\n{loop}", "<p><code>Lasso</code></p>") == loop


@pytest.mark.slow
def test_a_figure_that_only_the_answer_names_appears_with_it(decks, page):
    found = sorted(decks.glob("*.html"))
    show(page, next(p for p in found if "beside answer" in p.read_text("utf-8")))
    first = "Reveal.getSlides().findIndex(slide => slide.querySelector('.answer'))"
    page.evaluate(f"Reveal.slide({first})")
    figure = page.locator("section.present .answer > :not(.words)")
    expect(figure).to_have_css("opacity", "0")
    page.keyboard.press("ArrowRight")
    expect(figure).to_have_css("opacity", "1")
    expect(page.locator("section.present .label")).to_have_text(re.compile("^Figura"))


def test_long_code_is_cut_at_a_blank_line_and_loses_nothing():
    halves = ["\n".join(f"{name}{i} = {i}" for i in range(12)) for name in "ab"]
    made = outline(code("\n\n".join(halves), tags=["al-lavoro"]))
    assert [markup.parse(slide.body).text for slide in made[1:]] == halves


@pytest.mark.parametrize(
    "tex", ["x = 1 :", "x = 1 \\, ;", "\\begin{aligned}\nx &= 1,\n\\end{aligned}"]
)
def test_a_formula_leaves_its_punctuation_in_the_sentence(tex):
    cell = text(f"$$\n{tex}\n$$", generalizzare={"diapositiva": "La regola"})
    assert not set(".,;:") & set(markup.parse(outline(cell)[-1].body).text)


def test_a_figure_without_slide_metadata_takes_its_section_heading():
    last = outline(text("# 20. Prova"), text("## La sezione"), drawn(1))[-1]
    assert (last.kind, last.title) == ("figure tall", "La sezione")
