"""Creare la copia del lettore, e aprirla da una lezione o dal terminale."""

import os
import sys
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from generalizzare.errors import writing
from generalizzare.files import write

NAME = "la-mia-analisi.ipynb"

_HELP = f"""Uso: generalizzare laboratorio [CARTELLA] [--crea] [OPZIONI DI JUPYTERLAB]

Apre in JupyterLab {NAME}, il notebook per le tue tabelle, e lo crea se
manca. Sta in CARTELLA, o nella cartella corrente; se lì c'è il libro, in book.

  --crea   crea il notebook senza aprirlo"""


def create(folder: Path) -> Path:
    """Il notebook del lettore in `folder`. Se c'è già, non lo apre nemmeno."""
    path = folder / NAME
    if not path.exists():
        write(path, files(__package__).joinpath("template.ipynb").read_bytes())
    return path


def link_to_workspace() -> None:
    """Crea accanto alla lezione il notebook del lettore, e mostra il collegamento.

    Quando a eseguire la lezione è un comando, come quello che costruisce il sito, non
    fa niente: su una pagina pubblicata il collegamento non porterebbe a nessun file.
    """
    from IPython.display import display

    if os.environ.get("GENERALIZZARE_SILENZIO"):
        return
    create(Path.cwd())
    link = f'<p>Apri <a href="{NAME}">{NAME}</a>, il notebook per le tue tabelle.</p>'
    text = f"Apri {NAME}, il notebook per le tue tabelle."
    display({"text/html": link, "text/plain": text}, raw=True)


def main(argv: Sequence[str]) -> int:
    """Il comando `generalizzare laboratorio`."""
    if {"-h", "--help"} & set(argv):
        print(_HELP)
        return 0
    options = [word for word in argv if word.startswith("-") and word != "--crea"]
    folders = [word for word in argv if not word.startswith("-")]
    if len(folders) > 1:
        print(
            f"Indica una cartella sola; le opzioni si scrivono --port=8890.\n\n{_HELP}",
            file=sys.stderr,
        )
        return 2
    folder = Path(*folders).expanduser().resolve()
    if (folder / "_toc.yml").is_file() and (folder / "book").is_dir():
        folder /= "book"
    with writing(folder):
        path = create(folder)
    print(f"Il tuo notebook è {path}")
    if "--crea" not in argv:
        from jupyterlab.labapp import LabApp

        LabApp.launch_instance([f"--ServerApp.root_dir={folder}", str(path), *options])
    return 0
