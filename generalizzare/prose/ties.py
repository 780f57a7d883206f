"""The ties between written numbers and their places, as a notebook stores them.

They live in the notebook's metadata with a copy of the lines they point into, so they
outlast a run in JupyterLab that replaces the outputs.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from nbformat import NotebookNode

from generalizzare import notebooks, provenance
from generalizzare.errors import BookError
from generalizzare.prose.computed import Listing, numbers
from generalizzare.prose.successors import follow


@dataclass(frozen=True, order=True)
class Place:
    """A number in a listing. The text has it times `factor`: 100 for a percentage."""

    listing: str
    row: int
    column: int
    factor: int = 1
    # A setting such as 0.3 is copied, not rounded: 0.25 is another one.
    exact: bool = False


@dataclass(frozen=True)
class Tie:
    """What was written, every place it may come from, and the lines that are gone.

    A number quoted from a paper has neither places nor lost lines.
    """

    value: Decimal
    percent: bool
    places: tuple[Place, ...] = ()
    lost: tuple[str, ...] = ()


# By the id of the Markdown cell, then by slot.
Ties = dict[str, dict[str, Tie]]


def are_stored(notebook: NotebookNode) -> bool:
    return "legami" in provenance.record(notebook)


def load(notebook: NotebookNode, listings: Mapping[str, Listing]) -> Ties:
    """The stored ties, carried over to today's `listings`."""
    stored = provenance.record(notebook).get("legami", {})
    try:
        old = stored.get("righe", {})
        moves = {
            name: follow(lines, listings[name].lines) if name in listings else {}
            for name, lines in old.items()
        }
        return {
            cell: {slot: _carried(_tie(t), old, moves) for slot, t in ties.items()}
            for cell, ties in stored.get("numeri", {}).items()
        }
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
        raise BookError(
            "i «legami» nei metadati del notebook sono rovinati: cancella quella voce, "
            "e «generalizzare aggiorna» la ricostruisce."
        ) from None


def store(notebook: NotebookNode, ties: Ties, listings: Mapping[str, Listing]) -> None:
    every = [tie for cell in ties.values() for tie in cell.values()]
    used = {place.listing for tie in every for place in tie.places}
    notebook.metadata.setdefault(notebooks.METADATA_KEY, {})["legami"] = {
        "numeri": {
            cell: {slot: _as_json(tie) for slot, tie in slots.items()}
            for cell, slots in ties.items()
            if slots
        },
        "righe": {name: list(listings[name].lines) for name in used},
    }


def value_at(place: Place, listings: Mapping[str, Listing]) -> Decimal:
    """The number at `place`, as the text would have it."""
    value = numbers(listings[place.listing].lines[place.row])[place.column]
    return value.scaleb(2) if place.factor == 100 else value * place.factor


def _carried(tie: Tie, old: Mapping[str, list[str]], moves: Mapping[str, Any]) -> Tie:
    places, lost = [], list(tie.lost)
    for place in tie.places:
        if target := moves[place.listing].get((place.row, place.column)):
            places.append(replace(place, row=target[0], column=target[1]))
        else:
            lost.append(old[place.listing][place.row])
    return replace(tie, places=tuple(places), lost=tuple(dict.fromkeys(lost)))


def _as_json(tie: Tie) -> list[str]:
    """For example ["91%", "3fa0/stampa 2 0 100 ~"]; a lost line starts with "? "."""
    places = [
        f"{p.listing} {p.row} {p.column} {p.factor} {'=' if p.exact else '~'}"
        for p in tie.places
    ]
    lost = [f"? {line}" for line in tie.lost]
    return [f"{tie.value}{'%' * tie.percent}", *places, *lost]


def _tie(stored: list[str]) -> Tie:
    written, *rest = stored
    lost = tuple(entry[2:] for entry in rest if entry.startswith("? "))
    fields = (entry.split() for entry in rest if not entry.startswith("? "))
    places = tuple(
        Place(listing, int(row), int(column), int(factor), sign == "=")
        for listing, row, column, factor, sign in fields
    )
    return Tie(Decimal(written.rstrip("%")), written.endswith("%"), places, lost)
