"""I nomi che hanno cambiato posto: si importano ancora da quello vecchio."""

from functools import partial
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

_TABLES, _LABORATORY = "generalizzare.tables", "generalizzare.laboratory"

# Per ogni vecchio modulo, dove stanno ora i suoi nomi.
MOVED = {
    "lib.data": {_TABLES: "TableWarning read_table table_report"},
    "lib.data.audit": {
        f"{_LABORATORY}.audit": "audit",
        f"{_LABORATORY}.leaks": "GIVEAWAY column_strength giveaways",
        f"{_LABORATORY}.split": "can_train check_split",
    },
    "lib.data.findings": {f"{_LABORATORY}.findings": "Finding"},
    "lib.data.gain": {f"{_LABORATORY}.gain": "Gain gain_over_baseline"},
    "lib.data.paths": {_TABLES: "find_file"},
    "lib.data.problem": {f"{_LABORATORY}.problem": "Problem pose_problem"},
    "lib.display.messages": {
        f"{_LABORATORY}.messages": "axis_text say show_findings",
        f"{_LABORATORY}.wording": "amount",
    },
    "lib.display.upload": {f"{_LABORATORY}.upload": "show_upload uploaded_file"},
    "lib.display.verdict": {f"{_LABORATORY}.verdict": "show_verdict"},
}


def moved_names(module: str) -> list[str]:
    """I nomi che stavano in `module`."""
    return " ".join(MOVED[module].values()).split()


def fetch(module: str, name: str) -> Any:
    """Ciò che si chiamava `module.name`, importato solo adesso."""
    for home, names in MOVED[module].items():
        if name in names.split():
            return getattr(import_module(home), name)
    raise AttributeError(f"Il modulo {module} non contiene «{name}».")


class OldModules(Loader):
    """Risponde all'import di un modulo di MOVED che non ha più un file."""

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        vars(module).update(__all__=moved_names(name), __getattr__=partial(fetch, name))
