"""Whether a notebook's outputs are those of its code, and whose its settings are.

A notebook here is its JSON, and only the standard library is used: `copia` and the
wheel's build hook run without nbformat.
"""

import ast
import hashlib
import json
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

METADATA_KEY = "generalizzare"
# The tables that are the book's own. Any other in `book/` is a reader's.
TABLES = ("corolla.csv",)

Json = dict[str, Any]
_WITHHELD = "# Le impostazioni di un lettore non vengono pubblicate."


def record(notebook: Json) -> Json:
    """What our commands wrote in the notebook's metadata."""
    return notebook["metadata"].get(METADATA_KEY, {})


def digest(parts: Iterable[str]) -> str:
    return hashlib.sha256(json.dumps(list(parts)).encode()).hexdigest()[:16]


def meaning(source: str, *, is_module: bool = False) -> str:
    """Code without comments, docstrings and layout, the same on every Python."""
    tree = _parse(source)
    if tree is None:  # magics, or a mistake
        return source
    if is_module and ast.get_docstring(tree) is not None:
        del tree.body[0]
    # A final semicolon hides a cell's result.
    return _spelled(tree) + ";" * source.rstrip().endswith(";")


def code(notebook: Json) -> list[str]:
    return [meaning(_joined(cell["source"])) for cell in _code_cells(notebook)]


def file_digest(path: Path) -> str:
    try:  # a checkout on Windows may have other line ends
        return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()
    except OSError:
        return "missing"


def seal(notebook: Json, folder: Path) -> str:
    """A hash that binds the outputs to the code, and to the data files it read."""
    outputs = [
        [_content(output) for output in cell.get("outputs", [])]
        for cell in _code_cells(notebook)
    ]
    data = [file_digest(folder / name) for name in record(notebook).get("dati", [])]
    return digest([*code(notebook), json.dumps(outputs, sort_keys=True), *data])


def is_broken(notebook: Json, folder: Path) -> bool:
    """Whether code, outputs or data changed since the notebook was sealed."""
    stored = record(notebook).get("sigillo")
    return stored is not None and stored != seal(notebook, folder)


def settings(notebook: Json) -> dict[str, str]:
    """The code that a reader is invited to change, by cell id."""
    known = record(notebook).get("impostazioni", {})
    return {
        cell.get("id", ""): _joined(cell["source"])
        for cell in notebook["cells"]
        if "impostazioni" in cell["metadata"].get("tags", []) or cell.get("id") in known
    }


def published_settings(notebook: Json) -> dict[str, str] | None:
    """The settings on record; failing that, the present ones if on the book's table."""
    if "impostazioni" in record(notebook):
        return dict(record(notebook)["impostazioni"])
    present = settings(notebook)
    return None if any(map(_names_another_file, present.values())) else present


def has_readers_settings(notebook: Json) -> bool:
    return settings(notebook) != published_settings(notebook)


def restore_settings(notebook: Json) -> None:
    """Put the published settings back. With none to put back, drop the outputs too."""
    present, published = settings(notebook), published_settings(notebook)
    for cell in notebook["cells"]:
        if (name := cell.get("id", "")) in present:
            cell["source"] = (published or {}).get(name, _WITHHELD)
    if published is None:
        clear(notebook)


def clear(notebook: Json) -> None:
    """Remove all that a run leaves in a notebook."""
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    notebook["metadata"].pop("widgets", None)
    for key in ("impronta", "sigillo", "dati"):
        record(notebook).pop(key, None)


def _names_another_file(source: str) -> bool:
    tree = _parse(source)
    return tree is None or any(
        ast.unparse(node.targets[0]) == "FILE"
        and getattr(node.value, "value", None) not in TABLES
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign)
    )


def _code_cells(notebook: Json) -> Iterator[Json]:
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and (
            _joined(cell["source"]).strip() or cell.get("outputs")
        ):
            yield cell


def _content(output: Json) -> Json:
    data = {kind: _joined(value) for kind, value in output.get("data", {}).items()}
    return {"text": _joined(output.get("text", output["output_type"])), **data}


def _joined(text: Any) -> Any:
    """On disk a text may be the list of its lines."""
    is_lines = isinstance(text, list) and all(isinstance(line, str) for line in text)
    return "".join(text) if is_lines else text


def _parse(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError):
        return None


def _spelled(node: object) -> str:
    """Like ast.dump, without the empty fields, which differ between versions."""
    if isinstance(node, list):
        return f"[{','.join(map(_spelled, node))}]"
    if not isinstance(node, ast.AST):
        return ascii(node)
    fields = dict(ast.iter_fields(node))
    fields.pop("kind", None)
    if isinstance(node, ast.JoinedStr):  # Python 3.12 adds empty pieces
        fields["values"] = [v for v in node.values if getattr(v, "value", 0) != ""]
    elif isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
        fields["body"] = node.body[1:]
    filled = (f"{k}={_spelled(v)}" for k, v in fields.items() if v not in (None, []))
    return f"{type(node).__name__}({','.join(filled)})"
