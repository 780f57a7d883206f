"""Run each notebook in memory with other seeds, so that its conclusions are tested."""

import argparse
import re
from pathlib import Path

from joblib import Parallel, delayed

from generalizzare import notebooks
from generalizzare.errors import BookError
from generalizzare.notebooks import execution

SEED_LINE = re.compile(r"^SEME = 0\b", re.MULTILINE)


def failure(path: Path, seed: int) -> str | None:
    """Why the notebook does not run with this seed, if it does not."""
    notebook = notebooks.read(path)
    for cell in notebooks.code_cells(notebook):
        cell.source = SEED_LINE.sub(f"SEME = {seed}", cell.source)
    try:
        execution.execute(notebook, path)
    except BookError as error:
        return str(error)
    return None


def has_seed(path: Path) -> bool:
    cells = notebooks.code_cells(notebooks.read(path))
    return any(SEED_LINE.search(cell.source) for cell in cells)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", type=Path)
    parser.add_argument("seeds", type=int, nargs="+")
    arguments = parser.parse_args()
    try:
        paths = list(filter(has_seed, notebooks.find(arguments.target)))
    except BookError as error:
        raise SystemExit(f"Errore: {error}") from None
    if not paths:
        raise SystemExit("Errore: nessun notebook contiene la riga SEME = 0.")
    runs = [(path, seed) for seed in arguments.seeds for path in paths]
    results = Parallel(2, return_as="generator")(delayed(failure)(*run) for run in runs)
    failed = 0
    for (path, seed), problem in zip(runs, results, strict=True):
        print(f"{path.stem}, SEME = {seed}: {problem or 'tutto regge'}", flush=True)
        failed += problem is not None
    print(f"Esecuzioni fallite: {failed} su {len(runs)}.")
    return 1 if failed else 0


if __name__ == "__main__":
    raise SystemExit(main())
