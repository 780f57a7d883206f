"""The list of students and their hand-ins, as people save them."""

import re
import warnings
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from generalizzare.tables import (
    Refusal,
    TableWarning,
    as_written,
    quote,
    read_table,
    some,
    table_report,
)

FORM = ("id", "previsione", "errore_atteso", "note")
_LARGEST_HAND_IN = 5_000_000  # bytes
# Not «immatricolazione». The second pattern counts only where the first finds nothing.
_NUMBER_HEADINGS = r"(?i)matr(icol[ae])?(?![a-z])", r"(?i)identificativo|id number"
_NAME_HEADING = re.compile(r"nom[ei]|name|^studente$", re.IGNORECASE)
# It becomes the name of a folder. The digit tells it from a heading or a surname.
_NUMBER = re.compile(r"(?=.*\d)[A-Z0-9][A-Z0-9_-]{0,39}", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class HandIn:
    """`predictions` follow the order of the new rows; NaN where one is unreadable."""

    predictions: list[float]
    claimed: float
    notes: str
    doubts: list[str]


def read_roster(path: Path) -> dict[str, str]:
    """Each student's name, which may be empty, by student number."""
    headings = _headings(path)
    found = ([n for n in headings if re.search(p, n)] for p in _NUMBER_HEADINGS)
    headed = next(filter(None, found), [])
    if len(headed) > 1:
        raise ValueError(
            f"non so quale colonna usare tra {some([quote(n) for n in headed])}: "
            "togli o rinomina le altre."
        )
    names = [n for n in headings if _NAME_HEADING.search(n) and n not in headed]
    header = None if headed else False  # with no heading, the first line is a student
    as_text = _headings(path, header)
    with warnings.catch_warnings(action="ignore", category=TableWarning):
        table = read_table(path, header=header, totals=False, text_columns=as_text)
    for doubt in table_report(table).warnings:
        warnings.warn(doubt.without_arguments, TableWarning, stacklevel=2)
    table = _texts(table)
    if not headed:
        names = []
        headed = [n for n in table if all(map(_NUMBER.fullmatch, _numbers(table[n])))]
        if len(headed) != 1:
            raise ValueError("scrivi «matricola» in cima alla colonna delle matricole.")
    has_number = table[headed[0]] != ""  # Moodle lists the teachers too
    for row in table[~has_number].to_numpy():
        who = quote(" ".join(filter(None, row)))
        warnings.warn(f"Ho saltato {who}: manca la matricola.", stacklevel=2)
    table = table[has_number]
    numbers = _numbers(table[headed[0]])
    if wrong := [n for n in numbers if not _NUMBER.fullmatch(n)]:
        raise ValueError(
            f"matricole non valide: {some([quote(n) for n in wrong])}. Servono "
            "solo lettere, cifre e trattini, con almeno una cifra."
        )
    counts = Counter(map(plain, numbers))
    if repeated := [n for n in dict.fromkeys(numbers) if counts[plain(n)] > 1]:
        raise ValueError(f"matricole ripetute: {some([quote(n) for n in repeated])}.")
    full_names = (" ".join(parts).strip() for parts in table[names].to_numpy())
    return dict(zip(numbers, full_names, strict=True))


def plain(number: str) -> str:
    """A student number without what a spreadsheet or a file system may change."""
    return number.strip().casefold().lstrip("0")


def without_arguments(error: Exception) -> str:
    """An error's message, with no advice that needs Python."""
    return error.without_arguments if isinstance(error, Refusal) else str(error)


def read_hand_in(path: Path, ids: list[str], unit: str) -> HandIn:
    """Raises a `ValueError` that says what is wrong with the file."""
    if path.stat().st_size > _LARGEST_HAND_IN:
        raise ValueError("il file supera i 5 MB.")
    # With `like`, no row is dropped, and a column of numbers is read as numbers.
    like = pd.DataFrame({"previsione": [float("nan")], "errore_atteso": [float("nan")]})
    with warnings.catch_warnings(action="ignore", category=TableWarning):
        table = read_table(path, like=like, totals=False, max_columns=2000)
    # The ids will prove that no quote swallowed a row, and the right unit is no doubt.
    idle = "controlla le virgolette", f"è in {quote(unit)}"
    doubts = [
        doubt.without_arguments.replace("nella prima tabella", "nel modulo")
        for doubt in table_report(table).warnings
        if not any(words in doubt for words in idle)
    ]
    written = _texts(as_written(table)).rename(columns=_heading)
    table = table.rename(columns=_heading)
    if missing := [name for name in FORM[:3] if list(written).count(name) != 1]:
        raise ValueError(
            f"serve una colonna, e una sola, di nome {quote(missing[0])}. Le colonne "
            f"del file sono: {some([quote(name) for name in written])}."
        )
    found = pd.Index(written["id"].str.upper())
    if not found.isin(ids).any():
        raise ValueError("gli id non sono quelli assegnati a questa matricola.")
    if absent := sorted(set(ids).difference(found)):
        raise ValueError(f"righe mancanti ({len(absent)}): {some(absent)}.")
    rows = pd.Series(table.index, found)[ids]
    if len(rows) > len(ids):
        raise ValueError(f"l'id {rows.index[rows.index.duplicated()][0]} è ripetuto.")
    numbers = table.reindex(columns=FORM[1:3]).apply(pd.to_numeric, errors="coerce")
    if numbers["previsione"].isna().all():
        raise ValueError("la colonna «previsione» non contiene numeri.")
    claims = numbers["errore_atteso"].dropna().unique()
    if len(claims) != 1:
        raise ValueError(
            f"in «errore_atteso» serve un numero solo, e ne trovo {len(claims)}."
        )
    cells = written.loc[:, written.columns == "note"].to_numpy().ravel()
    notes = [note for note in dict.fromkeys(cells) if note not in ("", "NA")]
    if digits := next(filter(str.isdigit, notes), None):
        raise ValueError(
            f"in «note» c'è il numero {digits}: forse una virgola decimale ha spezzato "
            "una cella in due. Scrivi i decimali con il punto."
        )
    predictions = numbers["previsione"][rows].tolist()
    return HandIn(predictions, float(claims[0]), "\n".join(notes), doubts)


def _heading(name: str) -> str:
    return name.strip().lower().replace(" ", "_")


def _headings(path: Path, header: int | None = None) -> list[str]:
    with warnings.catch_warnings(action="ignore", category=TableWarning):
        return list(read_table(path, header=header, totals=False))


def _texts(table: pd.DataFrame) -> pd.DataFrame:
    return table.astype(object).map(lambda c: "" if pd.isna(c) else str(c).strip())


def _numbers(column: pd.Series) -> list[str]:
    """Some universities write N46/001234, which cannot name a file."""
    return [number.replace("/", "-") for number in column]
