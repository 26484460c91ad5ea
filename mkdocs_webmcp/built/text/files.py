"""Writes the Markdown beside each page, `llms.txt` and `llms-full.txt`. A site's own file is kept."""

import json
import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote, urlsplit

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from mkdocs_webmcp.built.inject import site_tools
from mkdocs_webmcp.built.scan.pages import Page
from mkdocs_webmcp.built.scan.site_tools import SITE_AGREED
from mkdocs_webmcp.built.scan.tags import attribute
from mkdocs_webmcp.built.site import Site, copy_path, resolve
from mkdocs_webmcp.built.text import llms
from mkdocs_webmcp.built.text.blocks import Writer
from mkdocs_webmcp.built.text.inline import Inline
from mkdocs_webmcp.built.text.markdown import paragraph, text
from mkdocs_webmcp.built.text.theme import NavReader, content_of
from mkdocs_webmcp.built.text.tools import has_command
from mkdocs_webmcp.vocabulary import SPEC

# A built page as Markdown.

ANCHORS: str = SITE_AGREED["anchorsMark"]
"""Starts a copy's last line, which maps anchors to lines for `read_page`, and marks the file as ours."""


@dataclass(frozen=True)
class PageText:
    title: str
    description: str
    body: str
    markdown: str
    """The whole copy: the pointer to `llms.txt`, the body and the anchors."""


def convert(page: Page, site: Site | None = None) -> PageText:
    """A page that is in no site has no `llms.txt` to point to."""
    options = LexborDocumentOptions.WO_EVENTS
    document = LexborHTMLParser(page.data, encoding=True, scripting=True, options=options)
    title, description = document.css_first("title"), document.css_first("meta[name=description]")
    name, summary = title.text() if title else "", description and description.attrs.get("content")
    writer = Writer(
        Inline(lambda href: _link_from_copy(page, site, href)),
        {form.name: form.tool for form in page.registered},
    )
    if content := content_of(document):
        try:
            writer.children(content)
        except RecursionError:  # Hundreds of tags that were never closed.
            writer.lines, writer.anchors = paragraph(text(content.text(separator=" "))), {}
    opening = [_pointer(page, site), ""] if site else []
    lines = {anchor: len(opening) + line for anchor, line in writer.anchors.items()}
    anchors = json.dumps(lines, ensure_ascii=False, separators=(",", ":")).replace(">", r"\u003e")
    markdown = "\n".join([*opening, *writer.lines, "", f"{ANCHORS}{anchors} -->\n"])
    return PageText(writer.title or name, summary or "", "\n".join(writer.lines), markdown)


def _pointer(page: Page, site: Site) -> str:
    """One line, by which `read_page` knows it. Checkers look for `/llms.txt`, with the slash."""
    root = llms.url_in(site, "./") if site.url else "../" * page.path.count("/") or "./"
    return f"> For an index of this site's pages and tools, see [llms.txt]({root}{llms.FILE_NAME})."


def _link_from_copy(page: Page, site: Site | None, href: str) -> str:
    """Rewrites a page's link so that it leads to the same place from the page's Markdown copy."""
    href = href.strip()
    if site and site.url:
        return llms.url_in(site, resolve(href, page.base_url))
    if page.base_href:
        try:
            target = resolve(href, page.base_url)
            is_relative = not urlsplit(target).scheme
        except ValueError:
            return href
        return "../" * page.path.count("/") + target if is_relative and target[:1] != "/" else target
    return (posixpath.basename(page.url) or "./") + href if href[:1] in ("", "#", "?") else href


# Writes the Markdown beside each page, `llms.txt` and `llms-full.txt`. A site's own file is kept.


_ZENSICAL = re.compile(rb"""<meta name=["']?generator["']? content=["']?zensical""")
# Ours has a space after `alternate`.
_THEMES_LINK_TO_COPY = re.compile(rb"""<link rel=["']?alternate["']? type=["']?text/markdown""")


class TextFiles:
    def __init__(self, site: Site, dirty: bool, mcp_url: str | None = None) -> None:
        self._site = site
        self._mcp_url = mcp_url
        self._entries: list[llms.Entry] = []
        self._nav_reader = NavReader(site)
        self._searchable = llms.searchable(site)
        self._index = _read(site.folder / llms.FILE_NAME)
        self._linked = unquote(self._index)
        self._extends_index = llms.FILE_NAME in site.generated or llms.is_extended(self._index)
        self._replaced: list[tuple[str, llms.Entry]] = []
        """For each page with a form, the copy that another generator wrote."""
        # The search index of a dirty build has only the pages that were built anew.
        self._earlier = self._index + _read(site.folder / llms.FULL_FILE_NAME) if dirty else ""

    def add(self, page: Page) -> None:
        if page.path.startswith(self._site.inner):
            return
        file = self._site.folder / copy_path(page.path)
        if page.path.endswith(".html"):  # The name that earlier releases gave a copy.
            _replace(self._site.folder / f"{page.path}.md", _is_our_copy, None)
        if page.path in self._site.templates or not site_tools.has_markdown(page.path, page.data):
            _replace(file, _is_our_copy, None)
            return
        text = convert(page, self._site)
        # Without a `site_description`, MkDocs' own themes write Python's None on the home page.
        description = "" if text.description == "None" else text.description
        tools = [form.tool for form in page.registered]
        routes = {
            form.name: form.route
            for form in page.registered
            if form.route and has_command(attribute(form.tag, SPEC))
        }
        entry = llms.Entry(page.path, text.title, description, tools, text.body, routes)
        if self._has_generated_copy(page):
            self._extends_index = True
            if tools:
                self._replaced.append((_read(file).strip(), entry))
            file.unlink(missing_ok=True)
        # Where the host names no charset, only a byte order mark tells a browser that this is UTF-8.
        _replace(file, _is_our_copy, text.markdown if text.markdown.isascii() else f"\ufeff{text.markdown}")
        if self._site.nav is None:
            self._nav_reader.add(page)
        if self._is_listed(page):
            self._entries.append(entry)

    def write(self) -> None:
        site = self._site
        if site.nav is None:
            site = replace(site, nav=self._nav_reader.nav())
        index, full = site.folder / llms.FILE_NAME, site.folder / llms.FULL_FILE_NAME
        if self._extends_index:
            _write(index, llms.extended(self._index, site, self._entries, self._mcp_url))
            self._replace_copies_in(full)
        else:
            _replace(index, llms.is_ours, llms.render(site, self._entries, self._mcp_url))
        _replace(full, llms.is_ours, llms.render_full(site, self._entries))

    def _has_generated_copy(self, page: Page) -> bool:
        """Whether mkdocs-llmstxt or Zensical, and not the author, wrote a file where the copy goes."""
        path = copy_path(page.path)
        if path in self._site.generated:
            return True
        # Zensical links each copy that it wrote from the page, and from its index in angle brackets.
        is_linked = f"/{path}>)" in self._linked and _THEMES_LINK_TO_COPY.search(page.data)
        return bool(is_linked and _ZENSICAL.search(page.data))

    def _replace_copies_in(self, file: Path) -> None:
        """The other generator's `llms-full.txt` quotes its copies, which do not describe a form's tool."""
        before = after = _read(file)
        for copy, entry in self._replaced:
            if copy:
                after = after.replace(copy, llms.body_from_root(self._site, entry))
        if after != before:
            _write(file, after)

    def _is_listed(self, page: Page) -> bool:
        if self._searchable is None or page.path in self._searchable:
            return True
        mentions = f"]({llms.markdown_url(self._site, page.path)})", llms.source_line(self._site, page.path)
        return bool(page.site_tools) and any(mention in self._earlier for mention in mentions)


def _read(file: Path) -> str:
    return file.read_text("utf-8", "replace") if file.is_file() else ""


def _write(file: Path, text: str) -> None:
    file.write_bytes(text.encode(errors="replace"))


def _is_our_copy(data: bytes) -> bool:
    return data.rstrip().rpartition(b"\n")[2].startswith(ANCHORS.encode())


def _replace(file: Path, is_ours: Callable[[bytes], bool], text: str | None) -> None:
    if file.exists() and not (file.is_file() and is_ours(file.read_bytes())):
        return
    if text is None:
        file.unlink(missing_ok=True)
    else:
        _write(file, text)
