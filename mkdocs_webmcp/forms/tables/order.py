"""The order of a column's cells, which `sort`, a header's button and a field's options share."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import groupby
from typing import Any
from unicodedata import normalize

from mkdocs_webmcp.forms.tables.kinds import column_kind, column_moments
from mkdocs_webmcp.forms.tables.numbers import likeliest_numbers
from mkdocs_webmcp.forms.tables.readings import version_key
from mkdocs_webmcp.forms.tables.table import Cells, Table, narrow

# Puts a column of numbers with units in order: 640 KB, 85 MB, 1.2 GB.

_Scale = Mapping[str, Decimal]
"""The size of each unit of one kind."""

_ABOUT = re.compile(r"(?:[~≈<>≤≥]=?|about|approx\.?|ca\.|up to) ?", re.IGNORECASE)
_TERM = re.compile(r"([-+]?\.?\d(?:[\d.,']| (?=\d{3}))*) ?((?:[^\W\d]|[°/])*)[.+]? ?")
_POWERS = {
    "n": -9,
    "µ": -6,
    "μ": -6,
    "u": -6,
    "m": -3,
    "c": -2,
    "": 0,
    "k": 3,
    "K": 3,
    "M": 6,
    "G": 9,
    "T": 12,
}


def _scale(sizes: Mapping[str, float | Decimal]) -> dict[str, Decimal]:
    return {name: Decimal(str(size)) for names, size in sizes.items() for name in names.split(" ")}


def _metric(*units: str) -> dict[str, Decimal]:
    return {prefix + unit: Decimal(10) ** power for prefix, power in _POWERS.items() for unit in units}


def _data_units(sizes: Mapping[str, int]) -> dict[str, Decimal]:
    return {
        prefix + binary + unit: size * Decimal(1024 if binary else 1000) ** power
        for unit, size in _scale(sizes).items()
        for power, prefix in enumerate(["", *"kmgtpe"])
        for binary in ("", "i")
    }


_DAY = 86_400
_COUNTS = _scale({"": 1, "k thousand": 1e3, "m million": 1e6, "b bn billion": 1e9, "t trillion": 1e12})
_BYTES = _data_units({" b o byte bytes": 8, "bit bits": 1})
_SCALES: list[_Scale] = [
    _BYTES,
    _data_units({"bps bit/s b/s": 1, "byte/s o/s": 8}),
    _scale(
        {
            "ns": 1e-9,
            "µs μs us": 1e-6,
            "ms msec millisecond milliseconds": 1e-3,
            "s sec secs second seconds": 1,
        }
        | {"m min mins minute minutes": 60, "h hr hrs hour hours": 3600, "d day days": _DAY}
        | {"w wk week weeks": 7 * _DAY, "mo month months": 30.4 * _DAY, "y yr yrs year years": 365 * _DAY}
    ),
    _metric("m") | _scale({"in inch inches": 0.0254, "ft foot feet": 0.3048, "mi mile miles": 1609.344}),
    _metric("g") | _scale({"t": 1e6, "oz": 28.349523125, "lb lbs": 453.59237}),
    _metric("l", "L"),
    *map(_metric, ("Hz", "W", "Wh", "V", "A", "Ah", "Ω", "F", "Pa", "J")),
    _COUNTS,
]


def quantities(cells: Cells) -> dict[str, Decimal] | None:
    """The size of each cell that has one, if most do. The rest are words such as `unlimited`."""
    terms = {cell: found for cell in cells.lines if (found := _terms(cell))}
    units = Counter(unit for found in terms.values() for _, unit in found)
    if 2 * len(terms) <= len(cells.lines) or not any(units):
        return None
    digits = [[number] for found in terms.values() for number, _ in found]
    values = likeliest_numbers(Table([""], digits, range(len(digits)), cells.table.separator), 0)
    has_fraction_of_b = any(
        unit == "B" and "." in number for found in terms.values() for number, unit in found
    )
    scale = _scale_for(units, has_fraction_of_b)
    sizes = {unit: _size(unit, scale) for unit in units}
    found_sizes = {
        cell: sum((values[number] * (sizes[unit] or 0) for number, unit in found), Decimal())
        for cell, found in terms.items()
        if all(number in values and (sizes[unit] or not values[number]) for number, unit in found)
    }
    return found_sizes if 2 * len(found_sizes) > len(cells.lines) else None


def _terms(cell: str) -> list[tuple[str, str]]:
    """The numbers and units that make up the cell: two for `1 h 30 min`, and none for other text."""
    text = narrow(cell) if len(cell) < 100 else ""
    at = about.end() if (about := _ABOUT.match(text)) else 0
    terms = []
    while term := _TERM.match(text, at):
        terms.append((term[1], term[2]))
        at = term.end()
    is_whole = at == len(text) and (len(terms) == 1 or all(unit for _, unit in terms))
    return terms if is_whole else []


def _scale_for(units: Counter[str], has_fraction_of_b: bool) -> _Scale:
    """The scale that knows the most cells' units, so `m` is a minute beside `h`, and a metre beside `km`."""
    names = {unit.lower() for unit in units}
    # B is a billion in `350M, 7B`, and a byte in `512B, 4K, 2M`.
    if names <= set(_COUNTS) and (has_fraction_of_b or "k" not in names):
        return _COUNTS
    # Any word can be a column's only unit, unless it makes versions such as `3.10 LTS` or `1.10b`.
    commonest = units.most_common(1)[0][0]
    only_the_commonest = {commonest: Decimal(1)} if commonest.islower() and len(commonest) > 2 else {}
    return max(
        [*_SCALES, only_the_commonest],
        key=lambda scale: sum(count for unit, count in units.items() if _size(unit, scale)),
    )


def _size(unit: str, scale: _Scale) -> Decimal | None:
    """Letter case counts only where it tells units apart: mW and MW, or Mb/s and MB/s."""
    unit = unit.replace("B/s", "byte/s")
    return scale.get(unit) or scale.get(unit.lower())


# The order of a column's cells, which `sort`, a header's button and a field's options share.

_APOSTROPHES = str.maketrans(dict.fromkeys("‘’ʻʼ´", "'"))
_PLAIN = str.maketrans(
    {pair[0]: pair[1:] for pair in ["łl", "øo", "đd", "ðd", "ħh", "ıi", "æae", "œoe", "þth", "ßss", "ςσ"]}
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‐‑‒–—−", "-")
)


def natural(text: str) -> tuple[bytes, bytes]:
    """The order of text. A test holds it to `textKey` in `core/base/fold.js`, which compares UTF-16."""
    bare = re.sub("[\u0300-\u036f\u200b\xad]", "", normalize("NFKD", text.translate(_APOSTROPHES)))
    folded = normalize("NFC", bare).lower().translate(_PLAIN).strip()
    return re.sub("[0-9]+", _by_length, folded).encode("utf-16-be"), text.encode("utf-16-be")


def _by_length(digits: re.Match[str]) -> str:
    number = digits[0].lstrip("0")
    return f"{len(number):04}{number}"


def ranks(table: Table, column: int) -> list[int | None] | None:
    """Each row's place, and None for an empty cell. Text and bare digits need none: they sort naturally."""
    keys = _keys(table, column)
    if keys is None:
        return None
    places: list[int | None] = [None] * len(keys)
    for place, (_, equals) in enumerate(groupby(_filled_in_order(keys, False), keys.__getitem__)):
        for index in equals:
            places[index] = place
    return places


def sorted_rows(table: Table, column: int, descending: bool) -> list[int]:
    """The rows' positions. Empty cells come last in both directions."""
    keys = _keys(table, column) or [natural(row[column]) if row[column] else None for row in table.rows]
    return _filled_in_order(keys, descending) + [index for index, key in enumerate(keys) if key is None]


def _filled_in_order(keys: Sequence[Any], descending: bool) -> list[int]:
    filled = [index for index, key in enumerate(keys) if key is not None]
    return sorted(filled, key=keys.__getitem__, reverse=descending)


def _keys(table: Table, column: int) -> Sequence[Any] | None:
    if table.declared.get(column) == "text" or all(
        row[column].isdigit() or not row[column] for row in table.rows
    ):
        return None
    kind = column_kind(table, column)
    table = replace(table, suspicions={})  # These readings are only tried, so their doubts are not logged.
    cells = Cells(table, column)
    if kind == "version":
        return cells.by_row({cell: version_key(cell) for cell in cells.lines})
    if kind == "number":
        sizes = likeliest_numbers(table, column)
    elif dates := column_moments(table, column):
        return dates
    elif not (sizes := quantities(cells) or _mostly_numbers(cells)):
        return None
    # Words such as `unlimited` come after every size.
    return cells.by_row(
        {cell: (0, sizes[cell]) if cell in sizes else (1, natural(cell)) for cell in cells.lines}
    )


def _mostly_numbers(cells: Cells) -> dict[str, Any]:
    found = likeliest_numbers(cells.table, cells.column)
    return found if 2 * len(found) > len(cells.lines) else {}
