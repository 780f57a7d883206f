"""Un pulsante per caricare un file nel notebook."""

from functools import cache

import ipywidgets
from IPython.display import display

from generalizzare.laboratory.wording import box
from generalizzare.tables.report import quote
from lib.display.style import Color

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_FALLBACK = "Quando esegui il notebook, qui compare il pulsante per caricare un file."


def show_upload() -> None:
    """Mostra il pulsante; il file caricato resta anche se la cella è rieseguita."""
    bundle = {
        _WIDGET_VIEW: _panel().get_view_spec(),
        "text/html": box("", [_FALLBACK], Color.FAINT),
        "text/plain": _FALLBACK,
    }
    display(bundle, raw=True)


def uploaded_file() -> bytes:
    """Il contenuto dell'ultimo file caricato con il pulsante."""
    files = _panel().children[0].value
    if not files:
        raise ValueError(
            "Non hai caricato nessun file: usa il pulsante (di nuovo, se hai "
            "riavviato il kernel), oppure scrivi un percorso in FILE."
        )
    return bytes(files[0]["content"])


@cache
def _panel() -> ipywidgets.VBox:
    button = ipywidgets.FileUpload(
        accept=".csv,.tsv,.txt,.xlsx",
        description="Carica una tabella",
        layout={"width": "14em"},
    )
    status = ipywidgets.HTML()

    def acknowledge(_change: object) -> None:
        sentences = [
            f"Ho ricevuto {quote(file['name'])}: per usarlo scrivi FILE = None."
            for file in button.value
        ]
        status.value = box("", sentences, Color.MODEL)

    button.observe(acknowledge, "value")
    return ipywidgets.VBox([button, status])
