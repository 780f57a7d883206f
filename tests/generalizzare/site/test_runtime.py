"""Fetching the runtime, with npm and pip replaced by a function that writes files."""

import json
from pathlib import Path
from subprocess import CompletedProcess

import pytest

from generalizzare.errors import BookError
from generalizzare.site.python import runtime

PINS = Path(runtime.__file__).parent


@pytest.fixture
def clients(monkeypatch, tmp_path):
    """The commands run so far. Append a failure's stderr to make the next one fail."""
    calls = []

    def run(command, cwd, **options):
        if calls and isinstance(calls[-1], bytes):
            return CompletedProcess(command, 1, b"", calls.pop())
        calls.append(command)
        for folder in ("files", "node_modules/pyodide"):
            (cwd / folder).mkdir(parents=True, exist_ok=True)
        for name in runtime._PYODIDE:
            (cwd / "node_modules" / "pyodide" / name).touch()
        return CompletedProcess(command, 0, b"", b"")

    monkeypatch.setattr(runtime.hooks, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(runtime.shutil, "which", str)
    monkeypatch.setattr(runtime.subprocess, "run", run)
    return calls


def test_the_runtime_is_fetched_once(clients):
    assert runtime.fetch() == runtime.fetch()
    assert len(clients) == 2


@pytest.mark.parametrize(
    ("error", "advice"),
    [(b"ENOTFOUND", "controlla la rete"), (b"EINTEGRITY", "diverso da quello atteso")],
)
def test_a_failed_fetch_says_why_and_leaves_nothing(clients, tmp_path, error, advice):
    clients.append(error)
    with pytest.raises(BookError, match=advice):
        runtime.fetch()
    assert list(tmp_path.iterdir()) == []
    assert (runtime.fetch() / "pyodide.mjs").exists()


@pytest.mark.parametrize("folder", [PINS, PINS.parents[3]], ids=["runtime", "eslint"])
def test_an_npm_lock_has_every_hash_and_no_registry(folder):
    _, *packages = json.loads((folder / "package-lock.json").read_text())[
        "packages"
    ].values()
    assert {("integrity" in p, "resolved" in p) for p in packages} == {(True, False)}
