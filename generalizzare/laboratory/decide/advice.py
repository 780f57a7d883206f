"""Che cosa fare dopo un verdetto, come comando da copiare."""

import re
import shlex
import sys
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from generalizzare.laboratory.findings import Finding, Trap
from generalizzare.laboratory.options import OPTIONS
from generalizzare.laboratory.prepare.loading import Loaded
from generalizzare.laboratory.prepare.problem import Problem
from generalizzare.laboratory.settings import Settings
from generalizzare.laboratory.wording import quote

_WHY = {
    "exclude": "Se non conoscerai {} in tempo, ripeti senza:",
    "trust": "Se i valori di {} sono tutti veri, ripeti così:",
    "group": "Per misurare l'errore su gruppi nuovi di {}:",
    "time": "Per misurare l'errore sul futuro, in ordine di {}:",
}
_ONLY_ONE = "Senza {} non resta nulla. Se la conoscerai in tempo, ripeti così:"
_IF_NOT = {
    "exclude": "Se conoscerai {} in tempo, il verdetto vale. ",
    "group": "Il verdetto vale se {} non indica i soggetti, oppure se userai il "
    "modello solo su soggetti già presenti nella tabella. ",
}
_NEXT = {
    "imparato": "Per avere le previsioni, scrivi al posto di NUOVE il file delle righe "
    "da prevedere:",
    "incerto": "Servono più prove indipendenti. Quando avrai aggiunto righe, ripeti:",
    "niente": "Chiedi a chi conosce il problema che cosa guarderebbe. Quando avrai "
    "aggiunto quelle colonne, ripeti:",
}


@dataclass(frozen=True)
class Advice:
    """Una frase, e lo stesso passo scritto per Python e per il terminale.

    `premise` è la risposta a un avviso con cui il passo vale, se ne serve una.
    """

    sentence: str
    python: str
    shell: str
    predicts: bool = False
    premise: str = ""


def advise(
    verdict: str, findings: Iterable[Finding], loaded: Loaded, problem: Problem
) -> tuple[Advice, ...]:
    """Come proseguire se il verdetto vale, poi il rimedio al primo avviso che ne ha.

    Prima di tutto viene l'altra lettura delle date, se quella del tempo è ambigua.
    """
    defaults = asdict(Settings(""))
    arguments = {k: v for k, v in asdict(problem.settings).items() if v != defaults[k]}
    if loaded.reading:
        arguments["reading"] = dict(loaded.reading)
    dates = _month_first(loaded, arguments)
    found = next((found for found in findings if found.remedy), None)
    if found is None or found.remedy is None:
        return (*dates, _go_on(verdict, loaded, arguments))
    setting, name = found.remedy
    only = setting == "exclude" and len(problem.variables) == 1
    why = (_ONLY_ONE if only else _WHY[setting]).format(quote(name))
    changed = _with(arguments, "trust" if only else setting, name)
    remedy = Advice(why, _python(loaded, changed), _shell(loaded, changed))
    if isinstance(found, Trap):
        return (*dates, remedy)
    onward = _go_on(verdict, loaded, arguments, _IF_NOT[setting].format(quote(name)))
    return (*dates, onward) if only else (*dates, onward, remedy)


def _month_first(loaded: Loaded, arguments: dict[str, Any]) -> list[Advice]:
    time = arguments.get("time", "")
    if not any(d.column == time and "day_first" in d.advice for d in loaded.doubts):
        return []
    why = f"Se in {quote(time)} il mese viene prima del giorno, ripeti così:"
    changed = arguments | {"reading": {**(loaded.reading or {}), "day_first": False}}
    return [Advice(why, _python(loaded, changed), _shell(loaded, changed))]


def _go_on(
    verdict: str, loaded: Loaded, arguments: dict[str, Any], premise: str = ""
) -> Advice:
    python, shell = _python(loaded, arguments), _shell(loaded, arguments)
    if predicts := verdict == "imparato":
        python, shell = f"{python}.predict(NUOVE)", f"{shell} --nuove NUOVE"
    return Advice(premise + _NEXT[verdict], python, shell, predicts, premise)


def _with(arguments: dict[str, Any], setting: str, name: str) -> dict[str, Any]:
    """Gli argomenti, con la colonna `name` data a `setting`."""
    if setting in ("exclude", "trust"):
        return arguments | {setting: (*arguments.get(setting, ()), name)}
    others = tuple(n for n in arguments.get("exclude", ()) if n != name)
    changed = arguments | {"exclude": others, setting: name}
    return {key: value for key, value in changed.items() if value != ()}


def _python(loaded: Loaded, arguments: dict[str, Any]) -> str:
    words = ["tabella" if loaded.path is None else repr(loaded.typed)]
    for key, value in arguments.items():
        written = repr(list(value) if isinstance(value, tuple) else value)
        words.append(written if key == "target" else f"{key}={written}")
    return f"analyze({', '.join(words)})"


def _shell(loaded: Loaded, arguments: dict[str, Any]) -> str:
    words = ["generalizzare", "analizza", str(loaded.typed)]
    for key, value in arguments.items():
        if key == "reading":
            value = ", ".join(f"{k}={v!r}" for k, v in value.items())
        if value is True:
            words.append(OPTIONS[key])
            continue
        for item in map(str, value if isinstance(value, tuple) else [value]):
            dashed = item.startswith("-")  # da solo, passerebbe per un'opzione
            words += [f"{OPTIONS[key]}={item}"] if dashed else [OPTIONS[key], item]
    return " ".join(map(quoted, words))


def quoted(word: str) -> str:
    """Una parola come va scritta in un terminale."""
    if re.fullmatch(r"[\w./:=-]+", word):
        return word
    # Le virgolette doppie vanno bene in ogni terminale, se non c'è nulla da espandere.
    if sys.platform == "win32" or not re.search(r'[$`"\\!]', word):
        return '"' + word.replace('"', '""') + '"'
    return shlex.quote(word)
