"""Reads built pages. Each is read once, and parsed only if it might have a tool form."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from mkdocs_webmcp.built import splice
from mkdocs_webmcp.built.scan import site_tools
from mkdocs_webmcp.built.site import Site, resolve, url_of

if TYPE_CHECKING:
    from mkdocs_webmcp.built.scan.tools import Tool, ToolForm

EMPTY = "is empty, so it has no tools; remove it if that is not meant"
_INLINE_SCRIPTS = "script:not([src], [type*=json], [type*=template])"
_TOOL_ATTRIBUTES = (b"toolname", b"tooldescription", b"data-webmcp-name")
_LANG = re.compile(r"""<html\s(?:[^>]*?\s)?lang\s*=\s*["']?\s*([\w-]+)""", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Page:
    path: str
    data: bytes = b""
    forms: "list[ToolForm]" = field(default_factory=list)
    inline_scripts: list[str] = field(default_factory=list)
    """Empty unless one of them may register a tool."""
    trouble: str | None = None
    """Why the page has nothing to read, and the fix."""

    @cached_property
    def url(self) -> str:
        return url_of(self.path)

    @cached_property
    def lang(self) -> str:
        """Read without a parser, since a page with only site tools is never parsed."""
        found = _LANG.search(self.data[:4096].decode(errors="replace"))
        return found[1] if found else ""

    @cached_property
    def base_href(self) -> str:
        return base_href(self.data)

    @cached_property
    def base_url(self) -> str:
        """What the page's relative URLs start from."""
        return resolve(self.base_href, self.url) if self.base_href else self.url

    @cached_property
    def site_tools(self) -> "list[Tool]":
        return site_tools.found_in(self.data)

    @cached_property
    def registered(self) -> "list[ToolForm]":
        """The forms that the browser registers: of several with one name, the first."""
        first: dict[str, ToolForm] = {}
        for form in self.forms:
            if form.is_complete:
                first.setdefault(form.name, form)
        return list(first.values())

    @property
    def tools(self) -> "list[Tool]":
        forms = {form.name: form.tool for form in self.registered}
        return [*forms.values(), *(tool for tool in self.site_tools if tool["name"] not in forms)]


def read_pages(site: Site) -> Iterator[Page]:
    for path in site.page_paths():
        try:
            data = site.read(path)
        except OSError as error:
            yield Page(
                path, trouble=f"cannot be read ({error.strerror}), so its tools are unknown; repair it"
            )
        else:
            yield read_page(site, path, data)


def read_page(site: Site, path: str, data: bytes) -> Page:
    if not data or data.isspace():
        return Page(path, data, trouble=EMPTY)
    # Searching the bytes is far quicker than parsing the page. One regex would take ten times as long.
    data = splice.searchable_bytes(data)
    lowered = data.lower()
    may_have_tool = any(name in lowered for name in _TOOL_ATTRIBUTES)
    return _parse(site, path, data, lowered) if may_have_tool else Page(path, data)


def _parse(site: Site, path: str, data: bytes, lowered: bytes) -> Page:
    # Only a site with a form pays for importing the parsers.
    from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

    from mkdocs_webmcp.built.scan.dom import tool_forms
    from mkdocs_webmcp.built.scan.excerpt import excerpts
    from mkdocs_webmcp.built.scan.tools import describe

    # With DOM events on, lexbor rescans a select for each of its options, which takes quadratic time.
    document = LexborHTMLParser(data, encoding=True, scripting=True, options=LexborDocumentOptions.WO_EVENTS)
    base = document.css_first("base[href]") if b"<base" in lowered else None
    base_url = resolve(base.attrs.sget("href"), url_of(path)) if base else url_of(path)
    forms = [describe(form, site, base_url) for excerpt in excerpts(document) for form in tool_forms(excerpt)]
    if not forms:
        return Page(path, data)
    scripts = document.css(_INLINE_SCRIPTS) if b"registertool" in lowered else []
    return Page(path, data, forms, [script.text() for script in scripts])


# Reads the <base> and <meta> tags of a page's head. Only those tags are parsed, and only if needed.

_REFRESH = re.compile(rb"""http-equiv\s*=\s*["']?refresh""", re.IGNORECASE)
_AT_ONCE = re.compile(r"\s*0+(?:\.[\d.]*)?[\s;,]+[^\s;,]")
_SCRIPTED = re.compile(rb"\blocation(?:\.replace\(|\.href\s*=[^=])")


def base_href(data: bytes) -> str:
    tags = map(_attributes, splice.base_tags(data) if b"<base" in data.lower() else ())
    return next((tag["href"] or "" for tag in tags if "href" in tag), "").strip()


def redirects(data: bytes) -> bool:
    """Whether the page sends the browser elsewhere as soon as it opens."""
    if b"refresh" not in data.lower():
        return False
    if refreshes := list(http_equiv(data, "refresh")):
        return any(map(_AT_ONCE.match, refreshes))
    # mike and Material redirect by script, and keep the refresh in a <noscript>.
    head = data[: splice.end_of_head(data)]
    return bool(_REFRESH.search(head) and _SCRIPTED.search(head))


def http_equiv(data: bytes, name: str) -> Iterator[str]:
    """The content of each `<meta http-equiv=name>` in the head. `name` is in lower case."""
    for tag in (_attributes(tag) for tag in splice.meta_tags(data) if name.encode() in tag.lower()):
        if (tag.get("http-equiv") or "").lower() == name:
            yield tag.get("content") or ""


def _attributes(tag: bytes) -> dict[str, str | None]:
    from selectolax.lexbor import LexborHTMLParser

    element = LexborHTMLParser(tag.decode(errors="replace")).css_first("base, meta")
    return element.attributes if element else {}
