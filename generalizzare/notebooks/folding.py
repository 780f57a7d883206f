"""Hints and solutions that stay shut in JupyterLab."""

import re
from itertools import accumulate

from nbformat import NotebookNode

_FOLD = re.compile(r"\s*<details>\s*<summary>.*?</summary>(.*)</details>\s*", re.DOTALL)
_TITLES = {"suggerimento": "Mostra il suggerimento", "soluzione": "Mostra la soluzione"}


def unfolded(cell: NotebookNode) -> str:
    """The text of a Markdown cell, without a <details> that wraps all of it."""
    wrapped = _FOLD.fullmatch(cell.source)
    if wrapped is None:
        return cell.source
    # In two folds side by side, the first closes before the second opens.
    inner = re.findall(r"<(/?)details\b", wrapped[1])
    depths = accumulate(-1 if closes else 1 for closes in inner)
    return cell.source if -1 in depths else wrapped[1].strip()


def fold(cell: NotebookNode) -> None:
    """Fold for JupyterLab what the site folds.

    Running a Markdown cell undoes `source_hidden`, so text goes inside a <details>.
    """
    tags = cell.metadata.get("tags", [])
    title = next((_TITLES[tag] for tag in tags if tag in _TITLES), None)
    if title and cell.cell_type == "markdown":
        summary = f"<summary>{title}</summary>"
        if summary not in cell.source:
            cell.source = f"<details>\n{summary}\n\n{unfolded(cell)}\n\n</details>"
        cell.metadata.get("jupyter", {}).pop("source_hidden", None)
        if not cell.metadata.get("jupyter"):
            cell.metadata.pop("jupyter", None)
    elif title or {"conclusioni", "hide-input"}.intersection(tags):
        cell.metadata.setdefault("jupyter", {})["source_hidden"] = True
        if title and cell.cell_type == "code":
            cell.metadata["jupyter"]["outputs_hidden"] = True
            cell.metadata["collapsed"] = True
