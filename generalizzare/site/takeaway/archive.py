"""The whole project as a ZIP, which unpacks into a checkout and which pip installs."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import generalizzare
from generalizzare import sources
from generalizzare.errors import BookError

NAME = "generalizzare.zip"
_TEMPLATE = "docs/99-modello.ipynb"

# Only what is named here goes in, so that a file left in the folder is not published.
_AT_THE_ROOT = (
    ".ci/run",
    ".gitattributes",
    ".github/workflows/*.yml",
    ".gitignore",
    "CHANGELOG.md",
    "CITATION.cff",
    "CONTRIBUTING.md",
    "LICENSE",
    "Makefile",
    "README.md",
    "binder/*",
    "docs/*.md",
    "docs/*.webp",
    "eslint.config.mjs",
    "package*.json",
    "pyproject.toml",
    "requirements*.txt",
    "tests/**/*",
    "tools/**/*.py",
    "tools/**/requirements.txt",
)
_IN_THE_PACKAGES = (
    "generalizzare/**/*",
    "lib/**/*.py",
    "lib/**/*.js",
    "lib/**/*.css",
    "lib/py.typed",
)


def write(book: Mapping[str, bytes], target: Path) -> None:
    """The book's files, by name, with the code from wherever it is installed."""
    installed = Path(generalizzare.__file__).parents[1]
    files = dict(_matching(sources.root(), _AT_THE_ROOT))
    files |= _matching(installed, (*_IN_THE_PACKAGES, *_data_sets(installed)))
    contents = {name: path.read_bytes() for name, path in files.items()}
    # A lesson like the others, on which an author may have tried their own data.
    with suppress(FileNotFoundError, BookError):
        contents[_TEMPLATE] = sources.content(sources.root() / _TEMPLATE)
    contents.update(book)
    pack({f"generalizzare/{name}": data for name, data in contents.items()}, target)


def pack(contents: Mapping[str, bytes], target: Path, level: int = 1) -> None:
    """The same contents give the same ZIP, whenever it is made."""
    with ZipFile(target, "w") as archive:
        for name, data in sorted(contents.items()):
            entry = ZipInfo(name)  # with a fixed date
            entry.external_attr = (0o100755 if data[:2] == b"#!" else 0o100644) << 16
            archive.writestr(entry, data, ZIP_DEFLATED, compresslevel=level)


def _data_sets(installed: Path) -> Iterator[str]:
    """Those that have their credit."""
    credits = Path("lib", "data", "files", "CREDITS.md")
    text = (installed / credits).read_text(encoding="utf-8")
    yield credits.as_posix()
    for path in (installed / credits).parent.iterdir():
        if f"`{path.name}`" in text:
            yield path.relative_to(installed).as_posix()


def _matching(folder: Path, patterns: tuple[str, ...]) -> Iterator[tuple[str, Path]]:
    for path in (path for pattern in patterns for path in folder.glob(pattern)):
        name = path.relative_to(folder)
        is_litter = any(
            part in ("__pycache__", "_sources", "node_modules") or part.startswith(".")
            for part in name.parts[1:]
        )
        if path.is_file() and not is_litter:
            yield name.as_posix(), path
