"""What the commands that need the `libro` extra do. Each returns its exit status."""

from collections.abc import Callable
from pathlib import Path

from nbformat import NotebookNode

from generalizzare import notebooks, provenance
from generalizzare.errors import BookError
from generalizzare.notebooks.claims import FailedClaimsError
from generalizzare.notebooks.fingerprint import is_stale
from generalizzare.notebooks.folding import fold
from generalizzare.notebooks.refresh import rerun, revise
from generalizzare.prose import appendices, bibliography, report, revisions, ties
from generalizzare.prose.mismatch import Mismatch
from generalizzare.prose.report import Report
from generalizzare.site.builder import build_site

Revision = Callable[[NotebookNode, revisions.Works], list[Mismatch]]
_TIED = "numeri legati ora, ciascuno con la sua fonte:"


def build(root: Path) -> int:
    """Wrong sentences are listed but do not stop the build: the author is mid-edit."""
    for name in ("_config.yml", "_toc.yml"):
        if not (root / name).is_file():
            raise BookError(
                f"{root.resolve()}: non è la cartella del libro (manca {name}). "
                "Per crearne una: generalizzare copia CARTELLA."
            )
    paths = _without_readers_settings(_find(root))
    _run(_stale(paths))
    _fill_appendices(root)
    for path in paths:
        _apply(revisions.tie, path, _TIED)
    result = _report(paths)
    print("Costruisco il sito…")
    print(f"Il sito è pronto: {build_site(root)}")
    if result.wrong:
        result.close()
    return 0


def refresh_all(target: Path, *, publish_settings: bool = False) -> int:
    paths = _find(target)
    _run(paths, publish_settings=publish_settings)
    _fill_appendices(target)
    _report(_without_readers_settings(paths)).close()
    return 0


def check_prose(target: Path) -> int:
    paths = _without_readers_settings(_find(target))
    for path in _stale(paths):
        print(f"Attenzione: {path} va rieseguito (generalizzare aggiorna).")
    return _status(paths)


def correct(target: Path) -> int:
    paths = _without_readers_settings(_find(target))
    _run(_stale(paths))
    for path in paths:
        _apply(revisions.tie, path, _TIED)
        paragraphs = report.moved_paragraphs(path, notebooks.read(path))
        _apply(revisions.correct, path, "numeri riscritti:")
        report.list_rereading(path, paragraphs)
    return _status(paths, rereading=False)


def confirm(target: Path) -> int:
    paths = _without_readers_settings(_find(target))
    _run(_stale(paths))
    for path in paths:
        _apply(revisions.confirm, path, _TIED)
    return _status(paths)


def _find(target: Path) -> list[Path]:
    paths = notebooks.find(target)
    if others := [path.name for path in notebooks.left_out(target)]:
        print(f"Lascio stare ciò che non è in _toc.yml: {', '.join(others)}.")
    return paths


def _stale(paths: list[Path]) -> list[Path]:
    return [path for path in paths if is_stale(notebooks.read(path), path.parent)]


def _without_readers_settings(paths: list[Path]) -> list[Path]:
    theirs = [p for p in paths if provenance.has_readers_settings(notebooks.read(p))]
    for path in theirs:
        print(
            f"{path}: le tue impostazioni restano nel file e non vanno sul sito. "
            "(Per pubblicarle: generalizzare aggiorna --impostazioni.)"
        )
    return [path for path in paths if path not in theirs]


def _run(paths: list[Path], *, publish_settings: bool = False) -> None:
    """A notebook that fails does not hold up the others: all failures come last."""
    failures = []
    for count, path in enumerate(paths, 1):
        print(f"Eseguo {path}{f' ({count} di {len(paths)})' * (len(paths) > 1)}…")
        try:
            _refresh(path, publish_settings)
        except BookError as error:
            if isinstance(error, FailedClaimsError):
                Report().add(path, error.notebook)
            failures.append(str(error))
    if failures:
        raise BookError("\n".join(failures))


def _refresh(path: Path, publish_settings: bool) -> None:
    works, news = bibliography.load(path.parent), list[Mismatch]()

    def run(stored: NotebookNode) -> NotebookNode:
        if publish_settings and (settings := provenance.settings(stored)):
            ours = stored.metadata.setdefault(notebooks.METADATA_KEY, {})
            ours["impostazioni"] = settings
        if provenance.has_readers_settings(stored):  # ties would copy a reader's rows
            return rerun(stored, path, show_progress=True)
        is_first = not ties.are_stored(stored)
        if is_first:  # to the outputs that the text was written for, while they last
            revisions.tie(stored, works)
        fresh = rerun(stored, path, show_progress=True)
        if is_first:
            revisions.migrate(fresh, works)
        else:
            news.extend(revisions.tie(fresh, works))
        return fresh

    if revise(path, run):
        print("  risultati aggiornati (se è aperto in JupyterLab, ricaricalo)")
    else:
        print("  nessun cambiamento")
    report.list_by_cell(f"{path}: {_TIED}", news)


def _apply(revision: Revision, path: Path, title: str) -> None:
    entries = []

    def change(notebook: NotebookNode) -> NotebookNode:
        try:
            entries.extend(revision(notebook, bibliography.load(path.parent)))
        except BookError as error:
            raise BookError(f"{path}: {error}") from None
        for cell in notebook.cells:
            fold(cell)
        return notebook

    revise(path, change)
    report.list_by_cell(f"{path}: {title}", entries)


def _fill_appendices(target: Path) -> None:
    if root := notebooks.book_root(target):
        for path, text in appendices.outdated(root / "book").items():
            notebooks.write_text(path, text)


def _report(paths: list[Path], *, rereading: bool = True) -> Report:
    result = Report()
    for path in paths:
        result.add(path, notebooks.read(path), rereading=rereading)
    return result


def _status(paths: list[Path], *, rereading: bool = True) -> int:
    result = _report(paths, rereading=rereading)
    result.close()
    return 1 if result.wrong else 0
