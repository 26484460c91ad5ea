"""Decides whether a column or a list is numbers, versions or text. `3.10` alone could be any of them."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from unicodedata import normalize

from mkdocs_webmcp.forms.block.field_types import FIELD_TYPES
from mkdocs_webmcp.forms.diagnostics import InputError
from mkdocs_webmcp.forms.spec.tables.cells import Cells
from mkdocs_webmcp.forms.spec.tables.moments import moments
from mkdocs_webmcp.forms.spec.tables.numbers import is_amount
from mkdocs_webmcp.forms.spec.tables.table import Kind, Table, heading_words, names_versions
from mkdocs_webmcp.forms.spec.tables.versions import is_version

_NUMBER_WORD = re.compile(
    "(price|cost|fee|rate|ratio|amount|total|weight|mass|size|width|height|length|depth|score|rating|factor"
    "|percent|percentage|discount|tax|temperature|timeout|second|hour|speed|average|mean|threshold"
    "|usd|eur|gbp|prix|taux|poids|preis|gewicht|価格|料金)s?"
)
_DECIMAL = re.compile(r"([0-9]+)\.([0-9]+)")
_ONLY_A_VERSION = re.compile(
    r"v[0-9]+\..*|[0-9]+\.[0-9]+(\.[0-9].*|[-.]?(dev|alpha|beta|pre|rc|[ab][0-9]).*)", re.I
)
_PYTHON = re.compile(r"[23](\.[0-9]{1,2})?")
_ENDS_IN_ZERO = re.compile(r"[0-9]+\.[1-9][0-9]*0")


@dataclass(frozen=True)
class Decision:
    kind: Kind
    guessed_at: str = ""
    """If the kind is a guess that makes a difference, a cell that shows the difference."""

    @property
    def remark(self) -> str:
        other = "number" if self.kind == "version" else "version"
        return f"is read as a {self.kind}, not as a {other}"


def column_kind(table: Table, column: int) -> Kind:
    if column not in table.kinds:
        cells = Cells(table, column)
        decision = decide(table.header[column], cells.lines)
        is_named = heading_words(table.header[column])[-1:] == ["version"]
        if decision.kind == "version" and not is_named and column_moments(table, column):
            decision = Decision("text")
        if decision.guessed_at:
            fix = "if that is wrong, rename the column, or set 'as' in a lookup's 'columns'"
            cells.suspect(decision.guessed_at, f"{decision.remark}; {fix}")
        table.kinds[column] = decision.kind
    return table.kinds[column]


def column_moments(table: Table, column: int) -> list[str | None] | None:
    """The column as dates or times, if it can be read so. 31.12.2030 only looks like a version."""
    for kind in ("datetime-local", "date", "time"):
        with suppress(InputError):
            return moments(replace(table, suspicions={}), column, FIELD_TYPES[kind])
    return None


def decide(heading: str, cells: Collection[str]) -> Decision:
    """`cells` are distinct, and none is empty. A column of versions may have a few words, like `latest`."""
    if all(cell.isascii() and cell.isdigit() for cell in cells):
        return Decision("number")
    versions = [cell for cell in cells if is_version(cell)]
    has_versions = 2 * len(versions) > len(cells)
    if has_versions and names_versions(heading):
        return Decision("version")
    if has_versions and any(_ONLY_A_VERSION.fullmatch(cell) and not is_amount(cell) for cell in versions):
        return Decision("version")
    are_amounts = all(map(is_amount, cells))
    if has_versions and not names_numbers(heading) and (not are_amounts or len(versions) == len(cells)):
        if telling := _python_release(heading, versions) or tenth_release(versions):
            return Decision("version", telling)
        if are_amounts:
            return Decision("number", _would_differ(versions))
    return Decision("number" if are_amounts else "text")


def names_numbers(heading: str) -> bool:
    has_unit = re.search("[$€£¥%]", normalize("NFKC", heading))
    return bool(has_unit) or any(map(_NUMBER_WORD.fullmatch, heading_words(heading)))


def may_be_version(number: str) -> bool:
    """Whether it would name another version without its last zero. 1.0 and 1 are the same either way."""
    return bool(_ENDS_IN_ZERO.fullmatch(number))


def tenth_release(cells: Collection[str]) -> str:
    """A cell such as 3.10 beside 3.9 or 3.11. A cell such as 3.05 shows that they are decimals."""
    bare = {re.sub(r"([ab+]| LTS)$", "", cell): cell for cell in cells}
    parts = {found.groups(): cell for text, cell in bare.items() if (found := _DECIMAL.fullmatch(text))}
    if any(len(minor) > 1 and minor.startswith("0") for _, minor in parts):
        return ""
    with_short_minor = {major for major, minor in parts if len(minor) == 1}
    for (major, minor), cell in parts.items():
        if len(minor) == 2 and minor.endswith("0"):
            has_neighbour = major != "0" and any(
                (major, str(int(minor) + by)) in parts for by in (-2, -1, 1, 2)
            )
            if has_neighbour or (minor in ("10", "20") and major in with_short_minor):
                return cell
    return ""


def _python_release(heading: str, cells: list[str]) -> str:
    is_python = "python" in heading_words(heading) and all(map(_PYTHON.fullmatch, cells))
    return cells[-1] if is_python and any(cell.startswith("3.") for cell in cells) else ""


def _would_differ(cells: list[str]) -> str:
    """A cell that would have another place or spelling as a version: 3.12 beside 3.9, or 3.10."""
    decimals = [found for cell in cells if (found := _DECIMAL.fullmatch(cell))]
    if any(len(found[2]) > 2 or (len(found[2]) > 1 and found[2].startswith("0")) for found in decimals):
        return ""
    by_value = sorted(decimals, key=lambda found: float(found[0]))
    for lower, higher in pairwise(by_value):
        if lower[1] == higher[1] and int(lower[2]) > int(higher[2]):
            return lower[0]
    return next(filter(may_be_version, cells), "")
