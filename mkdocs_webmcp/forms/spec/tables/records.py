"""JSON and YAML: a list of mappings."""

import json
import re
from collections.abc import Callable, Sequence
from typing import Any

from mkdocs_webmcp.forms.block.yaml_reader import MAX_DATA_DEPTH, read_yaml
from mkdocs_webmcp.forms.diagnostics import Diagnostics, InputError, KeyPath, quoted
from mkdocs_webmcp.forms.spec.tables.sizes import (
    MAX_VALUES,
    check_json_rows,
    check_yaml_rows,
    check_yaml_values,
    without_escapes,
)
from mkdocs_webmcp.forms.spec.tables.table import Table, check_size, tidy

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
