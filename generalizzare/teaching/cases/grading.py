"""Marking a folder of hand-ins into a spreadsheet and a page for each student."""

import re
import warnings
from collections import defaultdict
from dataclasses import dataclass
from html import escape
from pathlib import Path

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from tqdm import tqdm

from generalizzare import files
from generalizzare.errors import BookError
from generalizzare.tables import TableWarning, some
from generalizzare.teaching.cases.assigning import Register
from generalizzare.teaching.cases.marking import TRAP_NAMES, Key, Mark, feedback, mark
from generalizzare.teaching.cases.reading import plain, read_hand_in
from generalizzare.teaching.cases.stories import STORIES

_TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
_WIDTHS = {"matricola": 12, "nome": 24, "voto": 7, "esito": 44, "previsioni": 11}
_WIDTHS |= {"onestà": 9, "insieme": 9, "errore dichiarato": 17, "errore vero": 12}
_WIDTHS |= {"trappola": 24, "note dello studente": 60, "avvisi": 60}
_PAGE = """<!doctype html>
<html lang="it">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ font: 1.1rem/1.5 sans-serif; max-width: 40rem; margin: auto; padding: 1rem }}
p {{ white-space: pre-wrap; overflow-wrap: anywhere }}
</style>
<h1>{title}</h1>
{body}
</html>
"""


@dataclass(frozen=True)
class Outcome:
    """What became of one hand-in. Without a `result`, `status` says why."""

    status: str
    result: Mark | None = None
    notes: str = ""
    doubts: str = ""


def grade(folder: Path, hand_ins: Path) -> tuple[dict[str, Outcome], list[str]]:
    """Write the marks. Returns them by student, and the files that are nobody's."""
    register = Register.load(folder)
    if not hand_ins.is_dir():
        raise BookError(f"{hand_ins}: non trovo questa cartella.")
    paths, known = defaultdict(list), set(map(plain, register.keys))
    for path in sorted(hand_ins.rglob("*")):  # Moodle gives each student a folder
        # macOS and Excel leave files of their own behind.
        if path.is_file() and not path.name.startswith((".", "~$")):
            paths[_owner(path.name, known)].append(path)
    outcomes = {
        number: _judge(key, paths.pop(plain(number), []))
        for number, key in tqdm(
            register.keys.items(), "Consegne", disable=None, leave=False
        )
    }
    strays = [path.relative_to(hand_ins).as_posix() for path in paths[""]]
    with files.replacing(folder / "voti.xlsx") as draft:
        _spreadsheet(register, outcomes, strays).save(draft)
    with files.replacing(folder / "giudizi") as draft:
        draft.mkdir()
        for number, outcome in outcomes.items():
            page = _page(number, register.keys[number], outcome)
            (draft / f"{number}.html").write_text(page, "utf-8", errors="replace")
    return outcomes, strays


def _owner(name: str, known: set[str]) -> str:
    """The student number that opens a name such as «0123_Rossi (1).csv», if any."""
    starts = [plain(name[: word.end()]) for word in re.finditer(r"[^\W_]+", name)]
    return next((start for start in reversed(starts) if start in known), "")


def _judge(key: Key, paths: list[Path]) -> Outcome:
    if not paths:
        return Outcome("Non consegnato.")
    tables = [path for path in paths if path.suffix.lower() in _TABLES]
    if len(tables) != 1:
        return Outcome(
            "Non valutabile: serve un solo file CSV o Excel, e trovo "
            f"{some([path.name for path in paths])}."
        )
    try:
        with warnings.catch_warnings(record=True, action="always") as caught:
            hand_in = read_hand_in(tables[0], key.ids)
        result = mark(key, hand_in.predictions, hand_in.claimed)
    except (ValueError, OSError) as error:
        return Outcome(f"Non valutabile: {error}")
    except Exception as error:  # whatever one file does, the others get their mark
        return Outcome(f"Non valutabile: non riesco a leggere il file ({error!r}).")
    doubts = "\n".join(str(w.message) for w in caught if w.category is TableWarning)
    status = "Valutato." if hand_in.notes else "Valutato, ma mancano le note."
    return Outcome(status, result, hand_in.notes, doubts)


def _spreadsheet(
    register: Register, outcomes: dict[str, Outcome], strays: list[str]
) -> Workbook:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Voti", "B2"

    def append(*cells: object) -> None:
        sheet.append(
            [
                ILLEGAL_CHARACTERS_RE.sub(" ", c) if isinstance(c, str) else c
                for c in cells
            ]
        )

    append(*_WIDTHS)
    for number, outcome in outcomes.items():
        total, details = None, list[float | None]([None] * 5)
        if result := outcome.result:
            errors = round(result.claimed, 2), round(result.error, 2)
            total, details = result.total, [*result.points, *errors]
        trap = TRAP_NAMES[register.keys[number].trap]
        texts = trap, outcome.notes, outcome.doubts
        append(number, register.names[number], total, outcome.status, *details, *texts)
    for name in strays:
        append(None, name, None, "Il nome del file non è una matricola dell'elenco.")
    for cell in (cell for row in sheet.iter_rows() for cell in row):
        if isinstance(cell.value, str):
            cell.data_type = "s"  # even if it begins with «=»
    for cell, width in zip(sheet[1], _WIDTHS.values(), strict=True):
        cell.font = Font(bold=True)
        sheet.column_dimensions[cell.column_letter].width = width
    return book


def _page(number: str, key: Key, outcome: Outcome) -> str:
    """With no mark the trap is not told, so that the student can hand in again."""
    paragraphs = [f"Matricola {number}."]
    paragraphs += feedback(key, outcome.result) if outcome.result else [outcome.status]
    if outcome.notes:
        paragraphs.append(f"Le tue note:\n{outcome.notes}")
    body = "\n".join(f"<p>{escape(text)}</p>" for text in paragraphs)
    return _PAGE.format(title=escape(STORIES[key.case].title), body=body)
