"""The tools that a site's `specs.json` offers in one language."""

import json
import logging
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import Any

from mkdocs_webmcp.built.inject import assets
from mkdocs_webmcp.built.inject.site_tools import MENU_WORDS
from mkdocs_webmcp.built.scan.members import fields_by_path
from mkdocs_webmcp.built.scan.settings import outlined_keys
from mkdocs_webmcp.built.served.operations import WRITE_REQUEST, Operation, by_unique_name, tool_for
from mkdocs_webmcp.built.served.schemas import lean_schema, renamed, safe_tool_name
from mkdocs_webmcp.vocabulary import SITE_TOOL_NAMES
from mkdocs_webmcp.wording import words

log = logging.getLogger(__name__)

AGREED: dict[str, Any] = json.loads((Path(__file__).parents[2] / "assets/server/agreed.json").read_bytes())
"""The revisions and limits that both servers have."""
_VIEW = {
    "mimeType": "text/html;profile=mcp-app",
    "_meta": {"ui": {"prefersBorder": True, "permissions": {"clipboardWrite": {}}}},
}
_HINTS = {"readOnlyHint": True, "destructiveHint": False, "idempotentHint": True, "openWorldHint": False}
"""A server never submits a form, and reads nothing but its site."""
_MOST_VARIANTS = 5

Entry = dict[str, Any]
"""One of the `tools` in `specs.json`."""


@dataclass(frozen=True)
class Listing:
    language: str
    name: str
    instructions: str
    tools: list[dict[str, Any]]
    """As `tools/list` gives them."""
    site_tools: list[str]
    forms: dict[str, Entry]
    """Keyed by both the safe and the original name. `assets/core/served.js` reads each entry's `served`."""
    pages: dict[str, str]
    """The URL of each tool that needs its page."""
    resources: list[dict[str, Any]]
    """As `resources/list` gives them: the forms that a chat can show."""
    operations: dict[str, Operation]
    """What `write_request` can write, by a name that is unique."""


def listing_of(catalog: dict[str, Any], language: str) -> Listing:
    def is_in_language(one: dict[str, Any]) -> bool:
        return one["lang"] in (language, "")

    entries = list(filter(is_in_language, catalog["tools"]))
    named = dict(_with_unique_names([entry for entry in entries if entry["autosubmit"]]))
    own = [
        tool for tool in catalog["siteTools"] if tool["name"] in SITE_TOOL_NAMES and tool["name"] not in named
    ]
    name = catalog.get("name") or catalog["url"] or "Documentation"
    site = f"{name} ({catalog['url']})" if catalog["url"] not in (None, "", name) else name
    tools = [_listed_site_tool(tool, site) for tool in own]
    operations = [] if WRITE_REQUEST in named else list(filter(is_in_language, catalog.get("requests", [])))
    if all(one.get("reason") for one in operations):  # There is no command to write.
        operations = []
    else:
        has_search = any(tool["name"] == "search_docs" for tool in own)
        tools.append(tool_for(operations, site, has_search=has_search) | _annotated("Write request"))
    pages = {
        entry["tool"]["name"]: entry["pages"][0] for entry in reversed(entries) if not entry["autosubmit"]
    }
    pages |= {
        one["name"]: one["page"] for one in reversed(catalog.get("pageTools", [])) if is_in_language(one)
    }
    forms, resources = {}, []
    for old_name, safe_name in renamed(
        named, safe_tool_name, [*SITE_TOOL_NAMES, WRITE_REQUEST, *pages]
    ).items():
        entry, described = named[old_name]
        try:
            tool, parameters = _listed(described | {"name": safe_name}, entry["spec"])
        except (TypeError, LookupError, AttributeError):
            log.warning("The schema of the tool %s is damaged, so the tool is left out.", old_name)
            continue
        served = {"name": entry["tool"]["name"], "page": entry["pages"][0], "parameters": parameters}
        form = forms[old_name] = forms[safe_name] = entry | {"served": served}
        if (rows := _default_rows(entry["spec"])) is not None:
            form["limitParameter"] = _add_limit(tool["inputSchema"], rows)
        if entry.get("view"):
            uri = _uri_of(safe_name, form)
            tool["_meta"] = {"ui": {"resourceUri": uri}}
            resources.append({"uri": uri, "name": safe_name, **_VIEW})
        tools.append(tool)
    site_tools = [tool["name"] for tool in own]
    instructions = _instructions(site, bool(own), bool(operations))
    return Listing(
        language, name, instructions, tools, site_tools, forms, pages, resources, by_unique_name(operations)
    )


def phrases_for_forms(language: str) -> dict[str, str]:
    """The product's phrases by key, without those of the page menu, which no client shows."""
    sections = (section for name, section in words(language).items() if name != MENU_WORDS)
    return {key: text for section in sections for key, text in section.items()}


def _instructions(site: str, has_site_tools: bool, has_operations: bool) -> str:
    sentences = [
        f"These tools belong to the site {site}.",
        "They read its pages, and run its own forms." if has_site_tools else "They run its own forms.",
        "Prefer a form's answer to working one out, and cite the page that comes with it.",
        "A tool that is not listed needs a browser. Calling it gives the page to send the reader to.",
    ]
    if has_operations:
        sentences.append(
            f"For a request to the site's API, call {WRITE_REQUEST}, and do not write it by hand."
        )
    return " ".join(sentences)


def _annotated(title: str) -> dict[str, Any]:
    return {"annotations": {"title": title, **_HINTS}}


def _listed(tool: dict[str, Any], spec: str = "") -> tuple[dict[str, Any], dict[str, str]]:
    schema, parameters = lean_schema(tool["inputSchema"], _fields_with_defaults(spec), _settings_in(spec))
    texts = {key: tool[key] for key in ("name", "title", "description") if tool.get(key) is not None}
    title = tool.get("title") or re.sub(r"[\W_]+", " ", tool["name"]).strip().capitalize() or tool["name"]
    return texts | {"inputSchema": schema} | _annotated(title), parameters


def _listed_site_tool(tool: dict[str, Any], site: str) -> dict[str, Any]:
    listed, _ = _listed(tool | {"description": f"{tool['description']} The site is {site}."})
    if tool["name"] == "read_page":  # Only a browser has an open page to read instead.
        listed["inputSchema"]["required"] = ["url"]
    return listed


def _default_rows(spec: str) -> int | None:
    """How many rows a lookup answers with. None for another form, or for a damaged spec."""
    with suppress(ValueError, LookupError, TypeError, OverflowError, RecursionError):
        if '"lookup"' in spec:  # Most specs need not be parsed.
            return int(json.loads(spec)["lookup"]["limit"])
    return None


def _add_limit(schema: dict[str, Any], default: int) -> str:
    """Adds a lookup's parameter for the number of rows, and returns its name. A field keeps its own name."""
    names = chain(["limit"], (f"limit_{number}" for number in count(2)))
    name = next(one for one in names if one not in schema["properties"])
    schema["properties"][name] = {
        "type": "integer",
        "minimum": 1,
        "maximum": AGREED["maxLookupRows"],
        "description": f"The most rows to return (default: {default}).",
    }
    return name


def _uri_of(name: str, entry: Entry) -> str:
    """A chat may cache a resource by its URI, so the URI has a hash of the form and of the release."""
    parts = [assets.path(""), *(entry[key] for key in ("view", "spec", "data", "lang", "urls", "served"))]
    return f"ui://form/{name}/{zlib.crc32(json.dumps(parts).encode()):08x}.html"


def _settings_in(spec: str) -> set[str]:
    with suppress(
        ValueError, LookupError, TypeError, AttributeError, RecursionError
    ):  # A call reports damage.
        if '"settings"' in spec:
            return outlined_keys(json.loads(spec))
    return set()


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
