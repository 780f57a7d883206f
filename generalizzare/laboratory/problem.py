"""Da una tabella a un problema di previsione: quali righe, quali colonne, che target.

Qui non si stima nulla dai dati: medie, scale e codifiche spettano alla pipeline.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from numbers import Integral

import numpy as np
import pandas as pd
from pandas.api import types

from generalizzare.laboratory.findings import Finding, _listed
from generalizzare.tables.report import quote

_FEWEST_ROWS = 40
_FEWEST_UNITS = 5
# Tolte due righe per il test, ne resta una per ciascuno dei cinque fold.
_FEWEST_IN_CLASS = 7
_MOST_CLASSES = 50
_FEW_VALUES = 10
_MISSING = "(mancante)"
_CODE_WORDS = {"id", "cod", "codice", "code", "matricola", "progressivo", "unnamed"}


@dataclass(frozen=True, eq=False)
class Problem:
    """Le colonne `X`, il target `y` e, se indicati, i gruppi e i tempi di ogni riga.

    Le righe restano nell'ordine del file, numerate da zero. `X` ha solo numeri, con
    eventuali NaN, e testi senza lacune; le classi di `y` sono testi. `findings` dice
    che cosa è stato deciso o lasciato fuori.
    """

    X: pd.DataFrame
    y: pd.Series
    classification: bool
    groups: pd.Series | None
    times: pd.Series | None
    findings: tuple[Finding, ...]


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
) -> Problem:
    """Prepara `table` per prevedere `target`, o spiega perché non si può.

    `task` è "regressione", "classificazione" o None per dedurlo. Restano fuori le
    righe senza target, gruppo o tempo, le classi con meno di 7 righe, le colonne in
    `exclude`, quelle costanti e gli identificativi. Oltre `max_rows` righe se ne
    estrae un campione con `rng`.
    """
    exclude = [exclude] if isinstance(exclude, str) else list(exclude or ())
    roles = {"TARGET": target, "GRUPPO": group, "TEMPO": time}
    roles_given = {k: v for k, v in roles.items() if v is not None or k == "TARGET"}
    _check_names(table, [*roles_given.items(), *(("ESCLUDI", n) for n in exclude)])
    if len(set(roles_given.values())) < len(roles_given):
        raise ValueError("TARGET, GRUPPO e TEMPO devono essere colonne diverse.")
    if target in exclude:
        raise ValueError(f"{quote(target)} è il target: toglilo da ESCLUDI.")
    if task not in (None, "regressione", "classificazione"):
        raise ValueError('COMPITO deve essere "regressione", "classificazione" o None.')
    if not isinstance(max_rows, Integral) or max_rows < _FEWEST_ROWS:
        raise ValueError(f"MASSIMO_RIGHE deve essere un intero, almeno {_FEWEST_ROWS}.")

    found: list[Finding] = []
    table = table.reset_index(drop=True).replace([np.inf, -np.inf], np.nan)
    for role, name in roles_given.items():
        table = _complete_rows(table, role, str(name), found)
    _check_size(len(table))
    unused = [*exclude, target, *([] if group is None else [group])]
    columns = [name for name in table if name not in unused]
    columns = _without_identifiers(table, columns, time, found)
    if drop_duplicates:
        copies = table[list({*columns, *roles_given.values()})].duplicated()
        found.append(Finding("Doppioni tolti", f"Righe tolte: {copies.sum()}."))
        table = table[~copies]
    if len(table) > max_rows:
        text = f"Le righe sono {len(table)}: ne uso {max_rows}, estratte a caso. "
        found.append(Finding("Tabella grande", text + "Decide MASSIMO_RIGHE."))
        table = table.iloc[np.sort(rng.choice(len(table), max_rows, replace=False))]

    y, classification = _target(table[target], task, found)
    _check_size(len(y))
    table = table.loc[y.index].reset_index(drop=True)
    groups = times = None
    if group is not None:
        groups = _units(_as_text(table[group]), "GRUPPO")
    if time is not None:
        table[time] = times = _units(_as_time(table[time]), "TEMPO")
    X = _features(table[columns], time, found)
    y = y.reset_index(drop=True)
    return Problem(X, y, classification, groups, times, tuple(found))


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
                f"Le colonne sono {_listed(table)}."
            )


def _check_size(rows: int) -> None:
    if rows < _FEWEST_ROWS:
        raise ValueError(
            f"Troppo poche righe: quelle utilizzabili sono {rows}, e per addestrare, "
            f"confrontare e tenere da parte un test ne servono almeno {_FEWEST_ROWS}."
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


def _is_text(column: pd.Series) -> bool:
    return column.dtype.kind not in "biufmM"


def _named_like_a_code(name: str) -> bool:
    words = re.findall(r"[a-zà-ù]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
    return not _CODE_WORDS.isdisjoint(words)


def _is_identifier(table: pd.DataFrame, name: str) -> bool:
    values = table[name].dropna()
    whole = values.dtype.kind in "iuf" and (values % 1 == 0).all()
    if not (_is_text(values) or (whole and _named_like_a_code(name))):
        return False
    distinct = values.nunique()
    if distinct < max(len(values) / 4, _FEWEST_ROWS / 2):
        return False
    # Le righe copiate per intero non devono nascondere un identificativo.
    return bool(distinct >= 0.95 * len(table.loc[values.index].drop_duplicates()))


def _without_identifiers(
    table: pd.DataFrame, columns: list[str], time: str | None, found: list[Finding]
) -> list[str]:
    names = [name for name in columns if name != time and _is_identifier(table, name)]
    if names:
        text = (
            f"Lascio fuori {_listed(names)}: un codice o un testo diverso in quasi "
            "ogni riga serve a riconoscere le righe, non a prevederne di nuove."
        )
        found.append(Finding("Identificativi", text))
    return [name for name in columns if name not in names]


def _as_text(column: pd.Series) -> pd.Series:
    if types.is_bool_dtype(column):
        return column.map({True: "vero", False: "falso"}).astype(str)
    text = column.astype(object).fillna(_MISSING).map(str).astype(str)
    return text.str.removesuffix(".0") if types.is_float_dtype(column) else text


def _as_number(column: pd.Series) -> pd.Series:
    if column.dtype.kind == "m":
        return column.dt.total_seconds() / 3600
    return column.astype(float)


def _as_time(column: pd.Series) -> pd.Series:
    if not _is_text(column):
        return column
    dates = pd.to_datetime(column, format="ISO8601", errors="coerce", utc=True)
    if dates.isna().any():
        raise ValueError(
            f"TEMPO: {quote(column.name)} deve contenere date o numeri, ma contiene "
            f"testi come {quote(str(column[dates.isna()].iloc[0]))}."
        )
    return dates.dt.tz_localize(None)


def _units(column: pd.Series, role: str) -> pd.Series:
    if column.nunique() < _FEWEST_UNITS:
        raise ValueError(
            f"{role}: i valori diversi di {quote(column.name)} sono troppo pochi "
            f"({column.nunique()}); per il test e i fold ne servono almeno "
            f"{_FEWEST_UNITS}. Con {role} = None diventa una colonna come le altre, e "
            "il risultato vale solo per i valori già visti."
        )
    return column


def _target(
    column: pd.Series, task: str | None, found: list[Finding]
) -> tuple[pd.Series, bool]:
    name, distinct = quote(column.name), column.nunique()
    if column.dtype.kind == "M":
        raise ValueError(
            f"Il target {name} contiene date: prevedi piuttosto una durata in giorni."
        )
    if distinct < 2:
        raise ValueError(f"Il target {name} è costante: non c'è nulla da prevedere.")
    if _is_text(column) and task == "regressione":
        raise ValueError(
            f"Per una regressione servono numeri, ma {name} contiene testi come "
            f"{_listed(column.unique()[:3])}."
        )
    if task is None:
        few = column.dtype.kind in "iuf" and distinct <= _FEW_VALUES
        few = few and (column % 1 == 0).all()
        classes = _is_text(column) or distinct == 2 or few
        task = "classificazione" if classes else "regressione"
        if few and distinct > 2:
            text = (
                f"{name} ha solo {distinct} valori interi, che tratto come classi. Se "
                'sono voti o conteggi, scrivi COMPITO = "regressione".'
            )
            found.append(Finding("Target con pochi valori", text, warning=True))
    if task == "classificazione":
        return _classes(_as_text(column), found), True
    if column.dtype.kind == "m":
        found.append(Finding("Durate", f"Misuro {name} in ore."))
    return _as_number(column), False


def _classes(labels: pd.Series, found: list[Finding]) -> pd.Series:
    name, counts = quote(labels.name), labels.value_counts().sort_index()
    tiny = counts[counts < _FEWEST_IN_CLASS]
    if len(counts) - len(tiny) > _MOST_CLASSES or tiny.sum() > len(labels) / 2:
        raise ValueError(
            f"Il target {name} ha {len(counts)} valori diversi: troppe classi per "
            "questa tabella. Accorpale; se sono quantità, controlla che siano state "
            'lette come numeri e scrivi COMPITO = "regressione".'
        )
    if len(counts) - len(tiny) < 2:
        raise ValueError(
            f"Troppo pochi esempi di {_listed(tiny.index)} in {name}: servono due "
            f"classi con almeno {_FEWEST_IN_CLASS} righe ciascuna."
        )
    if len(tiny):
        text = (
            f"Con meno di {_FEWEST_IN_CLASS} righe una classe non si può né imparare "
            f"né valutare. Lascio fuori {_listed(tiny.index)} (righe: {tiny.sum()}): "
            "il modello non darà mai queste risposte. Se sono refusi, correggili."
        )
        found.append(Finding("Classi troppo piccole", text, warning=True))
    return labels[~labels.isin(tiny.index)]


def _features(
    table: pd.DataFrame, time: str | None, found: list[Finding]
) -> pd.DataFrame:
    columns: dict[str, pd.Series] = {}
    idle, dates = [], []
    for name, column in table.items():
        if column.nunique(dropna=False) < 2:
            idle.append(name)
        elif column.dtype.kind == "M":
            dates.append(name)
            columns |= _calendar(column, taken=table.columns)
        else:
            columns[name] = _as_text(column) if _is_text(column) else _as_number(column)
    if idle:
        text = f"Lascio fuori {_listed(idle)}: ciò che non cambia non distingue nulla."
        found.append(Finding("Colonne vuote o costanti", text))
    if dates:
        text = (
            f"Di {_listed(dates)} uso i giorni trascorsi e, se variano, il mese, il "
            "giorno della settimana e l'ora."
        )
        if time is None:
            text += " Se vuoi prevedere il futuro, indica in TEMPO la data delle righe."
        found.append(Finding("Date", text, warning=time is None))
    if not columns:
        raise ValueError(
            "Non resta nessuna colonna con cui prevedere: oltre al target ne serve "
            "una che non sia esclusa, costante o un identificativo."
        )
    return pd.DataFrame(columns)


def _calendar(dates: pd.Series, taken: pd.Index) -> dict[str, pd.Series]:
    dates = dates.dt.tz_localize(None)
    columns = {dates.name: (dates - pd.Timestamp(0, unit="s")) / pd.Timedelta(days=1)}
    parts = {
        "mese": dates.dt.month,
        "giorno": dates.dt.day_of_week,
        "ora": dates.dt.hour,
    }
    for part, values in parts.items():
        name = f"{dates.name} ({part})"
        if values.nunique() > 1 and name not in taken:
            # Come categorie: dicembre non vale dodici volte gennaio.
            columns[name] = _as_text(values)
    return columns
