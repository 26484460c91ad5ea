"""A table as a grid, in which a cell is repeated in every row and column that it spans."""

import re

from selectolax.lexbor import LexborNode

Row = list[LexborNode | None]
_WIDEST_SPAN = 1000  # As in browsers.


def grid_of(table: LexborNode) -> tuple[list[Row], list[Row]]:
    """The header's rows and the others, all of one width."""
    groups: dict[str | None, list[Row]] = {"thead": [], "tbody": [], "tfoot": []}
    for group in table.iter():
        if group.tag in groups:
            groups[group.tag] += _rows_of(group)
    head, body = groups["thead"], groups["tbody"] + groups["tfoot"]
    while not groups["thead"] and len(body) > 1 and body[0] and all(_is_header(cell) for cell in body[0]):
        head = [*head, body.pop(0)]
    width = max(map(len, head + body), default=0)
    for row in head + body:
        row.extend([None] * (width - len(row)))
    return head, body


def _is_header(cell: LexborNode | None) -> bool:
    return cell is None or cell.tag == "th" or cell.child is None


def _rows_of(group: LexborNode) -> list[Row]:
    rows = [row for row in group.iter() if row.tag == "tr"]
    places: list[dict[int, LexborNode]] = [{} for _ in rows]
    for number, row in enumerate(rows):
        column = 0
        for cell in row.iter():
            if cell.tag not in ("td", "th"):
                continue
            while column in places[number]:
                column += 1
            columns = range(column, column + min(_span(cell, "colspan") or 1, _WIDEST_SPAN))
            for spanned in places[number : number + (_span(cell, "rowspan") or len(rows))]:
                spanned.update(dict.fromkeys(columns, cell))
    return [[row.get(column) for column in range(max(row) + 1)] for row in places if row]


def _span(cell: LexborNode, name: str) -> int:
    given = cell.attrs.get(name)
    digits = given and re.match(r"\s*\+?([0-9]{1,9})", given)
    return int(digits[1]) if digits else 1
