"""La predizione conforme: da una lista di errori a un limite con una garanzia."""

import math

import numpy as np
from numpy.typing import ArrayLike

from lib._arrays import as_vector, check_number


def conformal_quantile(scores: ArrayLike, alpha: float) -> float:
    """Il valore che un punteggio nuovo supera con probabilità al più `alpha`.

    Fra gli n punteggi in ordine crescente è quello di posto ⌈(n + 1)(1 − α)⌉, oppure
    infinito se sono troppo pochi. Vecchi e nuovo devono essere scambiabili.
    """
    ordered = np.sort(as_vector(scores, "scores"))
    check_number(alpha, "alpha", most=1, zero=False)
    n = len(ordered)
    # round evita che 3,0000000000000004 diventi 4.
    rank = math.ceil(round((n + 1) * (1 - alpha), 9))
    if rank == 0:
        raise ValueError("alpha deve essere minore di 1.")
    return float(ordered[rank - 1]) if rank <= n else math.inf
