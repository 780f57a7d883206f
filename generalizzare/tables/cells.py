"""Le celle del file per colonne, con ogni testo distinto conservato una volta sola."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count, islice, zip_longest
from typing import Any

import numpy as np
import pandas as pd

MAX_COLUMNS = 20_000
MAX_CELLS = 100_000_000
# Precede i numeri che un xlsx conserva come tali: il loro punto è sempre decimale.
EXACT = "\0"
_ODD = str.maketrans("\xa0\u202f\r", "  \n", EXACT + "\u200b\ufeff")

# Così si impedisce a Excel di togliere gli zeri (="007") o di vedere formule ('-3).
_GUARD = re.compile(r"""\A(?:="(.*)"\Z|'(?=[-+=@]))""")

Record = tuple[int, Sequence[str]]


class Message:
    """La causa di un errore o di un avviso, e le frasi che dicono che cosa farci."""

    cause: str
    remedies: tuple[str, ...]

    @property
    def advice(self) -> str:
        """Tutti i rimedi."""
        return " ".join(self.remedies)

    @property
    def without_arguments(self) -> str:
        """Il messaggio per chi può correggere il file, ma non chiama `read_table`."""
        return " ".join([f"{self.cause}.", *(r for r in self.remedies if "=" not in r)])


class Refusal(Message, ValueError):
    """Un errore già scritto per il lettore."""

    def __init__(self, cause: str, *remedies: str) -> None:
        super().__init__(cause, *remedies)
        self.cause, self.remedies = cause, remedies

    def __str__(self) -> str:
        return f"{self.cause}. {self.advice}".rstrip()


class Shown(str):
    """Il testo di una cella a cui un foglio di calcolo dà anche valore e formato."""

    value: object
    style: str


@dataclass(frozen=True)
class Column:
    """La cella `i` contiene `texts[codes[i]]`; `exact` segna i numeri di un xlsx.

    `raw` sono gli stessi testi com'erano nel file, prima di ogni pulizia, e `heading`
    è la cella che dà il nome alla colonna, se c'è un'intestazione. `unit` è l'unità
    di misura scritta sotto il nome.
    """

    position: int
    codes: np.ndarray
    texts: np.ndarray
    exact: np.ndarray
    raw: list[str]
    heading: object = None
    unit: str = ""

    def filled(self) -> np.ndarray:
        return (self.texts != "")[self.codes]

    def is_empty(self) -> bool:
        return not any(text.strip(",; ") for text in self.texts[self.counts() > 0])

    def written(self, rows: int | slice = slice(None)) -> Any:
        """Le celle di `rows` com'erano nel file: testi, o valori di un foglio."""
        values = [text.value if isinstance(text, Shown) else text for text in self.raw]
        return np.array(values, object)[self.codes[rows]]

    def styles(self) -> np.ndarray:
        """Il formato di Excel di ogni cella; None per i testi e per quello generico."""
        styles = [getattr(text, "style", "General") for text in self.raw]
        own = [None if style == "General" else style for style in styles]
        return np.array(own, object)[self.codes]

    def counts(self) -> np.ndarray:
        return np.bincount(self.codes, minlength=len(self.texts))


@dataclass(frozen=True)
class Grid:
    """Le colonne e, per ogni riga, il suo numero nel file e quanti campi aveva."""

    columns: list[Column]
    lines: np.ndarray
    widths: np.ndarray

    def row(self, index: int) -> list[str]:
        return [column.texts[column.codes[index]] for column in self.columns]

    def text(self, index: int) -> str:
        return " | ".join(filter(None, self.row(index)))

    def take(self, rows: np.ndarray | slice) -> "Grid":
        columns = [replace(c, codes=c.codes[rows]) for c in self.columns]
        return Grid(columns, self.lines[rows], self.widths[rows])


def _column(position: int, parts: list[np.ndarray], raw: list[str]) -> Column:
    texts = list(map(str.strip, raw))
    everything, exact = "".join(texts), np.zeros(len(raw), bool)
    if any(chr(odd) in everything for odd in _ODD):
        exact = np.array([text[:1] == EXACT for text in raw])
        texts = [text.replace("\r\n", "\n").translate(_ODD).strip() for text in texts]
    if not unicodedata.is_normalized("NFC", everything):
        texts = [unicodedata.normalize("NFC", text) for text in texts]
    if '="' in everything or "'" in everything:
        texts = [_GUARD.sub(r"\1", text) for text in texts]
    return Column(position, np.concatenate(parts), np.array(texts, object), exact, raw)


def _not_too_wide(records: Iterator[Record], most: int) -> Iterator[Record]:
    for line, row in records:
        if (width := sum(map(bool, row))) > most:
            raise Refusal(f"Le colonne sono {width}: il limite è {most} colonne")
        yield line, row


def collect(records: Iterator[Record], max_columns: int) -> Grid:
    """Dispone in colonne le righe, date come (numero di riga, campi)."""
    records = chain(_not_too_wide(islice(records, 30), max_columns), records)
    known: list[defaultdict[str, int]] = []
    parts: list[list[np.ndarray]] = []
    lines, widths, total = [], [], 0
    while chunk := list(islice(records, 500)):
        numbers, rows = zip(*chunk, strict=True)
        lines.append(np.array(numbers))
        widths.append(np.fromiter(map(len, rows), np.int32))
        width = max(len(known), int(widths[-1].max()))
        if width > MAX_COLUMNS or width * (total + len(rows)) > MAX_CELLS:
            raise Refusal(
                f"La tabella è troppo grande: il limite è {MAX_COLUMNS} colonne e "
                f"{MAX_CELLS // 10**6} milioni di celle, comprese quelle vuote"
            )
        while len(known) < width:
            known.append(defaultdict(count(1).__next__, {"": 0}))
            parts.append([np.zeros(total, np.int32)])
        columns = zip_longest(*rows, fillvalue="")
        for codes, part in zip(known, parts, strict=True):
            cells = next(columns, None) or [""] * len(rows)
            part.append(np.fromiter(map(codes.__getitem__, cells), np.int32))
        total += len(rows)
    if not known:
        raise Refusal("Il file è vuoto")
    built = [_column(j + 1, parts.pop(0), list(known.pop(0))) for j in range(width)]
    return Grid(built, np.concatenate(lines), np.concatenate(widths))


def superscripts(text: str) -> str:
    return text.replace("m2", "m²").replace("m3", "m³")


def by_shape(texts: np.ndarray, digits: bytes) -> Iterator[tuple[str, np.ndarray]]:
    """Raggruppa i testi che diventano uguali sostituendo 0123456789 con `digits`.

    Un milione di importi ha poche forme: basta analizzare quelle.
    """
    table = bytes.maketrans(b"0123456789", digits)
    shapes = superscripts("\0".join(texts)).encode().translate(table).decode()
    codes, distinct = pd.factorize(np.array(shapes.split("\0")[: len(texts)], object))
    groups = np.split(np.argsort(codes, kind="stable"), np.bincount(codes).cumsum())
    return zip(distinct, groups[:-1], strict=True)
