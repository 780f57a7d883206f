"""Il lasso per un solo λ, indovinando quali coefficienti non sono nulli.

Date le variabili attive A e i loro segni s, la condizione di ottimo è il sistema
(2/m)·X_Aᵀ(y − X_A·θ) = λ·s. La sua soluzione suggerisce altre variabili e
altri segni: se sono gli stessi, è il minimo. Di solito bastano pochi tentativi, mentre
il percorso esatto fa un passo per ogni variabile che entra.
"""

import numpy as np

from lib._arrays import Matrix, Vector
from lib._fast.quadratic import Quadratic

_MOST_GUESSES = 30
# XᵀX perde il doppio delle cifre di X: i casi più delicati di così restano al percorso.
_MARGIN = 1e-5


def solve(X: Matrix, y: Vector, lam: float) -> Vector | None:
    """I coefficienti, oppure None se questa strada non dà una risposta sicura."""
    loss = Quadratic(X, y)
    if lam <= loss.tolerance.max():  # deciderebbero gli arrotondamenti
        return None

    theta, signs = np.zeros(X.shape[1]), np.zeros(X.shape[1])
    hessian: Matrix = np.eye(0)
    at_zero = pull = -loss.gradient(theta)

    for _ in range(_MOST_GUESSES):
        wanted = np.sign(pull) * (abs(pull) > lam)
        if np.array_equal(wanted, signs):
            off_a_kink = abs(abs(pull) - lam).min() > _MARGIN * lam
            return theta if off_a_kink and _are_distinct(hessian) else None

        # Un coefficiente che vuole cambiare segno passa prima da zero. Le variabili
        # attive devono restare meno delle righe: entrano solo le più promettenti.
        waiting = np.flatnonzero((signs == 0) & (wanted != 0))
        signs[wanted != signs] = 0
        room = (len(X) - np.count_nonzero(signs)) // 4
        if room == 0:
            return None
        new = waiting[np.argsort(-abs(pull[waiting]))[:room]]
        signs[new] = wanted[new]

        A, theta = np.flatnonzero(signs), np.zeros(len(signs))
        hessian = loss.hessian(A)
        try:
            theta[A] = np.linalg.solve(hessian, at_zero[A] - lam * signs[A])
        except np.linalg.LinAlgError:
            return None

        # Quanto ogni variabile somiglia a ciò che le altre non spiegano.
        pull = loss.diagonal * theta - loss.gradient(theta)
    return None


def _are_distinct(hessian: Matrix) -> bool:
    """Se ogni colonna attiva ha una parte che le precedenti non spiegano."""
    try:
        own = np.linalg.cholesky(hessian).diagonal() ** 2
    except np.linalg.LinAlgError:
        return False
    return bool((own > _MARGIN * hessian.diagonal()).all())
