"""The PDF and the EPUB: one manuscript in HTML, then pandoc and Typst."""

import json
import shutil
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import matplotlib

from generalizzare.editions import packages
from generalizzare.editions.contents import Book
from generalizzare.editions.paper import manuscript
from generalizzare.errors import BookError

_ASSETS = Path(__file__).with_name("assets")
_TO_TYPST = "--to typst-smart --lua-filter typst.lua --wrap none --output body.typ"
_TO_EPUB = (
    "--to epub3 --mathml --lua-filter epub.lua --css epub.css --split-level 2 "
    "--toc --toc-depth 3 --epub-cover-image cover.png --epub-title-page=false "
    "--metadata lang=it --metadata toc-title=Indice --output book.epub"
)


def write(book: Book, folder: Path) -> None:
    """Write generalizzare.pdf and generalizzare.epub in `folder`."""
    with tempfile.TemporaryDirectory() as name:
        desk = Path(name)
        for asset in _ASSETS.iterdir():
            shutil.copyfile(asset, desk / asset.name)
        (desk / "book.html").write_text(manuscript.compose(book, desk), "utf-8")
        facts = {"title": book.title, "author": book.author, "year": book.year}
        (desk / "facts.json").write_text(json.dumps(facts), "utf-8")
        _pandoc(desk, *_TO_TYPST.split())
        _typst(desk / "book.typ", folder / "generalizzare.pdf")
        _typst(desk / "cover.typ", desk / "cover.png", ppi=150)
        named = (f"--metadata={key}={facts[key]}" for key in ("title", "author"))
        _pandoc(desk, *_TO_EPUB.split(), *named)
        shutil.copyfile(desk / "book.epub", folder / "generalizzare.epub")


def _pandoc(desk: Path, *options: str) -> None:
    program = packages.fetch(packages.PANDOC) / "pypandoc" / "files" / "pandoc"
    result = subprocess.run(
        [program, "book.html", "--from=html-auto_identifiers", *options],
        cwd=desk,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    # pandoc would print such a formula as raw TeX, and go on.
    if "Could not convert TeX math" in result.stderr:
        formula = result.stderr.partition("TeX math")[2].partition(", rendering")[0]
        raise BookError(f"non so comporre la formula «{' '.join(formula.split())}».")
    if result.returncode != 0:
        said = " ".join(result.stderr.splitlines()[-3:])
        raise BookError(f"pandoc non ha convertito il libro ({said}).")


def _typst(source: Path, target: Path, **options: float) -> None:
    if (folder := str(packages.fetch(packages.TYPST))) not in sys.path:
        sys.path.insert(0, folder)
    typst = import_module("typst")
    # Typst's own fonts, and matplotlib's for the odd symbol: the same on any machine.
    fonts = [Path(matplotlib.get_data_path(), "fonts", "ttf")]
    try:
        typst.compile(
            source, target, font_paths=fonts, ignore_system_fonts=True, **options
        )
    except typst.TypstError as error:
        raise BookError(f"Typst non ha composto il libro ({error}).") from None
