"""The real book, composed once, and read back with poppler, pypdf and epubcheck.

It has three of its lessons, with their further topics, unless WHOLE_EDITION is set.
"""

import os
import re
import shutil
import subprocess
import zipfile
from dataclasses import replace
from html import unescape

import pytest
from pypdf import PdfReader

from generalizzare import notebooks
from generalizzare.editions import paper
from generalizzare.site import quiz
from generalizzare.site.source import markdown

pytestmark = pytest.mark.slow

MARGIN, WIDTH = 27 / 25.4 * 72, 210 / 25.4 * 72  # points
OVERHANG = 4  # of a comma or a hyphen


def program(name):
    return shutil.which(name) or pytest.skip(f"no {name} on PATH")


def output(*command):
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def letters(text):
    """What survives typesetting, hyphenation and Markdown."""
    return re.sub(r"[^a-z0-9]", "", re.sub(r"\]\(.*?\)", "", text).lower())


def opening(text):
    """Enough plain words to recognise a text, or none."""
    found = re.search(r"[A-Za-z ,]{45}", re.sub(r"\$.*?\$|\]\(.*?\)", "|", text))
    return letters(found[0]) if found else ""


@pytest.fixture(scope="module")
def book(book):
    if os.environ.get("WHOLE_EDITION"):
        return book
    numbered = [page.path for page in book.pages if page.path.name[0].isdigit()]
    sample = [page.path.name for page in book.pages if page.is_lesson][::8]
    left_out = {path for path in numbered if path.name not in sample}
    pages = [page for page in book.pages if page.path not in left_out]
    return replace(book, pages=pages)


@pytest.fixture(scope="module")
def pdf(book, tmp_path_factory):
    folder = tmp_path_factory.mktemp("edizioni")
    paper.write(book, folder)
    return folder / "generalizzare.pdf"


@pytest.fixture(scope="module")
def pages(pdf):
    """Each page's lines, without its running head and its number."""
    crop = ["-x", "0", "-y", "70", "-W", "600", "-H", "705"]
    text = output(program("pdftotext"), "-raw", *crop, pdf, "-")
    return [[x for x in page.splitlines() if x.strip()] for page in text.split("\f")]


@pytest.fixture(scope="module")
def bookmarks(pdf):
    reader, found = PdfReader(pdf), []
    entries = list(reader.outline)
    while entries:
        entry = entries.pop(0)
        if isinstance(entry, list):
            entries[:0] = entry
        else:
            found.append((entry.title, reader.get_destination_page_number(entry)))
    return found


@pytest.fixture(scope="module")
def epub(pdf):
    with zipfile.ZipFile(pdf.with_suffix(".epub")) as archive:
        names = sorted(n for n in archive.namelist() if "/text/ch" in n)
        return "".join(archive.read(name).decode() for name in names)


def cells(book, tag):
    found = (c for page in book.pages for c in page.notebook.cells)
    return [cell for cell in found if tag in notebooks.tags(cell)]


def test_contents_and_bookmarks_give_each_lesson_its_page(book, pages, bookmarks):
    listed = [letters(line) for page in pages[:9] for line in page]
    starts = {letters(title): page for title, page in reversed(bookmarks)}
    for lesson in (page for page in book.pages if page.is_lesson):
        title = letters(lesson.title)
        assert f"{title}{starts[title] + 1}" in listed
        assert title in letters("".join(pages[starts[title]][:3]))


def test_no_heading_is_stranded(pages, bookmarks):
    assert bookmarks
    last = [letters("".join(page[-1:])) for page in pages]
    assert [title for title, page in bookmarks if letters(title) == last[page]] == []


def test_nothing_crosses_the_margins(pdf):
    boxes = output(program("pdftotext"), "-bbox", "-f", "2", pdf, "-")
    words = re.findall(r'xMin="([\d.]+)".*?xMax="([\d.]+)".*?>(.*)</word>', boxes)
    assert words
    low, high = MARGIN - OVERHANG, WIDTH - MARGIN + OVERHANG
    assert [w for a, b, w in words if float(a) < low or float(b) > high] == []


def test_code_lines_are_whole_and_plotting_code_is_left_out(book, pages, epub):
    printed = {"".join(line.split()) for page in pages for line in page}
    shown = cells(book, "al-lavoro") + cells(book, "soluzione")
    shown = [c for c in shown if c.cell_type == "code"]
    code = [c.source for c in shown if "hide-input" not in notebooks.tags(c)]
    lines = {"".join(line.split()) for line in "\n".join(code).splitlines()}
    assert len(lines) > 1
    assert lines - printed <= {""}
    folded = {c.source for c in cells(book, "hide-input") if len(c.source) > 200}
    digital = "".join(unescape(re.sub(r"<[^>]+>", "", epub)).split())
    assert folded and not [c for c in folded if "".join(c.split()) in digital]


def test_both_tracks_are_in_the_lessons_and_answers_only_at_the_back(
    book, pages, bookmarks, epub
):
    start = dict(bookmarks)["Risposte e soluzioni"]
    front, back = (
        letters("".join(line for page in part for line in page))
        for part in (pages[:start], pages[start:])
    )
    digital = letters(unescape(re.sub(r"<[^>]+>", "", epub)))
    tracks = [c.source for c in cells(book, "intuizione") + cells(book, "formale")]
    answers = [notebooks.unfolded(c) for c in cells(book, "suggerimento")]
    answers += [c.source for c in cells(book, "soluzione") if c.cell_type != "code"]
    answers += [
        option.explanation
        for cell in cells(book, "quiz")
        for option in quiz.parse(cell.source)[1]
    ]
    tracks, answers = (set(map(opening, texts)) - {""} for texts in (tracks, answers))
    assert tracks and answers
    assert [t for t in tracks if t not in front or t not in digital] == []
    assert [a for a in answers if a not in back or a not in digital] == []
    # An answer may repeat a sentence of its lesson.
    assert sum(answer in front for answer in answers) < len(answers) / 20


def test_formulas_are_typeset(book, pages, epub):
    texts = (c for p in book.pages for c in p.notebook.cells if c.cell_type != "code")
    kinds = set(markdown.MATH) - {"math_inline"}
    displayed = sum(len(list(markdown.tokens(c.source, kinds))) for c in texts)
    assert epub.count('<math display="block"') == displayed > 0
    raw = re.compile(r"\\(frac|hat|theta|sum)\b")
    assert [line for page in pages for line in page if raw.search(line)] == []


def test_figures_print_at_240_dpi_or_more(pdf):
    rows = output(program("pdfimages"), "-list", pdf).splitlines()[2:]
    assert min(int(row.split()[-4]) for row in rows) >= 240


def test_the_epub_passes_epubcheck(pdf):
    # Debian's `epubcheck` is the jar itself.
    java = [program("java"), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar"]
    said = output(*java, program("epubcheck"), pdf.with_suffix(".epub"))
    assert "0 fatals / 0 errors / 0 warnings" in said
