"""The reference page: which names autodoc describes, and how it reads them."""

import pkgutil
import re
from collections.abc import Iterator
from dataclasses import is_dataclass
from importlib import import_module
from types import ModuleType
from typing import Any

from numpy.typing import ArrayLike
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import stringify_annotation

import lib

# Named here and imported by autodoc: the site's own code does not use them.
_TOOLS = ("generalizzare.tables", "generalizzare.laboratory")
_SETTINGS = {
    "add_module_names": False,
    "autodoc_member_order": "bysource",
    "autodoc_preserve_defaults": True,
    "autodoc_inherit_docstrings": False,
    "html_domain_indices": False,
    "toc_object_entries_show_parents": "hide",
}


def connect(app: Sphinx) -> None:
    app.setup_extension("sphinx.ext.autodoc")
    app.connect("config-inited", _configure)
    app.connect("autodoc-process-docstring", _plain_text)
    app.connect("autodoc-process-signature", _name_arrays)


def page() -> str:
    """A section for each public module, in MyST."""
    blocks = []
    for module, members in _modules():
        lines = [f".. automodule:: {module}"]
        for name, member in members.items():
            lines += ["", *_directive(name, member)]
        blocks += [f"## {module}", "\n".join(["```{eval-rst}", *lines, "```"])]
    return "\n\n".join(blocks)


def _directive(name: str, member: object) -> list[str]:
    if not isinstance(member, type):
        return [f".. autofunction:: {name}"]
    options = ["members:"]
    if "__call__" in vars(member):
        options.append("special-members: __call__")
    if not is_dataclass(member):  # whose fields are all in its signature
        options.append("undoc-members:")
    return [f".. autoclass:: {name}", *(f"   :{option}" for option in options)]


def _modules() -> Iterator[tuple[str, dict[str, object]]]:
    """The kernels; each package, and what it does not re-export; then the tools."""
    seen = set()
    found = sorted(
        pkgutil.walk_packages(lib.__path__, "lib."),
        key=lambda module: (module.ispkg or module.name.count(".") > 1, module.name),
    )
    for name in [*(m.name for m in found if "._" not in m.name), *_TOOLS]:
        module = import_module(name)
        members = {member: getattr(module, member) for member in _public(module)}
        if members and name not in seen:
            yield name, members
        seen |= {getattr(member, "__module__", name) for member in members.values()}


def _public(module: ModuleType) -> list[str]:
    """What a package exports, or a module defines. An alias is at home elsewhere."""
    exported = getattr(module, "__all__", [])
    names = exported or ([] if hasattr(module, "__path__") else vars(module))
    return [
        name
        for name in names
        if not name.startswith("_")
        and callable(member := getattr(module, name))
        and f"{member.__module__}.".startswith(f"{module.__name__}.")
    ]


def _configure(app: Sphinx, config: Config) -> None:
    for name, value in _SETTINGS.items():
        config[name] = value
    # A type in a signature links to its entry only if it has one.
    config.nitpick_ignore_regex = [*config.nitpick_ignore_regex, ("py:.*", ".*")]


def _name_arrays(
    app: Sphinx, what: str, name: str, obj: Any, options: Any, *signature: str | None
) -> tuple[str | None, ...]:
    """Python expands NumPy's aliases into types several lines long."""
    return tuple(part and _shorten(part) for part in signature)


def _shorten(text: str) -> str:
    text = text.replace(stringify_annotation(ArrayLike, "smart"), "ArrayLike")
    return re.sub(r"~?[\w.]*ndarray\[[\w.~]*tuple\[.*?\]\]", "NDArray", text)


def _plain_text(
    app: Sphinx, what: str, name: str, obj: Any, options: Any, lines: list[str]
) -> None:
    """Docstrings are plain text with `code` spans, not reStructuredText."""
    pieces = re.split(r"`([^`]+)`", "\n".join(line.strip() for line in lines))
    pieces[::2] = [re.sub(r"([\\*_|`:])", r"\\\1", text) for text in pieces[::2]]
    pieces[1::2] = [rf"\ ``{code}``\ " for code in pieces[1::2]]
    lines[:] = "".join(pieces).split("\n")
