"""What a field is to its API: its real name, its type and its place in the request."""

from collections.abc import Iterable, Sequence
from typing import Any

from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.block.model.derived import Judged
from mkdocs_webmcp.forms.spec.plan import Plan
from mkdocs_webmcp.forms.spec.requests.sending import wire_name

_Spec = dict[str, Any]

_EVERY_SCALAR = frozenset({"string", "number", "boolean"})
_TYPE_BY_KIND = {
    "number": "number",
    "boolean": "boolean",
    "truth": "boolean",
    "choices": "array of string",
    "list": "array",
    "object": "object",
    "json": "any",
}


def add_facts(specs: Sequence[_Spec], fields: Iterable[Field], plan: Plan) -> None:
    """Gives `facts` to the specs of an operation's fields, and of those within them."""
    for spec, field in _pairs(specs, fields):
        # A whole body has no name on the wire.
        is_named = field.name != plan.settings.get("whole")
        _add(spec, field, wire_name(field) if is_named else None, plan.places.get(field.name))


def _add(spec: _Spec, field: Field, name: str | None, place: str | None = None) -> None:
    is_server_or_credential = field.private and not field.judged and field.kind != "file"
    if is_server_or_credential or field.is_rest:
        return
    facts = {"name": name, "type": _type_of(field), "place": place}
    spec["facts"] = {key: value for key, value in facts.items() if value}
    if field.of and field.is_nested:
        _add(spec["of"], field.of, None)
        return
    for inner, member in _pairs(spec.get("of", spec).get("fields", ()), field.members):
        _add(inner, member, wire_name(member))


def _pairs(specs: Sequence[_Spec], fields: Iterable[Field]) -> list[tuple[_Spec, Field]]:
    """A disabled field has no spec."""
    by_name = {field.name: field for field in fields}
    return [(spec, by_name[spec["name"]]) for spec in specs]


def _type_of(field: Field) -> str:
    """In OpenAPI's words, as in `integer`, `string or null` or `array of object`."""
    if field.kind == "file":
        return "array of file" if field.multiple else "file"
    own = "integer" if field.type_name == "integer" else _TYPE_BY_KIND.get(field.kind, "string")
    types = _admitted(field.judged, own)
    if field.kind != "json" and set(types) >= _EVERY_SCALAR:  # Its schema names no type.
        return "any"
    if field.kind != "list":
        return " or ".join(types)
    row = _type_of(field.of) if field.of else " or ".join(_admitted(field.row_judged, "object"))
    array = f"array of ({row})" if " or " in row else f"array of {row}"
    return ", or ".join([array, *(name for name in types if name != "array")])


def _admitted(judged: Judged | None, otherwise: str) -> list[str]:
    return sorted(judged.types if judged and judged.types else [otherwise], key=lambda name: name == "null")
