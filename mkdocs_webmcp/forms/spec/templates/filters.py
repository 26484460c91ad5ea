"""The filters and operations in the subset of Jinja."""

import re
from dataclasses import dataclass

from jinja2 import nodes

from mkdocs_webmcp.forms.diagnostics import InputError, quoted
from mkdocs_webmcp.wording import suggestion

# The filters of the subset.


@dataclass(frozen=True)
class Filter:
    parameters: tuple[str, ...] = ()
    required: int = 0


FILTERS = {
    "default": Filter(("default_value", "boolean")),
    "join": Filter(("d",)),
    "split": Filter(("sep",)),
    "length": Filter(),
    "lower": Filter(),
    "upper": Filter(),
    "capitalize": Filter(),
    "title": Filter(),
    "b64encode": Filter(),
    "fromjson": Filter(),
    "markdown": Filter(),
    "trim": Filter(("chars",)),
    "replace": Filter(("old", "new", "count"), required=2),
    "urlencode": Filter(),
    "tojson": Filter(("indent",)),
    "toyaml": Filter(),
    "totoml": Filter(),
    "version": Filter(),
    "shell_quote": Filter(),
    "round": Filter(("precision", "method")),
    "int": Filter(("default",)),
    "float": Filter(("default",)),
    "min": Filter(),
    "max": Filter(),
    "format": Filter(tuple(f"value{number}" for number in range(20))),
    "abs": Filter(),
    "first": Filter(),
    "last": Filter(),
    "list": Filter(),
    "sort": Filter(("reverse", "case_sensitive", "attribute")),
    "unique": Filter(("case_sensitive", "attribute")),
    "sum": Filter(("attribute", "start")),
    "indent": Filter(("width", "first", "blank")),
    "map": Filter(("attribute", "default"), required=1),
    "selectattr": Filter(("attribute", "test", "value"), required=1),
    "rejectattr": Filter(("attribute", "test", "value"), required=1),
}

_COMPARISONS = {
    **dict.fromkeys(("eq", "==", "equalto"), "eq"),
    **dict.fromkeys(("ne", "!="), "ne"),
    **dict.fromkeys(("lt", "<", "lessthan"), "lt"),
    **dict.fromkeys(("le", "<="), "lteq"),
    **dict.fromkeys(("gt", ">", "greaterthan"), "gt"),
    **dict.fromkeys(("ge", ">="), "gteq"),
    "in": "in",
}
_PREDICATES = ("defined", "undefined", "none", "true", "false")


def name_of_test(test: object, values: int, line: int) -> str:
    """The core's name for a test of `selectattr` or `rejectattr`."""
    if not isinstance(test, str):
        raise InputError("the test must be a name in quotes; write selectattr('size', 'gt', 2)", line)
    if test not in (known := [*_COMPARISONS, *_PREDICATES]):
        raise InputError(f"{quoted(test)} is not a test of the subset; {suggestion(test, known)}", line)
    if values != (test in _COMPARISONS):
        fix = "remove the value after it" if values else "add the value to compare with"
        raise InputError(f"the arguments do not fit the test {quoted(test)}; {fix}", line)
    return _COMPARISONS.get(test, test)


def check_literals(name: str, subject: object, arguments: list[object], line: int) -> None:
    """Refuse now what would fail on every submission."""
    method = arguments[1] if name == "round" and arguments[1:] else None
    if isinstance(method, str) and method not in ("common", "ceil", "floor"):
        raise InputError(f"{quoted(method)} is no way to round; use 'ceil', 'floor' or 'common'", line)
    if name == "format" and isinstance(subject, str):
        rest, count = re.subn(r"%0?\d{0,2}(?:[sdxX]|(?:\.\d\d?)?f)", "", subject.replace("%%", ""))
        if "%" in rest:
            raise InputError(
                f"{quoted(subject)} is outside the subset; use %s, %02d, %.2f, %x, %X and %%", line
            )
        if count != len(arguments):
            raise InputError(f"{quoted(subject)} takes {count} values; give 'format' as many", line)


# The operations in the subset of Jinja, and the error for a node outside it.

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
