"""Parsing the Python in a cell."""

import ast

from IPython.core.inputtransformer2 import TransformerManager


def parse(source: str) -> ast.Module:
    """The cell's syntax tree. It is empty for a syntax error, which running reports."""
    try:
        return ast.parse(source)
    except SyntaxError:
        try:  # magics and shell escapes
            return ast.parse(TransformerManager().transform_cell(source))
        except SyntaxError:
            return ast.Module([], [])
