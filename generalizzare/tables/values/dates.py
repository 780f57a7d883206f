"""Le date e gli orari."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from generalizzare.tables.cells import by_shape

_MONTH_NAMES = (
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre "
    "novembre dicembre january february march april may june july august september "
    "october november december"
)
_MONTHS = {
    name[:length]: index % 12 + 1
    for index, name in enumerate(_MONTH_NAMES.split())
    for length in (3, 4, None)
}
PIVOT = 50  # un anno di due cifre cade tra il 1950 e il 2049
_ZONES = {"z": 0, "utc": 0, "gmt": 0, "cet": 60, "cest": 120}  # minuti dopo UTC
_CLOCK = (
    r"(?P<H>\d\d?)[:.](?P<M>\d\d)(?:[:.](?P<S>\d\d)(?:[.,](?P<f>\d{1,6})\d*)?)?"
    r"(?: ?(?P<half>[ap])m)?"
)
_TIME = (
    rf"(?:(?:t|,? +(?:ore |alle |- )?){_CLOCK}"
    rf" ?(?P<zone>(?P<place>{'|'.join(_ZONES)})?"
    r"(?:(?P<side>[-+])(?P<zh>\d\d?):?(?P<zm>\d\d)?)?)(?: \(\D+\))?)?"
)
_WEEKDAY = r"(?:(?:lun|mar|mer|gio|ven|sab|dom|mon|tue|wed|thu|fri|sat|sun)\w*,? )?"
_NAME = r"(?P<name>[a-z]{3,9})\.?"
_YEAR = r"(?P<y>\d{4}|\d\d)"
_PATTERNS = (
    rf"(?P<y>\d{{4}})(?P<s>[-/.])(?P<m>\d\d?)(?P=s)(?P<d>\d\d?){_TIME}",
    rf"{_WEEKDAY}(?P<a>\d\d?)(?P<s>[-/.])(?P<b>\d\d?)(?P=s){_YEAR}{_TIME}",
    rf"{_WEEKDAY}(?P<d>\d\d?)[°º]?[-/ ]{_NAME}[-/ ]{_YEAR}{_TIME}",
    rf"{_WEEKDAY}{_NAME} (?P<d>\d\d?),? (?P<y>\d{{4}}){_TIME}",
    rf"{_NAME}(?:[-/]| '| (?=\d{{4}})){_YEAR}",
    r"(?P<m>\d\d?)(?P<bare>[-/])(?P<y>\d{4})",
    r"(?P<y>\d{4})(?P<bare>[-/m])(?P<m>\d\d)",
    r"(?P<y>\d{4})(?P<bare>[- ]?)[qt](?P<quarter>\d)",
    r"[qt](?P<quarter>\d)(?P<bare>[-/ ])(?P<y>\d{4})",
)
# Un giorno e un anno, o un anno e un orario, in una forma qualsiasi.
DATE_LIKE = re.compile(
    r"(?=.{,60}$)(\d{4}([-/.])\d\d?\2\d\d?\b|\d\d?([-/.])\d\d?\3\d{4}\b"
    r"|(?=.*\b(19|20)\d\d\b).*\d:\d\d)"
)
_CLOCK_ALONE = re.compile(rf"(?=.*:|\d+\.\d+\.){_CLOCK}")


@lru_cache(maxsize=1024)
def _match(text: str) -> re.Match[str] | None:
    if len(text) <= 100 and re.sub("[ì°’]", "", text).isascii():
        for pattern in _PATTERNS:
            found = re.fullmatch(pattern, text.lower())
            if found and found.groupdict().get("name", "gen") in _MONTHS:
                return found
    return None


def is_date(text: str) -> bool:
    """Il testo ha la forma di una data o di un orario?"""
    return bool(_match(text) or _CLOCK_ALONE.fullmatch(text.lower()))


def _fields(texts: np.ndarray, found: re.Match[str]) -> dict[str, np.ndarray]:
    """I campi numerici di testi che hanno tutti la forma di `found`."""
    joined = "".join(texts).encode("ascii", "replace")
    letters = np.frombuffer(joined, np.uint8).reshape(len(texts), -1)
    fields = dict.fromkeys(("H", "M", "S", "f", "zh", "zm"), np.zeros(len(texts), int))
    for key, text in found.groupdict().items():
        if text and text.isdigit():
            digits = letters[:, found.start(key) : found.end(key)] - ord("0")
            fields[key] = digits @ 10 ** np.arange(len(text), dtype=np.int64)[::-1]
    return fields


def _clock(fields: dict[str, np.ndarray], found: re.Match[str], top: int) -> np.ndarray:
    parts, hours = found.groupdict(), fields["H"]
    valid = (hours <= top) & (fields["M"] < 60) & (fields["S"] < 60)
    if parts.get("half"):
        hours = hours % 12 + 12 * (parts["half"] == "p")
    side = -1 if parts.get("side") == "-" else 1
    offset = side * (fields["zh"] * 60 + fields["zm"])
    offset += _ZONES.get(parts.get("place") or "z", 0)
    seconds = (hours * 60 + fields["M"] - offset) * 60 + fields["S"]
    micro = seconds * 10**6 + fields["f"] * 10 ** (6 - len(parts.get("f") or ""))
    return np.where(valid, micro.astype("m8[us]"), np.timedelta64("NaT", "us"))


def _days(year: np.ndarray, month: np.ndarray, day: np.ndarray) -> np.ndarray:
    start = ((year - 1970) * 12 + month - 1).astype("M8[M]")
    date = start.astype("M8[D]") + (day - 1).astype("m8[D]")
    valid = (year > 0) & (month >= 1) & (month <= 12) & (date.astype("M8[M]") == start)
    return np.where(valid, date, np.datetime64("NaT", "D"))


@dataclass(frozen=True)
class Dates:
    """Per ogni testo, la data con il giorno prima (True) o dopo il mese, e l'orario."""

    readings: dict[bool, np.ndarray]
    times: np.ndarray
    short_year: np.ndarray
    zoned: np.ndarray

    def valid(self) -> np.ndarray:
        return ~(np.isnat(self.readings[True]) & np.isnat(self.readings[False]))

    def only(self, day_first: bool) -> np.ndarray:
        return self.valid() & np.isnat(self.readings[not day_first])


def parse_dates(texts: np.ndarray) -> Dates:
    """Legge ogni testo come data, nei due ordini, e come orario."""
    readings = {order: np.full(len(texts), "NaT", "M8[us]") for order in (True, False)}
    times = np.full(len(texts), "NaT", "m8[us]")
    short_year, zoned = np.zeros((2, len(texts)), bool)
    for shape, where in by_shape(texts, b"0" * 10):
        if shape.isascii() and (found := _CLOCK_ALONE.fullmatch(shape.lower())):
            top = 99 if ":" in shape else 24
            times[where] = _clock(_fields(texts[where], found), found, top)
        if not (found := _match(shape)):
            continue
        fields, parts = _fields(texts[where], found), found.groupdict()
        year, clock = fields["y"], _clock(fields, found, 24)
        if len(parts["y"]) == 2:
            year = year + np.where(year < PIVOT, 2000, 1900)
            short_year[where] = True
        if "quarter" in parts:
            fields["m"] = 3 * fields["quarter"] - 2
        # 13/2024 è un numero di fattura, 2011-12 una stagione, 4-1234 un codice.
        if "bare" in parts and (
            ((fields["m"] < 1) | (fields["m"] > 12) | (abs(year - 2000) > 100)).any()
            or (fields["m"] == (year + 1) % 100).all()
        ):
            continue
        zoned[where] = bool(parts.get("zone"))
        if "name" in parts:
            fields["m"] = np.full(len(where), _MONTHS[parts["name"]])
        for order, (day, month) in {True: ("a", "b"), False: ("b", "a")}.items():
            if "a" in parts:
                fields["d"], fields["m"] = fields[day], fields[month]
            days = _days(year, fields["m"], fields.get("d", np.ones(len(where), int)))
            readings[order][where] = days + clock
    return Dates(readings, times, short_year, zoned)
