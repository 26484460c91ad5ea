"""A form as a resource of MCP Apps: one HTML file, of this package's script and the site's data."""

import json
import re
import zlib
from typing import Any

from mkdocs_webmcp.built.inject import assets

MIME_TYPE = "text/html;profile=mcp-app"
META = {"ui": {"prefersBorder": True, "permissions": {"clipboardWrite": {}}}}


def uri_of(name: str, entry: dict[str, Any]) -> str:
    """A chat may cache a resource by its URI, so the URI has a hash of the form and of the release."""
    parts = [assets.path(""), *(entry[key] for key in ("view", "spec", "data", "lang", "urls", "served"))]
    return f"ui://form/{name}/{zlib.crc32(json.dumps(parts).encode()):08x}.html"


def tool_of(uri: str) -> str | None:
    """The version is ignored, so an old conversation gets today's form."""
    found = re.fullmatch(r"ui://form/([\w-]+)/\w+\.html", uri, re.ASCII)
    return found[1] if found else None


def html_around_data() -> tuple[str, str]:
    """The view's HTML before and after its data."""
    script, styles = assets.chat_files()
    return (
        '<!doctype html><html><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<title>Form</title><style>{styles}</style></head><body><script type="application/json">',
        f'</script><script type="module">{script}</script></body></html>',
    )


def view_of(parcel: dict[str, Any]) -> str:
    """`assets/chat/types.d.ts` describes the parcel. Without a `<`, none of its text can end its element."""
    return json.dumps(parcel, separators=(",", ":")).replace("<", "\\u003c").join(html_around_data())
