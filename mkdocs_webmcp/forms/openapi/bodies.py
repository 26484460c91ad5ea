"""The fields for a request's body."""

import dataclasses
from dataclasses import dataclass, replace
from typing import Any

from mkdocs_webmcp.forms.derived.api_field import ApiField
from mkdocs_webmcp.forms.derived.fields import (
    MAX_FIELDS,
    Position,
    as_json_field,
    field_of,
    has_members,
    rest_field,
    show_example,
    writable_properties,
)
from mkdocs_webmcp.forms.derived.judging import judged_of, without_limits_on
from mkdocs_webmcp.forms.derived.names import Names
from mkdocs_webmcp.forms.diagnostics import InputError, quoted
from mkdocs_webmcp.forms.openapi import media
from mkdocs_webmcp.forms.openapi.operations import Operation, Unsendable
from mkdocs_webmcp.forms.openapi.parameters import style_of
from mkdocs_webmcp.forms.openapi.sample_texts import xml_of
from mkdocs_webmcp.forms.openapi.samples import sample_of
from mkdocs_webmcp.forms.schema.nodes import Node
from mkdocs_webmcp.forms.schema.shapes import SCALARS, Shape, only_properties, shape_of
from mkdocs_webmcp.wording import suggestion


@dataclass(frozen=True)
class Body:
    fields: list[ApiField] = dataclasses.field(default_factory=list)
    fetch: dict[str, Any] = dataclasses.field(default_factory=dict)
    content_type: str = ""
    """The Content-Type header, if the encoding does not imply it."""
    media: Node | None = None
    """Its Media Type Object."""
    example: Any = None
    """The example in the body's schema."""
    schema: Any = None
    """If its properties are top-level fields: what judges them together."""
    shape: Shape | None = None
    """If its properties are top-level fields: what says whether it may have more."""
    is_empty_schema_a_file: bool = False
    """OpenAPI 3.1 describes a file in a multipart body by a schema that says nothing."""

    @property
    def is_whole(self) -> bool:
        """Whether one field holds all of it."""
        return "body" in self.fetch


@dataclass(frozen=True)
class BodyChoice:
    """What the block says of the body."""

    media_type: str | None = None
    is_whole: bool = False


class BodyChoiceError(InputError):
    """`key` is the key under `openapi` that does not fit the operation."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


def body_of(operation: Operation, names: Names, position: Position, choice: BodyChoice) -> Body:
    body = _unjudged_body(operation, names, position, choice)
    if not body.media or not (body.shape or body.fields[0].judged):
        return body
    schema = position.dialect.add(body.media["schema"])
    properties = body.fields[0].members if body.is_whole else body.fields
    not_json = [one.sent_as for one in properties if not (one.judged or one.is_rest)]
    schema = without_limits_on(not_json, schema, position.dialect.definitions)
    if body.is_whole:
        return replace(body, fields=[replace(body.fields[0], schema=schema)])
    return replace(body, schema=schema)


def _unjudged_body(operation: Operation, names: Names, position: Position, choice: BodyChoice) -> Body:
    request = operation.node["requestBody"].resolved()
    content = media.content_of(request)
    if content and operation.method in ("get", "head") and request["required"].is_true:
        problem = f"the operation needs a body, which a browser cannot send with {operation.method.upper()}"
        raise Unsendable(request, problem, "leave it out of the site")
    if not content or operation.method in ("get", "head"):
        return _no_body(choice)
    media_type = _media_type(content, choice.media_type)
    holder = content[media_type]
    media.check_body(media_type, holder)
    shape = shape_of(holder["schema"])
    encoding = _encoding_of(media_type, shape)
    position = replace(position, in_body=True, is_typed=encoding == "json")
    is_implied = encoding in ("form", "multipart") or media_type == "application/json"
    content_type = media_type if media.is_header_value(media_type) and not is_implied else ""
    body = Body([], {"encoding": encoding}, content_type, holder, shape.first("example"))
    body = replace(body, is_empty_schema_a_file=not operation.root["openapi"].text.startswith("3.0"))
    if encoding == "raw":
        field = _raw(media_type, shape, request)
        if media.is_xml(media_type):
            field.example = xml_of(sample_of(holder, without="readOnly")) or field.example
        return _as_single_field(body, field, request, names)
    if encoding != "json":
        shape = _with_all_branches(shape)
    properties = writable_properties(shape) if has_members(shape) else {}
    if choice.is_whole:
        if encoding == "multipart" and any(map(_holds_files, properties.values())):
            raise BodyChoiceError("whole_body", "JSON cannot hold the body's files; remove 'whole_body'")
        field = field_of("body", shape, request["required"].is_true, replace(position, is_typed=True))
        if encoding == "json" or field.type in ("object", "json"):
            example = sample_of(holder, without="readOnly").value
            return _as_single_field(body, as_json_field(field, shape, example), request, names)
    if has_members(shape) and len(properties) <= MAX_FIELDS // 2:
        return _of_properties(body, properties, shape, request, names, position)
    field = field_of("body", shape, request["required"].is_true, replace(position, is_typed=True))
    if encoding != "json" and field.type != "json":
        if encoding == "multipart":
            raise Unsendable(
                holder, "a multipart body needs a name for each part", "give its schema 'properties'"
            )
        body = replace(body, fetch={"encoding": "raw"}, content_type=media.FORM)
        field = _raw("text/plain", shape, request)
    return _as_single_field(body, field, request, names)


def _no_body(choice: BodyChoice) -> Body:
    if choice != BodyChoice():
        key = "media_type" if choice.media_type else "whole_body"
        raise BodyChoiceError(key, f"the operation sends no body; remove '{key}'")
    return Body()


def _media_type(content: dict[str, Node], wanted: str | None) -> str:
    fitting = [name for name in content if not wanted or media.essence(name) == media.essence(wanted)]
    if not fitting:
        fix = suggestion(wanted or "", content)
        raise BodyChoiceError("media_type", f"{quoted(wanted or '')} is not a type of the body; {fix}")
    return min(fitting, key=lambda name: _rank(name, content[name]))


def _rank(media_type: str, holder: Node) -> tuple[int, bool]:
    """Orders media types, lowest first: multipart with files, JSON, form data, other multipart, the rest."""
    essence = media.essence(media_type)
    if essence == media.MULTIPART:
        properties = shape_of(holder["schema"]).properties.values()
        return 0 if any(_holds_files(shape_of(*nodes)) for nodes in properties) else 3, False
    return 1 if media.is_json(essence) else 2 if essence == media.FORM else 4, essence != "application/json"


def _encoding_of(media_type: str, shape: Shape) -> str:
    essence = media.essence(media_type)
    if essence.startswith("multipart/") and essence != media.MULTIPART and has_members(shape):
        problem = f"a browser cannot put together a body of the type {quoted(essence)}"
        raise Unsendable(shape.node, problem)
    if media.is_json(essence) or (essence in ("*/*", "application/*") and shape.type in ("object", "array")):
        return "raw" if shape.is_binary else "json"
    return {media.FORM: "form", media.MULTIPART: "multipart"}.get(essence, "raw")


def _with_all_branches(shape: Shape) -> Shape:
    """Merges the properties of all `oneOf` branches, since a form-encoded body cannot be entered as JSON."""
    if not shape.branches:
        return shape
    branches = [shape_of(branch) for branch in shape.branches]
    # A property is optional in the form, whichever branches require it.
    optional = [
        [replace(part, value=_without_required(part.value)) for part in one.parts] for one in branches
    ]
    alternatives = [Shape(shape.node, shape.parts + parts) for parts in optional]
    parts = shape.parts + only_properties(branches)
    return replace(shape, parts=parts, branches=[], types={"object"}, alternatives=alternatives)


def _without_required(schema: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in schema.items() if key != "required"}


def _holds_files(shape: Shape) -> bool:
    return (shape.item if shape.type == "array" else shape).is_binary


def _raw(media_type: str, shape: Shape, request: Node) -> ApiField:
    is_text = media.is_text(media_type) and shape.text("format") != "binary"
    keys = {"type": "textarea" if is_text else "file", "required": request["required"].is_true}
    field = ApiField(shape.node, keys, description=shape.text("description"), example=shape.first("example"))
    if is_text and shape.type == "string" and not shape.is_binary:
        field.judged = judged_of(shape, field.type, is_typed=False)
    if media.is_header_value(media_type):
        field.remarks.append(f"Sent as {media.essence(media_type)}.")
    return field


def _as_single_field(body: Body, field: ApiField, request: Node, names: Names) -> Body:
    field.name = field.sent_as = names.take("request_body" if "body" in names else "body")
    field.description = request["description"].text or field.description
    field.keys.pop("width", None)
    if field.type == "json" and body.media and body.media["example"]:
        field.example = body.media["example"].value
        show_example(field)
    return replace(body, fields=[field], fetch=body.fetch | {"body": field.name})


def _of_properties(
    body: Body, properties: dict[str, Shape], shape: Shape, request: Node, names: Names, position: Position
) -> Body:
    required = shape.required
    position = replace(position, around=(shape.identity,))
    fields = [_property(body, name, one, name in required, position) for name, one in properties.items()]
    # An optional body with required properties needs an object field, which may be left empty as a whole.
    is_all_or_nothing = not request["required"].is_true and any(name in required for name in properties)
    may_be_absent = is_all_or_nothing and (shape.is_nullable or bool(request["required"]))
    if (may_be_absent or any(name in names for name in properties)) and not any(
        one.type in ("file", "password") for one in fields
    ):
        inner = Names()
        members = [replace(one, name=inner.take(one.name)) for one in fields]
        keys = {"type": "object", "required": request["required"].is_true}
        field = ApiField(shape.node, keys, members=members + rest_field(shape, inner, members))
        field.judged = judged_of(shape, field.type, is_typed=position.is_typed)
        return _as_single_field(body, field, request, names)
    for field in fields:
        field.name = names.take(f"body_{field.name}" if field.name in names else field.name)
        field.send["in"] = "body"
        if field.keys.get("required") and len(field.keys.get("options", ())) == 1:
            field.keys["default"] = field.keys["options"][0]
    return replace(body, fields=fields, shape=shape)


def rest_of(body: Body, names: Names) -> list[ApiField]:
    """The top-level field for the body's other properties, if it may have some."""
    fields = rest_field(body.shape, names, body.fields) if body.shape else []
    return [replace(one, send={"in": "body"}) for one in fields]


def _property(body: Body, name: str, shape: Shape, is_required: bool, position: Position) -> ApiField:
    encoding = body.fetch["encoding"]
    if encoding == "json" or not body.media:
        return field_of(name, shape, is_required, position)
    stated = body.media["encoding"][name]
    content_type, style = stated["contentType"].text, style_of(stated, "query")
    part = shape.item if shape.type == "array" else shape
    is_stated_as_text = style or media.is_json(content_type) or media.essence(content_type) == "text/plain"
    is_bare_file = body.is_empty_schema_a_file and part.is_anything and not is_stated_as_text
    if encoding == "multipart" and (part.is_binary or is_bare_file):
        keys = {"type": "file", "required": is_required, "multiple": shape.type == "array"}
        field = ApiField(shape.node, keys, name, name, description=shape.text("description"))
        field.keys["attributes"] = (
            {"accept": content_type} if content_type not in ("", "application/octet-stream") else None
        )
        return field
    if media.is_xml(content_type) and not style and part.type not in SCALARS:
        return _xml_part(name, shape, is_required, content_type if encoding == "multipart" else "")
    is_object = part.type == "object"
    is_json = not style and (media.is_json(content_type) or is_object)
    field = field_of(name, shape, is_required, replace(position, is_typed=is_json))
    field.send |= style
    if is_json and encoding == "form":
        field.send["style"] = "json"
    elif encoding == "multipart" and media.is_header_value(content_type):
        field.send["content_type"] = content_type
    elif encoding == "form" and is_object:
        field.send.setdefault("style", "form")
    return field


def _xml_part(name: str, shape: Shape, is_required: bool, content_type: str) -> ApiField:
    """It is entered as XML, like a whole body of that type, so no schema can judge it."""
    field = ApiField(shape.node, {"type": "textarea"}, name, name, description=shape.text("description"))
    if shape.type == "array":
        field.item = ApiField(shape.node, field.keys)
        field.keys = {"type": "list"}
        field.send |= {} if is_required else {"if_empty": "omit"}
    field.keys["required"] = is_required
    field.remarks.append("As XML.")
    field.send |= {"content_type": content_type} if media.is_header_value(content_type) else {}
    return field
