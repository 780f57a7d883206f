"""The question bank in Moodle XML: one file for each lesson."""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from html import escape
from io import BytesIO
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

import numpy as np
from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode
from PIL import Image

from generalizzare import notebooks
from generalizzare.errors import located
from generalizzare.site import quiz
from generalizzare.site.source import page
from generalizzare.site.source.links import Links
from generalizzare.site.source.markdown import standalone_html
from generalizzare.teaching.questions.exercise import Exercise
from generalizzare.teaching.questions.kinds import KINDS, lessons_of

VARIANTS = 10
_FIGURES = re.compile(r"Figur[ae] (\d+(?:(?:, | e )\d+)*)(?: della \[?lezione (\d+))?")
# HTML, and the files that it shows, by name.
Rich = tuple[str, dict[str, bytes]]
Lessons = Mapping[int, NotebookNode]


def write_moodle(root: Path, folder: Path, *, seed: int = 0) -> None:
    links, rng = Links(root), np.random.default_rng([seed, 0])
    paths = lessons_of(links.root)
    lessons = {n: page.shown(page.read(p, links), p, links) for n, p in paths.items()}
    folder.mkdir(parents=True, exist_ok=True)
    for number, path in paths.items():
        bank = Element("quiz")
        for index, cell in enumerate(lessons[number].cells):
            if "quiz" in notebooks.tags(cell):
                with located(notebooks.locate(path, index)):
                    _add_quiz(bank, number, cell.source, lessons)
        for kind in (kind for kind in KINDS if kind.lesson == number):
            prefix = "Approfondimenti: " if kind.further else ""
            _add_category(bank, number, prefix + kind.title)
            for variant, exercise in enumerate(kind.variants(VARIANTS, rng), start=1):
                _add_exercise(bank, f"{kind.title}, variante {variant}", exercise)
        if len(bank):
            indent(bank)
            ElementTree(bank).write(folder / f"{path.stem}.xml", "UTF-8", True)


def _pictures(lessons: Lessons, lesson: int, text: str, *, shown: str = "") -> Rich:
    """The figures that `text` mentions, unless `shown` has mentioned them."""
    html, files = "", {}
    for home, number in sorted(_mentions(lesson, text) - _mentions(lesson, shown)):
        for index, frame in enumerate(_frames(lessons, home, number), start=1):
            name = f"lezione-{home}-figura-{number}-{index}.png"
            (picture,), (caption,) = frame.select("img"), frame.select("figcaption")
            webp = b64decode(str(picture["src"]).partition(",")[2])
            Image.open(BytesIO(webp)).save(png := BytesIO(), "PNG")
            files[name] = png.getvalue()
            html += (
                f'<p><img src="@@PLUGINFILE@@/{name}" width="480" '
                f'alt="{escape(str(picture["alt"]))}"><br>'
                f"<small>{escape(caption.get_text())}</small></p>"
            )
    return html, files


def _frames(lessons: Lessons, lesson: int, number: int) -> list[Tag]:
    """The figure, or the first, the middle and the last frame of its slider."""
    if lesson not in lessons:  # left out of this book
        return []
    cells = lessons[lesson].cells
    for output in (o for cell in cells for o in cell.get("outputs", [])):
        data = output.get("data", {})
        if data.get("text/plain", "").partition("\n")[0] == f"Figura {number}":
            frames = BeautifulSoup(data["text/html"], "html.parser").select("figure")
            chosen = sorted({0, len(frames) // 2, len(frames) - 1})
            return [frames[position] for position in chosen]
    raise ValueError(
        f"il quiz cita la Figura {number}, che la lezione {lesson} non ha."
    )


def _mentions(lesson: int, text: str) -> set[tuple[int, int]]:
    return {
        (int(home or lesson), int(number))
        for numbers, home in _FIGURES.findall(text)
        for number in re.findall(r"\d+", numbers)
    }


def _add_quiz(bank: Element, lesson: int, source: str, lessons: Lessons) -> None:
    if not len(bank):
        _add_category(bank, lesson, "Quiz del libro")
    name = f"Lezione {lesson}, domanda {len(bank)}"
    text, options = quiz.parse(source)
    text = re.sub(r"^\*\*Domanda \d+\.\*\*\s*", "", text)
    asked = " ".join([text, *(option.text for option in options)])
    explained = " ".join(option.explanation for option in options)
    html, files = _pictures(lessons, lesson, asked)
    feedback = _pictures(lessons, lesson, explained, shown=asked)
    question = _add_question(
        bank, "multichoice", name, (standalone_html(text) + html, files), feedback
    )
    _add_choices(
        question,
        (
            (standalone_html(o.text), o.is_right, standalone_html(o.explanation))
            for o in options
        ),
    )


def _add_exercise(bank: Element, name: str, exercise: Exercise) -> None:
    files = {"curva.png": exercise.png} if exercise.png else {}
    text = exercise.html("@@PLUGINFILE@@/curva.png"), files
    worked = (
        f"<p>Risposta: {escape(exercise.key)}</p><p>{escape(exercise.solution)}</p>"
    )
    if exercise.sequel:
        worked += f"<p>Che cosa fare: {escape(exercise.sequel)}</p>"
    kind = "multichoice" if exercise.options else "numerical"
    question = _add_question(bank, kind, name, text, (worked, {}))
    if exercise.options:
        options = enumerate(exercise.options)
        choices = ((escape(o), i == exercise.answer, "") for i, o in options)
        _add_choices(question, choices, shuffle=False)  # steps and lines have an order
    else:
        answer = SubElement(question, "answer", fraction="100")
        SubElement(answer, "text").text = f"{exercise.answer:z.6f}"
        SubElement(answer, "tolerance").text = f"{exercise.tolerance:g}"


def _add_category(bank: Element, lesson: int, title: str) -> None:
    category = SubElement(SubElement(bank, "question", type="category"), "category")
    place = f"top/Generalizzare/Lezione {lesson:02}/{title}"
    SubElement(category, "text").text = place


def _add_question(
    bank: Element, kind: str, name: str, text: Rich, feedback: Rich
) -> Element:
    question = SubElement(bank, "question", type=kind)
    SubElement(SubElement(question, "name"), "text").text = name
    _add_html(question, "questiontext", text)
    _add_html(question, "generalfeedback", feedback)
    SubElement(question, "defaultgrade").text = "1"
    return question


def _add_choices(
    question: Element, options: Iterable[tuple[str, bool, str]], *, shuffle: bool = True
) -> None:
    """Each option is its HTML, whether it is right, and its feedback."""
    settings = {"single": "true", "answernumbering": "none"}
    settings["shuffleanswers"] = str(shuffle).lower()
    for name, value in settings.items():
        SubElement(question, name).text = value
    for html, is_right, feedback in options:
        answer = _add_html(question, "answer", (html, {}))
        answer.set("fraction", "100" if is_right else "0")
        _add_html(answer, "feedback", (feedback, {}))


def _add_html(parent: Element, tag: str, content: Rich) -> Element:
    element = SubElement(parent, tag, format="html")
    SubElement(element, "text").text = content[0]
    for name, data in content[1].items():
        file = SubElement(element, "file", name=name, path="/", encoding="base64")
        file.text = b64encode(data).decode()
    return element
