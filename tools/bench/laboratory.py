"""How often the laboratory's verdict is wrong, and what a large table costs."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
import warnings
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd

from generalizzare.laboratory import Analysis, analyze
from generalizzare.tables import TableWarning
from tools.bench import laboratory_real
from tools.bench.laboratory_tables import NOTHING, SIGNAL, Simulated, large
from tools.bench.measure import header, row

VERDICTS = ("imparato", "sospetto", "incerto", "niente")
Kind = Callable[[np.random.Generator], Simulated]


@dataclass
class Tally:
    """The verdicts on some tables and, where the truth is known, the intervals."""

    verdicts: Counter[str] = field(default_factory=Counter)
    risk_held: list[bool] = field(default_factory=list)
    rows_held: list[float] = field(default_factory=list)

    def add(self, case: Simulated, analysis: Analysis) -> None:
        self.verdicts[analysis.verdict] += 1
        if case.fresh is not None:
            _check_intervals(analysis, case.fresh, self)


def simulate(kind: Kind, seed: int) -> tuple[Simulated, Analysis]:
    """A table of that kind, and its analysis."""
    case = kind(np.random.default_rng([seed, *kind.__name__.encode()]))
    return case, analyze(case.table, "y", **case.settings)


def tally(kinds: tuple[Kind, ...], seeds: range) -> Tally:
    """Analyse one table of each kind for each seed."""
    total = Tally()
    for kind in kinds:
        before = total.verdicts.copy()
        for seed in seeds:
            total.add(*simulate(kind, seed))
        verdicts = total.verdicts - before
        row(kind.__name__.replace("_", " "), *(str(verdicts[v]) for v in VERDICTS))
    return total


def _check_intervals(analysis: Analysis, fresh: pd.DataFrame, total: Tally) -> None:
    """The risk is that of the model the reader takes home, refitted on all rows."""
    model, y = analysis.model, fresh["y"].to_numpy()
    if hasattr(model, "classes_"):
        gaps = model.predict_proba(fresh) - (y[:, None] == model.classes_)
        risk = np.mean(np.sum(gaps**2, axis=1)) / (2 if gaps.shape[1] == 2 else 1)
    else:
        with warnings.catch_warnings(action="ignore", category=TableWarning):
            made = analysis.predict(fresh)
        risk = np.sqrt(np.mean((y - made["previsione"]) ** 2))
        total.rows_held.append(np.mean((made["basso"] <= y) & (y <= made["alto"])))
    low, high = analysis.error_interval
    total.risk_held.append(bool(low <= risk <= high))


def error_rates(seeds: range) -> bool:
    header("Nothing to learn", *VERDICTS)
    nothing = tally(NOTHING, seeds)
    header("A clear signal", *VERDICTS)
    signal = tally(SIGNAL, seeds)
    held = nothing.risk_held + signal.risk_held
    header("Measure", "Tables", "Result", "Goal")
    met = []
    for name, count, n, sign, goal in [
        (
            "false «imparato»",
            nothing.verdicts["imparato"],
            nothing.verdicts.total(),
            1,
            5,
        ),
        ("false «niente»", signal.verdicts["niente"], signal.verdicts.total(), 1, 2),
        ("95% interval holds the true risk", sum(held), len(held), -1, 90),
    ]:
        bound = f"{'at most' if sign > 0 else 'at least'} {goal}%"
        row(name, str(n), f"{count} ({count / n:.1%})", bound)
        met.append(sign * 100 * count <= sign * goal * n)
    shares = nothing.rows_held + signal.rows_held
    row("new rows inside basso–alto", str(len(shares)), f"{np.mean(shares):.1%}", "90%")
    return all(met)


def cost() -> None:
    """The whole command, in a process of its own: from the imports to the report."""
    header("20,000 × 20", "CPU", "Wall", "Peak memory")
    for classes in (False, True):
        with tempfile.TemporaryDirectory() as folder:
            table = large(np.random.default_rng(0), classes)
            table.to_csv(Path(folder, "dati.csv"), index=False)
            table.head(2000).to_csv(Path(folder, "nuove.csv"), index=False)
            command = [sys.executable, "-m", "generalizzare", "analizza", "dati.csv"]
            command += ["--target", "y", "--nuove", "nuove.csv"]
            start = time.monotonic()
            process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            if status:
                raise SystemExit("The analysis failed.")
        peak = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        row(
            "three classes" if classes else "skewed quantity",
            f"{usage.ru_utime + usage.ru_stime:.0f} s",
            f"{time.monotonic() - start:.0f} s",
            f"{peak:.0f} MB",
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=20, help="tables of each kind")
    parser.add_argument("--seed", type=int, default=1000, help="the first seed")
    options = parser.parse_args()
    cost()
    laboratory_real.measure_sets()
    return 0 if error_rates(range(options.seed, options.seed + options.each)) else 1


if __name__ == "__main__":
    raise SystemExit(main())
