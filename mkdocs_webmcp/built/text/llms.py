"""`llms.txt`: the site's pages and tools."""

import json
import re
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, count, groupby
from typing import Any
from urllib.parse import quote, unquote, urljoin

from mkdocs_webmcp.built.inject import site_tools
from mkdocs_webmcp.built.site import Nav, Site, copy_path, resolve, url_of
from mkdocs_webmcp.built.text.markdown import code_span, destination, escaped, line, paragraph, text, within
from mkdocs_webmcp.vocabulary import needs_page

FILE_NAME = site_tools.LLMS_TXT
SIGNATURE = "<!-- Written by mkdocs-webmcp, which replaces this file while it has this line. -->"
_EARLIER_SIGNATURE = "<!-- Written by mkdocs-webmcp. -->"
"""The last line of the files that earlier releases wrote."""
_CURL = "curl"
"""Marks a tool whose request `write_request` writes."""


@dataclass(frozen=True)
class Entry:
    path: str
    title: str
    description: str
    tools: list[dict[str, Any]]
    body: str = ""
    """The page's Markdown, without the first and last lines that its copy adds."""
    routes: dict[str, str] = field(default_factory=dict)
    """The method and the path of each form with a `curl` command, by its tool's name."""


def searchable(site: Site) -> set[str] | None:
    """The paths of the pages in the search index, or None if there is no index to go by."""
    index = site_tools.search_index(site)
    if index is None:
        return None
    try:
        found = json.loads((site.folder / index).read_bytes())
        urls = {entry["location"].partition("#")[0] for entry in found.get("docs", found.get("items"))}
    except (ValueError, LookupError, TypeError, AttributeError):  # Another generator's file of that name.
        return None
    paths = {path.removeprefix("./").lstrip("/") for url in urls for path in (url, unquote(url))}
    return {f"{path}index.html" if path[-1:] in ("", "/") else path for path in paths}


def markdown_url(site: Site, path: str) -> str:
    return url_in(site, quote(copy_path(path), errors="surrogateescape"))


def url_in(site: Site, relative: str) -> str:
    """A URL from the site's root, made absolute if the site's own is known."""
    try:
        return destination(urljoin(urljoin(site.url, site.mount), relative) if site.url else relative)
    except ValueError:  # An author's link that is no URL.
        return relative


def is_ours(data: bytes) -> bool:
    lines = data.decode(errors="replace").rstrip().splitlines()
    return SIGNATURE in lines or lines[-1:] == [_EARLIER_SIGNATURE]


def sections_of(entries: list[Entry], nav: Nav) -> dict[str, list[Entry]]:
    """The pages under their headings. The format has one level of headings, and each must be unique."""
    nav = nav if "index.html" in nav else {"index.html": (), **nav}
    by_path = {entry.path: entry for entry in entries}
    listed = [by_path.pop(path) for path in nav if path in by_path]
    runs = [
        (" / ".join(filter(None, titles)) or "Pages", list(run))
        for titles, run in groupby(listed, lambda entry: nav[entry.path])
    ]
    others = sorted(by_path.values(), key=lambda entry: entry.path.removesuffix("index.html").split("/"))
    if not any(nav.values()):
        runs = [("Pages", listed + others)]
    elif others:
        runs.append(("Other pages", others))
    sections: dict[str, list[Entry]] = {}
    for title, run in runs:
        heading = "More pages" if title == "Pages" and sections else escaped(title)
        sections[_unused(heading, sections)] = run
    return sections


def _unused(heading: str, taken: Container[str]) -> str:
    numbered = (f"{heading} ({number})" for number in count(2))
    return next(one for one in chain([heading], numbered) if one not in taken)


def opening(site: Site, entries: list[Entry]) -> list[str]:
    home = next((entry for entry in entries if entry.path == "index.html"), None)
    lines = [f"# {escaped(site.name or (home and home.title) or 'Documentation')}", ""]
    if home and home.description.strip():
        lines += [*(f"> {one}" for one in paragraph(text(home.description))), ""]
    return lines


def render(site: Site, entries: list[Entry], mcp_url: str | None = None) -> str:
    sections = sections_of(entries, site.nav or {})
    entries = [entry for listed in sections.values() for entry in listed]
    tools = list(_tools(site, entries))
    # The signature goes before the sections, since a parser reads every line within one as a link.
    lines = [*opening(site, entries), *_how_to_call(site, tools, mcp_url), SIGNATURE]
    # Themes repeat the site's description on every page without its own.
    uses = Counter(entry.description for entry in entries)
    for heading, listed in sections.items():
        lines += ["", f"## {heading}", ""]
        for entry in listed:
            note = entry.description.strip() if uses[entry.description] == 1 else ""
            lines.append(_item(entry.title.strip() or entry.path, markdown_url(site, entry.path), note))
    if tools:
        lines += ["", f"## {_tools_heading(sections)}", "", *tools]
    return "\n".join([*lines, ""])


def _how_to_call(site: Site, tools: list[str], mcp_url: str | None) -> Iterator[str]:
    if mcp_url:
        yield from (f"An assistant can search and read this site over MCP, at {mcp_url}", "")
    if tools:
        served = "That endpoint" if mcp_url else code_span(f"mkdocs-webmcp mcp {site.url or 'SITE'}")
        yield from (f"Each tool is a WebMCP form on its page. {served} serves those marked MCP.", "")
    if any(tool.endswith(f"({_CURL})") for tool in tools):
        yield from (f"For those marked {_CURL}, its write_request gives the command.", "")


def _tools_heading(taken: Container[str]) -> str:
    return _unused("WebMCP tools", taken) if "Tools" in taken else "Tools"


def _tools(site: Site, entries: list[Entry]) -> Iterator[str]:
    """A form that many pages repeat is named once."""
    seen = set()
    for entry in entries:
        for tool in entry.tools:
            if (key := (tool["name"], tool["description"])) not in seen:
                seen.add(key)
                note = _note_on(tool, entry.routes.get(tool["name"]))
                yield _item(tool["name"], url_in(site, url_of(entry.path)), note)


def _note_on(tool: dict[str, Any], route: str | None) -> str:
    """An API may have hundreds of operations, so each gets only its route and its first sentence."""
    description = tool["description"].strip()
    if not route:
        return f"{description} ({'in a browser only' if needs_page(tool) else 'MCP'})"
    summary = re.split(r"(?<!^Deprecated\.)(?<=[.!?])\s", description, maxsplit=1)[0]
    return f"{summary} ({_CURL})" if route in summary else f"{route}. {summary} ({_CURL})"


def _item(title: str, url: str, note: str) -> str:
    item = line([*within("a", text(title), url), *text(note and f": {note}")])
    label, middle, rest = item.partition(f"]({url})")
    # The reference parser ends a title at its first bracket, even an escaped one.
    label = re.sub(r"\\.|\]", lambda found: "&#93;" if found[0].endswith("]") else found[0], label)
    return f"- {label}{middle}{rest}"


# Adds the tools and the endpoint to the `llms.txt` of Zensical or mkdocs-llmstxt.

_ADDED = '<!-- While this line is here, mkdocs-webmcp rewrites the rest of this part, and "{}". -->'
_EARLIER_ADDITION = re.compile("^" + re.escape(_ADDED).replace(r"\{\}", "(.*)") + "$", re.MULTILINE)
_SECTION_START = re.compile("^(?=## )", re.MULTILINE)


def is_extended(index: str) -> bool:
    return bool(_EARLIER_ADDITION.search(index))


def extended(index: str, site: Site, entries: list[Entry], mcp_url: str | None) -> str:
    """What an earlier run added is taken out first."""
    start, *parts = _SECTION_START.split(index.replace("\r\n", "\n"))
    sections = [(part.partition("\n")[0].removeprefix("## "), part) for part in parts]
    if earlier := _EARLIER_ADDITION.search(start):
        start = start[: earlier.start()]
        sections = [(title, part) for title, part in sections if title != earlier[1]]
    heading = _tools_heading({title for title, _ in sections})
    in_order = [entry for listed in sections_of(entries, site.nav or {}).values() for entry in listed]
    tools = list(_tools(site, in_order))
    addition = "\n".join([_ADDED.format(heading), "", *_how_to_call(site, tools, mcp_url)])
    parts = [start, addition, *(part for _, part in sections)]
    if tools:
        parts.append("\n".join([f"## {heading}", "", *tools]))
    return "\n\n".join(part.rstrip() for part in parts) + "\n"


# `llms-full.txt`: the pages of `llms.txt`, in one file.

FULL_FILE_NAME = "llms-full.txt"

# Code, escapes and formulas are matched so that a link quoted within them is passed over.
_LINK = re.compile(
    r"(?P<fence>`{3,})[^`\n]*\n(?s:.*?)^[ >]*(?P=fence)$|\\.|(?P<ticks>`++).*?(?<!`)(?P=ticks)(?!`)"
    r"|\$\$.*?\$\$|\$[^\s$][^$/#\n]*[^\s$]\$|\]\((?P<url>[^\s()]+)\)",
    re.MULTILINE,
)


def render_full(site: Site, entries: list[Entry]) -> str:
    sections = sections_of(entries, site.nav or {})
    pages = (
        f"---\n\n{source_line(site, entry.path)}\n{body_from_root(site, entry)}\n"
        for listed in sections.values()
        for entry in listed
    )
    return "\n".join([*opening(site, entries), SIGNATURE, "", *pages])


def source_line(site: Site, path: str) -> str:
    return f"Source: {url_in(site, url_of(path))}\n"


def body_from_root(site: Site, entry: Entry) -> str:
    """A page's Markdown, with links that work from a file at the site's root."""
    if site.url:  # They are absolute already.
        return entry.body
    page = url_of(entry.path)

    @cache
    def from_the_root(url: str) -> str:
        return url_in(site, resolve(url, page))

    def rewritten(found: re.Match[str]) -> str:
        return f"]({from_the_root(found['url'])})" if found["url"] else found[0]

    return _LINK.sub(rewritten, entry.body)
