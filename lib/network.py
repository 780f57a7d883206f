"""Una piccola rete neurale per classificare: strati densi, ReLU e log-loss."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lib._arrays import (
    Indices,
    Matrix,
    Vector,
    as_finite,
    as_matrix,
    as_vector,
    check_count,
    check_same_rows,
)
from lib.optimizers import SGD, Adam

# Una matrice per strato, della forma dei suoi pesi: True dove il peso resta.
Mask = tuple[NDArray[np.bool_], ...]


@dataclass(frozen=True, eq=False)
class Network:
    """Per ogni strato, una matrice di pesi (ingressi × uscite) e le sue intercette."""

    weights: tuple[Matrix, ...]
    intercepts: tuple[Vector, ...]

    @property
    def widths(self) -> tuple[int, ...]:
        """Le colonne in ingresso, i neuroni di ogni strato nascosto, le classi."""
        return (len(self.weights[0]), *(W.shape[1] for W in self.weights))

    def predict(self, X: ArrayLike) -> Indices:
        """Per ogni riga, la classe con il punteggio più alto (a parità, la prima)."""
        X = as_matrix(X, "X", columns=self.widths[0])
        return _forward(self, X)[-1].argmax(axis=1)

    def loss(self, X: ArrayLike, y: ArrayLike) -> float:
        """La log-loss: la media di −log(probabilità assegnata alla classe giusta)."""
        X, labels = _as_examples(self, X, y)
        scores = _forward(self, X)[-1]
        right = scores[np.arange(len(X)), labels]
        return float(np.mean(np.logaddexp.reduce(scores, axis=1) - right))


def initialize(
    widths: Sequence[int], rng: np.random.Generator, *, scheme: str = "he"
) -> Network:
    """Una rete con pesi gaussiani di media zero e intercette nulle.

    `widths` elenca le colonne in ingresso, i neuroni di ogni strato nascosto e le
    classi. La varianza dei pesi è 2/ingressi con `scheme="he"`,
    2/(ingressi + uscite) con `scheme="glorot"`.
    """
    if len(widths) < 2:
        raise ValueError("widths deve indicare almeno le colonne e le classi.")
    for width in widths:
        check_count(width, "ogni elemento di widths")
    if scheme not in ("he", "glorot"):
        raise ValueError(f"scheme deve essere 'he' o 'glorot', non {scheme!r}.")
    weights = []
    for inputs, outputs in pairwise(widths):
        fan = inputs if scheme == "he" else inputs + outputs
        weights.append(rng.normal(0, np.sqrt(2 / fan), (inputs, outputs)))
    return Network(tuple(weights), tuple(np.zeros(width) for width in widths[1:]))


def gradient(network: Network, X: ArrayLike, y: ArrayLike) -> Network:
    """Le derivate di `network.loss(X, y)`, ognuna al posto del suo parametro."""
    slopes = _unpack(_pack(network), network.widths)
    _backpropagate(network, *_as_examples(network, X, y), slopes)
    return slopes


def train(
    network: Network,
    X: ArrayLike,
    y: ArrayLike,
    *,
    optimizer: SGD | Adam,
    steps: int,
    batch_size: int,
    rng: np.random.Generator,
    mask: Mask | None = None,
    decimals: int | None = None,
) -> Network:
    """La rete dopo `steps` passi di addestramento; quella di partenza non cambia.

    Le classi in y sono numerate da 0. A ogni epoca `rng` rimescola le righe, che
    vengono lette `batch_size` alla volta. Dove `mask` è False il peso viene
    azzerato e resta zero. Se i pesi esplodono solleva `FloatingPointError`.

    Un tasso alto amplifica le differenze tra processori nell'ultima cifra: con
    `decimals=6` i pesi vengono arrotondati a ogni passo, e le differenze spariscono.
    """
    check_count(steps, "steps", least=0)
    return training_path(
        network,
        X,
        y,
        optimizer=optimizer,
        steps=[steps],
        batch_size=batch_size,
        rng=rng,
        mask=mask,
        decimals=decimals,
    )[0]


def training_path(
    network: Network,
    X: ArrayLike,
    y: ArrayLike,
    *,
    optimizer: SGD | Adam,
    steps: Sequence[int],
    batch_size: int,
    rng: np.random.Generator,
    mask: Mask | None = None,
    decimals: int | None = None,
) -> list[Network]:
    """Come `train`, ma con una copia della rete per ogni numero di passi in `steps`.

    L'addestramento è uno solo, e dura `max(steps)` passi.
    """
    X, labels = _as_examples(network, X, y)
    check_count(batch_size, "batch_size")
    if decimals is not None:
        check_count(decimals, "decimals")
    if len(steps) == 0:
        raise ValueError("steps deve indicare almeno un numero di passi.")
    for count in steps:
        check_count(count, "ogni elemento di steps", least=0)
    # Tutti i parametri stanno in un solo vettore, di cui `current` è una vista:
    # un passo costa poche operazioni, qualunque sia il numero degli strati.
    widths, wanted = network.widths, set(steps)
    theta, free = _pack(network), _free_parameters(network, mask)
    theta *= free
    slope = np.empty_like(theta)
    current, slopes = _unpack(theta, widths), _unpack(slope, widths)
    rule = optimizer._start(len(theta), max(steps))
    batches = _batches(len(X), batch_size, rng)
    copies = {0: theta.copy()}
    with np.errstate(over="ignore", invalid="ignore"):
        for done in range(max(steps)):
            rows = next(batches)
            _backpropagate(current, X[rows], labels[rows], slopes)
            if mask is not None:
                slope *= free  # Con gradiente sempre nullo, è nullo anche il passo.
            theta -= rule(slope, done)
            if decimals is not None:
                theta.round(decimals, out=theta)
            if done + 1 in wanted:
                copies[done + 1] = theta.copy()
    if not np.isfinite(theta).all():
        raise FloatingPointError(
            "I pesi sono esplosi: riduci learning_rate o standardizza X."
        )
    return [_unpack(copies[count], widths) for count in steps]


def _forward(network: Network, X: Matrix) -> list[Matrix]:
    """X, le uscite di ogni strato nascosto e, per ultimi, i punteggi delle classi."""
    signals = [X]
    for W, b in zip(network.weights, network.intercepts, strict=True):
        signal = signals[-1] @ W
        signal += b
        if len(signals) < len(network.weights):
            np.maximum(signal, 0, out=signal)
        signals.append(signal)
    return signals


def _backpropagate(network: Network, X: Matrix, y: Indices, slopes: Network) -> None:
    """Scrive in `slopes` le derivate della log-loss, dall'ultimo strato al primo."""
    *signals, scores = _forward(network, X)
    # Togliere il massimo non cambia le probabilità, e l'esponenziale non trabocca.
    delta = np.exp(scores - scores.max(axis=1, keepdims=True))
    delta /= delta.sum(axis=1, keepdims=True)
    delta[np.arange(len(y)), y] -= 1
    delta /= len(y)
    for layer in reversed(range(len(signals))):
        np.matmul(signals[layer].T, delta, out=slopes.weights[layer])
        delta.sum(axis=0, out=slopes.intercepts[layer])
        if layer > 0:
            delta = delta @ network.weights[layer].T
            delta *= signals[layer] > 0


def _batches(m: int, size: int, rng: np.random.Generator) -> Iterator[Indices]:
    """Lotti di righe senza fine; l'ultimo di ogni epoca può essere più corto."""
    while True:
        order = rng.permutation(m)
        for start in range(0, m, size):
            yield order[start : start + size]


def _pack(network: Network) -> Vector:
    """Una copia dei parametri in un solo vettore: prima i pesi, poi le intercette."""
    parts = (*network.weights, *network.intercepts)
    return as_finite(np.concatenate([part.ravel() for part in parts]), "network")


def _unpack(theta: Vector, widths: Sequence[int]) -> Network:
    """L'inverso di `_pack`, senza copiare: la rete cambia insieme a `theta`."""
    shapes = list(pairwise(widths))
    sizes = [inputs * outputs for inputs, outputs in shapes] + list(widths[1:-1])
    parts = np.split(theta, np.cumsum(sizes))
    weights = (parts[layer].reshape(shape) for layer, shape in enumerate(shapes))
    return Network(tuple(weights), tuple(parts[len(shapes) :]))


def _free_parameters(network: Network, mask: Mask | None) -> Vector:
    """1 per i parametri che possono muoversi, 0 per i pesi potati."""
    ones = tuple(np.ones(len(b)) for b in network.intercepts)
    return _pack(Network(tuple(1.0 * M for M in _as_mask(network, mask)), ones))


def _as_mask(network: Network, mask: Mask | None) -> Mask:
    """Una maschera adatta alla rete; `None` vuol dire che restano tutti i pesi."""
    shapes = [W.shape for W in network.weights]
    if mask is None:
        return tuple(np.ones(shape, dtype=bool) for shape in shapes)
    layers = tuple(np.asarray(M) for M in mask)
    if [M.shape for M in layers] != shapes or any(M.dtype != bool for M in layers):
        raise ValueError(
            f"mask deve avere una matrice booleana per strato, di forme {shapes}."
        )
    return layers


def _as_examples(
    network: Network, X: ArrayLike, y: ArrayLike
) -> tuple[Matrix, Indices]:
    """Righe e classi compatibili con il primo e con l'ultimo strato della rete."""
    X, y = as_matrix(X, "X", columns=network.widths[0]), as_vector(y, "y")
    check_same_rows(X=X, y=y)
    classes = network.widths[-1]
    if not np.isin(y, np.arange(classes)).all():
        raise ValueError(f"y deve contenere solo classi intere, da 0 a {classes - 1}.")
    return X, y.astype(np.intp)
