"""Ciò che il laboratorio ha da dire su una tabella."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    """Un'osservazione in testo semplice; `warning` dice se chiede un controllo.

    `text` può contenere nomi e celle del file: in HTML va protetto. `remedy` è
    l'argomento di `analyze` che risponde all'avviso, con la colonna da dargli.
    """

    title: str
    text: str
    warning: bool = False
    remedy: tuple[str, str] | None = None


@dataclass(frozen=True)
class Trap(Finding):
    """Un avviso che da solo può spiegare un buon risultato, e vieta «imparato»."""

    warning: bool = True
