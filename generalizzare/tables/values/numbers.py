"""I numeri: segni, unità, e se il punto o la virgola separa i decimali."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from generalizzare.tables.cells import by_shape, superscripts

OTHER = {".": ",", ",": "."}
SHORT_UNITS = ("m", "g", "l", "h", "s")  # una lettera sola può anche fare un codice
_CURRENCY = r"[€$£¥]|(?i:euro?|usd|chf|gbp)"
_NUMBER = re.compile(
    rf"(?P<open>\()? *(?P<sign>[-−–+])? *(?:(?P<before>{_CURRENCY})\.? *)?"
    r"(?P<inner>[-−–+(])? *"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,'’ ]*[0-9])?(?:\.(?![^ ]))?)"
    r"(?P<power>[eE][-+]?[0-9]{1,3})?(?P<tail>[-)])?"
    r"(?P<gap> *)(?P<after>(?:[^\W\d_]|[€$£¥%‰°/])"
    r"(?:[^\W\d_]|[€$%°.]| ?/ ?(?:100 ?)?|(?<=€) al(?: |l')){0,11})?"
    r" *(?P<close>\))?"
)
_VALID = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?P<g>[{other}'’ ])\d{{3}}(?:(?P=g)\d{{3}})*)"
        rf"(?:[{mark}]\d*)?"
    )
    for mark, other in OTHER.items()
}
_UNITS = re.compile(
    r"[€$£¥%‰]|usd|chf|gbp|°[cf]?|[kcm]m[²³q]?|m[²³qc]|[kmh]g|[mcd]l|cc|cv|hp|kwh?"
    r"|km/[hl]|m/s|min|sec|ore|giorni|mesi|anni|(€|euro?|[µμkm]?g|kwh)/\w+"
)
_GROUPING = {mark: str.maketrans(mark, ".", f"{OTHER[mark]}'’ ") for mark in OTHER}


class _Form(NamedTuple):
    digits: slice
    sign: int
    marks: str  # i separatori decimali con cui il testo è un numero valido
    unit: str
    unusual: bool  # l'unità non è tra quelle note
    flags: tuple[bool, ...]  # `plain`, `code` e `last_zero` di `Numbers`


@lru_cache(maxsize=4096)
def _form(text: str) -> _Form | None:
    if len(text) > 80 or not (found := _NUMBER.fullmatch(superscripts(text))):
        return None
    signs = "".join(found[k] or "" for k in ("open", "sign", "inner", "tail", "close"))
    digits = found["digits"]
    marks = "".join(mark for mark in OTHER if _VALID[mark].fullmatch(digits))
    if not marks or (signs != "()" and (len(signs) > 1 or signs in ("(", ")"))):
        return None
    if found["power"] and len(marks) == 2 and not digits.isdigit():
        marks = "," if "," in digits else "."
    unit = ((found["before"] or "") + (found["after"] or "")).rstrip(".")
    unit = "€" if unit.lower() in ("eur", "euro") else unit
    unusual = bool(unit) and not _UNITS.fullmatch(unit.lower())
    glued = not found["gap"] and unit not in SHORT_UNITS
    if unusual and (glued or digits.endswith(".")):  # «2. Sposato» è una voce
        return None
    plain = digits.isdigit() and not found["power"]
    whole = sum(c.isdigit() for c in digits.split(marks[0])[0])
    padded = plain and text == digits and whole > 1 and digits[0] == "0"
    phone = signs == "+" and whole > 9
    code = padded or phone or (whole > 15 and marks[0] not in digits)
    span = slice(found.start("digits"), max(found.end("power"), found.end("digits")))
    sign, unit = 1 if signs in ("", "+") else -1, unit if unusual else unit.lower()
    return _Form(span, sign, marks, unit, unusual, (plain, code, digits[-1] == "0"))


def is_number(text: str) -> bool:
    """Il testo è un numero, con al più un'unità nota?"""
    return (form := _form(text)) is not None and not form.unusual


def is_unit(text: str) -> bool:
    return bool(_UNITS.fullmatch(text.lower()))


def names_a_unit(text: str) -> bool:
    """È un'unità nota? In un'intestazione lo è anche una lettera sola, come `m`."""
    return is_unit(text) or text in SHORT_UNITS


def could_be_unit(text: str) -> bool:
    """Scritto dopo un numero, sarebbe letto come la sua unità, nota oppure no?"""
    return (form := _form(f"1 {text}")) is not None and bool(form.unit)


@dataclass(frozen=True)
class Numbers:
    """Per ogni testo, il valore con ciascun separatore decimale (o NaN) e la forma."""

    readings: dict[str, np.ndarray]
    units: np.ndarray
    unusual: np.ndarray
    plain: np.ndarray  # soltanto cifre
    code: np.ndarray  # come numero perderebbe zeri o cifre
    last_zero: np.ndarray
    exact: np.ndarray

    def valid(self) -> np.ndarray:
        return np.isfinite(self.readings["."]) | np.isfinite(self.readings[","])

    def ambiguous(self) -> np.ndarray:
        point, comma = self.readings["."], self.readings[","]
        return (point != comma) & np.isfinite(point) & np.isfinite(comma)

    def only(self, mark: str) -> np.ndarray:
        """I testi che sono un numero soltanto se `mark` separa i decimali."""
        return np.isfinite(self.readings[mark]) & np.isnan(self.readings[OTHER[mark]])

    def values(self, mark: str) -> np.ndarray:
        first, second = self.readings[mark], self.readings[OTHER[mark]]
        return np.where(np.isnan(first), second, first)

    def likeliest(self) -> np.ndarray:
        """I valori secondo il separatore che si vede, o con `1.234` letto 1234."""
        shown = [mark for mark in OTHER if self.only(mark).any()]
        point, comma = self.values("."), self.values(",")
        larger = np.where(abs(point) > abs(comma), point, comma)
        values = self.values(shown[0]) if shown else larger
        return np.where(abs(values) < 1e30, values, np.nan)


def parse_numbers(texts: np.ndarray, exact: np.ndarray) -> Numbers:
    """Legge ogni testo in entrambe le convenzioni."""
    readings = {mark: np.full(len(texts), np.nan) for mark in OTHER}
    units = np.full(len(texts), "", object)
    flags = np.zeros((4, len(texts)), bool)
    for shape, where in by_shape(texts, b"0111111111"):
        if (form := _form(shape)) is None:
            continue
        digits = "\n".join([text[form.digits] for text in texts[where]])
        for mark in form.marks:
            clean = digits.translate(_GROUPING[mark]).split("\n")
            readings[mark][where] = form.sign * np.fromiter(map(float, clean), float)
        units[where] = form.unit
        flags[:, where] = np.c_[[form.unusual, *form.flags]]
    readings[","][exact] = readings["."][exact]
    unusual, plain, code, last_zero = flags
    return Numbers(readings, units, unusual, plain, code, last_zero, exact)
