"""The fields for what goes into the path, the query and the headers."""

import re
from dataclasses import replace
from urllib.parse import quote

from mkdocs_webmcp.forms.derived.api_field import ApiField
from mkdocs_webmcp.forms.derived.fields import Position, field_of, show_example
from mkdocs_webmcp.forms.derived.names import Names, variable_of
from mkdocs_webmcp.forms.diagnostics import quoted
from mkdocs_webmcp.forms.openapi import media
from mkdocs_webmcp.forms.openapi.media import content_of, is_json
from mkdocs_webmcp.forms.openapi.operations import Operation, Unsendable
from mkdocs_webmcp.forms.openapi.security import Credentials, can_set_header
from mkdocs_webmcp.forms.schema.nodes import Node
from mkdocs_webmcp.forms.schema.shapes import shape_of

# OpenAPI 3.2 can describe a whole query as one parameter, `in: querystring`.

_OF_THE_WHOLE = (
    *("oneOf", "anyOf", "not", "if", "enum", "const", "minProperties", "maxProperties"),
    *("dependentRequired", "dependentSchemas", "patternProperties"),
)
"""Keywords that no single parameter can carry."""


def without_querystring(parameters: list[Node]) -> list[Node]:
    """Puts an ordinary query parameter for each property of a `querystring` in its place."""
    whole = [one for one in parameters if one["in"].text == "querystring"]
    others = [one for one in parameters if one["in"].text != "querystring"]
    return others + (_query_parameters(whole[-1]) if whole else [])


def _query_parameters(parameter: Node) -> list[Node]:
    media_type, holder = next(iter(media.content_of(parameter).items()), ("", parameter))
    media.check_body(media_type, holder)
    shape = shape_of(holder["schema"])
    is_plain = (
        media.essence(media_type) == media.FORM
        and shape.properties
        and all(len(schemas) == 1 for schemas in shape.properties.values())
        and set(shape.required) <= set(shape.properties)
        and not shape.branches
        and not any(map(shape.all, _OF_THE_WHOLE))
    )
    if not is_plain:
        raise Unsendable(
            parameter,
            f"a form can send a 'querystring' only as {media.FORM}, with a plain list of 'properties'",
            "describe it so, or leave the operation out of the site",
        )
    return [
        _query_parameter(name, schema, holder["encoding"][name], is_required=name in shape.required)
        for name, [schema] in shape.properties.items()
    ]


def _query_parameter(name: str, schema: Node, encoding: Node, *, is_required: bool) -> Node:
    """It stands at the schema's place, since the schema's references start at that file."""
    style = {key: encoding[key].value for key in ("style", "explode", "allowReserved") if encoding[key]}
    shape = shape_of(schema)
    content_type = encoding["contentType"].text
    # As in a form's body, an object without a style is written as JSON.
    is_object = (shape.item if shape.type == "array" else shape).type == "object"
    is_json = not style and (media.is_json(content_type) if content_type else is_object)
    if is_object and not style and (not is_json or shape.type == "array"):
        raise Unsendable(schema, f"a form cannot write {quoted(name)} into a query")
    described = {"schema": schema.value}
    keys = {"content": {"application/json": described}} if is_json else described | style
    return replace(schema, value={"name": name, "in": "query", "required": is_required, **keys})


# The fields for what goes into the path, the query and the headers.

STYLES = {
    "path": ("simple", "label", "matrix"),
    "query": ("form", "spaceDelimited", "pipeDelimited", "deepObject"),
    "header": ("simple",),
}

_PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
# OpenAPI says to ignore the first two, and a browser sends the others by itself.
_NOT_ASKED = re.compile(
    r"accept|content-type|accept-(charset|encoding)|connection|content-length|host|origin|referer|user-agent",
    re.I,
)


def parameters_of(operation: Operation) -> dict[tuple[str, str], Node]:
    """By place and name. Those of the path come first, in its order."""
    declared = {}
    for parameter in without_querystring(operation.parameters):
        place, name = parameter["in"].text, parameter["name"].text.strip()
        if not name or place not in (*STYLES, "cookie"):
            raise parameter.error("a parameter needs a 'name', and 'in' with path, query, header or cookie")
        declared[place, name.lower() if place == "header" else name] = parameter
    in_path = {
        ("path", name): declared.get(("path", name), replace(operation.node, value={"name": name}))
        for name in _PLACEHOLDER.findall(operation.path.partition("#")[0])
    }
    return in_path | {key: one for key, one in declared.items() if key[0] != "path"}


def parameter_fields(
    parameters: dict[tuple[str, str], Node], credentials: Credentials, names: Names, position: Position
) -> list[ApiField]:
    fields = []
    for (place, key), parameter in parameters.items():
        name = key if place == "path" else parameter["name"].text.strip()
        if (place, key) in credentials.places or (place == "header" and _NOT_ASKED.fullmatch(name)):
            continue
        if place == "cookie" or (place == "header" and not can_set_header(name)):
            if parameter["required"].is_true:
                what = f"the {place} {quoted(name)}"
                reason = f"the operation needs {what}, which a page cannot set"
                raise Unsendable(parameter, reason, "leave it out of the site")
            continue
        field = _field(parameter, place, name, position)
        if (place, key) in credentials.known:
            field = replace(
                field,
                keys={"private": True, "required": field.keys.get("required"), "type": "password"},
                remarks=[],
                judged=None,
                schema=None,
                members=[],
                item=None,
            )
        field.name = names.take(f"{name}_{place}" if name in names else name, for_template=place == "path")
        fields.append(field)
    return fields


def _field(parameter: Node, place: str, name: str, position: Position) -> ApiField:
    media_type, holder = next(iter(content_of(parameter).items()), ("", parameter))
    is_required = place == "path" or parameter["required"].is_true
    shape = shape_of(holder["schema"])
    # Only JSON has a null. Even there, a required parameter that is not set must not be sent as one.
    takes_null, shape.is_nullable = shape.is_nullable and is_json(media_type), False
    position = replace(
        position, is_typed=is_json(media_type), in_header=place == "header", in_path=place == "path"
    )
    field = field_of(name, shape, is_required, position)
    if field.judged and field.judged.types and takes_null:
        field.judged = replace(field.judged, types=tuple(sorted({*field.judged.types, "null"})))
    field.schema = position.dialect.add(holder["schema"])
    if field.judged and place == "query" and parameter["allowEmptyValue"].is_true:
        field.judged, field.schema = (
            replace(field.judged, empty=True),
            {"anyOf": [field.schema, {"const": ""}]},
        )
    field.node, field.description = parameter, parameter["description"].text or field.description
    field.send |= {"in": place} | ({"style": "json"} if is_json(media_type) else style_of(parameter, place))
    if parameter["deprecated"].is_true and "Deprecated." not in field.remarks:
        field.remarks.insert(0, "Deprecated.")
    if holder["example"]:
        field.example = holder["example"].value
        show_example(field)
    if is_required and len(field.keys.get("options", ())) == 1:
        field.keys["default"] = field.keys["options"][0]
    return field


def style_of(holder: Node, place: str) -> dict[str, object]:
    """The keys of `send` that a parameter or an Encoding Object states."""
    send: dict[str, object] = {}
    if style := holder["style"].text:
        if style not in STYLES[place]:
            fix = f"use one of: {', '.join(STYLES[place])}"
            raise holder["style"].error(f"{quoted(style)} is not a style for the {place}; {fix}")
        send["style"] = style
    if holder["explode"]:
        send["explode"] = holder["explode"].is_true
    return send | ({"allow_reserved": True} if holder["allowReserved"].is_true and place == "query" else {})


def path_template(path: str, fields: list[ApiField]) -> str:
    variables = {one.sent_as: variable_of(one.name) for one in fields if one.send.get("in") == "path"}
    # Some files tell two operations on one path apart by a fragment.
    parts = _PLACEHOLDER.split("/" + path.partition("#")[0].removeprefix("/"))
    return "".join(
        f"{{{{ {variables[part]} }}}}" if at % 2 else quote(part, safe="%/:?@!$&'()*+,;=", errors="replace")
        for at, part in enumerate(parts)
    )
