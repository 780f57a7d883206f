"""What is private in a notebook: the files that it reads, and attempts at exercises.

As in `provenance`, a notebook is its JSON and only the standard library is used.
"""

import ast
import os
import re
from pathlib import Path

from generalizzare import provenance
from generalizzare.provenance import Json, joined

_BLANK = "    # Scrivi qui il tuo codice."


def files_read(notebook: Json, folder: Path) -> set[Path]:
    """The data files of the notebook in `folder`, resolved."""
    names = provenance.record(notebook).get("dati", [])
    read = {(folder / name).resolve() for name in names}
    if not provenance.is_sealed(notebook, folder):  # no run of ours saw this code
        read |= named_files(notebook, folder)
    return read


def named_files(notebook: Json, folder: Path) -> set[Path]:
    """The files that exist, and whose name is in the code."""
    code = [joined(c["source"]) for c in notebook["cells"] if c["cell_type"] == "code"]
    names = {name for source in code for name in _possible_names(source)}
    # Unlike pathlib, os.path accepts a sentence too long to be a name.
    files = (os.path.join(folder, os.path.expanduser(name)) for name in names)  # noqa: PTH111, PTH118
    return {Path(file).resolve() for file in files if os.path.isfile(file)}  # noqa: PTH113


def _possible_names(source: str) -> list[str]:
    """The strings of plain Python. In a cell with magics or a script, any word too."""
    if (tree := provenance.parse(source)) is None:
        quoted = re.findall(r"""(?=["']([^"'\n]+)["'])""", source)
        return quoted + re.findall(r"""[^\s"'<>|;=(),]+""", source)
    values = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return [value for value in values if isinstance(value, str)]


def relative(file: Path, folder: Path) -> str:
    """The way from `folder` to `file`; on another drive, its whole path."""
    if file.drive != folder.drive:
        return file.as_posix()
    return Path(os.path.relpath(file, folder)).as_posix()


def unsolve(notebook: Json) -> None:
    """Empty the function of each coding exercise, and drop the cells tried after it.

    The exercise is the first code after the cell with `Check(…)`.
    """
    kept: list[Json] = []
    is_awaited = is_trying = False
    for cell in notebook["cells"]:
        is_code, tags = cell["cell_type"] == "code", set(_tags(cell))
        if is_code and is_awaited:
            if "esercizio" not in tags:
                continue
            _empty(cell)
            is_awaited, is_trying = False, True
        elif is_code and is_trying and tags <= {"esercizio"}:
            continue
        elif is_code:
            is_awaited = "esercizio" in tags and "Check(" in joined(cell["source"])
            is_trying = False
        else:  # a note may stand between the check and its exercise
            is_awaited, is_trying = is_awaited and tags <= {"esercizio"}, False
        kept.append(cell)
    notebook["cells"] = kept


def _empty(cell: Json) -> None:
    """Keep the signature, the docstring and the call that checks the function."""
    source = joined(cell["source"])
    body = (provenance.parse(source) or ast.Module([], [])).body
    functions = {node.name: node for node in body if isinstance(node, ast.FunctionDef)}
    blank = _BLANK.strip()
    for node in body:
        match node:
            case ast.Expr(ast.Call(ast.Name(), [ast.Name(name)])) if name in functions:
                blank = f"{_heading(functions[name], source)}\n\n\n{ast.unparse(node)}"
    if _lines(source) != _lines(blank):
        cell.update(source=blank, outputs=[])


def _heading(function: ast.FunctionDef, source: str) -> str:
    lines = [f"def {function.name}({ast.unparse(function.args)}):"]
    if ast.get_docstring(function):
        lines.append(f"    {ast.get_source_segment(source, function.body[0])}")
    return "\n".join([*lines, _BLANK, "    ..."])


def _lines(source: str) -> str:
    """The code without its layout, and without what only marks the place to fill."""
    lines = (line.strip() for line in source.splitlines())
    kept = (line for line in lines if line not in ("...", _BLANK.strip()))
    return "".join("".join(kept).split()).replace("'", '"')


def _tags(cell: Json) -> list[str]:
    return cell["metadata"].get("tags", [])
