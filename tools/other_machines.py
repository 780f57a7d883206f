"""Compare the stored outputs under an older CPU's kernels and on other Pythons.

Each interpreter gets the locked packages and one run of nbval. The runs take one
and two threads in turn.
"""

import argparse
import os
import platform
import subprocess
from itertools import cycle

from generalizzare.notebooks.execution import REPRODUCIBLE
from tools.environments import ROOT, environment

OLDER_CPU = {
    "OPENBLAS_CORETYPE": "Nehalem",
    "NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4 AVX512_ICL AVX512_SPR",
}
XDIST = "pytest-xdist"
# Idle threads sleep: two notebooks at once would otherwise spin on each other's cores.
PATIENT = {"OMP_WAIT_POLICY": "passive", "OPENBLAS_THREAD_TIMEOUT": "4"}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target")
    parser.add_argument("pythons", nargs="+")
    arguments = parser.parse_args()
    if platform.machine().lower() not in ("x86_64", "amd64"):
        raise SystemExit("Errore: il secondo profilo di CPU esiste solo su x86-64.")
    failed = []
    for python, threads in zip(arguments.pythons, cycle("12")):
        print(f"{python}, CPU senza AVX, thread: {threads}", flush=True)
        name = "".join(filter(str.isalnum, python))
        interpreter = environment(name, python, "-r", "requirements.txt", XDIST)
        settings = {key: threads for key in REPRODUCIBLE if key.endswith("THREADS")}
        nbval = ["-m", "pytest", "-q", "-n", "2", "--dist", "loadscope", "--nbval"]
        result = subprocess.run(
            [interpreter, *nbval, "-c", "pyproject.toml", arguments.target],
            env=os.environ | OLDER_CPU | PATIENT | settings,
            cwd=ROOT,
        )
        if result.returncode != 0:
            failed.append(python)
    print(f"Differenze con: {', '.join(failed)}." if failed else "Nessuna differenza.")
    return 1 if failed else 0


if __name__ == "__main__":
    raise SystemExit(main())
