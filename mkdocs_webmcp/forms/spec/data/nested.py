"""A data file of any shape, as the JSON that `assets/core/templates/data.js` decodes.

JSON alone would lose the order of keys, so a mapping is `{"keys": […], "values": […]}`. `scalars.py` says how
the values are written.
"""

import logging
import re
from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import Any

from mkdocs_webmcp.forms.block.yaml_checks import MAX_DATA_DEPTH
from mkdocs_webmcp.forms.block.yaml_reader import Unquoted
from mkdocs_webmcp.forms.diagnostics import InputError, display_name, quoted
from mkdocs_webmcp.forms.spec.data.scalars import Document, encoded_column
from mkdocs_webmcp.forms.tables.files import log_suspicions, read_table, read_text
from mkdocs_webmcp.forms.tables.records import DataReader, check_json_values, parse_json, without_escapes
from mkdocs_webmcp.forms.tables.table import Table

log = logging.getLogger("mkdocs.plugins.webmcp")

_JSON_TOKEN = re.compile(r'("[^"]*")(\s*:)?|[\[\]{}]|[^\s,:"\[\]{}]+')


def read_nested(path: Path) -> Any:
    """What the core receives. Forms share the result, so it must not be changed."""
    if not is_table(path):
        return _parse(read_text(path), path)
    table = read_table(path, frozenset())
    rows = _rows(table)
    log_suspicions(table, path)
    return rows


def as_plain(encoded: Any) -> Any:
    """With ordinary mappings, and each number, version and word as its text."""
    match encoded:
        case {"keys": keys, "values": values}:
            return dict(zip(as_plain(keys), as_plain(values), strict=True))
        case {"number": text} | {"version": text} | {"word": text} | {"notNumber": text}:
            return text
        case list():
            return list(map(as_plain, encoded))
    return str(encoded) if type(encoded) is int else encoded


def is_table(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv")


def _rows(table: Table) -> list[Any]:
    named = [at for at, name in enumerate(table.header) if name]
    keys = [table.header[at] for at in named]
    name, count = Counter(keys).most_common(1)[0]
    if count > 1:
        raise InputError(f"{count} columns are named {quoted(name)}; rename all but one")
    columns = [encoded_column(table, at) for at in named]
    return [{"keys": keys, "values": list(cells)} for cells in zip(*columns, strict=True)]


@lru_cache(maxsize=8)  # A form that many pages share has its files parsed, and their guesses logged, once.
def _parse(text: str, path: Path) -> Any:
    is_json = path.suffix.lower() == ".json"
    value = (_json(text) if is_json else DataReader(text).read()) if text.strip() else None
    if value is None:
        raise InputError("the file is empty; give it a list or a mapping")
    document = Document(value, is_json)
    for guess in document.guesses:
        log.info("webmcp: %s: %s", display_name(path), guess)
    return document.encoded()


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
