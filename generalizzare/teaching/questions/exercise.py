"""A generated exercise, and the HTML of its statement."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from html import escape
from typing import SupportsFloat

import numpy as np

from lib.display import it


@dataclass(frozen=True)
class Exercise:
    """Plain text. `answer` is a number, or the index of the right one of `options`.

    A question of judgement has options, and a `sequel`: what should be done about it.
    If it has a `listing`, its options are the lines of that code.
    """

    text: str
    answer: float
    solution: str
    decimals: int = 2
    table: Sequence[Sequence[str]] = ()
    options: Sequence[str] = ()
    listing: Sequence[str] = ()
    sequel: str = ""
    png: bytes = b""
    alt: str = ""

    @property
    def tolerance(self) -> float:
        """One unit of the last decimal asked for; a whole number must be exact."""
        return 10.0**-self.decimals if self.decimals else 0.0

    @property
    def key(self) -> str:
        if self.options:
            return self.options[int(self.answer)]
        return it(self.answer, f".{self.decimals}f")

    def html(self, picture_address: str) -> str:
        parts = [f"<p>{escape(self.text)}</p>"]
        if self.table:
            cell = '<{0} style="padding:0.1em 0.7em;text-align:right">{1}</{0}>'
            rows = (
                "".join(
                    cell.format("td" if j else "th", escape(text)) for j, text in row
                )
                for row in map(enumerate, self.table)
            )
            parts.append(f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>")
        if self.listing:
            lines = (f"{i:2}  {line}" for i, line in enumerate(self.listing, start=1))
            parts.append("<pre>" + escape("\n".join(lines)) + "</pre>")
        if self.png:
            alt = escape(self.alt)
            parts.append(
                f'<p><img src="{picture_address}" alt="{alt}" width="420"></p>'
            )
        if self.decimals and not self.options:
            digits = ["una cifra", "due cifre", "tre cifre"][self.decimals - 1]
            parts.append(f"<p>Arrotonda a {digits} dopo la virgola.</p>")
        return "".join(parts)


Recipe = Callable[[np.random.Generator], Exercise]


@dataclass(frozen=True)
class Kind:
    """A kind of exercise: the lesson that teaches it, and how to draw a variant.

    A sum names its `formula`, an entry of the formulary; a question of judgement has
    none. `further` is for what only the lesson's further topics teach. A `staple` is
    in every exam on its lesson.
    """

    lesson: int
    title: str
    draw: Recipe
    formula: str = ""
    further: bool = False
    staple: bool = False

    def variants(self, count: int, rng: np.random.Generator) -> list[Exercise]:
        """All different, as long as the recipe has that many; then they repeat.

        A question of judgement has three answers or more, so it is dealt in rounds of
        three variants that have one each.
        """
        drawn: dict[str, Exercise] = {}
        for _ in range(20 * count):
            exercise = self.draw(rng)
            dealt = [e.solution for e in drawn.values()][len(drawn) // 3 * 3 :]
            if self.formula or exercise.solution not in dealt:
                drawn.setdefault(repr(exercise), exercise)
            if len(drawn) == count:
                break
        return (list(drawn.values()) * count)[:count]


def kind(
    lesson: int, title: str, formula: str, *, further: bool = False
) -> Callable[[Recipe], Kind]:
    """Turn the recipe of a sum into its `Kind`."""
    return lambda draw: Kind(lesson, title, draw, formula, further)


def n(value: SupportsFloat) -> str:
    """A datum or an intermediate result, with up to four decimals."""
    return it(round(float(value), 4), ".10g")


def row(name: str, values: Iterable[SupportsFloat]) -> list[str]:
    return [name, *map(n, values)]


def listed(values: Iterable[float]) -> str:
    return "; ".join(map(n, values))
