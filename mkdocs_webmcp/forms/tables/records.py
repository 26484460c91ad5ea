"""JSON and YAML: a list of mappings."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from operator import attrgetter
from typing import Any

from mkdocs_webmcp.forms.block.yaml_reader import MAX_DATA_DEPTH, read_yaml
from mkdocs_webmcp.forms.diagnostics import Diagnostics, InputError, KeyPath, quoted
from mkdocs_webmcp.forms.tables.table import MAX_ROWS, Table, check_size, tidy

# Refuses oversized JSON and YAML by their punctuation, since parsing up to a limit takes many seconds.

MAX_VALUES = 1_000_000
MAX_YAML_KEYS = 500_000

# Every value but the outermost follows a mark. Quoted text and comments match too, so that they are skipped.
_IN_BRACKETS = r"[,\[{](?!\s*[\]}])"
_JSON_MARK = re.compile(rf'"[^"]*"|({_IN_BRACKETS})')
_PROSE = r""""[^"\n]*"|'[^'\n]*'|#.*"""
_YAML_BLOCK_MARK = re.compile(
    rf"{_PROSE}|[|>][-+\d]*\n+( +).*(?:\n+\1.*)*|(?P<key>:(?=\s))|^ *(?P<item>-(?=\s))"
    r"|(?:^|(?<=[:-] )) *(?P<flow>[\[{])",
    re.MULTILINE,
)
_YAML_FLOW_MARK = re.compile(rf"{_PROSE}|(?P<key>: )|(?P<item>{_IN_BRACKETS})|[\[\]{{}}]")
_YAML_ROW = re.compile(r"^ *(?:-(?=\s)|\{)", re.MULTILINE)
_BETWEEN_ROWS = r"\}\s*,\s*\{(?!\s*\})"
_JSON_ROW = re.compile(rf'"[^"]*"|({_BETWEEN_ROWS})')
_YAML_FLOW_ROW = re.compile(rf"{_PROSE}|({_BETWEEN_ROWS})")
_CLOSER = re.compile(r"\s*[\]}]")
_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}


def check_json_rows(text: str) -> None:
    _check_rows_in_braces(_JSON_ROW, text)


def check_json_values(text: str) -> None:
    if sum(map(text.count, ",[{")) >= MAX_VALUES and (extra := _nth_mark(_JSON_MARK, text, MAX_VALUES)):
        problem = f"the JSON has more than {MAX_VALUES:,} values; make it smaller"
        raise InputError(problem, text.count("\n", 0, extra.end()))


def check_yaml_rows(text: str) -> None:
    if first := _YAML_ROW.search(text):
        rows = re.finditer(rf"\n{re.escape(first[0])}(?!--)", text)
        if extra := next(islice(rows, MAX_ROWS - (first.start() == 0), None), None):
            check_size(MAX_ROWS + 1, 0, text.count("\n", 0, extra.end()))
    _check_rows_in_braces(_YAML_FLOW_ROW, text)


def check_yaml_values(text: str) -> None:
    """May count too few, as it does for aliases. The parser then finds the limit."""
    if text.count(":") <= MAX_YAML_KEYS and sum(map(text.count, ",[{:-")) < MAX_VALUES:
        return
    keys, values = 0, 1
    for at, is_key, adds_value in _yaml_marks(without_escapes(text)):
        keys += is_key
        values += adds_value
        if keys > MAX_YAML_KEYS or values > MAX_VALUES:
            limit = f"{MAX_YAML_KEYS:,} keys" if keys > MAX_YAML_KEYS else f"{MAX_VALUES:,} values"
            problem = f"the YAML has more than {limit}; make it smaller, or save the table as CSV"
            raise InputError(problem, text.count("\n", 0, at))


def _yaml_marks(text: str) -> Iterator[tuple[int, bool, bool]]:
    """Where each mark is, whether it ends a key, and whether it adds a value."""
    at = depth = 0
    # Only within brackets does a comma separate values.
    while depth <= MAX_DATA_DEPTH and (
        mark := (_YAML_FLOW_MARK if depth else _YAML_BLOCK_MARK).search(text, at)
    ):
        at, kind = mark.end(), mark.lastgroup
        if kind == "flow":
            depth = 1
            yield at, False, not _CLOSER.match(text, at)
            continue
        if kind:
            yield at, kind == "key", kind == "item" or not depth
        if depth:
            depth += _STEPS.get(mark[0], 0)


def _check_rows_in_braces(pattern: re.Pattern[str], text: str) -> None:
    if text.count("{") > MAX_ROWS and (extra := _nth_mark(pattern, text, MAX_ROWS)):
        check_size(MAX_ROWS + 1, 0, text.count("\n", 0, extra.end()))


def _nth_mark(pattern: re.Pattern[str], text: str, number: int) -> re.Match[str] | None:
    """Counts only matches that have the pattern's group. The others are quoted text or comments."""
    marks = filter(attrgetter("lastindex"), pattern.finditer(without_escapes(text)))
    return next(islice(marks, number - 1, None), None)


def without_escapes(text: str) -> str:
    """Replaces escaped quotes with spaces, so that they do not seem to end a string.

    A pattern that stepped over escapes itself would need memory for each of them.
    """
    return text.replace("\\\\", "  ").replace('\\"', "  ")


# JSON and YAML: a list of mappings.

_STRING_OR_BRACE = re.compile(r'"[^"]*"|[{\n]')


def parse_json(text: str, number: Callable[[str], str]) -> Any:
    """Keeps each number as it is spelled, by passing its text to `number`."""
    try:
        return json.loads(text, parse_int=number, parse_float=number, parse_constant=str)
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
    if re.match(r",\s*[\]}]", "," * before.endswith(",") + after):
        return "remove the comma after the last item"
    return "correct it"


def read_json(text: str) -> Table:
    check_json_rows(text)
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


def read_yaml_records(text: str) -> Table:
    check_yaml_rows(text)
    check_yaml_values(text)
    diagnostics = Diagnostics()

    def check_width(path: KeyPath, keys: int) -> None:
        if len(path) in (1, 2) and isinstance(path[-1], int):
            check_size(0, keys, diagnostics.lines[path])

    data = read_yaml(text, diagnostics, max_values=MAX_VALUES, max_depth=MAX_DATA_DEPTH, on_key=check_width)
    key, records = _records(data)
    for problem in diagnostics.errors:
        raise InputError(problem.message, problem.line)
    return _table(records, [diagnostics.lines.get((*key, index), 0) for index in range(len(records))])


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
    text = "" if value is None else str(value).lower() if isinstance(value, bool) else tidy(value)
    return text.encode(errors="replace").decode()  # JSON can spell half of a surrogate pair.
