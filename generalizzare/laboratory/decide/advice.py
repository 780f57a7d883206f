"""Che cosa fare dopo un verdetto, come comando da copiare."""

import re
import shlex
import sys
from collections.abc import Iterable, Iterator, Mapping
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
    "group": "Per ripetere l'analisi tenendo insieme le righe secondo {}:",
    "time": "Per misurare l'errore sul futuro, in ordine di {}:",
}
_ONLY_ONE = "Senza {} non resta nulla. Se la conoscerai in tempo, ripeti così:"
_MONTH_FIRST = "Se in {} il mese viene prima del giorno, ripeti così:"
_IF_NOT = {
    "exclude": "Se conoscerai {} in tempo, il verdetto vale. ",
    "group": "Se l'avviso su {} è un falso allarme, il verdetto vale. ",
}
_NEXT = {
    "imparato": "Per avere le previsioni usa la riga seguente. Al posto di NUOVE "
    "scrivi il file delle righe da prevedere:",
    "incerto": "Servono più prove indipendenti. Quando avrai aggiunto righe, ripeti:",
    "niente": "Chiedi a chi conosce il problema che cosa guarderebbe. Quando avrai "
    "aggiunto quelle colonne, ripeti:",
}


@dataclass(frozen=True)
class Advice:
    """Una frase, e la chiamata di `analyze` con cui fare quel passo.

    `path` è il file come lo ha scritto il lettore, se c'è. Con `predicts` si chiedono
    anche le previsioni. `premise` è la risposta a un avviso con cui il passo vale.
    """

    sentence: str
    path: str | None
    arguments: dict[str, Any]
    predicts: bool = False
    premise: str = ""

    def python(self) -> str:
        """Il passo scritto per Python."""
        words = ["tabella" if self.path is None else repr(self.path)]
        for key, value in self.arguments.items():
            written = repr(list(value) if isinstance(value, tuple) else value)
            words.append(written if key == "target" else f"{key}={written}")
        return f"analyze({', '.join(words)})" + ".predict(NUOVE)" * self.predicts

    def shell(self, files: Mapping[str, str] | None = None) -> str:
        """Il passo scritto per il terminale, con in fondo le opzioni in `files`."""
        options = {OPTIONS[key]: value for key, value in self.arguments.items()}
        if self.predicts:
            options["--nuove"] = "NUOVE"
        words = ["generalizzare", "analizza", str(self.path)]
        for flag, value in {**options, **(files or {})}.items():
            if isinstance(value, dict):
                value = ", ".join(f"{k}={v!r}" for k, v in value.items())
            if value is True:
                words.append(flag)
                continue
            for item in map(str, value if isinstance(value, tuple) else [value]):
                dashed = item.startswith("-")  # da solo, passerebbe per un'opzione
                words += [f"{flag}={item}"] if dashed else [flag, item]
        return " ".join(map(_quoted, words))


def advise(
    verdict: str, findings: Iterable[Finding], loaded: Loaded, problem: Problem
) -> Iterator[Advice]:
    """Come proseguire se il verdetto vale, poi il rimedio al primo avviso che ne ha.

    Prima di tutto viene l'altra lettura delle date, se quella del tempo è ambigua.
    """
    defaults = asdict(Settings(""))
    arguments = {k: v for k, v in asdict(problem.settings).items() if v != defaults[k]}
    if reading := dict(loaded.reading):
        arguments["reading"] = reading
    time = arguments.get("time", "")
    if any(d.column == time and "day_first" in d.advice for d in loaded.doubts):
        other = arguments | {"reading": reading | {"day_first": False}}
        yield Advice(_MONTH_FIRST.format(quote(time)), loaded.typed, other)

    def go_on(premise: str = "") -> Advice:
        sentence, predicts = premise + _NEXT[verdict], verdict == "imparato"
        return Advice(sentence, loaded.typed, arguments, predicts, premise)

    found = next((found for found in findings if found.remedy), None)
    if found is None or found.remedy is None:
        yield go_on()
        return
    setting, name = found.remedy
    only = setting == "exclude" and len(problem.variables) == 1
    if not isinstance(found, Trap):
        yield go_on(_IF_NOT[setting].format(quote(name)))
    if isinstance(found, Trap) or not only:
        why = (_ONLY_ONE if only else _WHY[setting]).format(quote(name))
        changed = _with(arguments, "trust" if only else setting, name)
        yield Advice(why, loaded.typed, changed)


def _with(arguments: dict[str, Any], setting: str, name: str) -> dict[str, Any]:
    """Gli argomenti, con la colonna `name` data a `setting`."""
    if setting in ("exclude", "trust"):
        return arguments | {setting: (*arguments.get(setting, ()), name)}
    others = tuple(n for n in arguments.get("exclude", ()) if n != name)
    changed = arguments | {"exclude": others, setting: name}
    return {key: value for key, value in changed.items() if value != ()}


def _quoted(word: str) -> str:
    """Una parola come va scritta in un terminale."""
    if re.fullmatch(r"[\w./:=-]+", word):
        return word
    # Le virgolette doppie vanno bene in ogni terminale, se non c'è nulla da espandere.
    if sys.platform == "win32" or not re.search(r'[$`"\\!]', word):
        return '"' + word.replace('"', '""') + '"'
    return shlex.quote(word)
