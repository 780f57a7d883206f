"""Where each number of an old listing stands in the new one, when that is certain."""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from generalizzare.prose.computed import NUMBER, numbers

Position = tuple[int, int]  # the line, and the number within it
# Numbers side by side, or three with no word between: a header says what they are.
_ROW = re.compile(r"#%?#|#\W*#\W*#")
_LIST = re.compile(r"#,#|\[##")


def follow(old: Sequence[str], new: Sequence[str]) -> dict[Position, Position]:
    before, after = [numbers(line) for line in old], [numbers(line) for line in new]
    lines = _pair_lines(old, new)
    moves: dict[Position, Position] = {}
    columns_swapped = False
    for i, j in sorted(lines.items()):
        a, b = before[i], after[j]
        shape, is_shuffled = _shape(old[i]), a != b and sorted(a) == sorted(b)
        may_slide = is_shuffled or _LIST.search(shape)
        if not (columns_swapped and _ROW.search(shape)):
            kept = (k for k in range(len(a)) if not (may_slide and _shifted(a, b, k)))
            moves |= {(i, k): (j, k) for k in kept}
        columns_swapped |= is_shuffled
    # On a line that was reworded, a value that has not changed is still itself.
    unpaired = defaultdict(list)
    for j in set(range(len(new))) - set(lines.values()):
        for k, value in enumerate(after[j]):
            unpaired[value].append((j, k))
    for i in set(range(len(old))) - set(lines):
        for k, value in enumerate(before[i]):
            if len(unpaired[value]) == 1:
                moves[i, k] = unpaired[value][0]
    return moves


def _pair_lines(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """By their words; among lines with the same words, by label, or else by order."""
    by_name: dict[int, int] = {}
    by_order: dict[int, int] = {}
    groups = _by_shape(new)
    for shape, olds in _by_shape(old).items():
        news = groups.get(shape, [])
        if len(olds) == len(news) == 1:
            by_name[olds[0]] = news[0]
            continue
        labels = _by_label(new, news)
        named = {i: labels[k] for k, i in _by_label(old, olds).items() if k in labels}
        by_name |= named
        in_turn = dict(zip(olds, news, strict=False))
        if len(olds) == len(news) and named.items() <= in_turn.items():
            by_order |= in_turn
    targets = [by_name[i] for i in sorted(by_name)]
    # Once some lines have changed places, the order of the others proves nothing.
    return by_order | by_name if targets == sorted(targets) else by_name


def _by_shape(lines: Sequence[str]) -> dict[tuple[str, str], list[int]]:
    groups, header = defaultdict(list), ""
    for index, line in enumerate(lines):
        shape = _shape(line)
        if _ROW.search(shape):
            groups[header, shape].append(index)
        else:
            groups["", shape].append(index)
            # pandas puts the name of the index on a line of its own.
            header = shape if " " in line else header + shape
    return groups


def _by_label(lines: Sequence[str], group: list[int]) -> dict[Decimal, int]:
    """The lines by their first number, if those are distinct and round, like labels."""
    rows = [numbers(lines[index]) for index in group]
    labels = {row[0]: i for row, i in zip(rows, group, strict=True) if len(row) > 1}
    is_round = all(
        label == label.to_integral() or len(label.normalize().as_tuple().digits) == 1
        for label in labels
    )
    return labels if is_round and len(labels) == len(group) else {}


def _shape(line: str) -> str:
    """The line without its digits and spaces. NumPy prints 1.0 as `1.`"""
    return "".join(NUMBER.sub("#", line.replace("#", "")).split()).replace("#.", "#")


def _shifted(old: list[Decimal], new: list[Decimal], k: int) -> bool:
    """Whether the value left its column for another, as in a list that slid along."""
    others = (b for a, b in zip(old, new, strict=True) if a != b)
    return old[k] != new[k] and old[k] in others
