"""`specs.json`: the tools that can answer without a browser, with all that the core needs for them."""

from __future__ import annotations

import json
import re
import shutil
import zlib
from contextlib import suppress
from typing import TYPE_CHECKING, Any, cast

from mkdocs_webmcp import vocabulary
from mkdocs_webmcp.built.inject.injector import registration_of
from mkdocs_webmcp.built.scan.pages import Page
from mkdocs_webmcp.built.scan.tags import attribute, child_elements
from mkdocs_webmcp.built.served.operations import Operation, operations_in
from mkdocs_webmcp.built.shared_files import SharedFiles, final_path
from mkdocs_webmcp.built.site import Site, resolve

if TYPE_CHECKING:
    from bs4 import Tag

    from mkdocs_webmcp.built.scan.tools import ToolForm

VERSION = 1
PATH = "assets/webmcp/specs.json"
ENDPOINT = "assets/webmcp/server.mjs"
ENDPOINT_FILES = "assets/webmcp/mcp"
_VIEWS = "views"


class CatalogBuilder:
    def __init__(self, site: Site, mcp_url: str | None = None) -> None:
        self._site = site
        self._mcp_url = mcp_url
        self._page_tools: dict[tuple[str, str], dict[str, str]] = {}
        self._tools: dict[str, dict[str, Any]] = {}
        self._operations: dict[str, Operation] = {}
        self._trees: dict[str, bytes] = {}
        """The encoded `form_tree` of each `output` form in `_tools`, under the same key."""
        self._site_tools: dict[str, dict[str, Any]] = {}
        self._languages: dict[str, None] = {}
        self._has_tools = False
        self._deploy = 0

    def add(self, page: Page) -> None:
        self._deploy = zlib.crc32(page.data, self._deploy)
        self._has_tools |= bool(page.tools)
        # The home page's language comes first, as the default.
        self._languages = (
            {page.lang: None} | self._languages if page.url == "./" else self._languages | {page.lang: None}
        )
        for tool in page.site_tools:
            self._site_tools.setdefault(tool["name"], registration_of(tool))
        for form in page.registered:
            if form.tool["behavior"] in vocabulary.IN_THE_CORE and vocabulary.SPEC in form.tag.attrs:
                entry = _entry_of(form, page)
                key = json.dumps(entry)
                if key not in self._tools and form.tool["behavior"] == "output" and entry["autosubmit"]:
                    self._trees[key] = _encoded_tree(form, page)
                self._tools.setdefault(key, entry | {"pages": []})["pages"].append(page.url)
            else:
                where = {"name": form.name, "lang": page.lang, "page": page.url}
                self._page_tools.setdefault((form.name, page.lang), where)
        for operation, url in operations_in(page):
            self._operations.setdefault(json.dumps(operation), operation | {"page": url})

    def write(self) -> None:
        target = self._site.folder / PATH
        # An earlier run may have left these.
        (self._site.folder / ENDPOINT).unlink(missing_ok=True)
        shutil.rmtree(self._site.folder / ENDPOINT_FILES, ignore_errors=True)
        shutil.rmtree(target.parent / _VIEWS, ignore_errors=True)
        if not self._has_tools and not self._mcp_url:
            target.unlink(missing_ok=True)
            return
        files = SharedFiles(self._site.folder)
        for key, tree in self._trees.items():
            self._tools[key]["view"] = files.write(_VIEWS, tree, ".json")
        catalog = {
            "version": VERSION,
            "deploy": f"{self._deploy:08x}",
            "name": self._site.name,
            "url": self._site.url,
            "languages": [language for language in self._languages if language],
            "siteTools": list(self._site_tools.values()),
            "tools": list(self._tools.values()),
            "pageTools": list(self._page_tools.values()),
            **({"requests": list(self._operations.values())} if self._operations else {}),
        }
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(json.dumps(catalog, separators=(",", ":")), "ascii")
        if self._mcp_url:
            from mkdocs_webmcp.built.served import endpoint  # Other sites do not pay for importing it.

            endpoint.write_endpoint(self._site, catalog, self._mcp_url)


def endpoint_url(site: Site) -> str | None:
    """The `mcp_url` that the site was built with. Its endpoint's script begins with it."""
    file = site.file_at(ENDPOINT)
    found = file and re.match(r'.*?"endpoint": ?("(?:[^"\\]|\\.)*")', file.read_text("utf-8", "replace"))
    with suppress(ValueError):
        return str(json.loads(found[1])) if found else None
    return None


def _encoded_tree(form: ToolForm, page: Page) -> bytes:
    return json.dumps(form_tree(form.tag, page.base_url), separators=(",", ":")).encode()


def _entry_of(form: ToolForm, page: Page) -> dict[str, Any]:
    links = dict(form.links)
    files = {role: final_path(links.pop(role, "")) for role in ("rows", "data")}
    return {
        "tool": registration_of(form.tool),
        "autosubmit": form.tool["autosubmit"],
        "lang": page.lang,
        "spec": form.tag[vocabulary.SPEC],
        "urls": links,
        **files,
    }


# A generated form's contents as plain data, from which `assets/chat/` draws it again.

_FOR_PAGES_ONLY = frozenset({"noscript", "script", "style", "svg"})
_MAX_DEPTH = 64
"""Far more than a block makes. A hand-made page must not exhaust the stack."""


def form_tree(form: Tag, base_url: str) -> list[Any]:
    """Each element is `[tag, attributes, *children]`. Links become relative to the site's root."""
    # A form's own <a> children only carry its URLs. The excerpt omits the answer, so add an empty one.
    children = [_tree(child, base_url, 1) for child in child_elements(form) if child.name != "a"]
    return [*children, ["div", {"class": "webmcp-result"}]]


def _tree(tag: Tag, base_url: str, depth: int) -> list[Any] | str:
    if tag.name in _FOR_PAGES_ONLY or depth > _MAX_DEPTH:
        return ""
    if tag.name == "img":  # A chat's view may not load images.
        return attribute(tag, "alt")
    if attribute(tag, "role") == "img":  # A label that is only an icon.
        return attribute(tag, "aria-label")
    attributes = tag.attrs
    if "href" in attributes:
        attributes = attributes | {"href": resolve(attribute(tag, "href"), base_url)}
    children = [
        str(node) if isinstance(node, str) else _tree(cast("Tag", node), base_url, depth + 1)
        for node in tag.children
    ]
    return [tag.name, attributes, *children]
