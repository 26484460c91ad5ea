"""What all readings of a column share: its distinct cells, and where each of them first stands."""

from collections.abc import Mapping
from typing import TypeVar

from mkdocs_webmcp.forms.diagnostics import InputError, quoted
from mkdocs_webmcp.forms.spec.tables.table import Table

_Key = TypeVar("_Key")

NOTHING = frozenset({"", "-", "–", "—", "n/a", "na", "#n/a", "nan", "null"})


class Cells:
    def __init__(self, table: Table, column: int) -> None:
        self.table, self.column = table, column
        self.lines: dict[str, int] = {}
        for row, line in zip(table.rows, table.lines, strict=True):
            if row[column].lower() not in NOTHING:
                self.lines.setdefault(row[column], line)

    def by_row(self, keys: Mapping[str, _Key]) -> list[_Key | None]:
        return [keys.get(row[self.column]) for row in self.table.rows]

    def problem(self, cell: str, problem: str) -> InputError:
        return InputError(self._about(cell, problem), self.lines[cell])

    def suspect(self, cell: str, problem: str) -> None:
        self.table.suspect(self._about(cell, problem), self.lines[cell])

    def _about(self, cell: str, problem: str) -> str:
        return f"{quoted(cell)} in the column {quoted(self.table.header[self.column])} {problem}"
