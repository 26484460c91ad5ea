"""A page's forms as `registerTool` takes them, for browsers that do not read `tool…` attributes."""

import json
from functools import cache
from typing import Any

from mkdocs_webmcp.built.inject.assets import SharedFiles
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
    hints = {name: True for name, applies in annotations.items() if applies}
    keys = ("name", "title", "description", "inputSchema")
    return {key: tool[key] for key in keys if key in tool} | {"annotations": hints}


class ToolModules:
    """Writes the modules from which `register.js` takes a page's tools."""

    def __init__(self, files: SharedFiles) -> None:
        self._files = files
        # The words of a refusal have a module of their own, which loads with the first call.
        self._words_for = cache(lambda language: self._write(words(language)["arguments"]))

    def name_for(self, page: Page) -> str:
        tools = [registration_of(form.tool) for form in page.registered]
        return self._write({"tools": tools, "words": self._words_for(page.lang)})

    def _write(self, value: object) -> str:
        data = json.dumps(value, separators=(",", ":"))
        # In an object literal, a parameter named __proto__ would vanish.
        source = f"JSON.parse({json.dumps(data)})" if "__proto__" in data else data
        path = self._files.write("tools", f"export default {source}".encode(), ".js")
        return path.rpartition("/")[2].removesuffix(".js")
