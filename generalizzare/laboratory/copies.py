"""Le righe che sono copie l'una dell'altra, o quasi."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.neighbors import NearestNeighbors

from generalizzare.laboratory.columns import is_counter
from generalizzare.laboratory.problem import Problem, Rows

Keys = NDArray[np.int64]


def copy_numbers(problem: Problem) -> pd.Series | None:
    """Un numero per riga, lo stesso per le sue copie; None se non ce ne sono.

    Le copie possono differire in una colonna, come un protocollo o la data di
    un'estrazione: il risultato ne porta il nome.
    """
    X = _telling_columns(problem)
    if X.shape[1] == 0:
        return None
    rng = np.random.default_rng(0)
    # A ogni valore un numero a caso: righe uguali hanno la stessa somma, e per
    # ignorare una colonna basta sottrarla.
    keys = np.column_stack([_keys(column, rng) for column in (*_each(X), problem.y)])
    dealt, target = rng.permuted(keys, axis=0), keys[:, -1]
    real, shuffled = keys.sum(axis=1), dealt.sum(axis=1)
    exact = _copies(problem, real, shuffled, target, 2)
    # Senza una colonna le coincidenze sono più facili: servono prove più nette.
    most = 0.8 * (len(X) if exact is None else exact.nunique())
    for recipe in problem.recipes if len(problem.recipes) > 2 else ():
        own = np.flatnonzero(X.columns.isin(recipe.outputs))
        rest = real - keys[:, own].sum(axis=1)
        distinct = len(pd.unique(rest))
        # Se tra righe uguali nel resto cambia anche il target, la colonna conta.
        disputed = distinct - len(pd.unique(rest - target))
        if distinct < most and disputed <= 0.02 * (len(X) - distinct):
            mixed = shuffled - dealt[:, own].sum(axis=1)
            found = _copies(problem, rest, mixed, target, 10)
            if found is not None:
                return found.rename(recipe.name)
    return exact


def _copies(
    problem: Problem, real: Keys, shuffled: Keys, target: Keys, margin: int
) -> pd.Series | None:
    """Le righe con la stessa chiave, se superano di `margin` volte quelle casuali.

    Con poche colonne di poche categorie molte righe coincidono per caso, e non sono
    copie: lo si vede dal fatto che coincidono anche rimescolando ogni colonna.
    """
    numbers = pd.factorize(real)[0]
    m, distinct = len(numbers), numbers.max() + 1
    if distinct == m or distinct < max(10, m / 50):
        return None
    by_chance = m - len(pd.unique(shuffled))
    # Righe uguali nelle colonne ma non nel target sono casi diversi di una categoria.
    coarse = problem.classification and (
        distinct > 1.25 * len(pd.unique(real - target)) or distinct < m / 12
    )
    return None if coarse or margin * by_chance > m - distinct else pd.Series(numbers)


def join_groups(copies: pd.Series, groups: pd.Series | None) -> pd.Series:
    """I gruppi, fusi tra loro quando hanno in comune una riga copiata."""
    if groups is None:
        return copies
    rows = pd.Series(np.arange(len(copies)))
    first = [rows.groupby(key).transform("first") for key in (copies, groups)]
    joined = _components(np.tile(rows, 2), np.concatenate(first), len(rows))
    return joined if joined.nunique() >= groups.nunique() / 2 else groups


def twin_numbers(problem: Problem) -> pd.Series | None:
    """Un numero per riga, lo stesso per le righe quasi uguali nelle misure."""
    X = _telling_columns(problem).select_dtypes("number")
    X = X.loc[:, X.nunique() > 12].rank(pct=True).fillna(0.5)
    if X.shape[1] < 2:
        return None
    points, k = X.to_numpy(), min(50, len(X) // 3)
    search = NearestNeighbors(n_neighbors=k + 1, algorithm="brute").fit(points)
    # Dove i punti sono sparsi a caso, uno su dieci ha un vicino entro questa frazione
    # della distanza dal k-esimo.
    reach = min(0.35, (0.1 / k) ** (1 / X.shape[1]))
    sample = search.kneighbors(points[:: 1 + len(points) // 500])[0]
    if np.mean(sample[:, 1] <= reach * sample[:, -1]) < 0.3:  # il primo è sé stesso
        return None
    distance, neighbour = search.kneighbors(points)
    close = distance <= reach * distance[:, -1:]
    return _components(np.nonzero(close)[0], neighbour[close], len(X))


def _telling_columns(problem: Problem) -> pd.DataFrame:
    """Le colonne che descrivono una riga: non il suo numero, non il suo istante."""
    times = problem.time_columns()
    names = [n for n, c in problem.X.items() if n not in times and not is_counter(c)]
    return problem.X[names]


def _each(X: pd.DataFrame) -> list[pd.Series]:
    return [column for _, column in X.items()]


def _keys(column: pd.Series, rng: np.random.Generator) -> Keys:
    codes, values = pd.factorize(column, use_na_sentinel=False)
    return rng.integers(2**50, size=len(values))[codes]


def _components(first: Rows, second: Rows, m: int) -> pd.Series:
    links = coo_array((np.ones(len(first)), (first, second)), shape=(m, m))
    return pd.Series(connected_components(links, directed=False)[1])
