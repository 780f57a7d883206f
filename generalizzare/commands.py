"""What the commands that need the `libro` extra do. Each returns its exit status."""

from pathlib import Path

from generalizzare import notebooks
from generalizzare.errors import BookError
from generalizzare.notebooks.claims import FailedClaimsError
from generalizzare.notebooks.fingerprint import is_stale
from generalizzare.notebooks.refresh import refresh
from generalizzare.prose import bibliography
from generalizzare.prose.check import check
from generalizzare.site.builder import build_site


def build(root: Path) -> int:
    """Wrong sentences are listed but do not stop the build: the author is mid-edit."""
    for name in ("_config.yml", "_toc.yml"):
        if not (root / name).is_file():
            raise BookError(
                f"{root.resolve()}: non è la cartella del libro (manca {name}). "
                "Per crearne una: generalizzare copia CARTELLA."
            )
    paths = notebooks.find(root)
    _refresh([path for path in paths if is_stale(notebooks.read(path))])
    wrong = _list_mismatches(paths)
    print("Costruisco il sito…")
    print(f"Il sito è pronto: {build_site(root)}")
    if wrong:
        print(f"Attenzione, frasi da correggere: {wrong} (l'elenco è qui sopra).")
    return 0


def refresh_all(target: Path) -> int:
    paths = notebooks.find(target)
    _refresh(paths)
    _list_mismatches(paths)
    return 0


def check_prose(target: Path) -> int:
    paths = notebooks.find(target)
    for path in paths:
        if is_stale(notebooks.read(path)):
            print(f"Attenzione: {path} va rieseguito (generalizzare aggiorna).")
    wrong = _list_mismatches(paths)
    if wrong:
        print(f"Frasi da correggere: {wrong}.")
    else:
        print(f"Il testo concorda con i risultati salvati ({len(paths)} notebook).")
    return 1 if wrong else 0


def _refresh(paths: list[Path]) -> None:
    for path in paths:
        print(f"Eseguo {path}…")
        try:
            changed = refresh(path)
        except FailedClaimsError as error:
            for mismatch in check(error.notebook, bibliography.load(path.parent)):
                print(mismatch.describe(path))
            raise
        print("  risultati aggiornati" if changed else "  nessun cambiamento")


def _list_mismatches(paths: list[Path]) -> int:
    count = 0
    for path in paths:
        for mismatch in check(notebooks.read(path), bibliography.load(path.parent)):
            print(mismatch.describe(path))
            count += 1
    return count
