"""`generalizzare analizza`: il laboratorio dal terminale."""

import argparse
import ast
import errno
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from generalizzare.laboratory.options import OPTIONS

if TYPE_CHECKING:
    from generalizzare.laboratory.decide.advice import Advice

_COMPLAINTS = {
    r"the following arguments are required: (.*)": r"manca \1",
    r"unrecognized arguments: (.*)": r"non capisco «\1» (un nome con spazi va tra "
    "virgolette)",
    r"argument (\S+): expected .*": r"dopo \1 manca il valore",
    r"argument (\S+): invalid int value.*": r"\1 vuole un numero intero",
    r"argument (\S+): invalid choice.*": r"\1 non accetta questo valore",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        for english, italian in _COMPLAINTS.items():
            message = re.sub(english, italian, message)
        raise ValueError(f"{message[0].upper()}{message[1:]}. Vedi {self.prog} --help.")


def main(argv: Sequence[str]) -> int:
    """Esegue il comando, e restituisce il codice di uscita."""
    try:
        parser = _parser()
        if not argv or {"-h", "--help"} & set(argv):
            _print(parser.format_help().replace("usage:", "uso:", 1).rstrip())
            return 0 if argv else 2
        return _run(parser.parse_args(argv))
    except (ValueError, OSError) as error:
        _complain(error)
        return 1
    except KeyboardInterrupt:
        print("Interrotto.", file=sys.stderr)
        return 130


def _complain(error: Exception) -> None:
    print(f"Errore. {' '.join(_with_flags(str(error)).split())}", file=sys.stderr)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="generalizzare analizza",
        usage="%(prog)s FILE --target COLONNA [opzioni]",
        description="Dice se una colonna di una tabella si può prevedere dalle altre, "
        "e con quale errore. Scrive una relazione e, se chiedi, le previsioni.",
        epilog="Esempio: %(prog)s vendite.xlsx --target Prezzo --nuove nuove.xlsx",
        add_help=False,
        allow_abbrev=False,
    )
    add = parser.add_argument_group("argomenti").add_argument
    one: dict[str, Any] = {"metavar": "COLONNA"}
    many: dict[str, Any] = {**one, "nargs": "+", "action": "extend", "default": []}
    add("file", metavar="FILE", help="un CSV o un foglio di calcolo")
    add("--target", required=True, help="la colonna da prevedere", **one)
    add("--gruppo", help="per prevedere clienti, pazienti o simili mai visti", **one)
    add("--tempo", help="per prevedere il futuro: la data delle righe", **one)
    add("--escludi", help="ciò che non conoscerai al momento di prevedere", **many)
    add("--fidate", help="le colonne da non sospettare: garantisci tu", **many)
    add("--nuove", metavar="FILE", help="le righe di cui vuoi le previsioni")
    add("--in", dest="folder", metavar="CARTELLA", help="al posto di FILE-analisi")
    add(
        "--compito",
        choices=("regressione", "classificazione"),
        metavar="TIPO",
        help="regressione o classificazione, se non va dedotto dal target",
    )
    add("--togli-doppioni", action="store_true", help="una sola copia di ogni riga")
    add(
        "--massimo-righe",
        type=int,
        default=20_000,
        metavar="N",
        help="oltre, si lavora su un campione (20000)",
    )
    add(
        "--lettura",
        default="",
        metavar="VOCI",
        help="""per i dubbi di lettura, come "sheet='Dati', decimal=','" """,
    )
    add("--lettura-nuove", default="", metavar="VOCI", help="lo stesso, per --nuove")
    add("--seme", type=int, default=0, metavar="N", help="cambia le estrazioni a caso")
    add("-h", "--help", action="store_true", help="mostra questo aiuto")
    return parser


def _run(options: argparse.Namespace) -> int:
    from generalizzare.laboratory.analysis import analyze
    from generalizzare.laboratory.present.folder import (
        REPORT,
        previous_run,
        replace_run,
    )
    from generalizzare.laboratory.present.summary import warning_lines
    from generalizzare.tables import find_file

    reading, new_reading = _keywords(options.lettura), _keywords(options.lettura_nuove)
    source = find_file(options.file)
    new = None if options.nuove is None else find_file(options.nuove)
    folder = Path(options.folder or f"{source.stem}-analisi")
    plain = new is not None and new.suffix.lower() in (".csv", ".tsv", ".txt")
    sheet = folder / f"previsioni.{'csv' if plain else 'xlsx'}"
    check = partial(previous_run, folder, sheet.name if new else None, source, new)
    check()  # subito, per non far aspettare invano; e di nuovo prima di scrivere

    settings = {
        key: getattr(options, flag[2:].replace("-", "_"))
        for key, flag in OPTIONS.items()
    }
    settings["reading"] = reading
    analysis = analyze(options.file, **settings, progress=_bar)
    summary, files, predicted = analysis._summary, {}, None
    _say(summary.lines)
    if new is not None:
        try:
            rows, predicted = analysis._predict(new, new_reading)
            files[sheet.name] = analysis._sheet(rows, predicted, sheet.suffix)
        except (ValueError, OSError) as error:
            _complain(error)
            if not check():  # l'analisi non va perduta, ma non ne cancella un'altra
                replace_run(folder, [], {REPORT: analysis._page(None)})
                _print(f"\nRelazione: {folder / REPORT}")
            _next_steps(summary.advice, options, failed=True)
            return 1
        if doubts := warning_lines(predicted.attrs["findings"]):
            lines = ["", "Avvisi sulle righe nuove", *doubts]
            _say(line.replace("`reading`", "--lettura-nuove") for line in lines)
    replace_run(folder, check(), {REPORT: analysis._page(predicted), **files})
    _print(f"\nRelazione: {folder / REPORT}")
    if new is not None:
        _print(f"Previsioni: {sheet}")
    _next_steps(summary.advice, options, failed=False)
    return 0


def _next_steps(
    advice: Iterable["Advice"], options: argparse.Namespace, failed: bool
) -> None:
    given = {
        "--nuove": options.nuove,
        "--lettura-nuove": options.lettura_nuove,
        "--in": options.folder,
    }
    files = {flag: value for flag, value in given.items() if value}
    for step in advice:
        asked = step.predicts and options.nuove is not None
        if failed or not asked:
            retry = f"{step.premise}Quando avrai risolto l'errore, ripeti:"
            _say(["", retry if asked else step.sentence])
            _print(f"  {step.shell(files)}")
        elif step.premise:
            _say(["", f"{step.premise}Le previsioni sono pronte."])


def _keywords(text: str) -> dict[str, Any]:
    """Da «sheet='Dati', header=2» a un dizionario, senza eseguire nulla."""
    try:
        call = ast.parse(f"f({text})", mode="eval").body
        if isinstance(call, ast.Call) and not call.args:
            return {str(k.arg): ast.literal_eval(k.value) for k in call.keywords}
    except (SyntaxError, ValueError):
        pass
    raise ValueError("""--lettura si scrive così: "sheet='Dati', decimal=','".""")


def _bar(steps: list[Any]) -> Iterable[Any]:
    from tqdm import tqdm

    layout = "Confronto i modelli {bar:24} {n_fmt} su {total_fmt}"
    return tqdm(steps, leave=False, bar_format=layout, disable=None)


def _with_flags(text: str) -> str:
    # Tra «» ci sono nomi e celle del lettore, che restano come sono.
    return re.sub(r"«[^»]*»|`(\w+)`", lambda m: OPTIONS.get(m[1], m[0]), text)


def _say(lines: Iterable[str]) -> None:
    width = min(shutil.get_terminal_size().columns, 100)
    wrapper = textwrap.TextWrapper(
        width, break_on_hyphens=False, break_long_words=False
    )
    for line in lines:
        wrapper.subsequent_indent = "  " * line.startswith("- ")
        _print(wrapper.fill(_with_flags(line)).replace("−", "-"))


def _print(text: str) -> None:
    """Se nessuno legge più, come dopo `| head`, i file vanno scritti lo stesso."""
    try:
        print(text, flush=True)
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # il secondo su Windows
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
