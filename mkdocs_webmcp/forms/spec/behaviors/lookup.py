"""`lookup`: the fields filter a table that is read at build time."""

import re
from collections.abc import Sequence
from typing import Any

from mkdocs_webmcp.engine import compact
from mkdocs_webmcp.forms.block.field_types import FIELD_TYPES, is_well_formed
from mkdocs_webmcp.forms.block.model import Column, Field, Lookup, Option, Where
from mkdocs_webmcp.forms.diagnostics import InputError, KeyPath, Problem, display_name, quoted
from mkdocs_webmcp.forms.spec.plan import Draft, Link, Plan
from mkdocs_webmcp.forms.spec.tables.files import READERS, log_suspicions, read_table
from mkdocs_webmcp.forms.spec.tables.links import page_urls
from mkdocs_webmcp.forms.spec.tables.moments import moments
from mkdocs_webmcp.forms.spec.tables.numbers import numbers
from mkdocs_webmcp.forms.spec.tables.table import Table
from mkdocs_webmcp.forms.spec.tables.truths import truths
from mkdocs_webmcp.wording import suggestion

MAX_INLINE_BYTES = 4_000
MAX_OPTIONS = 1_000


def plan(draft: Draft) -> Plan | None:
    lookup, page = draft.block.lookup, draft.page
    assert lookup is not None
    try:
        uri = page.resolve(lookup.data)
        # The table need not be published: only the columns that are used reach the site.
        path = page.in_site(uri) or page.on_disk(uri)
        if path is None:
            raise page.missing(lookup.data)
        if path.suffix.lower() not in READERS:
            raise InputError(f"{quoted(lookup.data)} is not a table; save it as one of: {', '.join(READERS)}")
    except InputError as error:
        draft.diagnostics.add(("lookup", "data"), error.message)
        return None
    try:
        table = read_table(path, _names_in(lookup, draft.block.fields))
        planned = _Planner(draft, lookup, table).plan()
        log_suspicions(table, path)
        return planned
    except InputError as error:
        draft.diagnostics.errors.append(Problem(error.message, error.line, display_name(path)))
        return None


def _names_in(lookup: Lookup, fields: list[Field]) -> frozenset[str]:
    filtered = (
        name for field in fields for name in lookup.where.get(field.name, Where()).column or [field.name]
    )
    return frozenset({*filtered, *(column.name for column in lookup.columns)})


class _Planner:
    """Gathers the columns that the form uses. Settings refer to them by their position."""

    def __init__(self, draft: Draft, lookup: Lookup, table: Table) -> None:
        self.draft, self.lookup, self.table = draft, lookup, table
        self.columns: dict[tuple[int, str], Sequence[object]] = {}

    def plan(self) -> Plan | None:
        diagnostics, fields = self.draft.diagnostics, self.draft.block.fields
        earlier = len(diagnostics.errors)
        names = [field.name for field in fields]
        for name in self.lookup.where:
            if name not in names:
                fix = suggestion(name, names) if names else "add it to 'fields'"
                diagnostics.add(("lookup", "where", name), f"{quoted(name)} is not a field; {fix}")
        listed = self.lookup.columns or [Column(name=name) for name in self.table.header if name]
        shown = [self._shown(column, ("lookup", "columns", index)) for index, column in enumerate(listed)]
        filters = [self._filter(field, ("fields", index)) for index, field in enumerate(fields)]
        if len(diagnostics.errors) > earlier:
            return None

        settings: dict[str, Any] = {
            "shown": shown,
            "filters": [one for one, _ in filters],
            "limit": self.lookup.limit,
        }
        rows = list(zip(*self.columns.values(), strict=True))
        data = compact(rows).encode()
        inline = len(data) <= MAX_INLINE_BYTES
        # The form may be shown at another address, as in a blog's excerpt.
        page, links_to_pages = self.draft.page, any(reading == "page" for _, reading in self.columns)
        return Plan(
            settings | ({"rows": rows} if inline else {}),
            effect="read-only",
            answers_in_page=True,
            links={"page": Link(page.link_to(page.uri))} if links_to_pages else {},
            rows=b"" if inline else data,
            fields=[field for _, field in filters],
        )

    def _find(self, name: str, path: KeyPath) -> list[int]:
        """The one column that `name` means, or none after a problem."""
        found, header = self.table.find(name), [heading for heading in self.table.header if heading]
        if len(found) == 1:
            return found
        if found:
            problem = f"{self.lookup.data} has {len(found)} columns named {quoted(name)}; rename all but one"
        else:
            advice = suggestion(name, header)
            fix = advice if advice.endswith("?") else "use one of them, or say which under 'where'"
            problem = (
                f"{quoted(name)} is not a column of {self.lookup.data}, which has {', '.join(header)}; {fix}"
            )
        self.draft.diagnostics.add(path, problem)
        return []

    def _use(self, column: int, reading: str = "text") -> int:
        if (column, reading) not in self.columns:
            self.columns[column, reading] = self._read(column, reading)
        return list(self.columns).index((column, reading))

    def _read(self, column: int, reading: str) -> Sequence[object]:
        if reading == "text":
            return [row[column] for row in self.table.rows]
        if reading == "number":
            return numbers(self.table, column)
        if reading == "page":
            return page_urls(self.table, column, self.draft.page)
        if reading == "checkbox":
            return truths(self.table, column)
        return moments(self.table, column, FIELD_TYPES[reading])

    def _shown(self, column: Column, path: KeyPath) -> dict[str, Any]:
        shown: dict[str, Any] = {"name": column.name}
        for index in self._find(column.name, path):
            heading = self.table.header[index]
            shown |= {"label": column.label or heading[0].upper() + heading[1:], "at": self._use(index)}
        for index in self._find(column.link, (*path, "link")) if column.link else ():
            shown["link"] = {"name": column.link, "at": self._use(index)}
            if any(self._read(index, "page")):
                shown["link"]["page"] = self._use(index, "page")
        return shown

    def _filter(self, field: Field, path: KeyPath) -> tuple[dict[str, Any], Field]:
        """The field's filter, and the field with its options filled in."""
        where = self.lookup.where.get(field.name, Where())
        path = ("lookup", "where", field.name) if where.column else path
        columns = [index for name in where.column or [field.name] for index in self._find(name, path)]
        match = where.match or ("contains" if field.kind.value == "text" else "equals")
        takes_options = field.options is None and "options" in field.kind.keys
        if takes_options:
            field = field.model_copy(update={"options": self._distinct(columns, path)})
        reading = _reading(field, match)
        if reading == "number" and field.options:
            field = self._with_numbers(field, columns) if takes_options else self._checked(field, path)
        if takes_options and field.kind.several and len(field.options or ()) == 1:
            # The browser reads a lone box as true or false, but a list stays a list for agents.
            field = field.model_copy(update={"type": "select", "multiple": True})
        return {
            "field": field.name,
            "match": match,
            "at": [self._use(index, reading) for index in columns],
            # A column's own values are told apart exactly, as "-v" from "-V".
            "by": ("exact" if takes_options else "text") if reading == "text" else reading,
        }, field

    def _with_numbers(self, field: Field, columns: list[int]) -> Field:
        """Options that show as the cells are spelled, and whose values the browser can compare."""
        spellings = {
            number: row[index]
            for index in columns
            for number, row in zip(numbers(self.table, index), self.table.rows, strict=True)
            if number is not None
        }
        options = [Option(value=str(number), label=spellings[number]) for number in sorted(spellings)]
        return field.model_copy(update={"options": options})

    def _checked(self, field: Field, path: KeyPath) -> Field:
        for option in field.options or ():
            if option.value and not is_well_formed(option.value, FIELD_TYPES["number"]):
                self.draft.diagnostics.add(
                    path, f"the option {quoted(option.value)} is not a number; write it like 1200.5"
                )
        return field

    def _distinct(self, columns: list[int], path: KeyPath) -> list[Option]:
        values = {row[index] for row in self.table.rows for index in columns} - {""}
        if len(values) > MAX_OPTIONS:
            self.draft.diagnostics.add(
                path, f"the column has over {MAX_OPTIONS:,} values; use a text field for it"
            )
            return []
        return [Option(value=value) for value in sorted(values, key=_natural_order)]


def _reading(field: Field, match: str) -> str:
    """What the cells are compared as: `text`, `number`, or a field type's name."""
    if match == "contains":
        return "text"
    if field.kind.value in ("moment", "boolean"):
        return field.type_name
    if match == "equals":
        return "number" if field.kind.value == "number" else "text"
    values = [option.value for option in field.options or () if option.value]
    return "date" if values and all(is_well_formed(one, FIELD_TYPES["date"]) for one in values) else "number"


def _natural_order(value: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), value.casefold()), value
