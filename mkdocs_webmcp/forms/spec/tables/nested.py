"""A data file of any shape, as the JSON that `assets/core/templates/data.js` decodes.

JSON alone would lose a number's spelling and the order of keys. So a mapping is
`{"keys": […], "values": […]}`, and a number that JavaScript might spell otherwise is `{"number": "3.10"}`.
"""

import json
import math
import re
from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import Any

from mkdocs_webmcp.forms.block.yaml_reader import MAX_DEPTH, read_yaml
from mkdocs_webmcp.forms.diagnostics import Diagnostics, InputError, quoted
from mkdocs_webmcp.forms.spec.tables.files import log_suspicions, read_table, read_text
from mkdocs_webmcp.forms.spec.tables.sizes import (
    MAX_VALUES,
    check_json_values,
    check_yaml_values,
    without_escapes,
)
from mkdocs_webmcp.forms.spec.tables.table import Table

_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")
_SMALL_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,14}")
_TRUTHS = {"true": True, "false": False}
_JSON_TOKEN = re.compile(r'("[^"]*")(\s*:)?|[\[\]{}]|[^\s,:"\[\]{}]+')


class _Unquoted(str):
    """Text that may stand for a number or a truth value."""


def read_nested(path: Path) -> Any:
    if path.suffix.lower() in (".csv", ".tsv"):
        table = read_table(path, frozenset())
        log_suspicions(table, path)
        return _rows(table)
    return _parse(read_text(path), path.suffix.lower() == ".json")


def _rows(table: Table) -> list[Any]:
    columns = [at for at, name in enumerate(table.header) if name]
    keys = [table.header[at] for at in columns]
    name, count = Counter(keys).most_common(1)[0]
    if count > 1:
        raise InputError(f"{count} columns are named {quoted(name)}; rename all but one")
    return [{"keys": keys, "values": [_scalar(row[at]) for at in columns]} for row in table.rows]


@lru_cache(maxsize=8)  # A form that many pages share has its files parsed once.
def _parse(text: str, is_json: bool) -> Any:
    value = (_json(text) if is_json else _yaml(text)) if text.strip() else None
    if value is None:
        raise InputError("the file is empty; give it a list or a mapping")
    return _encoded(value)


def _yaml(text: str) -> Any:
    check_yaml_values(text)
    diagnostics = Diagnostics()
    value = read_yaml(text, diagnostics, max_values=MAX_VALUES, unquoted=_Unquoted)
    for problem in diagnostics.errors:
        raise InputError(problem.message, problem.line)
    return value


def _json(text: str) -> Any:
    check_json_values(text)
    try:
        value = json.loads(text, parse_int=_Unquoted, parse_float=_Unquoted, parse_constant=str)
    except json.JSONDecodeError as error:
        raise InputError(f"this is not valid JSON ({error.msg}); correct it", error.lineno - 1) from error
    except RecursionError:
        value = None  # The check below finds the line.
    _check_json(text)
    return value


def _check_json(text: str) -> None:
    """Holds JSON to the limits of YAML. The parser tells no lines, and drops a repeated key."""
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
        elif len(open_keys) > MAX_DEPTH:
            problem = f"the JSON is nested more than {MAX_DEPTH} deep; flatten it"
        elif token[0] in ("[", "{"):
            open_keys.append(set())
        if problem:
            raise InputError(problem, text.count("\n", 0, token.start()))


def _encoded(value: Any) -> Any:
    match value:
        case dict():
            keys = [_number(key) if isinstance(key, _Unquoted) else _encoded(key) for key in value]
            return {"keys": keys, "values": list(map(_encoded, value.values()))}
        case list():
            return list(map(_encoded, value))
        case _Unquoted():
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
