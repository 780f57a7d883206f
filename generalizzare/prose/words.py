"""Numbers in Italian words, and the article that goes before a number."""

import re
from functools import cache

_UNITS = (  # noqa: SIM905
    "zero uno due tre quattro cinque sei sette otto nove dieci undici dodici tredici "
    "quattordici quindici sedici diciassette diciotto diciannove"
).split()
_TENS = "venti trenta quaranta cinquanta sessanta settanta ottanta novanta".split()  # noqa: SIM905
_ORDINALS = "prim second terz quart quint sest settim ottav non decim".split()  # noqa: SIM905
_ARTICLE = re.compile(
    r"(?<![\w'’])(?:(?P<stem>de|a|da|ne|su|que)(?:l |ll['’]|ll[oa] )|il |l['’]|l[oa] )"
    r"(?P<markup>[*_$`]*)$",
    re.IGNORECASE,
)
LARGEST = 999_999


def cardinal(n: int) -> str:
    """23 is «ventitré»."""
    word = _joined(n) or "zero"
    return f"{word[:-1]}é" if n > 20 and word.endswith("tre") else word


def ordinal(n: int) -> str:
    """Without the final vowel, which agrees with the noun: 18 is «diciottesim»."""
    if 1 <= n <= 10:
        return _ORDINALS[n - 1]
    word = _joined(n).replace("mila", "mille")
    return (word if word.endswith(("tre", "sei")) else word[:-1]) + "esim"


def value(word: str) -> int | None:
    """What a cardinal or an ordinal stands for, if it is one."""
    word = word.lower()
    if word in ("un", "una"):
        return 1
    if word not in _cardinals() and "mila" in word:
        thousands, rest = (value(part or "zero") for part in word.split("mila", 1))
        return None if thousands is None or rest is None else 1000 * thousands + rest
    return _cardinals().get(word, _ordinals().get(word[:-1]))


def rewritten(word: str, n: int) -> str | None:
    """`n` in the form of `word`, or None if the words around it must change too."""
    if n < 2 or value(word) == 1 or n > LARGEST:  # singular and plural
        return None
    new = ordinal(n) + word[-1] if _is_ordinal(word) else cardinal(n)
    return new.capitalize() if word[0].isupper() else new


def with_article(before: str, number: str) -> str:
    """`before`, with its last article as `number` wants it: il 91, l'88, lo 0,5."""
    match = _ARTICLE.search(before)
    if match is None:
        return before
    spoken = number.lower()
    if whole := re.match(r"\d+(?:\D{1,3}?\d{3}(?!\d))*", number.split(",")[0]):
        spoken = cardinal(min(int(re.sub(r"\D", "", whole[0])), LARGEST))
    form = 1 if spoken[0] in "aeiou" else 2 if spoken == "zero" else 0
    is_feminine = "la " in match[0].lower() or (
        _is_ordinal(number) and number.endswith("a")
    )
    endings = ("la ", "l'", "la ") if is_feminine else ("il ", "l'", "lo ")
    article = endings[form]
    if stem := match["stem"]:
        article = stem + ("l " if article == "il " else f"l{article}")
    article = article.capitalize() if match[0][0].isupper() else article
    return before[: match.start()] + article + match["markup"]


def _is_ordinal(word: str) -> bool:
    return word.lower() not in _cardinals() and word.lower()[:-1] in _ordinals()


def _joined(n: int) -> str:
    if n < 20:
        return _UNITS[n] if n else ""
    if n < 100:
        tens = _TENS[n // 10 - 2]
        return (tens[:-1] if n % 10 in (1, 8) else tens) + _joined(n % 10)
    if n < 1000:
        hundreds = ("" if n < 200 else _UNITS[n // 100]) + "cento"
        return (hundreds[:-1] if n % 100 // 10 == 8 else hundreds) + _joined(n % 100)
    return ("mille" if n < 2000 else _joined(n // 1000) + "mila") + _joined(n % 1000)


@cache
def _cardinals() -> dict[str, int]:
    return {form(n): n for n in range(2000) for form in (cardinal, _joined) if form(n)}


@cache
def _ordinals() -> dict[str, int]:
    return {ordinal(n): n for n in range(1, 1001)}
