"""Reads a column's cells as numbers, moments or truth values, so that they compare as such."""

import re
from collections.abc import Callable
from typing import TypeVar
from unicodedata import normalize

from mkdocs_webmcp.forms.faults import FaultError, quoted
from mkdocs_webmcp.forms.field_types import FieldType, is_well_formed
from mkdocs_webmcp.forms.tables.table import Table

_Key = TypeVar("_Key")

_AROUND_A_NUMBER = re.compile(r"[\s'’$€£¥%+]")
_NUMBER_WITH = {
    point: re.compile(
        rf"-?(?=\{point}?\d)(\d*|[1-9]\d{{0,2}}(\{group}\d{{3}})+)(\{point}\d*)?([eE]-?\d\d?)?", re.A
    )
    for point, group in (".,", ",.")
}
_NOTHING = frozenset({"", "-", "–", "—", "n/a", "na", "#n/a", "nan", "null"})
_TRUE = frozenset({"true", "yes", "y", "1", "x", "on", "✓", "✔", "vrai", "oui", "wahr", "ja", "はい", "○"})
_FALSE = frozenset({"false", "no", "n", "0", "off", "✗", "faux", "non", "falsch", "nein", "いいえ", "×"})


def numbers(table: Table, column: int) -> list[float | None]:
    """The whole column decides whether `1,234` has a decimal comma or a group separator."""
    cells = {cell: _digits(cell) for row in table.rows if (cell := row[column]).lower() not in _NOTHING}
    points = [".", ","]
    for cell, digits in cells.items():
        fitting = [point for point in points if _NUMBER_WITH[point].fullmatch(digits)]
        if not fitting:
            is_number = any(spelling.fullmatch(digits) for spelling in _NUMBER_WITH.values())
            problem = "is not a number like the others" if is_number else "is not a number"
            raise _fault(table, column, cell, f"{problem}; write it like 1234{points[0]}5, or leave it empty")
        points = fitting
    # A point is a decimal point unless semicolons suggest a spreadsheet that groups digits with it.
    doubtful = ",." if table.separator == ";" else ","
    if len(points) > 1 and (cell := next((one for one in cells if set(one) & set(doubtful)), "")):
        raise _fault(
            table, column, cell, "could be a decimal or have a thousands separator; drop the separator"
        )
    group = "," if points[0] == "." else "."
    return _keys(table, column, lambda cell: _plain(float(cells[cell].replace(group, "").replace(",", "."))))


def _digits(cell: str) -> str:
    return _AROUND_A_NUMBER.sub("", normalize("NFKC", cell)).replace("\u2212", "-") if len(cell) < 100 else ""


def _plain(number: float) -> float:
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def moments(table: Table, column: int, kind: FieldType) -> list[str | None]:
    """In the spelling of the field's own values, in which text order is time order."""

    def moment(cell: str) -> str:
        text = re.sub(r"^\d:", r"0\g<0>", cell.replace(" ", "T", 1))
        # A cell may be finer than the field, as a date under a month, or a time under a date.
        match = re.match(kind.shape, text)
        if not (match and is_well_formed(match[0], kind)):
            raise _fault(table, column, cell, f"is not in ISO form; write it like {kind.example}")
        return re.sub(r"(?<=\d\d:\d\d):00$", "", match[0])

    return _keys(table, column, moment)


def truths(table: Table, column: int) -> list[bool | None]:
    def truth(cell: str) -> bool:
        if cell.lower() not in _TRUE | _FALSE:
            raise _fault(table, column, cell, "is neither true nor false; write yes or no")
        return cell.lower() in _TRUE

    return _keys(table, column, truth)


def _keys(table: Table, column: int, read: Callable[[str], _Key]) -> list[_Key | None]:
    distinct = dict.fromkeys(row[column] for row in table.rows)
    keys = {cell: None if cell.lower() in _NOTHING else read(cell) for cell in distinct}
    return [keys[row[column]] for row in table.rows]


def _fault(table: Table, column: int, cell: str, problem: str) -> FaultError:
    line = next(line for row, line in zip(table.rows, table.lines, strict=True) if row[column] == cell)
    return FaultError(f"{quoted(cell)} in the column {quoted(table.header[column])} {problem}", line)
