"""Le righe che vanno insieme anche se nessuna colonna lo dichiara.

Ogni funzione dà un numero per riga, lo stesso per quelle che vanno insieme.
"""

from itertools import combinations, compress

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import StandardScaler

from generalizzare.laboratory import thresholds as limit
from generalizzare.laboratory.prepare.columns import as_text, is_text
from generalizzare.laboratory.prepare.extremes import bulk

Rows = NDArray[np.intp]
Matrix = NDArray[np.float64]


def numbered(values: pd.Series | pd.DataFrame) -> Rows:
    """Lo stesso numero alle righe che hanno gli stessi valori."""
    return pd.factorize(pd.util.hash_pandas_object(values, index=False))[0]


def by_value(column: pd.Series) -> Rows:
    """Come `numbered`, ma le celle vuote non hanno nulla in comune tra loro."""
    codes = pd.factorize(column)[0]
    return pd.factorize(np.where(codes < 0, -1 - np.arange(len(codes)), codes))[0]


def can_be_subjects(groups: Rows, fewest: int = limit.FEWEST_SUBJECTS) -> bool:
    """Se i gruppi sono abbastanza, si ripetono, e nessuno occupa mezza tabella."""
    sizes = np.bincount(groups)
    repeated = sizes[sizes > 1]
    return bool(
        len(repeated) >= fewest
        and repeated.sum() >= limit.REPEATED * len(groups)
        and sizes.max() < len(groups) / 2
    )


def resemblance(Y: Matrix, groups: Rows) -> float:
    """Quanto si somigliano in `Y`, che è centrata, le righe di uno stesso gruppo.

    È la correlazione tra ogni riga e un'altra del suo gruppo; chi è sola conta zero.
    """
    others = pd.DataFrame(Y).groupby(groups).transform("sum").to_numpy() - Y
    companions = np.maximum(np.bincount(groups)[groups] - 1, 1)
    return float(np.sum(Y * others / companions[:, None]) / np.sum(Y**2))


def smoothness(Y: Matrix, column: pd.Series) -> float:
    """Come `resemblance`, ma tra ogni riga e quelle dei due valori adiacenti."""
    means = pd.DataFrame(Y).groupby(column.to_numpy()).mean()
    adjacent = (means.shift(1).bfill() + means.shift(-1).ffill()) / 2
    near = adjacent.reindex(column.to_numpy()).fillna(0).to_numpy()
    return max(0.0, float(np.sum(Y * near) / np.sum(Y**2)))


def repeated_part(column: pd.Series, X: pd.DataFrame) -> pd.Series | None:
    """La parte di un codice che si ripete, come «T100» in «T100_7».

    Si taglia dove c'è un separatore o si passa dalle lettere alle cifre, oppure a
    pochi caratteri dalla fine. Se si ripetono più parti, come il mese e il paziente,
    vince quella le cui righe si somigliano di più in `X`. Ma se un'altra ne riunisce i
    gruppi e perde poca somiglianza, si prende quella: il paziente, non il suo anno.
    Se le righe non si somigliano abbastanza, restano in gara solo i tagli consueti, a
    cominciare dall'inizio più lungo.
    """
    texts, endings = as_text(column).mask(column.isna()), [1, 2, 3]
    if not is_text(column):
        # Le ultime cifre di 31201, 31202, 47801 contano le visite, e si fermano
        # presto. Quelle di un numero di riga fanno tutto il giro.
        last = {n: column.dropna() % 10**n / (10**n - 1) for n in endings}
        endings = [n for n in endings if np.ptp(last[n]) < limit.ALMOST_ALL]
    pieces = texts.str.findall(r"\d+|[^\W\d_]+")
    most = min(int(pieces.str.len().max()), 6)
    cuts = [pieces.str[:n] for n in range(most - 1, 0, -1)]
    cuts += [pieces.str[n : n + 1] for n in range(1, most)]
    runs = [
        pieces.str[a:b] for a, b in combinations(range(1, most + 1), 2) if b > a + 1
    ]

    def repeated(parts: list[pd.Series]) -> list[pd.Series]:
        return [part for part in parts if can_be_subjects(by_value(part))]

    trimmed = repeated([texts.str[:-n] for n in endings])
    usual = repeated([cut.str.join(" ") for cut in cuts]) or trimmed[:1]
    tails = [texts.str[-n:] for n in range(2, 5)]
    parts = [*usual, *trimmed, *repeated([r.str.join(" ") for r in runs] + tails)]
    if not parts or not (points := standardised(X).to_numpy()).any():
        return next(iter(usual), None)
    alike = np.array([resemblance(points, by_value(part)) for part in parts])
    if alike.max() > limit.RECOGNISABLE:
        best = by_value(parts[alike.argmax()])
        close = compress(parts, alike > limit.MOST_OF_THE_LIKENESS * alike.max())
        whole = [part for part in close if part.groupby(best).nunique().max() == 1]
        return min(whole, key=pd.Series.nunique)
    alike = alike[: len(usual)]
    return usual[np.argmax(alike > alike.max() - limit.TIE)] if usual else None


def occasions(X: pd.DataFrame, groups: Rows) -> Rows | None:
    """Le visite o gli anni per cui ogni gruppo passa una volta; None se non ci sono."""
    count = groups.max() + 1
    # Se le caselle fossero molte più delle righe, non ripetersi sarebbe facile.
    most = min(count, limit.BEYOND_CHANCE * len(X) / count)
    if np.bincount(groups).max() < most:
        for when in (numbered(X[name]) for name in X):
            filled = len(np.unique(when * count + groups))
            if when.max() + 1 < most and filled >= limit.ALMOST_ALL * len(X):
                return when
    return None


def file_blocks(rows: int) -> Rows:
    """Blocchi di righe consecutive."""
    return np.arange(rows) * limit.FILE_BLOCKS // rows


def copies(X: pd.DataFrame, y: pd.Series) -> Rows | None:
    """Le copie di una stessa riga; None se non ce ne sono.

    Con poche colonne di poche categorie molte righe coincidono senza essere copie:
    allora coincidono anche a colonne rimescolate, o hanno target diversi.
    """
    same = numbered(X)
    extra = len(X) - (same.max() + 1)
    if not extra or same.max() < limit.FEWEST_ROWS / 2:
        return None
    rng = np.random.default_rng(0)
    shuffled = pd.DataFrame({n: rng.permutation(numbered(X[n])) for n in X})
    agreeing = pd.DataFrame({"x": same, "y": y}).duplicated().sum()
    beyond_chance = agreeing > limit.BEYOND_CHANCE * shuffled.duplicated().sum()
    return same if beyond_chance and agreeing >= limit.ALMOST_ALL * extra else None


def standardised(X: pd.DataFrame) -> pd.DataFrame:
    """Numeri e categorie come punti, in deviazioni standard e senza valori estremi.

    I ranghi non andrebbero bene: dove i valori si affollano, allontanano due righe
    che differiscono di un nulla.
    """
    columns = {}
    for name, column in X.select_dtypes(["number", "category"]).items():
        numbers = column.cat.codes if column.dtype == "category" else column
        values = numbers.to_numpy(float)
        if numbers.nunique() > 1:
            columns[name] = np.clip(values, *bulk(values))
    points = pd.DataFrame(columns, index=X.index)
    if columns:
        points = StandardScaler().set_output(transform="pandas").fit_transform(points)
    return points.fillna(0)


def twins(X: pd.DataFrame) -> Rows | None:
    """Le righe quasi uguali; None se non sono più che a colonne rimescolate."""
    if (points := standardised(X).to_numpy()).shape[1] < 2:
        return None
    shuffled = np.random.default_rng(0).permuted(points, axis=0)
    step = 1 + len(X) // 500  # per saperlo basta un campione
    real, by_chance = (_close(p, step)[1][:, 1].mean() for p in (points, shuffled))
    if real - by_chance < limit.REPEATED * (1 - by_chance) or real < limit.REPEATED:
        return None
    neighbour, close = _close(points, 1)
    links = _links(np.nonzero(close)[0], neighbour[close], len(X))
    return connected_components(links.minimum(links.T), directed=False)[1]


def joined(first: Rows, second: Rows) -> Rows:
    """I gruppi più piccoli che non separano né quelli di `first` né di `second`."""
    m = len(first)
    links = _links(first, m + second, 2 * m)
    return pd.factorize(connected_components(links, directed=False)[1][first])[0]


def _close(points: Matrix, step: int) -> tuple[Rows, NDArray[np.bool_]]:
    """I vicini di una riga ogni `step`, e quali precedono un salto della distanza."""
    k = min(limit.MOST_TWINS, len(points) // limit.FEWEST_SUBJECTS + 2)
    search = NearestNeighbors(n_neighbors=k, algorithm="brute").fit(points)
    distance, neighbour = search.kneighbors(points[::step])
    jumps = distance[:, 1:] > limit.TWIN_GAP * distance[:, :-1] + 1e-6
    last = np.max(jumps * np.arange(k - 1), axis=1)
    return neighbour, np.arange(k) <= last[:, None]


def _links(first: Rows, second: Rows, size: int) -> coo_array:
    return coo_array((np.ones(len(first)), (first, second)), shape=(size, size)).tocsr()
