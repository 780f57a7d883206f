"""Judging each written number: against its tie, or else against the code beside it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal

from nbformat import NotebookNode

from generalizzare import notebooks
from generalizzare.prose import computed, ties
from generalizzare.prose.bibliography import Work
from generalizzare.prose.declarations import DeclarationError, declarations
from generalizzare.prose.mismatch import short
from generalizzare.prose.rewriting import exponent, rewritten, rounds_to
from generalizzare.prose.slots import slots
from generalizzare.prose.ties import Place, Tie
from generalizzare.prose.written import Written

_PRINTED, _CODE = "/stampa", "/codice"


@dataclass(frozen=True)
class Verdict:
    """`tie` is the one to keep; `offer` the one it would get if it were written now."""

    slot: str
    number: Written
    tie: Tie | None = None
    problem: str = ""
    replacement: str | None = None
    offer: Tie | None = None
    is_new: bool = False
    has_moved: bool = False


class Review:
    def __init__(self, notebook: NotebookNode, works: Mapping[str, Work]) -> None:
        self.notebook, self.works = notebook, works
        self.listings: dict[str, computed.Listing] = {}
        for cell in notebooks.code_cells(notebook):
            self.listings[cell.id + _PRINTED] = computed.printed(cell)
            self.listings[cell.id + _CODE] = computed.constants(cell)
        self.ties = ties.load(notebook, self.listings)

    def all(self) -> dict[int, list[Verdict]]:
        """By the index of each Markdown cell whose declarations are sound."""
        found = {}
        for index, cell in enumerate(self.notebook.cells):
            if cell.cell_type == "markdown":
                try:
                    found[index] = self.cell(index)
                except DeclarationError:
                    continue
        return found

    def cell(self, index: int) -> list[Verdict]:
        cell = self.notebook.cells[index]
        named, quoted = declarations(self.notebook, cell, self.works)
        nearby, own = self._nearby(index, named), self.ties.get(cell.id, {})
        verdicts = []
        for slot, number in slots(cell.source).items():
            verdict = Verdict(slot, number, own.get(slot))
            if number.value is None:
                problem = "non è scritto all'italiana (virgola per i decimali)."
                verdicts.append(replace(verdict, problem=problem))
            elif verdict.tie or not number.is_count:
                if any((q.value, q.percent) == _key(number) for q in quoted):
                    offer: Tie | None = Tie(number.value, number.percent)
                else:
                    offer = _tie_among(number, nearby)
                verdicts.append(self._judge(replace(verdict, offer=offer), own, nearby))
        return verdicts

    def source(self, tie: Tie) -> str:
        """The lines that a tie points into, for a message."""
        lines = dict.fromkeys(map(self._line, tie.places))
        return " o ".join(f"«{short(line)}»" for line in list(lines)[:3])

    def _nearby(self, index: int, named: list[NotebookNode]) -> dict[Place, Decimal]:
        cells = self.notebook.cells
        above = [c for c in cells[:index] if c.cell_type == "code"][-1:]
        below = [c for c in cells[index:] if c.cell_type == "code"][:1]
        names = [cell.id + _PRINTED for cell in above + named]
        names += [cell.id + _CODE for cell in above + below + named]
        return {
            Place(name, row, column): value
            for name in names
            for row, column, value in self.listings[name].values()
        }

    def _judge(
        self, verdict: Verdict, own: Mapping[str, Tie], nearby: dict[Place, Decimal]
    ) -> Verdict:
        number, tie, offer = verdict.number, verdict.tie, verdict.offer
        if tie and not _same(tie, number):
            return self._judge_edited(verdict, tie)
        if offer and not offer.places:  # quoted from a paper
            return replace(verdict, tie=offer)
        if tie is None and (tie := self._inherited(verdict, own)):
            verdict = replace(verdict, is_new=True)
        if tie and (tie.places or tie.lost):
            return self._judge_tied(verdict, tie)
        if offer:
            return replace(verdict, tie=offer, is_new=True)
        return replace(verdict, tie=None, problem=_no_source(number, nearby))

    def _inherited(self, verdict: Verdict, own: Mapping[str, Tie]) -> Tie | None:
        """A number keeps its tie when its sentence is reworded, or changes cell."""
        elsewhere = [c[verdict.slot] for c in self.ties.values() if verdict.slot in c]
        former = [t for t in [*own.values(), *elsewhere] if _same(t, verdict.number)]
        if not former:
            return None
        # It may also be a new quotation that happens to have the same digits.
        places = {place for tie in former for place in tie.places}
        places.update(verdict.offer.places if verdict.offer else ())
        lost = () if verdict.offer else former[0].lost
        return replace(former[0], places=tuple(sorted(places)), lost=lost)

    def _judge_tied(self, verdict: Verdict, tie: Tie) -> Verdict:
        """The number is as it was when it was tied."""
        offered = verdict.offer.places if verdict.offer else ()
        back = [place for place in offered if self._line(place) in tie.lost]
        if tie.lost and set(map(self._line, back)) == set(tie.lost):
            tie = replace(tie, places=tuple(sorted({*tie.places, *back})), lost=())
        verdict = replace(verdict, tie=tie)
        if not tie.lost and all(self._holds(tie.value, p) for p in tie.places):
            return verdict
        options = self._options(verdict.number, tie)
        replacement = None
        if tie.lost:
            problem = f"veniva da «{short(tie.lost[0])}», che non ritrovo: "
            problem += "non so che cosa scrivere."
        elif len(options) > 1:
            listed = " oppure ".join(
                f"{text or 'altro'} («{short(self._line(place))}»)"
                for text, place in list(options.items())[:4]
            )
            problem = f"aveva più fonti, che ora discordano: {listed}. Scegli tu."
        elif replacement := next(iter(options)):
            problem = f"→ {replacement}, da {self.source(tie)}."
        else:
            problem = f"va riscritto a mano, da {self.source(tie)}."
        return replace(
            verdict, problem=problem, replacement=replacement, has_moved=True
        )

    def _judge_edited(self, verdict: Verdict, tie: Tie) -> Verdict:
        """The words are the same and the digits are not: a mended number, or a slip."""
        number = verdict.number
        assert number.value is not None
        values = {
            Place(p.listing, p.row, p.column): ties.value_at(
                replace(p, factor=1), self.listings
            )
            for p in tie.places
        }
        was_right = not tie.lost and all(self._holds(tie.value, p) for p in tie.places)
        same_form = (exponent(tie.value), tie.percent) == (
            exponent(number.value),
            number.percent,
        )
        if (mended := _tie_among(number, values)) and not (was_right and same_form):
            return replace(verdict, tie=mended)
        if tie.lost and (verdict.offer or number.is_count):
            return replace(verdict, tie=verdict.offer, is_new=True)
        old = f"{tie.value:f}".replace(".", ",") + "%" * tie.percent
        origin = (
            f"viene da {self.source(tie)}" if tie.places else "aveva un'altra fonte"
        )
        problem = f"sta al posto di {old}, che {origin}."
        if verdict.offer and verdict.offer.places:
            problem += f" Intendevi {self.source(verdict.offer)}?"
        return replace(verdict, problem=problem)

    def _options(self, number: Written, tie: Tie) -> dict[str | None, Place]:
        """What each place would have the text say."""
        return {
            number.text
            if self._holds(tie.value, place)
            else rewritten(
                number, ties.value_at(place, self.listings), exact=place.exact
            ): place
            for place in tie.places
        }

    def _holds(self, written: Decimal, place: Place) -> bool:
        value = ties.value_at(place, self.listings)
        return value == written if place.exact else rounds_to(value, written)

    def _line(self, place: Place) -> str:
        return self.listings[place.listing].lines[place.row]


def _key(number: Written) -> tuple[Decimal | None, bool]:
    return number.value, number.percent


def _same(tie: Tie, number: Written) -> bool:
    return (str(tie.value), tie.percent) == (str(number.value), number.percent)


def _factors(number: Written) -> Iterable[int]:
    return [1, *[100] * number.percent, *[-1] * number.subtracted]


def _tie_among(number: Written, values: Mapping[Place, Decimal]) -> Tie | None:
    """A tie to every place that gives the number, if any does."""
    assert number.value is not None
    places = []
    for place, value in values.items():
        for factor in _factors(number):
            if rounds_to(value * factor, number.value):
                is_round = len(value.as_tuple().digits) == 1
                is_setting = is_round or place.listing.endswith(_CODE)
                exact = is_setting and value * factor == number.value
                places.append(replace(place, factor=factor, exact=exact))
                break
    return Tie(number.value, number.percent, tuple(sorted(places))) if places else None


def _no_source(number: Written, nearby: Mapping[Place, Decimal]) -> str:
    printed = [v for place, v in nearby.items() if place.listing.endswith(_PRINTED)]
    if not nearby:
        return "non viene dal codice; la cella sopra non stampa numeri."
    written = number.value or 0
    nearest = min(
        printed or nearby.values(),
        key=lambda value: min(abs(value * f - written) for f in _factors(number)),
    )
    kind = "il valore stampato più vicino" if printed else "la costante più vicina"
    return f"non viene dal codice; {kind} è {nearest:f}."
