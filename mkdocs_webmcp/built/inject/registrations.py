"""A page's forms as `registerTool` takes them, for browsers that do not read `tool…` attributes."""

import json
from typing import Any

from mkdocs_webmcp.built.scan.pages import Page
from mkdocs_webmcp.vocabulary import RISKY_EFFECTS
from mkdocs_webmcp.wording import words


def registration_of(tool: dict[str, Any]) -> dict[str, Any]:
    """`tool` is an entry of the manifest."""
    annotations = {
        "readOnlyHint": tool.get("effect") == "read-only",
        "consequentialHint": tool.get("effect") in RISKY_EFFECTS,
        "untrustedContentHint": tool["behavior"] == "fetch",
    }
    keys = ("name", "title", "description", "inputSchema")
    return {key: tool[key] for key in keys if key in tool} | {"annotations": annotations}


def module_for(page: Page) -> bytes:
    """Parsed from a string, since in an object literal a parameter named __proto__ would vanish."""
    tools = [registration_of(form.tool) for form in page.registered]
    data = json.dumps({"tools": tools, "words": words(page.lang)["arguments"]}, separators=(",", ":"))
    return f"export default JSON.parse({json.dumps(data)});\n".encode()
