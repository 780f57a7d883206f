"""Dalle colonne del file a quelle che vede un modello: numeri, categorie, testi."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin

from generalizzare.laboratory.findings import Finding
from generalizzare.laboratory.prepare.columns import (
    as_date,
    as_number,
    as_text,
    check_distinct_names,
    is_prose,
    is_text,
    spelling_key,
)
from generalizzare.laboratory.prepare.extremes import missing_codes
from generalizzare.laboratory.thresholds import MONTHS_RECUR
from generalizzare.laboratory.wording import amount, listed, quote, some

_CALENDAR = {"mese": "month", "giorno": "day_of_week", "ora": "hour"}


@dataclass(frozen=True)
class Recipe:
    """Come trattare la colonna `name`: "numero", "categoria", "testo" o "data".

    `codes` sono i numeri che stanno per «mancante», `parts` le voci del calendario.
    """

    name: str
    kind: str
    spellings: Mapping[str, str] = field(default_factory=dict, repr=False)
    parts: tuple[str, ...] = ()
    codes: tuple[float, ...] = ()

    @property
    def outputs(self) -> list[str]:
        """I nomi delle colonne che ne derivano."""
        return [self.name, *(f"{self.name} ({part})" for part in self.parts)]

    def apply(self, column: pd.Series) -> list[pd.Series]:
        """Le colonne che ne derivano, nell'ordine di `outputs`."""
        if self.kind == "numero":
            numbers = as_number(column)
            return [numbers.mask(numbers.isin(self.codes))]
        if self.kind == "testo":
            return [as_text(column)]
        if self.kind == "categoria":
            texts = as_text(column)
            known = {spelling_key(t): t for t in self.spellings.values()}
            labels = {
                text: self.spellings.get(text) or known.get(spelling_key(text))
                for text in texts.unique()
            }
            levels = pd.CategoricalDtype(sorted(set(self.spellings.values())))
            return [texts.map(labels).astype(levels)]  # una voce mai vista resta vuota
        dates = as_date(column)
        days = (dates - pd.Timestamp(0, unit="s")) / pd.Timedelta(days=1)
        # Come categorie: dicembre non vale dodici volte gennaio.
        levels = pd.CategoricalDtype(range(24))
        parts = [getattr(dates.dt, _CALENDAR[part]) for part in self.parts]
        return [days, *(part.astype("Int64").astype(levels) for part in parts)]


class Features(TransformerMixin, BaseEstimator):
    """Il primo passo della pipeline: applica le ricette a una tabella così com'è."""

    def __init__(self, recipes: tuple[Recipe, ...]) -> None:
        self.recipes = recipes

    def fit(self, table: pd.DataFrame, y: object = None) -> "Features":
        self.names_ = [recipe.name for recipe in self.recipes]
        return self

    def transform(self, table: pd.DataFrame) -> pd.DataFrame:
        found = match_columns(table, [recipe.name for recipe in self.recipes])
        columns: dict[str, pd.Series] = {}
        for recipe in self.recipes:
            values = recipe.apply(table[found[recipe.name]].reset_index(drop=True))
            columns |= dict(zip(recipe.outputs, values, strict=True))
        return pd.DataFrame(columns).set_axis(table.index)


def match_columns(table: pd.DataFrame, names: Iterable[str]) -> dict[str, object]:
    """Come si chiama in `table` ciascuna colonna, a meno di maiuscole e accenti."""
    if not isinstance(table, pd.DataFrame):
        raise ValueError("Il modello vuole un DataFrame, con i nomi delle colonne.")
    check_distinct_names(table)
    names = list(names)
    exact = {str(name): name for name in table}
    near = {spelling_key(str(n)): n for n in table if str(n) not in names}
    found = {n: exact.get(n, near.get(spelling_key(n))) for n in names}
    if absent := [name for name in names if found[name] is None]:
        raise ValueError(
            f"Nelle righe nuove {'manca' if len(absent) == 1 else 'mancano'} "
            f"{listed(absent)}, che il modello usa. Le colonne sono {listed(table)}."
        )
    return found


def write_recipes(
    table: pd.DataFrame,
    time: str | None,
    trusted: Collection[str],
    found: list[Finding],
) -> tuple[Recipe, ...]:
    """Una ricetta per ogni colonna che varia; le decisioni si aggiungono a `found`."""
    recipes, idle = [], []
    for name, column in table.items():
        if column.nunique(dropna=False) < 2:
            idle.append(name)
        elif column.dtype.kind == "M":
            parts = _calendar(as_date(column), forecast=name == time)
            parts = [part for part in parts if f"{name} ({part})" not in table]
            recipes.append(Recipe(name, "data", parts=tuple(parts)))
        elif is_prose(column):
            recipes.append(Recipe(name, "testo"))
        elif is_text(column):
            spellings = merge_spellings(as_text(column), trusted, found)
            recipes.append(Recipe(name, "categoria", spellings))
        else:
            codes = missing_codes(as_number(column).to_numpy())
            recipes.append(
                Recipe(name, "numero", codes=codes * (name not in [*trusted, time]))
            )
    if idle:
        text = f"Lascio fuori {listed(idle)}: ciò che non cambia non distingue nulla."
        found.append(Finding("Colonne vuote o costanti", text))
    if coded := [
        f"{quote(r.name)} ({amount(r.codes[0], 9)})" for r in recipes if r.codes
    ]:
        text = f"Prendo per «non misurato» un valore isolato di {some(coded)}."
        found.append(Finding("Codici al posto di celle vuote", text))
    if not recipes:
        raise ValueError(
            "Non resta nessuna colonna con cui prevedere: oltre al target ne serve "
            "una che non sia esclusa, costante o un identificativo. Un numero "
            "progressivo che misura il tempo va in `time`."
        )
    return tuple(recipes)


def merge_spellings(
    texts: pd.Series, trusted: Collection[str], found: list[Finding]
) -> dict[str, str]:
    """Per ogni testo la grafia più frequente; se ne unisce, lo dice in `found`."""
    if texts.name in trusted:
        return {text: text for text in texts.unique()}
    counts = texts.value_counts().sort_index()
    first: dict[str, str] = {}
    usual = {
        text: first.setdefault(spelling_key(text), text)
        for text in counts.sort_values(ascending=False, kind="stable").index
    }
    if merged := [f"{quote(a)} come {quote(b)}" for a, b in usual.items() if a != b]:
        text = (
            f"In {quote(texts.name)} la stessa voce è scritta in più modi: leggo "
            f"{', '.join(merged[:3])}{', e così via' * (len(merged) > 3)}. Se sono "
            "voci diverse, metti la colonna in `trust`."
        )
        found.append(Finding("Grafie diverse", text, warning=True))
    return usual


def _calendar(dates: pd.Series, forecast: bool) -> list[str]:
    dates = dates.dropna()
    parts = [p for p, key in _CALENDAR.items() if getattr(dates.dt, key).nunique() > 1]
    if dates.dt.day.nunique() == 1 or dates.dt.is_month_end.all():
        parts = [part for part in parts if part != "giorno"]  # dati mensili
    if forecast and dates.max() - dates.min() < pd.Timedelta(days=MONTHS_RECUR):
        # Finché i mesi non si ripetono, il mese è solo un altro orologio.
        parts = [part for part in parts if part != "mese"]
    return parts
