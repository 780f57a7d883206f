"""Potare una rete, cercare un biglietto vincente e preparare i suoi controlli."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lib._arrays import Matrix, Vector, as_finite, check_count
from lib.network import Mask, Network, _as_mask, initialize


def keep_largest(
    W: Matrix, alive: NDArray[np.bool_], share: float
) -> NDArray[np.bool_]:
    """La maschera di uno strato: True sui pesi più grandi in valore assoluto.

    `share` è la frazione di W da tenere; `alive` è False sui pesi già potati.
    """
    size = np.where(alive, np.abs(W), -1)  # i pesi già potati finiscono in fondo

    # Le posizioni dei pesi in classifica, dal più lontano da zero al più vicino.
    ranking = np.argsort(-size, axis=None, kind="stable")
    winners = ranking[: round(share * W.size)]

    kept = np.zeros(W.shape, dtype=bool)
    kept.flat[winners] = True
    return kept & alive


def prune_and_rewind(
    start: Network, fit: Callable[[Network, Mask], Network], keep: Vector, rounds: int
) -> list[tuple[Mask, Network]]:
    """Addestra, pota, riporta i pesi rimasti ai valori iniziali, e ricomincia.

    A ogni taglio resta la frazione `keep` dei pesi, una per strato. Restituisce la
    maschera e la rete addestrata dopo 0, 1, …, `rounds` tagli.
    """
    mask = tuple(np.ones(W.shape, dtype=bool) for W in start.weights)
    trained = fit(rewind(start, mask), mask)
    tickets = [(mask, trained)]

    for cuts in range(1, rounds + 1):
        mask = prune(trained, keep**cuts, mask)  # pota guardando i pesi addestrati…
        trained = fit(rewind(start, mask), mask)  # …ma si riparte da quelli iniziali
        tickets.append((mask, trained))

    return tickets


def prune(network: Network, keep: ArrayLike, mask: Mask | None = None) -> Mask:
    """La maschera che in ogni strato tiene i pesi più grandi in valore assoluto.

    `keep` è la frazione da tenere, sul totale dello strato: una per tutti o una
    per strato. Un peso già tolto da `mask` non torna. Le intercette restano.
    """
    weights = [as_finite(W, "network") for W in network.weights]
    alive, shares = _as_mask(network, mask), _as_shares(network, keep)
    return tuple(map(keep_largest, weights, alive, shares))


def rewind(start: Network, mask: Mask) -> Network:
    """Una copia di `start` con i pesi potati a zero e tutti gli altri intatti."""
    layers = zip(start.weights, _as_mask(start, mask), strict=True)
    weights = tuple(np.where(kept, W, 0.0) for W, kept in layers)
    return Network(weights, tuple(b.copy() for b in start.intercepts))


def find_tickets(
    start: Network,
    fit: Callable[[Network, Mask], Network],
    keep: ArrayLike,
    rounds: int,
) -> list[tuple[Mask, Network]]:
    """Potatura iterativa: maschera e rete addestrata dopo 0, 1, …, `rounds` tagli.

    `fit(rete, maschera)` addestra. Ogni taglio tiene la frazione `keep` dei pesi
    rimasti (una per tutti gli strati o una per strato).
    """
    check_count(rounds, "rounds", least=0)
    return prune_and_rewind(start, fit, _as_shares(start, keep), rounds)


def density(mask: Mask) -> float:
    """La frazione dei pesi che la maschera tiene, contando tutti gli strati."""
    layers = _as_layers(mask)
    return float(sum(M.sum() for M in layers) / sum(M.size for M in layers))


def fresh_weights(
    start: Network, mask: Mask, rng: np.random.Generator, *, scheme: str = "he"
) -> Network:
    """Controllo: la stessa maschera, con pesi iniziali estratti da capo."""
    return rewind(initialize(start.widths, rng, scheme=scheme), mask)


def random_mask(mask: Mask, rng: np.random.Generator) -> Mask:
    """Controllo: in ogni strato altrettanti pesi, ma in posizioni a caso."""
    return tuple(rng.permuted(M) for M in _as_layers(mask))


def signs_only(start: Network, mask: Mask) -> Network:
    """Controllo: dei pesi iniziali resta il segno, con un valore unico per strato.

    Il valore è la media quadratica dei pesi dell'intero strato, prima di potare.
    Vi si somma un milionesimo del peso originale: con valori identici certe somme
    si annullano, e ad accendere il neurone sarebbe l'arrotondamento del processore.
    """
    weights = tuple(
        np.sign(W) * np.sqrt(np.mean(W**2)) + 1e-6 * W for W in start.weights
    )
    return rewind(Network(weights, start.intercepts), mask)


def _as_shares(network: Network, keep: ArrayLike) -> Vector:
    """Una frazione tra 0 e 1 per ogni strato."""
    shares, layers = as_finite(keep, "keep"), len(network.weights)
    if shares.shape not in [(), (layers,)] or ((shares < 0) | (shares > 1)).any():
        raise ValueError(
            f"keep deve essere una frazione tra 0 e 1, o una per strato ({layers})."
        )
    return np.broadcast_to(shares, layers)


def _as_layers(mask: Mask) -> Mask:
    """Una maschera, quando non c'è una rete con cui confrontarla."""
    layers = tuple(np.asarray(M) for M in mask)
    if not layers or any(M.dtype != bool or M.ndim != 2 or not M.size for M in layers):
        raise ValueError("mask deve avere una matrice booleana per strato.")
    return layers
