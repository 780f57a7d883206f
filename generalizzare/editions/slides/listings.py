"""Code on a slide: its colours, and the calls that a paragraph speaks of."""

import ast
import re
from collections.abc import Iterator
from textwrap import dedent

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from generalizzare.editions import markup
from generalizzare.notebooks import python_source


def coloured(source: str) -> str:
    formatter = HtmlFormatter(nowrap=True, noclasses=True, style="xcode")
    lines = highlight(source.replace("\n\n\n", "\n\n"), PythonLexer(), formatter)
    return f"<pre><code>{lines.rstrip()}</code></pre>" if source else ""


def shared_names(source: str, words: str) -> int:
    """How many of the names that `words`, in HTML, writes as code are in `source`."""
    return len(_names(words).intersection(re.findall(r"\w+", source)))


def named_calls(source: str, words: str) -> str:
    """The statements of `source` with a call or an option that `words` writes as code.

    A variable does not count: `x` is on every line, and says nothing of any.
    """
    names, statements = _names(words), _statements(python_source.parse(source).body)
    found = [statement for statement in statements if names & _used(statement)]
    lines = source.splitlines()
    return "\n".join(
        dedent("\n".join(lines[n.lineno - 1 : n.end_lineno])) for n in found
    )


def _statements(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Those inside functions too. A loop stays whole: its lines mean little alone."""
    for node in body:
        if isinstance(node, ast.FunctionDef):
            yield from _statements(node.body)
        else:
            yield node


def _names(words: str) -> set[str]:
    spans = markup.parse(words).select("p code, li code")
    return {name for span in spans for name in re.findall(r"\w+", span.text)}


def _used(statement: ast.stmt) -> set[str | None]:
    calls = [node for node in ast.walk(statement) if isinstance(node, ast.Call)]
    functions = {ast.unparse(call.func).rpartition(".")[2] for call in calls}
    return functions | {option.arg for call in calls for option in call.keywords}
