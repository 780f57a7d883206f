"""The `generalizzare` command."""

import argparse
import atexit
import gc
import io
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import NoReturn

from generalizzare import __version__, sources
from generalizzare.errors import BookError

COMMANDS = {
    "costruisci": ("[CARTELLA]", "riesegue i notebook modificati e costruisce il sito"),
    "mostra": ("[CARTELLA]", "apre il sito costruito su localhost (--porta N)"),
    "aggiorna": ("[PERCORSO]", "riesegue i notebook e ne salva i risultati"),
    "controlla": ("[PERCORSO]", "confronta i numeri del testo con quelli del codice"),
    "correggi": ("[PERCORSO]", "riscrive i numeri del testo che il codice ha spostato"),
    "differenze": ("[…]", "come git diff, con i notebook in forma di testo"),
    "copia": ("CARTELLA", "scrive in CARTELLA una copia modificabile del libro"),
    "laboratorio": ("[CARTELLA]", "apre il notebook per analizzare una tua tabella"),
    "analizza": ("FILE …", "il laboratorio su una tua tabella (--help per le opzioni)"),
    "pdf": ("[CARTELLA]", "scrive il libro in PDF e in EPUB"),
    "docenti": (
        "[CARTELLA]",
        "prepara diapositive, notebook per studenti, quiz, esami",
    ),
    "assegna": ("N …", "prepara il caso N per ogni studente (--help per le opzioni)"),
    "valuta": ("CARTELLA …", "dà i voti alle consegne di un caso assegnato"),
}
# These read their own arguments.
_DELEGATED = {
    "mostra": "generalizzare.site.server:main",
    "laboratorio": "generalizzare.workspace:main",
    "analizza": "generalizzare.laboratory.command:main",
    "differenze": "generalizzare.notebooks.differences:main",
    "pdf": "generalizzare.editions.command:pdf",
    "docenti": "generalizzare.editions.command:docenti",
    "assegna": "generalizzare.teaching.cases.command:assegna",
    "valuta": "generalizzare.teaching.cases.command:valuta",
}
_ON_A_PATH = {
    "costruisci": "generalizzare.commands:build",
    "aggiorna": "generalizzare.commands:refresh_all",
    "controlla": "generalizzare.commands:check_prose",
    "correggi": "generalizzare.commands:correct",
}


class Parser(argparse.ArgumentParser):
    """argparse, with `usage` and our own errors in place of its English ones."""

    def __init__(self, command: str, usage: str) -> None:
        super().__init__(f"generalizzare {command}".strip(), usage, allow_abbrev=False)

    def format_help(self) -> str:
        return str(self.usage)

    def error(self, message: str) -> NoReturn:
        advice = f"Vedi {self.prog} --help."
        if missing := re.match(r"argument (\S+): expected", message):
            raise BookError(f"manca il valore di {missing[1]}. {advice}")
        if extra := re.match(r"unrecognized arguments: (.*)", message):
            raise BookError(f"non capisco «{extra[1]}». {advice}")
        self.exit(2, f"Comando o argomenti mancanti o non validi.\n\n{self.usage}")


def collect_garbage_rarely() -> None:
    """A build keeps thousands of syntax trees, with no garbage to look for in them.

    Looking often, and again on the way out, takes a quarter of a rebuild.
    """
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a console that lacks θ or «
            stream.reconfigure(errors="replace", line_buffering=True)
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except BookError as error:
        print(f"Errore: {error}", file=sys.stderr)
        return 1
    except ModuleNotFoundError as error:
        print(
            f"Errore: manca il pacchetto {error.name}: reinstalla con l'extra «libro», "
            'per esempio con pip install ".[libro]".',
            file=sys.stderr,
        )
        return 1
    except BrokenPipeError:  # as after `| head`: nobody is left to tell
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        print(
            f"Errore: il sistema ha rifiutato un'operazione ({error}).", file=sys.stderr
        )
        return 1
    except KeyboardInterrupt:
        print("Interrotto. Nessun notebook è rimasto scritto a metà.", file=sys.stderr)
        return 130


def _run(argv: list[str]) -> int:
    if argv and argv[0] in _DELEGATED:
        return resolve_name(_DELEGATED[argv[0]])(argv[1:])
    parser = Parser("", _help())
    parser.add_argument("command", choices=["copia", *_ON_A_PATH])
    parser.add_argument("path", type=Path, nargs="?")
    parser.add_argument("--version", action="version", version=__version__)
    arguments = parser.parse_intermixed_args(argv)
    command, path = arguments.command, arguments.path
    if command == "copia":
        if path is None:
            raise BookError("indica la cartella: generalizzare copia CARTELLA.")
        sources.copy(path)
        print(f'Libro copiato. Per costruirlo: generalizzare costruisci "{path}"')
        return 0
    collect_garbage_rarely()
    return resolve_name(_ON_A_PATH[command])(path or Path())


def _help() -> str:
    lines = ["Uso: generalizzare COMANDO [PERCORSO]", "", "Comandi:"]
    for name, (argument, purpose) in COMMANDS.items():
        lines.append(f"  {f'{name} {argument}':24}{purpose}")
    notes = [
        "PERCORSO è un notebook o una cartella; se manca, è la cartella corrente.",
        "generalizzare --version mostra la versione.",
    ]
    return "\n".join([*lines, "", *notes, ""])
