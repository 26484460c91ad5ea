"""Reads a column of links, of which those to Markdown pages need the page's URL."""

import re

from mkdocs_webmcp.forms.diagnostics import InputError
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.spec.tables.cells import Cells
from mkdocs_webmcp.forms.spec.tables.table import Table

_TO_A_PAGE = re.compile(r"(?!//)([^:?#]+\.md)([?#].*)?", re.IGNORECASE)


def page_urls(table: Table, column: int, page: PageContext) -> list[str | None]:
    """Relative to the URL of `page`, and None for every other kind of link."""
    cells, urls = Cells(table, column), {}
    for cell, line in cells.lines.items():
        if page.url_of and (match := _TO_A_PAGE.fullmatch(cell)):
            try:
                uri = page.resolve(match[1])
                if not page.in_site(uri):
                    raise page.missing(match[1])
            except InputError as error:
                raise InputError(f"as a link on {page.uri}, {error.message}", line) from error
            urls[cell] = page.url_of(uri) + (match[2] or "")
    return cells.by_row(urls)
