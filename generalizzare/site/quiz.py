"""Reading quiz and bet cells, which are plain Markdown with the answers in a <details>.

The site, the slides, the PDF and Moodle all read them here. Every text comes back as
Markdown, with the comments that name the sources of its numbers.
"""

import re
from dataclasses import dataclass
from decimal import Decimal
from textwrap import dedent

from generalizzare.site.source.markdown import PARSER

_PARTS = re.compile(r"(.*)<details>\s*<summary>.*?</summary>(.*)</details>\s*", re.S)
_LABEL = re.compile(r"[-*+] +\*\*(?:([A-Z])\.|(Stima):)\*\*\s")
_COMMENT = re.compile(r"<!--.*?-->", re.S)
_NUMBER = r"[-−]?(?:[1-9]\d{0,2}(?:[. ]\d{3})+(?!\d)|\d+)(?:,\d+)?"
_RANGE = re.compile(rf"da ({_NUMBER})\D*? a ({_NUMBER})(?![.,]?\d) ?(.*?)\.?")
# The first number, unless it is only the start of one: 0.5, 10^3, 2·10³.
_ANSWER = re.compile(rf"\D*?((?>{_NUMBER}))(?!\.\d| ?(?:[\^·×/]|\\cdot|\\times))")


@dataclass(frozen=True)
class Option:
    letter: str
    text: str
    explanation: str

    @property
    def is_right(self) -> bool:
        return self.explanation.startswith("Giusta.")


@dataclass(frozen=True)
class Estimate:
    """What a bet by number asks. `answer` is in `unit`, and may be off the range.

    `scale` is the range as written, «da 0 a 100%». `explanation` is all that follows
    «**Risposta:**», so it opens with the answer.
    """

    low: Decimal
    high: Decimal
    unit: str
    answer: Decimal
    scale: str
    explanation: str

    @property
    def step(self) -> Decimal:
        """A round hundredth of the range, but no finer than the numbers are written."""
        written = min(
            int(n.as_tuple().exponent) for n in (self.low, self.high, self.answer)
        )
        return Decimal(10) ** max(written, (self.high - self.low).adjusted() - 2)

    @property
    def tolerance(self) -> Decimal:
        """How far a guess may be from the answer, and still count as right."""
        return (self.high - self.low) / 10


def parse(source: str) -> tuple[str, list[Option]]:
    """A quiz's question and its options. A ValueError says what the cell lacks."""
    asked, explained = _halves(source)
    question, choices = _items(asked)
    reasons = _items(explained)[1]
    if len(choices) < 2 or [c[0] for c in choices] != [r[0] for r in reasons]:
        raise ValueError("ogni opzione «- **A.** …» del quiz vuole la sua spiegazione.")
    options = [
        Option(letter, text, explanation)
        for (letter, text), (_, explanation) in zip(choices, reasons, strict=True)
    ]
    if not all(re.match(r"(Giusta|Sbagliata)\. \S", o.explanation) for o in options):
        raise ValueError("ogni spiegazione comincia con «Giusta.» o «Sbagliata.».")
    if not any(option.is_right for option in options):
        raise ValueError("il quiz non ha un'opzione giusta.")
    return question, options


def parse_bet(source: str) -> tuple[str, list[Option] | Estimate]:
    """A bet's question, and its options or the number that it asks for."""
    asked, explained = _halves(source)
    question, items = _items(asked)
    if "Stima" not in dict(items):
        return parse(source)
    scale = re.sub(r"\s+%", "%", items[0][1])
    ends = _RANGE.fullmatch(_plain(scale))
    if len(items) > 1 or not ends or _value(ends[1]) >= _value(ends[2]):
        raise ValueError(
            "una stima è una riga sola, dal minimo al massimo: "
            "«- **Stima:** da 0 a 2,5 €»."
        )
    before, _, explanation = map(str.strip, explained.partition("**Risposta:**"))
    answer = _ANSWER.match(_plain(explanation).split(". ")[0])
    if before or not answer:
        raise ValueError(
            "la risposta a una stima comincia con il numero, in cifre e senza potenze: "
            "«**Risposta:** 1,5 €. Perché…»."
        )
    low, high, truth = map(_value, (ends[1], ends[2], answer[1]))
    return question, Estimate(low, high, ends[3], truth, scale, explanation)


def _halves(source: str) -> tuple[str, str]:
    if not (parts := _PARTS.fullmatch(source)):
        raise ValueError(
            "un quiz o una scommessa finisce con le spiegazioni in un blocco <details>."
        )
    return parts[1], dedent(parts[2])


def _items(markdown: str) -> tuple[str, list[tuple[str, str]]]:
    """The text before the labelled list items, and each label with what follows it."""
    lines = markdown.split("\n")
    starts = [
        token.map[0]
        for token in PARSER.parse(markdown)
        if token.type == "list_item_open" and token.level == 1 and token.map
        if _LABEL.match(lines[token.map[0]])
    ]
    opening, *items = (
        "\n".join(lines[start:end])
        for start, end in zip([0, *starts], [*starts, None], strict=True)
    )
    return opening.strip(), [
        (letter or word, " ".join(text.split()))
        for _, letter, word, text in (_LABEL.split(item, 1) for item in items)
    ]


def _plain(markdown: str) -> str:
    """Without comments, and without the markup that may dress a number."""
    text = _COMMENT.sub("", markdown).replace("{,}", ",").replace("\\,", " ")
    return " ".join(re.sub(r"[$*`]|\\(?=%)", "", text).split())


def _value(number: str) -> Decimal:
    return Decimal(number.translate(str.maketrans("−,", "-.", ". ")))
