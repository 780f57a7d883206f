"""Where the book's files are."""

from pathlib import Path

from generalizzare import sources

ROOT = Path(__file__).parents[1]
BOOK = ROOT / "book"
# What the contents do not list, such as an Untitled.ipynb, is a reader's business.
_LISTED = sorted(sources.pages(ROOT))
PAGES = [path.stem for path in _LISTED]
TEMPLATE = ROOT / "docs" / "99-modello.ipynb"
NOTEBOOKS = [*(path for path in _LISTED if path.suffix == ".ipynb"), TEMPLATE]
# The laboratory is a tool: it has no tabs, sliders, quiz or exercises.
LESSONS = [p for p in NOTEBOOKS if p.name[0].isdigit() and p.stem != "14-i-tuoi-dati"]


def stem(path):
    return path.stem
