"""Il lasso per un solo λ, indovinando quali coefficienti non sono nulli.

Date le variabili attive A e i loro segni s, la condizione di ottimo è il sistema
X_Aᵀ(y − X_A·θ) = μ·s, con μ = m·λ/2. La sua soluzione suggerisce altre variabili e
altri segni: se sono gli stessi, è il minimo. Di solito bastano pochi tentativi, mentre
il percorso esatto fa un passo per ogni variabile che entra.
"""

import numpy as np

from lib._arrays import Matrix, Vector

_MOST_GUESSES = 20
# XᵀX perde il doppio delle cifre di X: i casi più delicati di così restano al percorso.
_MARGIN = 1e-5


def solve(X: Matrix, y: Vector, lam: float) -> Vector | None:
    """I coefficienti, oppure None se questa strada non dà una risposta sicura."""
    m, p = X.shape
    if m <= p or lam == 0:
        return None
    gram, pull, mu = X.T @ X, y @ X, m * lam / 2

    # Ogni colonna deve avere una parte che le precedenti non spiegano.
    try:
        own = np.linalg.cholesky(gram).diagonal() ** 2
    except np.linalg.LinAlgError:
        return None
    if not (own > _MARGIN * gram.diagonal()).all():
        return None

    theta, signs = np.zeros(p), np.zeros(p)
    for _ in range(_MOST_GUESSES):
        # Quanto ogni variabile somiglia a ciò che le altre non spiegano.
        covariance = pull - gram @ theta + gram.diagonal() * theta
        wanted = np.sign(covariance) * (abs(covariance) > mu)
        if np.array_equal(wanted, signs):
            on_a_kink = abs(abs(covariance) - mu).min() < _MARGIN * mu
            return None if on_a_kink else theta

        # Un coefficiente che vuole cambiare segno passa prima da zero.
        signs = np.where(wanted * signs < 0, 0, wanted)
        A, theta = np.flatnonzero(signs), np.zeros(p)
        theta[A] = np.linalg.solve(gram[A][:, A], pull[A] - mu * signs[A])
    return None
