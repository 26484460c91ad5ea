"""The read-only site tools, and which of them a page registers."""

import re
from typing import Any

MARKER = "data-webmcp-site-tools"

_SCRIPT = re.compile(rb"<!--webmcp--><script [^>]*\b%b='([^']*)'" % MARKER.encode())
_PART = {"type": "integer", "minimum": 1, "description": "Which part of a long answer to get"}


def _tool(name: str, description: str, required: dict[str, str], **optional: Any) -> dict[str, Any]:
    texts = {key: {"type": "string", "description": meaning} for key, meaning in required.items()}
    schema = {"type": "object", "properties": texts | optional, "required": list(required)}
    return {"name": name, "description": description, "inputSchema": schema}


READ_PAGE = _tool(
    "read_page",
    "Read a page of this site as text, with its code blocks.",
    {"url": "The page's URL, whole or from the site's root"},
    part=_PART,
)
SITE_TOOLS = [
    _tool(
        "search_docs",
        "Search this site. Use it to find where a topic is covered.",
        {"query": "A few keywords, or a question"},
        part=_PART,
    ),
    READ_PAGE,
    _tool("list_pages", "List this site's pages. Use it for an overview.", {}, part=_PART),
]


def found_in(data: bytes) -> list[dict[str, Any]]:
    """The manifest's entries for the site tools that a page registers."""
    script = _SCRIPT.search(data) if MARKER.encode() in data else None
    return [
        tool | {"autosubmit": True, "effect": "read-only", "behavior": "site-tool"}
        for tool in SITE_TOOLS
        if script and f'"name":"{tool["name"]}"'.encode() in script[1]
    ]
