"""Turning tagged cells into tabs, boxes and drop-downs, in a copy of the notebook."""

from hashlib import sha256
from html import escape
from itertools import groupby
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from generalizzare import notebooks
from generalizzare.errors import located
from generalizzare.site import quiz
from generalizzare.site.lookup import excerpts
from generalizzare.site.python import runnable, runner

# Consecutive cells with one of these tags share a wrapper.
_BOX = '<div class="gz-box gz-{tag}">', "</div>"
_FOLD = '<details class="gz-fold gz-{tag}"><summary>{title}</summary>', "</details>"
_WRAPPERS = {
    "in-sintesi": (_BOX, ""),
    "al-lavoro": (_BOX, ""),
    "esercizio": (_BOX, ""),
    "suggerimento": (_FOLD, "Mostra il suggerimento"),
    "soluzione": (_FOLD, "Mostra la soluzione"),
    "conclusioni": (_FOLD, "Le conclusioni, verificate dal codice"),
}
_FENCE = ":" * 8


def render(notebook: NotebookNode, path: Path) -> None:
    """Rewrite `notebook.cells` in place as MyST."""
    _name_folds(notebook)
    setups = runnable.find(notebook)
    cells = []
    for index, cell in enumerate(notebook.cells):
        with located(notebooks.locate(path, index)):
            runner.check_live_figures(cell)
            rendered = _render_cell(notebook.cells, index)
        cells += _with_editor(cell, setups[index]) if index in setups else rendered
    notebook.cells = []
    for tag, run in groupby(cells, _wrapper_tag):
        if tag is None:
            notebook.cells += run
            continue
        (opening, closing), title = _WRAPPERS[tag]
        opening = opening.format(tag=tag, title=title)
        notebook.cells += [new_markdown_cell(opening), *run, new_markdown_cell(closing)]


def _name_folds(notebook: NotebookNode) -> None:
    for cell in notebooks.code_cells(notebook):
        if {"esercizio", "hide-input"} <= set(notebooks.tags(cell)):
            cell.metadata["mystnb"] = {"code_prompt_show": "Mostra le prove"}
    # On the site only: in JupyterLab the reader needs this cell to change the seed.
    for cell in notebooks.code_cells(notebook)[:1]:
        tags = notebooks.tags(cell)
        if "\nSEME = " in cell.source and "hide-input" not in tags:
            cell.metadata["tags"] = [*tags, "hide-input"]
            cell.metadata["mystnb"] = {
                "code_prompt_show": "Mostra gli import e il seme"
            }


def _with_editor(cell: NotebookNode, setup: str) -> list[NotebookNode]:
    tags = notebooks.tags(cell)
    opening = runner.opening(setup, is_exercise="esercizio" in tags)
    same_box = {"tags": [tag for tag in tags if tag in _WRAPPERS]}
    before, after = (
        new_markdown_cell(t, metadata=same_box) for t in (opening, "</div>")
    )
    return [before, cell, after]


def _wrapper_tag(cell: NotebookNode) -> str | None:
    return next((tag for tag in notebooks.tags(cell) if tag in _WRAPPERS), None)


def _render_cell(cells: list[NotebookNode], index: int) -> list[NotebookNode]:
    def is_track(position: int, tag: str) -> bool:
        return (
            0 <= position < len(cells)
            and cells[position].cell_type == "markdown"
            and tag in notebooks.tags(cells[position])
        )

    cell, tags = cells[index], notebooks.tags(cells[index])
    if "intuizione" in tags or "formale" in tags:
        first = index if "intuizione" in tags else index - 1
        if not (is_track(first, "intuizione") and is_track(first + 1, "formale")):
            raise ValueError(
                "«intuizione» e «formale» vanno su due celle di testo consecutive."
            )
        return [_tabs(cell, cells[index + 1])] if index == first else []
    if "quiz" in tags:
        return [_question("quiz", *quiz.parse(cell.source))]
    if "scommessa" in tags:
        return [_question("bet", *quiz.parse_bet(cell.source))]
    if cell.cell_type == "markdown" and {"suggerimento", "soluzione"} & set(tags):
        # The site's fold replaces the one stored for JupyterLab.
        cell.source = notebooks.unfolded(cell)
    return [cell]


def _tabs(intuitive: NotebookNode, formal: NotebookNode) -> NotebookNode:
    lines = [f"{_FENCE}:{{tab-set}}", ":sync-group: percorso", ""]
    for title, cell in [("Intuizione", intuitive), ("Formale", formal)]:
        # In JupyterLab this lead-in names the track; on the site the tab does.
        text = cell.source.removeprefix(f"**{title}.**").strip()
        lines += [f"{_FENCE}{{tab-item}} {title}", f":sync: {title.lower()}", ""]
        lines += [text, "", _FENCE]
    return new_markdown_cell("\n".join([*lines, f"{_FENCE}:"]))


def _question(
    kind: str, question: str, answers: list[quiz.Option] | quiz.Estimate
) -> NotebookNode:
    """Folds, which need no script; questions.js makes the reader commit."""
    if isinstance(answers, quiz.Estimate):
        asked = [answers.scale]
        blocks = _estimate(answers)
    else:
        asked = [option.text for option in answers]
        blocks = [block for option in answers for block in _option(option)]
    # A remembered answer follows its question when that moves, not when it changes.
    name = sha256("\n".join([question, *asked]).encode()).hexdigest()[:8]
    opening = f'<div class="gz-box gz-question gz-{kind}" id="domanda-{name}">'
    closing = f"</div>{excerpts.QUESTION_END}"
    return new_markdown_cell("\n\n".join([opening, question, *blocks, closing]))


def _option(option: quiz.Option) -> list[str]:
    verdict = "gz-right" if option.is_right else "gz-wrong"
    return [
        f'<details class="gz-option {verdict}" data-letter="{option.letter}"><summary>',
        f"**{option.letter}.** {option.text}",
        "</summary>",
        option.explanation,
        "</details>",
    ]


def _estimate(estimate: quiz.Estimate) -> list[str]:
    numbers = " ".join(
        f'data-{name}="{getattr(estimate, name):f}"'
        for name in ("low", "high", "step", "answer", "tolerance")
    )
    return [
        f'<div class="gz-estimate" {numbers} data-unit="{escape(estimate.unit)}">',
        f"**Stima:** {estimate.scale}",
        "</div>",
        '<details class="gz-fold gz-risposta"><summary>Mostra la risposta</summary>',
        f"**Risposta:** {estimate.explanation}",
        "</details>",
    ]
