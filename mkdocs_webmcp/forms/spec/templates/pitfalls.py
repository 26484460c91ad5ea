"""Expressions that are valid Jinja, but cannot mean what their author thinks."""

import re
from collections.abc import Callable, Sequence

from jinja2 import nodes

from mkdocs_webmcp.forms.diagnostics import quoted

_OptionsOf = Callable[[str], Sequence[str]]
"""Gives the values of a variable that is a single choice, and none for any other."""


def pitfall(node: nodes.Node, options: _OptionsOf) -> str | None:
    match node:
        case nodes.Mod(left=nodes.Const(value=str())):
            return "% does not format text here; write '%02d' | format(value)"
        case nodes.And() | nodes.Or():
            return None
        case nodes.BinExpr(left=left, right=right):
            is_concatenation = isinstance(node, nodes.Add) and any(map(_is_text, (left, right)))
            return None if is_concatenation else _as_number(left, options) or _as_number(right, options)
        case nodes.Compare(expr=left, ops=[nodes.Operand(op=operator, expr=right)]) if "in" not in operator:
            return _compared(left, right, options) or _compared(right, left, options)
    return None


def _is_text(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Const) and isinstance(node.value, str)


def _as_number(node: nodes.Node, options: _OptionsOf) -> str | None:
    if not isinstance(node, nodes.Name):
        return None
    values = options(node.name)
    if values and all(re.fullmatch(r"-?\d*\.?\d*", value) for value in values):
        cast = "float" if any("." in value for value in values) else "int"
        return f"the options of {quoted(node.name)} are text; write ({node.name} | {cast}) for the number"
    return None


def _compared(subject: nodes.Node, other: nodes.Node, options: _OptionsOf) -> str | None:
    if not (isinstance(subject, nodes.Name) and isinstance(other, nodes.Const)):
        return None
    values, text = options(subject.name), str(other.value).lower()
    if isinstance(other.value, int | float) and not isinstance(other.value, bool):
        return _as_number(subject, options)
    near = next((value for value in values if value.lower() == text), None)
    if near is not None and other.value not in values:
        return f'{other.value!r} is not an option of {quoted(subject.name)}; did you mean "{near}"?'
    return None
