"""Le colonne che potrebbero indicare un soggetto: un paziente, un cliente, un lotto."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from generalizzare.laboratory.columns import CODE_WORDS, is_text, words
from generalizzare.laboratory.problem import Matrix, Problem, Rows

MANY_VALUES = 24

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
    "make model category type sector product color occupation month hour age"
)


@dataclass(frozen=True, eq=False)
class Suspect:
    """Un possibile raggruppamento, con la quota del target che spiega.

    `named` dice che il nome è da soggetto; `ordinary`, che ha l'aria di una semplice
    categoria, e allora conta solo se le altre colonne permettono di riconoscerla.
    """

    name: str | None
    groups: pd.Series
    share: float
    named: bool = False
    ordinary: bool = False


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
    for name, column in problem.table.items():
        if name in roles or name in problem.trusted:
            continue
        values = column.iloc[rows]
        k, named = values.nunique(), named_like_a_subject(name)
        repeated = values.duplicated(keep=False) & values.notna()
        if k < (5 if named else 8) or repeated.mean() < 0.2:
            continue
        codes = pd.factorize(column)[0]
        # Le celle vuote non sono tutte lo stesso soggetto.
        groups = pd.Series(np.where(codes < 0, -1 - np.arange(len(codes)), codes))
        share = explained(Y, groups.iloc[rows])
        excluded = name in problem.excluded
        if not (named or excluded):
            if words(name) & _CATEGORIES:
                continue
            if not is_text(column):
                # In una quantità, valori vicini hanno target vicini; in un codice no.
                coarse = values.rank(pct=True).fillna(-1) * min(8, k // 3) // 1.0001
                if explained(Y, coarse) > 0.7 * share:
                    continue
        few = k <= (MANY_VALUES if is_text(column) else MANY_VALUES // 2)
        ordinary = few and not named and not excluded
        found.append(Suspect(name, groups, share, named, ordinary))
    return sorted(found, key=lambda suspect: (not suspect.named, -suspect.share))


def explained(Y: Matrix, groups: pd.Series) -> float:
    """La quota della varianza di `Y`, centrata, che sta tra un gruppo e l'altro."""
    codes = pd.factorize(groups)[0]
    m, k = len(codes), codes.max() + 1
    if k == m or not Y.any():
        return 0.0
    within = Y - pd.DataFrame(Y).groupby(codes).transform("mean").to_numpy()
    return float(1 - (np.sum(within**2) / (m - k)) / (np.sum(Y**2) / (m - 1)))
