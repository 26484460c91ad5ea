"""Rows that look like totals, notes or units. They may be real, so they are only logged."""

import re
from collections.abc import Sequence

from mkdocs_webmcp.forms.diagnostics import quoted
from mkdocs_webmcp.forms.spec.tables.cells import NOTHING
from mkdocs_webmcp.forms.spec.tables.numbers import amount
from mkdocs_webmcp.forms.spec.tables.table import Table

_TOTAL = re.compile(
    r"((grand|sub|sous)[ -]?)?(total[es]?|totaal|sum|summ[ae]|somme)( général| general)?:?"
    r"|(gesamt|zwischen)(summe|ergebnis)?:?|итого:?|[合小総总][計计]",
    re.IGNORECASE,
)
_NOTE = re.compile(r"[*†‡※¹²³]+ ?\w+ |(notes?|sources?|quelle) ?: ", re.IGNORECASE)
_MOST_LOGGED = 20
_SAMPLE = 10

_Row = Sequence[str]


def suspect_notes(table: Table, text: Sequence[str]) -> None:
    """Looks at the last rows of a delimited file, whose lines are `text`."""
    rows, start = table.rows, len(table.rows)
    while start and not any(rows[start - 1][1:]):
        start -= 1
    gaps = [
        at for at, line in enumerate(table.lines) if at and not text[line - 1].strip(f" {table.separator}")
    ]
    if len(gaps) == 1 and not any(row[-1] for row in rows[gaps[0] :]):
        start = min(start, gaps[0])
    if not 0 < start < len(rows):
        return
    if start in gaps or _NOTE.match(rows[start][0]) or all(any(row[1:]) for row in rows[:start]):
        _suspect(table, start, "a note")


def suspect_totals(table: Table) -> None:
    rows = table.rows
    labelled = [at for at, row in enumerate(rows) if at and _TOTAL.fullmatch(_label(row))]
    for at in labelled[:_MOST_LOGGED]:
        _suspect(table, at, "a total")
    if rows and any(_ends_in_its_sum(rows, column) for column in range(len(table.header))):
        _suspect(table, len(rows) - 1, "a total")


def suspect_units(table: Table) -> None:
    """Finds a first row that has text only above columns of numbers, such as `,kg,$`."""
    first, *below = table.rows[:_SAMPLE] or [()]
    filled = [at for at, cell in enumerate(first) if cell.lower() not in NOTHING]
    is_above_numbers = (not amount(first[at]) and all(amount(row[at]) for row in below) for at in filled)
    if below and filled and all(is_above_numbers):
        _suspect(table, 0, "a row of units")


def _ends_in_its_sum(rows: Sequence[_Row], column: int) -> bool:
    total = amount(rows[-1][column])
    for point, wanted in total.values.items() if total else ():
        terms, rest = 0, wanted
        for cell in (row[column] for row in rows[:-1] if row[column].lower() not in NOTHING):
            term = amount(cell)
            if not (term and point in term.values):
                break
            terms += bool(term.values[point])
            rest -= term.values[point]
            if abs(rest) > 100 * abs(wanted):  # Spares reading all of a long column.
                break
        else:
            if wanted and not rest and terms > 1:
                return True
    return False


def _label(row: _Row) -> str:
    return next(filter(None, row), "")


def _suspect(table: Table, at: int, kind: str) -> None:
    table.suspect(
        f"{quoted(_label(table.rows[at]))} is read as a row; remove it if it is {kind}", table.lines[at]
    )
