"""Ciò che il laboratorio ha da dire su una tabella."""

from collections.abc import Iterable
from dataclasses import dataclass

from generalizzare.tables.report import quote, some


@dataclass(frozen=True)
class Finding:
    """Un'osservazione in testo semplice; `warning` dice se chiede un controllo.

    `text` può contenere nomi e celle del file: in HTML va protetto.
    """

    title: str
    text: str
    warning: bool = False


def _listed(names: Iterable[object]) -> str:
    return some([quote(str(name)) for name in names])
