"""What people read above an operation's fields."""

import re
from contextlib import suppress
from html import escape

from mkdocs_webmcp.forms.openapi import media, prose
from mkdocs_webmcp.forms.openapi.nodes import Node, OpenAPIError
from mkdocs_webmcp.forms.openapi.operations import Operation
from mkdocs_webmcp.forms.openapi.samples import example_in, outline_of, sample_of
from mkdocs_webmcp.forms.openapi.shapes import shape_of

_MAX_DESCRIPTION = 20_000
_MAX_NAMES = 12


def about_of(operation: Operation) -> str:
    node = operation.node
    route = f"<code><strong>{operation.method.upper()}</strong> {escape(prose.line(operation.path))}</code>"
    description = node["description"].text or operation.path_item["description"].text
    parts = [
        f"<p>{route}{' <strong>Deprecated</strong>' * node['deprecated'].is_true}</p>",
        prose.visible(description[:_MAX_DESCRIPTION]).strip()
        or prose.escaped(prose.line(node["summary"].text)),
        _responses(operation),
    ]
    return "\n\n".join(filter(None, parts))


def responses_of(operation: Operation) -> dict[str, Node]:
    """The responses by status. One that cannot be read is left out, since no request depends on it."""
    found = {}
    with suppress(OpenAPIError):
        for status, response in operation.node["responses"].entries().items():
            with suppress(OpenAPIError):
                if re.fullmatch(r"[1-5][\dXx]{2}|default", status):
                    response = response.resolved()
                    response["content"].mapping()
                    found[status] = response
    return found


def _responses(operation: Operation) -> str:
    rows = []
    for status, response in responses_of(operation).items():
        words = escape(prose.shortened(prose.plain(response["description"].text), 200))
        content = response["content"].entries()
        holder = next((one for name, one in content.items() if media.is_json(name)), None)
        types = ", ".join(f"<code>{escape(prose.line(name))}</code>" for name in content)
        contents = types * status.startswith("2") if holder is None else _structure(holder)
        text = f"{prose.sentence(words)} {contents}".strip() if contents else words
        rows.append(f"<dt><code>{status}</code></dt> <dd>{text}</dd>")
    return f"<dl>{' '.join(rows)}</dl>" if rows else ""


def _structure(holder: Node) -> str:
    """The names of a JSON reply's properties, which open to a sample of it."""
    with suppress(OpenAPIError):
        sample = sample_of(shape_of(holder["schema"]), example_in(holder), without="writeOnly")
        if names := list((sample.item or sample).members):
            text = "{" + ", ".join(names[:_MAX_NAMES] + ["…"] * (len(names) > _MAX_NAMES)) + "}"
            summary = f"<code>{escape(prose.line(f'[{text}]' if sample.item else text))}</code>"
            return f"<details><summary>{summary}</summary> <pre>{escape(outline_of(sample))}</pre></details>"
    return ""
