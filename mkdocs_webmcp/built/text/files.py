"""Writes the Markdown beside each page, `llms.txt` and `llms-full.txt`. A site's own file is kept."""

import json
import posixpath
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import urlsplit

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from mkdocs_webmcp.built.inject import site_tools
from mkdocs_webmcp.built.scan.pages import Page
from mkdocs_webmcp.built.site import Site, copy_path, resolve
from mkdocs_webmcp.built.text import llms
from mkdocs_webmcp.built.text.blocks import Writer
from mkdocs_webmcp.built.text.inline import Inline
from mkdocs_webmcp.built.text.markdown import paragraph, text
from mkdocs_webmcp.built.text.theme import NavReader, content_of

# A built page as Markdown.

ANCHORS = "<!-- webmcp anchors: "
"""Starts a copy's last line, which maps anchors to lines for `read_page`, and marks the file as ours."""


@dataclass(frozen=True)
class PageText:
    title: str
    description: str
    markdown: str


def convert(page: Page) -> PageText:
    options = LexborDocumentOptions.WO_EVENTS
    document = LexborHTMLParser(page.data, encoding=True, scripting=True, options=options)
    title, description = document.css_first("title"), document.css_first("meta[name=description]")
    name, summary = title.text() if title else "", description and description.attrs.get("content")
    writer = Writer(
        Inline(lambda href: _link_from_copy(page, href)), {form.name: form.tool for form in page.registered}
    )
    if content := content_of(document):
        try:
            writer.children(content)
        except RecursionError:  # Hundreds of tags that were never closed.
            writer.lines, writer.anchors = paragraph(text(content.text(separator=" "))), {}
    anchors = json.dumps(writer.anchors, ensure_ascii=False, separators=(",", ":")).replace(">", r"\u003e")
    markdown = "\n".join([*writer.lines, "", f"{ANCHORS}{anchors} -->\n"])
    return PageText(writer.title or name, summary or "", markdown)


def _link_from_copy(page: Page, href: str) -> str:
    """Rewrites a page's link so that it leads to the same place from the page's Markdown copy."""
    href = href.strip()
    if page.base_href:
        try:
            target = resolve(href, page.base_url)
            is_relative = not urlsplit(target).scheme
        except ValueError:
            return href
        return "../" * page.path.count("/") + target if is_relative and target[:1] != "/" else target
    return (posixpath.basename(page.url) or "./") + href if href[:1] in ("", "#", "?") else href


# Writes the Markdown beside each page, `llms.txt` and `llms-full.txt`. A site's own file is kept.


class TextFiles:
    def __init__(self, site: Site, dirty: bool, mcp_url: str | None = None) -> None:
        self._site = site
        self._mcp_url = mcp_url
        self._entries: list[llms.Entry] = []
        self._nav_reader = NavReader(site)
        self._searchable = llms.searchable(site)
        # The search index of a dirty build has only the pages that were built anew.
        self._earlier = _read(site.folder / llms.FILE_NAME).decode(errors="replace") if dirty else ""

    def add(self, page: Page) -> None:
        is_page = page.path not in self._site.templates and site_tools.has_markdown(page.path, page.data)
        text = convert(page) if is_page else None
        _replace(self._site.folder / copy_path(page.path), _is_our_copy, text.markdown if text else None)
        if text and self._site.nav is None:
            self._nav_reader.add(page)
        if text and self._is_listed(page):
            tools = [form.tool for form in page.registered]
            # Without a `site_description`, MkDocs' own themes write Python's None on the home page.
            description = "" if text.description == "None" else text.description
            self._entries.append(llms.Entry(page.path, text.title, description, tools, text.markdown))

    def write(self) -> None:
        site = self._site
        if site.nav is None:
            site = replace(site, nav=self._nav_reader.nav())
        _replace(site.folder / llms.FILE_NAME, llms.is_ours, llms.render(site, self._entries, self._mcp_url))
        _replace(site.folder / llms.FULL_FILE_NAME, llms.is_ours, llms.render_full(site, self._entries))

    def _is_listed(self, page: Page) -> bool:
        if self._searchable is None or page.path in self._searchable:
            return True
        return bool(page.site_tools) and f"]({llms.markdown_url(self._site, page.path)})" in self._earlier


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except FileNotFoundError:
        return b""


def _is_our_copy(data: bytes) -> bool:
    return data.rstrip().rpartition(b"\n")[2].startswith(ANCHORS.encode())


def _replace(file: Path, is_ours: Callable[[bytes], bool], text: str | None) -> None:
    if file.exists() and not is_ours(file.read_bytes()):
        return
    if text is None:
        file.unlink(missing_ok=True)
    else:
        file.write_bytes(text.encode(errors="replace"))
