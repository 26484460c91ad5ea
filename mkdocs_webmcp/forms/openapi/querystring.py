"""OpenAPI 3.2 can describe a whole query as one parameter, `in: querystring`."""

from dataclasses import replace

from mkdocs_webmcp.forms.openapi import media
from mkdocs_webmcp.forms.openapi.nodes import Node
from mkdocs_webmcp.forms.openapi.shapes import shape_of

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
        raise parameter.error(
            f"a form can send a 'querystring' only as {media.FORM}, with a plain list of 'properties'; "
            "describe it so, or leave the operation out of the site"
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
        raise schema.error("a form cannot write this into a query; leave the operation out of the site")
    described = {"schema": schema.value}
    keys = {"content": {"application/json": described}} if is_json else described | style
    return replace(schema, value={"name": name, "in": "query", "required": is_required, **keys})
