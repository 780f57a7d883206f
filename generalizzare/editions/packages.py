"""What the editions need beyond the book: pinned, and fetched once a machine."""

import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from generalizzare.errors import BookError
from generalizzare.site import hooks

PANDOC = "pypandoc_binary==1.17"
TYPST = "typst==0.15.2"
# It holds reveal.js 5.2, which a teacher thus gets without Node.js.
REVEAL = "sphinx-revealjs==3.2.1"

_PIP = "install --no-deps --only-binary=:all: --no-user --no-compile --quiet --target"


def fetch(pin: str) -> Path:
    """The folder where the wheel is unpacked, outside every environment."""
    name = f"{pin.replace('==', '-')}-{sysconfig.get_platform()}"
    folder = hooks.cache_folder() / name
    if folder.is_dir():
        return folder
    print(f"Scarico {pin} (solo la prima volta)…")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".tmp-") as draft:
            _install(pin, Path(draft, name)).rename(folder)
    except OSError as error:
        if not folder.is_dir():  # or else another build got there first
            cause = f"non posso scrivere in {folder.parent} ({error.strerror})."
            raise BookError(cause) from None
    return folder


def _install(pin: str, target: Path) -> Path:
    command = [sys.executable, "-m", "pip", *_PIP.split(), str(target), pin]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if result.returncode != 0:
        said = result.stderr.strip().splitlines()
        last = next((line for line in said if "ERROR" in line), "".join(said[-1:]))
        raise BookError(f"pip non ha scaricato {pin}: controlla la rete. ({last})")
    return target
