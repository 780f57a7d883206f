"""Pyodide and its NumPy: pinned by hash in this folder, and fetched once a machine."""

import shutil
import subprocess
import sys
import tempfile
from hashlib import sha256
from pathlib import Path

from generalizzare.errors import BookError
from generalizzare.site import hooks

_HERE = Path(__file__).parent
_PINS = ("package.json", "package-lock.json", "requirements.txt")
_PYODIDE = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
# Without retries, so that a build with no network is not held up.
_NPM = "ci --ignore-scripts --no-audit --no-fund --fetch-retries=0 --loglevel=error"
_PIP = (
    "download --require-hashes -r requirements.txt --no-deps --only-binary=:all: "
    "--python-version 3.14 --platform pyemscripten_2026_0_wasm32 "
    "--retries 0 --disable-pip-version-check --quiet --dest files"
)


def fetch() -> Path:
    """The folder with the runtime's files. A BookError says what is missing."""
    pins = sha256(b"".join((_HERE / name).read_bytes() for name in _PINS))
    folder = hooks.cache_folder() / f"python-{pins.hexdigest()[:12]}"
    if folder.is_dir():
        return folder
    if (npm := shutil.which("npm")) is None:
        raise BookError("manca npm: installa Node.js")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".tmp-") as draft:
            _download(npm, Path(draft)).rename(folder)
    except OSError as error:
        if not folder.is_dir():  # or else another build got there first
            cause = f"non posso scrivere in {folder.parent} ({error.strerror})"
            raise BookError(f"{cause}: rendila scrivibile") from None
    return folder


def _download(npm: str, draft: Path) -> Path:
    for name in _PINS:
        shutil.copyfile(_HERE / name, draft / name)
    _run("npm", "Pyodide", [npm, *_NPM.split(), "--fetch-timeout=60000"], draft)
    _run("pip", "NumPy", [sys.executable, "-m", "pip", *_PIP.split()], draft)
    for name in _PYODIDE:
        shutil.copy(draft / "node_modules" / "pyodide" / name, draft / "files")
    return draft / "files"


def _run(client: str, package: str, command: list[str], folder: Path) -> None:
    result = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    if b"EINTEGRITY" in result.stderr or b"DO NOT MATCH THE HASHES" in result.stderr:
        cause = f"{client} ha scaricato un {package} diverso da quello atteso"
        raise BookError(f"{cause}: controlla il registro che usa")
    if result.returncode != 0:
        raise BookError(f"{client} non ha scaricato {package}: controlla la rete")
