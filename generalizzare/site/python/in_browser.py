"""Running a reader's cell, and redrawing a live figure. This file runs in Pyodide."""

import ast
import linecache
import traceback
from base64 import b64decode
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from io import TextIOBase
from typing import Any

from lib.display.redrawing import Redrawer

MOST_CHARACTERS = 20_000
LAST_CHARACTERS = 1000
_CELL = "<cella>"


class _Output(TextIOBase):
    """Hands the text to the page as it comes, up to a length that a page can hold.

    Of the rest it keeps the end, where a check's verdict is, until `finish`.
    """

    def __init__(self, send: Callable[[str], object]) -> None:
        self._send, self._room, self._end = send, MOST_CHARACTERS, ""

    def write(self, text: str) -> int:
        if text and self._room >= 0:
            cut = "\n… Il resto non viene mostrato, tranne la fine.\n"
            self._send(text[: self._room] + cut * (len(text) > self._room))
        self._end = (self._end + text[max(self._room, 0) :])[-LAST_CHARACTERS:]
        self._room -= len(text)
        return len(text)

    def finish(self) -> None:
        self._send(self._end)


def run(setup: str, source: str, send: Callable[[str], object]) -> None:
    """Run `setup`, then `source` as a notebook would, from a clean slate."""
    output = _Output(send)
    names: dict[str, Any] = {"__name__": "__main__", "input": _no_input}
    linecache.cache[_CELL] = (len(source), None, source.splitlines(True), _CELL)
    explanation = ""
    with redirect_stdout(output), redirect_stderr(output):
        try:
            exec(setup, names)
            _run_cell(source, names)
        except BaseException as error:  # sys.exit() too
            explanation = _explain(error)
    output.finish()
    send(explanation)


def redraw(code: str, request: str) -> str:
    """Answer a live figure's request. `code` is what its stored output carries."""
    return _redrawer(code).answer(request)


@cache
def _redrawer(code: str) -> Redrawer:
    return Redrawer(b64decode(code))


def _run_cell(source: str, names: dict[str, Any]) -> None:
    body = ast.parse(source, _CELL).body
    last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
    exec(compile(ast.Module(body, []), _CELL, "exec"), names)
    if isinstance(last, ast.Expr):
        value = eval(compile(ast.Expression(last.value), _CELL, "eval"), names)
        if value is not None:
            print(repr(value))


def _no_input(prompt: str = "") -> str:
    raise RuntimeError("qui input() non funziona: scrivi il valore nel codice.")


def _explain(error: BaseException) -> str:
    """The reader's own line and Python's message, without the frames around them."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == _CELL]
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename == _CELL:
        lines, message = [error.lineno], error.msg
    if isinstance(error, ModuleNotFoundError):
        message = (
            f"nel browser ci sono solo NumPy e lib. Per usare {error.name} "
            "scarica il notebook."
        )
    where = "✗ Errore."
    if lines and lines[-1]:
        text = linecache.getline(_CELL, lines[-1]).strip()
        where = f"✗ Errore alla riga {lines[-1]}: {text}"
    return f"{where}\n{type(error).__name__}: {message}\n"
