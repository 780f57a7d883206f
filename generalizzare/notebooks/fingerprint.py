"""Whether a notebook must be run again: for its code, its imports, data or outputs."""

import ast
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from textwrap import dedent

from nbformat import NotebookNode

import lib
from generalizzare import notebooks, provenance
from generalizzare.notebooks import python_source

LIB = Path(lib.__file__).parent
# Their files are read, never imported: the laboratory and the machinery stay apart.
_FOLLOWED = (
    "lib",
    "generalizzare.laboratory",
    "generalizzare.tables",
    "generalizzare.teaching.cases",
)
_SHOWN = "Sorgente di "


def fingerprint(notebook: NotebookNode, library: Path = LIB) -> str:
    """A hash of what the cells and the modules behind them mean."""
    sources = [cell.source for cell in notebooks.code_cells(notebook)]
    files = map(_meaning, dependencies(sources, library))
    return provenance.digest([*provenance.code(notebook), *files])


def _meaning(path: Path) -> str:
    if path.suffix == ".py":
        return provenance.meaning(_text(path), is_module=True)
    return provenance.file_digest(path)


def is_stale(notebook: NotebookNode, folder: Path, library: Path = LIB) -> bool:
    """Whether the outputs are missing, or not those of today's code and data."""
    return (
        not _was_run_in_order(notebook)
        or fingerprint(notebook, library)
        not in provenance.fingerprints(notebook, folder)
        or any(code not in page for code, page in _shown(notebook, library.parent))
    )


def _was_run_in_order(notebook: NotebookNode) -> bool:
    cells = [cell for cell in notebooks.code_cells(notebook) if cell.source.strip()]
    return [c.execution_count for c in cells] == list(range(1, len(cells) + 1))


def dependencies(sources: list[str], library: Path = LIB) -> list[Path]:
    """The modules that the code imports at any depth, and the data files they name."""
    root = library.parent
    data = {
        path.name: path
        for package in _FOLLOWED
        for path in root.joinpath(*package.split(".")).rglob("*.*")
        if path.suffix not in (".py", ".pyc")
    }
    found: set[Path] = set()
    pending = list(sources)
    while pending:
        source = pending.pop()
        for path in set(_imported(source, root)) - found:
            found.add(path)
            pending.append(_text(path))
        constants = (n.value for n in _clues(source) if isinstance(n, ast.Constant))
        found.update(data[c] for c in constants if isinstance(c, str) and c in data)
    return sorted(found, key=lambda path: path.parts)


@lru_cache(maxsize=4096)
def _clues(source: str) -> list[ast.AST]:
    """The imports and the constants: every notebook asks for those of most modules."""
    kinds = ast.Import | ast.ImportFrom | ast.Constant
    return [node for node in ast.walk(_parse(source)) if isinstance(node, kinds)]


def _imported(source: str, root: Path, only: str = "*") -> Iterator[Path]:
    for node in _clues(source):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                if only not in ("*", alias.asname or alias.name):
                    continue
                if isinstance(node, ast.Import):
                    yield from _resolve(alias.name, "*", root)
                else:
                    yield from _resolve(node.module or "", alias.name, root)


def _resolve(module: str, name: str, root: Path) -> Iterator[Path]:
    """The files behind `from module import name`.

    A package only re-exports, so a name taken from it depends on the module that
    defines it: editing the sliders does not re-run a page that only formats numbers.
    """
    if f"{module}.{name}" in _FOLLOWED:
        module, name = f"{module}.{name}", "*"
    if not any(f"{module}.".startswith(f"{package}.") for package in _FOLLOWED):
        return
    place = root.joinpath(*module.split("."))
    if place.with_suffix(".py").is_file():
        yield place.with_suffix(".py")
    elif (place / "__init__.py").is_file():
        if name != "*" and (files := list(_resolve(f"{module}.{name}", "*", root))):
            yield from files
        else:
            yield from _imported(_text(place / "__init__.py"), root, name)


def _shown(notebook: NotebookNode, root: Path) -> Iterator[tuple[str, str]]:
    """Today's text of each definition that `show_source` showed, and what it showed."""
    for cell in notebooks.code_cells(notebook):
        for data in (output.get("data", {}) for output in cell.outputs):
            if (label := data.get("text/plain", "")).startswith(_SHOWN):
                for name in label.removeprefix(_SHOWN).split(", "):
                    yield _definition(name, root), data.get("text/markdown", "")


def _definition(name: str, root: Path) -> str:
    path, parts = root, name.split(".")
    while parts and path.is_dir():
        path /= parts.pop(0)
    if not name.startswith(_FOLLOWED) or not path.with_suffix(".py").is_file():
        return ""
    text = _text(path.with_suffix(".py"))
    body, first, last = _parse(text).body, 1, 0
    for part in parts:
        for node in body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == part:
                first = min(n.lineno for n in [node, *node.decorator_list])
                body, last = node.body, node.end_lineno or 0
    return dedent("".join(text.splitlines(keepends=True)[first - 1 : last]))


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


_parse = lru_cache(maxsize=512)(python_source.parse)
