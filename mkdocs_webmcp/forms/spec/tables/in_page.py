"""The Markdown table that follows a block."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import dropwhile
from urllib.parse import urlsplit
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions.toc import render_inner_html
from selectolax.lexbor import LexborHTMLParser, LexborNode

from mkdocs_webmcp.forms.diagnostics import InputError
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.spec.tables.table import Table, check_size, tidy

_NO_TEXT = ".footnote-ref, script, style, template"
_HIDING_STYLE = re.compile(r"(^|;)\s*(display\s*:\s*none|visibility\s*:\s*(hidden|collapse))", re.IGNORECASE)


@dataclass(frozen=True)
class PageTable:
    element: Element
    table: Table
    """Its `lines` count rows, since Markdown keeps no line numbers."""
    links: Sequence[Sequence[str]]
    """The first link of each cell, as it is written."""

    def adopt(self, tool: str, order: Sequence[int]) -> None:
        """Marks the table as the tool's, and puts its rows in the spec's order."""
        # Not a class, since Material styles only tables that have none.
        self.element.set("data-webmcp-table", tool)
        for body in self.element.iterfind("tbody"):
            body[:] = [body[index] for index in order]


def table_after(slot: Element, root: Element, md: Markdown) -> PageTable | None:
    """The first table between a block and the next one."""
    later = dropwhile(lambda node: node is not slot, root.iter())
    found = next((node for node in later if node is not slot and node.tag in ("table", "form")), None)
    if found is None or found.find("thead/tr") is None or len(found.findall("tbody")) != 1:
        return None
    check_size(len(found.findall("tbody/tr")), len(found.findall("thead/tr/*")), 0)
    # Through HTML, so that entities, escapes and inline HTML read as they do in the page.
    html = LexborHTMLParser(f"<table>{render_inner_html(found, md)}</table>")
    # Backwards, so that no node is removed after the one that holds it.
    for node in reversed(html.css(f":is(td, th) :is({_NO_TEXT})")):
        node.decompose()
    header, *rows = [list(row.iter()) for row in html.css("body > table > * > tr")]
    if len(rows) != len(found.findall("tbody/tr")) or any(len(row) != len(header) for row in rows):
        raise InputError("the table's rows and cells do not line up; remove any table tags from its cells")
    headings, *cells = [list(map(_read, row)) for row in (header, *rows)]
    table = Table(
        [text for text, _ in headings],
        [[text for text, _ in row] for row in cells],
        range(len(rows)),
        hidden=[[hidden for _, hidden in row] for row in cells],
    )
    return PageTable(found, table, [list(map(_link, row)) for row in rows])


def _read(cell: LexborNode) -> tuple[str, list[str]]:
    """A cell's value, and its hidden texts, such as a sort key or a tag. Removes those from `cell`."""
    if not any(cell.iter()):
        return tidy(cell.text()), []
    hidden: list[str] = []
    for node in reversed(list(cell.traverse())[1:]):
        if _HIDING_STYLE.search(node.attributes.get("style") or "") or _is_hidden(node):
            hidden[:0] = filter(None, [tidy(node.text())])
            node.decompose()
    has_picture = any(cell.iter())
    for node in cell.css("br, img"):
        node.replace_with("\n" if node.tag == "br" else node.attributes.get("alt") or " ")
    # Where people see only an icon, the hidden text is all that says what it means.
    return tidy(cell.text()) or ", ".join(hidden) * has_picture, hidden


def _is_hidden(node: LexborNode) -> bool:
    return "hidden" in node.attributes or node.attributes.get("class") in ("hidden", "d-none")


def _link(cell: LexborNode) -> str:
    anchor = cell.css_first("a[href]")
    return "" if anchor is None else anchor.attributes.get("href") or ""


def url_in_site(link: str, page: PageContext) -> str | None:
    """A link's URL from the page, or None if it leads elsewhere. The generator reports broken links."""
    with suppress(InputError, ValueError):
        parts = urlsplit(link)
        if not link or parts.scheme or parts.netloc:
            return None
        if parts.path and page.url_of and page.in_site(uri := page.resolve(parts.path)):
            return page.url_of(uri) + link[len(parts.path) :]
    return link
