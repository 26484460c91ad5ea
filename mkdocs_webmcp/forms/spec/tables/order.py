"""The order of a column's cells, which `sort`, a header's button and a field's options share."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any
from unicodedata import normalize

from mkdocs_webmcp.forms.spec.tables.cells import Cells
from mkdocs_webmcp.forms.spec.tables.kinds import column_kind, column_moments
from mkdocs_webmcp.forms.spec.tables.numbers import likeliest_numbers
from mkdocs_webmcp.forms.spec.tables.quantities import quantities
from mkdocs_webmcp.forms.spec.tables.table import Table
from mkdocs_webmcp.forms.spec.tables.versions import version_key

_APOSTROPHES = str.maketrans(dict.fromkeys("‘’ʻʼ´", "'"))
_PLAIN = str.maketrans(
    {pair[0]: pair[1:] for pair in ["łl", "øo", "đd", "ðd", "ħh", "ıi", "æae", "œoe", "þth", "ßss", "ςσ"]}
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‐‑‒–—−", "-")
)


def natural(text: str) -> tuple[bytes, bytes]:
    """The order of text. A test holds it to `textKey` in `assets/core/fold.js`, which compares UTF-16."""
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
