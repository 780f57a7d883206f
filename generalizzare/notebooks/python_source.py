"""Parsing the Python in a cell."""

import ast

from IPython.core.inputtransformer2 import TransformerManager

from generalizzare import provenance


def parse(source: str) -> ast.Module:
    """The cell's syntax tree, with its magics and shell escapes as calls.

    It is empty for a syntax error, which running reports.
    """
    if tree := provenance.parse(source):
        return tree
    try:
        return ast.parse(TransformerManager().transform_cell(source))
    except (SyntaxError, ValueError):
        return ast.Module([], [])
