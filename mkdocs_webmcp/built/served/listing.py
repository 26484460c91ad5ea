"""The tools that a site's `specs.json` offers in one language."""

import json
import logging
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

from mkdocs_webmcp.built.inject import assets
from mkdocs_webmcp.built.inject.site_tools import MENU_WORDS
from mkdocs_webmcp.built.scan.members import fields_by_path
from mkdocs_webmcp.built.served.schemas import lean_schema, renamed, safe_tool_name
from mkdocs_webmcp.wording import words

# A form as a resource of MCP Apps: one HTML file, of this package's script and the site's data.

VIEW_MIME_TYPE = "text/html;profile=mcp-app"
VIEW_META = {"ui": {"prefersBorder": True, "permissions": {"clipboardWrite": {}}}}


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


# The tools that a site's `specs.json` offers in one language.

log = logging.getLogger(__name__)

_SITE_TOOLS = ("search_docs", "read_page", "list_pages")
_MOST_VARIANTS = 5

Entry = dict[str, Any]
"""One of the `tools` in `specs.json`."""


@dataclass(frozen=True)
class Listing:
    name: str
    instructions: str
    tools: list[dict[str, Any]]
    """As `tools/list` gives them."""
    site_tools: list[str]
    forms: dict[str, Entry]
    """Keyed by both the safe and the original name. `assets/core/served.js` reads each entry's `served`."""
    pages: dict[str, str]
    """The URL of each tool that needs its page."""
    views: dict[str, str]
    """The URI of each listed tool's form, for clients with MCP Apps."""

    @property
    def tools_with_views(self) -> list[dict[str, Any]]:
        return [
            tool | {"_meta": {"ui": {"resourceUri": uri}}} if (uri := self.views.get(tool["name"])) else tool
            for tool in self.tools
        ]

    @property
    def resources(self) -> list[dict[str, Any]]:
        return [
            {"uri": uri, "name": name, "mimeType": VIEW_MIME_TYPE, "_meta": VIEW_META}
            for name, uri in self.views.items()
        ]


def listing_of(catalog: dict[str, Any], language: str) -> Listing:
    def is_in_language(one: dict[str, Any]) -> bool:
        return one["lang"] in (language, "")

    entries = list(filter(is_in_language, catalog["tools"]))
    named = dict(_with_unique_names([entry for entry in entries if entry["autosubmit"]]))
    own = [tool for tool in catalog["siteTools"] if tool["name"] in _SITE_TOOLS and tool["name"] not in named]
    name = catalog.get("name") or catalog["url"] or "Documentation"
    site = f"{name} ({catalog['url']})" if catalog["url"] not in (None, "", name) else name
    tools = [_listed(tool | {"description": f"{tool['description']} The site is {site}."})[0] for tool in own]
    pages = {
        entry["tool"]["name"]: entry["pages"][0] for entry in reversed(entries) if not entry["autosubmit"]
    }
    pages |= {
        one["name"]: one["page"] for one in reversed(catalog.get("pageTools", [])) if is_in_language(one)
    }
    forms, uris = {}, {}
    for old_name, safe_name in renamed(named, safe_tool_name, [*_SITE_TOOLS, *pages]).items():
        entry, described = named[old_name]
        try:
            tool, parameters = _listed(described | {"name": safe_name}, entry["spec"])
        except (TypeError, LookupError, AttributeError):
            log.warning("The schema of the tool %s is damaged, so the tool is left out.", old_name)
            continue
        served = {"name": entry["tool"]["name"], "page": entry["pages"][0], "parameters": parameters}
        forms[old_name] = forms[safe_name] = entry | {"served": served}
        tools.append(tool)
        if entry.get("view"):
            uris[safe_name] = uri_of(safe_name, forms[safe_name])
    return Listing(
        name, _instructions(site, bool(own)), tools, [tool["name"] for tool in own], forms, pages, uris
    )


def phrases_for_forms(language: str) -> dict[str, str]:
    """The product's phrases by key, without those of the page menu, which no client shows."""
    sections = (section for name, section in words(language).items() if name != MENU_WORDS)
    return {key: text for section in sections for key, text in section.items()}


def _instructions(site: str, has_site_tools: bool) -> str:
    sentences = [
        f"These tools belong to the site {site}.",
        "They read its pages, and run its own forms." if has_site_tools else "They run its own forms.",
        "Prefer a form's answer to working one out, and cite the page that comes with it.",
        "A tool that is not listed needs a browser. Calling it gives the page to send the reader to.",
    ]
    return " ".join(sentences)


def _listed(tool: dict[str, Any], spec: str = "") -> tuple[dict[str, Any], dict[str, str]]:
    schema, parameters = lean_schema(tool["inputSchema"], _fields_with_defaults(spec))
    texts = {key: tool[key] for key in ("name", "title", "description") if tool.get(key) is not None}
    # The server never submits a form, so every tool that it lists is read-only.
    return texts | {"inputSchema": schema, "annotations": {"readOnlyHint": True}}, parameters


def _fields_with_defaults(spec: str) -> list[str]:
    return [
        path
        for path, field in fields_by_path(spec).items()
        # For a `boolean` field, `default: false` counts too. A checkbox is false without a default.
        if field.get("default")
        or "defaultFrom" in field
        or (field.get("kind") == "truth" and "default" in field)
    ]


def _with_unique_names(entries: list[Entry]) -> Iterator[tuple[str, tuple[Entry, dict[str, Any]]]]:
    """In a browser a name need only be unique in its page. Here tools that share one are numbered."""
    namesakes = defaultdict(list)
    for entry in entries:
        namesakes[entry["tool"]["name"]].append(entry)
    for name, variants in namesakes.items():
        # More than five are probably one form that is repeated on every page, so offer only the first.
        offered = variants if len(variants) <= _MOST_VARIANTS else variants[:1]
        spare_numbers = count(len(offered) + 1)
        for number, entry in enumerate(offered, 1):
            own, tool = name if number == 1 else f"{name[:125]}-{number}", entry["tool"]
            while number > 1 and own in namesakes:  # An author gave this name to another tool.
                own = f"{name[:125]}-{next(spare_numbers)}"
            if len(variants) > 1:
                tool = tool | {"description": f"{tool['description']} (On the page {entry['pages'][0]})"}
            yield own, (entry, tool)
