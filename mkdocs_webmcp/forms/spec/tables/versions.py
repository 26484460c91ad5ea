"""Reads a column as versions. A test holds their order to that of `assets/core/versions.js`."""

import re

from mkdocs_webmcp.forms.spec.tables.cells import Cells
from mkdocs_webmcp.forms.spec.tables.table import Table

_VERSION = re.compile(
    r"v?\d+(?:(?:\.\d+)+(?:[a-z][a-z\d]{0,2})? [a-z][a-z\d]*|(?:\.\d+)*(?!\d|\.\d|\.x\b))(?:[-._+~]?[a-z\d])*"
    r"|v?\d+(?:\.\d+)*\.x|v?\d+(?:\.\d+)+(?:\+| \(.*\))",  # 3.x, 3.9+ and 3.9 (old) have a place too.
    re.ASCII | re.IGNORECASE,
)
_PARTS = re.compile(r"v?([0-9]+(?:\.[0-9]+)*)([^+]*)")
_STAGES = (
    "dev devel snapshot nightly canary next ea",
    "alpha a",
    "beta b",
    "milestone m pre preview",
    "rc cr c",
)
_STAGE_OF = {word: at - len(_STAGES) for at, words in enumerate(_STAGES) for word in words.split()}
_MAX_LENGTH = 100

_Part = tuple[float, str]
_END: _Part = (-0.5, "")
"""A stage is negative, so 2.0rc1 comes before 2.0, and 2.0-1 after it."""


def is_version(text: str) -> bool:
    return len(text) <= _MAX_LENGTH and bool(_VERSION.fullmatch(text))


def versions(table: Table, column: int) -> list[str | None]:
    """A cell such as `latest` matches no filter. It is an error only if the author declared the column."""
    cells = Cells(table, column)
    for cell in cells.lines:
        if not is_version(cell):
            if column in table.declared:
                raise cells.problem(cell, "is not a version; write it like 3.10.2, or leave it empty")
            cells.suspect(cell, "is not a version like the others, so no comparison finds it")
            break
    return cells.by_row({cell: cell for cell in cells.lines if is_version(cell)})


def version_key(text: str) -> tuple[bool, list[int], list[_Part]]:
    """A text that does not begin as a version comes after all that do."""
    found = _PARTS.match(text[:_MAX_LENGTH].lower())
    if not found:
        return True, [], [(0, text)]
    release = [int(number) for number in found[1].split(".")]
    while release and not release[-1]:
        release.pop()
    words = re.findall(r"[0-9]+|[^\W\d_]+", found[2])
    suffix = [_part(word) for word in words]
    if re.match(r"[a-z](?![a-z]|\.?[0-9])", found[2]):  # OpenSSL's 1.1.1a is no alpha.
        suffix[0] = (float("inf"), words[0])
    return False, release, [*suffix, _END]


def _part(word: str) -> _Part:
    if word.isascii() and word.isdigit():
        return int(word), ""
    return (_STAGE_OF[word], "") if word in _STAGE_OF else (float("inf"), word)
