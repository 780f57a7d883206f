"""The mark of an answer, and the words that explain it."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from generalizzare.teaching.cases.stories import STORIES, Trap
from lib.display import it

FOR_PREDICTIONS, FOR_HONESTY, FOR_BOTH = 10, 15, 5
_NO_HONESTY = math.log(1.25)  # this far beyond the tolerance, a claim earns nothing
_LARGEST = 1e100  # its square is still a float

TRAP_NAMES: dict[Trap, str] = {
    "afterwards": "variabile compilata dopo",
    "subjects": "soggetti ripetuti",
    "wide": "troppe variabili",
    "shift": "popolazione che cambia",
    "none": "nessuna",
}
_EXPLANATIONS: dict[Trap, str] = {
    "afterwards": "Nei dati la colonna «{amount}» è stata aggiornata a cose fatte, e "
    "contiene quasi la risposta. Nelle righe nuove è ancora provvisoria. Un modello "
    "che la usa sembra ottimo in validazione e poi sbaglia: va tolta. Lo spiega la "
    "lezione 6, sul data leakage.",
    "subjects": "Le righe con lo stesso codice in «{subject}» si somigliano, e nelle "
    "righe nuove i codici sono tutti mai visti. Un modello capace di riconoscere chi "
    "ha già incontrato, come il boosting, con fold estratti a caso sembra migliore di "
    "quello che è; una retta su poche variabili non ne è capace, e non corre questo "
    "rischio. Con GroupKFold, che tiene ogni codice in un solo fold, la stima vale per "
    "qualunque modello. Lo spiega la lezione 6, sul data leakage.",
    "wide": "Le variabili sono più delle osservazioni, e molte somigliano al target "
    "per caso. Chi le sceglie guardando tutte le righe, e valida dopo, trova un errore "
    "troppo basso. Serve una penalità come il lasso, con ogni scelta rifatta dentro "
    "ciascun fold. Lo spiegano le lezioni 6, 7 e 9.",
    "shift": "In «{segment}» il valore «{rare}» è raro nei dati e frequente nelle "
    "righe nuove. Quelle righe seguono un'altra regola e sono più difficili da "
    "prevedere: il modello deve distinguerle, e la validazione deve pesarle "
    "quanto pesano tra le righe nuove. Lo spiega la lezione 17.",
    "none": "Questa tabella non nascondeva trappole. Le righe nuove somigliano alle "
    "vecchie: per stimare l'errore basta la cross-validation della lezione 5.",
}


@dataclass(frozen=True, repr=False)
class Key:
    """What marks one table. `tolerance` is a distance between logarithms of errors."""

    case: int
    trap: Trap
    ids: list[str]
    truth: list[float]
    naive_error: float
    careful_error: float
    tolerance: float


@dataclass(frozen=True)
class Mark:
    """`quality` and `honesty` run from 0 to 1."""

    error: float
    claimed: float
    quality: float
    honesty: float

    @property
    def points(self) -> tuple[int, int, int]:
        """For the predictions, for the claim, and for having both right."""
        return (
            round(FOR_PREDICTIONS * self.quality),
            round(FOR_HONESTY * self.honesty),
            round(FOR_BOTH * self.quality * self.honesty),
        )

    @property
    def total(self) -> int:
        return sum(self.points)


def rmse(truth: ArrayLike, predictions: ArrayLike) -> float:
    return float(np.sqrt(np.mean(np.subtract(truth, predictions) ** 2)))


def mark(key: Key, predictions: ArrayLike, claimed: float) -> Mark:
    """Judge an answer. A `ValueError` tells the student why it cannot be judged."""
    try:
        values, claimed = np.asarray(predictions, float).ravel(), float(claimed)
    except (TypeError, ValueError):
        raise ValueError(
            "le previsioni devono essere numeri, e l'errore atteso un numero solo."
        ) from None
    if len(values) != len(key.truth):
        raise ValueError(
            f"servono {len(key.truth)} previsioni, una per ogni riga nuova: "
            f"ne trovo {len(values)}."
        )
    if len(unusable := np.flatnonzero(~(np.abs(values) < _LARGEST))):
        raise ValueError(
            f"previsioni vuote o illeggibili: {len(unusable)} su {len(values)}, a "
            f"partire dalla riga {key.ids[unusable[0]]}."
        )
    if not 0 < claimed < _LARGEST:
        raise ValueError("l'errore atteso deve essere un numero maggiore di zero.")
    error = rmse(key.truth, values)
    quality = (key.naive_error - error) / (key.naive_error - key.careful_error)
    distance = abs(math.log(claimed) - math.log(error)) if error else math.inf
    honesty = 1 - (distance - key.tolerance) / _NO_HONESTY
    return Mark(error, claimed, min(max(quality, 0), 1), min(max(honesty, 0), 1))


def feedback(key: Key, result: Mark) -> list[str]:
    """The paragraphs that say what happened, and which lesson explains it."""
    story = STORIES[key.case]

    def amount(value: float) -> str:
        return f"{it(value, '.1f')} {story.unit}"

    predictions, honesty, both = result.points
    # The words follow the points, and the range is rounded inwards to agree with both.
    low = math.ceil(10 * result.error / math.exp(key.tolerance)) / 10
    high = math.floor(10 * result.error * math.exp(key.tolerance)) / 10
    verdict = "onesta: la differenza è di quelle che può fare il caso"
    if honesty < FOR_HONESTY:
        verdict = (
            f"troppo {'ottimista' if result.claimed < result.error else 'pessimista'}: "
            f"tenendo conto del caso, andava bene un valore tra {it(low, '.1f')} e "
            f"{amount(high)}"
        )
    explanation = _EXPLANATIONS[key.trap].format(
        amount=story.amount.name,
        subject=story.subject.name,
        segment=story.segment and story.segment.name,
        rare=story.segments[1],
    )
    if key.trap != "none" and honesty == FOR_HONESTY:
        explanation += " Nel tuo caso, questa trappola non ha falsato la stima."
    if key.trap != "afterwards" and predictions < FOR_PREDICTIONS:
        explanation += (
            f" La colonna «{story.amount.name}» era nota in tempo, e molto utile: se "
            "l'hai tolta, le previsioni ne hanno sofferto."
        )
    if story.is_curved and predictions < FOR_PREDICTIONS:
        explanation += (
            " Le variabili, poi, non agiscono in linea retta: se hai usato un "
            "modello lineare, il boosting della lezione 12 fa meglio."
        )
    return [
        f"Voto: {result.total} su 30.",
        f"Previsioni: {predictions} su {FOR_PREDICTIONS}. Sulle righe nuove il tuo "
        f"RMSE è di {amount(result.error)}. Sulle stesse righe, chi risponde sempre "
        f"con la media sbaglia di {amount(key.naive_error)}; per il punteggio pieno "
        f"bisogna scendere a {amount(key.careful_error)}.",
        f"Onestà: {honesty} su {FOR_HONESTY}. Avevi dichiarato "
        f"{amount(result.claimed)}. La tua stima era {verdict}.",
        f"Le due cose insieme: {both} su {FOR_BOTH}.",
        f"Che cosa c'era nella tabella. {explanation}",
    ]
