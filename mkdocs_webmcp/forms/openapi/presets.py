"""A file's examples, as the buttons that fill in the form."""

from contextlib import suppress
from typing import Any

from mkdocs_webmcp.forms.derived import prose
from mkdocs_webmcp.forms.derived.api_field import ApiField
from mkdocs_webmcp.forms.openapi import media
from mkdocs_webmcp.forms.openapi.bodies import Body
from mkdocs_webmcp.forms.schema.loading import Numeral
from mkdocs_webmcp.forms.schema.nodes import Node, SchemaError, text_of
from mkdocs_webmcp.forms.schema.values import as_json, digits, is_secret, json_text

_MAX_PRESETS = 8
_MAX_CHARACTERS = 10_000


def presets_of(parameters: list[ApiField], body: Body) -> list[dict[str, Any]]:
    """Makes one preset of all examples that share a name. `usable_presets` later drops invalid values."""
    usual = _arguments(parameters, {one.name: _example(one) for one in parameters}, by_name=True)
    of_schema = _of_body(body, body.example) or _arguments(body.fields, _examples(body.fields))
    stated = _of_body(body, body.media["example"].value) if body.media else {}
    labels: dict[str, str] = {}
    named: dict[str, dict[str, Any]] = {}
    for key, (label, value) in _named(body.media, body.fetch.get("encoding", "")).items():
        labels[key], named[key] = label, _of_body(body, value)
    first_body = stated or next(iter(named.values()), of_schema)
    is_body_named = bool(named)
    for field in parameters:
        for at, (key, (label, value)) in enumerate(_named(field.node).items()):
            argument = _arguments([field], {field.name: value}, by_name=True)
            if at == 0 and (is_body_named or field.keys.get("required")):
                usual |= argument
            labels.setdefault(key, label)
            named[key] = named.get(key, first_body) | argument
    presets = [(labels[key], usual | arguments) for key, arguments in named.items() if arguments]
    distinct: dict[str, dict[str, Any]] = {}
    for label, arguments in presets or [("Example", usual | first_body)]:
        if arguments and len(text := json_text(arguments)) <= _MAX_CHARACTERS:
            distinct.setdefault(text, {"label": label, "args": arguments})
    return list(distinct.values())[:_MAX_PRESETS]


def _named(holder: Node | None, encoding: str = "") -> dict[str, tuple[str, Any]]:
    found = {}
    examples = holder["examples"] if holder else None
    for key, node in examples.entries().items() if examples and isinstance(examples.value, dict) else ():
        with suppress(SchemaError):  # A broken example only loses its button.
            example = node.resolved()
            label = prose.line(example["summary"].text) or prose.line(text_of(key)) or "Example"
            found[key] = prose.shortened(label, 60), media.example_value(example, encoding)
    return found


def _example(field: ApiField) -> Any:
    if field.example is not None:
        return field.example
    if field.item:
        return None if (row := _example(field.item)) is None else [row]
    examples = _examples(field.members)
    is_whole = all(one.sent_as in examples or not one.keys.get("required") for one in field.members)
    return examples if examples and is_whole else None


def _examples(fields: list[ApiField]) -> dict[str, Any]:
    return {one.sent_as: example for one in fields if (example := _example(one)) is not None}


def _of_body(body: Body, value: Any) -> dict[str, Any]:
    if value is None:
        return {}
    return _arguments(body.fields, {body.fields[0].sent_as: value} if body.is_whole else value)


def _arguments(fields: list[ApiField], values: Any, *, by_name: bool = False) -> dict[str, Any]:
    """The keys that have no field stand under the name of the field for the rest."""
    if not isinstance(values, dict):
        return {}
    named = {one.name if by_name else one.sent_as: one for one in fields if not one.is_rest}
    # A parameter without an example has None.
    stated = {key: value for key, value in values.items() if value is not None or not by_name}
    given = {one.name: _argument(one, stated[key]) for key, one in named.items() if key in stated}
    for rest in (one for one in fields if one.is_rest):
        further = {key: one for key, one in values.items() if key not in named and key not in rest.described}
        given[rest.name] = as_json(further) or None
    return {name: value for name, value in given.items() if value is not None}


def _argument(field: ApiField, value: Any) -> Any:
    """None leaves the field out."""
    is_text = field.type in ("text", "textarea", "json", "list")
    if not field.judged and (value is None or isinstance(value, dict)):
        return None
    if field.type in ("password", "file") or (is_text and is_secret(field.sent_as)):
        return None
    if field.type == "json" or value in (None, "", [], {}):
        return as_json(value)
    if field.item:
        rows = (_argument(field.item, row) for row in (value if isinstance(value, list) else [value]))
        return [row for row in rows if row is not None] or None
    if field.members:
        return _arguments(field.members, value) or None
    is_number = isinstance(value, Numeral) and field.type in ("integer", "number")
    return digits(value) if is_number else text_of(value) or None
