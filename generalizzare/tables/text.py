"""Dai byte al testo, se il file è un testo che può contenere una tabella."""

import re

from charset_normalizer import from_bytes

from generalizzare.tables.report import Log
from generalizzare.tables.source import SAVE_AGAIN

_ENCODINGS = ["utf_8", "cp1252", "utf_32", "utf_16", "utf_16_le", "utf_16_be"]
_DOCUMENT = re.compile(r'\s*(%PDF-|<[?!]|<(html|table|meta)\b|(\[\s*)?\{\s*")', re.I)


def to_utf8(data: bytes, encoding: str | None, log: Log) -> bytes:
    """Il testo del file in UTF-8, senza BOM."""
    if encoding is None:
        # La libreria giudica un testo come prosa: scarterebbe una tabella piena di
        # simboli, e a «€» preferirebbe «â‚¬». Le prime due, se valide, passano avanti.
        valid = from_bytes(data, cp_isolation=_ENCODINGS, threshold=10)
        texts = [match for match in valid if "\0" not in str(match)]
        found = [name for match in texts for name in match.could_be_from_charset]
        encoding = [*(e for e in _ENCODINGS[:2] if e in found), *found, "utf_8"][0]
    try:
        text = data.decode(encoding).lstrip("\ufeff").rstrip("\x1a")
    except (LookupError, UnicodeError):
        raise ValueError(
            f"Il file è binario, o non è un testo in {encoding}: se conosci la "
            f"codifica, indicala con encoding='cp850' o simili. {SAVE_AGAIN}"
        ) from None
    if "\0" in text or _DOCUMENT.match(text):
        raise ValueError(f"Il file è binario, PDF, HTML, XML o JSON. {SAVE_AGAIN}")
    log.note(f"Codifica: {encoding}. Se gli accenti sono sbagliati, usa encoding=.")
    return text.encode()
