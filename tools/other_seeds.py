"""Run each notebook with other seeds: its conclusions must hold."""

import argparse
from pathlib import Path

from tools.trials import Trial, matches, run_all


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", type=Path)
    parser.add_argument("seeds", type=int, nargs="+")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    found = matches(arguments.target, r"^SEME = 0\b.*")
    if not found:
        raise SystemExit("Errore: nessun notebook contiene la riga SEME = 0.")
    trials = [
        Trial(path, line[0], f"SEME = {seed}", claims_must_hold=True)
        for seed in arguments.seeds
        for path, line in found
    ]
    return run_all(trials, arguments.jobs)


if __name__ == "__main__":
    raise SystemExit(main())
