"""Where an API call goes, and with which headers. HTML has no attributes for these, so the spec is read."""

import json
import re
from typing import Any

from mkdocs_webmcp.vocabulary import ANY_SERVER, METHODS

_AFTER_SERVER = re.compile(r"\{\{.*?\}\}([^{]*)")


def request_of(spec: str, target: str | None, logic: dict[str, str]) -> dict[str, Any]:
    """A tool's `target`, `method`, `headers` and `servers`. `target` is the fixed beginning of its URL."""
    try:
        parsed = json.loads(spec)
        method, own = parsed["fetch"]["method"], parsed["fetch"].get("headers", ())
        headers = [str(header["name"]) for header in own] + ["Authorization"] * ("basic" in parsed["fetch"])
        server = next((field for field in parsed.get("fields", ()) if field.get("server")), None)
        place = _of_server(server, logic) if server else {"target": target}
    except (ValueError, LookupError, TypeError, AttributeError):  # A hand-written spec may be anything.
        return {}
    if not (server or target) or method not in METHODS:
        return {}
    return place | {"method": method, "headers": headers or None}


def _of_server(field: dict[str, Any], logic: dict[str, str]) -> dict[str, Any]:
    default = logic.get(f"fields.{field['name']}.default")
    options = [str(option) for option in field.get("options", ()) if option]
    servers = options or [*filter(None, [default]), ANY_SERVER]
    path = _AFTER_SERVER.match(logic.get("action", ""))
    return {"target": default and default.rstrip("/") + (path[1] if path else ""), "servers": servers}
