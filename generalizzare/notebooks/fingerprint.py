"""A hash of what a notebook's outputs depend on: its code and its `lib` files."""

import ast
import hashlib
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode

import lib
from generalizzare import notebooks
from generalizzare.notebooks import python_source

LIB = Path(lib.__file__).parent


def fingerprint(notebook: NotebookNode, library: Path = LIB) -> str:
    sources = [c.source for c in notebooks.code_cells(notebook) if c.source.strip()]
    parts = [source.encode() for source in sources]
    for path in dependencies(sources, library):
        # A checkout on Windows may have other line ends.
        parts.append(path.read_bytes().replace(b"\r\n", b"\n"))
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]


def is_stale(notebook: NotebookNode, library: Path = LIB) -> bool:
    """Whether the stored outputs are missing, or come from other code."""
    stored = notebook.metadata.get(notebooks.METADATA_KEY, {}).get("impronta")
    cells = [cell for cell in notebooks.code_cells(notebook) if cell.source.strip()]
    in_order = [c.execution_count for c in cells] == list(range(1, len(cells) + 1))
    return not in_order or stored != fingerprint(notebook, library)


def dependencies(sources: list[str], library: Path = LIB) -> list[Path]:
    """The modules that the code imports at any depth, and the data files they name."""
    data = {path.name: path for path in library.glob("data/files/*")}
    found: set[Path] = set()
    pending = [python_source.parse(source) for source in sources]
    while pending:
        tree = pending.pop()
        for path in set(_imported(tree, library)) - found:
            found.add(path)
            pending.append(_parse_file(path))
        constants = (n.value for n in ast.walk(tree) if isinstance(n, ast.Constant))
        found.update(data[c] for c in constants if isinstance(c, str) and c in data)
    return sorted(found, key=lambda path: path.parts)


def _imported(tree: ast.Module, library: Path) -> Iterator[Path]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield from _resolve(alias.name, "*", library)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                yield from _resolve(node.module or "", alias.name, library)


def _resolve(module: str, name: str, library: Path) -> Iterator[Path]:
    """The files behind `from module import name`.

    A package only re-exports, so a name taken from it depends on the module that
    defines it: editing the table reader does not re-run a lesson that loads Auto.
    """
    top, *rest = module.split(".")
    place = library.joinpath(*rest)
    if top != "lib":
        return
    if rest and place.with_suffix(".py").is_file():
        yield place.with_suffix(".py")
    elif (place / "__init__.py").is_file():
        for node in ast.walk(_parse_file(place / "__init__.py")):
            if isinstance(node, ast.ImportFrom):
                for alias in node.names:
                    if name in ("*", alias.name):
                        yield from _resolve(node.module or "", alias.name, library)
        if name != "*":
            yield from _resolve(f"{module}.{name}", "*", library)


def _parse_file(path: Path) -> ast.Module:
    return python_source.parse(path.read_text(encoding="utf-8"))
