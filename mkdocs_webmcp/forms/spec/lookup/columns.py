"""Gathers the columns that a form uses. The spec refers to them by their position."""

from collections.abc import Sequence
from dataclasses import replace

from mkdocs_webmcp.forms.block.field_types import FIELD_TYPES
from mkdocs_webmcp.forms.block.model import Column
from mkdocs_webmcp.forms.diagnostics import KeyPath, quoted
from mkdocs_webmcp.forms.spec.plan import BlockContext
from mkdocs_webmcp.forms.tables.files import url_in_site
from mkdocs_webmcp.forms.tables.numbers import exact, numbers
from mkdocs_webmcp.forms.tables.order import ranks
from mkdocs_webmcp.forms.tables.readings import lists, moments, page_urls, truths, versions
from mkdocs_webmcp.forms.tables.table import Table
from mkdocs_webmcp.wording import suggestion


class Columns:
    def __init__(
        self, context: BlockContext, table: Table, source: str, links: Sequence[Sequence[str]] = ()
    ) -> None:
        self.context, self.table, self.source, self.links = context, table, source, links
        self.used: dict[tuple[int, str], Sequence[object]] = {}

    def declare(self, columns: Sequence[Column]) -> None:
        """Takes each column's `as`. Other forms share the table, so this one gets a copy."""
        declared = {at: one.kind for one in columns if one.kind for at in self.table.find(one.name)}
        if declared:
            self.table = replace(self.table, declared=declared, kinds=dict(declared))
        for at, kind in declared.items():
            self._read(at, kind)  # Refuses a cell that is not of that kind.

    def find(self, name: str, path: KeyPath) -> list[int]:
        """The one column that `name` means, or none after a problem."""
        found = self.table.find(name)
        if len(found) == 1:
            return found
        if found:
            problem = f"{self.source} has {len(found)} columns named {quoted(name)}; rename all but one"
        else:
            header = list(filter(None, self.table.header))
            advice = suggestion(name, header)
            other = "use one of them" + ("" if "sort" in path[:2] else ", or say which under 'where'")
            fix = advice if advice.endswith("?") else other
            problem = f"{quoted(name)} is not a column of {self.source}, which has {', '.join(header)}; {fix}"
        self.context.diagnostics.add(path, problem)
        return []

    def use(self, column: int, reading: str = "text") -> int:
        if (column, reading) not in self.used:
            self.used[column, reading] = self._read(column, reading)
        return list(self.used).index((column, reading))

    def use_if_any(self, column: int, reading: str) -> int | None:
        cells = self.used.get((column, reading)) or self._read(column, reading)
        if all(cell in (None, "") for cell in cells):
            return None
        self.used[column, reading] = cells
        return self.use(column, reading)

    def published(self, order: Sequence[int]) -> list[list[str]]:
        """The headings and the rows of the columns in use. A row ends with its links and hidden texts."""
        columns, table = sorted({column for column, _ in self.used}), self.table
        rows = [[table.rows[at][column] for column in columns] for at in order]
        for row, at in zip(rows, order, strict=True) if self.links else ():
            row += [self.links[at][column] for column in columns]
        searched = sorted({column for column, reading in self.used if reading.startswith("hidden")})
        for row, at in zip(rows, order, strict=True):
            row += [" ".join(table.hidden[at][column]) for column in searched]
        return [[table.header[column] for column in columns], *rows]

    def _read(self, column: int, reading: str) -> Sequence[object]:
        table, page = self.table, self.context.page
        match reading:
            case "text":
                return [row[column] for row in table.rows]
            case "hidden text":
                return [" ".join(row[column]) for row in table.hidden]
            case "hidden list":
                return [row[column] or "" for row in table.hidden]
            case "list":
                return lists(table, column)
            case "number":
                return [None if one is None else exact(one) for one in numbers(table, column)]
            case "version":
                return versions(table, column)
            case "boolean":
                return truths(table, column)
            case "rank":
                return ranks(table, column) or []
            case "page":
                return page_urls(table, column, page)
            case "own link":
                return [row[column] for row in self.links]
            case "own page":
                return [url_in_site(row[column], page) for row in self.links]
        return moments(table, column, FIELD_TYPES[reading])
