"""La perdita quadratica: gradiente, curvatura e sistemi lineari."""

import numpy as np

from lib._arrays import Indices, Matrix, Vector

_TOLERANCE = 1e-10
_DAMPING = 1e-13


class Quadratic:
    """La perdita (1/m)·‖y − Xθ‖², il cui gradiente è Hθ − (2/m)·Xᵀy."""

    def __init__(self, X: Matrix, y: Vector) -> None:
        m, p = X.shape
        self._columns = np.sqrt(2 / m) * np.ascontiguousarray(X.T)
        self._pull = 2 / m * (y @ X)

        # Con più colonne che righe H = (2/m)·XᵀX costa più di X, e non la si forma.
        self._hessian = self._columns @ self._columns.T if p <= m else None
        self.diagonal = np.einsum("ij,ij->i", self._columns, self._columns)

        # Il massimo che può valere ogni derivata in θ = 0 (Cauchy-Schwarz).
        reach = np.sqrt(self.diagonal * 2 / m * (y @ y))
        self.tolerance = _TOLERANCE * np.where(reach > 0, reach, 1)

    def curvature(self, theta: Vector) -> Vector:
        """Il prodotto Hθ."""
        if self._hessian is None:
            return self._columns @ (theta @ self._columns)
        return self._hessian @ theta

    def gradient(self, theta: Vector) -> Vector:
        """Il gradiente in `theta`."""
        return self.curvature(theta) - self._pull

    def hessian(self, active: Indices) -> Matrix:
        """Le righe e le colonne `active` di H."""
        if self._hessian is None:
            columns = self._columns[active]
            return columns @ columns.T
        return self._hessian[active][:, active]

    def newton(
        self, active: Indices, slope: Vector, bend: Vector, flat: Matrix
    ) -> Vector:
        """La soluzione δ di (H + diag(bend)·(I − FᵀF))·δ = slope, sui soli `active`.

        `bend` è la curvatura della penalità; le righe di F, `flat`, sono i versori
        lungo i quali non curva.
        """
        if len(active) > 1.5 * self._columns.shape[1] and bend.all():
            return _through_the_rows(self._columns[active], slope, bend, flat)

        across = np.eye(len(active)) - flat.T @ flat
        return _solve(self.hessian(active) + bend[:, None] * across, slope)


def _through_the_rows(
    columns: Matrix, slope: Vector, bend: Vector, flat: Matrix
) -> Vector:
    """Lo stesso δ, da un sistema di m equazioni soltanto (identità di Woodbury)."""
    scaled, along = columns / np.sqrt(bend)[:, None], flat @ columns
    kernel = scaled.T @ scaled
    kernel.flat[:: len(kernel) + 1] += 1 + _DAMPING * kernel.diagonal()

    solved = np.linalg.solve(kernel, np.c_[(slope / bend) @ columns, along.T])
    amounts = _solve(along @ solved[:, 1:], flat @ slope - along @ solved[:, 0])
    fitted = solved[:, 0] + solved[:, 1:] @ amounts
    return (slope - columns @ fitted) / bend + amounts @ flat


def _solve(matrix: Matrix, vector: Vector) -> Vector:
    # Con colonne dipendenti la matrice è singolare: lo smorzamento dà un passo
    # lunghissimo lungo la direzione piatta, che finisce su uno spigolo.
    matrix.flat[:: len(matrix) + 1] *= 1 + _DAMPING
    root = np.sqrt(matrix.diagonal())
    return np.linalg.solve(matrix / root / root[:, None], vector / root) / root
