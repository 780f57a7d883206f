"""Aprire il file, rifiutare ciò che non è una tabella, riconoscere la codifica."""

import codecs
import os
import re
from pathlib import Path
from typing import BinaryIO

from generalizzare.tables.report import Log, quote

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO

MAX_BYTES = 200_000_000
SAVE_AGAIN = "Da un foglio di calcolo, salva i dati come xlsx o come CSV UTF-8."

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_FOREIGN = {
    b"\xd0\xcf\x11\xe0": "un vecchio file .xls, o è protetto da una password",
    b"%PDF-": "un PDF",
    b"\x1f\x8b": "un archivio compresso",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_MARKUP = re.compile(r'\s*(<[?!]|<(html|table|meta)\b|(\[\s*)?\{\s*")', re.I)
# Le vocali accentate di UTF-8, DOS e Mac, come appaiono se lette in cp1252.
_GARBLED = re.compile("Ã[\xa0¨©¬²¹]|â‚¬|Â°|[a-z][ŠŽˆ˜]|tt?…(?=[;,\t])")


def _check_size(size: int) -> None:
    if size >= MAX_BYTES:
        raise ValueError(
            f"Il file è troppo grande: il limite è {MAX_BYTES // 10**6} MB. "
            "Salvane una parte, con meno righe o meno colonne."
        )


def _read_path(path: Path) -> bytes:
    name = quote(path.name)
    try:
        if not path.exists():
            raise FileNotFoundError(
                f"Il file {name} non esiste nella cartella {path.absolute().parent}."
            )
        if not path.is_file():
            what = "è una cartella, non un file" if path.is_dir() else "non è un file"
            raise ValueError(f"{name} {what}: indica un CSV, un TSV o un xlsx.")
        _check_size(path.stat().st_size)
        return path.read_bytes()
    except PermissionError:
        raise PermissionError(
            f"Non ho il permesso di leggere {name}: se è aperto in Excel, chiudilo."
        ) from None


def read_bytes(source: Source) -> bytes:
    """Il contenuto di un percorso, di un file binario aperto o di un buffer."""
    if isinstance(source, str | os.PathLike):
        data = _read_path(Path(source).expanduser())
    elif isinstance(source, bytes | bytearray | memoryview):
        _check_size(len(source))
        data = bytes(source)
    else:
        content = source.read(MAX_BYTES) if hasattr(source, "read") else None
        if not isinstance(content, bytes):
            raise ValueError(
                "path deve essere un percorso, dei byte o un file aperto con 'rb'."
            )
        data = content
        _check_size(len(data))
    if not data:
        raise ValueError("Il file è vuoto.")
    for signature, what in _FOREIGN.items():
        if data.startswith(signature):
            raise ValueError(f"Il file è {what}. {SAVE_AGAIN}")
    return data


def _candidates(data: bytes) -> list[str]:
    for bom, name in _BOMS.items():
        if data.startswith(bom):
            return [name]
    head = data[:4096]
    if head[1::2].count(0) > len(head) / 4:
        return ["utf-16-le"]
    if head[::2].count(0) > len(head) / 4:
        return ["utf-16-be"]
    return ["utf-8", "cp1252"]


def to_utf8(data: bytes, encoding: str | None, log: Log) -> bytes:
    """Il testo del file in UTF-8, senza BOM."""
    names = _candidates(data) if encoding is None else [encoding]
    for name in names:
        try:
            text = data.decode(name)
            break
        except UnicodeError:
            continue
        except LookupError:
            raise ValueError(f"encoding={name!r} non è una codifica nota.") from None
    else:
        raise ValueError(
            f"Il file è binario, oppure non è un testo in {' né in '.join(names)}: se "
            f"conosci la codifica, indicala con encoding='cp850' o simili. {SAVE_AGAIN}"
        )
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if "\0" in text or len(_CONTROL.findall(text[:4096])) > len(text[:4096]) / 50:
        raise ValueError(f"Il file è binario, non una tabella di testo. {SAVE_AGAIN}")
    if _MARKUP.match(text):
        raise ValueError(f"Il file è HTML, XML o JSON, non un CSV. {SAVE_AGAIN}")
    log.note(f"Codifica: {name}.")
    if encoding is None and not text.isascii() and (odd := _GARBLED.search(text)):
        around = text[max(odd.start() - 10, 0) : odd.end() + 10]
        log.warn(
            f"Alcuni accenti sembrano rovinati ({quote(around)}): se la codifica non è "
            f"{name}, indicala con encoding='cp850', 'mac_roman' o simili."
        )
    return text.encode("utf-8")
