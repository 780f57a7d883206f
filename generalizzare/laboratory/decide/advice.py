"""Che cosa fare dopo un verdetto, come comando da copiare."""

import re
import shlex
import sys
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from generalizzare.laboratory.findings import Finding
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
_AGAIN = {
    "incerto": "Servono più prove indipendenti. Quando avrai aggiunto righe, ripeti:",
    "niente": "Chiedi a chi conosce il problema che cosa guarderebbe. Quando avrai "
    "aggiunto quelle colonne, ripeti:",
}


@dataclass(frozen=True)
class Advice:
    """Una frase, e lo stesso passo scritto per Python e per il terminale."""

    sentence: str
    python: str
    shell: str
    predicts: bool = False


def advise(
    verdict: str, findings: Iterable[Finding], loaded: Loaded, problem: Problem
) -> Advice:
    """Risponde al primo avviso che ha un rimedio; o dice come proseguire."""
    settings, defaults = problem.settings, asdict(Settings(""))
    arguments = {k: v for k, v in asdict(settings).items() if v != defaults[k]}
    if loaded.reading:
        arguments["reading"] = dict(loaded.reading)
    remedy = next((found.remedy for found in findings if found.remedy), None)
    if remedy is not None:
        setting, name = remedy
        why = _WHY[setting]
        if setting == "exclude" and len(problem.variables) == 1:
            setting, why = "trust", _ONLY_ONE
        if setting in ("exclude", "trust"):
            arguments[setting] = (*getattr(settings, setting), name)
        else:
            arguments[setting] = name
            if name in settings.exclude:
                arguments["exclude"] = tuple(n for n in settings.exclude if n != name)
        sentence = why.format(quote(name))
    elif verdict in _AGAIN:
        sentence = _AGAIN[verdict]
    else:
        return Advice(
            "Per avere le previsioni, scrivi al posto di NUOVE il file delle righe da "
            "prevedere:",
            f"{_python(loaded, arguments)}.predict(NUOVE)",
            f"{_shell(loaded, arguments)} --nuove NUOVE",
            predicts=True,
        )
    return Advice(sentence, _python(loaded, arguments), _shell(loaded, arguments))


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
