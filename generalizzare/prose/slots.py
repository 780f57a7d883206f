"""Naming each number of a text by the words around it, which outlive its digits."""

import re
from collections import Counter

from generalizzare.prose.written import Written, numerals

WORDS_EACH_SIDE = 3
_TOKEN = re.compile(r"\]\([^)]*\)|<\w[^>]*>|(\0|\n\s*\n|[^\W\d_]+)")


def slots(markdown: str) -> dict[str, Written]:
    """For example {"la cubica con _ davanti alla retta": 0,117}, in reading order."""
    numbers, masked = numerals(markdown), markdown.replace("\0", " ")
    for number in reversed(numbers):
        masked = f"{masked[: number.start]}\0{masked[number.end :]}"
    paragraphs: list[list[str]] = [[]]
    for match in _TOKEN.finditer(masked):
        if match[1] is None:  # a link's address or a tag, which may hold a number
            paragraphs[-1] += "#" * match[0].count("\0")
        elif match[1].isspace():
            paragraphs.append([])
        else:
            paragraphs[-1].append(match[1].replace("\0", "#").lower())
    names = [
        " ".join(
            [*words[:k][-WORDS_EACH_SIDE:], "_", *words[k + 1 :][:WORDS_EACH_SIDE]]
        )
        for words in paragraphs
        for k, word in enumerate(words)
        if word == "#"
    ]
    total, seen, named = Counter(names), Counter[str](), {}
    for name, number in zip(names, numbers, strict=True):
        seen[name] += 1
        named[name + f" {seen[name]}/{total[name]}" * (total[name] > 1)] = number
    return named
