"""The whole book as one HTML text. typst.lua and epub.css give its classes a look."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from html import escape
from itertools import groupby
from pathlib import Path

from bs4 import BeautifulSoup
from nbformat import NotebookNode

from generalizzare import notebooks
from generalizzare.editions import markup
from generalizzare.editions.contents import QUESTIONS, Book, Page, numbered
from generalizzare.editions.paper import formulas, plates, references
from generalizzare.notebooks import python_source
from generalizzare.site.quiz import Estimate

_BOXES = ("intuizione", "formale", "in-sintesi", "al-lavoro", "esercizio")
_KINDS = ("quiz", "scommessa", "suggerimento", "soluzione", *_BOXES)
# What goes to the back: the chapter that holds it, and how the lesson points to it.
_AT_THE_BACK = {
    "quiz": ("Risposte a scommesse e quiz", "Risposta"),
    "suggerimento": ("Suggerimenti", "Suggerimento"),
    "soluzione": ("Soluzioni", "Soluzione"),
}
# Headings that every lesson has, and that would only lengthen the contents.
_ROUTINE = ":has(+ .al-lavoro, + .in-sintesi, + .quiz)"
_FURTHER_PART, _BACK_PART = "Approfondimenti", "Risposte e soluzioni"
_COLOPHON = """\
Testo e figure hanno licenza
[CC BY 4.0](https://creativecommons.org/licenses/by/4.0/deed.it); il codice ha licenza
MIT.

Questa edizione è composta dai notebook del libro, con i risultati che il loro codice ha
calcolato. Sul sito alcune figure si muovono. Di quelle con il cursore trovi qui più
posizioni, una accanto all'altra; delle altre, la posizione di partenza.

Le spiegazioni *Intuizione* e *Formale* compaiono una dopo l'altra: puoi leggerne una
sola. Approfondimenti, suggerimenti, soluzioni e risposte sono in fondo: davanti a una
scommessa, fai la tua previsione prima di leggere oltre. Restano nei notebook gli
import, il codice dei grafici e quello che verifica esercizi e conclusioni.
"""

Answers = defaultdict[str, list[str]]


def compose(book: Book, desk: Path) -> str:
    """The manuscript. Its pictures are saved in `desk`."""
    chapters: list[tuple[str, str]] = []
    back: Answers = defaultdict(list)
    pieces = []
    pages = _in_order(book.pages)
    for page in pages:
        answers: Answers = defaultdict(list)
        title = "Introduzione" if page.title == book.title else page.title
        if page.is_further:
            title = f"{page.mark}. {numbered(title)[1]}"
        body = markup.parse("\n".join(_blocks(page, answers)))
        _set_title(body, title)
        ends = {
            kind: markup.parse(f"<h2>{markup.inline(title)}</h2>{''.join(found)}")
            for kind, found in answers.items()
        }
        pieces.append((page, body, ends))
        for soup in (body, *ends.values()):
            plates.print_figures(soup, desk)
    references.resolve([(p, [body, *ends.values()]) for p, body, ends in pieces])
    for page, body, ends in pieces:
        chapters.append((page.part, _finish(body, page)))
        for kind, soup in ends.items():
            back[kind].append(_finish(soup, page, is_listed=False))
    end = _end_of_lessons(pages)
    chapters[end:end] = [
        (_BACK_PART, f'<h2 id="risposte-{kind}">{title}</h2>{"".join(back[kind])}')
        for kind, (title, _) in _AT_THE_BACK.items()
        if kind in back
    ]
    html = [f'<div class="colophon">{markup.text(_COLOPHON)}</div>']
    for count, (part, run) in enumerate(groupby(chapters, lambda c: c[0])):
        html += [f'<h1 id="parte-{count}">{escape(part)}</h1>'] if part else []
        html += [chapter for _, chapter in run]
    return "\n".join(html)


def _in_order(pages: list[Page]) -> list[Page]:
    """Further topics leave their lessons, for a Part of their own after the last."""
    further = [replace(page, part=_FURTHER_PART) for page in pages if page.is_further]
    others = [page for page in pages if not page.is_further]
    end = _end_of_lessons(others)
    return [*others[:end], *further, *others[end:]]


def _end_of_lessons(pages: list[Page]) -> int:
    """Where the appendices begin. A Part may go on after its lessons, with a case."""
    taught = {page.part for page in pages if page.path.name[0].isdigit()}
    inside = (i for i, page in enumerate(pages, 1) if page.part in taught)
    return max(inside, default=len(pages))


def _blocks(page: Page, answers: Answers) -> Iterator[str]:
    """The page's own blocks. What goes to the back is added to `answers`."""
    cells, exercise = page.notebook.cells, ""
    for kind, run in groupby(range(len(cells)), lambda i: _kind(cells[i])):
        indices = list(run)
        if kind in QUESTIONS:
            yield from (_question(page, index, answers) for index in indices)
            continue
        html = "\n".join(_cell(page, index) for index in indices)
        if kind in _AT_THE_BACK:
            html = re.sub(r"<strong>(Suggerimento|Soluzione)\.</strong>", "", html)
            name = f"{kind}-{indices[0]}"
            yield _send_back(kind, name, exercise or "Esercizio", html, answers)
        elif kind:
            if kind == "esercizio":
                exercise = "".join(re.findall(r"<strong>(Esercizio \d+)", html)[-1:])
            if kind in ("intuizione", "formale"):
                html = html.replace(f"<strong>{kind.title()}.</strong>", "", 1)
            yield f'<div class="{kind}">{html}</div>'
        else:
            yield html


def _kind(cell: NotebookNode) -> str:
    return next((kind for kind in _KINDS if kind in notebooks.tags(cell)), "")


def _cell(page: Page, index: int) -> str:
    cell, *later = page.notebook.cells[index:]
    tags = set(notebooks.tags(cell))
    if cell.cell_type == "raw" or tags & {"conclusioni", "remove-cell"}:
        return ""
    if cell.cell_type == "markdown":
        code = next((cell for cell in later if cell.cell_type == "code"), None)
        return markup.prose(cell, sees_next_code=not (code and markup.is_hidden(code)))
    source = "" if markup.is_hidden(cell) else _worth_printing(page, cell)
    # An exercise's own output only says that it is still to be done.
    shown = (
        [] if "esercizio" in tags and "verifica(" in source else markup.outputs(cell)
    )
    results = "".join(f'<div class="result">{output}</div>' for output in shown)
    return (markup.code(source) if source.strip() else "") + results


def _worth_printing(page: Page, cell: NotebookNode) -> str:
    """Without the opening imports and seed, or a call that only shows other code."""
    body = python_source.parse(cell.source).body
    if body and all(ast.unparse(node).startswith("show_source(") for node in body):
        return ""
    if cell is not notebooks.code_cells(page.notebook)[0] or "SEME" not in cell.source:
        return cell.source
    return markup.without_set_up(cell.source)


def _question(page: Page, index: int, answers: Answers) -> str:
    """A quiz or a bet. Bets get a number here, for their answers to be found."""
    question, answer = page.question(index)

    def listed(texts: Iterable[str]) -> str:
        items = "".join(f"<li>{markup.inline(text)}</li>" for text in texts)
        return f'<ol type="A">{items}</ol>'

    title = "".join(re.findall(r"^\*\*(Domanda \d+)", question)) or "Domanda"
    kinds = [_kind(cell) for cell in page.notebook.cells[: index + 1]]
    if kinds[-1] == "scommessa":
        title = f"Scommessa {kinds.count('scommessa')}"
        question = f"**{title}.** {question.removeprefix('**Scommetti.**').lstrip()}"
    if isinstance(answer, Estimate):
        blank = "\\_" * 10
        choice = markup.text(f"La tua stima, {answer.scale.rstrip('.')}: {blank}")
        explained = markup.text(f"*Risposta:* {answer.explanation}")
    else:
        choice = listed(option.text for option in answer)
        explained = listed(
            o.explanation.replace("Giusta.", "**Giusta.**", 1) for o in answer
        )
    pointer = _send_back("quiz", f"quiz-{index}", title, explained, answers)
    return f'<div class="quiz">{markup.text(question)}{choice}</div>{pointer}'


def _send_back(kind: str, name: str, title: str, html: str, answers: Answers) -> str:
    """File an answer, and return the pointer to it. Each links to the other."""
    heading = f'<p><a class="paged" href="#da-{name}">{title}</a></p>'
    answers[kind].append(f'<div class="lead" id="{name}">{heading}</div>{html}')
    link = f'<a class="paged" href="#{name}">{_AT_THE_BACK[kind][1]}</a>'
    return f'<div class="pointers"><p><span id="da-{name}"></span>{link}</p></div>'


def _set_title(body: BeautifulSoup, title: str) -> None:
    """A chapter has one title, before all else."""
    for old in body.select("h1")[:1]:
        old.decompose()
    for other in body.select("h1"):
        other.name = "h2"
    body.insert(0, markup.parse(f"<h1>{markup.inline(title)}</h1>"))


def _finish(soup: BeautifulSoup, page: Page, *, is_listed: bool = True) -> str:
    """Put the headings under the parts', and write what pandoc reads best."""
    _join_pointers(soup)
    name = page.path.stem
    for heading in soup.select("h1, h2, h3, h4, h5"):
        heading.name = f"h{int(heading.name[1]) + 1}"
        is_routine = heading.css.match(_ROUTINE) or name == "riferimento"
        if heading.name != "h2" and (is_routine or not is_listed):
            heading["class"] = "unlisted"
    for formula in soup.select(".math"):
        mode = "; mode=display" * ("displayed" in formula["class"])
        script = soup.new_tag("script", type=f"math/tex{mode}")
        script.string = formulas.for_pandoc(formula.text[2:-2])
        formula.replace_with(script)
        if formula.name == "div":
            script.wrap(soup.new_tag("p"))
    for words in soup.select("font[color], span[style^=color]"):
        written = words.get("color") or re.split("[:;]", f"{words['style']}:")[1]
        colour = formulas.hex_colour(str(written).strip())
        words.name, words.attrs = "span", {"style": f"color:#{colour}"}
    for notice in soup.select('.result div[style*="border-left"]'):
        notice.attrs = {"class": "notice"}
    if name in ("glossario", "bibliografia"):
        _as_entries(soup, is_glossary=name == "glossario")
    return str(soup)


def _join_pointers(soup: BeautifulSoup) -> None:
    """One line closes a question or an exercise, and points to all its answers.

    They point back to its start, which may be a page earlier.
    """
    for pointer in soup.select(".pointers"):
        box = pointer.find_previous_sibling()
        if box is None or not {"esercizio", "quiz"} & set(
            box.get_attribute_list("class")
        ):
            continue
        if start := box.p:
            start.insert(0, pointer.select("span[id]")[0])
        if line := box.select_one(".pointers p"):
            line.extend([" · ", *pointer.select("p > *")])
            pointer.decompose()
        else:
            box.append(pointer)


def _as_entries(soup: BeautifulSoup, *, is_glossary: bool) -> None:
    """Terms and works, each one paragraph; the PDF adds the pages that cite it."""
    entries = soup.new_tag("div", attrs={"class": "entries"})
    for start in soup.select("h3" if is_glossary else "p[id]"):
        entry = soup.new_tag("div", attrs={"class": "entry", "id": str(start["id"])})
        blocks = [start]
        for block in start.find_next_siblings():
            if block.name == "h3" or (not is_glossary and block.has_attr("id")):
                break
            blocks.append(block)
        entry.extend(blocks)
        del start["id"]
        if is_glossary:
            start.name = "strong"
            start.append(". ")
            if len(blocks) > 1 and blocks[1].name == "p":
                blocks[1].insert(0, start)
        entries.append(entry)
    soup.append(entries)
