"""A table of text, whatever file it came from."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeVar
from unicodedata import normalize

from mkdocs_webmcp.forms.diagnostics import InputError, quoted

MAX_ROWS = 100_000
MAX_COLUMNS = 200

Kind = Literal["number", "version", "text"]

_VERSION_WORD = re.compile(
    r"(?!(con|in|di|re|a|per|sub|extra|intro)version).*(version(s|en)?|versi[oó]n(es)?)|semver|.*(バージョン|版本).*"
)
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("−–￥￡", "--¥£")


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    """Each is as long as the header."""
    lines: Sequence[int]
    """Where each row starts in its file, counted from 0."""
    separator: str = ""
    suspicions: dict[tuple[int, str], set[Path]] = field(default_factory=dict)
    """Doubts about the table, as a line and a message. Each maps to the files it has been logged for."""
    decimal_marks: dict[int, str] = field(default_factory=dict)
    """A cache for `numbers.py`: by column, the decimal mark that its cells show, or else empty text."""
    hidden: Sequence[Sequence[Sequence[str]]] = ()
    """In a page's table, the hidden texts of each cell."""
    declared: Mapping[int, Kind] = field(default_factory=dict)
    """By column, what a lookup's `as` says."""
    kinds: dict[int, Kind] = field(default_factory=dict)
    """By column, what was declared, or what `kinds.py` has decided."""

    def suspect(self, message: str, line: int) -> None:
        self.suspicions.setdefault((line, message), set())

    def find(self, name: str) -> list[int]:
        """The columns that `name` could mean: an exact match, or else all that differ only in spelling."""
        exact = [index for index, heading in enumerate(self.header) if heading == name]
        return exact or [
            index for index, heading in enumerate(self.header) if folded_name(heading) == folded_name(name)
        ]


def folded_name(name: str) -> str:
    return re.sub(r"[\s_-]+", "", normalize("NFC", name)).casefold()


def heading_words(heading: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", heading).lower())


def names_versions(heading: str) -> bool:
    """True of "Python version" and "First release", but not of "Conversion rate" or "Release price"."""
    words = heading_words(heading)
    return any(map(_VERSION_WORD.fullmatch, words)) or words[-1:] in (["release"], ["releases"], ["ver"])


def tidy(cell: str) -> str:
    """Cells that look the same are the same, however their accents are stored."""
    return normalize("NFC", cell.strip())


def narrow(cell: str) -> str:
    """With ASCII for wide characters, dashes and spaces. NFKC would also turn 10² into 102."""
    return " ".join(cell.translate(_NARROW).split())


def too_many_rows(line: int) -> InputError:
    return InputError(f"the table has more than {MAX_ROWS:,} rows; split it, or search it on a server", line)


def check_size(rows: int, columns: int, line: int) -> None:
    if rows > MAX_ROWS:
        raise too_many_rows(line)
    if columns > MAX_COLUMNS:
        raise InputError(
            f"the table has more than {MAX_COLUMNS} columns; remove those that are not used", line
        )


# What all readings of a column share: its distinct cells, and where each of them first stands.

_Key = TypeVar("_Key")

NOTHING = frozenset({"", "-", "–", "—", "n/a", "na", "#n/a", "nan", "null"})


class Cells:
    def __init__(self, table: Table, column: int) -> None:
        self.table, self.column = table, column
        self.lines: dict[str, int] = {}
        for row, line in zip(table.rows, table.lines, strict=True):
            if row[column].lower() not in NOTHING:
                self.lines.setdefault(row[column], line)

    def by_row(self, keys: Mapping[str, _Key]) -> list[_Key | None]:
        return [keys.get(row[self.column]) for row in self.table.rows]

    def problem(self, cell: str, problem: str) -> InputError:
        return InputError(self._about(cell, problem), self.lines[cell])

    def suspect(self, cell: str, problem: str) -> None:
        self.table.suspect(self._about(cell, problem), self.lines[cell])

    def _about(self, cell: str, problem: str) -> str:
        return f"{quoted(cell)} in the column {quoted(self.table.header[self.column])} {problem}"
