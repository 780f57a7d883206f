"""Il resoconto di una lettura: decisioni, dubbi e celle non lette."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from html import escape
from typing import Any

import pandas as pd

from generalizzare.tables.cells import Column, Message

KEY = "lettura"
_SHOWN = 20


class TableWarning(UserWarning):
    """La tabella è stata letta, ma qualcosa va controllato."""


class Doubt(Message, str):
    """Un avviso già scritto per il lettore.

    `column` è la colonna di cui parla, se è una sola; `value` il numero che lì è stato
    tenuto, ma può indicare un dato mancante.
    """

    column: str | None
    value: float | None


def quote(text: str) -> str:
    """Un testo del file dentro un messaggio: breve, senza caratteri di controllo."""
    short = text if len(text) <= 80 else text[:79] + "…"
    return "«" + "".join(c if c.isprintable() else " " for c in short) + "»"


def some(items: Sequence[Any]) -> str:
    """I primi elementi di un elenco, e quanti ne restano."""
    first = ", ".join(str(item) for item in items[: 9 if len(items) == 9 else 8])
    return first if len(items) <= 9 else f"{first} e altre {len(items) - 8}"


def listed(names: Iterable[object]) -> str:
    """I primi nomi di un elenco, tra virgolette."""
    return some([quote(str(name)) for name in names])


def check_name(argument: str, name: object, names: Collection[object]) -> None:
    """Rifiuta una colonna che non è tra le `names`, e suggerisce la più simile."""
    if name not in names:
        spellings = {str(other).casefold(): str(other) for other in names}
        near = get_close_matches(str(name).casefold(), spellings, n=1)
        hint = f" Forse intendevi {quote(spellings[near[0]])}?" if near else ""
        raise ValueError(
            f"{argument}: la colonna {quote(str(name))} non esiste.{hint} "
            f"Le colonne sono {listed(names)}."
        )


def which_rows(lines: Iterable[int]) -> str:
    """Uno o più numeri di riga, scritti in modo che non sembrino un conteggio."""
    rows = list(lines)
    return f"{'riga' if len(rows) == 1 else 'righe'} {some(rows)}"


@dataclass(frozen=True, eq=False, repr=False)
class TableReport:
    """Che cosa ha fatto `read_table`; in un notebook si mostra da sé.

    `decisions` sono le scelte fatte, `warnings` quelle da controllare; `unread` ha
    una riga per ogni cella non letta, con le colonne `riga`, `colonna` e `testo`.
    `separator` divide i campi (None in un foglio di calcolo o con una colonna sola)
    e `decimal` i decimali. `units` dà l'unità di misura delle colonne che ne avevano
    una accanto ai numeri.
    """

    decisions: tuple[str, ...]
    warnings: tuple[Doubt, ...]
    unread: pd.DataFrame
    separator: str | None
    decimal: str
    units: dict[str, str]

    @property
    def sentinels(self) -> dict[str, tuple[str | None, float]]:
        """La colonna e il valore di ogni avviso su un numero tenuto, come -999."""
        return {d: (d.column, d.value) for d in self.warnings if d.value is not None}

    def _sections(self) -> list[tuple[str, Sequence[str]]]:
        cells = [
            f"Riga {line}, colonna {quote(name)}: {quote(text)}"
            for line, name, text in self.unread.head(_SHOWN).to_numpy()
        ]
        if len(self.unread) > _SHOWN:
            cells.append(f"Sono {len(self.unread)} in tutto: le trovi in .unread.")
        titles = ("Da controllare", "Celle non lette", "Decisioni prese")
        sections = zip(titles, (self.warnings, cells, self.decisions), strict=True)
        return [(title, items) for title, items in sections if items]

    def __repr__(self) -> str:
        return "\n\n".join("\n- ".join([t, *items]) for t, items in self._sections())

    def _repr_html_(self) -> str:
        body = "".join(
            f"<p><strong>{title}</strong></p><ul>"
            + "".join(f"<li>{escape(item)}</li>" for item in items)
            + "</ul>"
            for title, items in self._sections()
        )
        # Le due classi impediscono a MathJax di prendere i dollari per formule.
        return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'


class _Label(str):
    """Porta il resoconto in `attrs`, che pandas copia a ogni operazione.

    Copiarla non costa nulla; è una stringa perché `to_parquet` salva `attrs` in JSON.
    """

    report: TableReport
    conventions: Any
    descriptions: list[set[str]]
    unnamed: list[str]
    cells: dict[str, Column]

    def __getstate__(self) -> dict[str, Any]:
        # Chi salva alcune colonne con pickle non deve portarsi dietro tutto il file.
        return vars(self) | {"cells": {}}

    def __deepcopy__(self, memo: dict[int, Any]) -> "_Label":
        return self


@dataclass
class Log:
    """Raccoglie il resoconto durante la lettura."""

    decisions: list[str] = field(default_factory=list)
    warnings: list[Doubt] = field(default_factory=list)
    cells: list[tuple[int, str, str]] = field(default_factory=list)
    # Le righe tolte sotto i nomi: in un file di righe nuove si riconoscono da queste.
    descriptions: list[set[str]] = field(default_factory=list)
    # I nomi dati alle colonne che non ne hanno: le righe nuove li ereditano in ordine.
    unnamed: list[str] = field(default_factory=list)

    def note(self, message: str) -> None:
        self.decisions.append(message)

    def warn(
        self,
        cause: str,
        *remedies: str,
        column: str | None = None,
        value: float | None = None,
    ) -> None:
        doubt = Doubt(" ".join([f"{cause}.", *remedies]))
        vars(doubt).update(cause=cause, remedies=remedies, column=column, value=value)
        self.warnings.append(doubt)

    def unread(self, lines: Iterable[int], name: str, texts: Iterable[str]) -> None:
        self.cells += [(int(i), name, t) for i, t in zip(lines, texts, strict=True)]

    def attach(
        self,
        table: pd.DataFrame,
        conventions: Any,
        cells: dict[str, Column],
        units: dict[str, str],
    ) -> None:
        unread = pd.DataFrame(self.cells, columns=["riga", "colonna", "testo"])
        unread = unread.sort_values("riga", kind="stable", ignore_index=True)
        label = _Label("vedi table_report")
        told = tuple(self.decisions), tuple(self.warnings), unread
        marks = conventions.separator, conventions.usual_mark()
        label.report = TableReport(*told, *marks, units)
        label.conventions, label.cells = conventions, cells
        label.descriptions = self.descriptions
        label.unnamed = [name for name in self.unnamed if name in table]
        table.attrs[KEY] = label


def _label(table: pd.DataFrame) -> _Label:
    label = table.attrs.get(KEY)
    if not isinstance(label, _Label):
        raise ValueError("table non viene da read_table, o è stata unita ad altre.")
    return label


def table_report(table: pd.DataFrame) -> TableReport:
    """Il resoconto della lettura da cui viene `table`.

    Ha le decisioni prese (`decisions`), i dubbi (`warnings`) e le celle non lette
    (`unread`). Segue la tabella attraverso copie, filtri e ordinamenti.
    """
    return _label(table).report


def as_written(table: pd.DataFrame) -> pd.DataFrame:
    """Le righe di `table` com'erano scritte nel file, con tutte le sue colonne.

    Le celle di un CSV sono testi, come "12 €"; quelle di un foglio di calcolo hanno
    il tipo che avevano lì, e `.attrs["formats"]` dà il formato di ogni cella di un
    xlsx. `.attrs["headings"]` dà i nomi com'erano scritti, anche vuoti o ripetuti.
    Le righe si ritrovano dall'indice: non rinumerarlo.
    """
    if not (cells := _label(table).cells):
        raise ValueError("table è stata salvata e ricaricata: rileggi il file.")
    columns = {name: column.written() for name, column in cells.items()}
    written = pd.DataFrame(columns, dtype=object).loc[table.index]
    styles = {name: column.styles()[table.index] for name, column in cells.items()}
    written.attrs["formats"] = {name: tuple(s) for name, s in styles.items() if any(s)}
    written.attrs["headings"] = {
        name: c.heading for name, c in cells.items() if c.heading is not None
    }
    return written
