"""The Sphinx extension: plain tagged notebooks in, an Italian offline site out."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sphinx.application import Sphinx

# In order: `search` reads the pages that `formulas` and `pictures` have rewritten.
_PARTS = (
    "pages",
    "confinement",
    "takeaway.repository",
    "finishing.pictures",
    "finishing.formulas",
    "finishing.theme",
    "finishing.icons",
    "python.runner",
    "lookup.search",
    "lookup.excerpts",
    "takeaway.downloads",
    "incremental",
)


def setup(app: "Sphinx") -> dict[str, Any]:
    for part in _PARTS:
        import_module(f"{__name__}.{part}").connect(app)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
