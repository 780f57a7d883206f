"""The pages written from other files: the bibliography and `lib`'s reference."""

import ast
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from generalizzare.prose.bibliography import Work


def bibliography(works: Mapping[str, Work]) -> str:
    """One paragraph a work, by first author, each the target of its key."""
    order = sorted(works, key=lambda k: (works[k].surname, works[k].fields.get("year")))
    return "\n\n".join(f"({key})=\n{_entry(works[key])}" for key in order)


def _entry(work: Work) -> str:
    field = {name: _literal(value) for name, value in work.fields.items()}
    venue = ("journal", "booktitle", "publisher", "school", "howpublished")
    place = [field[name] for name in (*venue, "volume", "pages") if name in field]
    text = (
        f"**{_literal(', '.join(work.authors))}** ({field.get('year', 's.d.')}). "
        f"*{field.get('title', '')}*. {', '.join(place)}."
    )
    if doi := work.fields.get("doi"):
        text += f" [doi:{_literal(doi)}](<https://doi.org/{doi}>)"
    if eprint := work.fields.get("eprint"):
        text += f" [arXiv:{eprint}](https://arxiv.org/abs/{eprint})"
    return text


def reference(library: Path) -> str:
    """Signature and docstring of every public name, module by module."""
    blocks = []
    for name, path in _modules(library):
        tree = _parse(path)
        blocks += [f"## lib.{name}", _docstring(tree)]
        for node in _public(tree, library, is_package=path.stem == "__init__"):
            signature = "\n".join(_signature(node))
            blocks += [f"### `{node.name}`", f"```python\n{signature}\n```"]
            blocks.append(_docstring(node))
            blocks += [
                f"- `{method.name}`: {_docstring(method)}"
                for method in _public(node, library, is_package=False)
                if isinstance(node, ast.ClassDef) and ast.get_docstring(method)
            ]
    return "\n\n".join(blocks)


def _modules(library: Path) -> Iterator[tuple[str, Path]]:
    """The kernels, then each package with the modules that it does not re-export."""
    for path in sorted(library.glob("[!_]*.py")):
        yield path.stem, path
    for package in sorted(library.glob("*/__init__.py")):
        yield package.parent.name, package
        body = _parse(package).body
        exported = {node.module for node in body if isinstance(node, ast.ImportFrom)}
        for path in sorted(package.parent.glob("[!_]*.py")):
            name = f"{package.parent.name}.{path.stem}"
            if f"lib.{name}" not in exported:
                yield name, path


Definition = ast.FunctionDef | ast.ClassDef


def _public(
    parent: ast.Module | Definition, library: Path, *, is_package: bool
) -> Iterator[Definition]:
    for node in parent.body:
        if isinstance(node, Definition) and not node.name.startswith("_"):
            yield node
        elif is_package and isinstance(node, ast.ImportFrom) and node.module:
            origin = library.parent.joinpath(*node.module.split("."))
            is_folder = origin.is_dir()
            tree = _parse(
                origin / "__init__.py" if is_folder else origin.with_suffix(".py")
            )
            names = {alias.name for alias in node.names}
            found = _public(tree, library, is_package=is_folder)
            yield from (definition for definition in found if definition.name in names)


def _signature(node: Definition) -> Iterator[str]:
    if isinstance(node, ast.FunctionDef):
        returns = f" -> {ast.unparse(node.returns)}" if node.returns else ""
        arguments = re.sub(r"^self(, )?", "", ast.unparse(node.args))
        yield f"{node.name}({arguments}){returns}"
        return
    yield f"class {node.name}:"
    for member in node.body:
        if isinstance(member, ast.FunctionDef):
            if member.name in ("__init__", "__call__") or member.name[0] != "_":
                yield from (f"    {line}" for line in _signature(member))
        elif isinstance(member, ast.AnnAssign | ast.Assign):
            line = ast.unparse(member)
            if not line.startswith("_"):
                yield f"    {line}"


def _docstring(node: ast.Module | Definition) -> str:
    """Docstrings are plain text with `code` spans."""
    pieces = re.split(r"(`[^`]+`)", ast.get_docstring(node) or "")
    return "".join(p if p.startswith("`") else _literal(p) for p in pieces)


def _literal(text: str) -> str:
    return re.sub(r"([\\*_\[\]<>$|&{}#])", r"\\\1", text)


def _parse(path: Path) -> ast.Module:
    return ast.parse(path.read_text(encoding="utf-8"))
