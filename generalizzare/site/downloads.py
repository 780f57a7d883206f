"""What a reader takes away: a notebook, the project, and the editions if they exist."""

import json
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
from sphinx.application import Sphinx
from sphinx.util import logging

from generalizzare import sources
from generalizzare.errors import BookError
from generalizzare.site import archive, hooks, repository, standalone

logger = logging.getLogger(__name__)

# Paths in the site and under _build. Exams and Moodle questions are not for everyone.
_PDF, _EPUB = "edizioni/generalizzare.pdf", "edizioni/generalizzare.epub"
_SLIDES, _STUDENTS = "docenti/diapositive", "docenti/studenti"
_LABELS = {
    ".ipynb": "Questo notebook (.ipynb)",
    ".md": "Questa pagina (.md)",
    ".pdf": "Stampa questa pagina",
}


def connect(app: Sphinx) -> None:
    app.add_js_file("gz/download.js", loading_method="defer")
    app.connect("html-page-context", _add_links, priority=600)  # after the theme's
    hooks.when_built(app, _write)


def _add_links(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    def link(path: str, text: str, icon: str) -> dict[str, str]:
        url = context["pathto"](path, 1)
        return {"type": "link", "url": url, "text": text, "icon": f"fas fa-{icon}"}

    def if_made(path: str, text: str, icon: str = "", suffix: str = "") -> list[Any]:
        return [link(path + suffix, text, icon)] if _made(app, path).exists() else []

    whole = [
        *if_made(_PDF, "Il libro in PDF", "book"),
        *if_made(_EPUB, "Il libro in EPUB", "book-open"),
        link(archive.NAME, "Tutto il progetto (ZIP)", "file-zipper"),
    ]
    for_teachers = [
        *if_made(_SLIDES, "Le diapositive", suffix="/index.html"),
        *if_made(_STUDENTS, "I notebook senza soluzioni (ZIP)", suffix=".zip"),
    ]
    links = (f'<a href="{a["url"]}">{a["text"]}</a>' for a in whole + for_teachers)
    footer = context.get("theme_extra_footer", "")
    context["theme_extra_footer"] = f"<p>{' · '.join(links)}</p>{footer}"
    name = Path(page).name
    for menu in context.get("header_buttons", []):
        if menu.get("label") != "download-buttons":
            continue
        for button in menu["buttons"]:
            button.update(text=_LABELS.get(button["text"], button["text"]), tooltip="")
        menu["buttons"] += [
            *if_made(f"{_STUDENTS}/{name}.ipynb", "Notebook senza soluzioni", "pen"),
            *if_made(f"{_SLIDES}/{name}.html", "Diapositive", "person-chalkboard"),
            *whole,
        ]


def _made(app: Sphinx, path: str) -> Path:
    return Path(app.srcdir, "_build", path)


def _write(app: Sphinx, site: Path) -> None:
    book = Path(app.srcdir)
    # Sphinx has copied the files as they are on disk, where a reader's rows may be.
    shutil.rmtree(site / "_sources", ignore_errors=True)
    try:
        archive.write(book, site / archive.NAME)
        files = dict(_offered(app))
    except BookError as error:
        logger.warning("%s", error)
        return
    project = repository.pip_address(book, os.environ, app.config.html_baseurl)
    tables = [file.name for file in sources.own_files(book) if file.suffix == ".csv"]
    for name, data in files.items():
        path = site / name
        if path.suffix == ".ipynb" and project:
            notebook = nbformat.reads(data.decode("utf-8-sig"), as_version=4)
            standalone.add_installer(notebook, project, tables)
            data = nbformat.writes(notebook).encode()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        if path.suffix == ".ipynb":  # a page opened from disk can only read a script
            text = json.dumps(data.decode("utf-8-sig"))
            Path(f"{path}.js").write_text(f"saveNotebook({text})", encoding="ascii")
    if students := [name for name in files if name.startswith(_STUDENTS)]:
        with ZipFile(site / f"{_STUDENTS}.zip", "w", ZIP_DEFLATED) as kit:
            for name in students:
                kit.write(site / name, Path(name).relative_to("docenti"))


def _offered(app: Sphinx) -> Iterator[tuple[str, bytes]]:
    """Each file's path in the site, and its content."""
    for page in app.env.found_docs:
        source = Path(app.env.doc2path(page))
        yield f"_sources/{page}{source.suffix}", sources.content(source)
    # Someone may have opened the students' folder in JupyterLab, and left work there.
    own = {file.name for file in sources.own_files(Path(app.srcdir))}
    students = (file for file in _made(app, _STUDENTS).glob("*") if file.name in own)
    slides = _made(app, _SLIDES).rglob("*")
    for file in (_made(app, _PDF), _made(app, _EPUB), *slides, *students):
        if file.is_file():
            yield file.relative_to(_made(app, "")).as_posix(), file.read_bytes()
