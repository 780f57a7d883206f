"""Che cosa contiene una colonna: lo dicono i suoi valori, mai il suo nome."""

import re
import unicodedata

import numpy as np
import pandas as pd
from pandas.api import types

from generalizzare.laboratory import thresholds as limit
from generalizzare.laboratory.wording import listed

MISSING = "(mancante)"
_SYNONYMS = {"si": "vero", "yes": "vero", "true": "vero", "no": "falso"}
_SYNONYMS["false"] = "falso"


def check_distinct_names(table: pd.DataFrame) -> None:
    """Rifiuta una tabella con due colonne dallo stesso nome."""
    if len(twice := table.columns[table.columns.duplicated()]):
        raise ValueError(f"Più colonne hanno lo stesso nome: {listed(twice)}.")


def is_text(column: pd.Series) -> bool:
    """Se i valori non sono numeri, date, durate o vero/falso."""
    return column.dtype.kind not in "biufmM"


def is_whole(column: pd.Series) -> bool:
    """Se i valori sono numeri interi."""
    return column.dtype.kind in "iuf" and bool((column.dropna() % 1 == 0).all())


def is_years(column: pd.Series) -> bool:
    """Se i valori sono interi che possono essere anni."""
    return is_whole(column) and bool(column.dropna().between(*limit.YEARS).all())


def is_prose(column: pd.Series) -> bool:
    """Se è testo libero: più parole per cella, e troppe voci per essere categorie.

    Se cambiano solo i numeri, come in «paziente 12 visita 3», è un codice.
    """
    if not is_text(column):
        return False
    texts = pd.Series(column.dropna().unique()).astype(str)
    many = len(texts) > min(limit.MANY_CATEGORIES, max(column.count() / 2, 1))
    return bool(
        many
        and texts.str.replace(r"\d+", "", regex=True).nunique() > 1
        and texts.str.count(r"[^\W\d_]{2,}(?:\W*\s|\W*$)").mean() >= limit.PROSE_WORDS
    )


def is_identifier(column: pd.Series, rows: int) -> bool:
    """Se dà un codice, o un numero progressivo, a quasi tutte le `rows` righe."""
    distinct = column.nunique()
    if distinct < max(limit.ALMOST_ALL * rows, limit.FEWEST_ROWS / 2):
        return False
    if is_text(column):
        return not is_prose(column)
    if not is_whole(column) or is_years(column):
        return False
    # Una misura così fitta da avere tanti valori consecutivi ne avrebbe anche di
    # ripetuti. Una numerazione no, nemmeno se un filtro vi ha lasciato dei buchi.
    consecutive = np.sum(np.diff(np.unique(column.dropna())) == 1)
    return bool(max(rows - distinct, 1) <= (1 - limit.ALMOST_ALL) * consecutive)


def as_text(column: pd.Series) -> pd.Series:
    """Ogni valore come testo; le celle vuote diventano «(mancante)»."""
    if types.is_bool_dtype(column):
        column = column.astype(object).map({True: "vero", False: "falso"})
    text = column.astype(object).fillna(MISSING).map(str).astype(str)
    text = text.mask(text.str.strip() == "", MISSING)
    return text.str.removesuffix(".0") if types.is_float_dtype(column) else text


def as_number(column: pd.Series) -> pd.Series:
    """Numeri finiti o NaN; le durate sono in ore."""
    if column.dtype.kind == "m":
        return column.dt.total_seconds() / 3600
    if is_text(column):
        keys = as_text(column).map(spelling_key).replace({"vero": "1", "falso": "0"})
        column = pd.to_numeric(keys.str.replace(",", "."), errors="coerce")
    return column.astype(float).replace([np.inf, -np.inf], np.nan)


def as_date(column: pd.Series) -> pd.Series:
    """Date senza fuso orario; di un testo si accetta solo la forma 2024-12-31."""
    if column.dtype.kind != "M":
        text = as_text(column)
        column = pd.to_datetime(text, format="ISO8601", errors="coerce", utc=True)
    return column.dt.tz_localize(None)


def spelling_key(text: str) -> str:
    """Ciò che hanno in comune le grafie di una categoria: «Sì», «SI» e «si'».

    Non contano maiuscole, accenti, spazi di troppo e gli zeri davanti a un codice.
    """
    letters = unicodedata.normalize("NFKD", text.casefold())
    key = "".join(c for c in letters if not unicodedata.combining(c))
    key = re.sub(r"(?<=[a-z])['’.]$", "", " ".join(key.split()))
    if key.isdecimal():
        return key.lstrip("0") or "0"
    return _SYNONYMS.get(key, key)
