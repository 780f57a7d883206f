"""In JupyterLab, eseguire una soluzione non ne deve scoprire il risultato."""

from typing import Any

# Finché è chiuso nasconde ciò che lo segue nella cella, tranne gli errori.
_COVER = (
    '<details class="gz-cover"><summary>Mostra il risultato della soluzione</summary>'
    "</details><style>.jp-OutputArea-child:has(.gz-cover:not([open])) ~ "
    ":not(:has([data-mime-type$=stderr])){display:none}</style>"
)


def cover_solutions(shell: Any) -> None:
    """JupyterLab manda i tag insieme alla cella; chi rigenera il libro non lo fa."""

    def cover(_info: object) -> None:
        tags = shell.kernel.get_parent().get("metadata", {}).get("tags", [])
        if {"soluzione", "suggerimento"}.intersection(tags):
            shell.display_pub.publish({"text/html": _COVER})

    if hasattr(shell, "kernel"):
        shell.events.register("pre_run_cell", cover)
