"""Le impostazioni del lettore: uno sbaglio si scopre subito, e si dice in una riga."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from numbers import Integral

import pandas as pd

from generalizzare.laboratory.wording import listed
from generalizzare.tables.report import quote

FEWEST_ROWS = 40
MOST_COLUMNS = 2_000


def as_names(names: Iterable[str] | None) -> list[str]:
    """Un elenco di colonne, anche se ne è stata scritta una sola o nessuna."""
    if names is None:
        return []
    alone = isinstance(names, str) or not isinstance(names, Iterable)
    return [names] if alone else list(names)  # type: ignore[list-item]


def check_settings(
    table: pd.DataFrame,
    roles: Mapping[str, str],
    exclude: list[str],
    trust: list[str],
    task: str | None,
    max_rows: int,
) -> None:
    """Solleva un ValueError alla prima impostazione che non può funzionare."""
    wanted: list[tuple[str, object]] = [*roles.items()]
    wanted += [("ESCLUDI", name) for name in exclude]
    wanted += [("FIDATE", name) for name in trust]
    _check_names(table, wanted)
    if len(set(roles.values())) < len(roles):
        raise ValueError("TARGET, GRUPPO e TEMPO devono essere colonne diverse.")
    if roles["TARGET"] in exclude:
        raise ValueError(f"{quote(roles['TARGET'])} è il target: toglilo da ESCLUDI.")
    if task not in (None, "regressione", "classificazione"):
        raise ValueError('COMPITO deve essere "regressione", "classificazione" o None.')
    if not isinstance(max_rows, Integral) or max_rows < FEWEST_ROWS:
        raise ValueError(f"MASSIMO_RIGHE deve essere un intero, almeno {FEWEST_ROWS}.")


def random_seed(seed: int) -> int:
    """`seed`, se può fare da seme."""
    if not isinstance(seed, Integral) or not 0 <= seed < 2**32:
        raise ValueError("SEME deve essere un intero, da 0 a quattro miliardi.")
    return int(seed)


def _check_names(table: pd.DataFrame, wanted: list[tuple[str, object]]) -> None:
    spellings = {str(name).casefold(): str(name) for name in table}
    for role, name in wanted:
        if not isinstance(name, str):
            raise ValueError(f"{role}: scrivi il nome di una colonna, tra virgolette.")
        if name not in table:
            near = get_close_matches(name.casefold(), spellings, n=1)
            hint = f" Forse intendevi {quote(spellings[near[0]])}?" if near else ""
            raise ValueError(
                f"{role}: la colonna {quote(name)} non esiste.{hint} "
                f"Le colonne sono {listed(table)}."
            )
