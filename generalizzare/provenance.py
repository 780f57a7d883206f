"""Whether a notebook's outputs and numbers are those of its code.

A run leaves a stamp in the metadata of one cell. The stamp holds the `sigillo`, a hash
of the code, outputs, data and sourced numbers, and the `impronta`, a hash of the code
and of what it imports. It goes on a cell that the author edited, so two people who
edit different cells never change the same line of the file.

A notebook here is its JSON, and only the standard library is used: `copia` and the
wheel's build hook run without nbformat.
"""

import ast
import hashlib
import json
import warnings
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from generalizzare.prose import sourced

METADATA_KEY = "generalizzare"

Json = dict[str, Any]
STAMP = ("cella", "sigillo", "impronta")
# The substance of each cell seen so far, by its kind and text, on which alone it
# depends. Parsing is most of a seal's cost, so the command hands these to Sphinx.
SUBSTANCES: dict[str, str] = {}


def record(owner: Json) -> Json:
    """Our entry in the metadata of a notebook or of a cell."""
    ours = owner["metadata"].get(METADATA_KEY)
    return ours if isinstance(ours, dict) else {}


def digest(parts: Iterable[str]) -> str:
    return hashlib.sha256(json.dumps(list(parts)).encode()).hexdigest()[:16]


@lru_cache(maxsize=4096)
def meaning(source: str, *, is_module: bool = False) -> str:
    """Code without comments, docstrings and layout, the same on every Python."""
    tree = parse(source)
    if tree is None:  # magics, or a mistake
        return source
    if is_module and ast.get_docstring(tree) is not None:
        del tree.body[0]
    # A final semicolon hides a cell's result.
    return _spelled(tree) + ";" * source.rstrip().endswith(";")


def code(notebook: Json) -> list[str]:
    return [meaning(joined(cell["source"])) for cell in _code_cells(notebook)]


def file_digest(path: Path) -> str:
    try:  # a checkout on Windows may have other line ends
        return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()
    except OSError:
        return "missing"


def seal(notebook: Json, folder: Path) -> str:
    """A hash that binds outputs and numbers to the code, and to the files it read."""
    outputs = [
        [_content(output) for output in cell.get("outputs", [])]
        for cell in _code_cells(notebook)
    ]
    names = record(notebook).get("dati", [])
    return digest(
        [
            *filter(None, map(_substance, notebook["cells"])),
            json.dumps(outputs, sort_keys=True),
            *(f"{name} {file_digest(folder / name)}" for name in names),
        ]
    )


def fingerprints(notebook: Json, folder: Path) -> list[str]:
    """The `impronta` of each stamp that vouches for the notebook as it is."""
    present = seal(notebook, folder)
    stamps = map(record, notebook["cells"])
    return [s.get("impronta", "") for s in stamps if s.get("sigillo") == present]


def is_sealed(notebook: Json, folder: Path) -> bool:
    """Whether one of our runs gave exactly these outputs and numbers."""
    return bool(fingerprints(notebook, folder))


def stamp(notebook: Json, before: Json, folder: Path, fingerprint: str) -> None:
    """Vouch for `notebook`, which is what a run made of `before`."""
    edited = [
        index
        for index, own in _cell_digests(before).items()
        if record(before["cells"][index]).get("cella") != own
    ]
    digests = _cell_digests(notebook)
    for index, own in digests.items():
        _own_record(notebook["cells"][index])["cella"] = own
    if notebook["cells"] and fingerprint not in fingerprints(notebook, folder):
        ours = _own_record(notebook["cells"][[*edited, *digests, 0][0]])
        ours.update(sigillo=seal(notebook, folder), impronta=fingerprint)


def clear(notebook: Json) -> None:
    """Remove all that a run leaves in a notebook."""
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
        for key in STAMP:
            record(cell).pop(key, None)
    notebook["metadata"].pop("widgets", None)
    for key in ("dati", "legami"):  # format 2 copied printed lines into `legami`
        record(notebook).pop(key, None)


def _own_record(cell: Json) -> Json:
    cell["metadata"][METADATA_KEY] = record(cell)
    return cell["metadata"][METADATA_KEY]


def _substance(cell: Json) -> str:
    """What a run depends on in a cell: the code, or the numbers that it computes."""
    kind, source = cell["cell_type"], joined(cell["source"])
    if (key := f"{kind} {source}") not in SUBSTANCES:
        SUBSTANCES[key] = _find_substance(kind, source)
    return SUBSTANCES[key]


def _find_substance(kind: str, source: str) -> str:
    if kind == "code":
        return meaning(source) if source.strip() else ""
    found = sourced.find(source) if kind == "markdown" else []
    computed = {
        f"{f.number.text} {f.source}" for f in found if f.number and f.is_computed
    }
    return "\n".join(sorted(computed))


def _cell_digests(notebook: Json) -> dict[int, str]:
    """By index. Each has the id of the one before, so a deletion marks a cell too."""
    digests, previous = {}, ""
    for index, cell in enumerate(notebook["cells"]):
        if substance := _substance(cell):
            digests[index] = digest([previous, substance])[:8]
            previous = cell.get("id", "")
    return digests


def _code_cells(notebook: Json) -> Iterator[Json]:
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and (
            joined(cell["source"]).strip() or cell.get("outputs")
        ):
            yield cell


def _content(output: Json) -> Json:
    data = {kind: joined(value) for kind, value in output.get("data", {}).items()}
    return {"text": joined(output.get("text", output["output_type"])), **data}


def joined(text: Any) -> Any:
    """On disk a text may be the list of its lines."""
    is_lines = isinstance(text, list) and all(isinstance(line, str) for line in text)
    return "".join(text) if is_lines else text


def parse(source: str) -> ast.Module | None:
    """The syntax tree of plain Python; None for magics or a mistake."""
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
