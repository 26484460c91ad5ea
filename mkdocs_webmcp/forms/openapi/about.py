"""What people read above an operation's fields."""

from html import escape

from mkdocs_webmcp.forms.derived import prose
from mkdocs_webmcp.forms.openapi.operations import Operation

_MAX_DESCRIPTION = 20_000


def about_of(operation: Operation) -> str:
    node = operation.node
    route = f"<code><strong>{operation.method.upper()}</strong> {escape(prose.line(operation.path))}</code>"
    description = node["description"].text or operation.path_item["description"].text
    parts = [
        f"<p>{route}{' <strong>Deprecated</strong>' * node['deprecated'].is_true}</p>",
        prose.visible(description[:_MAX_DESCRIPTION]).strip()
        or prose.escaped(prose.line(node["summary"].text)),
    ]
    return "\n\n".join(filter(None, parts))
