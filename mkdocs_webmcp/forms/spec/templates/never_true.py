"""Comparisons that can only come out one way, because of what a field's values are."""

from collections.abc import Callable

from jinja2 import nodes

from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.diagnostics import quoted
from mkdocs_webmcp.wording import suggestion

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
