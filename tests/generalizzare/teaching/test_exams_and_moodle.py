"""The Moodle bank, read back by amc2moodle's parser, and the exams."""

import re
import sys
from html import escape
from unittest import mock

import pytest
from bs4 import BeautifulSoup
from lxml import etree

from generalizzare import notebooks
from generalizzare.errors import BookError
from generalizzare.teaching.exams import write_exams
from generalizzare.teaching.moodle import write_moodle
from generalizzare.teaching.questions.kinds import KINDS
from tests.shelf import BOOK, ROOT

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    folder = tmp_path_factory.mktemp("moodle")
    write_moodle(ROOT, folder, seed=1)
    return {path.stem: etree.parse(path) for path in folder.glob("*.xml")}


def questions(bank, kind):
    return [q for tree in bank.values() for q in tree.findall(f"*[@type='{kind}']")]


def test_each_lesson_has_its_quizzes_and_ten_variants_of_each_kind(bank):
    lessons = sorted(BOOK.glob("[0-9][0-9]-*.ipynb"))
    assert sorted(bank) == [path.stem for path in lessons]
    for path in lessons:
        quizzes = sum("quiz" in notebooks.tags(c) for c in notebooks.read(path).cells)
        kinds = sum(kind.lesson == int(path.name[:2]) for kind in KINDS)
        assert (
            len(bank[path.stem].xpath("*[@type!='category']")) == quizzes + 10 * kinds
        )


def test_a_parser_that_is_not_ours_reads_every_answer(bank):
    # It converts pictures with ImageMagick, which reading the answers does not need.
    with mock.patch.dict(sys.modules, {"wand": mock.Mock(), "wand.image": mock.Mock()}):
        from amc2moodle.moodle2amc._questions import CreateQuestion

    for question in questions(bank, "multichoice"):
        choices = CreateQuestion("multichoice", question).answers()
        assert len(choices.findall("correctchoice")) == 1
        assert len(choices.findall("wrongchoice")) >= 2
    for question in questions(bank, "numerical"):
        target = float(question.findtext("answer/text"))
        if target:  # it takes the answer's logarithm
            answer = CreateQuestion("numerical", question).answers()
            assert float(answer.get("target")) == target


def test_the_feedback_names_the_right_option_by_its_words_alone(bank):
    generated = [
        question
        for question in questions(bank, "multichoice")
        if "variante" in question.findtext("name/text")
    ]
    assert generated
    for question in generated:
        right = question.findtext("answer[@fraction='100']/text")
        assert f"Risposta: {right}</p>" in question.findtext("generalfeedback/text")


def test_every_picture_travels_with_its_question_and_no_link_is_dead(bank):
    pictures = 0
    for question in questions(bank, "multichoice"):
        for part in question.xpath(".//*[@format='html']"):
            html = part.findtext("text") or ""
            shown = set(re.findall(r'src="@@PLUGINFILE@@/([^"]+)"', html))
            assert shown == {file.get("name") for file in part.findall("file")}
            assert not re.search(r'href="(?!http)|\$|\*\*', html)
            pictures += len(shown)
        text = " ".join(question.xpath(".//text/text()"))
        for number in re.findall(r"Figura (\d+)", text):
            assert f"-figura-{number}-1.png" in text
    assert pictures >= 10


def test_categories_name_no_context(bank):
    places = [q.findtext("category/text") for q in questions(bank, "category")]
    assert places and all(p.startswith("top/Generalizzare/") for p in places)


def exams(folder, **options):
    write_exams(ROOT, folder, **{"seed": 3, "lessons": [5, 7], "variants": 3} | options)
    return {path.stem: path.read_text("utf-8") for path in folder.iterdir()}


def test_variants_differ_in_their_numbers_and_share_their_kinds(tmp_path):
    pages = exams(tmp_path)
    assert len(pages) == 7
    assert "Criterio" in pages["griglia-progetto"]
    keys = [pages[f"soluzioni-0{number}"] for number in (1, 2, 3)]
    kinds = [sorted(re.findall(r"\(([^()]+), lezione (\d+)\)", key)) for key in keys]
    taught = [k for k in KINDS if k.lesson in (5, 7) and not k.further]
    assert kinds[0] == kinds[1] == kinds[2]
    assert kinds[0] == sorted((escape(k.title), str(k.lesson)) for k in taught)
    assert len({str(sorted(re.findall("<b>(.*?)</b>", key))) for key in keys}) == 3
    assert "Seme" not in pages["esame-01"]
    assert "<b>" not in pages["esame-01"]


@pytest.mark.parametrize(
    ("options", "counts", "minutes"),
    [
        ({"lessons": None}, [5, 3], 90),
        ({"lessons": [6]}, [1, 3], 54),
        ({"lessons": [7], "further": True}, [4, 1], 51),
    ],
)
def test_half_the_marks_are_for_judgement_and_the_key_shares_them_out(
    tmp_path, options, counts, minutes
):
    pages = exams(tmp_path, variants=1, **options)
    assert f"Hai {minutes} minuti, per 30 punti" in pages["esame-01"]
    asked, marked = (
        [half.find_all("li", recursive=False) for half in soup.select("ol[start]")]
        for name in ("esame-01", "soluzioni-01")
        for soup in [BeautifulSoup(pages[name], "html.parser")]
    )
    assert list(map(len, asked)) == counts

    def marks(tag):
        return float(re.search(r"[\d,]+", tag.text)[0].replace(",", "."))

    for exercises, keys in zip(asked, marked, strict=True):
        worth = [marks(exercise.i) for exercise in exercises]
        assert sum(worth) == 15
        assert [sum(marks(row.td) for row in key.select("tr")) for key in keys] == worth


def test_a_courses_exam_has_a_curve_and_a_split(tmp_path):
    key = exams(tmp_path, variants=1, lessons=range(1, 18))["soluzioni-01"]
    assert "Leggere le curve" in key
    assert "Scegliere la divisione" in key


def test_the_seed_decides_and_more_variants_leave_the_first_alone(tmp_path):
    first = exams(tmp_path / "a")
    assert first.items() <= exams(tmp_path / "b", variants=5).items()
    assert first["esame-01"] != exams(tmp_path / "c", seed=4)["esame-01"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lessons": [14]}, "la lezione 14 non ha esercizi"),
        ({"lessons": [5, 41]}, "la lezione 41 non ha esercizi"),
        ({"variants": 0}, "da 1 a 500"),
        ({"variants": 501}, "da 1 a 500"),
    ],
)
def test_impossible_requests_are_refused_before_anything_is_written(
    tmp_path, options, message
):
    with pytest.raises(BookError, match=message):
        exams(tmp_path / "esami", **options)
    assert not (tmp_path / "esami").exists()
