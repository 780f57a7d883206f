"""Marking a folder of hand-ins into a spreadsheet and a page for each student."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from hashlib import sha256
from html import escape
from itertools import combinations_with_replacement, count
from pathlib import Path

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from tqdm import tqdm

from generalizzare import files
from generalizzare.errors import BookError
from generalizzare.tables import some
from generalizzare.teaching.cases.assigning import Register
from generalizzare.teaching.cases.marking import TRAP_NAMES, Key, Mark, feedback, mark
from generalizzare.teaching.cases.reading import plain, read_hand_in, without_arguments
from generalizzare.teaching.cases.stories import STORIES

_TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
# Moodle names a file or a folder «who_its own number_assignsubmission_file_…».
_MOODLE = re.compile(r"(?:_\d+)?_assignsubmission_")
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


def grade(folder: Path, hand_ins: Path) -> tuple[dict[str, Outcome], list[str], Path]:
    """Write the marks. Returns them, the files that are nobody's, and the sheet."""
    register = Register.load(folder)
    if not hand_ins.is_dir():
        raise BookError(f"{hand_ins}: non trovo questa cartella.")
    paths, known = defaultdict(list), set(map(plain, register.keys))
    for path in sorted(hand_ins.rglob("*")):  # Moodle gives each student a folder
        # macOS and Excel leave files of their own behind.
        if path.is_file() and not path.name.startswith((".", "~$")):
            name = path.relative_to(hand_ins).as_posix()
            paths[_owner(name, known)].append(name)
    outcomes = {
        number: _judge(key, hand_ins, paths[plain(number)])
        for number, key in tqdm(
            register.keys.items(), "Consegne", disable=None, leave=False
        )
    }
    strays = paths[None]
    sheet = _save(_spreadsheet(register, outcomes, strays), folder)
    with files.replacing(folder / "giudizi") as draft:
        draft.mkdir()
        for number, outcome in outcomes.items():
            page = _page(number, register.keys[number], outcome)
            (draft / f"{number}.html").write_text(page, "utf-8", errors="replace")
    return outcomes, strays, sheet


def _owner(name: str, known: set[str]) -> str | None:
    """The one student number in a path, or in the part that says who sent it to Moodle.

    Only the longest count: «caso1/0123 (2).csv» is not from students 1 and 2. The
    content never does, or a copied file would be taken for its author's.
    """
    for part in _MOODLE.split(name):
        words = combinations_with_replacement(re.finditer(r"\d+|[^\W\d_]+", part), 2)
        spans = (part[first.start() : last.end()] for first, last in words)
        if found := [span for span in spans if plain(span) in known]:
            longest = max(map(len, found))
            owners = {plain(span) for span in found if len(span) == longest}
            return owners.pop() if len(owners) == 1 else None
    return None


def _judge(key: Key, hand_ins: Path, names: list[str]) -> Outcome:
    """One answer among a student's files is enough, unless another differs from it."""
    if not names:
        return Outcome("Non consegnato.")
    tried = {name: _judge_file(key, hand_ins / name) for name in names}
    marked = {name: o.result for name, o in tried.items() if o.result}
    if not marked:
        causes = (f"{name}: {outcome.status}" for name, outcome in tried.items())
        return Outcome(f"Non valutabile. {' '.join(causes)}")
    if len({(round(m.error, 2), round(m.claimed, 2)) for m in marked.values()}) > 1:
        return Outcome(
            f"Non valutabile. Le risposte in {some(list(marked))} sono diverse: serve "
            "un solo file."
        )
    outcome = tried.pop(max(marked, key=lambda name: len(tried[name].notes)))
    if not tried:
        return outcome
    others = f"Altri file, non usati: {some(list(tried))}."
    return replace(outcome, doubts=f"{outcome.doubts}\n{others}".strip())


def _judge_file(key: Key, path: Path) -> Outcome:
    if path.suffix.lower() not in _TABLES:
        return Outcome("non è un file CSV o Excel.")
    try:
        hand_in = read_hand_in(path, key.ids, STORIES[key.case].unit)
        result = mark(key, hand_in.predictions, hand_in.claimed)
    except (ValueError, OSError) as error:
        return Outcome(without_arguments(error))
    except Exception as error:  # whatever one file does, the others get their mark
        return Outcome(f"non riesco a leggere il file ({error!r}).")
    status = "Valutato." if hand_in.notes else "Valutato, ma mancano le note."
    return Outcome(status, result, hand_in.notes, "\n".join(hand_in.doubts))


def _save(book: Workbook, folder: Path) -> Path:
    """Over the last sheet if it is still as it was written, or else beside it."""
    receipt = folder / ".voti.sha256"
    ours = receipt.read_bytes() if receipt.exists() else None
    paths = (folder / f"voti{f'-{n}' * (n > 1)}.xlsx" for n in count(1))
    path = next(p for p in paths if not p.exists() or _digest(p) == ours)
    with files.replacing(path) as draft:
        book.save(draft)
    files.write(receipt, _digest(path))
    return path


def _digest(path: Path) -> bytes:
    return sha256(path.read_bytes()).hexdigest().encode()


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
        append(None, name, None, "Rinominalo con una matricola dell'elenco, una sola.")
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
