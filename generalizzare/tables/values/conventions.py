"""Che cosa vogliono dire `1.644` e `01/02/2024`: le prove, in ordine di forza."""

import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import compress

import numpy as np
import pandas as pd

from generalizzare.tables.report import quote
from generalizzare.tables.values.columns import Typed
from generalizzare.tables.values.dates import PIVOT, Dates
from generalizzare.tables.values.numbers import OTHER, Numbers
from generalizzare.tables.values.units import distance

_NAMES = {".": "il punto", ",": "la virgola"}
_MONEY = ("€", "$", "£", "¥", "usd", "chf", "gbp")


def _price_mark(column: Typed, numbers: Numbers) -> str | None:
    """Un prezzo non ha tre decimali, a meno che sia piccolo come quello di un litro."""
    doubtful = numbers.ambiguous() & column.used
    if column.unit not in _MONEY or not doubtful.any():
        return None
    seen = "." if "." in column.column.texts[np.argmax(doubtful)] else ","
    large = abs(numbers.values(seen)[doubtful]).max() >= 3
    return OTHER[seen] if large or numbers.last_zero[doubtful].all() else None


def _date_styles(column: Typed) -> set[str]:
    """Come sono scritti giorno e mese: `01/`, `1/`, `01-`… Cambia con la lingua."""
    text = "\n".join(column.column.texts[column.used][:1000])
    found = re.findall(r"(?m)(?:^|(?<=^\d\D)|(?<=^\d\d\D))(0?)\d([-/.])", text)
    return {zero + mark for zero, mark in found}


def _report_swapped_cells(column: Typed, proof: str) -> None:
    """Un foglio in un'altra lingua converte, a rovescio, solo i giorni fino al 12."""
    values = (getattr(t, "value", t) for t in compress(column.column.raw, column.used))
    cells = [value for value in values if isinstance(value, datetime.date)]
    if all(c.day <= 12 for c in cells) and any(c.day != c.month for c in cells):
        column.warn(
            "nelle celle di tipo data giorno e mese sembrano scambiati, perché nessun "
            f"giorno supera il 12 e date come {proof} sono rimaste testo. Succede "
            "quando Excel apre date scritte in un'altra lingua. Le ho lette come sono",
            "Usa il file originale, o correggile nel foglio.",
        )


@dataclass
class Conventions:
    """Ciò che è stato indicato, ciò che il file dimostra e ciò che si è scelto.

    Per confrontarvi le righe nuove ricorda, colonna per colonna, l'unità dei numeri
    (`units`), se le date hanno un fuso (`zoned`) e un orario d'esempio (`clocks`).
    """

    decimal: str | Mapping[str, str] | None = None
    day_first: bool | None = None
    separator: str | None = None
    customary: str = ","
    marks: set[str] = field(default_factory=set)
    orders: set[bool] = field(default_factory=set)
    chosen_marks: dict[str, str] = field(default_factory=dict)
    chosen_orders: dict[str, bool] = field(default_factory=dict)
    date_styles: set[str] = field(default_factory=set)
    units: dict[str, str] = field(default_factory=dict)
    zoned: dict[str, bool] = field(default_factory=dict)
    clocks: dict[str, str] = field(default_factory=dict)
    saved_otherwise: bool = False

    def survey(self, columns: list[Typed], earlier: "Conventions | None") -> None:
        """Raccoglie le prove; quelle di un altro file valgono se è salvato uguale."""
        for column in columns:
            if column.kind == "numeri" and column.numbers is not None:
                self.marks |= {m for m in OTHER if column.shows(column.numbers.only(m))}
                self.customary = _price_mark(column, column.numbers) or self.customary
            if column.kind == "date" and (dates := column.dates) is not None:
                self.orders |= {o for o in (True, False) if column.shows(dates.only(o))}
                self.date_styles |= _date_styles(column)
        if earlier:
            marks = earlier.marks | {*earlier.chosen_marks.values()}
            self.saved_otherwise = self.separator != earlier.separator or bool(
                (marks and self.marks - marks)
                or (earlier.date_styles and self.date_styles - earlier.date_styles)
            )
        if earlier and not self.saved_otherwise:
            self.marks = self.marks or earlier.marks
            self.chosen_marks |= earlier.chosen_marks
            if self.orders <= {*earlier.chosen_orders.values()}:
                self.chosen_orders |= earlier.chosen_orders

    def usual_mark(self) -> str:
        """Il separatore decimale della maggior parte delle colonne."""
        chosen = list(self.chosen_marks.values())
        return max(sorted(chosen), key=chosen.count, default=self.customary)

    def mark(self, column: Typed, numbers: Numbers) -> str:
        """Il separatore decimale di una colonna; avverte se le prove non bastano."""
        name, used = column.name, column.used
        own = {mark for mark in OTHER if column.shows(numbers.only(mark))}
        doubtful = np.flatnonzero(numbers.ambiguous() & used)
        if not len(doubtful):
            if len(own) == 2:
                column.warn("usa ora il punto, ora la virgola")
            elif own:
                column.note(f"{_NAMES[min(own)]} separa i decimali")
                self.chosen_marks[name] = min(own)
            return min(own, default=self.customary)

        example = column.column.texts[doubtful[0]]
        seen = "." if "." in example else ","
        whole = np.abs(numbers.readings["."][numbers.plain & used & ~numbers.exact])
        # Chi scrive 1.120 per 1,12 scriverebbe 462.000, non 462.
        grouped = numbers.last_zero[doubtful].any() and (whole > 0).sum() > 1
        grouped = grouped and whole.max() < 1000 and (whole[whole < 999] >= 100).any()
        gaps = {
            m: distance(numbers.values(m)[used], column.old_values()) for m in OTHER
        }
        for_file, sure = self.decimal if isinstance(self.decimal, str) else None, True
        if isinstance(self.decimal, Mapping) and name in self.decimal:
            mark, why = self.decimal[name], "come indicato"
        elif len(own) == 1:
            mark, why = min(own), f"lo mostra {column.shows(numbers.only(min(own)))}"
            sure = for_file == mark if for_file else not (grouped and mark == seen)
        elif for_file:
            mark, why = for_file, "come indicato"
        elif own:
            mark, why, sure = self.customary, "ma la colonna mescola i due usi", False
        elif name in self.chosen_marks:
            mark, why = self.chosen_marks[name], "come nell'altra tabella"
        elif grouped:
            mark, why = OTHER[seen], "i valori sotto il migliaio non hanno decimali"
            sure = self.marks != {seen}
        elif self.marks != {OTHER[seen]} and _price_mark(column, numbers):
            mark, why, sure = OTHER[seen], "un prezzo non ha tre decimali", False
        elif len(self.marks) == 1:
            mark, why = min(self.marks), "come nelle altre colonne"
            # Tre decimali sono insoliti in un prezzo, o accanto a numeri interi.
            sure = mark != seen or not (whole.any() or column.unit)
        elif gaps["."] != gaps[","]:
            mark, sure = min(gaps, key=gaps.__getitem__), False
            why = "così i valori somigliano a quelli dell'altra tabella"
        elif len(whole) > 1 and np.median(whole) >= 100:
            mark, why, sure = OTHER[seen], "gli altri valori superano il 100", False
        else:
            mark, why, sure = self.customary, "ma nel file non c'è una prova", False
        value = f"{numbers.values(mark)[doubtful[0]]:.15g}".replace(".", ",")
        said = f"{_NAMES[mark]} separa i decimali ({why}), quindi {quote(example)} "
        if sure:
            column.note(f"{said}vale {value}")
        else:
            column.warn(
                f"{said}vale {value}. È ambiguo",
                f"Conferma con decimal={ ({name: mark})!r} o correggi con "
                f"decimal={ ({name: OTHER[mark]})!r}.",
            )
        self.chosen_marks[name] = mark
        return mark

    def _swapped(self, column: Typed, dates: Dates) -> bool:
        """Se, nell'ordine della prima tabella, dei giorni diventano mesi diversi.

        È l'unica traccia di uno scambio in un file che per il resto è salvato uguale.
        """
        if column.like is None or column.like.dt.day.nunique() == 1:
            return False
        read = dates.readings[self.chosen_orders[column.name]][column.used]
        new = pd.Series(read).dt
        return bool(new.day.nunique() == 1 and new.month.nunique() > 2)

    def order(self, column: Typed, dates: Dates) -> bool:
        """Il giorno viene prima del mese? Avverte se le prove non bastano."""
        name = column.name
        if column.shows(dates.short_year):
            column.warn(
                f"ho messo gli anni di due cifre tra il {1900 + PIVOT} e il "
                f"{1999 + PIVOT}",
                "Se è sbagliato, scrivili nel file con quattro cifre.",
                f"Oppure tieni il testo con {column.keep_text}.",
            )
        if not (example := column.shows(dates.readings[True] != dates.readings[False])):
            return True
        own = {order for order in (True, False) if column.shows(dates.only(order))}
        if proof := column.shows(dates.only(True) | dates.only(False)):
            _report_swapped_cells(column, proof)
        if self.day_first is not None:
            order, why = self.day_first, "come indicato"
        elif len(own) == 1:
            order, why = min(own), f"lo mostra {proof}"
        elif (
            not own and name in self.chosen_orders and not self._swapped(column, dates)
        ):
            order, why = self.chosen_orders[name], "come nell'altra tabella"
        elif not own and len(self.orders) == 1:
            order, why = min(self.orders), "come suggeriscono le altre colonne"
        else:
            doubt = "la colonna mescola i due usi" if own else "è ambiguo"
            if self.saved_otherwise:
                doubt += ", e il file è salvato diversamente dal primo"
            column.warn(
                f"in date come {example} ho letto prima il giorno e poi il mese, ma "
                + doubt,
                "Conferma con day_first=True o correggi con day_first=False.",
            )
            return True
        first = "il giorno precede il mese" if order else "il mese precede il giorno"
        column.note(f"{first} ({why})")
        self.chosen_orders[name] = order
        return order
