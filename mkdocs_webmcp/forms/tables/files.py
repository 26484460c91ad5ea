"""From a file, or the Markdown table that follows a block, to its table."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import dropwhile
from pathlib import Path
from urllib.parse import urlsplit
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions.toc import render_inner_html
from selectolax.lexbor import LexborHTMLParser, LexborNode

from mkdocs_webmcp.forms.diagnostics import InputError, display_name, quoted
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.tables.delimited import read_delimited, suspect_totals, suspect_units
from mkdocs_webmcp.forms.tables.records import read_json, read_yaml_records
from mkdocs_webmcp.forms.tables.table import Table, check_size, tidy
from mkdocs_webmcp.vocabulary import is_hidden

# From a file to its table.

log = logging.getLogger("mkdocs.plugins.webmcp")

MAX_BYTES = 20_000_000

_Reader = Callable[[str, frozenset[str]], Table]
READERS: dict[str, _Reader] = {
    ".csv": read_delimited,
    ".tsv": read_delimited,
    ".json": lambda text, wanted: read_json(text),
    ".yaml": lambda text, wanted: read_yaml_records(text),
    ".yml": lambda text, wanted: read_yaml_records(text),
}


def find_file(link: str, page: PageContext, kind: str) -> Path:
    """It need not be published: only what a form uses of it reaches the site."""
    path = page.find_input(link)
    if path.suffix.lower() not in READERS:
        raise InputError(f"{quoted(link)} is not a {kind}; save it as one of: {', '.join(READERS)}")
    return path


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"the file is larger than {MAX_BYTES // 10**6} MB; remove columns or rows")
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start)
        raise InputError("the file is not UTF-8; save it as UTF-8 (in Excel, 'CSV UTF-8')", line) from error
    except OSError as error:
        raise InputError(f"the file cannot be read ({error.strerror}); make it readable") from error
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0"))
        raise InputError("the file has a NUL character, as UTF-16 does; remove it, or save as UTF-8", line)
    return text


def read_table(path: Path, wanted: frozenset[str]) -> Table:
    table = _parse(READERS[path.suffix.lower()], read_text(path), wanted)
    if not table.header:
        raise InputError("the file is empty; give it a header and rows")
    return table


@lru_cache(maxsize=2)  # A form that many pages share has its table parsed once.
def _parse(reader: _Reader, text: str, wanted: frozenset[str]) -> Table:
    table = reader(text, wanted)
    suspect_totals(table)
    suspect_units(table)
    return table


def log_suspicions(table: Table, path: Path) -> None:
    for (line, message), logged in table.suspicions.items():
        if path not in logged:
            logged.add(path)
            log.info("webmcp: %s:%d: %s", display_name(path), line + 1, message)


# The Markdown table that follows a block.

_NO_TEXT = ".footnote-ref, script, style, template"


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
        if is_hidden(node.attributes):
            hidden[:0] = filter(None, [tidy(node.text())])
            node.decompose()
    has_picture = any(cell.iter())
    for node in cell.css("br, img"):
        node.replace_with("\n" if node.tag == "br" else node.attributes.get("alt") or " ")
    # Where people see only an icon, the hidden text is all that says what it means.
    return tidy(cell.text()) or (", ".join(hidden) if has_picture else ""), hidden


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
