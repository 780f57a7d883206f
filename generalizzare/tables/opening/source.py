"""I byte di un file, entro il limite di dimensione."""

import os
from pathlib import Path
from typing import BinaryIO

from generalizzare.tables.cells import Refusal
from generalizzare.tables.report import quote

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO

MAX_BYTES = 200_000_000
SAVE_AGAIN = "Da un foglio di calcolo, salva i dati come xlsx o come CSV UTF-8."


def _read_path(path: Path) -> bytes:
    name = quote(path.name)
    try:
        if path.exists() and not path.is_file():
            raise Refusal(f"{name} è una cartella o un dispositivo, non un file")
        with path.open("rb") as file:
            return file.read(min(path.stat().st_size, MAX_BYTES))
    except (FileNotFoundError, NotADirectoryError):
        folder = path.absolute().parent
        raise FileNotFoundError(f"Il file {name} non esiste in {folder}.") from None
    except PermissionError:
        raise PermissionError(f"{name} è protetto, o è aperto in Excel.") from None


def read_bytes(source: Source) -> bytes:
    """Il contenuto di un percorso, di un file binario aperto o di un buffer."""
    if isinstance(source, str | os.PathLike):
        source = _read_path(Path(source).expanduser())
    data = source.read(MAX_BYTES) if hasattr(source, "read") else source
    if not isinstance(data, bytes | bytearray | memoryview):
        raise ValueError("path deve essere un percorso, byte o un file aperto in 'rb'.")
    if len(data) >= MAX_BYTES:
        raise Refusal(
            f"Il file è troppo grande: il limite è {MAX_BYTES // 10**6} MB",
            "Salvane una parte, con meno righe o meno colonne.",
        )
    return bytes(data)
