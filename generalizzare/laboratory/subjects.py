"""Le colonne che potrebbero indicare un soggetto: un paziente, un cliente, un lotto."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from generalizzare.laboratory.columns import CODE_WORDS, is_text, words
from generalizzare.laboratory.problem import Matrix, Problem, Rows

MANY_VALUES = 24
# Con almeno tante righe per voce, un testo è una categoria: se fatto di parole, o no.
_ROWS_PER_WORD, _ROWS_PER_CODE = 5, 20

_SUBJECTS = words(
    "cliente paziente utente soggetto negozio fornitore studente persona individuo "
    "partecipante dipendente atleta parlante animale famiglia nome cognome lotto "
    "customer client patient user subject subj store shop student person individual "
    "participant employee player speaker animal household name batch pid uid"
)
_CATEGORIES = words(
    "comune città provincia regione paese nazione zona quartiere cap marca modello "
    "categoria tipo tipologia settore prodotto colore professione reparto mese ora "
    "età city town province region country state zone district neighborhood zip brand "
    "make model category type sector product color occupation month hour age "
    "articolo corso specie razza varietà genere article course species breed variety"
)


@dataclass(frozen=True, eq=False)
class Suspect:
    """Un possibile raggruppamento, con la quota del target che spiega.

    `named` dice che il nome è da soggetto; `ordinary`, che ha l'aria di una semplice
    categoria, e allora conta solo se le altre colonne permettono di riconoscerla.
    `traits` sono le colonne che non fanno che descriverne le voci.
    """

    name: str | None
    groups: pd.Series
    share: float
    named: bool = False
    ordinary: bool = False
    traits: tuple[str, ...] = ()


def named_like_a_subject(name: str) -> bool:
    """Se il nome è come «paziente» o «id», ma non come «codice comune»."""
    said = words(name)
    return bool(said & (_SUBJECTS | CODE_WORDS)) and not said & _CATEGORIES


def suspects(problem: Problem, rows: Rows) -> list[Suspect]:
    """Le colonne, anche escluse, i cui valori tornano su più righe di target simile."""
    roles = [
        s.name for s in (problem.y, problem.groups, problem.times) if s is not None
    ]
    Y, found = problem.ranks(rows), []
    table = problem.table.iloc[rows].drop(columns=roles, errors="ignore")
    categories = [c for name, c in table.items() if _is_category(problem, name, c)]
    for name, values in table.items():
        k, named = values.nunique(), named_like_a_subject(name)
        if name in problem.trusted or k < (5 if named else 8) or _repeats(values) < 0.2:
            continue
        codes = pd.factorize(problem.table[name])[0]
        # Le celle vuote non sono tutte lo stesso soggetto.
        groups = pd.Series(np.where(codes < 0, -1 - np.arange(len(codes)), codes))
        share = explained(Y, groups.iloc[rows])
        if named or name in problem.excluded:
            found.append(Suspect(name, groups, share, named))
            continue
        # Nessun soggetto occupa da solo un terzo di una tabella.
        if words(name) & _CATEGORIES or values.value_counts().max() > len(rows) / 3:
            continue
        if not is_text(values):
            # In una quantità, valori vicini hanno target vicini; in un codice no.
            coarse = values.rank(pct=True).fillna(-1) * min(8, k // 3) // 1.0001
            if explained(Y, coarse) > 0.7 * share:
                continue
        if any(c.name != name and _describes(values, c) for c in categories):
            continue
        traits: tuple[str, ...] = (name,)
        if _is_category(problem, name, values):
            traits = tuple(n for n, c in table.items() if _describes(c, values))
        found.append(Suspect(name, groups, share, False, _is_ordinary(values), traits))
    return sorted(found, key=lambda suspect: (not suspect.named, -suspect.share))


def _repeats(values: pd.Series) -> float:
    return float((values.duplicated(keep=False) & values.notna()).mean())


def _in_words(values: pd.Series) -> bool:
    """Se le voci sono come «Barbera», e non come «P017»."""
    labels = pd.Series(values.dropna().unique()).astype(str)
    return is_text(values) and labels.str.contains(r"\d").mean() < 0.5


def _is_ordinary(values: pd.Series) -> bool:
    k = values.nunique()
    if not is_text(values):
        return k <= MANY_VALUES // 2
    rows = _ROWS_PER_WORD if _in_words(values) else _ROWS_PER_CODE
    return k <= MANY_VALUES or values.count() >= rows * k


def _is_category(problem: Problem, name: str, values: pd.Series) -> bool:
    """Se è di certo una categoria: lo dicono il lettore, il nome o le voci."""
    if name in problem.excluded or _repeats(values) < 0.8:
        return False
    few = values.nunique() <= MANY_VALUES and not named_like_a_subject(name)
    vouched = name in problem.trusted or bool(words(name) & _CATEGORIES)
    return vouched or (few and _in_words(values))


def _describes(column: pd.Series, category: pd.Series) -> bool:
    """Se `column` ha un solo valore per ogni voce, come gli abitanti di un comune."""
    if column.nunique() > category.nunique():
        return False
    return bool((column.groupby(category, dropna=False).nunique() <= 1).all())


def explained(Y: Matrix, groups: pd.Series) -> float:
    """La quota della varianza di `Y`, centrata, che sta tra un gruppo e l'altro."""
    codes = pd.factorize(groups)[0]
    m, k = len(codes), codes.max() + 1
    if k == m or not Y.any():
        return 0.0
    within = Y - pd.DataFrame(Y).groupby(codes).transform("mean").to_numpy()
    return float(1 - (np.sum(within**2) / (m - k)) / (np.sum(Y**2) / (m - 1)))
