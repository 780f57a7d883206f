"""Il gradient boosting: una somma di alberi, ognuno a correggere i precedenti."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from lib._arrays import (
    Fitted,
    Indices,
    Matrix,
    Vector,
    as_problem,
    as_vector,
    check_count,
    check_number,
    check_same_rows,
    names_of,
)
from lib._fast.binned_trees import into_bins
from lib._fast.sorted_trees import LeafValue, sort_columns
from lib.losses import Absolute, Huber, Logistic, Loss, Quantile, Squared
from lib.trees import Tree, _check_depth

# Fa crescere un albero: riceve i valori da imitare, e la regola per le foglie.
# Restituisce l'albero e le sue risposte su X.
Grow = Callable[[Vector, LeafValue], tuple[Tree, Vector]]

_LOSSES: dict[str, Loss] = {
    "squared": Squared(),
    "absolute": Absolute(),
    "huber": Huber(),
    "quantile": Quantile(),
    "logistic": Logistic(),
}


def boost(y: Vector, loss: Loss, learning_rate: float, grow: Grow) -> Iterator[Tree]:
    """Gli alberi del boosting, uno per turno, finché qualcuno ne chiede un altro.

    `grow` fa crescere un albero, e dà anche la sua risposta per ogni osservazione.
    """
    # Si parte dalla stessa previsione per tutti: con l'errore quadratico, la media.
    prediction = np.full(len(y), loss.start(y))

    while True:
        # Dove sbagliamo, e in che verso: con l'errore quadratico, y − prediction.
        residuals = loss.negative_gradient(y, prediction)

        # I tagli seguono i residui; la perdita decide che cosa risponde ogni foglia.
        leaf_value = partial(loss.leaf_value, y, prediction)
        tree, correction = grow(residuals, leaf_value)

        # Della correzione proposta dall'albero accettiamo solo una parte.
        prediction = prediction + learning_rate * correction
        yield tree


def early_stopping(losses: Iterable[float], patience: int) -> list[float]:
    """Legge gli errori di validazione, e smette dopo `patience` turni senza record.

    Un record è un errore più basso di tutti i precedenti. Restituisce gli errori
    letti: il turno da tenere è quello dell'ultimo record.
    """
    seen = []
    best = 0
    for turn, loss in enumerate(losses):
        seen.append(loss)
        if loss < seen[best]:
            best = turn
        elif turn - best == patience:
            break
    return seen


@dataclass(frozen=True)
class Ensemble(Fitted):
    """Il modello `start` + `learning_rate` · (la somma dei `trees`).

    Se è stato addestrato con `validation`, `validation_loss[t]` è la perdita di
    validazione dopo t turni, da 0 all'ultimo provato; altrimenti è vuota.
    """

    start: float
    learning_rate: float
    trees: tuple[Tree, ...]
    n_columns: int
    validation_loss: tuple[float, ...] = ()

    def predict(self, X: ArrayLike) -> Vector:
        """Le previsioni dopo l'ultimo turno; con la perdita logistica, i logit."""
        X = np.asfortranarray(self._read(X, self.n_columns))
        return sum(self._steps(X), np.full(len(X), self.start))

    def staged_predict(self, X: ArrayLike) -> Matrix:
        """Nella riga t, le previsioni dopo t turni; la riga 0 è la partenza."""
        X = np.asfortranarray(self._read(X, self.n_columns))
        return np.cumsum([np.full(len(X), self.start), *self._steps(X)], axis=0)

    def _steps(self, X: Matrix) -> Iterator[Vector]:
        """La correzione che ogni albero porta alle previsioni."""
        return (self.learning_rate * tree._predict(X) for tree in self.trees)


def gradient_boosting(
    X: ArrayLike,
    y: ArrayLike,
    *,
    n_rounds: int,
    learning_rate: float,
    max_depth: int,
    loss: str | Loss = "squared",
    subsample: float = 1.0,
    rng: np.random.Generator | int | None = None,
    validation: tuple[ArrayLike, ArrayLike] | None = None,
    patience: int = 10,
    max_bins: int | None = None,
) -> Ensemble:
    """Somma `n_rounds` alberi, ciascuno adattato agli pseudo-residui del momento.

    `learning_rate` accorcia ogni correzione; non può superare 2, oltre il quale
    l'errore quadratico cresce a ogni turno. `loss` è "squared", "absolute",
    "huber", "quantile" (il quantile 0,9), "logistic", oppure un oggetto come
    `lib.losses.Quantile(0.1)`.

    Con `subsample` < 1 ogni albero vede solo quella frazione delle osservazioni,
    estratta senza ripetizioni da `rng`, un generatore o un seme.

    Con `validation=(X, y)` si ferma quando la perdita su quei dati non scende
    da `patience` turni, e tiene gli alberi fino al turno migliore (early stopping).

    Con `max_bins` ogni variabile è divisa una volta per tutte in quel numero di
    intervalli, e gli alberi provano solo le soglie tra un intervallo e l'altro: è più
    veloce, e un po' meno preciso. Senza, provano ogni soglia.
    """
    names = names_of(X)
    X, y = as_problem(X, y)
    X = np.asfortranarray(X)  # gli alberi leggono una colonna alla volta
    check_count(n_rounds, "n_rounds")
    check_number(learning_rate, "learning_rate", most=2, zero=False)
    _check_depth(max_depth)
    check_count(patience, "patience")
    loss = _as_loss(loss)

    grow = _grower(X, max_depth, max_bins, subsample, rng)
    trees = islice(boost(y, loss, learning_rate, grow), n_rounds)

    model = Ensemble(loss.start(y), learning_rate, (), X.shape[1], _names=names)
    if validation is None:
        return replace(model, trees=tuple(trees))
    return _stop_early(model, trees, loss, validation, patience)


def _grower(
    X: Matrix,
    max_depth: int,
    max_bins: int | None,
    subsample: float,
    rng: np.random.Generator | int | None,
) -> Grow:
    """Chi fa crescere gli alberi. X non cambia mai: basta prepararla una volta."""
    check_number(subsample, "subsample", most=1, zero=False)
    generator = _as_generator(rng) if subsample < 1 else None
    everything = sort_columns(X) if max_bins is None else into_bins(X, max_bins)
    size = max(1, int(subsample * len(X)))

    def grow(residuals: Vector, leaf_value: LeafValue) -> tuple[Tree, Vector]:
        if generator is not None:
            sample = everything.only(generator.permutation(len(X)) < size)
            tree = sample.grow(residuals, max_depth, leaf_value)
            return tree, tree._predict(X)

        # Ogni osservazione è in una foglia: la sua risposta si annota strada facendo.
        answers = np.empty(len(X))

        def noted_value(rows: Indices) -> float:
            answers[rows] = value = leaf_value(rows)
            return value

        return everything.grow(residuals, max_depth, noted_value), answers

    return grow


def _stop_early(
    model: Ensemble,
    trees: Iterable[Tree],
    loss: Loss,
    validation: tuple[ArrayLike, ArrayLike],
    patience: int,
) -> Ensemble:
    """Aggiunge alberi a `model` finché giovano sui dati di validazione."""
    if not isinstance(validation, tuple | list) or len(validation) != 2:
        raise ValueError("validation deve essere una coppia (X, y).")
    X = model._read(validation[0], model.n_columns, "validation[0]")
    y = as_vector(validation[1], "validation[1]")
    check_same_rows(**{"validation[0]": X, "validation[1]": y})

    grown = []

    def validation_losses() -> Iterator[float]:
        prediction = model.predict(X)
        yield loss(y, prediction)
        for tree in trees:
            grown.append(tree)
            prediction += model.learning_rate * tree._predict(X)
            yield loss(y, prediction)

    losses = early_stopping(validation_losses(), patience)
    best = losses.index(min(losses))
    return replace(model, trees=tuple(grown[:best]), validation_loss=tuple(losses))


def _as_generator(rng: np.random.Generator | int | None) -> np.random.Generator:
    if isinstance(rng, np.random.Generator):
        return rng
    if not isinstance(rng, int | np.integer) or rng < 0:
        raise ValueError(
            "rng deve essere un generatore o un seme intero ≥ 0 quando "
            f"subsample < 1, non {rng!r}: prova rng=np.random.default_rng(0)."
        )
    return np.random.default_rng(rng)


def _as_loss(loss: str | Loss) -> Loss:
    if isinstance(loss, str) and loss in _LOSSES:
        return _LOSSES[loss]
    if isinstance(loss, Loss) and not isinstance(loss, type):
        return loss
    raise ValueError(
        f"loss deve essere un nome tra {', '.join(map(repr, _LOSSES))} oppure un "
        f"oggetto come Quantile(0.1), non {loss!r}."
    )
