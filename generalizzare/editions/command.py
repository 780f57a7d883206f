"""`generalizzare pdf` and `generalizzare docenti`."""

import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from generalizzare import commands, files, sources
from generalizzare.cli import Parser
from generalizzare.editions import contents, slides, students
from generalizzare.errors import BookError, writing
from generalizzare.site.builder import build_site
from generalizzare.site.source import page
from generalizzare.site.source.links import Links
from generalizzare.site.takeaway import offered
from generalizzare.teaching import exams, moodle

_FOLDER_NOTE = "CARTELLA è quella del libro; se manca, è la cartella corrente."
_PDF_HELP = f"""Uso: generalizzare pdf [CARTELLA]

Scrive generalizzare.pdf e generalizzare.epub in _build/edizioni.
Se il sito è già costruito, lo aggiorna perché li offra.

{_FOLDER_NOTE}
"""
_KIT_HELP = f"""Uso: generalizzare docenti [CARTELLA] [opzioni]

Scrive in _build/docenti le diapositive, i notebook per gli studenti, le domande
per Moodle e gli esami.

Opzioni:
  --solo PARTE      una sola tra diapositive, studenti, moodle, esami
  --lezioni 1,4,5   le lezioni su cui verte l'esame (se manca, tutte)
  --approfondimenti l'esame può chiedere anche i conti degli approfondimenti
  --varianti N      quante versioni dell'esame (se manca, 4)
  --seme N          per riottenere le stesse domande (se manca, è estratto a sorte)

{_FOLDER_NOTE}
"""
_PUBLIC = ("diapositive", "studenti")
_PARTS = (*_PUBLIC, "moodle", "esami")


def pdf(argv: Sequence[str]) -> int:
    parser = Parser("pdf", _PDF_HELP)
    parser.add_argument("root", type=Path, nargs="?", default=Path())
    root = sources.book_folder(parser.parse_args(argv).root)
    _require("pypandoc", "typst")
    from generalizzare.editions import paper

    _prepare(root)
    book, folder = contents.load(root), root / "_build" / "edizioni"
    print("Compongo il libro…")
    with _replacing(folder) as draft:
        paper.write(book, draft)
        offered.stamp(draft, Links(root))
    for path in sorted(folder.glob("generalizzare.*"), reverse=True):
        print(f"Pronto: {path}")
    _finish(root)
    return 0


def docenti(argv: Sequence[str]) -> int:
    parser = Parser("docenti", _KIT_HELP)
    parser.add_argument("root", type=Path, nargs="?", default=Path())
    for option in ("--solo", "--lezioni", "--varianti", "--seme"):
        parser.add_argument(option)
    parser.add_argument("--approfondimenti", action="store_true")
    given = parser.parse_args(argv)
    further = given.approfondimenti
    if given.solo not in (None, *_PARTS):
        raise BookError(f"--solo vuole una tra {', '.join(_PARTS)}.")
    parts = [given.solo] if given.solo else _PARTS
    if "esami" not in parts and (further or {given.lezioni, given.varianti} != {None}):
        raise BookError(
            "--lezioni, --varianti e --approfondimenti valgono solo per gli esami."
        )
    # The book is public: with a fixed seed, a student could print the exam.
    seed = _integer("--seme", given.seme, 0, default=secrets.randbelow(10**12))
    variants = _integer("--varianti", given.varianti, 1, default=4)
    lessons = None if given.lezioni is None else _lessons(given.lezioni)
    root = sources.book_folder(given.root)
    if "diapositive" in parts:
        _require("sphinx_revealjs")
    _prepare(root)
    book = cache(lambda: contents.load(root))
    writers = {
        "diapositive": lambda folder: slides.write(book(), folder),
        "studenti": lambda folder: students.write(book(), folder),
        "moodle": lambda folder: moodle.write_moodle(root, folder, seed=seed),
        "esami": lambda folder: exams.write_exams(
            root, folder, seed=seed, lessons=lessons, variants=variants, further=further
        ),
    }
    for part in reversed(parts):  # the exams first: they may refuse the options
        folder = root / "_build" / "docenti" / part
        with _replacing(folder) as draft:
            writers[part](draft)
            if part in _PUBLIC:
                offered.stamp(draft, Links(root))
        print(f"Pronto: {folder}")
        if part in ("esami", "moodle"):
            _log(folder, seed, lessons, variants, further)
    if {"esami", "moodle"}.intersection(parts):
        print(f"Seme: {seed}. È annotato in semi.txt: non darlo agli studenti.")
    if set(_PUBLIC).intersection(parts):
        _finish(root)
    return 0


def _require(*modules: str) -> None:
    if missing := [name for name in modules if find_spec(name) is None]:
        raise BookError(
            f"manca {missing[0]}, che fa parte dell'extra «edizioni». Per installarlo, "
            'dalla cartella del progetto: pip install -e ".[edizioni]".'
        )


def _prepare(root: Path) -> None:
    if any(path.suffix == ".ipynb" for path in sources.pages(root)):
        commands.prepare(root)


def _finish(root: Path) -> None:
    """A site that is there gets its links to what is new, and says what is amiss."""
    if (root / "_build" / "html" / "index.html").is_file():
        print("Aggiorno il sito…")
        print(f"Il sito è pronto: {build_site(root)}")
        return
    links = Links(root)
    texts = {path: page.handed_on(path, links).text for path in links.pages}
    if notice := links.missing_prerequisites(texts):
        print(notice)


def _log(
    folder: Path, seed: int, lessons: list[int] | None, variants: int, further: bool
) -> None:
    """The next run replaces the keys of an exam that may have been given already."""
    line = f"{datetime.now():%Y-%m-%d %H:%M}  --solo {folder.name} --seme {seed}"
    if folder.name == "esami":
        line += f" --varianti {variants}"
        line += f" --lezioni {','.join(map(str, lessons))}" if lessons else ""
        line += " --approfondimenti" if further else ""
    with folder.with_name("semi.txt").open("a", encoding="utf-8") as log:
        print(line, file=log)


def _integer(option: str, text: str | None, least: int, *, default: int) -> int:
    if text is None:
        return default
    if not re.fullmatch(r"[0-9]{1,30}", text) or int(text) < least:
        raise BookError(f"{option} vuole un intero da {least} in su, non «{text}».")
    return int(text)


def _lessons(text: str) -> list[int]:
    if not re.fullmatch(r" *[0-9]{1,3}( *, *[0-9]{1,3})* *", text):
        raise BookError(f"--lezioni vuole dei numeri come 1,4,5, non «{text}».")
    return sorted({int(number) for number in text.split(",")})


@contextmanager
def _replacing(folder: Path) -> Iterator[Path]:
    """An empty folder that takes the place of `folder` only if all goes well."""
    with writing(folder), files.replacing(folder) as draft:
        draft.mkdir()
        yield draft
