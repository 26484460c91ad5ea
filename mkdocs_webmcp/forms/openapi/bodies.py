"""The fields for a request's body."""

from dataclasses import dataclass, field, replace
from typing import Any

from mkdocs_webmcp.forms.diagnostics import quoted
from mkdocs_webmcp.forms.openapi import media
from mkdocs_webmcp.forms.openapi.drafts import Draft
from mkdocs_webmcp.forms.openapi.fields import (
    MAX_FIELDS,
    Setting,
    draft_of,
    has_members,
    show_example,
    writable_properties,
)
from mkdocs_webmcp.forms.openapi.names import Names
from mkdocs_webmcp.forms.openapi.nodes import Node
from mkdocs_webmcp.forms.openapi.operations import Operation
from mkdocs_webmcp.forms.openapi.parameters import style_of
from mkdocs_webmcp.forms.openapi.shapes import Shape, shape_of


@dataclass(frozen=True)
class Body:
    drafts: list[Draft] = field(default_factory=list)
    fetch: dict[str, Any] = field(default_factory=dict)
    content_type: str = ""
    """Set where the encoding does not imply it."""
    media: Node | None = None
    """Its Media Type Object."""
    example: Any = None
    """That of its schema."""

    @property
    def is_whole(self) -> bool:
        """Whether one field holds all of it."""
        return "body" in self.fetch


def body_of(operation: Operation, names: Names, setting: Setting) -> Body:
    request = operation.node["requestBody"].resolved()
    content = request["content"].entries()
    if content and operation.method in ("get", "head") and request["required"].is_true:
        problem = f"the operation needs a body, which a browser cannot send with {operation.method.upper()}"
        raise request.error(f"{problem}; leave it out of the site")
    if not content or operation.method in ("get", "head"):
        return Body()
    media_type = min(content, key=lambda name: _rank(name, content[name]))
    holder = content[media_type]
    shape = shape_of(holder["schema"])
    encoding = _encoding_of(media_type, shape)
    setting = replace(setting, in_body=True, is_typed=encoding == "json")
    is_implied = encoding in ("form", "multipart") or media_type == "application/json"
    content_type = media_type if media.is_header_value(media_type) and not is_implied else ""
    body = Body([], {"encoding": encoding}, content_type, holder, shape.first("example"))
    if encoding == "raw":
        return _whole(body, _raw(media_type, shape, request), request, names)
    if encoding != "json":
        shape = _with_all_branches(shape)
    properties = writable_properties(shape) if has_members(shape) else {}
    if has_members(shape) and len(properties) <= MAX_FIELDS // 2:
        return _of_properties(body, properties, shape, request, names, setting)
    draft = draft_of("body", shape, request["required"].is_true, replace(setting, is_typed=True))
    if encoding != "json" and draft.type != "json":
        if encoding == "multipart":
            raise holder.error("a multipart body needs a name for each part; give its schema 'properties'")
        body = replace(body, fetch={"encoding": "raw"}, content_type=media.FORM)
        draft = _raw("text/plain", shape, request)
    return _whole(body, draft, request, names)


def _rank(media_type: str, holder: Node) -> tuple[int, bool]:
    """JSON is best, unless only multipart can carry the files."""
    essence = media.essence(media_type)
    if essence == media.MULTIPART:
        properties = shape_of(holder["schema"]).properties.values()
        return 0 if any(_holds_files(shape_of(*nodes)) for nodes in properties) else 3, False
    return 1 if media.is_json(essence) else 2 if essence == media.FORM else 4, essence != "application/json"


def _encoding_of(media_type: str, shape: Shape) -> str:
    essence = media.essence(media_type)
    if essence.startswith("multipart/") and essence != media.MULTIPART and has_members(shape):
        problem = f"a browser cannot put together a body of the type {quoted(essence)}"
        raise shape.node.error(f"{problem}; leave the operation out of the site")
    if media.is_json(essence) or (essence in ("*/*", "application/*") and shape.type in ("object", "array")):
        return "raw" if shape.is_binary else "json"
    return {media.FORM: "form", media.MULTIPART: "multipart"}.get(essence, "raw")


def _with_all_branches(shape: Shape) -> Shape:
    """Pairs cannot be typed as JSON, so the form offers those of every alternative."""
    if not shape.branches:
        return shape
    described = [part for branch in shape.branches for part in shape_of(branch).parts]
    optional = [replace(part, value={"properties": part.value.get("properties")}) for part in described]
    return replace(shape, parts=shape.parts + optional, branches=[], types={"object"})


def _holds_files(shape: Shape) -> bool:
    return (shape.item if shape.type == "array" else shape).is_binary


def _raw(media_type: str, shape: Shape, request: Node) -> Draft:
    is_text = media.is_text(media_type) and shape.text("format") != "binary"
    keys = {"type": "textarea" if is_text else "file", "required": request["required"].is_true}
    draft = Draft(shape.node, keys, description=shape.text("description"), example=shape.first("example"))
    draft.remarks += [f"Sent as {media.essence(media_type)}."] * media.is_header_value(media_type)
    return draft


def _whole(body: Body, draft: Draft, request: Node, names: Names) -> Body:
    draft.name = draft.sent_as = names.take("request_body" if "body" in names else "body")
    draft.description = request["description"].text or draft.description
    draft.keys.pop("width", None)
    if draft.type == "json" and body.media and body.media["example"]:
        draft.example = body.media["example"].value
        show_example(draft)
    return replace(body, drafts=[draft], fetch=body.fetch | {"body": draft.name})


def _of_properties(
    body: Body, properties: dict[str, Shape], shape: Shape, request: Node, names: Names, setting: Setting
) -> Body:
    required = shape.required
    setting = replace(setting, around=(shape.identity,))
    drafts = [_property(body, name, one, name in required, setting) for name, one in properties.items()]
    # Only an object can say "all of these or nothing".
    is_all_or_nothing = not request["required"].is_true and any(name in required for name in properties)
    may_be_absent = is_all_or_nothing and (shape.is_nullable or bool(request["required"]))
    if (may_be_absent or any(name in names for name in properties)) and not any(
        one.type in ("file", "password") for one in drafts
    ):
        inner = Names()
        members = [replace(one, name=inner.take(one.name)) for one in drafts]
        keys = {"type": "object", "required": request["required"].is_true}
        return _whole(body, Draft(shape.node, keys, members=members), request, names)
    for draft in drafts:
        draft.name = names.take(f"body_{draft.name}" if draft.name in names else draft.name)
        draft.send["in"] = "body"
        if draft.keys.get("required") and len(draft.keys.get("options", ())) == 1:
            draft.keys["default"] = draft.keys["options"][0]
    return replace(body, drafts=drafts)


def _property(body: Body, name: str, shape: Shape, is_required: bool, setting: Setting) -> Draft:
    encoding = body.fetch["encoding"]
    if encoding == "json" or not body.media:
        return draft_of(name, shape, is_required, setting)
    stated = body.media["encoding"][name]
    content_type, style = stated["contentType"].text, style_of(stated, "query")
    if encoding == "multipart" and _holds_files(shape):
        keys = {"type": "file", "required": is_required, "multiple": shape.type == "array"}
        draft = Draft(shape.node, keys, name, name, description=shape.text("description"))
        draft.keys["attributes"] = (
            {"accept": content_type} if content_type not in ("", "application/octet-stream") else None
        )
        return draft
    is_object = (shape.item if shape.type == "array" else shape).type == "object"
    is_json = not style and (media.is_json(content_type) or (is_object and encoding == "multipart"))
    draft = draft_of(name, shape, is_required, replace(setting, is_typed=is_json))
    draft.send |= style
    if is_json and encoding == "form":
        draft.send["style"] = "json"
    elif encoding == "multipart" and media.is_header_value(content_type):
        draft.send["content_type"] = content_type
    elif encoding == "form" and is_object:
        draft.send.setdefault("style", "form")
    return draft
