"""La cartella del comando: i file di un'analisi sostituiscono, insieme, i precedenti.

In fondo alla relazione c'è l'impronta sua e quella delle previsioni. Così il comando
riconosce i file che ha scritto, e che nessuno ha modificato: gli altri non li tocca.
"""

import re
from contextlib import ExitStack
from hashlib import sha256
from pathlib import Path

from generalizzare.files import replacing
from generalizzare.laboratory.predict.export import check_destination, writing
from generalizzare.laboratory.wording import quote

REPORT = "relazione.html"
_SHEETS = "previsioni.csv", "previsioni.xlsx"
_SEAL = re.compile(rb"\n<!-- generalizzare analizza: (.*) -->\n\Z")


def previous_run(folder: Path, sheet: str | None, *inputs: Path | None) -> list[Path]:
    """I file da sostituire, o un errore se ce n'è di mezzo uno di qualcun altro."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"--in vuole una cartella, ma {quote(str(folder))} è un file.")
    page = folder / REPORT
    content = page.read_bytes() if page.is_file() else b""
    seal = _SEAL.search(content)
    signed = seal[1].decode("ascii", "replace") if seal else ""
    # Senza la relazione non si sa di quale analisi siano le previsioni.
    names = [REPORT, *(n for n in _SHEETS if n == sheet or n in signed or not seal)]
    found = [folder / name for name in names if (folder / name).exists()]
    for path in found:
        check_destination(path, (path.suffix,), *inputs)
        held = (
            _SEAL.sub(b"", content)
            if path == page
            else path.is_file() and path.read_bytes()
        )
        if not held or _signature(path.name, held) not in signed:
            raise ValueError(
                f"{quote(str(path))} non l'ho scritto io, o è stato modificato, e non "
                "lo sovrascrivo: spostalo, o scegli un'altra cartella con --in."
            )
    return found


def replace_run(folder: Path, old: list[Path], files: dict[str, bytes]) -> None:
    """Scrive `files` al posto di `old`; interrotto, non mescola le due analisi."""
    seal = " ".join(_signature(name, content) for name, content in files.items())
    sealed = files[REPORT] + f"\n<!-- generalizzare analizza: {seal} -->\n".encode()
    sheets = {name: content for name, content in files.items() if name != REPORT}
    # Pronte le bozze, escono le vecchie previsioni; poi entra la relazione, e per
    # ultime le previsioni nuove.
    with writing(folder), ExitStack() as drafts:
        for name, content in (sheets | {REPORT: sealed}).items():
            drafts.enter_context(replacing(folder / name)).write_bytes(content)
        for path in old:
            if path.name != REPORT:
                path.unlink()


def _signature(name: str, content: bytes) -> str:
    return f"{name}={sha256(content).hexdigest()}"
