"""Il gradient boosting: una somma di alberi, ognuno a correggere i precedenti."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice, repeat

import numpy as np
from numpy.typing import ArrayLike

from lib._arrays import (
    Indices,
    Matrix,
    Vector,
    as_problem,
    as_vector,
    check_count,
    check_number,
    check_same_rows,
)
from lib._bins import Binned, into_bins
from lib._columns import Fitted, names_of
from lib.losses import Absolute, Huber, Logistic, Loss, Quantile, Squared
from lib.trees import Tree, _check_depth, _sort, _Sorted

_Rows = _Sorted | Binned
_LOSSES: dict[str, Loss] = {
    "squared": Squared(),
    "absolute": Absolute(),
    "huber": Huber(),
    "quantile": Quantile(),
    "logistic": Logistic(),
}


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

    Con `subsample` < 1 ogni albero vede solo quella frazione delle righe, estratta
    senza ripetizioni da `rng`, un generatore o un seme.

    Con `validation=(X, y)` si ferma quando la perdita su quelle righe non scende
    da `patience` turni, e tiene gli alberi fino al turno migliore (early stopping).

    Con `max_bins` ogni colonna è divisa una volta per tutte in quel numero di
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
    everything = _sort(X) if max_bins is None else into_bins(X, max_bins)
    samples = islice(_samples(everything, subsample, rng), n_rounds)
    trees = _boost(X, y, loss, learning_rate, max_depth, samples)
    model = Ensemble(loss.start(y), learning_rate, (), X.shape[1], _names=names)
    if validation is None:
        return replace(model, trees=tuple(trees))
    return _stop_early(model, trees, loss, validation, patience)


def _boost(
    X: Matrix,
    y: Vector,
    loss: Loss,
    learning_rate: float,
    max_depth: int,
    samples: Iterable[_Rows],
) -> Iterator[Tree]:
    """Un albero per turno; `samples` dà le righe di ogni turno."""
    prediction = np.full(len(y), loss.start(y))
    step, squared = np.empty(len(y)), type(loss) is Squared
    gradient = np.subtract if squared else loss.negative_gradient  # y è già controllato

    def leaf_value(rows: Indices, mean_residual: float) -> float:
        value = mean_residual if squared else loss.leaf_value(y, prediction, rows)
        step[rows] = value
        return value

    for sample in samples:
        pseudo_residuals = gradient(y, prediction)
        tree = sample.grow(pseudo_residuals, max_depth, leaf_value)
        # Le foglie hanno già scritto in `step` la risposta per le righe del campione.
        answers = step if len(sample.rows) == len(y) else tree._predict(X)
        prediction = prediction + learning_rate * answers
        yield tree


def _samples(
    everything: _Rows, subsample: float, rng: np.random.Generator | int | None
) -> Iterator[_Rows]:
    """Le righe di ogni turno. X non cambia mai: basta prepararla una volta."""
    check_number(subsample, "subsample", most=1, zero=False)
    if subsample == 1:
        return repeat(everything)
    if not isinstance(rng, np.random.Generator):
        if not isinstance(rng, int | np.integer) or rng < 0:
            raise ValueError(
                "rng deve essere un generatore o un seme intero ≥ 0 quando "
                f"subsample < 1, non {rng!r}: prova rng=np.random.default_rng(0)."
            )
        rng = np.random.default_rng(rng)
    m = len(everything.rows)
    size = max(1, int(subsample * m))
    return (everything.only(rng.permutation(m) < size) for _ in repeat(None))


def _stop_early(
    model: Ensemble,
    trees: Iterable[Tree],
    loss: Loss,
    validation: tuple[ArrayLike, ArrayLike],
    patience: int,
) -> Ensemble:
    """Aggiunge alberi a `model` finché giovano sulle righe di validazione."""
    if not isinstance(validation, tuple | list) or len(validation) != 2:
        raise ValueError("validation deve essere una coppia (X, y).")
    X = model._read(validation[0], model.n_columns, "validation[0]")
    y = as_vector(validation[1], "validation[1]")
    check_same_rows(**{"validation[0]": X, "validation[1]": y})
    prediction = model.predict(X)
    grown, losses, best = [], [loss(y, prediction)], 0
    for rounds, tree in enumerate(trees, start=1):
        grown.append(tree)
        prediction += model.learning_rate * tree._predict(X)
        losses.append(loss(y, prediction))
        if losses[rounds] < losses[best]:
            best = rounds
        elif rounds - best == patience:
            break
    return replace(model, trees=tuple(grown[:best]), validation_loss=tuple(losses))


def _as_loss(loss: str | Loss) -> Loss:
    if isinstance(loss, str) and loss in _LOSSES:
        return _LOSSES[loss]
    if isinstance(loss, Loss) and not isinstance(loss, type):
        return loss
    raise ValueError(
        f"loss deve essere un nome tra {', '.join(map(repr, _LOSSES))} oppure un "
        f"oggetto come Quantile(0.1), non {loss!r}."
    )
