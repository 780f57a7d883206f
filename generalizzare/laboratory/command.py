"""`generalizzare analizza`: il laboratorio dal terminale."""

import argparse
import ast
import re
import shutil
import sys
import textwrap
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from generalizzare.laboratory.findings import Finding

# I messaggi del laboratorio chiamano le impostazioni come le chiama il notebook.
_FLAGS = {
    "TOGLI_DOPPIONI = True": "--togli-doppioni",
    'COMPITO = "regressione"': "--compito regressione",
    "Con GRUPPO = None": "Senza --gruppo",
    "Con TEMPO = None": "Senza --tempo",
    "MASSIMO_RIGHE": "--massimo-righe",
} | {
    name: f"--{name.lower()}"
    for name in ("TARGET", "GRUPPO", "TEMPO", "ESCLUDI", "FIDATE", "LETTURA", "SEME")
}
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
            print(parser.format_help().replace("usage:", "uso:", 1), end="")
            return 0 if argv else 2
        _run(parser.parse_args(argv))
    except (ValueError, OSError) as error:
        print(f"Errore. {' '.join(_with_flags(str(error)).split())}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Interrotto.", file=sys.stderr)
        return 130
    return 0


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
    add("--seme", type=int, default=0, metavar="N", help="cambia le estrazioni a caso")
    add("-h", "--help", action="store_true", help="mostra questo aiuto")
    return parser


def _run(options: argparse.Namespace) -> None:
    from generalizzare.laboratory.analysis import analyze
    from generalizzare.laboratory.export import check_destination
    from generalizzare.tables import TableWarning, find_file

    reading = _keywords(options.lettura)
    source = find_file(options.file)
    new = None if options.nuove is None else find_file(options.nuove)
    folder = Path(options.folder or f"{source.stem}-analisi")
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"--in vuole una cartella, ma «{folder}» è un file.")
    plain = new is not None and new.suffix.lower() in (".csv", ".tsv", ".txt")
    page = folder / "relazione.html"
    sheet = folder / f"previsioni.{'csv' if plain else 'xlsx'}"
    for path in [page] + [sheet] * (new is not None):
        check_destination(path, (path.suffix,), source, new)

    analysis = analyze(
        source,
        options.target,
        group=options.gruppo,
        time=options.tempo,
        exclude=options.escludi,
        trust=options.fidate,
        task=options.compito,
        drop_duplicates=options.togli_doppioni,
        max_rows=options.massimo_righe,
        seed=options.seme,
        reading=reading,
        progress=_bar,
    )
    verdict = str(analysis).splitlines()
    _say(line for line in verdict if not line.startswith("Avvisi da rileggere"))
    _warn("Avvisi", analysis.findings)
    predicted = None
    try:
        if new is not None:
            with warnings.catch_warnings(action="ignore", category=TableWarning):
                predicted = analysis.predict(new, to=sheet)
            _warn("Avvisi sulle righe nuove", predicted.attrs["findings"])
    except (ValueError, OSError):
        print(f"\nRelazione: {analysis.report(page)}")  # l'analisi non va perduta
        raise
    print(f"\nRelazione: {analysis.report(page, predicted=predicted)}")
    if predicted is not None:
        print(f"Previsioni: {sheet}")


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
    pattern = "«[^»]*»|" + "|".join(map(re.escape, _FLAGS))
    return re.sub(pattern, lambda found: _FLAGS.get(found[0], found[0]), text)


def _say(lines: Iterable[str], indent: str = "") -> None:
    width = min(shutil.get_terminal_size().columns, 100)
    wrapper = textwrap.TextWrapper(
        width, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False
    )
    encoding = sys.stdout.encoding or "utf-8"
    for line in lines:  # una console di Windows non ha tutti i caratteri
        text = wrapper.fill(_with_flags(line)).replace("−", "-")
        print(text.encode(encoding, "replace").decode(encoding))


def _warn(title: str, findings: Iterable[Finding]) -> None:
    if lines := [f"- {f.title}. {f.text}" for f in findings if f.warning]:
        print(f"\n{title}")
        _say(lines, indent="  ")
