"""`generalizzare assegna` and `generalizzare valuta`."""

import warnings
from collections.abc import Sequence
from pathlib import Path

from generalizzare.cli import Parser
from generalizzare.errors import BookError, writing
from generalizzare.tables import some
from generalizzare.teaching.cases.assigning import KEY_FILE, assign
from generalizzare.teaching.cases.grading import grade
from generalizzare.teaching.cases.reading import read_roster, without_arguments
from generalizzare.teaching.cases.stories import STORIES

_ASSIGN_HELP = """\
Uso: generalizzare assegna N --studenti ELENCO --in CARTELLA [--seme TESTO]

Prepara il caso N (da 1 a 4), con una tabella diversa per ogni studente.

  --studenti ELENCO   un CSV o un foglio di calcolo con la colonna «matricola»
  --in CARTELLA       una cartella nuova, o una già assegnata per aggiungere studenti
  --seme TESTO        per riottenere gli stessi file: segreto, di almeno 20 caratteri
                      (se manca, è estratto a sorte e salvato in chiave.json)
"""
_GRADE_HELP = """Uso: generalizzare valuta CARTELLA CONSEGNE

Dà un voto a ogni file di CONSEGNE (.csv, .xlsx, .xls o .ods) che ha una matricola
nel proprio nome, o in quello della cartella che lo contiene. CARTELLA è quella
scritta da «assegna»: lì scrive, o riscrive, voti.xlsx e la cartella giudizi. Se hai
modificato voti.xlsx lo lascia com'è, e scrive voti-2.xlsx.
"""


def assegna(argv: Sequence[str]) -> int:
    parser = Parser("assegna", _ASSIGN_HELP)
    parser.add_argument("case", type=int, choices=STORIES)
    parser.add_argument("--studenti", type=Path, required=True)
    parser.add_argument("--in", dest="folder", type=Path, required=True)
    parser.add_argument("--seme")
    given = parser.parse_args(argv)
    try:
        with warnings.catch_warnings(record=True, action="always") as doubts:
            roster = read_roster(given.studenti)
    except (ValueError, OSError) as error:
        raise BookError(f"{given.studenti}: {without_arguments(error)}") from None
    for doubt in doubts:
        print(f"Attenzione, nell'elenco: {doubt.message}")
    with writing(given.folder):
        added = assign(given.case, roster, given.folder, given.seme)
    print(f"Studenti nell'elenco: {len(roster)}. Cartelle preparate ora: {added}.")
    print(f"Dai a ciascuno solo la sua, che trovi in {given.folder / 'studenti'}.")
    print(f"Tieni per te {given.folder / KEY_FILE}: contiene il seme e le risposte.")
    print(f"Raccogli le consegne in {given.folder / 'consegne'}, che git ignora.")
    return 0


def valuta(argv: Sequence[str]) -> int:
    parser = Parser("valuta", _GRADE_HELP)
    parser.add_argument("folder", type=Path)
    parser.add_argument("hand_ins", type=Path)
    given = parser.parse_args(argv)
    with writing(given.folder):
        outcomes, strays, sheet = grade(given.folder, given.hand_ins)
    marked = sum(outcome.result is not None for outcome in outcomes.values())
    print(f"Studenti con un voto: {marked} su {len(outcomes)}.")
    if strays:
        print(f"File di cui non riconosco la matricola: {some(strays)}.")
    print(f"I voti, o il motivo per cui mancano, sono in {sheet}.")
    print(f"Le pagine per gli studenti sono in {given.folder / 'giudizi'}.")
    return 0
