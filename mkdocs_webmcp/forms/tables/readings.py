"""Reads a column as dates, times, versions, truths, lists or links."""

import re
from datetime import date, time

from mkdocs_webmcp.forms.block.field_types import FieldType, is_well_formed
from mkdocs_webmcp.forms.diagnostics import InputError, quoted
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.tables.table import Cells, Table, narrow
from mkdocs_webmcp.vocabulary import AGREED

# Reads a column as dates or times, spelled as a field spells them, so that text order is time order.

_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:end]: number for number, name in enumerate(_NAMES.split(), 1) for end in (3, 4, None)}
_YEAR, _NAME, _DAY = r"(?P<year>\d{4})", r"(?P<month>[a-z]{3,9})\.?", r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_DATES = [
    re.compile(spelling, re.ASCII | re.IGNORECASE)
    for spelling in (
        rf"{_YEAR}[-/.年](?P<month>\d\d?)(?:[-/.月](?P<day>\d\d?)日?|月)?",
        rf"(?P<first>\d\d?)[-/.] ?(?P<second>\d\d?)[-/.] ?{_YEAR}",
        rf"(?:{_DAY}[- ])?{_NAME},?[- ]{_YEAR}",
        rf"{_NAME} {_DAY},? {_YEAR}",
        rf"(?P<month>\d\d?)[-/.]{_YEAR}",
    )
]
_CLOCK = re.compile(
    r"(?:^|(?<=\d)T|,? )(?P<hour>\d\d?)(?=:| ?[ap]\.?m)"
    r"(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?)?(?: ?(?P<half>[ap])\.?m\.?)?"
    r" ?(?P<zone>Z|(?-i:UTC|[A-Z]{1,3}T)|(?:UTC|GMT)?[-+]\d\d?(?::?\d\d)?)?$",
    re.ASCII | re.IGNORECASE,
)
_DAY_FIRST, _MONTH_FIRST = "day first", "month first"


def moments(table: Table, column: int, kind: FieldType) -> list[str | None]:
    """The whole column decides whether `01/02/2030` has its day or its month first."""
    cells, orders = Cells(table, column), [_DAY_FIRST, _MONTH_FIRST]
    readings: dict[str, dict[str, str]] = {}
    zones: dict[str, str] = {}
    for cell in cells.lines:
        readings[cell], zone = _read(narrow(cell), kind) if len(cell) < 100 else ({}, "")
        if not readings[cell]:
            short_year = re.match(r"\d\d?[-/. ]\w+[-/. ]\d\d\b", cell)
            problem = "leaves its year in doubt" if short_year else f"is not a {kind.control} value"
            raise cells.problem(cell, f"{problem}; write it like {kind.example}")
        if not (fitting := [order for order in orders if order in readings[cell]]):
            raise cells.problem(
                cell, f"does not have its {orders[0]} like the others; write it like {kind.example}"
            )
        orders = fitting
        zones.setdefault(zone, cell)
    for cell, reading in readings.items():
        if reading[orders[0]] != reading[orders[-1]]:
            both = " or ".join(reading.values())
            raise cells.problem(cell, f"could be {both}; write the column like {kind.example}")
    _check_zones(cells, zones, kind)
    return cells.by_row({cell: reading[orders[0]] for cell, reading in readings.items()})


def _check_zones(cells: Cells, zones: dict[str, str], kind: FieldType) -> None:
    """A field has no time zone, so a column's times must all be in one zone."""
    if len(zones) > 1 and "time" in kind.control:
        first, second, *_ = zones.values()
        raise cells.problem(second, f"is in another time zone than {quoted(first)}; write all in one zone")
    if cell := next((cell for zone, cell in zones.items() if zone), ""):
        cells.suspect(cell, "is compared as written, whatever the reader's time zone; name it in the label")


def _read(text: str, kind: FieldType) -> tuple[dict[str, str], str]:
    """The value of `text` for each order of day and month that fits it, and its time zone."""
    clock = _CLOCK.search(text)
    day = text[: clock.start()] if clock else text
    readings = {}
    for order in (_DAY_FIRST, _MONTH_FIRST):
        try:
            value = "T".join(filter(None, [day and _date(day, order, kind), clock and _time(clock)]))
        except ValueError:
            continue
        # A cell may be finer than the field, as a date under a month, or a time under a date.
        if (match := re.match(kind.shape, value)) and is_well_formed(match[0], kind):
            readings[order] = match[0]
    zone = (clock and clock["zone"]) or ""
    return readings, re.sub(r"^(Z|UTC|GMT|\+00:?00)$", "UTC", zone.upper())


def _date(text: str, order: str, kind: FieldType) -> str:
    if kind.control == "week" and (week := re.fullmatch(rf"({kind.shape})(-[1-7])?", text)):
        return week[1]
    match = next(filter(None, (spelling.fullmatch(text) for spelling in _DATES)), None)
    if not match:
        raise ValueError(text)
    parts = match.groupdict()
    day, month = parts.get("day"), parts.get("month", "")
    if "first" in parts:
        day, month = match.group("first", "second") if order == _DAY_FIRST else match.group("second", "first")
    found = date(int(parts["year"]), _MONTHS.get(month.lower()) or int(month), int(day or 1))
    if day and kind.control == "week":
        return "{:04}-W{:02}".format(*found.isocalendar())
    return found.isoformat()[: 10 if day else 7]


def _time(clock: re.Match[str]) -> str:
    hour = int(clock["hour"])
    if clock["half"]:
        if not 1 <= hour <= 12:
            raise ValueError(clock[0])
        hour = hour % 12 + (12 if clock["half"].lower() == "p" else 0)
    # 08:00-12:00 is far more often a span than a zone.
    if (clock["zone"] or "").startswith("-") and not (
        clock.start() and (clock["second"] or clock[0][0] == "T")
    ):
        raise ValueError(clock[0])
    milliseconds = int((clock["fraction"] or "")[:3].ljust(3, "0"))
    found = time(hour, int(clock["minute"] or 0), int(clock["second"] or 0), milliseconds * 1000)
    return found.isoformat("milliseconds" if milliseconds else "seconds" if found.second else "minutes")


# Reads a column as versions. A test holds their order to that of `assets/core/base/versions.js`.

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
_MAX_LENGTH = AGREED["maxVersionLength"]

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


# Reads a column as true and false.

_TICKS = frozenset("✓✔✅☑√○◯〇")
_TRUE = _TICKS | {"true", "yes", "y", "1", "on", "vrai", "oui", "wahr", "ja", "はい"}
_FALSE = frozenset("✗✘✕✖❌×☐") | {"false", "no", "n", "0", "off", "faux", "non", "falsch", "nein", "いいえ"}


def truths(table: Table, column: int) -> list[bool | None]:
    cells = Cells(table, column)
    marks = {cell: narrow(cell).lower().rstrip("\ufe0e\ufe0f") for cell in cells.lines}
    used = set(marks.values())
    for cell, mark in marks.items():
        if mark == "x" and used & _TICKS and used & _FALSE:
            raise cells.problem(cell, "could be true or false beside the other marks; write yes or no")
        if mark == "x" and used & _TRUE and not used & _TICKS:
            cells.suspect(cell, "is read as true; if it means false, write no")
        if mark != "x" and mark not in _TRUE and mark not in _FALSE:
            raise cells.problem(cell, "is neither true nor false; write yes or no")
    # An x ticks a box, unless the column has real ticks for that.
    true = _TRUE if used & _TICKS else _TRUE | {"x"}
    return cells.by_row({cell: mark in true for cell, mark in marks.items()})


# Reads a column whose cells list several values, as in `C, C++`.

# `contains-any` splits what is typed at the same marks, in `assets/core/lookups/lookup.js`.
_SEPARATOR = re.compile(r"[,;\n、，；]")


def lists(table: Table, column: int) -> list[list[str]]:
    return [[item for part in _SEPARATOR.split(row[column]) if (item := part.strip())] for row in table.rows]


# Reads a column of links, of which those to Markdown pages need the page's URL.

_TO_A_PAGE = re.compile(r"(?!//)([^:?#]+\.md)([?#].*)?", re.IGNORECASE)


def page_urls(table: Table, column: int, page: PageContext) -> list[str | None]:
    """Relative to the URL of `page`, and None for every other kind of link."""
    cells, urls = Cells(table, column), {}
    for cell, line in cells.lines.items():
        if page.url_of and (match := _TO_A_PAGE.fullmatch(cell)):
            try:
                uri = page.resolve(match[1])
                if not page.in_site(uri):
                    raise page.missing(match[1])
            except InputError as error:
                raise InputError(f"as a link on {page.uri}, {error.message}", line) from error
            urls[cell] = page.url_of(uri) + (match[2] or "")
    return cells.by_row(urls)
