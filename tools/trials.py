"""Running edited copies of the notebooks in memory."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from joblib import Parallel, delayed
from nbformat.v4 import new_code_cell

from generalizzare import notebooks
from generalizzare.errors import BookError
from generalizzare.notebooks import execution

# The plotting code runs, but nobody will see the pixels, which cost half the time.
NO_PIXELS = "import lib.display.figures; lib.display.figures._webp = lambda _: b''"


@dataclass(frozen=True)
class Trial:
    """The notebook at `path`, with the line `old` replaced by `new`."""

    path: Path
    old: str
    new: str
    claims_must_hold: bool


def failure(trial: Trial) -> str | None:
    """Why the edited notebook does not run, if it does not."""
    notebook = notebooks.read(trial.path)
    line = re.compile(f"^{re.escape(trial.old)}$", re.MULTILINE)
    for cell in notebooks.code_cells(notebook):
        cell.source = line.sub(lambda _: trial.new, cell.source)
        if "conclusioni" in notebooks.tags(cell) and not trial.claims_must_hold:
            # A claim may fall with other settings, but it must still be computable.
            cell.source = re.sub(r"(?m)^( *)assert ", r"\1_ = ", cell.source)
    notebook.cells[0] = new_code_cell(NO_PIXELS)  # in place of the title
    try:
        execution.execute(notebook, trial.path)
    except BookError as error:
        return str(error)
    return None


def run_all(trials: Sequence[Trial], jobs: int) -> int:
    """Print each outcome as it arrives, and return the exit status."""
    results = Parallel(jobs, return_as="generator")(
        delayed(failure)(trial) for trial in trials
    )
    failed = 0
    for trial, problem in zip(trials, results, strict=True):
        print(f"{trial.path.stem}, {trial.new}: {problem or 'va bene'}", flush=True)
        failed += problem is not None
    print(f"Esecuzioni fallite: {failed} su {len(trials)}.")
    return 1 if failed else 0


def matches(target: Path, pattern: str) -> list[tuple[Path, re.Match[str]]]:
    """The lines of code that match, in the notebooks at `target`."""
    try:
        return [
            (path, match)
            for path in notebooks.find(target)
            for cell in notebooks.code_cells(notebooks.read(path))
            for match in re.finditer(pattern, cell.source, re.MULTILINE)
        ]
    except BookError as error:
        raise SystemExit(f"Errore: {error}") from None
