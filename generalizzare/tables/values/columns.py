"""Dare un tipo a ogni colonna: numeri, date, orari, vero o falso, testo."""

import re
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from generalizzare.tables.cells import Column
from generalizzare.tables.report import Log, quote, some
from generalizzare.tables.values.answers import open_class, ticked
from generalizzare.tables.values.dates import DATE_LIKE, Dates, is_date, parse_dates
from generalizzare.tables.values.missing import is_marker, markers, markers_in_text
from generalizzare.tables.values.numbers import SHORT_UNITS, Numbers, parse_numbers

_BOOLEANS = {"vero": True, "true": True, "falso": False, "false": False}
_SHARE = 0.8
_KINDS = {"i": "numeri", "u": "numeri", "f": "numeri", "M": "date", "m": "orari"}
_CODE = re.compile(r"[A-Z]{1,2}|\d+/?[a-z]|(?=.*\d)(?=.*[A-Z])[A-Z\d/ .-]+")


def parse(column: Column, always: bool) -> tuple[Numbers | None, Dates | None]:
    """Le letture possibili dei testi; None dove un campione le esclude."""
    seen = column.texts[column.counts() > 0]
    sample = [t for t in seen[:: len(seen) // 200 + 1] if not is_marker(t)]
    texts = np.array(sample, object)
    numeric = parse_numbers(texts, np.zeros(len(texts), bool)).valid().any()
    numbers = parse_numbers(column.texts, column.exact) if always or numeric else None
    dated = always or any(map(is_date, sample))
    return numbers, parse_dates(column.texts) if dated else None


def _spelling(text: str) -> object:
    """Ciò che resta uguale se un altro programma risalva `007` o `VERO`."""
    return _BOOLEANS.get(text.lower(), text.lstrip("0") if text.isdigit() else text)


@dataclass
class Typed:
    """Una colonna in lettura. Le maschere hanno un elemento per testo distinto."""

    name: str
    column: Column
    lines: np.ndarray
    log: Log
    numbers: Numbers | None = None
    dates: Dates | None = None
    like: pd.Series | None = None  # la stessa colonna in un'altra tabella
    kind: str = "testo"
    unit: str = ""

    def __post_init__(self) -> None:
        self.label = f"Colonna {quote(self.name)}"
        self.keep_text = f"text_columns={[self.name]!r}"  # da citare nei consigli
        self._counts = self.column.counts()
        self._marked = markers(self.column.texts)
        self._declared = self.column.texts == ""

    def classify(
        self, missing: Collection[str | float], as_text: bool, as_number: bool
    ) -> None:
        """Sceglie `kind`, e segna in `used` i testi che sono di quel tipo."""
        texts = self.column.texts
        for marker in missing:
            self._declared |= texts == str(marker).strip()
            if self.numbers is not None:
                exact = np.array([not isinstance(marker, str)])
                given = parse_numbers(np.array([str(marker)], object), exact)
                point, comma = (self.numbers.values(m) == given.values(m) for m in ".,")
                self._declared |= point & comma
        if as_text:
            self._marked = self._declared
        self.used: np.ndarray = (self._counts > 0) & ~self._marked & ~self._declared
        if as_text or (self.like is not None and self.like.dtype.kind not in _KINDS):
            return
        options = {}
        if self.dates is not None:
            options["date"] = self.dates.valid() & self.used
            options["orari"] = ~np.isnat(self.dates.times) & self.used
        if self.numbers is not None:
            valid = self.numbers.valid() & self.used
            # Una parola sconosciuta è un'unità solo se nessun numero ne è privo.
            bare = (self.numbers.units[valid] == "").any()
            doubtful = self.numbers.unusual & bare & ~self.numbers.exact
            if self.like is not None:  # lì si sa che cosa misura la colonna
                doubtful &= ~pd.Index(self.numbers.units).isin(SHORT_UNITS)
            options["numeri"] = valid & ~doubtful
        shares = {kind: self._counts[mask].sum() for kind, mask in options.items()}
        kind = max(shares, key=shares.__getitem__, default="testo")
        good, total = shares.get(kind, 0), self._counts[self.used].sum()
        if self.like is not None:
            kind, good = _KINDS[self.like.dtype.kind], total + 1
        if 2 * good < total or not good:
            self._report_unknown_dates()
            return
        free = self.like is None and not as_number
        if kind == "numeri" and free and self._are_answers(options[kind]):
            return
        if kind == "numeri" and not self._are_quantities(options[kind]):
            return
        if good >= _SHARE * total or good == total - 1 > 1:
            self.kind, self.used = kind, options[kind]
        else:
            self.unit = ""
            self._report(self.used & ~options[kind], kind, "La colonna resta testo")

    def note(self, message: str) -> None:
        self.log.note(f"{self.label}: {message}.")

    def warn(self, cause: str, *remedies: str, value: float | None = None) -> None:
        self.log.warn(
            f"{self.label}: {cause}", *remedies, column=self.name, value=value
        )

    def shows(self, mask: np.ndarray) -> str:
        """Il primo testo di `mask` tra quelli usati, citato; "" se non ce n'è."""
        found = self.column.texts[mask & self.used]
        return quote(found[0]) if len(found) else ""

    def old_values(self) -> np.ndarray:
        """I numeri della stessa colonna nell'altra tabella."""
        return np.array([]) if self.like is None else self.like.dropna().to_numpy(float)

    def _report_unknown_dates(self) -> None:
        sample = self.column.texts[self.used][:50]
        if len(sample) and all(map(DATE_LIKE.match, sample)):
            self.warn(
                f"sembrano date, ma non so leggere {quote(sample[0])} e resta testo",
                "Scrivile come 2024-03-25 17:30.",
                f"Oppure conferma con {self.keep_text}.",
            )

    def _are_answers(self, valid: np.ndarray) -> bool:
        texts = self.column.texts
        if example := ticked(texts[self.used]):
            self.warn(
                f"{quote(example)} sembra un elenco di risposte, quindi resta testo",
                f"Conferma con {self.keep_text} o, se sono numeri, usa "
                f"decimal={ ({self.name: ','})!r}.",
            )
        elif example := open_class(texts[valid], texts[self.used & ~valid]):
            self.warn(
                f"{quote(example)} è una risposta ma non un numero, quindi la colonna "
                "resta testo",
                f"Conferma con {self.keep_text} o scartala con "
                f"missing={[example[:80]]!r}.",
            )
        return bool(example)

    def _are_quantities(self, valid: np.ndarray) -> bool:
        assert self.numbers is not None
        codes, odd = self.numbers.code & valid, self.used & ~valid
        if self.numbers.plain[valid].all() and odd.sum() > 1:
            odd[odd] = [bool(_CODE.fullmatch(t)) for t in self.column.texts[odd]]
            if odd.sum() > 1 and self._counts[odd].sum() >= 0.01 * len(self.lines):
                codes |= odd
        if codes.any() and self.like is None:
            self.note(f"sono codici, come {self.shows(codes)}")
            return False
        units = set(self.numbers.units[valid & (self.numbers.values(".") != 0)])
        mixed = len(units - {""}) > 1 or ("" in units and units & {"%", "‰"})
        if mixed and self.like is None:
            listed = some([quote(u) if u else "nessuna" for u in sorted(units)])
            self.warn(
                f"mescola unità diverse ({listed}), quindi resta testo",
                "Uniformale nel file.",
                f"Oppure conferma con {self.keep_text}.",
            )
            return False
        self.unit = max(units, default="")
        return True

    def _report(self, bad: np.ndarray, kind: str, outcome: str) -> None:
        if len(rows := np.flatnonzero(bad[self.column.codes])):
            texts = self.column.texts[self.column.codes[rows]]
            self.log.unread(self.lines[rows], self.name, texts)
            self.warn(
                f"celle che non sono {kind}: {len(rows)}, a cominciare da "
                f"{quote(texts[0])} alla riga {self.lines[rows[0]]}. {outcome}",
                f"Usa missing={[texts[0][:80]]!r} o {self.keep_text}.",
            )

    def _describe(self, kind: str, absent: np.ndarray) -> None:
        message = kind
        if self.unit:
            message += f", senza l'unità {quote(self.unit)} e nella stessa scala"
        if count := self._counts[absent].sum():
            written = sorted(set(self.column.texts[absent & (self._counts > 0)]))
            listed = ", ".join(quote(t) if t else "celle vuote" for t in written)
            message += f"; valori mancanti: {count} ({listed})"
        self.note(message)

    def convert(self, values: np.ndarray) -> pd.Series:
        """La colonna, dato il valore di ogni testo distinto."""
        absent = self._marked | self._declared
        good = self.used & ~pd.isna(values)
        self._report(~good & ~absent, self.kind, "Le ho lette come mancanti")
        self._describe(self.kind, absent)
        return pd.Series(values).where(good).take(self.column.codes)

    def _in_old_spelling(self) -> np.ndarray:
        """I testi, con `184` e `TRUE` scritti `00184` e `VERO` se prima erano così."""
        assert self.like is not None
        known = dict.fromkeys(t for t in self.like.unique() if isinstance(t, str))
        old = {_spelling(text): text for text in known}
        texts = self.column.texts
        return np.array(
            [t if t in known else old.get(_spelling(t), t) for t in texts], object
        )

    def as_text(self, booleans: bool) -> pd.Series:
        texts, present = self.column.texts, self._counts > 0
        if self.like is None:
            seen = present & ~self._declared
            absent = markers_in_text(self.name, texts, self._marked, seen, self.log)
        else:
            absent = self._marked & ~pd.Index(texts).isin(self.like)
            texts = self._in_old_spelling()
            booleans = booleans and self.like.dtype.kind == "b"
        absent |= self._declared
        if not (present & ~absent).any():
            self._describe("nessun valore", absent)
            return pd.Series(np.full(len(self.lines), np.nan))
        written = texts[present if self.like is None else present & ~absent]
        if booleans and all(text.lower() in _BOOLEANS for text in written):
            self._describe("vero o falso", absent)
            values = [_BOOLEANS.get(text.lower(), np.nan) for text in texts]
            return pd.Series(values).take(self.column.codes).infer_objects()
        self._describe("testo", absent)
        return pd.Series(texts).mask(absent).take(self.column.codes)
