"""Un modello addestrato su un DataFrame ritrova le sue colonne per nome."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from lib._arrays import Matrix, as_matrix

Arguments = ParamSpec("Arguments")
Model = TypeVar("Model", bound="Fitted")


@dataclass(frozen=True)
class Fitted:
    _names: tuple[Any, ...] = field(default=(), kw_only=True, repr=False, compare=False)

    def _read(self, X: Any, columns: int, name: str = "X") -> Matrix:
        """Le righe da prevedere, con le colonne nell'ordine dell'addestramento."""
        given = names_of(X)
        if self._names and given and given != self._names:
            if absent := [column for column in self._names if column not in given]:
                raise ValueError(f"{name} non ha la colonna «{absent[0]}».")
            X = X[list(self._names)]
        return as_matrix(X, name, columns=columns)


def names_of(X: object) -> tuple[Any, ...]:
    """I nomi delle colonne, se X è un DataFrame e non le numera soltanto."""
    names = tuple(getattr(X, "columns", ()))
    return () if names == tuple(range(len(names))) else names


def remembers_columns(fit: Callable[Arguments, Model]) -> Callable[Arguments, Model]:
    """Lascia al modello i nomi delle colonne di X, il primo argomento di `fit`."""

    @wraps(fit)
    def named(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Model:
        model, names = fit(*args, **kwargs), names_of(args[0] if args else kwargs["X"])
        return replace(model, _names=names) if names else model

    return named
