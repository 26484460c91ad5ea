"""Reads a column as true and false."""

from mkdocs_webmcp.forms.spec.tables.cells import Cells
from mkdocs_webmcp.forms.spec.tables.table import Table, narrow

_TICKS = frozenset("✓✔✅☑√○◯〇")
_TRUE = _TICKS | {"true", "yes", "y", "1", "on", "vrai", "oui", "wahr", "ja", "はい"}
_FALSE = frozenset("✗✘✕✖❌×☐") | {"false", "no", "n", "0", "off", "faux", "non", "falsch", "nein", "いいえ"}


def truths(table: Table, column: int) -> list[bool | None]:
    cells = Cells(table, column)
    marks = {cell: narrow(cell).lower().rstrip("\ufe0e\ufe0f") for cell in cells.lines}
    used = set(marks.values())
    for cell, mark in marks.items():
        if mark == "x" and used & _TICKS and used & _FALSE:
            raise cells.problem(cell, "could be true or false beside the other marks; write yes or no")
        if mark == "x" and used & _TRUE and not used & _TICKS:
            cells.suspect(cell, "is read as true; if it means false, write no")
        if mark != "x" and mark not in _TRUE and mark not in _FALSE:
            raise cells.problem(cell, "is neither true nor false; write yes or no")
    # An x ticks a box, unless the column has real ticks for that.
    true = _TRUE if used & _TICKS else _TRUE | {"x"}
    return cells.by_row({cell: mark in true for cell, mark in marks.items()})
