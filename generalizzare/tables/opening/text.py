"""Dai byte al testo, se il file è un testo che può contenere una tabella."""

import re

import chardet

from generalizzare.tables.cells import Refusal
from generalizzare.tables.opening.source import MAX_BYTES, SAVE_AGAIN
from generalizzare.tables.report import Log

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_ENCODINGS += ["cp1252", "cp850", "mac-roman"]
_DOCUMENT = re.compile(r'\s*(%PDF-|<[?!]|<(html|table|meta)\b|(\[\s*)?\{\s*")', re.I)


def to_utf8(data: bytes, encoding: str | None, log: Log) -> bytes:
    """Il testo del file in UTF-8, senza BOM."""
    if encoding is None:
        found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES)
        encoding = found["encoding"] or "utf-8"
    try:
        text = data.decode(encoding).lstrip("\ufeff").rstrip("\x1a")
    except (LookupError, TypeError, UnicodeError):
        raise Refusal(
            f"Il file è binario, o non è un testo in {encoding}",
            "Se conosci la codifica, indicala con encoding='cp850' o simili.",
            SAVE_AGAIN,
        ) from None
    if "\0" in text or _DOCUMENT.match(text):
        raise Refusal("Il file è binario, PDF, HTML, XML o JSON", SAVE_AGAIN)
    log.note(f"Codifica: {encoding}. Se gli accenti sono sbagliati, usa encoding=.")
    return text.encode()
