"""Drawing a case: the table, the new rows, and the key that marks an answer."""

from dataclasses import dataclass
from hashlib import sha256

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from generalizzare.teaching.cases.marking import Key, rmse
from generalizzare.teaching.cases.stories import STORIES, Story, Trap, Variable

Array = NDArray[np.float64]

# Full marks for this share of the way from the naive rule to a least-squares fit
# that is told which terms made the target. No student is told, hence less than 1,
# and less still when the terms hide among a thousand.
_CAREFUL_SHARE, _CAREFUL_SHARE_IF_WIDE = 0.9, 0.75
_STANDARD_ERRORS = 2.5  # of a claim, that are put down to chance
_USEFUL_BANDS = 3


@dataclass(frozen=True, repr=False)
class Assignment:
    """A student gets all of it but the key."""

    description: str
    table: pd.DataFrame
    new_rows: pd.DataFrame
    key: Key


def draw(case: int, secret: str, trap: Trap | None = None) -> Assignment:
    """The case that `secret` determines, with a trap drawn by lot unless it is given.

    The noise has a stream of its own: the columns say nothing about its state.
    """
    story = STORIES[case]
    lot, rng, hidden = (_stream(case, secret, use) for use in ("trap", "x", "noise"))
    trap = trap or _draw_trap(story, lot)
    known, unknown = (150, 400) if trap == "wide" else (1500, 1000)
    is_new = np.arange(known + unknown) >= known
    subjects = np.arange(len(is_new))
    if trap == "subjects":
        subjects = np.where(is_new, subjects // 4, subjects // 10)
        subjects = np.r_[tuple(rng.permutation(s) for s in np.split(subjects, [known]))]

    columns, terms, signal = _variables(story, trap, subjects, rng)
    insight = rng.normal(size=len(is_new))  # what the amount knows beyond the rest
    amount = 0.1 * signal + 1.5 * insight
    if trap != "afterwards":  # worth nearly as much as all the other columns
        terms, signal = np.c_[terms, insight], signal + 1.75 * insight
    noise = hidden.normal(size=len(is_new))
    if trap == "subjects":  # most of it is shared by a subject's rows
        noise = 0.4 * noise + 1.4 * hidden.normal(size=len(is_new))[subjects]
    if trap == "wide":  # the more there is to explain, the more chance explains
        noise *= 2
    weights = np.ones(len(is_new))
    if story.segment:
        is_rare = rng.random(len(is_new)) < np.where(
            is_new & (trap == "shift"), 0.85, 0.15
        )
        columns[story.segment.name] = np.array(story.segments)[is_rare.astype(int)]
        spread = np.where(is_rare & (trap == "shift"), 2.5, 1)
        signal, noise = 3 * is_rare + spread * signal, spread * noise
        terms = np.c_[terms, is_rare, terms * is_rare[:, None]]
        for rows in (is_rare, ~is_rare):
            weights[rows & ~is_new] = rows[is_new].mean() / rows[~is_new].mean()

    outcome = signal + noise
    if trap == "afterwards":
        amount = np.where(is_new, amount, outcome + 0.3 * insight)
    columns[story.amount.name] = _in_units(amount, story.typical_amount).astype(int)
    target = _in_units(outcome, story.typical * rng.uniform(0.75, 1.3)).round(1)

    table = pd.DataFrame(columns)
    order = sorted(table, key=lambda name: name.startswith("banda_"))
    new_rows = table.loc[is_new, order].reset_index(drop=True)
    batch = rng.integers(10_000, 100_000)  # tells one student's rows from another's
    ids = [f"R{batch}N{row + 1:04}" for row in range(unknown)]
    share = _CAREFUL_SHARE_IF_WIDE if trap == "wide" else _CAREFUL_SHARE
    return Assignment(
        story.describe(trap),
        table.loc[~is_new, order].assign(**{story.target: target[~is_new]}),
        pd.concat([pd.Series(ids, name="id"), new_rows], axis=1),
        Key(
            case,
            trap,
            ids,
            target[is_new].tolist(),
            *_yardsticks(terms, target, is_new, subjects, weights, share),
        ),
    )


def _stream(case: int, secret: str, use: str) -> np.random.Generator:
    digest = sha256(f"{case}/{use}/{secret}".encode()).digest()
    return np.random.default_rng(int.from_bytes(digest))


def _draw_trap(story: Story, rng: np.random.Generator) -> Trap:
    """None one time in five; the book's own twice as often as each of the others."""
    traps = (story.traps[0], *story.traps)
    return "none" if rng.random() < 0.2 else traps[rng.integers(len(traps))]


def _variables(
    story: Story, trap: Trap, subjects: NDArray[np.int_], rng: np.random.Generator
) -> tuple[dict[str, NDArray[np.generic]], Array, Array]:
    """The columns, the terms through which they act, and the sum of their effects."""
    rows, letter = len(subjects), story.subject.name[0].upper()
    codes = rng.permutation(rows)[subjects]
    columns: dict[str, NDArray[np.generic]] = {
        story.subject.name: np.array([f"{letter}{code:04}" for code in codes])
    }
    terms = []
    for variable in (*story.of_the_subject, *story.of_the_row):
        values = rng.integers(variable.low, variable.high + 1, rows)
        is_shared = variable in story.of_the_subject
        columns[variable.name] = values = values[subjects] if is_shared else values
        terms.append(_term(variable, values, story.is_curved, rng))
    effects = rng.uniform(0.6, 1.4, len(terms))
    if story.bands:
        bands = rng.normal(500, 40, (1000 if trap == "wide" else 12, rows)).astype(int)
        columns |= {f"banda_{n + 1}": band for n, band in enumerate(bands)}
        useful = rng.choice(bands, _USEFUL_BANDS, replace=False)
        terms += [rng.choice([-1, 1]) * (band - 500) / 40 for band in useful]
        effects = np.r_[effects / 3, rng.uniform(0.9, 1.1, _USEFUL_BANDS)]
    stacked = np.column_stack(terms)
    return columns, stacked, stacked @ (2 * effects / np.linalg.norm(effects))


def _term(
    variable: Variable,
    values: NDArray[np.int_],
    is_curved: bool,
    rng: np.random.Generator,
) -> Array:
    """A straight line, or a hump with its top somewhere in the range; standardised."""
    term = (values - variable.low) / (variable.high - variable.low)
    if is_curved:
        term = np.exp(-(((term - rng.uniform(0.3, 0.7)) / 0.25) ** 2))
    return np.asarray(variable.sign * (term - term.mean()) / term.std())


def _in_units(values: Array, typical: float) -> Array:
    return typical * np.maximum(1 + 0.06 * values, 0.05)


def _yardsticks(
    terms: Array,
    target: Array,
    is_new: NDArray[np.bool_],
    subjects: NDArray[np.int_],
    weights: Array,
    share: float,
) -> tuple[float, float, float]:
    """The naive rule's error, a careful solution's, and the tolerance of a claim.

    A claim is estimated on one sample and checked on another: both add their noise.
    """
    design = np.c_[np.ones(len(terms)), terms]
    fitted = design @ np.linalg.lstsq(design[~is_new], target[~is_new])[0]
    naive = rmse(target[is_new], target[~is_new].mean())
    best = rmse(target[is_new], fitted[is_new])
    squares = (target - fitted) ** 2
    noises = [
        _relative_noise(squares[rows], subjects[rows], weights[rows])
        for rows in (is_new, ~is_new)
    ]
    careful = naive - share * (naive - best)
    return naive, careful, _STANDARD_ERRORS * float(np.linalg.norm(noises))


def _relative_noise(
    squares: Array, subjects: NDArray[np.int_], weights: Array
) -> float:
    """The standard error of log RMSE, with subjects as the independent units."""
    mean = np.average(squares, weights=weights)
    by_subject = np.bincount(subjects, weights * (squares - mean))
    return float(np.linalg.norm(by_subject) / (2 * mean * weights.sum()))
