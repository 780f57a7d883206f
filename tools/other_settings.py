"""Give each constant the value that its comment suggests: the notebook must run."""

import argparse
from pathlib import Path

from tools.trials import Trial, matches, run_all

SUGGESTION = r"^([A-Z][A-Z0-9_]*) = .*#.*\bprova anche (.+)$"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", type=Path)
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    trials = [
        Trial(path, line[0], f"{line[1]} = {line[2]}", claims_must_hold=False)
        for path, line in matches(arguments.target, SUGGESTION)
    ]
    if not trials:
        raise SystemExit("Errore: nessuna costante ha il commento «prova anche …».")
    return run_all(trials, arguments.jobs)


if __name__ == "__main__":
    raise SystemExit(main())
