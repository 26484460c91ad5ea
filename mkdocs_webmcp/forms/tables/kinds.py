"""Decides whether a column or a list is numbers, versions or text. `3.10` alone could be any of them."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from unicodedata import normalize

from mkdocs_webmcp.forms.block.field_types import FIELD_TYPES
from mkdocs_webmcp.forms.diagnostics import InputError
from mkdocs_webmcp.forms.tables.numbers import is_amount
from mkdocs_webmcp.forms.tables.readings import is_version, moments
from mkdocs_webmcp.forms.tables.table import Cells, Kind, Table, heading_words, names_versions

_NUMBER_WORD = re.compile(
    "(price|cost|fee|rate|ratio|amount|total|weight|mass|size|width|height|length|depth|score|rating|factor"
    "|percent|percentage|discount|tax|temperature|timeout|second|hour|speed|average|mean|threshold"
    "|latency|voltage|duration|delay|distance|probability|accuracy|dropout|momentum|decay|gain|opacity|scale"
    "|hourly|daily|weekly|monthly|yearly|annual|median|ms|kg|km"
    "|usd|eur|gbp|prix|taux|poids|preis|gewicht|価格|料金)s?"
)
NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")
CODE = re.compile(r"[-+]?0[0-9].*|\+[0-9 ]{7,}")  # A postcode or a phone number.
_DECIMAL = re.compile(r"([0-9]+)\.([0-9]+)")
_ONLY_A_VERSION = re.compile(
    r"v[0-9]+\..*|[0-9]+\.[0-9]+(\.[0-9].*|[-.]?(dev|alpha|beta|pre|rc|[ab][0-9]).*)", re.I
)
_PYTHON = re.compile(r"[23](\.[0-9]{1,2})?")
_PYTHON_TEN = ("3", 10)
_EARLY_RUNS = ("0.8 0.9 0.10", "0.9 0.10 0.11", "0.10 0.9 0.8", "0.11 0.10 0.9")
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


def are_numbers(heading: str, texts: Collection[str]) -> bool:
    """Whether values that are no versions show that 2.50 is 2.5. By itself, it may be a version."""
    if names_numbers(heading):
        return True
    if len(texts) > 1:
        return are_mostly_numbers(texts)
    return not names_versions(heading) and all(text.startswith("0.") for text in texts)


def are_mostly_numbers(texts: Collection[str], total: int = 0) -> bool:
    count = sum(
        1 for text in texts if NUMBER.fullmatch(text) or (is_amount(text) and not CODE.fullmatch(text))
    )
    return 2 * count > (total or len(texts))


def tenth_release(cells: Collection[str]) -> str:
    """A cell such as 3.10 in a run of releases, beside 3.9 or 3.11. A last zero alone shows nothing."""
    bare = {re.sub(r"([ab+]| LTS)$", "", cell): cell for cell in cells}
    found = [(parts, cell) for text, cell in bare.items() if (parts := _DECIMAL.fullmatch(text))]
    if any(len(parts[2]) > 3 or re.match("0.", parts[2]) for parts, _ in found):
        return ""  # 3.05 is a decimal.
    releases = {(parts[1], int(parts[2])): cell for parts, cell in found}

    def has_neighbour(major: str, minor: int, reach: int) -> bool:
        return any((major, minor + by) in releases for by in range(-reach, reach + 1) if by)

    if any(minor >= 25 and not has_neighbour(major, minor, 4) for major, minor in releases):
        return ""  # So is a 3.75 that stands far from all others.
    for (major, minor), cell in releases.items():
        reach = 4 if (major, minor) == _PYTHON_TEN else 2
        if major != "0" and minor and minor % 10 == 0 and has_neighbour(major, minor, reach):
            return cell
    # Fractions are far commoner than releases below 1, so those must be listed in their order.
    listed = f" {' '.join(bare)} "
    return bare["0.10"] if any(f" {run} " in listed for run in _EARLY_RUNS) else ""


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
