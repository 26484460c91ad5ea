"""JSON and YAML: a list of mappings."""

import json
import re
from collections.abc import Callable, Sequence
from itertools import islice
from operator import attrgetter
from typing import Any

from mkdocs_webmcp.forms.block.yaml_checks import MAX_DATA_DEPTH, CheckedReader
from mkdocs_webmcp.forms.block.yaml_reader import SHRINK, line_of
from mkdocs_webmcp.forms.diagnostics import Diagnostics, InputError, KeyPath, quoted
from mkdocs_webmcp.forms.tables.table import MAX_COLUMNS, MAX_ROWS, Table, check_size, tidy, too_many_rows

MAX_VALUES = 1_000_000
MAX_YAML_KEYS = 500_000

# Refuses oversized JSON by its punctuation, since `json` cannot be stopped at a limit.

# Every value but the outermost follows a mark. Quoted text matches too, so that it is skipped.
_JSON_MARK = re.compile(r'"[^"]*"|([,\[{](?!\s*[\]}]))')
_JSON_ROW = re.compile(r'"[^"]*"|(\}\s*,\s*\{(?!\s*\}))')


def _check_json_rows(text: str) -> None:
    if text.count("{") > MAX_ROWS and (extra := _nth_mark(_JSON_ROW, text, MAX_ROWS)):
        raise too_many_rows(text.count("\n", 0, extra.end()))


def check_json_values(text: str) -> None:
    if sum(map(text.count, ",[{")) >= MAX_VALUES and (extra := _nth_mark(_JSON_MARK, text, MAX_VALUES)):
        problem = f"the JSON has more than {MAX_VALUES:,} values; make it smaller"
        raise InputError(problem, text.count("\n", 0, extra.end()))


def _nth_mark(pattern: re.Pattern[str], text: str, number: int) -> re.Match[str] | None:
    """Counts only matches that have the pattern's group. The others are quoted text."""
    marks = filter(attrgetter("lastindex"), pattern.finditer(without_escapes(text)))
    return next(islice(marks, number - 1, None), None)


def without_escapes(text: str) -> str:
    """Replaces escaped quotes with spaces, so that they do not seem to end a string.

    A pattern that stepped over escapes itself would need memory for each of them.
    """
    return text.replace("\\\\", "  ").replace('\\"', "  ")


# JSON and YAML: a list of mappings.

_STRING_OR_BRACE = re.compile(r'"[^"]*"|[{\n]')

# The first two are matched only to be passed over: an escaped backslash, and a whole pair.
_SURROGATE_ESCAPE = re.compile(
    r"\\\\|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|(\\u[dD][89a-fA-F][0-9a-fA-F]{2})"
)


def load_json(text: str, number: Callable[[str], Any], *, strict: bool = True) -> Any:
    """`number` gets each number's text. Half of a surrogate pair, which no page can hold, becomes `?`."""
    text = _SURROGATE_ESCAPE.sub(lambda escape: "?" if escape[1] else escape[0], text)
    return json.loads(text, parse_int=number, parse_float=number, parse_constant=str, strict=strict)


def parse_json(text: str, number: Callable[[str], str]) -> Any:
    """Keeps each number as it is spelled, by passing its text to `number`."""
    try:
        return load_json(text, number)
    except json.JSONDecodeError as error:
        raise InputError(
            f"this is not valid JSON ({error.msg}); {json_fix(error)}", error.lineno - 1
        ) from error


def json_fix(error: json.JSONDecodeError) -> str:
    """Names the usual causes, for most of which the parser only says "Expecting value"."""
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if not (before or after):
        return "the file is empty"
    if after.startswith("```"):
        return "remove the code fence"
    if after.startswith(("//", "/*", "#")):
        return "remove the comment"
    if re.match(r",\s*[\]}]", f",{after}" if before.endswith(",") else after):
        return "remove the comma after the last item"
    return "correct it"


def read_json(text: str) -> Table:
    _check_json_rows(text)
    try:
        data = parse_json(text, number=str)
    except RecursionError as error:
        raise InputError("the JSON is nested too deeply; write a flat list of objects") from error
    key, records = _records(data)
    check_size(sum(map(bool, records)), 0, 0)
    if records and isinstance(records[0], dict):
        check_size(0, len(records[0]), 0)
    # Rows are flat, so up to the first broken one each brace opens a row.
    line, lines = 0, []
    for token in _STRING_OR_BRACE.finditer(without_escapes(text)):
        if token[0] == "\n":
            line += 1
        elif token[0] == "{":
            lines.append(line)
    return _table(records, lines[len(key) :] + [line] * len(records))


class DataReader(CheckedReader):
    """For a YAML data file, of which only the first problem is reported."""

    def __init__(self, text: str) -> None:
        super().__init__(text, Diagnostics(), max_values=MAX_VALUES, max_depth=MAX_DATA_DEPTH)
        self.max_keys = MAX_YAML_KEYS

    def read(self) -> Any:
        value = super().read()
        for problem in self.diagnostics.errors:
            raise InputError(problem.message, problem.line)
        return value

    def too_many_values(self, event: Any) -> InputError:
        if self.aliases:
            return super().too_many_values(event)
        return InputError(f"the YAML has more than {MAX_VALUES:,} values; {SHRINK}", line_of(event))


class _TableReader(DataReader):
    """Stops at the first row or column too many."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.max_rows = MAX_ROWS

    def too_many_rows(self, event: Any) -> InputError:
        return too_many_rows(line_of(event))

    def on_member(self, event: Any, path: KeyPath, earlier: list[Any] | dict[str, Any]) -> None:
        super().on_member(event, path, earlier)
        if len(earlier) >= MAX_COLUMNS and isinstance(earlier, dict) and _is_row(path[:-1]):
            check_size(0, len(earlier) + 1, self.diagnostics.lines[path[:-1]])


def _is_row(path: KeyPath) -> bool:
    """The list of rows is the whole file, or is under one of its top keys."""
    return len(path) in (1, 2) and isinstance(path[-1], int)


def read_yaml_records(text: str) -> Table:
    reader = _TableReader(text)
    key, records = _records(reader.read())
    return _table(records, [reader.diagnostics.lines.get((*key, index), 0) for index in range(len(records))])


def _records(data: Any) -> tuple[tuple[str, ...], list[Any]]:
    """The list, and the key that it is under if the file wraps it in a mapping."""
    if isinstance(data, list):
        return (), data
    lists = [key for key, value in data.items() if isinstance(value, list)] if isinstance(data, dict) else []
    if len(lists) != 1:
        raise InputError("the file does not hold one list of rows; write a list with a mapping for each row")
    return (lists[0],), data[lists[0]]


def _table(records: list[Any], lines: Sequence[int]) -> Table:
    header: dict[str, None] = {}
    filled = [(record, line) for record, line in zip(records, lines, strict=False) if record]
    for record, line in filled:
        if not isinstance(record, dict):
            raise InputError("a row is not a mapping; give each of its cells a column's name", line)
        header |= dict.fromkeys(record)
        check_size(len(filled), len(header), line)
    rows = [[_cell(record.get(name), name, line) for name in header] for record, line in filled]
    return Table([_cell(name, name, 0) for name in header], rows, [line for _, line in filled])


def _cell(value: Any, name: str, line: int) -> str:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = ", ".join(value)
    if isinstance(value, list | dict):
        raise InputError(f"{quoted(name)} holds more rows or a mapping; give each value a column", line)
    return "" if value is None else str(value).lower() if isinstance(value, bool) else tidy(value)
