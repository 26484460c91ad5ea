"""`lookup`: the fields filter a table that is read at build time."""

from collections.abc import Sequence
from typing import Any

from mkdocs_webmcp.engine import compact
from mkdocs_webmcp.forms.block.model import Column, Field, Lookup, Where
from mkdocs_webmcp.forms.diagnostics import InputError, KeyPath, Problem, display_name, quoted
from mkdocs_webmcp.forms.spec.conditions.phrases import Phrases, written
from mkdocs_webmcp.forms.spec.lookup.columns import Columns
from mkdocs_webmcp.forms.spec.lookup.filters import filter_for
from mkdocs_webmcp.forms.spec.plan import MAX_INLINE_BYTES, BlockContext, Link, Plan
from mkdocs_webmcp.forms.tables.files import PageTable, find_file, log_suspicions, read_table
from mkdocs_webmcp.forms.tables.order import sorted_rows
from mkdocs_webmcp.wording import suggestion, words

OFFSET = "offset"
_MATCH_KEYS = {
    "words": "findsWords",
    "contains": "findsText",
    "contains-any": "findsAny",
    "has": "findsListed",
    "equals": "findsEqual",
    "at-least": "findsAtLeast",
    "at-most": "findsAtMost",
}


def plan(context: BlockContext) -> Plan | None:
    lookup = context.block.lookup
    assert lookup is not None
    if lookup.data and not lookup.table:
        return _from_file(context, lookup, lookup.data)
    if lookup.table and not lookup.data:
        return _from_page(context, lookup)
    if lookup.data:
        context.diagnostics.add(("lookup", "table"), "a lookup has one table; remove 'data' or 'table'")
    else:
        context.diagnostics.add(("lookup",), "'data' is missing; name a file in it, or write 'table: next'")
    return None


def _from_page(context: BlockContext, lookup: Lookup) -> Plan | None:
    row = ""
    try:
        found = context.page.next_table()
        if found is None:
            raise InputError("no Markdown table follows this block; write one below it, after a blank line")
        row = "in row {} of the table, "
        return _plan(context, lookup, Columns(context, found.table, "the table", found.links), found)
    except InputError as error:
        context.diagnostics.add(("lookup", "table"), row.format(error.line + 1) + error.message)
        return None


def _from_file(context: BlockContext, lookup: Lookup, data: str) -> Plan | None:
    try:
        path = find_file(data, context.page, "table")
    except InputError as error:
        context.diagnostics.add(("lookup", "data"), error.message)
        return None
    try:
        table = read_table(path, _names_in(lookup, context.block.fields))
        planned = _plan(context, lookup, Columns(context, table, data))
        log_suspicions(table, path)
        return planned
    except InputError as error:
        context.diagnostics.errors.append(Problem(error.message, error.line, display_name(path)))
        return None


def _names_in(lookup: Lookup, fields: list[Field]) -> frozenset[str]:
    filtered = (
        name for field in fields for name in lookup.where.get(field.name, Where()).column or [field.name]
    )
    return frozenset({*filtered, *(column.name for column in lookup.columns)})


def _plan(
    context: BlockContext, lookup: Lookup, used: Columns, in_page: PageTable | None = None
) -> Plan | None:
    diagnostics, fields, page = context.diagnostics, context.block.fields, context.page
    earlier = len(diagnostics.errors)
    names = [field.name for field in fields]
    for name in lookup.where:
        if name not in names:
            fix = suggestion(name, names) if names else "add it to 'fields'"
            diagnostics.add(("lookup", "where", name), f"{quoted(name)} is not a field; {fix}")
    used.declare(lookup.columns)
    listed = lookup.columns or [Column(name=name) for name in used.table.header if name]
    shown = [_shown(used, column, ("lookup", "columns", index)) for index, column in enumerate(listed)]
    filters = [
        filter_for(used, lookup.where.get(field.name, Where()), field, ("fields", index))
        for index, field in enumerate(fields)
    ]
    order = _order(used, lookup.sort)
    if len(diagnostics.errors) > earlier:
        return None

    settings: dict[str, Any] = {"shown": shown, "filters": [one for one, _ in filters], "limit": lookup.limit}
    if in_page:
        in_page.adopt(context.block.name, order)
        # People see every column of such a table, and may sort by any.
        settings["headers"] = [_sortable(used, index) for index in range(len(used.table.header))]
    paging = [_offset_field(page.language)] if len(order) > lookup.limit and OFFSET not in names else []
    if paging:
        settings["paged"] = True
    rows = [[cells[index] for cells in used.used.values()] for index in order]
    data = compact(rows).encode()
    inline = len(data) <= MAX_INLINE_BYTES
    # The form may be shown at another address, as in a blog's excerpt.
    links_to_pages = any("page" in column.get("link", ()) for column in shown)
    return Plan(
        settings | ({"rows": rows} if inline else {}),
        effect="read-only",
        answers_in_page=True,
        links={"page": Link(page.link_to(page.uri))} if links_to_pages else {},
        files={} if inline else {"rows": data},
        table=used.published(order),
        readings={(used.table.header[at], reading): cells for (at, reading), cells in used.used.items()},
        cells={used.table.header[at]: [row[at] for row in used.table.rows] for at, _ in used.used},
        fields=[field for _, field in filters] + paging,
        unseen=frozenset(field.name for field in paging),
        remarks={field.name: text for one, field in filters if (text := _remark(used, one, field))},
        how_to_shorten="lower 'limit' or list fewer 'columns'",
    )


def _remark(used: Columns, its_filter: dict[str, Any], field: Field) -> str | None:
    """Which columns the field searches, and how. A label such as "Search" or "Budget" says neither."""
    if field.description or field.agent_description:
        return None
    readings, phrases = list(used.used), words(used.context.page.language)["markup"]
    columns = [readings[at][0] for at in its_filter["at"]]
    if field.kind != "text" and its_filter["match"] == "equals" and columns == used.table.find(field.name):
        return None
    names = [written(used.table.header[column]) for column in columns]
    return phrases[_MATCH_KEYS[its_filter["match"]]].format(columns=Phrases(phrases).any_of(names))


def _offset_field(language: str) -> Field:
    return Field(name=OFFSET, type="integer", min="0", agent_description=words(language)["markup"]["offset"])


def _order(used: Columns, sort: str | None) -> Sequence[int]:
    if sort:
        descending = sort.startswith("-") and sort not in used.table.header
        for index in used.find(sort[descending:], ("lookup", "sort")):
            return sorted_rows(used.table, index, descending)
    return range(len(used.table.rows))


def _sortable(used: Columns, index: int) -> dict[str, int]:
    at, rank = used.use(index), used.use_if_any(index, "rank")
    return {"at": at} if rank is None else {"at": at, "rank": rank}


def _shown(used: Columns, column: Column, path: KeyPath) -> dict[str, Any]:
    shown: dict[str, Any] = {"name": column.name}
    for index in used.find(column.name, path):
        heading = used.table.header[index]
        shown |= {"label": column.label or heading[0].upper() + heading[1:], **_sortable(used, index)}
        if not column.link and used.use_if_any(index, "own link") is not None:
            name = f"{column.name}_url"
            while name in used.table.header:
                name += "_"
            shown["link"] = _link(name, used.use(index, "own link"), used.use_if_any(index, "own page"))
    for index in used.find(column.link, (*path, "link")) if column.link else ():
        shown["link"] = _link(column.link or "", used.use(index), used.use_if_any(index, "page"))
    return shown


def _link(name: str, at: int, page: int | None) -> dict[str, Any]:
    return {"name": name, "at": at} | ({} if page is None else {"page": page})
