"""What the commands that need the `libro` extra do. Each returns its exit status."""

from pathlib import Path

from nbformat import NotebookNode

from generalizzare import files, notebooks, sources
from generalizzare.errors import BookError, writing
from generalizzare.notebooks.fingerprint import is_stale
from generalizzare.notebooks.refresh import refresh, rerun, touch_up
from generalizzare.prose import appendices, correction
from generalizzare.prose.report import Report, list_corrections
from generalizzare.site.builder import build_site


def build(root: Path) -> int:
    """Wrong sentences are listed but do not stop the build: the author is mid-edit."""
    book, current, report = sources.book_folder(root), {}, Report()

    def update() -> None:
        current.update(_ready(book))
        print("Costruisco il sito…")

    def review() -> None:
        for path, notebook in current.items():
            report.add(path, notebook)

    print(f"Il sito è pronto: {build_site(root, first=update, meanwhile=review)}")
    if report.wrong or report.fallen:
        report.close()
    return 1 if report.fallen else 0


def prepare(root: Path) -> None:
    """Bring a book up to date for an edition, and list what is wrong in its text."""
    _report(_ready(root))


def _ready(root: Path) -> dict[Path, NotebookNode]:
    """The book's notebooks, up to date. Raises if one may not be published."""
    paths = _find(root)
    try:
        current = _update(paths)
    except BookError:
        for path in paths:  # a private file is the likelier cause, and the graver
            sources.refuse_private(notebooks.read(path), path)
        raise
    for path, notebook in current.items():
        sources.refuse_private(notebook, path)
    _fill_appendices(root)
    return current


def refresh_all(target: Path) -> int:
    report = _report(_update(_find(target), everything=True))
    _fill_appendices(target)
    report.close()
    return 1 if report.fallen else 0


def correct(target: Path) -> int:
    return _report(_update(_find(target))).close()


def check_prose(target: Path) -> int:
    """As `correct`, but it writes nothing: what that would rewrite is a fault."""
    report = Report()
    for path in _find(target):
        notebook = notebooks.read(path)
        if is_stale(notebook, path.parent):
            print(f"{path} è cambiato: lo eseguo, senza salvarlo…")
            notebook, corrections = rerun(notebook, path, show_progress=True)
        else:
            corrections = correction.correct(notebook, {})
        report.add_faults(path, corrections.rewritten + corrections.unknown)
        if corrections.rewritten:
            print("  «generalizzare correggi» riscrive i numeri con la freccia.")
        report.add(path, notebook)
    return report.close()


def _find(target: Path) -> list[Path]:
    paths = notebooks.find(target)
    if others := [path.name for path in notebooks.left_out(target)]:
        print(f"Lascio stare ciò che non è in _toc.yml: {', '.join(others)}.")
    return paths


def _update(paths: list[Path], *, everything: bool = False) -> dict[Path, NotebookNode]:
    """The notebooks, run if stale. One that fails does not hold up the others."""
    current = {path: notebooks.read(path) for path in paths}
    stale = [p for p in paths if everything or is_stale(current[p], p.parent)]
    failures = []
    for path in paths:
        before = path.read_bytes()
        try:
            if path in stale:
                count = f" ({stale.index(path) + 1} di {len(stale)})"
                print(f"Eseguo {path}{count * (len(stale) > 1)}…")
                current[path], corrections = refresh(path, show_progress=True)
            else:
                current[path], corrections = touch_up(path)
        except BookError as error:
            failures.append(str(error))
            continue
        if path.read_bytes() != before:
            print(f"{path}: aggiornato (se è aperto in JupyterLab, ricaricalo).")
        elif path in stale:
            print(f"{path}: nessun cambiamento.")
        list_corrections(path, corrections)
        failures += [number.describe(path) for number in corrections.unknown]
    if failures:
        raise BookError("\n".join(failures))
    return current


def _fill_appendices(target: Path) -> None:
    if root := notebooks.book_root(target):
        for path, text in appendices.outdated(root / "book").items():
            with writing(path):
                files.write(path, text)


def _report(current: dict[Path, NotebookNode]) -> Report:
    report = Report()
    for path, notebook in current.items():
        report.add(path, notebook)
    return report
