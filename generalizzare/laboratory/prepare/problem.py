"""Da una tabella a un problema di previsione: quali righe, quali colonne, che target.

Medie, scale e codifiche non si stimano qui: spettano alla pipeline, fold per fold.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from generalizzare.laboratory import thresholds as limit
from generalizzare.laboratory.findings import Finding
from generalizzare.laboratory.prepare import kinship
from generalizzare.laboratory.prepare.columns import (
    as_date,
    as_text,
    is_identifier,
    is_text,
)
from generalizzare.laboratory.prepare.extremes import has_heavy_tails, is_skewed
from generalizzare.laboratory.prepare.features import (
    Features,
    Recipe,
    merge_spellings,
    write_recipes,
)
from generalizzare.laboratory.prepare.kinship import Matrix, Rows
from generalizzare.laboratory.prepare.target import (
    coded_as_missing,
    fill_unticked,
    read_target,
)
from generalizzare.laboratory.settings import NEIGHBOURS, TWINS, Settings, as_names
from generalizzare.laboratory.wording import listed, one_line_errors, quote

__all__ = ["Matrix", "Problem", "Rows", "pose_problem"]


@dataclass(frozen=True, eq=False, repr=False)
class Problem:
    """Le variabili `X`, il target `y` e, se indicati, i gruppi e il tempo.

    Le righe restano nell'ordine del file, numerate da zero. `table` le ha come sono
    state lette, e `recipes` dice come ricavarne `X`. `findings` dice che cosa è stato
    deciso o lasciato fuori. Se le righe sono un campione, `whole` le ha tutte.
    """

    X: pd.DataFrame
    y: pd.Series
    classification: bool
    groups: Rows | None
    time: str | None
    table: pd.DataFrame
    recipes: tuple[Recipe, ...]
    settings: Settings
    findings: tuple[Finding, ...]
    whole: "Problem | None" = None

    @cached_property
    def variables(self) -> dict[str, list[str]]:
        """Per ogni colonna che i modelli possono usare, le sue colonne in `X`."""
        excluded = self.settings.exclude
        return {r.name: r.outputs for r in self.recipes if r.name not in excluded}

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

    @cached_property
    def instants(self) -> Rows:
        """Il posto di ogni riga nella fila degli istanti diversi."""
        return pd.factorize(self.X[self.time], sort=True)[0]

    def has_long_tails(self, rows: Rows) -> bool:
        """Se in `rows` pochi valori del target pesano quanto tutti gli altri."""
        y = self.Y[rows, 0]
        return not self.classification and (is_skewed(y) or has_heavy_tails(y))

    def ranks(self, rows: Rows) -> Matrix:
        """Il target centrato e senza estremi: i suoi ranghi, o le indicatrici."""
        Y = self.Y[rows]
        if not self.classification:
            Y = pd.DataFrame(Y).rank().to_numpy()
        return Y - Y.mean(axis=0)


@one_line_errors()
def pose_problem(
    table: pd.DataFrame,
    target: str,
    *,
    exclude: Iterable[str] | None = (),
    trust: Iterable[str] | None = (),
    **options: Any,
) -> Problem:
    """Prepara `table` per prevedere `target`, o spiega perché non si può.

    Le opzioni sono quelle di `analyze`. Restano fuori le righe senza target, gruppo o
    tempo, le classi troppo piccole, le colonne costanti e gli identificativi.
    """
    asked = Settings(
        target, exclude=as_names(exclude), trust=as_names(trust), **options
    )
    asked.check(table)
    found: list[Finding] = []
    table = table.reset_index(drop=True).replace([np.inf, -np.inf], np.nan)
    columns = _usable_columns(table, asked, found)
    table = _usable_rows(table, columns, asked, found)
    y, classification = read_target(table[target], asked.task, asked.trust, found)
    _check_size(len(y))
    table, y = table.loc[y.index].reset_index(drop=True), y.reset_index(drop=True)
    if asked.time is not None:
        table[asked.time] = _as_time(table[asked.time])
        _check_units(table[asked.time].nunique(), "time", asked.time)
    recipes = write_recipes(table[columns], asked.time, asked.trust, found)
    X = Features(recipes).transform(table)
    groups = _groups(table, X, asked, found)
    problem = Problem(
        X, y, classification, groups, asked.time, table, recipes, asked, tuple(found)
    )
    return _sample(problem) if len(y) > asked.max_rows else problem


def _usable_columns(
    table: pd.DataFrame, asked: Settings, found: list[Finding]
) -> list[str]:
    unused = {*asked.exclude, asked.target, asked.group} - {asked.time}
    columns = [name for name in table if name not in unused]
    # Le righe copiate per intero non devono nascondere un identificativo.
    rows = len(table.drop_duplicates())
    kept = (asked.time, *asked.trust)
    if codes := [n for n in columns if n not in kept and is_identifier(table[n], rows)]:
        text = (
            f"Lascio fuori {listed(codes)}: un codice o un numero progressivo serve a "
            "riconoscere le righe, non a prevederne di nuove."
        )
        found.append(Finding("Identificativi", text))
    return [name for name in columns if name not in codes]


def _usable_rows(
    table: pd.DataFrame, columns: list[str], asked: Settings, found: list[Finding]
) -> pd.DataFrame:
    if asked.task != "regressione":
        table[asked.target] = fill_unticked(table[asked.target], found)
    needed = [name for name in table if name in (asked.target, asked.group, asked.time)]
    for name in needed:
        missing = table[name].isna()
        if missing.all():
            raise ValueError(f"La colonna {quote(name)} è vuota.")
        if missing.any():
            text = (
                f"Lascio fuori le righe in cui manca {quote(name)}: {missing.sum()} su "
                f"{len(table)}. Se non mancano per caso, il risultato vale solo per "
                "le altre."
            )
            notable = bool(missing.mean() > limit.NOTABLE_SHARE)
            found.append(Finding("Righe incomplete", text, notable))
            table = table[~missing]
    if asked.target not in asked.trust:
        table = table[~coded_as_missing(table[asked.target], found)]
    if asked.drop_duplicates:
        copies = table[list({*columns, *needed})].duplicated()
        found.append(Finding("Doppioni tolti", f"Righe tolte: {copies.sum()}."))
        table = table[~copies]
    _check_size(len(table))
    return table


def _groups(
    table: pd.DataFrame, X: pd.DataFrame, asked: Settings, found: list[Finding]
) -> Rows | None:
    if asked.group is None:
        return None
    if asked.group == NEIGHBOURS:
        return kinship.file_blocks(len(X))
    if asked.group == TWINS:
        return kinship.twins(X)
    column = table[asked.group]
    unique = is_identifier(column, len(column))
    if unique and (part := kinship.repeated_part(column, X)) is not None:
        text = (
            f"{quote(asked.group)} cambia a ogni riga: come gruppo ne uso la parte che "
            f"si ripete, per esempio {quote(part.iloc[0])} in "
            f"{quote(str(column.iloc[0]))}."
        )
        found.append(Finding("Gruppi", text))
        column = part.rename(asked.group)
    labels = as_text(column)
    groups = kinship.by_value(labels.map(merge_spellings(labels, asked.trust, found)))
    _check_units(groups.max() + 1, "group", asked.group)
    if groups.max() + 1 == len(groups):
        text = (
            f"{quote(asked.group)} cambia a ogni riga, quindi non ne tiene insieme "
            "nessuna. Se un soggetto ha più righe, in `group` va una colonna che in "
            "quelle righe è uguale."
        )
        found.append(Finding("Gruppi di una riga sola", text, warning=True))
    return groups


def _sample(whole: Problem) -> Problem:
    """Quante righe consente `max_rows`, a caso, con abbastanza esempi per classe."""
    size = whole.settings.max_rows
    rows = np.random.default_rng([whole.settings.seed, 1]).permutation(len(whole.y))
    if whole.classification:
        labels = whole.y.iloc[rows]
        spare = labels.groupby(labels).cumcount().to_numpy() >= limit.FEWEST_IN_CLASS
        rows, size = rows[np.argsort(spare, kind="stable")], max(size, (~spare).sum())
    rows = np.sort(rows[:size])
    text = (
        f"Le righe sono {len(whole.y)}: per scegliere e misurare ne uso {size}, "
        "estratte a caso (decide `max_rows`). Il modello finale impara da tutte."
    )
    return replace(
        whole,
        X=whole.X.iloc[rows].reset_index(drop=True),
        y=whole.y.iloc[rows].reset_index(drop=True),
        table=whole.table.iloc[rows].reset_index(drop=True),
        groups=None if whole.groups is None else pd.factorize(whole.groups[rows])[0],
        findings=(*whole.findings, Finding("Tabella grande", text)),
        whole=whole,
    )


def _check_size(rows: int) -> None:
    if rows < limit.FEWEST_ROWS:
        raise ValueError(
            f"Troppo poche righe: quelle utilizzabili sono {rows}, e per addestrare, "
            "confrontare e tenere da parte un test ne servono almeno "
            f"{limit.FEWEST_ROWS}."
        )


def _as_time(column: pd.Series) -> pd.Series:
    if not is_text(column):
        return column
    dates = as_date(column)
    if dates.isna().any():
        raise ValueError(
            f"`time`: {quote(column.name)} deve contenere date o numeri, ma contiene "
            f"testi come {quote(str(column[dates.isna()].iloc[0]))}."
        )
    return dates


def _check_units(count: int, role: str, name: str) -> None:
    if count < limit.FEWEST_UNITS:
        raise ValueError(
            f"I valori diversi di {quote(name)} sono troppo pochi ({count}); per il "
            f"test e i fold ne servono almeno {limit.FEWEST_UNITS}. Senza `{role}` "
            "diventa una colonna come le altre, e il risultato vale solo per i valori "
            "già visti."
        )
