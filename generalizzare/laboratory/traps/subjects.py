"""La prima misura: il guadagno regge se le righe di un soggetto restano insieme?"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from generalizzare.laboratory import thresholds as limit
from generalizzare.laboratory.evaluate.comparison import Comparison
from generalizzare.laboratory.evaluate.fitting import cross_forecasts
from generalizzare.laboratory.evaluate.split import a_few, divide
from generalizzare.laboratory.findings import Finding, Trap
from generalizzare.laboratory.prepare import kinship
from generalizzare.laboratory.prepare.columns import is_identifier, is_text, is_whole
from generalizzare.laboratory.prepare.kinship import resemblance, smoothness
from generalizzare.laboratory.prepare.problem import Matrix, Problem, Rows
from generalizzare.laboratory.settings import NEIGHBOURS, TWINS
from generalizzare.laboratory.traps.reliance import gives_the_target
from generalizzare.laboratory.traps.setback import Setback, measure
from generalizzare.laboratory.wording import quote


class Suspect(NamedTuple):
    """Un modo di raggruppare le righe: `name` è ciò che va scritto in `group`.

    Se `blind`, la colonna può essere una normale categoria, o dare il target: allora
    conta solo che il modello ne riconosca i valori anche senza vederla. Se `evident`,
    che i gruppi siano soggetti si vede dalle altre variabili, senza il target. Se
    `costly`, validare su gruppi nuovi costa qualcosa anche quando non sono soggetti,
    come per i blocchi di un file ordinato o per le sottoclassi: conta solo un crollo.
    Se `faceless`, le righe di un gruppo si somigliano solo nel target: la colonna
    potrebbe anche essere una fuga imperfetta.
    """

    name: str
    groups: Rows
    described: str
    blind: bool = False
    evident: bool = False
    costly: bool = False
    faceless: bool = False


def split_along(comparison: Comparison, groups: pd.Series | Rows) -> Setback:
    """Ripete la validazione senza mai separare le righe con lo stesso valore."""
    if len(groups) != len(comparison.problem.y):
        raise ValueError("groups deve avere un valore per ogni riga del problema.")
    setback = _split_along(comparison, kinship.by_value(pd.Series(groups)), [])
    if setback is None:
        raise ValueError("groups ha troppo pochi valori diversi per formare dei fold.")
    return setback


def find_subjects(comparison: Comparison) -> tuple[list[Finding], Suspect | None]:
    """L'avviso sui soggetti ripetuti; se è una trappola, anche chi sono."""
    problem, found = comparison.problem, list[Finding]()
    if problem.groups is not None or problem.time is not None:
        return [], None
    gain = comparison.gain(comparison.best_model, comparison.baseline).value
    for suspect in _suspects(comparison, gain):
        name, groups, described, blind, evident, costly, faceless = suspect
        hidden = problem.variables.get(name, []) if blind else []
        setback = _split_along(comparison, groups, hidden)
        if setback is None or (hidden and setback.gain < limit.MOST_OF_THE_GAIN * gain):
            continue
        text = (
            f"Se {described} restano insieme in un solo fold, {setback}. Forse vengono "
            "da uno stesso soggetto: un cliente, un paziente, un lotto. Se è così, e "
            f"dovrai prevedere soggetti nuovi, indica {quote(name)} in `group`. "
            "Altrimenti usa `trust`."
        )
        serious = setback.halves_the_gain if costly else setback.serious
        remedy = "group", name
        # Pochi gruppi possono essere una normale categoria: lì si può solo chiedere.
        enough = kinship.can_be_subjects(groups)
        # Se è già certo che sono soggetti, conta ogni peggioramento reale.
        if enough and (serious or (evident and setback.difference.real)):
            if faceless and name in problem.variables:
                text += " Se la colonna è compilata dopo il target, va in `exclude`."
            return [Trap("Il modello riconosce i gruppi", text, remedy=remedy)], suspect
        notable = setback.grows(limit.NOTABLE_GROWTH) if enough else serious
        if notable and not (costly or found):
            found = [
                Finding("Con un'altra divisione sbaglia di più", text, True, remedy)
            ]
    return found, None


def _split_along(
    comparison: Comparison, groups: Rows, hidden: list[str]
) -> Setback | None:
    problem, split = comparison.problem, comparison.split
    if split.together is not None:
        groups = kinship.joined(groups, split.together)
    if len(folds := divide(problem, split.work, groups)) < 2:
        return None
    model = comparison.candidates[comparison.best_model].without(hidden)
    before = comparison.forecasts[comparison.best_model]
    if hidden:
        (before,) = cross_forecasts(
            problem, [model], a_few(split.folds), split.together
        )
    baseline = comparison.candidates[comparison.baseline]
    after, rival = cross_forecasts(problem, [model, baseline], a_few(folds), groups)
    # Le prove restano le righe: si chiede se l'errore era ottimista per *questi*
    # soggetti, e contarli come poche prove assolverebbe proprio le tabelle piccole.
    return measure(comparison, before, after, split.units, rival)


def _suspects(comparison: Comparison, gain: float) -> Iterator[Suspect]:
    """I raggruppamenti in cui il target si somiglia abbastanza da spiegare `gain`."""
    problem, work = comparison.problem, comparison.split.work
    Y, least = problem.ranks(work), limit.RESEMBLANCE * gain
    ranked, points = [], kinship.standardised(problem.X)
    for suspect, column in _in_columns(comparison):
        # In un panel la somiglianza si vede tolto ciò che dipende dall'occasione.
        occasions, Z = kinship.occasions(problem.X, suspect.groups), Y
        if occasions is not None:
            Z = (
                Y
                - pd.DataFrame(Y).groupby(occasions[work]).transform("mean").to_numpy()
            )
        if not Z.any() or (alike := resemblance(Z, suspect.groups[work])) <= least:
            continue
        measured = suspect.name in problem.variables and not is_text(column)
        # Una misura o una fuga fissa il target; un soggetto, anche il resto della riga.
        own = points.columns.isin(problem.variables.get(suspect.name, []))
        rest = points.to_numpy()[:, ~own]
        same = _nearly_equal(rest, suspect.groups, column if measured else None)
        # Se i valori vicini dicono quasi altrettanto, è una misura e non un codice.
        smooth = smoothness(Z, column.iloc[work]) if measured and not same else 0
        if smooth > limit.STRONG or alike - smooth <= least * (1 - smooth):
            continue
        evident, count = same or occasions is not None, suspect.groups.max() + 1
        gives = gives_the_target(problem, suspect.groups[work], work)
        few = count <= min(limit.FEW_CATEGORIES, np.sqrt(len(column)))
        subclasses = few and gives and suspect.blind
        if not subclasses or _fills_every_fold(problem, suspect.groups):
            known = evident or _recognisable(rest[work], Y, suspect.groups[work])
            blind = suspect.blind and (few or (gives and not known))
            # A parità, un testo o un intero senza salti ha più l'aria di un codice.
            code = is_text(column) or (is_whole(column) and np.ptp(column) < count)
            suspect = suspect._replace(
                blind=blind, evident=evident, costly=subclasses, faceless=not known
            )
            last = not kinship.can_be_subjects(suspect.groups)
            ranked.append((last - round(alike, 2), not code, suspect))
    # Chi garantisce per una colonna ha già risposto: le sue righe si somigliano.
    trust = problem.settings.trust
    vouched = [
        kinship.by_value(c) for name, c in problem.table.items() if name in trust
    ]
    if not any(resemblance(Y, groups[work]) > least for groups in vouched):
        for name, groups, described in [
            (TWINS, kinship.twins(problem.X), "le righe quasi uguali tra loro"),
            (NEIGHBOURS, _blocks(comparison), "le righe vicine nel file"),
        ]:
            if groups is None or name in trust or not kinship.can_be_subjects(groups):
                continue
            if (alike := resemblance(Y, groups[work])) > least:
                # Se dice più o meno lo stesso, viene prima una colonna vera.
                suspect = Suspect(name, groups, described, costly=name == NEIGHBOURS)
                ranked.append((limit.TIE - alike, True, suspect))
    tried: list[Rows] = []
    for *_, suspect in sorted(ranked, key=lambda entry: entry[:2]):
        fresh = not any(np.array_equal(suspect.groups, groups) for groups in tried)
        if fresh and len(tried) < limit.MOST_SPLITS:
            tried.append(suspect.groups)
            yield suspect


def _in_columns(comparison: Comparison) -> Iterator[tuple[Suspect, pd.Series]]:
    """Le colonne, anche escluse, e le parti di codici che si ripetono."""
    problem = comparison.problem
    for name, column in problem.table.items():
        if name in (problem.y.name, *problem.settings.trust):
            continue
        fewest = limit.FOLDS if is_text(column) else limit.FEWEST_SUBJECTS
        if kinship.can_be_subjects(groups := kinship.by_value(column), fewest):
            described = f"le righe con lo stesso valore di {quote(name)}"
            yield Suspect(name, groups, described, blind=True), column
            continue
        coded = is_identifier(column, len(column))
        if coded and (part := kinship.repeated_part(column, problem.X)) is not None:
            described = (
                f"le righe che hanno in comune una parte di {quote(name)}, come "
                f"{quote(part.dropna().iloc[0])},"
            )
            yield Suspect(name, kinship.by_value(part), described), part


def _fills_every_fold(problem: Problem, groups: Rows) -> bool:
    """Se ogni classe è la più frequente in abbastanza gruppi da darne uno a ogni fold.

    Altrimenti tenere fuori un gruppo è come tenere fuori una classe, e non prova nulla.
    """
    if not problem.classification:
        return False
    leading = pd.crosstab(groups, problem.y.to_numpy()).idxmax(axis=1)
    return all((leading == name).sum() >= limit.FOLDS for name in problem.classes)


def _recognisable(points: Matrix, Y: Matrix, groups: Rows) -> bool:
    """Se le righe di un gruppo si somigliano in `points` più di quanto spieghi `Y`."""
    if not points.any():
        return False
    own = points - points.mean(axis=0) - Y @ np.linalg.lstsq(Y, points)[0]
    return bool(own.any()) and resemblance(own, groups) > limit.RECOGNISABLE


def _nearly_equal(points: Matrix, groups: Rows, numbers: pd.Series | None) -> bool:
    """Se le righe di un gruppo sono quasi uguali in `points`.

    Se i gruppi vengono da `numbers`, non devono esserlo anche quelle dei valori vicini.
    """
    if not points.any() or resemblance(points, groups) <= limit.STRONG:
        return False
    return numbers is None or smoothness(points, numbers) < limit.STRONG


def _blocks(comparison: Comparison) -> Rows | None:
    """I blocchi del file, a meno che non sia semplicemente ordinato per il target."""
    problem = comparison.problem
    y = problem.y
    if problem.classification:
        ordered = (y != y.shift()).sum() <= 2 * len(problem.classes)
    else:
        # Con molti valori uguali nemmeno un file ordinato arriva a correlazione 1.
        ranks, places = y.rank().to_numpy(), np.arange(len(y))
        seen, most = np.corrcoef([places, ranks, np.sort(ranks)])[0, 1:]
        ordered = abs(seen) > limit.STRONG * most
    return None if ordered else kinship.file_blocks(len(y))
