"""Which cells of a lesson can run in the browser, and what must run before them."""

import ast
import builtins
from collections.abc import Iterator
from importlib import import_module
from symtable import Symbol, SymbolTable, symtable

from nbformat import NotebookNode

from generalizzare import notebooks
from generalizzare.notebooks import python_source
from lib.display.portable import runs_in_browser


def find(notebook: NotebookNode) -> dict[int, str]:
    """The set-up code of each runnable cell, by the cell's position.

    An exercise or a `nel-browser` cell is runnable if it needs only NumPy, `lib` and
    constants of the first code cell, and for an exercise the hidden cell of its check.
    """
    code = [(i, c) for i, c in enumerate(notebook.cells) if c.cell_type == "code"]
    first = _light_part(code[0][1].source) if code else ""
    found, check = {}, ""
    for index, cell in code[1:]:
        tags = notebooks.tags(cell)
        if "esercizio" in tags and "hide-input" in tags:
            check = cell.source
            continue
        is_exercise = "esercizio" in tags and check != ""
        setup = f"{first}\n{check}" if is_exercise else first
        wanted = is_exercise or ("nel-browser" in tags and "hide-input" not in tags)
        if wanted and _stands_alone(f"{setup}\n{cell.source}"):
            found[index] = setup
        check = ""
    return found


def _light_part(source: str) -> str:
    """The imports and assignments of a cell that work with NumPy alone."""
    kept: list[str] = []
    for node in python_source.parse(source).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            node.names = [alias for alias in node.names if _is_light(node, alias)]
            kept += [ast.unparse(node)] if node.names else []
        elif isinstance(node, ast.Assign | ast.FunctionDef):
            line = ast.unparse(node)
            kept += [line] if _stands_alone("\n".join([*kept, line])) else []
    return "\n".join(kept)


def _is_light(node: ast.Import | ast.ImportFrom, alias: ast.alias) -> bool:
    module = (node.module or "") if isinstance(node, ast.ImportFrom) else alias.name
    if module in ("lib.data", "lib.display"):
        # These gather light and heavy names: what counts is where each is defined.
        member = vars(import_module(module)).get(alias.name)
        module = getattr(member, "__module__", "")
    return runs_in_browser(module)


def _stands_alone(source: str) -> bool:
    try:
        tree, module = ast.parse(source), symtable(source, "cella", "exec")
    except SyntaxError:
        return False
    imports = [n for n in ast.walk(tree) if isinstance(n, ast.Import | ast.ImportFrom)]
    known = {s.get_name() for s in module.get_symbols() if s.is_local()}
    needed = {s.get_name() for s in global_symbols(module)}
    return needed <= known | set(dir(builtins)) and all(
        _is_light(node, alias) for node in imports for alias in node.names
    )


def global_symbols(scope: SymbolTable) -> Iterator[Symbol]:
    """The global names that a scope, or any scope inside it, mentions."""
    yield from (s for s in scope.get_symbols() if s.is_global())
    for inner in scope.get_children():
        yield from global_symbols(inner)
