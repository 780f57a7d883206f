"""What the first edition released keeps working.

`names.json` has the signature of every name on its reference page, and `notebooks/`
the code cells of its notebooks.
"""

import ast
import inspect
import json
import os
import pkgutil
import shutil
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from generalizzare.notebooks.execution import execute
from tests.shelf import BOOK, ROOT, stem
from tools.trials import NO_PIXELS

HERE = Path(__file__).parent
NAMES = json.loads((HERE / "names.json").read_text("utf-8"))
NOTEBOOKS = sorted((HERE / "notebooks").glob("*.json"))
# The others repeat minutes of experiments: `make released` runs them all.
EVERY_TIME = ("14-i-tuoi-dati", "dati")
RUN = [p for p in NOTEBOOKS if p.stem in EVERY_TIME or "ALL_RELEASED" in os.environ]


def cells(path):
    return json.loads(path.read_text("utf-8"))


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_in_its_old_place_and_takes_its_old_arguments(name):
    member = pkgutil.resolve_name(name)
    if NAMES[name] is None or name.endswith("Warning"):
        return
    old = inspect.signature(eval(f"lambda {NAMES[name][1:-1]}: None")).parameters
    new = inspect.signature(member).parameters
    for position, parameter in enumerate(old.values()):
        now = new[parameter.name]
        if parameter.kind is not parameter.KEYWORD_ONLY:
            assert (list(new).index(now.name), now.kind) == (position, parameter.kind)
        assert parameter.default is parameter.empty or now.default is not now.empty
    assert all(p.default is not p.empty for p in new.values() if p.name not in old)


def test_a_name_that_never_existed_is_still_an_import_error():
    with pytest.raises(ImportError, match="nulla"):
        from lib.data.audit import nulla  # noqa: F401


@pytest.mark.parametrize("path", NOTEBOOKS, ids=stem)
def test_a_notebook_finds_all_that_it_imports(path):
    nodes = ast.walk(ast.parse("\n".join(cells(path))))
    found = [
        pkgutil.resolve_name(f"{node.module}.{alias.name}")
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "lib"
        for alias in node.names
    ]
    assert found


@pytest.mark.slow
@pytest.mark.parametrize("path", RUN, ids=stem)
def test_a_notebook_runs_unchanged_down_to_its_conclusions(path, tmp_path):
    shutil.copy(BOOK / "corolla.csv", tmp_path)
    notebook = new_notebook(cells=list(map(new_code_cell, [NO_PIXELS, *cells(path)])))
    result = execute(notebook, tmp_path / f"{path.stem}.ipynb")
    assert result.cells[-1].execution_count == len(result.cells)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=stem)
def test_a_notebook_keeps_its_address(path):
    assert (BOOK / f"{path.stem}.ipynb").is_file()


def test_the_make_targets_are_still_there():
    released = "help book test serve lab refresh outputs prose lint bench seeds"
    makefile = (ROOT / "Makefile").read_text("utf-8")
    for target in (*released.split(), "portability", "clean"):
        assert f"\n{target}:" in makefile
