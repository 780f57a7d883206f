"""A lesson as slides, in the order of its argument, and their notes.

The text outside the two tracks is one argument: a paragraph left out is a name never
given, or a result never read. So all of it is shown, next to what it speaks of.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile, zip_longest
from math import ceil

from bs4 import Tag
from nbformat import NotebookNode

from generalizzare import notebooks
from generalizzare.editions import markup, wording
from generalizzare.editions.contents import QUESTIONS, Page, numbered
from generalizzare.editions.slides.listings import coloured, named_calls, shared_names
from generalizzare.site.quiz import Estimate

# What a slide holds in its usual type. slides.js mends the estimate on the screen.
_TEXT_LINES, _TEXT_COLUMNS, _CODE_LINES = 13, 75, 20
_LINES_BESIDE_A_FIGURE, _LINES_WITH_CODE = 9, 15
_LINES_WITH_AN_EXCERPT = 20  # in smaller type
_SHORT = 3  # lines: too few for a slide of their own
_SMALL = 0.75  # a line of code, or of a table shown again, in lines of text
_FOR_HOME = {"esercizio", "suggerimento", "soluzione", "conclusioni", "remove-cell"}
_GOALS, _RECAP = "In questa lezione", "In sintesi"
_FORMAL = "<strong>Formale.</strong> "
_DISPLAYS, _CODE = "table, ol, ul, blockquote, .displayed", "code.language-python"
# What ties a formula to its sentence, which a slide does not have.
_PUNCTUATION = re.compile(r"(\s|\\[,;])*[.,;:]\s*(?=(\\end\{aligned\}\s*)?\\\]<)")


@dataclass
class Slide:
    """`kind` names its layout in slides.css. The other texts are HTML."""

    kind: str
    title: str
    body: str = ""
    above: str = ""
    beside: str = ""
    notes: list[str] = field(default_factory=list)
    beside_is_answer: bool = False  # then it appears only with the answer

    @property
    def label(self) -> str:
        """The name of the figure at its side, where a caption has no room."""
        return _figure_name(self.beside)


def slides(page: Page) -> list[Slide]:
    deck, cells = _Deck(page), page.notebook.cells
    for index, (cell, following) in enumerate(zip_longest(cells, cells[1:])):
        tags = notebooks.tags(cell)
        if QUESTIONS.intersection(tags):
            deck.add_question(index)
        elif _FOR_HOME.intersection(tags):
            continue
        elif cell.cell_type == "markdown":
            deck.add_text(cell, following)
        elif cell.cell_type == "code":
            deck.add_code(cell)
    return deck.slides


class _Deck:
    """Slides filled one block at a time.

    `subject` is the figure, table or output that the text is now reading: it stays on
    screen until a heading, another subject or the end of the cell that reads it, when
    it becomes `read`. `showing` is the one that the last slide has, and `room` how
    many more lines of text fit there. `glosses` wait for the code that they explain.
    """

    def __init__(self, page: Page) -> None:
        self.page = page
        number, self.section = numbered(markup.inline(page.title))
        above = f"Lezione {number}" if number else ""
        self.slides = [Slide("cover", self.section, above=above)]
        self.notes = self.slides[0].notes
        self.figures: dict[str, str] = {}  # by name
        self.titles: dict[str, str] = {}  # of the subjects that no text has read yet
        self.subject = self.showing = self.read = ""
        self.glosses: list[str] = []
        self.room = 0.0

    def turn_page(self) -> None:
        """From here on, words and notes are for the next slide."""
        self.subject, self.showing, self.room = "", "", 0
        if self.notes is self.slides[-1].notes:
            self.notes = []

    def add(self, kind: str, title: str, body: str = "", above: str = "") -> None:
        self.turn_page()
        self.slides.append(Slide(kind, title, body, above, notes=self.notes))

    def add_titled(self, kind: str, title: str, body: str) -> None:
        """Under a title of its own or, if it has none, under its section's."""
        self.add(kind, title or self.section, body, self.section if title else "")

    def take_lead(self, room: float) -> str:
        """The last slide's words, if they only lead to the next and fit in it."""
        last = self.slides[-1]
        is_lead = last.kind == "text" and self.room and not self.showing
        if not is_lead or _height(last.body) > room:
            return ""
        self.slides.pop()
        return last.body

    def take_preface(self, room: float) -> str:
        """What to say above some code: its glosses and its lead, as far as they fit."""
        glosses = ""
        while self.glosses and _height(glosses + self.glosses[0]) <= room:
            glosses += self.glosses.pop(0)
        return self.take_lead(room - _height(glosses)) + glosses

    def quote(self, source: str) -> None:
        """Under the words that lead to some code, put the calls that they name."""
        for slide in takewhile(lambda s: s.kind == "text", reversed(self.slides)):
            body = slide.body + coloured(named_calls(source, slide.body))
            is_free = not slide.beside and "<pre" not in slide.body
            if is_free and _height(body) <= _LINES_WITH_AN_EXCERPT:
                slide.body = body

    def add_text(self, cell: NotebookNode, next_cell: NotebookNode | None) -> None:
        soup = markup.parse(markup.prose(cell))
        for link in soup.select('a[href*="glossario.md"]'):
            link.name, link.attrs = "dfn", {}
        soup = markup.parse(markup.unlinked(str(soup)))
        blocks, tags = soup.find_all(recursive=False), set(notebooks.tags(cell))
        if soup.h1 and len(self.slides) == 1:
            self.add_opening(blocks[1:])
        elif "in-sintesi" in tags:
            self.add_recap(blocks)
        elif _title(cell):
            if formula := soup.select_one(".displayed"):
                lead = str(formula.find_previous("p") or "").replace(_FORMAL, "")
                shown = f"{lead}{_PUNCTUATION.sub('', str(formula))}"
                self.add_titled("formula", _title(cell), shown)
            else:
                table = soup.find(["table", "ul", "ol"])
                self.add_titled("text", _title(cell), str(table or soup))
            self.notes += map(str, blocks)
        elif "intuizione" in tags:
            self.notes += map(str, blocks)
        elif "formale" not in tags:  # a proof does not fit a speaker's note
            self.add_prose(blocks, next_cell)

    def add_prose(self, blocks: list[Tag], next_cell: NotebookNode | None) -> None:
        """A table, a list or a formula stays with the paragraph that leads to it."""
        if self.subject and self.subject == self.read:
            self.turn_page()
        coming, lead = "".join(_figures(next_cell)[:1]), ""
        announced = {coming: _title(next_cell)} if next_cell and coming else {}
        self.titles |= announced
        is_before_code = next_cell is not None and bool(_source(next_cell))
        for block, following in zip_longest(blocks, blocks[1:]):
            if re.fullmatch("h[2-6]", block.name):
                self.section, self.titles = block.decode_contents(), dict(announced)
                self.turn_page()
                continue
            if self.section == _RECAP:  # what to read next
                self.notes.append(str(block))
                continue
            self.glosses += wording.take_glosses(block)
            asides = wording.take_asides(block)
            if block.name == "p" and following and following.css.match(_DISPLAYS):
                lead = str(block)
            elif block.text.strip() or block.img:
                words, lead = lead + str(block), ""
                if block.name == "table":
                    self.add_words(words, "")
                    self.subject = self.showing = str(block)
                elif named := self.named_figure(words):
                    self.add_words(words, named)
                elif coming and not following and wording.presents_a_figure(block):
                    self.present(wording.beside_its_figure(words), coming)
                elif is_before_code and block is blocks[-1] and block is not blocks[0]:
                    fits = self.subject == self.showing and _height(words) <= self.room
                    self.add_words(words, self.subject * fits)  # it reads no more
                else:
                    self.add_words(words, self.subject)
            self.notes += asides
        self.read = "" if self.subject == coming else self.subject
        self.titles.clear()  # shown again, a subject serves another point

    def present(self, words: str, figure: str) -> None:
        """Beside the coming figure or, if the words are few, in its notes."""
        if _height(words) < _SHORT:
            self.turn_page()
            self.notes.append(words)
        else:
            self.add_words(words, figure)

    def add_words(self, words: str, subject: str) -> None:
        """On the last slide if they fit, or on a new one with their subject again."""
        height, is_figure = _height(words), "gz-figure" in subject
        if not is_figure and _SMALL * _height(subject) > _TEXT_LINES - _SHORT - 2:
            subject = ""  # it would leave no room for them
        squeeze = 2 * (height <= _SHORT and self.room > 0)  # in smaller type
        if subject != self.showing or height > self.room + squeeze:
            self.add_titled("text", self.titles.get(subject, ""), "")
            self.subject = self.showing = subject
            self.room = _TEXT_LINES
            if is_figure:
                self.slides[-1].beside, self.room = subject, _LINES_BESIDE_A_FIGURE
            elif subject:
                self.slides[-1].body = f'<div class="again">{subject}</div>'
                self.room -= _SMALL * _height(subject)
        self.slides[-1].body += words
        self.room -= height

    def named_figure(self, html: str) -> str:
        named = re.search(r"Figura \d+(?!\d| della)", markup.parse(html).text)
        return self.figures.get(named[0], "") if named else ""

    def add_recap(self, blocks: list[Tag]) -> None:
        """Up to the end of its first list; the formulas after it are notes."""
        end = next((i for i, b in enumerate(blocks, 1) if b.name == "ul"), len(blocks))
        found = (b.find_all("li", recursive=False) or [b] for b in blocks[:end])
        items = [(str(item), _height(str(item))) for part in found for item in part]
        for page in _pages(items, _TEXT_LINES):
            self.add("text", _RECAP, "".join(page))
        self.notes += map(str, blocks[end:])

    def add_opening(self, blocks: list[Tag]) -> None:
        """The story up to its question in bold, then the rest up to the goals."""
        told: list[str] = []
        for block in blocks:
            sentences = wording.sentences(block) if block.name == "p" else []
            asking = [i for i, s in enumerate(sentences) if "?</strong>" in s]
            if asking and len(self.slides) == 1:
                at = asking[0]
                story = "".join([*told, "<p>", *sentences[:at], "</p>"])
                question = re.sub("</?strong>", "", sentences[at]).strip()
                self.add("question", question, story, "La domanda")
                told = [f"<p>{sentence}</p>" for sentence in sentences[at + 1 :]]
            elif block.name == "ul":
                goals = "".join([*told, str(block)])
                self.add("text", _GOALS, goals.replace(f"<p>{_GOALS} vedrai:</p>", ""))
                told = []
            else:
                told.append(str(block))
        self.notes += told

    def add_code(self, cell: NotebookNode) -> None:
        """Its slides, if any. Glosses that found no room there are for the speaker."""
        self.add_outputs(cell)
        self.pass_glosses()

    def pass_glosses(self) -> None:
        self.notes += self.glosses
        self.glosses = []

    def add_outputs(self, cell: NotebookNode) -> None:
        """Figures; the algorithm; the call for work; and results, with their code."""
        figures, tags = _figures(cell), set(notebooks.tags(cell))
        for figure in figures:
            kind = "figure tall" if markup.is_tall(figure) else "figure"
            self.add_titled(kind, _title(cell), figure)
            self.titles[figure] = _title(cell)
            self.subject = figure
            self.figures[_figure_name(figure)] = figure
        if figures:
            return
        shown = list(markup.outputs(cell))
        source = _source(cell)
        listings = [code.text for h in shown for code in markup.parse(h).select(_CODE)]
        results = "".join(html for html in shown if "language-python" not in html)
        if "al-lavoro" in tags:
            self.add_listings(cell, listings or [markup.without_set_up(source)])
            fits = _height(self.slides[-1].body + results) <= _LINES_WITH_CODE + 1
            if results and fits:
                self.show_result(cell, results)
            elif results:
                self.add_result(cell, "", results)
        elif results:
            self.add_result(cell, source, results)
        elif listings or _is_listing(cell) or _title(cell):
            self.add_listings(cell, listings or [source])

    def add_listings(self, cell: NotebookNode, listings: list[str]) -> None:
        """The glosses go with the page that has most of what they name."""
        pages = [page for listing in listings for page in _code_pages(listing)]
        glosses = "".join(self.glosses)
        glossed = max(pages, key=lambda p: shared_names(p, glosses), default="")
        for page in pages:
            code, is_glossed = coloured(page), page is glossed
            take = self.take_preface if is_glossed else self.take_lead
            preface = take(_LINES_WITH_CODE - _height(code))
            self.quote("\n".join(listings))
            self.add_titled("code", _title(cell), preface + code)
            if is_glossed:
                self.pass_glosses()

    def add_result(self, cell: NotebookNode, source: str, results: str) -> None:
        """Under its code if both fit; else after it, if the code is worth a slide."""
        code = coloured(source)
        if "<table" in results or _height(code + results) > _LINES_WITH_CODE + 1:
            self.add_listings(cell, [source] * _is_listing(cell))
            code = ""
        take = self.take_preface if code else self.take_lead
        body = take(_LINES_WITH_CODE - _height(code + results)) + code
        self.quote(source)
        self.add_titled("result", _title(cell), body)
        self.show_result(cell, results)

    def show_result(self, cell: NotebookNode, results: str) -> None:
        """At the foot of the last slide, as the subject of the words that follow."""
        self.slides[-1].body += results
        self.titles[results] = _title(cell)
        self.subject = self.showing = results
        self.room = _LINES_WITH_CODE - _height(self.slides[-1].body)

    def add_question(self, index: int) -> None:
        """A quiz or a bet. The next key shows the answer."""
        question, answer = self.page.question(index)
        title = re.match(r"\*\*(.+?)\.?\*\*", question)
        asked = markup.parse(
            markup.text(question[title.end() :] if title else question)
        )
        if isinstance(answer, Estimate):
            choice = f"<p>Stima: {markup.inline(answer.scale)}</p>"
            why, notes = answer.explanation, []
        else:
            items = "".join(
                f'<li class="{"right" if o.is_right else "wrong"}">'
                f"{markup.inline(o.text)}</li>"
                for o in answer
            )
            choice = f'<ol type="A">{items}</ol>'
            right = (o.explanation for o in answer if o.is_right)
            why = " ".join(text.removeprefix("Giusta.") for text in right)
            notes = [markup.text(f"**{o.letter}.** {o.explanation}") for o in answer]
        shown = f'<p class="fragment">{markup.inline(why)}</p>'
        body = markup.unlinked(f"{self.take_lead(_SHORT)}{asked}{choice}{shown}")
        self.add("quiz", title[1] if title else "Domanda", body, self.section)
        needed = self.named_figure(str(asked))
        self.slides[-1].beside = needed or self.named_figure(shown)
        self.slides[-1].beside_is_answer = not needed
        self.notes += map(markup.unlinked, notes)


def _figures(cell: NotebookNode | None) -> list[str]:
    shown = markup.outputs(cell) if cell else []
    return [html for html in shown if "gz-figure" in html]


def _figure_name(html: str) -> str:
    name = re.search(r"<strong>(Figura \d+)\.", html)
    return name[1] if name else ""


def _source(cell: NotebookNode) -> str:
    """The code that a reader sees."""
    is_shown = cell.cell_type == "code" and not markup.is_hidden(cell)
    return str(cell.source) if is_shown else ""


def _is_listing(cell: NotebookNode) -> bool:
    """Whether it shows a function, of its own or of the library."""
    return bool(re.search(r"^(def |show_source\()", _source(cell), re.MULTILINE))


def _height(html: str) -> float:
    """In lines of text, with the gap after each block."""
    soup = markup.parse(html)
    rows = sum(1.2 * len(table.select("tr")) + 0.5 for table in soup.select("table"))
    code = sum(_SMALL * (pre.text.count("\n") + 2) for pre in soup.select("pre"))
    texts = soup.select("p, li:not(:has(p))")
    words = sum(ceil(len(part.text) / _TEXT_COLUMNS) + 0.5 for part in texts)
    return rows + code + words + 2.5 * len(soup.select(".displayed"))


def _pages(pieces: list[tuple[str, float]], room: float) -> Iterator[list[str]]:
    """Pieces, each with its height, on pages that are about as full as one another."""
    total = sum(height for _, height in pieces)
    page: list[str] = []
    used = 0.0
    for piece, height in pieces:
        even = total / max(1, ceil(total / room))
        if page and (used + height > room or used + height / 2 > even):
            yield page
            page, total, used = [], total - used, 0
        page.append(piece)
        used += height
    if page:
        yield page


def _code_pages(source: str) -> Iterator[str]:
    """Cut at blank lines, and elsewhere only if a stretch has none.

    If only its blank lines make it too long, they go instead.
    """
    stretches = [s.splitlines() for s in re.split(r"\n\n+", source.strip())]
    packed = [line for lines in stretches for line in lines]
    if len(packed) <= _CODE_LINES < len(packed) + len(stretches) - 1:
        stretches = [packed]
    pieces = [
        ("\n".join(part), len(part) + 1.0)
        for lines in stretches
        for start in range(0, len(lines), _CODE_LINES)
        for part in [lines[start : start + _CODE_LINES]]
    ]
    return ("\n\n".join(page) for page in _pages(pieces, _CODE_LINES + 1))


def _title(cell: NotebookNode) -> str:
    ours = cell.metadata.get(notebooks.METADATA_KEY, {})
    return markup.inline(str(ours.get("diapositiva") or ""))
