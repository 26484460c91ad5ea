"""A page's forms as `registerTool` takes them, for browsers that do not read `tool…` attributes."""

import json
from typing import Any

from mkdocs_webmcp.built.scan.pages import Page
from mkdocs_webmcp.vocabulary import RISKY_EFFECTS
from mkdocs_webmcp.wording import words


def annotations_of(tool: dict[str, Any]) -> dict[str, bool]:
    return {
        "readOnlyHint": tool.get("effect") == "read-only",
        "consequentialHint": tool.get("effect") in RISKY_EFFECTS,
        "untrustedContentHint": tool["behavior"] == "fetch",
    }


def module_for(page: Page) -> bytes:
    """Parsed from a string, since in an object literal a parameter named __proto__ would vanish."""
    keys = ("name", "title", "description", "inputSchema")
    tools = [
        {key: form.tool[key] for key in keys if key in form.tool} | {"annotations": annotations_of(form.tool)}
        for form in page.registered
    ]
    data = json.dumps({"tools": tools, "words": words(page.lang)["arguments"]}, separators=(",", ":"))
    return f"export default JSON.parse({json.dumps(data)});\n".encode()
