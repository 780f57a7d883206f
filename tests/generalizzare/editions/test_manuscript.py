"""What goes on paper, from small notebooks, before pandoc sees it."""

import re
from base64 import b64encode
from io import BytesIO

import pytest
from nbformat.v4 import new_output
from PIL import Image

from generalizzare import notebooks
from generalizzare.editions import markup, wording
from generalizzare.editions.contents import Book, Page
from generalizzare.editions.paper import manuscript, plates
from generalizzare.site.source import page
from generalizzare.site.source.links import Links
from lib.display import Control, Frame, new_figure, slider
from tests.drafts import code, notebook, text
from tests.shelf import FURTHER_TOPICS, LESSONS, ROOT

FIGURE = (
    "<figure class='gz-figure'><img><figcaption><strong>Figura 1.</strong>"
    "</figcaption></figure>"
)


@pytest.fixture
def compose(tmp_path):
    (tmp_path / "_toc.yml").write_text("root: a\nchapters:\n- file: b")

    def run(**pages):
        for name in pages:
            (tmp_path / f"{name}.ipynb").touch()
        listed = [
            Page(path, "", page.shown(written, path, Links(tmp_path)), written)
            for name, cells in pages.items()
            for path, written in [(tmp_path / f"{name}.ipynb", notebook(*cells))]
        ]
        book = Book(tmp_path, "Libro", "", "", listed)
        return markup.parse(manuscript.compose(book, tmp_path))

    return run


def showing(data):
    cell = code("disegna()", tags=["hide-input"])
    cell.outputs = [new_output("display_data", data)]
    return cell


@pytest.mark.parametrize(
    ("size", "start", "said", "most", "frames"),
    [
        (10, 3, "", 6, [0, 3, 9]),
        (10, 3, "Al grado 5, non 17 né 1,8 né 0,7 né 2.000.", 6, [0, 3, 5, 9]),
        (10, 3, "Al grado 5.", 3, [0, 3, 9]),
        (9, 0, "", 6, [0, 4, 8]),
        (2, 1, "", 6, [0, 1]),
        (4, 2, "", 6, [0, 1, 2, 3]),
        (4, 2, "", 3, [0, 2, 3]),
    ],
)
def test_the_frames_that_are_printed(size, start, said, most, frames):
    assert plates.chosen(list(map(str, range(size))), start, said, most) == frames


def test_of_two_sliders_the_one_that_the_text_moves_is_printed(compose, monkeypatch):
    def draw(steps, rate):
        return Frame(new_figure(height=1)[0], alt=f"{steps} {rate}", caption="Curve.")

    shown = []
    monkeypatch.setattr("lib.display.sliders.display", lambda d, **_: shown.append(d))
    slider(draw, Control("passi", [1, 2], start=2), Control("tasso", [3, 4]), number=1)
    figure = showing({"text/html": shown[0]["text/html"]})
    said = 'Conta i passi. <span class="gesto">Alza il tasso.</span>'
    soup = compose(a=[figure, text(said)])
    assert [image["alt"] for image in soup.select(".frame img")] == ["2 3", "2 4"]


def test_an_estimate_that_opens_with_a_number_is_not_a_list(compose):
    bet = "**Scommetti.** Quanto?\n\n- **Stima:** da 0 a 40\n\n<details>\n<summary>"
    bet += "Mostra la risposta</summary>\n\n**Risposta:** 16. Tanti.\n\n</details>"
    soup = compose(a=[text(bet, tags=["scommessa"])])
    assert soup.select_one(".lead + p").text == "Risposta: 16. Tanti."


def test_paper_has_no_cells(compose):
    words = "La prossima cella legge i dati, preparati dalla cella qui sotto."
    soup = compose(a=[text(f"{words} Nella cella vuota non c'è nulla.")])
    assert "Il codice legge i dati, preparati dal codice. Nella cella v" in soup.text
    soup = compose(a=[text(words), code("dati = 1", tags=["hide-input"])])
    assert "Il notebook legge i dati" in soup.text


def test_a_slider_becomes_frames_with_their_values_and_one_caption(
    compose, monkeypatch
):
    def draw(degree):
        caption = f"Le curve. Grado <{degree}>. Scala lineare."
        return Frame(new_figure(height=1)[0], alt=f"alt {degree}", caption=caption)

    shown = []
    monkeypatch.setattr("lib.display.sliders.display", lambda d, **_: shown.append(d))
    slider(draw, Control("grado", [1, 2, 3, 5, 9], start=2), number=4)
    soup = compose(a=[showing({"text/html": shown[0]["text/html"]})])
    assert [
        (" ".join(f.text.split()), f.img["alt"]) for f in soup.select(".frame")
    ] == [
        ("Figura A.4 (a) grado = 1", "alt 1"),
        ("Figura A.4 (b) grado = 2", "alt 2"),
        ("Figura A.4 (c) grado = 9", "alt 9"),
    ]
    assert [" ".join(p.text.split()) for p in soup.select(".caption p")] == [
        "Figura A.4. Le curve. (a) Grado <1>. (b) Grado <2>. (c) Grado <9>.",
        "Scala lineare.",
    ]


def test_links_reach_their_targets_and_a_lost_one_is_named(compose, capsys):
    soup = compose(
        a=[text("# A\n\n## Perché sì\n\n## Fine"), showing({"text/html": FIGURE})],
        b=[
            showing({"text/html": FIGURE}),
            text("# B\n\n## Fine\n\n[uno](a.ipynb#Perch%C3%A9-sì), [due](#fine)"),
            text("[tre](#no), la Figura 1 e la [lezione 1](a.ipynb)."),
        ],
    )

    def chapter(link):
        target = soup.find(id=link["href"][1:])
        return (target if target.name == "h2" else target.find_previous("h2")).text

    links = [
        (" ".join(a.text.split()), chapter(a)) for a in soup.select("a[href^='#']")
    ]
    assert links == [("uno", "A"), ("due", "B"), ("B.1", "B"), ("lezione 1", "A")]
    assert "«tre» rimanda a #no" in capsys.readouterr().err


def test_a_readers_own_pictures_are_kept_and_nothing_is_fetched(compose, tmp_path):
    buffer = BytesIO()
    Image.new("RGB", (4, 4)).save(buffer, "PNG")
    (tmp_path / "mia foto.png").write_bytes(buffer.getvalue())
    png = {"image/png": b64encode(buffer.getvalue()).decode()}
    cell = text("![a](mia%20foto.png) ![b](attachment:x) ![via](https://x.test/c.png)")
    cell["attachments"] = {"x": png}
    soup = compose(a=[cell, showing(png)])
    assert [(tmp_path / i["src"]).is_file() for i in soup.select("img")] == [True] * 3
    assert "via" in soup.text


def test_what_a_cell_prints_stays_text(compose):
    soup = compose(a=[code("print(x)", prints="<b>$x$</b> #include\n")])
    assert soup.select_one(".printed").text == "<b>$x$</b> #include"


def test_a_removed_output_is_not_printed(compose):
    soup = compose(a=[code("print(x)", prints="segreto\n", tags=["remove-output"])])
    assert "print(x)" in soup.text and "segreto" not in soup.text


def test_a_gesture_is_not_printed_and_a_live_figure_says_that_it_moves(compose):
    said = 'Si sposta poco. <span class="gesto">**Trascina il punto.**</span> Fine.'
    soup = compose(
        a=[
            showing({"text/html": FIGURE}),
            text(said),
            showing({"text/html": f'<div class="gz-live">{FIGURE}</div>'}),
        ]
    )
    assert "Si sposta poco. Fine." in " ".join(soup.text.split())
    assert ["si può muovere" in c.text for c in soup.select(".caption")] == [
        False,
        True,
    ]


def test_no_page_asks_for_a_gesture_on_paper():
    opening = [ROOT / "book" / f"{name}.ipynb" for name in ("introduzione", "richiami")]
    asking = re.compile(
        r"[^.]*(cursor|\btrascina(ndo|l.)?\b|premi «|prova tu\b)[^.]*", re.I
    )
    for path in opening + LESSONS + FURTHER_TOPICS:
        for cell in notebooks.read(path).cells:
            if cell.cell_type == "markdown":
                soup = markup.parse(markup.text(cell.source))
                for gesture in soup.select(wording.GESTURE):
                    gesture.decompose()
                assert not asking.search(soup.text), path.name


def test_further_topics_follow_the_lessons_and_figures_take_their_number(tmp_path):
    said = "La Figura 1, la Figura 1 della lezione e la Figura 1 della **lezione 6**."
    pages = [
        Page(tmp_path / "book" / f"{name}.ipynb", part, cells, cells)
        for name, part, words in [
            ("05-a", "Parte I", "# 5. Cinque"),
            ("approfondimenti/05-a", "Parte I", f"# Ancora\n\n{said}"),
            ("06-b", "Parte I", "# 6. Sei"),
            ("richiami", "Appendici", "# Richiami"),
        ]
        for cells in [notebook(text(words), showing({"text/html": FIGURE}))]
    ]
    book = Book(tmp_path, "Libro", "", "", pages)
    soup = markup.parse(manuscript.compose(book, tmp_path))
    assert " | ".join(h.text for h in soup.select("h1, h2")) == (
        "Parte I | 5. Cinque | 6. Sei | Approfondimenti | A5. Ancora | "
        "Appendici | Richiami"
    )
    names = {p["id"]: p.text.split()[1] for p in soup.select(".plate")}
    assert list(names.values()) == ["5.1.", "6.1.", "A5.1.", "R.1."]
    links = [(a.text, names[a["href"][1:]]) for a in soup.select("a.figure")]
    assert links == [("A5.1", "A5.1."), ("5.1", "5.1."), ("6.1", "6.1.")]
