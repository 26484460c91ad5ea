"""Writes the Markdown beside each page, `llms.txt` and `llms-full.txt`. A site's own file is kept."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from mkdocs_webmcp.built import site_tools
from mkdocs_webmcp.built.scan.pages import Page
from mkdocs_webmcp.built.site import Site
from mkdocs_webmcp.built.text import llms, llms_full
from mkdocs_webmcp.built.text.navigation import NavReader
from mkdocs_webmcp.built.text.page import ANCHORS, convert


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
        _replace(self._site.folder / f"{page.path}.md", _is_our_copy, text.markdown if text else None)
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
        _replace(site.folder / llms_full.FILE_NAME, llms.is_ours, llms_full.render(site, self._entries))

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
