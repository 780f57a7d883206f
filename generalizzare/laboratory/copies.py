"""Le righe che sono copie l'una dell'altra, o quasi."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.neighbors import NearestNeighbors

from generalizzare.laboratory.columns import is_counter
from generalizzare.laboratory.problem import Problem, Rows


def copy_numbers(problem: Problem) -> pd.Series | None:
    """Un numero per riga, lo stesso per le sue copie; None se non ce ne sono.

    Con poche colonne di poche categorie molte righe coincidono per caso, e non sono
    copie: lo si vede dal fatto che coincidono anche rimescolando ogni colonna.
    """
    X = _telling_columns(problem)
    if X.shape[1] == 0:
        return None
    codes = np.column_stack([pd.factorize(c)[0] for c in (*_each(X), problem.y)])
    numbers = _row_numbers(codes)
    m, distinct = len(numbers), numbers.max() + 1
    if distinct == m or distinct < max(10, m / 50):
        return None
    shuffled = np.random.default_rng(0).permuted(codes, axis=0)
    by_chance = m - (_row_numbers(shuffled).max() + 1)
    # Righe uguali nelle colonne ma non nel target sono casi diversi di una categoria.
    coarse = problem.classification and (
        distinct > 1.25 * (_row_numbers(codes[:, :-1]).max() + 1) or distinct < m / 12
    )
    return None if coarse or by_chance > (m - distinct) / 2 else pd.Series(numbers)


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


def _row_numbers(codes: Rows) -> Rows:
    return np.unique(codes, axis=0, return_inverse=True)[1].ravel()


def _components(first: Rows, second: Rows, m: int) -> pd.Series:
    links = coo_array((np.ones(len(first)), (first, second)), shape=(m, m))
    return pd.Series(connected_components(links, directed=False)[1])
