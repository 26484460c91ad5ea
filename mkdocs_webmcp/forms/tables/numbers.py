"""Reads a column as numbers, for lookups, for sorting and for `data`."""

import re
from decimal import Decimal
from typing import NamedTuple

from mkdocs_webmcp.forms.diagnostics import quoted
from mkdocs_webmcp.forms.tables.table import Cells, Table, names_versions, narrow

_CURRENCY = "[$€£¥₹₩₽₺₪]"
_GOES_WITH_A_POINT = frozenset("$£¥₹₩₪")
_AMOUNT = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{_CURRENCY}|%|) ?(?P<inner>[-+]?) ?"
    rf"(?P<digits>[\d.,](?:[\d.,' ]*[\d.,])?)(?P<power>[eE][-+]?\d\d?|)\+? ?(?P<after>{_CURRENCY}|%|)",
    re.ASCII,
)
_PLAIN = re.compile(r"-?[0-9]{1,40}(\.[0-9]{1,40})?")  # Most cells, told quickly.
_DIGITS_WITH = {
    point: re.compile(
        rf"(?=[{point}]?\d)(\d*|[1-9]\d{{0,2}}([{group}' ])(\d\d\2)*\d{{3}}(\2\d{{3}})*)([{point}]\d*)?", re.A
    )
    for point, group in (".,", ",.")
}
# Excel's accounting format has a dash for zero, and brackets for a minus.
_ZERO = re.compile(rf"({_CURRENCY}) ?-|- ?({_CURRENCY})")
_DEBIT = re.compile(rf"(?=.*{_CURRENCY})({_CURRENCY}?) ?\((.+)\)")
_TO_SETTLE = "drop the separator, or give a decimal a fourth place"
_IN_DOUBT = f"could be a decimal or have a thousands separator; {_TO_SETTLE}"


class Amount(NamedTuple):
    values: dict[str, Decimal]
    """The cell's value under each decimal mark that fits it."""
    digits: str
    before: str
    after: str


def amount(cell: str) -> Amount | None:
    if len(cell) >= 100:
        return None
    text = narrow(cell).replace("’", "'")
    if zero := _ZERO.fullmatch(text):
        text = f"{zero[1] or ''}0{zero[2] or ''}"
    elif debit := _DEBIT.fullmatch(text):
        text = f"-{debit[1]}{debit[2]}"
    match = _AMOUNT.fullmatch(text)
    if not match or (match["sign"] and match["inner"]) or (match["before"] and match["after"]):
        return None
    sign, digits = match["sign"] + match["inner"], match["digits"]
    values = {
        point: Decimal(sign + re.sub(rf"[^\d{point}]", "", digits).replace(",", ".") + match["power"])
        for point, spelling in _DIGITS_WITH.items()
        if spelling.fullmatch(digits)
    }
    return Amount(values, digits, match["before"], match["after"]) if values else None


def is_amount(cell: str) -> bool:
    return bool(_PLAIN.fullmatch(cell) or amount(cell))


def numbers(table: Table, column: int) -> list[Decimal | None]:
    """Refuses a column unless each cell is empty or certainly one number."""
    cells, points = Cells(table, column), [".", ","]
    amounts: dict[str, Amount] = {}
    for cell in cells.lines:
        read = amount(cell)
        if not (read and (fitting := [point for point in points if point in read.values])):
            problem = "is not a number like the others" if read else "is not a number"
            raise cells.problem(cell, f"{problem}; write it like 1234{points[0]}5, or leave it empty")
        amounts[cell], points = read, fitting
    values = _values(amounts, _decimal_mark(cells, amounts))
    for cell in amounts:
        if cell not in values:
            raise cells.problem(cell, _IN_DOUBT)
    units = {one.before + one.after: cell for cell, one in amounts.items() if one.before or one.after}
    if len(units) > 1:
        first, second, *_ = units.values()
        cells.suspect(second, f"is compared with {quoted(first)} by its number alone; use one unit")
    return cells.by_row(values)


def certain_numbers(table: Table, column: int) -> dict[str, Decimal | None]:
    """The value of each cell that spells a number. It is None, and logged, where it is in doubt."""
    cells = Cells(table, column)
    amounts = _amounts(cells)
    values = _values(amounts, _decimal_mark(cells, amounts))
    if doubtful := next((cell for cell in amounts if cell not in values), None):
        cells.suspect(doubtful, f"stays text, since it {_IN_DOUBT}")
    return {cell: values.get(cell) for cell in amounts}


def likeliest_numbers(table: Table, column: int) -> dict[str, Decimal]:
    """For sorting, which needs some order even where `1,200` is in doubt."""
    cells = Cells(table, column)
    amounts = _amounts(cells)
    return _values(amounts, _decimal_mark(cells, amounts) or ("," if table.separator == ";" else "."))


def exact(number: Decimal) -> int | float | str:
    """The number for JSON: as text if JavaScript would lose some of its digits."""
    if abs(number) < 2**53 and number == int(number):
        return int(number)
    return float(number) if Decimal(repr(float(number))) == number else format(number, "f")


def _amounts(cells: Cells) -> dict[str, Amount]:
    return {cell: read for cell in cells.lines if (read := amount(cell))}


def _values(amounts: dict[str, Amount], point: str | None) -> dict[str, Decimal]:
    """Leaves out the cells that have two readings, unless `point` chooses between them."""
    return {
        cell: one.values[point] if point in one.values else next(iter(one.values.values()))
        for cell, one in amounts.items()
        if point in one.values or not _has_two_readings(one)
    }


def _has_two_readings(one: Amount) -> bool:
    return len(set(one.values.values())) > 1


def _decimal_mark(cells: Cells, amounts: dict[str, Amount]) -> str | None:
    """Decides what `1,234` and `1.234` mean: by their column, or else by the rest of the table."""
    shown = {point for one in amounts.values() if len(one.values) == 1 for point in one.values}
    unclear = {cell: one for cell, one in amounts.items() if _has_two_readings(one)}
    if shown or not unclear:
        return shown.pop() if len(shown) == 1 else None
    table = cells.table
    elsewhere = {_mark_shown(table, column) for column in range(len(table.header))} - {""}
    has_whole = any(one.digits.isdigit() for one in amounts.values())
    is_english = any(one.before in _GOES_WITH_A_POINT for one in unclear.values())
    uses_commas = "," in elsewhere if table.separator == ";" else table.separator and elsewhere == {","}
    if uses_commas and not is_english:
        return _inferred(cells, unclear, ",")
    if not any(_point_is_in_doubt(one, table.separator, has_whole) for one in unclear.values()):
        _suspect_thousands(cells, unclear, has_whole)
        return "."
    if elsewhere == {"."} and not any(one.before or one.after for one in unclear.values()):
        return _inferred(cells, unclear, ".")
    if table.separator == "," and "," not in elsewhere and all(map(_is_grouped_in_english, unclear.values())):
        return _inferred(cells, unclear, ".")
    return None


def _inferred(cells: Cells, unclear: dict[str, Amount], point: str) -> str:
    cell, one = next(iter(unclear.items()))
    cells.suspect(cell, f"is read as {exact(one.values[point])}; if that is wrong, {_TO_SETTLE}")
    return point


def _suspect_thousands(cells: Cells, unclear: dict[str, Amount], has_whole: bool) -> None:
    for cell, one in unclear.items():
        is_foreign = one.before and one.before not in _GOES_WITH_A_POINT
        if "." in one.digits and (is_foreign or _is_padded(one, has_whole)):
            cells.suspect(cell, "is read as a decimal; if the point separates thousands, drop it")
            return


def _point_is_in_doubt(one: Amount, separator: str, has_whole: bool) -> bool:
    """Whether the cell by itself leaves it open that the point is the decimal mark."""
    is_english = one.before in _GOES_WITH_A_POINT
    if "," in one.digits:
        return not is_english
    if separator == ";" or one.after not in ("", "%"):
        return True
    return _is_padded(one, has_whole) if is_english else has_whole and one.before not in ("", "%")


def _is_padded(one: Amount, has_whole: bool) -> bool:
    """Next to a plain 950, a cell such as 31.900 more likely means 31,900 than 31.9."""
    return has_whole and one.digits.endswith("0")


def _is_grouped_in_english(one: Amount) -> bool:
    """Spreadsheets with a decimal comma separate cells with semicolons, and put a unit after the number."""
    return "," in one.digits and not one.after


def _mark_shown(table: Table, column: int) -> str:
    """The decimal mark of the column's first number that fits only one. Versions and text show none."""
    if column not in table.decimal_marks:
        is_named = names_versions(table.header[column])
        cells = () if is_named else (row[column] for row in table.rows)
        marked = (amount(cell) for cell in cells if "." in cell or "," in cell)
        first = next((one for one in marked if not one or len(one.values) == 1), None)
        table.decimal_marks[column] = "".join(first.values) if first else ""
    return table.decimal_marks[column]
