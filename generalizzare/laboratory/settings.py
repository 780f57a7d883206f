"""Le impostazioni del lettore: uno sbaglio si scopre subito, e si dice in una riga."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral

import pandas as pd

from generalizzare.laboratory.thresholds import FEWEST_ROWS
from generalizzare.laboratory.wording import quote
from generalizzare.tables import check_name

# Due gruppi che non stanno in nessuna colonna, ma si indicano come se ci stessero.
TWINS, NEIGHBOURS = "(righe simili)", "(righe vicine)"


@dataclass(frozen=True)
class Settings:
    """Gli argomenti di `analyze` che definiscono il problema."""

    target: str
    group: str | None = None
    time: str | None = None
    exclude: tuple[str, ...] = ()
    trust: tuple[str, ...] = ()
    task: str | None = None
    drop_duplicates: bool = False
    max_rows: int = 20_000
    seed: int = 0

    def check(self, table: pd.DataFrame) -> None:
        """Solleva un ValueError alla prima impostazione che non può funzionare."""
        roles = [("target", self.target)]
        optional = ("group", self.group), ("time", self.time)
        roles += [(role, name) for role, name in optional if name is not None]
        lists = [("exclude", name) for name in self.exclude]
        lists += [("trust", name) for name in self.trust]
        for role, name in roles + lists:
            if not isinstance(name, str):
                raise ValueError(
                    f"`{role}`: scrivi il nome di una colonna, tra virgolette."
                )
            if role not in ("group", "trust") or name not in (TWINS, NEIGHBOURS):
                check_name(f"`{role}`", name, table.columns)
        if len({name for _, name in roles}) < len(roles):
            raise ValueError("`target`, `group` e `time` vogliono colonne diverse.")
        if self.target in self.exclude:
            raise ValueError(f"{quote(self.target)} è il target: toglilo da `exclude`.")
        if self.task not in (None, "regressione", "classificazione"):
            raise ValueError('`task` deve essere "regressione" o "classificazione".')
        if not isinstance(self.max_rows, Integral) or self.max_rows < FEWEST_ROWS:
            raise ValueError(f"`max_rows` deve essere un intero, almeno {FEWEST_ROWS}.")
        if not isinstance(self.seed, Integral) or not 0 <= self.seed < 2**32:
            raise ValueError("`seed` deve essere un intero, da 0 a quattro miliardi.")


def as_names(names: Iterable[str] | None) -> tuple[str, ...]:
    """Un elenco di colonne, anche se ne è stata scritta una sola o nessuna."""
    if names is None:
        return ()
    alone = isinstance(names, str) or not isinstance(names, Iterable)
    return (names,) if alone else tuple(names)  # type: ignore[return-value]
