"""Expressions that are valid Jinja, but cannot mean what their author thinks."""

import re
from collections.abc import Callable, Sequence

from jinja2 import nodes

from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.diagnostics import quoted
from mkdocs_webmcp.wording import suggestion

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


# Comparisons that can only come out one way, because of what a field's values are.

FieldOf = Callable[[nodes.Node], Field | None]


def never_true(node: nodes.Node, field_of: FieldOf) -> str | None:
    match node:
        case nodes.Compare(expr=left, ops=[nodes.Operand(op="eq" | "ne", expr=right)]):
            return _never_is(field_of(left), [right]) or _never_is(field_of(right), [left])
        case nodes.Compare(expr=left, ops=[nodes.Operand(op="in" | "notin", expr=right)]):
            if (several := field_of(right)) and several.takes_several and isinstance(left, nodes.Const):
                return _as_option(several, left.value)
            return _never_is(field_of(left), _members(right))
        case nodes.Getitem(node=nodes.Dict() as mapping, arg=key):
            # A key that is no option is harmless, so only a key of the wrong type is reported.
            return _never_is(field_of(key), [one for one in _members(mapping) if _is_number(one)])
    return None


def _members(node: nodes.Node) -> list[nodes.Node]:
    if isinstance(node, nodes.Dict):
        return [pair.key for pair in node.items]
    return list(node.items) if isinstance(node, nodes.List | nodes.Tuple) else []


def _is_number(node: nodes.Node) -> bool:
    return (
        isinstance(node, nodes.Const) and isinstance(node.value, int | float) and type(node.value) is not bool
    )


def _never_is(field: Field | None, candidates: list[nodes.Node]) -> str | None:
    values = (one.value for one in candidates if isinstance(one, nodes.Const))
    return (
        next(filter(None, (_misfit(field, value) for value in values)), None)
        if field and field.name != "reply"
        else None
    )


def _misfit(field: Field, value: object) -> str | None:
    start = f"{quoted(field.name)} is never {value!r}"
    if field.takes_several:
        return f"{start}, since it is a list; write {value!r} in {field.name}"
    if field.kind == "json":
        return None
    if field.is_nested:
        return (
            f"{start}, since it is {'a list' if field.kind == 'list' else 'a mapping'}; compare a part of it"
        )
    if field.kind in ("boolean", "truth"):
        is_bad = value is None or isinstance(value, str)
        return (
            f"{start}, since it is true or false; write the name alone, or 'not' before it"
            if is_bad
            else None
        )
    if value is None or value == "":
        return f"{start}, since an empty field is undefined; write 'is not defined'"
    if field.kind == "number":
        return f"{start}, since it is a number; remove the quotes" if isinstance(value, str) else None
    if field.options:
        return _as_option(field, value)
    return None if isinstance(value, str) else f"{start}, since it is text; put the value in quotes"


def _as_option(field: Field, value: object) -> str | None:
    values = [option.value for option in field.options or ()]
    if not isinstance(value, str):
        return f"{value!r} is no option of {quoted(field.name)}, whose options are text; put it in quotes"
    if values and value not in values:
        return f"{quoted(value)} is no option of {quoted(field.name)}; {suggestion(value, values)}"
    return None
