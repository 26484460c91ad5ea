"""`llms.txt`: the site's pages and tools."""

import json
import re
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, count, groupby
from typing import Any
from urllib.parse import quote, unquote, urljoin

from mkdocs_webmcp.built.inject import site_tools
from mkdocs_webmcp.built.site import Nav, Site, copy_path, resolve, url_of
from mkdocs_webmcp.built.text.markdown import code_span, destination, escaped, line, paragraph, text, within
from mkdocs_webmcp.vocabulary import needs_page

FILE_NAME = "llms.txt"
SIGNATURE = "<!-- Written by mkdocs-webmcp, which replaces this file while it has this line. -->"
_EARLIER_SIGNATURE = "<!-- Written by mkdocs-webmcp. -->"
"""The last line of the files that earlier releases wrote."""


@dataclass(frozen=True)
class Entry:
    path: str
    title: str
    description: str
    tools: list[dict[str, Any]]
    markdown: str = ""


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
    lines = opening(site, entries)
    tools = list(_tools(site, entries))
    if mcp_url:
        lines += [f"An assistant can search and read this site over MCP, at {mcp_url}", ""]
    if tools:
        served = "That endpoint" if mcp_url else code_span(f"mkdocs-webmcp mcp {site.url or 'SITE'}")
        lines += [f"Each tool is a WebMCP form on its page. {served} serves those marked MCP.", ""]
    # The signature goes before the sections, since a parser reads every line within one as a link.
    lines.append(SIGNATURE)
    # Themes repeat the site's description on every page without its own.
    uses = Counter(entry.description for entry in entries)
    for heading, listed in sections.items():
        lines += ["", f"## {heading}", ""]
        for entry in listed:
            note = entry.description.strip() if uses[entry.description] == 1 else ""
            lines.append(_item(entry.title.strip() or entry.path, markdown_url(site, entry.path), note))
    if tools:
        lines += [
            "",
            f"## {_unused('WebMCP tools', sections) if 'Tools' in sections else 'Tools'}",
            "",
            *tools,
        ]
    return "\n".join([*lines, ""])


def _tools(site: Site, entries: list[Entry]) -> Iterator[str]:
    """A form that many pages repeat is named once."""
    seen = set()
    for entry in entries:
        for tool in entry.tools:
            if (key := (tool["name"], tool["description"])) not in seen:
                seen.add(key)
                where = "in a browser only" if needs_page(tool) else "MCP"
                note = f"{tool['description'].strip()} ({where})"
                yield _item(tool["name"], url_in(site, url_of(entry.path)), note)


def _item(title: str, url: str, note: str) -> str:
    item = line([*within("a", text(title), url), *text(note and f": {note}")])
    label, middle, rest = item.partition(f"]({url})")
    # The reference parser ends a title at its first bracket, even an escaped one.
    label = re.sub(r"\\.|\]", lambda found: "&#93;" if found[0].endswith("]") else found[0], label)
    return f"- {label}{middle}{rest}"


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
    pages = (_page(site, entry) for listed in sections.values() for entry in listed)
    return "\n".join([*opening(site, entries), SIGNATURE, "", *pages])


def _page(site: Site, entry: Entry) -> str:
    page = url_of(entry.path)

    @cache
    def from_the_root(url: str) -> str:
        return url_in(site, resolve(url, page))

    def rewritten(found: re.Match[str]) -> str:
        return f"]({from_the_root(found['url'])})" if found["url"] else found[0]

    body = entry.markdown.rstrip().rpartition("\n")[0].strip()  # The last line lists the anchors.
    return f"---\n\nSource: {url_in(site, page)}\n\n{_LINK.sub(rewritten, body)}\n"
