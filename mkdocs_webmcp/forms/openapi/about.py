"""What people read above an operation's fields, or in their place."""

from collections.abc import Iterator
from html import escape

from mkdocs_webmcp.forms.derived import prose
from mkdocs_webmcp.forms.markup.operations import Parameter, Unsent
from mkdocs_webmcp.forms.openapi import media
from mkdocs_webmcp.forms.openapi.operations import Operation
from mkdocs_webmcp.forms.openapi.replies import replies_of
from mkdocs_webmcp.forms.schema.shapes import Shape, shape_of

_MAX_DESCRIPTION = 20_000
_MAX_GUIDE = 250_000
MAX_TITLE = 120


def described(commonmark: str) -> str:
    """Of the API or a tag, whose description may be a whole guide."""
    return prose.visible(commonmark[:_MAX_GUIDE]).strip()


def about_of(operation: Operation) -> str:
    route = f"<code><strong>{operation.method.upper()}</strong> {escape(prose.line(operation.path))}</code>"
    parts = [
        f"<p>{route}{' <strong>Deprecated</strong>' * operation.node['deprecated'].is_true}</p>",
        _description(operation) or prose.escaped(prose.line(operation.node["summary"].text)),
    ]
    return "\n\n".join(filter(None, parts))


def folded_about_of(operation: Operation) -> str:
    """Without what the operation's line shows: its route, and its summary if that fits."""
    summary, description = operation.summary, _description(operation)
    parts = [
        prose.escaped(summary) if len(summary) > MAX_TITLE else "",
        description if description.rstrip(".") != summary.rstrip(".") else "",
    ]
    return "\n\n".join(filter(None, parts))


def _description(operation: Operation) -> str:
    return described(operation.description[:_MAX_DESCRIPTION])


def unsent(operation: Operation, reason: str) -> Unsent:
    parameters = [*_parameters(operation), *_body(operation)]
    return Unsent(folded_about_of(operation), reason, parameters, replies_of(operation))


def _parameters(operation: Operation) -> Iterator[Parameter]:
    declared = {(one["in"].text, one["name"].text): one for one in operation.parameters}
    for (place, name), node in declared.items():
        shape = shape_of(next(iter(media.content_of(node).values()), node)["schema"])
        yield _parameter(
            name, shape, place, place == "path" or node["required"].is_true, node["description"].text
        )


def _body(operation: Operation) -> Iterator[Parameter]:
    """The properties of a body in its first media type, or else the body as one."""
    request = operation.node["requestBody"].resolved()
    never_sent = "writeOnly" if operation.is_webhook else "readOnly"
    for media_type, holder in list(media.content_of(request).items())[:1]:
        shape = shape_of(holder["schema"])
        for name, schemas in shape.properties.items():
            if not (member := shape_of(*schemas)).has(never_sent):
                yield _parameter(name, member, "body", name in shape.required, "")
        if not shape.properties:
            yield _parameter(
                media_type, shape, "body", request["required"].is_true, request["description"].text
            )


def _parameter(name: str, shape: Shape, place: str, is_required: bool, description: str) -> Parameter:
    kind = f"array of {shape.item.type}" if shape.type == "array" and shape.item.type else shape.type
    words = prose.plain(description or shape.text("description"))
    return Parameter(prose.line(name), kind or "any", prose.line(place), is_required, words)
