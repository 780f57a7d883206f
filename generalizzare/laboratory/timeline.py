"""Il tempo di una tabella: l'ordine, le serie che contiene, i cicli, gli orologi."""

import numpy as np
import pandas as pd

from generalizzare.laboratory.columns import is_text
from generalizzare.laboratory.problem import Matrix, Problem, Rows
from generalizzare.laboratory.subjects import explained

_DAY = 86_400
_CYCLES = {"giorno": _DAY, "settimana": 7 * _DAY, "anno": 364 * _DAY}


def in_time_order(problem: Problem, rows: Rows) -> Rows:
    """`rows` dalla più vecchia alla più recente; come sono, se non c'è un tempo."""
    if problem.times is None:
        return rows
    return rows[np.argsort(instants(problem)[rows], kind="stable")]


def instants(problem: Problem) -> Rows:
    """Il posto di ogni riga nella fila degli istanti diversi."""
    assert problem.times is not None
    return pd.factorize(problem.times, sort=True)[0]


def clock_columns(problem: Problem, rows: Rows) -> tuple[str, ...]:
    """Il tempo e le colonne che avanzano con lui, come un contatore o l'anno."""
    if problem.times is None:
        return ()
    rows = in_time_order(problem, rows)
    when = pd.Series(instants(problem)[rows]).rank().to_numpy()
    names = []
    for name, column in problem.X.iloc[rows].select_dtypes("number").items():
        if column.nunique() > 1 and column.notna().all():
            one_way = column.is_monotonic_increasing or column.is_monotonic_decreasing
            close = abs(np.corrcoef(column.rank(), when)[0, 1]) > 0.995
            if close or (one_way and column.nunique() > 2):
                names.append(name)
    return tuple(names)


def series_numbers(problem: Problem, rows: Rows) -> Rows:
    """A quale serie appartiene ogni riga, se ogni istante ne ha più d'una.

    Le serie sono i valori di una colonna (o di tutte le categorie insieme) che in
    ogni istante compaiono una volta sola: un negozio, una stazione, un prodotto.
    """
    if problem.groups is not None:
        return pd.factorize(problem.groups)[0]
    when = instants(problem)
    alone = np.zeros(len(when), dtype=np.intp)
    if len(when) < 1.5 * (when.max() + 1):
        return alone
    assert problem.times is not None
    table = problem.table.drop(
        columns=[problem.y.name, problem.times.name], errors="ignore"
    )
    keys = [
        pd.factorize(column, use_na_sentinel=False)[0] for _, column in table.items()
    ]
    texts = [key for key, name in zip(keys, table, strict=True) if is_text(table[name])]
    if len(texts) > 1:
        keys.append(np.unique(texts, axis=1, return_inverse=True)[1].ravel())
    keys = [
        key
        for key in keys
        if key.max() < len(key) / 3
        and pd.Series(key * len(when) + when).duplicated().mean() < 0.02
    ]
    Y = problem.ranks(rows)
    return max(keys, key=lambda key: explained(Y, pd.Series(key[rows])), default=alone)


def seasons(problem: Problem, rows: Rows) -> dict[str, Rows]:
    """Per ogni ciclo che si compie dentro `rows`, la stagione di ciascuna riga."""
    times = problem.times
    assert times is not None
    if times.dtype.kind != "M":
        when = instants(problem)
        period = _period(problem.Y[rows], when[rows])
        return {f"ciclo di {period}": when % period} if period else {}
    seconds = (times - times.min()).dt.total_seconds().to_numpy()
    step = np.median(np.diff(np.unique(seconds)))
    span = np.ptp(seconds[rows])
    if step >= 28 * _DAY:
        months = times.dt.month.to_numpy()
        return {"anno": months} if step < 200 * _DAY < span / 2 else {}
    return {
        name: np.round(seconds / step).astype(np.intp) % round(length / step)
        for name, length in _CYCLES.items()
        if 2 * step <= length < span
    }


def numeric_cycle(problem: Problem, rows: Rows) -> tuple[str, float, int] | None:
    """La colonna, il passo e il periodo di un ciclo in un tempo fatto di numeri."""
    times = problem.times
    if times is None or times.dtype.kind not in "iuf" or times.name not in problem.X:
        return None
    period = _period(problem.Y[rows], instants(problem)[rows])
    step = float(np.median(np.diff(np.unique(times))))
    return (times.name, step, period) if period else None


def previous_values(problem: Problem, series: Rows) -> Matrix:
    """Il target all'istante precedente della stessa serie; NaN al primo."""
    keys = [series, instants(problem)]
    before = pd.DataFrame(problem.Y).groupby(keys).mean().groupby(level=0).shift()
    return before.reindex(pd.MultiIndex.from_arrays(keys)).to_numpy()


def lag_columns(problem: Problem, rows: Rows, series: Rows) -> list[str]:
    """Le colonne che contengono, più o meno, il valore precedente del target."""
    if problem.classification:
        return []
    before = pd.Series(previous_values(problem, series)[:, 0]).iloc[rows]
    step = (problem.y.iloc[rows] - before).abs().mean()
    gaps = problem.X.iloc[rows].select_dtypes("number").sub(before, axis=0).abs().mean()
    return list(gaps.index[gaps < 0.5 * step])


def changes(values: Matrix, problem: Problem, rows: Rows, series: Rows) -> Matrix:
    """Di quanto variano `values`, uno per riga, da un istante al successivo."""
    order = np.lexsort((instants(problem)[rows], series[rows]))
    return np.diff(values[order], axis=0)[np.diff(series[rows][order]) == 0]


def _period(Y: Matrix, when: Rows) -> int | None:
    """Il ritardo a cui il target torna a somigliarsi, se ce n'è uno."""
    Y = pd.DataFrame(Y).groupby(when).mean().to_numpy()
    lags = np.arange(1, min(400, len(Y) // 3))
    if len(lags) < 2:
        return None
    distance = np.array([np.mean((Y[lag:] - Y[:-lag]) ** 2) for lag in lags]) + 1e-300
    dip = distance / np.maximum.accumulate(distance)
    if dip.min() > 0.7:
        return None
    # Anche i multipli del periodo sono buoni: si prende il primo avvallamento.
    first = int(np.argmax(dip <= dip.min() + 0.1))
    return int(lags[first + np.argmin(distance[first : first + first // 2 + 1])])
