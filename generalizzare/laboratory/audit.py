"""I controlli da fare su una tabella prima di credere a un modello."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from generalizzare.laboratory.findings import Finding, _listed
from generalizzare.laboratory.problem import (
    _MISSING,
    Problem,
    _is_text,
    _named_like_a_code,
)
from generalizzare.tables.report import quote

Rows = NDArray[np.intp]

GIVEAWAY = 0.9
_FEWEST_TO_TRAIN = 10
_FEWEST_TO_TEST = 5
_GROUP_NAMES = {"cliente", "paziente", "utente", "soggetto", "negozio", "fornitore"}


def audit(problem: Problem) -> list[Finding]:
    """Le decisioni di `pose_problem` e ciò che insospettisce nelle righe rimaste.

    Cerca contatori, gruppi non dichiarati, doppioni, righe ordinate, classi rare,
    valori estremi del target e celle vuote.
    """
    checks = (_counters, _groups, _duplicates, _order, _rare, _extremes, _gaps)
    return [*problem.findings, *(found for check in checks for found in check(problem))]


def column_strength(problem: Problem, rows: Rows) -> pd.Series:
    """Quanto del target spiega ogni colonna da sola, da 0 a 1, sulle righe `rows`.

    Ogni riga è prevista con la media delle altre che hanno un valore simile nella
    colonna; le celle vuote fanno un valore a sé. Un target numerico conta per il suo
    rango, così pochi valori estremi non decidono. La più forte viene per prima.
    """
    X, Y = problem.X.iloc[rows], _as_matrix(problem, rows)
    m = len(Y)
    # Y è centrata: senza una riga, la media delle altre è −Y/(m − 1).
    overall = -Y / (m - 1)
    baseline = np.sum((Y - overall) ** 2)
    n_bins = int(np.clip(m // 8, 5, 200))
    strength = {}
    for name, column in X.items():
        if not _is_text(column) and column.nunique() > n_bins:
            column = (column.rank() - 1) * n_bins // column.count()
        bins = pd.factorize(column, use_na_sentinel=False)[0]
        others = np.bincount(bins)[bins, None] - 1
        sums = pd.DataFrame(Y).groupby(bins).transform("sum").to_numpy()
        guess = np.where(others > 0, (sums - Y) / np.maximum(others, 1), overall)
        strength[name] = 1 - np.sum((Y - guess) ** 2) / baseline if baseline else 0.0
    result = pd.Series(strength).clip(lower=0).round(6)
    return result.sort_values(ascending=False, kind="stable")


def giveaways(problem: Problem, strength: pd.Series, rows: Rows) -> list[Finding]:
    """Un avviso se qualche colonna spiega da sola almeno il 90% del target.

    Altrimenti, uno se sulle righe `rows` una colonna è compilata per una sola classe.
    La colonna del tempo non conta: un target che cresce con gli anni non è una fuga.
    """
    time = None if problem.times is None else problem.times.name
    names = [name for name in strength.index[strength >= GIVEAWAY] if name != time]
    if not names:
        return list(_filled_for_one_class(problem, rows))
    text = (
        f"Per indovinare quasi del tutto {quote(problem.y.name)} basta "
        f"{'una tra ' * (len(names) > 1)}{_listed(names)}. Se è un dato ricavato dal "
        "target, o che si conosce solo dopo, mettilo in ESCLUDI e riesegui."
    )
    return [Finding("Una colonna rivela il target", text, warning=True)]


def can_train(problem: Problem, rows: Rows) -> bool:
    """Se `rows` bastano ad addestrare: almeno dieci, con due valori del target."""
    return len(rows) >= _FEWEST_TO_TRAIN and problem.y.iloc[rows].nunique() > 1


def check_split(
    problem: Problem, folds: Sequence[tuple[Rows, Rows]], test: Rows
) -> list[Finding]:
    """Rifiuta una suddivisione inservibile, e avvisa se è fragile."""
    if len(folds) < 2 or len(test) < _FEWEST_TO_TEST:
        raise ValueError(
            f"Troppo poche righe per questa suddivisione (fold utilizzabili: "
            f"{len(folds)}; righe di test: {len(test)}). Servono almeno 2 fold, con un "
            f"target che varia nel training, e {_FEWEST_TO_TEST} righe di test: "
            "aggiungi dati, oppure rivedi GRUPPO e TEMPO."
        )
    found = []
    if len(test) < 30:
        text = f"Con {len(test)} righe di test il margine di errore è solo indicativo."
        found.append(Finding("Test piccolo", text, warning=True))
    if problem.groups is not None and (n := problem.groups.iloc[test].nunique()) < 5:
        text = f"Gruppi nel test: {n}. Per il margine contano più delle righe."
        found.append(Finding("Pochi gruppi", text, warning=True))
    if problem.y.iloc[test].nunique() < 2:
        text = "Nel test il target ha sempre lo stesso valore: non può provare nulla."
        found.append(Finding("Test senza varietà", text, warning=True))
    if problem.classification:
        seen = {label for train, _ in folds for label in problem.y.iloc[train]}
        if odd := sorted(set(problem.y) - (seen & set(problem.y.iloc[test]))):
            text = (
                "Queste classi mancano dal training o dal test, e il verdetto non dice "
                f"se un modello può riconoscerle: {_listed(odd)}."
            )
            found.append(Finding("Classi da una parte sola", text, warning=True))
    return found


def _as_matrix(problem: Problem, rows: Rows | slice) -> NDArray[np.float64]:
    """Il target centrato: i suoi ranghi, o un'indicatrice per classe."""
    y = problem.y.iloc[rows]
    table = pd.get_dummies(y) if problem.classification else y.rank().to_frame()
    values: NDArray[np.float64] = table.to_numpy(float)
    return values - values.mean(axis=0)


def _empty_cells(X: pd.DataFrame) -> pd.DataFrame:
    return X.isna() | X.isin([_MISSING])


def _filled_for_one_class(problem: Problem, rows: Rows) -> Iterator[Finding]:
    if not problem.classification:
        return
    y = problem.y.iloc[rows]
    shares = y.value_counts(normalize=True)
    for name, empty in _empty_cells(problem.X.iloc[rows]).items():
        labels = y[~empty]
        # Per caso, n righe cadono tutte in una classe con probabilità ≤ quotaⁿ.
        if labels.nunique() == 1 and shares[labels.iloc[0]] ** len(labels) < 1e-6:
            text = (
                f"{quote(name)} è compilata solo quando {quote(y.name)} vale "
                f"{quote(labels.iloc[0])}. Se si compila a cose fatte, mettila in "
                "ESCLUDI e riesegui."
            )
            yield Finding("Una colonna rivela una classe", text, warning=True)


def _named_like_a_group(name: str) -> bool:
    return _named_like_a_code(name) or name.casefold() in _GROUP_NAMES


def _counters(problem: Problem) -> Iterator[Finding]:
    time = None if problem.times is None else problem.times.name
    names = [
        name
        for name, column in problem.X.select_dtypes("number").items()
        if name != time
        and column.is_unique
        and (column % 1 == 0).all()
        and (column.is_monotonic_increasing or np.ptp(column) < 1.1 * len(column))
    ]
    if names:
        text = (
            f"In {_listed(names)} ogni riga ha un intero diverso, come in un contatore."
            " Se numera le righe va in ESCLUDI; se misura il tempo, in TEMPO."
        )
        yield Finding("Possibili identificativi", text, warning=True)


def _groups(problem: Problem) -> Iterator[Finding]:
    if problem.groups is not None:
        return
    names = [
        name
        for name, column in problem.X.items()
        if not column.is_unique
        and column.nunique() > (4 if _named_like_a_group(name) else 24)
        and (_is_text(column) or _named_like_a_group(name))
    ]
    if names:
        text = (
            f"In {_listed(names)} molti valori tornano su più righe. Se indicano "
            "clienti, pazienti o simili, e vuoi prevederne di nuovi, serve GRUPPO."
        )
        yield Finding("Possibili gruppi", text, warning=True)


def _duplicates(problem: Problem) -> Iterator[Finding]:
    parts = [problem.X, problem.y, problem.groups, problem.times]
    copies = pd.concat(parts, axis=1, ignore_index=True).duplicated()
    if copies.any():
        text = (
            f"Righe uguali a una precedente, nel target e nelle colonne usate: "
            f"{copies.sum()} su {len(copies)}. Se sono copie e non casi distinti, il "
            "modello può ritrovarle nel test: scrivi TOGLI_DOPPIONI = True."
        )
        yield Finding("Doppioni", text, warning=copies.mean() > 0.01)


def _order(problem: Problem) -> Iterator[Finding]:
    if problem.times is not None or problem.groups is not None:
        return
    Y = _as_matrix(problem, slice(None))
    # In un ordine casuale l'autocorrelazione oscilla di circa 1/√m attorno a zero.
    if np.sum(Y[1:] * Y[:-1]) / np.sum(Y**2) > max(0.2, 4 / np.sqrt(len(Y))):
        text = (
            "Righe vicine nel file hanno target simili. Se è solo un ordinamento non "
            "fa danni, perché le mescoleremo; se dipende dal tempo o da righe che "
            "vanno insieme, servono TEMPO o GRUPPO."
        )
        yield Finding("Righe ordinate", text, warning=True)


def _rare(problem: Problem) -> Iterator[Finding]:
    if not problem.classification:
        return
    counts = problem.y.value_counts().sort_index()
    rare = counts[(counts < 20) | (counts < counts.max() / 10)]
    if len(rare):
        text = (
            f"Gli esempi di {_listed(rare.index)} sono pochi ({rare.sum()} su "
            f"{counts.sum()}). Un modello può ignorarli e sembrare accurato: alla "
            "fine guarda il risultato classe per classe."
        )
        yield Finding("Classi rare", text, warning=True)


def _extremes(problem: Problem) -> Iterator[Finding]:
    if problem.classification:
        return
    squares = (problem.y - problem.y.mean()) ** 2
    if squares.nlargest(3).sum() > squares.sum() / 2:
        text = (
            "Tre sole righe fanno più di metà della varianza del target, e "
            "decideranno i confronti. Controlla che non siano errori; se sono vere, "
            "prova a prevedere il logaritmo del target."
        )
        yield Finding("Valori estremi", text, warning=True)


def _gaps(problem: Problem) -> Iterator[Finding]:
    empty = _empty_cells(problem.X).any()
    if empty.any():
        text = (
            f"Ce ne sono in {_listed(empty.index[empty])}. Le righe restano: la "
            "pipeline riempie i vuoti e ricorda dov'erano."
        )
        yield Finding("Celle vuote", text)
