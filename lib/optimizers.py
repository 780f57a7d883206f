"""Due modi di trasformare un gradiente in un passo: SGD con momento, e Adam."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lib._arrays import Vector, check_number

# Dal gradiente e dal numero dei passi già fatti, ciò che va sottratto ai parametri.
_Rule = Callable[[Vector, int], Vector]


@dataclass(frozen=True)
class SGD:
    """Discesa del gradiente con momento: u ← momentum·u + g, poi θ ← θ − ν·u.

    Qui g è il gradiente e u la velocità. Il tasso ν parte da `learning_rate` e cala in
    linea retta verso zero: dopo t passi su T vale learning_rate·(1 − t/T).
    """

    learning_rate: float
    momentum: float = 0.9

    def __post_init__(self) -> None:
        check_number(self.learning_rate, "learning_rate", zero=False)
        check_number(self.momentum, "momentum", most=1)

    def _start(self, size: int, steps: int) -> _Rule:
        """La regola per `size` parametri e `steps` passi; ricorda la velocità."""
        velocity = np.zeros(size)

        def rule(gradient: Vector, done: int) -> Vector:
            nonlocal velocity
            velocity *= self.momentum
            velocity += gradient
            return self.learning_rate * (1 - done / steps) * velocity

        return rule


@dataclass(frozen=True)
class Adam:
    """Adam (Kingma e Ba), a tasso costante: θ ← θ − ν·ĝ / (√q̂ + 10⁻⁸).

    ĝ e q̂ sono le medie mobili del gradiente e del suo quadrato, con memoria
    0,9 e 0,999, corrette per il fatto che partono da zero.
    """

    learning_rate: float

    def __post_init__(self) -> None:
        check_number(self.learning_rate, "learning_rate", zero=False)

    def _start(self, size: int, steps: int) -> _Rule:
        """La regola per `size` parametri; ricorda le due medie mobili."""
        mean, square = np.zeros(size), np.zeros(size)

        def rule(gradient: Vector, done: int) -> Vector:
            nonlocal mean, square
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)

            scale = np.sqrt(square / (1 - 0.999 ** (done + 1))) + 1e-8
            return self.learning_rate / (1 - 0.9 ** (done + 1)) * mean / scale

        return rule
