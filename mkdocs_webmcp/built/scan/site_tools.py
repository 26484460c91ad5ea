"""The read-only site tools, and which of them a page registers."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

MARKER = "data-webmcp-site-tools"
SITE_AGREED: dict[str, Any] = json.loads(
    (Path(__file__).parents[2] / "assets/core/site/agreed.json").read_bytes()
)
"""What the build and the site tools' script both need. It is apart from `AGREED`, which every form loads."""

_SCRIPT = re.compile(rb"<!--webmcp--><script [^>]*\b%b='([^']*)'" % MARKER.encode())
_PAGING = {
    "part": {"type": "integer", "minimum": 1, "description": "Which part of a long answer to get"},
    "max_chars": {
        "type": "integer",
        "minimum": SITE_AGREED["maxChars"]["least"],
        "maximum": SITE_AGREED["maxChars"]["most"],
        "description": "The answer's greatest length. Keep it the same for every part",
    },
}


def _tool(name: str, description: str, required: Sequence[str] = (), **texts: str) -> dict[str, Any]:
    own = {key: {"type": "string", "description": meaning} for key, meaning in texts.items()}
    schema = {"type": "object", "properties": own | _PAGING, "required": list(required)}
    return {"name": name, "description": description, "inputSchema": schema}


READ_PAGE = _tool(
    "read_page",
    "Read a page of this site as Markdown. With a #fragment, read only that section.",
    url="The page's URL, whole or from the site's root. Only in a browser, it defaults to the open page",
)
SITE_TOOLS = [
    _tool(
        "search_docs",
        "Search this site. Use it first. If a result lacks the answer, give its URL to read_page.",
        required=["query"],
        query="A few keywords, or a question",
    ),
    READ_PAGE,
    _tool("list_pages", "List this site's pages. Use it for an overview."),
]


def found_in(data: bytes) -> list[dict[str, Any]]:
    """The manifest's entries for the site tools that a page registers."""
    script = _SCRIPT.search(data) if MARKER.encode() in data else None
    return [
        tool | {"autosubmit": True, "effect": "read-only", "behavior": "site-tool"}
        for tool in SITE_TOOLS
        if script and f'"name":"{tool["name"]}"'.encode() in script[1]
    ]
