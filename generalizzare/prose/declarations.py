"""What a Markdown cell declares in its metadata: distant sources, quoted numbers."""

from collections.abc import Mapping

from nbformat import NotebookNode

from generalizzare import notebooks
from generalizzare.prose.bibliography import Work
from generalizzare.prose.written import Written, measurements

_KEYS = {"fonti", "citati", "diapositiva", "scommessa"}


class DeclarationError(ValueError):
    """The metadata make no sense. The message is Italian."""


def declarations(
    notebook: NotebookNode, cell: NotebookNode, works: Mapping[str, Work]
) -> tuple[list[NotebookNode], list[Written]]:
    """The code cells named in the metadata, and the numbers quoted from papers."""
    match cell.metadata.get(notebooks.METADATA_KEY, {}):
        case dict(ours) if set(ours) <= _KEYS:
            names, quotes = ours.get("fonti", []), ours.get("citati", {})
        case _:
            raise DeclarationError("i metadati hanno una voce sconosciuta.")
    if not isinstance(names, list) or not isinstance(quotes, dict):
        raise DeclarationError("«fonti» è un elenco di nomi, «citati» un dizionario.")
    named = []
    for name in names:
        found = [
            c for c in notebooks.code_cells(notebook) if c.metadata.get("name") == name
        ]
        if len(found) != 1:
            raise DeclarationError(
                f"la fonte «{name}» deve essere il nome di una sola cella."
            )
        named += found
    written = {(number.value, number.percent) for number in measurements(cell.source)}
    quoted = []
    for text, key in quotes.items():
        if not isinstance(key, str) or key not in works:
            raise DeclarationError(
                f"{text} è attribuito a «{key}», che non è in bibliografia."
            )
        numbers = measurements(text)
        if not numbers or any((n.value, n.percent) not in written for n in numbers):
            raise DeclarationError(
                f"{text} è tra i «citati», ma non è nel testo della cella."
            )
        quoted += numbers
    return named, quoted
