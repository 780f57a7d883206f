"""Misurare quanto le previsioni di un metodo qualsiasi seguono il rumore."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lib._arrays import Matrix, Vector, as_finite, as_vector, check_count, check_number
from lib.repetitions import mean_and_error


def noise_followed(fits: Matrix, shocks: Matrix, noise: float) -> Matrix:
    """In ogni prova, quanto le previsioni si sono mosse nel verso del rumore.

    Nella prova t il rumore è noise·shocks[t], e le previsioni sono fits[t]. La media
    dei risultati stima i gradi di libertà, Σ Cov(ŷᵢ, yᵢ)/σ².
    """
    times = len(shocks)
    moves = (fits - fits.mean(axis=0)) / noise

    # Spostamento per rumore, sommato sulle osservazioni.
    followed = np.array([moves[t] @ shocks[t] for t in range(times)])

    # La media tolta viene dalle stesse prove: si corregge come per una varianza.
    return followed * times / (times - 1)


def degrees_of_freedom(
    fitted: Callable[[Vector], Matrix],
    truth: ArrayLike,
    noise: float,
    *,
    times: int,
    rng: np.random.Generator,
) -> tuple[Matrix, Matrix]:
    """I gradi di libertà, Σ Cov(ŷᵢ, yᵢ)/σ², e l'errore standard della stima.

    Per `times` volte somma a `truth` un rumore gaussiano di deviazione standard
    `noise`. `fitted(y)` addestra su quel target e dà le previsioni sulle stesse
    osservazioni: un vettore, oppure una riga per ogni modello da misurare.
    """
    truth = as_vector(truth, "truth")
    check_number(noise, "noise", zero=False)
    check_count(times, "times", least=3)

    shocks = rng.standard_normal((times, len(truth)))
    fits = as_finite([fitted(truth + noise * shock) for shock in shocks], "fitted(y)")
    if fits.shape[1:][-1:] != truth.shape:
        raise ValueError(
            f"fitted(y) deve dare {len(truth)} previsioni per modello, "
            f"ma ha forma {fits.shape[1:]}."
        )
    return mean_and_error(noise_followed(fits, shocks, noise))
