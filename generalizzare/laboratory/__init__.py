"""Il laboratorio: da una tabella a un verdetto, alle previsioni, a una relazione."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from generalizzare.laboratory.findings import Finding

if TYPE_CHECKING:
    from generalizzare.laboratory.analysis import Analysis, analyze

__all__ = ["Analysis", "Finding", "analyze"]


def __getattr__(name: str) -> Any:
    # pandas e scikit-learn aspettano il primo uso: `--help` deve rispondere subito.
    if name in __all__:
        return getattr(import_module(f"{__name__}.analysis"), name)
    raise AttributeError(f"Il modulo {__name__} non contiene «{name}».")
