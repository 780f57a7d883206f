"""Da una tabella a un problema di previsione: quali righe, quali colonne, che target.

Qui non si stima nulla dai dati: medie, scale e codifiche spettano alla pipeline.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from generalizzare.laboratory.columns import (
    CODE_WORDS,
    as_date,
    as_text,
    is_text,
    words,
)
from generalizzare.laboratory.features import (
    Features,
    Recipe,
    merge_spellings,
    write_recipes,
)
from generalizzare.laboratory.findings import Finding
from generalizzare.laboratory.settings import FEWEST_ROWS, as_names, check_settings
from generalizzare.laboratory.target import FEWEST_IN_CLASS, fill_unticked, read_target
from generalizzare.laboratory.wording import listed, one_line_errors
from generalizzare.tables.report import quote

Rows = NDArray[np.intp]
Matrix = NDArray[np.float64]

_FEWEST_UNITS = 5


@dataclass(frozen=True, eq=False)
class Problem:
    """Le colonne `X`, il target `y` e, se indicati, i gruppi e i tempi di ogni riga.

    Le righe restano nell'ordine del file, numerate da zero. `X` ha solo numeri, con
    eventuali NaN, e testi senza lacune; le classi di `y` sono testi. `findings` dice
    che cosa è stato deciso o lasciato fuori. `table` ha le stesse righe come sono
    state lette, e `recipes` dice come ricavarne `X`. Se le righe sono un campione,
    `whole` è lo stesso problema con tutte.
    """

    X: pd.DataFrame
    y: pd.Series
    classification: bool
    groups: pd.Series | None
    times: pd.Series | None
    findings: tuple[Finding, ...]
    table: pd.DataFrame = field(default_factory=pd.DataFrame)
    recipes: tuple[Recipe, ...] = ()
    excluded: tuple[str, ...] = ()
    trusted: tuple[str, ...] = ()
    whole: "Problem | None" = None

    @cached_property
    def classes(self) -> list[str]:
        """Le classi in ordine alfabetico; nessuna in una regressione."""
        return sorted(self.y.unique()) if self.classification else []

    @cached_property
    def Y(self) -> Matrix:
        """Il target come matrice: una colonna sola, o un'indicatrice per classe."""
        values = self.y.to_numpy()[:, None]
        if self.classification:
            values = values == np.array(self.classes, dtype=object)
        return values.astype(float)

    def ranks(self, rows: Rows | slice) -> Matrix:
        """Il target centrato e senza estremi: i suoi ranghi, o le indicatrici."""
        Y = self.Y[rows]
        if not self.classification:
            Y = pd.DataFrame(Y).rank().to_numpy()
        return Y - Y.mean(axis=0)

    def time_columns(self) -> list[str]:
        """Le colonne di `X` ricavate da quella del tempo."""
        time = None if self.times is None else self.times.name
        return [name for r in self.recipes if r.name == time for name in r.outputs]


@one_line_errors()
def pose_problem(
    table: pd.DataFrame,
    target: str,
    *,
    group: str | None = None,
    time: str | None = None,
    exclude: Iterable[str] | None = (),
    task: str | None = None,
    drop_duplicates: bool = False,
    max_rows: int = 20_000,
    rng: np.random.Generator,
    trust: Iterable[str] | None = (),
) -> Problem:
    """Prepara `table` per prevedere `target`, o spiega perché non si può.

    `task` è "regressione", "classificazione" o None per dedurlo. Restano fuori le
    righe senza target, gruppo o tempo, le classi con meno di 7 righe, le colonne in
    `exclude`, quelle costanti e gli identificativi. Oltre `max_rows` righe se ne
    estrae un campione con `rng`. Le colonne in `trust` non desteranno sospetti.
    """
    exclude, trust = as_names(exclude), as_names(trust)
    optional = {"GRUPPO": group, "TEMPO": time}
    roles = {"TARGET": target} | {k: v for k, v in optional.items() if v is not None}
    check_settings(table, roles, exclude, trust, task, max_rows)

    found: list[Finding] = []
    table = table.reset_index(drop=True).replace([np.inf, -np.inf], np.nan)
    if task != "regressione":
        table[target] = fill_unticked(table[target], found)
    for role, name in roles.items():
        table = _complete_rows(table, role, name, found)
    _check_size(len(table))
    columns = [name for name in table if name not in [*exclude, target, group]]
    columns = _without_identifiers(table, columns, time, found)
    if drop_duplicates:
        copies = table[list({*columns, *roles.values()})].duplicated()
        found.append(Finding("Doppioni tolti", f"Righe tolte: {copies.sum()}."))
        table = table[~copies]

    y, classification = read_target(table[target], task, trust, found)
    _check_size(len(y))
    table = table.loc[y.index].reset_index(drop=True)
    groups = times = None
    if group is not None:
        groups = as_text(table[group])
        groups = _units(groups.map(merge_spellings(groups, trust, found)), "GRUPPO")
    if time is not None:
        table[time] = times = _units(_as_time(table[time]), "TEMPO")
    recipes = write_recipes(table[columns], time, trust, found)
    problem = Problem(
        Features(recipes).transform(table),
        y.reset_index(drop=True),
        classification,
        groups,
        times,
        tuple(found),
        table,
        recipes,
        tuple(exclude),
        tuple(trust),
    )
    return _sample(problem, max_rows, rng) if len(y) > max_rows else problem


def _sample(whole: Problem, size: int, rng: np.random.Generator) -> Problem:
    """`size` righe a caso, tra cui abbastanza esempi di ogni classe."""
    rows = rng.permutation(len(whole.y))
    if whole.classification:
        labels = whole.y.iloc[rows]
        spare = labels.groupby(labels).cumcount().to_numpy() >= FEWEST_IN_CLASS
        rows, size = rows[np.argsort(spare, kind="stable")], max(size, (~spare).sum())
    rows = np.sort(rows[:size])
    parts = {
        name: part.iloc[rows].reset_index(drop=True)
        for name in ("X", "y", "groups", "times", "table")
        if (part := getattr(whole, name)) is not None
    }
    text = (
        f"Le righe sono {len(whole.y)}: per scegliere e misurare ne uso {size}, "
        "estratte a caso (decide MASSIMO_RIGHE). Il modello finale impara da tutte."
    )
    found = *whole.findings, Finding("Tabella grande", text)
    return replace(whole, findings=found, whole=whole, **parts)


def _check_size(rows: int) -> None:
    if rows < FEWEST_ROWS:
        raise ValueError(
            f"Troppo poche righe: quelle utilizzabili sono {rows}, e per addestrare, "
            f"confrontare e tenere da parte un test ne servono almeno {FEWEST_ROWS}."
        )


def _complete_rows(
    table: pd.DataFrame, role: str, name: str, found: list[Finding]
) -> pd.DataFrame:
    missing = table[name].isna()
    if not missing.any():
        return table
    if missing.all():
        raise ValueError(f"{role}: la colonna {quote(name)} è vuota.")
    text = (
        f"Lascio fuori le righe in cui manca {quote(name)}: {missing.sum()} su "
        f"{len(table)}. Se non mancano per caso, il risultato vale solo per le altre."
    )
    found.append(Finding(f"Righe senza {role.lower()}", text, missing.mean() > 0.05))
    return table[~missing]


def _is_identifier(table: pd.DataFrame, name: str) -> bool:
    values = table[name].dropna()
    whole = values.dtype.kind in "iuf" and (values % 1 == 0).all()
    if not (is_text(values) or (whole and CODE_WORDS & words(name))):
        return False
    distinct = values.nunique()
    if distinct < max(len(values) / 4, FEWEST_ROWS / 2):
        return False
    # Le righe copiate per intero non devono nascondere un identificativo.
    return bool(distinct >= 0.95 * len(table.loc[values.index].drop_duplicates()))


def _without_identifiers(
    table: pd.DataFrame, columns: list[str], time: str | None, found: list[Finding]
) -> list[str]:
    names = [name for name in columns if name != time and _is_identifier(table, name)]
    if names:
        text = (
            f"Lascio fuori {listed(names)}: un codice o un testo diverso in quasi "
            "ogni riga serve a riconoscere le righe, non a prevederne di nuove."
        )
        found.append(Finding("Identificativi", text))
    return [name for name in columns if name not in names]


def _as_time(column: pd.Series) -> pd.Series:
    if not is_text(column):
        return column
    dates = as_date(column)
    if dates.isna().any():
        raise ValueError(
            f"TEMPO: {quote(column.name)} deve contenere date o numeri, ma contiene "
            f"testi come {quote(str(column[dates.isna()].iloc[0]))}."
        )
    return dates


def _units(column: pd.Series, role: str) -> pd.Series:
    if column.nunique() < _FEWEST_UNITS:
        raise ValueError(
            f"{role}: i valori diversi di {quote(column.name)} sono troppo pochi "
            f"({column.nunique()}); per il test e i fold ne servono almeno "
            f"{_FEWEST_UNITS}. Con {role} = None diventa una colonna come le altre, e "
            "il risultato vale solo per i valori già visti."
        )
    return column
