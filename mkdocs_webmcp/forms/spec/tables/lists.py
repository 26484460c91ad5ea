"""Reads a column whose cells list several values, as in `C, C++`."""

import re

from mkdocs_webmcp.forms.spec.tables.table import Table

# `contains-any` splits what is typed at the same marks, in `assets/core/behaviors/lookup.js`.
_SEPARATOR = re.compile(r"[,;\n、，；]")


def lists(table: Table, column: int) -> list[list[str]]:
    return [[item for part in _SEPARATOR.split(row[column]) if (item := part.strip())] for row in table.rows]
