"""Ciò che le lezioni mostrano: figure, cursori, codice, avanzamento, verifiche."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from lib.display._jupyterlab import cover_solutions
from lib.display.exercises import Case, Check
from lib.display.numbers import it

if TYPE_CHECKING:
    from lib.display.figures import Frame, show
    from lib.display.progress_bar import progress
    from lib.display.sliders import Control, slider
    from lib.display.source import show_source
    from lib.display.style import Color, band, label, new_figure

__all__ = ["Case", "Check", "Color", "Control", "Frame", "band", "it", "label"]
__all__ += ["new_figure", "progress", "show", "show_source", "slider"]

# Questi moduli caricano matplotlib, IPython o tqdm: aspettano il primo uso, perché
# `Check` deve funzionare anche nel browser, dove c'è solo NumPy.
_HEAVY = {
    "figures": ("Frame", "show"),
    "progress_bar": ("progress",),
    "sliders": ("Control", "slider"),
    "source": ("show_source",),
    "style": ("Color", "band", "label", "new_figure"),
}

if "IPython" in sys.modules:
    cover_solutions(sys.modules["IPython"].get_ipython())


def __getattr__(name: str) -> Any:
    for module, names in _HEAVY.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"Il modulo {__name__} non contiene «{name}».")
