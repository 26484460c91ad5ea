"""A data file of any shape, as the JSON that `assets/core/templates/data.js` decodes.

JSON alone would lose a number's spelling and the order of keys. So a mapping is
`{"keys": […], "values": […]}`, and a number that JavaScript might spell otherwise is `{"number": "3.10"}`.
A table's number that JavaScript would misread also has its value: `{"number": "2,50", "value": "2.50"}`.
"""

import math
import re
from collections import Counter
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import Any

from mkdocs_webmcp.forms.block.yaml_reader import MAX_DATA_DEPTH, Unquoted, read_yaml
from mkdocs_webmcp.forms.diagnostics import Diagnostics, InputError, quoted
from mkdocs_webmcp.forms.spec.tables.files import log_suspicions, read_table, read_text
from mkdocs_webmcp.forms.spec.tables.numbers import certain_numbers
from mkdocs_webmcp.forms.spec.tables.records import parse_json
from mkdocs_webmcp.forms.spec.tables.sizes import (
    MAX_VALUES,
    check_json_values,
    check_yaml_values,
    without_escapes,
)
from mkdocs_webmcp.forms.spec.tables.table import Table

_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")
_SMALL_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,14}")
_HAS_ONE_READING = re.compile(r"-?[0-9]+(\.([0-9]{1,2}|[0-9]{4,}))?")  # 1.200 has two.
_CODE = re.compile(r"[-+]?0[0-9].*|\+[0-9 ]{7,}")  # A postcode or a phone number.
_TRUTHS = {"true": True, "false": False}
_JSON_TOKEN = re.compile(r'("[^"]*")(\s*:)?|[\[\]{}]|[^\s,:"\[\]{}]+')


def read_nested(path: Path) -> Any:
    """Reads a data file in the encoding above. A table's numbers keep their spelling, and get no value."""
    if not is_table(path):
        return _parse(read_text(path), path.suffix.lower() == ".json")
    table = read_table(path, frozenset())
    log_suspicions(table, path)
    return _rows(table, {})


def as_plain(encoded: Any) -> Any:
    """With ordinary mappings, and each number as its text."""
    match encoded:
        case {"keys": keys, "values": values}:
            return dict(zip(as_plain(keys), as_plain(values), strict=True))
        case {"number": text}:
            return text
        case list():
            return list(map(as_plain, encoded))
    return str(encoded) if type(encoded) is int else encoded


def is_table(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv")


def read_with_numbers(path: Path) -> list[Any]:
    """A table as templates get it, with its numbers read as a lookup reads them."""
    table = read_table(path, frozenset())
    values = {
        at: certain_numbers(table, at)
        for at in range(len(table.header))
        if not all(_HAS_ONE_READING.fullmatch(row[at]) for row in table.rows if row[at])
    }
    log_suspicions(table, path)
    return _rows(table, values)


def _rows(table: Table, values: dict[int, dict[str, Decimal | None]]) -> list[Any]:
    columns = [at for at, name in enumerate(table.header) if name]
    keys = [table.header[at] for at in columns]
    name, count = Counter(keys).most_common(1)[0]
    if count > 1:
        raise InputError(f"{count} columns are named {quoted(name)}; rename all but one")
    return [
        {"keys": keys, "values": [_cell(row[at], values.get(at, {})) for at in columns]} for row in table.rows
    ]


def _cell(text: str, values: dict[str, Decimal | None]) -> Any:
    if text not in values or _CODE.fullmatch(text):
        return _scalar(text)
    if (value := values[text]) is None:
        return {"number": text, "doubt": True} if _NUMBER.fullmatch(text) else text
    if _NUMBER.fullmatch(text) and Decimal(text) == value:
        return _number(text)
    return {"number": text, "value": format(value, "f")}


@lru_cache(maxsize=8)  # A form that many pages share has its files parsed once.
def _parse(text: str, is_json: bool) -> Any:
    value = (_json(text) if is_json else _yaml(text)) if text.strip() else None
    if value is None:
        raise InputError("the file is empty; give it a list or a mapping")
    return _encoded(value)


def _yaml(text: str) -> Any:
    check_yaml_values(text)
    diagnostics = Diagnostics()
    value = read_yaml(text, diagnostics, max_values=MAX_VALUES, max_depth=MAX_DATA_DEPTH, unquoted=Unquoted)
    for problem in diagnostics.errors:
        raise InputError(problem.message, problem.line)
    return value


def _json(text: str) -> Any:
    check_json_values(text)
    try:
        value = parse_json(text, number=Unquoted)
    except RecursionError:
        value = None  # The check below finds the line.
    _check_json(text)
    return value


def _check_json(text: str) -> None:
    """Checks the depth and repeated keys, as for YAML. `json` gives no lines, and drops a repeated key."""
    open_keys: list[set[str]] = []
    for token in _JSON_TOKEN.finditer(without_escapes(text)):
        problem = None
        if token[0] in ("]", "}"):
            open_keys.pop()
        elif token[2]:
            key = text[token.start() + 1 : token.end(1) - 1]
            if key in open_keys[-1]:
                problem = f"the key {quoted(key)} is repeated; keep one"
            open_keys[-1].add(key)
        elif len(open_keys) > MAX_DATA_DEPTH:
            problem = f"the JSON is nested more than {MAX_DATA_DEPTH} deep; flatten it"
        elif token[0] in ("[", "{"):
            open_keys.append(set())
        if problem:
            raise InputError(problem, text.count("\n", 0, token.start()))


def _encoded(value: Any) -> Any:
    match value:
        case dict():
            keys = [_number(key) if isinstance(key, Unquoted) else _encoded(key) for key in value]
            return {"keys": keys, "values": list(map(_encoded, value.values()))}
        case list():
            return list(map(_encoded, value))
        case Unquoted():
            return None if value in ("null", "~") else _scalar(value)
        case str():
            return value.encode(errors="replace").decode()  # JSON can spell half of a surrogate pair.
    return value


def _scalar(text: str) -> Any:
    return _TRUTHS[text.lower()] if text.lower() in _TRUTHS else _number(text)


def _number(text: str) -> Any:
    if _SMALL_INTEGER.fullmatch(text):
        return int(text)
    return {"number": str(text)} if _NUMBER.fullmatch(text) and math.isfinite(float(text)) else str(text)
