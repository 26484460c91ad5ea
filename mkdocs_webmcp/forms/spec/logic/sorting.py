"""How a lookup's sort column is read. The column may be unpublished, so none of its cells is recorded."""

import re
from dataclasses import replace

from mkdocs_webmcp.forms.spec.plan import BlockContext, Plan
from mkdocs_webmcp.forms.spec.tables.files import find_file, read_table
from mkdocs_webmcp.forms.spec.tables.kinds import column_kind, column_moments
from mkdocs_webmcp.forms.spec.tables.numbers import likeliest_numbers
from mkdocs_webmcp.forms.spec.tables.order import ranks
from mkdocs_webmcp.forms.spec.tables.table import Table
from mkdocs_webmcp.record import Sort


def sort_of(context: BlockContext, plan: Plan) -> Sort | None:
    """None for a page's table, whose cells are all published, with their ranks."""
    lookup = context.block.lookup
    if not (lookup and lookup.sort and lookup.data):
        return None
    names = frozenset({lookup.sort.removeprefix("-"), *plan.table[0]})
    table = read_table(find_file(lookup.data, context.page, "table"), names)
    declared = {at: one.kind for one in lookup.columns if one.kind for at in table.find(one.name)}
    table = replace(table, suspicions={}, declared=declared, kinds=dict(declared))
    for at in table.find(lookup.sort if lookup.sort in table.header else lookup.sort.removeprefix("-")):
        return {"column": table.header[at], "reading": _reading(table, at)}
    return None


def _reading(table: Table, at: int) -> str:
    cells, kind = [row[at] for row in table.rows], column_kind(table, at)
    if ranks(table, at) is None:
        return "as numbers" if all(cell.isdigit() for cell in cells if cell) else "as text"
    if kind == "version":
        return "as versions"
    if kind != "number" and (dates := column_moments(table, at)):
        for cell, date in zip(cells, dates, strict=True):
            found = re.match(r"(\d\d?)\D(\d\d?)\D", cell)
            if found and int(found[1]) != int(found[2]):
                is_day_first = f"-{int(found[2]):02}-{int(found[1]):02}" in str(date)
                return f"as dates with the {'day' if is_day_first else 'month'} first"
        return "as dates"
    for cell, number in likeliest_numbers(table, at).items():
        if found := re.fullmatch(r"\D*[1-9]\d{0,2}([.,])\d{3}\D*", cell):
            has_comma = (found[1] == ",") == (abs(number) < 1000)
            return "as numbers with a decimal comma" if has_comma else "as numbers"
    return "as numbers"
