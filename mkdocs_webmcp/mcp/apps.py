"""Tells which clients have MCP Apps, as `assets/server/apps.js` does."""

from collections.abc import Mapping
from typing import Any
from uuid import uuid4

from mcp.server import ServerRequestContext
from mcp.server.apps import client_supports_apps
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS

from mkdocs_webmcp.built.served.listing import VIEW_MIME_TYPE

_EXTENSION = "io.modelcontextprotocol/ui"
CAPABILITIES: dict[str, Any] = {"resources": {}, "extensions": {_EXTENSION: {}}}
SESSION_HEADER = "Mcp-Session-Id"
REPLY_HEADERS = "mkdocs_webmcp.reply_headers"
"""The key, in an HTTP request's scope, of a dict of headers to add to its reply."""
_SESSION_PREFIX = "apps-"


def has_apps(context: ServerRequestContext[Any]) -> bool:
    if context.method == "initialize":
        return _declares_apps(context.params)
    if context.request and context.protocol_version in HANDSHAKE_PROTOCOL_VERSIONS:
        return bool(context.request.headers.get(SESSION_HEADER, "").startswith(_SESSION_PREFIX))
    return client_supports_apps(context)


def remember_apps(context: ServerRequestContext[Any]) -> None:
    """Stateless HTTP forgets `initialize`, so the client gets a session id that says what it declared."""
    if context.request and context.method == "initialize":
        context.request.scope[REPLY_HEADERS][SESSION_HEADER] = f"{_SESSION_PREFIX}{uuid4()}"


def _declares_apps(params: Any) -> bool:
    for key in ("capabilities", "extensions", _EXTENSION, "mimeTypes"):
        params = params.get(key) if isinstance(params, Mapping) else None
    return isinstance(params, list) and VIEW_MIME_TYPE in params
