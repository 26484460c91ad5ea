"""From a schema to a field, with those within it."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from mkdocs_webmcp.forms.block.block_problems import MAX_NESTING
from mkdocs_webmcp.forms.block.field_types import FIELD_TYPES, MAX_ROWS
from mkdocs_webmcp.forms.derived import prose
from mkdocs_webmcp.forms.derived.api_field import ApiField
from mkdocs_webmcp.forms.derived.judging import judged_of
from mkdocs_webmcp.forms.derived.names import Names
from mkdocs_webmcp.forms.derived.scalars import ONE_ROW, allow_line_breaks, fill_scalar
from mkdocs_webmcp.forms.schema.dialect import Dialect
from mkdocs_webmcp.forms.schema.nodes import Node, text_of
from mkdocs_webmcp.forms.schema.shapes import SCALARS, Shape, either
from mkdocs_webmcp.forms.schema.values import as_json, is_secret, json_text
from mkdocs_webmcp.forms.spec.fields.secrets import is_secret_name

MAX_MEMBERS = 100
"""The most members of one field, at all depths. Deeper levels that do not fit become JSON fields."""
MAX_FIELDS = 500
"""The most fields of one form. Beyond it, each further list or object becomes a JSON field."""
REST_NAME = "more_properties"

_MOST_NAMED = 8
"""Of the properties of a JSON field's object, in its hint."""
_SHORT = frozenset({"text", "email", "url", "password", "date", "integer", "number", "select", "boolean"})


class _TooLargeError(Exception):
    pass


@dataclass
class Budget:
    left: int = MAX_FIELDS


@dataclass(frozen=True)
class Position:
    """Where in a request or a file a value goes, and how much room is left there for nested fields."""

    budget: Budget
    dialect: Dialect
    is_typed: bool = False
    """Whether it is sent as JSON."""
    in_body: bool = False
    in_header: bool = False
    in_path: bool = False
    in_file: bool = False
    """Whether it is a part of a config file, and not of a request."""
    levels: int = MAX_NESTING - 1
    """How many lists and objects may still nest."""
    around: tuple[frozenset[int], ...] = ()


def field_of(name: str, shape: Shape, is_required: bool, position: Position) -> ApiField:
    """Makes a top-level field, nested as deeply as the limits on members allow."""
    for levels in range(position.levels, -1, -1):
        room = Budget(max(min(MAX_MEMBERS, position.budget.left), 2))
        try:
            field = _field(name, shape, is_required, replace(position, budget=room, levels=levels))
            break
        except _TooLargeError:
            continue
    position.budget.left -= field.size
    if field.type == "password" and not position.in_file:
        field.keys["private"] = True
    return field


def as_json_field(field: ApiField, shape: Shape, example: Any) -> ApiField:
    """The same value as one JSON text."""
    keys = {"type": "json", "required": field.keys.get("required"), "attributes": {"rows": "8"}}
    whole = ApiField(shape.node, keys, description=field.description, example=example)
    whole.is_secret = field.is_secret
    whole.judged = judged_of(shape, "json", is_typed=True)
    whole.remarks.append(_json_words(shape))
    return whole


def rest_field(shape: Shape, names: Names, beside: list[ApiField], *, always: bool = False) -> list[ApiField]:
    """The field for the properties that have none among `beside`, if the object allows such."""
    if not (shape.allows_more or always):
        return []
    name = names.take(REST_NAME)
    while any(name == one.sent_as for one in beside):
        name = names.take(REST_NAME)
    return [
        ApiField(
            shape.node, {"type": "json"}, name, name, is_rest=True, described=frozenset(shape.properties)
        )
    ]


def writable_properties(shape: Shape) -> dict[str, Shape]:
    if shape.alternatives:
        of_each = [writable_properties(one) for one in shape.alternatives]
        names = dict.fromkeys([*shape.properties, *(name for some in of_each for name in some)])
        found = {name: [some[name] for some in of_each if name in some] for name in names}
        return {name: either(shapes) for name, shapes in found.items() if shapes}
    schemas = shape.properties
    for name in filter(None, shape.required):  # It may be required without being described.
        schemas.setdefault(name, [Node(None, shape.node.file, shape.node.keys)])
    shapes = {
        text_of(name): shape.of(*nodes) for name, nodes in schemas.items() if nodes[0].value is not False
    }
    return {name: one for name, one in shapes.items() if not one.has("readOnly")}


def has_members(shape: Shape) -> bool:
    """Whether an object's properties can be fields. `send.as` cannot say an empty or a padded name."""
    names = shape.properties if shape.type == "object" else ()
    return bool(names) and all(name and name == name.strip() for name in names)


def _field(name: str, shape: Shape, is_required: bool, position: Position) -> ApiField:
    position.budget.left -= 1
    if position.budget.left < 0:
        raise _TooLargeError
    field = ApiField(shape.node, name=name, sent_as=name, description=shape.text("description"))
    examples = shape.first("examples")
    field.example = examples[0] if isinstance(examples, list) and examples else shape.first("example")
    if shape.has("deprecated"):
        field.remarks.append("Deprecated.")
    _fill(field, shape, position)
    if shape.text("format") == "password" or is_secret_name(name):
        _mark_secret(field)
    if field.type == "text" and is_password(name, shape):
        field.keys |= {"type": "password", "attributes": None}
    elif not position.in_header:
        allow_line_breaks(field, shape, in_body=position.in_body)
    judged = judged_of(shape, field.type, is_typed=position.is_typed)
    field.judged = replace(judged, empty=False) if position.in_path else judged
    _mark_required(field, shape, is_required, position)
    if field.type != "password" and not is_secret(name):
        _show_samples(field, shape, position)
    if (field.type in _SHORT or field.keys.get("attributes") == ONE_ROW) and len(field.description) < 200:
        field.keys["width"] = "half"
    return field


def is_password(name: str, shape: Shape) -> bool:
    """Other secrets are not typed blind, since a key may have several lines."""
    return shape.text("format") == "password" or name.lower() == "password"


def _mark_secret(field: ApiField) -> None:
    """Marks what is typed in it. A choice, as in `has_password`, gives nothing away."""
    if parts := [field.item] if field.item else field.members:
        for part in parts:
            _mark_secret(part)
    else:
        field.is_secret = FIELD_TYPES[field.type].kind in ("text", "number", "json")


def _fill(field: ApiField, shape: Shape, position: Position) -> None:
    may_nest = position.levels > 0 and shape.identity not in position.around
    inner = replace(position, levels=position.levels - 1, around=(*position.around, shape.identity))
    if shape.type in SCALARS or (not position.is_typed and _is_scalar(shape)):
        fill_scalar(field, shape, is_typed=position.is_typed)
    elif may_nest and has_members(shape) and (properties := writable_properties(shape)):
        _fill_object(field, shape, properties, inner)
    elif not (may_nest and shape.type == "array" and _fill_list(field, shape, inner)):
        field.keys |= {"type": "json", "attributes": {"rows": "2"}}
        field.remarks.append(_json_words(shape))


def _fill_object(field: ApiField, shape: Shape, properties: dict[str, Shape], position: Position) -> None:
    field.keys["type"], names, required = "object", Names(), shape.required
    for key, member in properties.items():
        # A call passes a file's keys as they are, so one that no field can be named is a further key.
        if (name := names.take(key)) == key or not position.in_file:
            field.members.append(replace(_field(key, member, key in required, position), name=name))
    # As at a file's top level, the schema then says what is wrong with an unknown key.
    field.members += rest_field(shape, names, field.members, always=position.in_file)


def _is_scalar(shape: Shape) -> bool:
    """Outside JSON, a value of several simple types, or of any, is just text."""
    types = {shape.of(branch).type for branch in shape.branches} or shape.types or {shape.type or "string"}
    return types <= SCALARS


def _json_words(shape: Shape) -> str:
    if shape.choices:
        return prose.shortened(f"As JSON, one of {prose.line(json_text(as_json(shape.choices)))[1:-1]}.", 200)

    def words(*shapes: Shape) -> str:
        """Of a value that fits all of them."""
        required = {name for one in shapes for name in one.required}
        properties = {name: nodes for one in shapes for name, nodes in one.properties.items()}
        members = [
            _member_words(name, shape.of(*nodes), name in required)
            for name, nodes in islice(properties.items(), _MOST_NAMED)
        ]
        listed = ", ".join(members) + (", …" if len(properties) > _MOST_NAMED else "")
        last = shapes[-1]
        return (
            f"object with {listed}"
            if members
            else last.type or " or ".join(sorted(last.types or ["any value"]))
        )

    kinds = dict.fromkeys(words(shape, shape.of(branch)) for branch in shape.branches[:6]) or [words(shape)]
    return prose.shortened(f"JSON: {'; or '.join(kinds)}.", 600)


def _member_words(name: str, shape: Shape, is_required: bool) -> str:
    """A union's branches are often told apart by a constant, so a few options are given."""
    options = sorted(json_text(as_json(one)) for one in shape.choices or ())
    facts = [" or ".join(options) if 0 < len(options) <= 4 else shape.type, "required" * is_required]
    stated = ", ".join(filter(None, facts))
    return prose.line(f"{name} ({stated})" if stated else name)


def _fill_list(field: ApiField, shape: Shape, position: Position) -> bool:
    item = _field(field.sent_as, shape.item, True, replace(position, in_body=False))
    fewest = max(shape.numbers("minItems"), default=0)
    most = min(shape.numbers("maxItems"), default=MAX_ROWS)
    if item.type == "json" or fewest > MAX_ROWS:
        return False
    item.keys.pop("width", None)
    field.item = replace(item, name="item", sent_as="item")
    field.description = field.description or item.description * bool(item.members)
    field.keys |= {"type": "list"} | ({"min": str(int(fewest))} if fewest >= 1 else {})
    field.keys |= {"max": str(int(most))} if 0 <= most < MAX_ROWS else {}
    if shape.has("uniqueItems"):
        field.remarks.append("No two may be the same.")
    return True


def _mark_required(field: ApiField, shape: Shape, is_required: bool, position: Position) -> None:
    may_be_empty = field.type == "list" and position.is_typed and "min" not in field.keys
    may_be_null = shape.is_nullable and position.is_typed and not may_be_empty and not position.in_file
    if is_required and may_be_null:
        field.send["if_empty"] = "null"
    elif not is_required and field.type == "list":
        field.send["if_empty"] = "omit"
    if (is_needed := is_required and not may_be_null and not may_be_empty) or "min" in field.keys:
        field.keys["required"] = is_needed


def _show_samples(field: ApiField, shape: Shape, position: Position) -> None:
    default = shape.first("default")
    if default not in (None, "", [], {}) and not field.members and len(text := _shown(default)) <= 80:
        subject = "The default" if position.in_file else "The server's default"
        field.remarks.append(f"{subject} is {text}.")
    if field.example is not None:
        show_example(field)


def show_example(field: ApiField) -> None:
    takes_one = "placeholder" in FIELD_TYPES[field.type].keys and field.type not in ("select", "boolean")
    if takes_one and field.type != "password" and not is_secret(field.sent_as):
        text = (
            prose.line(json_text(as_json(field.example))) if field.type == "json" else _shown(field.example)
        )
        # Without "e.g.", the placeholder would look like a default.
        field.keys["placeholder"] = f"e.g. {text}" if 0 < len(text) <= 200 else None


def _shown(value: Any) -> str:
    return prose.line(text_of(value) or json_text(as_json(value)))
