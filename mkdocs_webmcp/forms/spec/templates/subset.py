"""The operations in the subset of Jinja, and the error for a node outside it."""

import re

from jinja2 import nodes

from mkdocs_webmcp.forms.diagnostics import InputError, quoted
from mkdocs_webmcp.forms.spec.templates.filters import FILTERS

_OPERATIONS: dict[type[nodes.Node], str] = {
    nodes.Dict: "dict",
    nodes.Getitem: "get",
    nodes.CondExpr: "if",
    nodes.Concat: "~",
}
_OUTSIDE = {
    nodes.AssignBlock: "a 'set' with a body",
    nodes.For: "this kind of 'for'",
    nodes.Assign: "this kind of 'set'",
    nodes.Test: "any test but 'is defined'",
}


def operation_of(node: nodes.Node) -> str:
    """The name of an operation whose operands are the node's children, in order."""
    match node:
        case nodes.Neg() | nodes.Pos():
            return f"{node.operator}x"
        case nodes.BinExpr() | nodes.UnaryExpr():
            return node.operator
    if type(node) not in _OPERATIONS:
        raise outside_subset(node)
    return _OPERATIONS[type(node)]


def line_of(node: nodes.Node) -> int:
    return (node.lineno or 1) - 1


def outside_subset(node: nodes.Node) -> InputError:
    if isinstance(node, nodes.Call):
        called = getattr(node.node, "attr", None) or getattr(node.node, "name", "a function")
        if called in ("range", "items", "keys", "values"):
            usage = "range(stop) or range(start, stop, step)" if called == "range" else f"mapping.{called}()"
            return InputError(f"the arguments do not fit; write {usage}", line_of(node))
        fix = f"write | {called}" if called in FILTERS else "use filters, or a handler"
        return InputError(f"a template cannot call {quoted(called)}; {fix}", line_of(node))
    what = _OUTSIDE.get(type(node)) or quoted(re.sub("(?<=.)(?=[A-Z])", " ", type(node).__name__).lower())
    return InputError(
        f"{what} is outside the subset of Jinja that runs in the browser; use filters, or a handler",
        line_of(node),
    )
