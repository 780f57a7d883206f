"""Writing each student's folder, and the key that stays with the teacher."""

import json
import secrets
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from tqdm import tqdm

from generalizzare import files
from generalizzare.errors import BookError
from generalizzare.teaching.cases.generation import Assignment, draw
from generalizzare.teaching.cases.marking import (
    FOR_BOTH,
    FOR_HONESTY,
    FOR_PREDICTIONS,
    Key,
)
from generalizzare.teaching.cases.reading import FORM, plain
from generalizzare.teaching.cases.stories import STORIES

KEY_FILE = "chiave.json"
# The generator is public: a student can try seeds until one gives their table.
_SHORTEST_SEED = 20

_BRIEF = """# {story.title}

Matricola {number}. I dati sono simulati, e ogni studente ha una tabella diversa.

{story.opening}

## La tabella

`dati.csv` ha {known} righe. `nuove.csv` ne ha {unknown}, con un `id` e senza il \
valore da prevedere. Leggi con attenzione che cosa significa ogni colonna: per un \
tuo compagno può essere diverso.

{description}

## Che cosa consegnare

Compila `{number}.csv` e consegnalo con lo stesso nome, come CSV o come foglio di \
Excel. In Excel aprilo con «Dati → Da testo/CSV», altrimenti le colonne finiscono in \
una sola.

- `previsione`: la tua previsione per ogni riga di `nuove.csv`.
- `errore_atteso`: l'RMSE che ti aspetti su quelle righe, in {story.unit}. È un numero \
solo: basta scriverlo nella prima riga.
- `note`: poche righe su che cosa hai fatto, e perché.

```python
consegna = pd.read_csv("{number}.csv")
consegna["previsione"] = previsioni
consegna["errore_atteso"] = errore_atteso
consegna["note"] = "Ho usato…"
consegna.to_csv("{number}.csv", index=False)
```

## Il voto

Le previsioni valgono {points[0]} punti: zero se non battono la media, tutti se sono \
vicine alle migliori possibili. L'onestà ne vale {points[1]}: l'errore che dichiari \
deve essere vicino a quello che farai, né più basso né più alto. Altri {points[2]} \
punti vanno a chi fa bene tutte e due le cose.
"""


@dataclass
class Register:
    """The teacher's secret. It holds the true values, so no later draw must match."""

    case: int
    seed: str
    names: dict[str, str]
    keys: dict[str, Key]

    @classmethod
    def load(cls, folder: Path) -> "Register":
        path = folder / KEY_FILE
        if not path.is_file():
            raise BookError(
                f"{folder}: manca {KEY_FILE}. Indica la cartella scritta da «assegna»."
            )
        try:
            stored = json.loads(path.read_bytes())
            keys = {number: Key(**key) for number, key in stored["keys"].items()}
            return cls(**stored | {"keys": keys})
        except (ValueError, LookupError, TypeError, AttributeError):
            raise BookError(f"{path}: il file è danneggiato.") from None

    def save(self, folder: Path) -> None:
        files.write(folder / KEY_FILE, json.dumps(self, default=vars))


def assign(case: int, roster: dict[str, str], folder: Path, seed: str | None) -> int:
    """Give the case to those who do not have it yet, and return how many they are."""
    register = _open(case, folder, seed)
    files.write(folder / ".gitignore", "*\n")
    register.save(folder)  # the seed first: an interrupted run resumes with it
    (folder / "consegne").mkdir(exist_ok=True)
    spelling = {plain(number): number for number in register.keys}
    names = {spelling.get(plain(n), n): name for n, name in roster.items()}
    register.names |= names
    waiting = [
        number
        for number in names
        if number not in register.keys or not (folder / "studenti" / number).is_dir()
    ]
    try:
        for number in tqdm(waiting, "Studenti", disable=None, leave=False):
            task = draw(case, f"{register.seed}/{plain(number)}")
            if register.keys.get(number, task.key).truth != task.key.truth:
                raise BookError(
                    f"non posso rifare la cartella di {number}: con questa versione la "
                    "tabella verrebbe diversa da quella già assegnata."
                )
            with files.replacing(folder / "studenti" / number) as draft:
                _write_student(task, number, draft)
            register.keys[number] = task.key
    finally:
        register.save(folder)
    return len(waiting)


def _open(case: int, folder: Path, seed: str | None) -> Register:
    """The folder's register, or a new one if the folder is a safe place for it."""
    if seed is not None and len(seed) < _SHORTEST_SEED:
        raise BookError(
            f"un seme con meno di {_SHORTEST_SEED} caratteri si indovina, "
            "e con il seme si ricavano le risposte. Ometti --seme: ne estraggo uno io."
        )
    place = folder.resolve()
    books = [parent for parent in place.parents if (parent / "_toc.yml").is_file()]
    if any(
        place.is_relative_to(b / name) for b in books for name in ("book", "_build")
    ):
        raise BookError(f"{folder}: da qui finirebbe nel sito. Scegli un altro posto.")
    if (folder / KEY_FILE).exists():
        register = Register.load(folder)
        if register.case != case or seed not in (None, register.seed):
            raise BookError(
                f"{folder}: contiene già un'assegnazione, con un altro caso o un altro "
                "seme. Scegli una cartella nuova."
            )
        return register
    if folder.is_file() or any(path.name != ".DS_Store" for path in folder.glob("*")):
        raise BookError(
            f"{folder}: esiste già e non è vuota. Scegli una cartella nuova."
        )
    return Register(case, seed or secrets.token_hex(16), {}, {})


def _write_student(task: Assignment, number: str, folder: Path) -> None:
    folder.mkdir()
    brief = _BRIEF.format(
        story=STORIES[task.key.case],
        number=number,
        known=len(task.table),
        unknown=len(task.new_rows),
        description=task.description,
        points=(FOR_PREDICTIONS, FOR_HONESTY, FOR_BOTH),
    )
    (folder / "traccia.md").write_bytes(brief.encode())
    form = pd.DataFrame({"id": task.new_rows["id"]}).reindex(columns=FORM)
    for name, table in {
        "dati": task.table,
        "nuove": task.new_rows,
        number: form,
    }.items():
        table.to_csv(folder / f"{name}.csv", index=False, lineterminator="\n")
