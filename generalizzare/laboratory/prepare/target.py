"""Il target: una quantità oppure delle classi."""

from collections.abc import Collection

import pandas as pd

from generalizzare.laboratory.findings import Finding
from generalizzare.laboratory.prepare.columns import (
    as_number,
    as_text,
    is_text,
    is_whole,
    spelling_key,
)
from generalizzare.laboratory.prepare.extremes import missing_codes
from generalizzare.laboratory.prepare.features import merge_spellings
from generalizzare.laboratory.thresholds import (
    FEW_VALUES,
    FEWEST_IN_CLASS,
    MOST_CLASSES,
)
from generalizzare.laboratory.wording import amount, apart, listed, quote, some

_UNTICKED = "(vuoto)"


def coded_as_missing(column: pd.Series, found: list[Finding]) -> pd.Series:
    """Le righe in cui al posto del target c'è un codice per «non misurato»."""
    numeric = column.dtype.kind in "iuf"
    codes = missing_codes(as_number(column).to_numpy()) if numeric else ()
    coded = column.isin(codes)
    if codes:
        low, high = apart(column[~coded].min(), column[~coded].max())
        text = (
            f"In {coded.sum()} righe {quote(column.name)} vale "
            f"{some([amount(code, 9) for code in codes])}, e altrove va da {low} a "
            f"{high}. Lo prendo per «non misurato», e lascio fuori quelle righe. Se è "
            "un valore vero, metti il target in `trust`."
        )
        found.append(Finding("Un codice al posto del target", text, warning=True))
    return coded


def fill_unticked(column: pd.Series, found: list[Finding]) -> pd.Series:
    """In una colonna di sole crocette la cella vuota è una risposta, non una lacuna."""
    labels = as_text(column.dropna())
    if len(labels) == len(column) or len({*map(spelling_key, labels.unique())}) != 1:
        return column
    text = (
        f"{quote(column.name)} contiene solo {quote(labels.iloc[0])} e celle vuote "
        f"({len(column) - len(labels)}): prendo le celle vuote per l'altra classe, "
        f"«{_UNTICKED}». Se invece sono risposte mancanti, il risultato non vale."
    )
    found.append(Finding("Celle vuote nel target", text, warning=True))
    return labels.reindex(column.index, fill_value=_UNTICKED)


def read_target(
    column: pd.Series, task: str | None, trusted: Collection[str], found: list[Finding]
) -> tuple[pd.Series, bool]:
    """Il target delle righe utilizzabili, e se è fatto di classi."""
    name, distinct = quote(column.name), column.nunique()
    if column.dtype.kind == "M":
        raise ValueError(
            f"Il target {name} contiene date: prevedi piuttosto una durata in giorni."
        )
    constant = f"Il target {name} è costante: non c'è nulla da prevedere."
    if distinct < 2:
        raise ValueError(constant)
    if is_text(column) and task == "regressione":
        raise ValueError(
            f"Per una regressione servono numeri, ma {name} contiene testi come "
            f"{listed(column.unique()[:3])}."
        )
    if task is None:
        few = is_whole(column) and distinct <= FEW_VALUES
        classes = is_text(column) or distinct == 2 or few
        task = "classificazione" if classes else "regressione"
        if few and distinct > 2:
            text = (
                f"{name} ha solo {distinct} valori interi, che tratto come classi. Se "
                'sono voti o conteggi, indica "regressione" in `task`.'
            )
            found.append(Finding("Target con pochi valori", text, warning=True))
    if task == "classificazione":
        labels = as_text(column)
        labels = labels.map(merge_spellings(labels, trusted, found)).astype(str)
        if labels.nunique() < 2:
            raise ValueError(constant)
        return _classes(labels, found), True
    if column.dtype.kind == "m":
        found.append(Finding("Durate", f"Misuro {name} in ore."))
    return as_number(column), False


def _classes(labels: pd.Series, found: list[Finding]) -> pd.Series:
    name, counts = quote(labels.name), labels.value_counts().sort_index()
    tiny = counts[counts < FEWEST_IN_CLASS]
    if len(counts) - len(tiny) > MOST_CLASSES or tiny.sum() > len(labels) / 2:
        raise ValueError(
            f"Il target {name} ha {len(counts)} valori diversi: troppe classi per "
            "questa tabella. Accorpale; se sono quantità, controlla che siano state "
            'lette come numeri e indica "regressione" in `task`.'
        )
    if len(counts) - len(tiny) < 2:
        raise ValueError(
            f"Troppo pochi esempi di {listed(tiny.index)} in {name}: servono due "
            f"classi con almeno {FEWEST_IN_CLASS} righe ciascuna."
        )
    if len(tiny):
        text = (
            f"Con meno di {FEWEST_IN_CLASS} righe una classe non si può né imparare "
            f"né valutare. Lascio fuori {listed(tiny.index)} (righe: {tiny.sum()}): "
            "il modello non darà mai queste risposte. Se sono refusi, correggili."
        )
        found.append(Finding("Classi troppo piccole", text, warning=True))
    return labels[~labels.isin(tiny.index)]
