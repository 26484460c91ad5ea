"""A data file's whole contents, as earlier releases digested them: without comments or layout.

Approved manifests hold these digests, so the shape below must never change. It therefore shares no code with
the encoding that the core reads, which may.
"""

import json
import math
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from mkdocs_webmcp.forms.spec.tables.files import read_table, read_text

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")
_SMALL_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,14}")


class _Unquoted(str):
    """Text that may stand for a number, a truth value or null."""


def contents_of(path: Path) -> Any:
    """The build has read the file already, so it is valid and within the limits."""
    if path.suffix.lower() not in (".csv", ".tsv"):
        return _parsed(read_text(path), path.suffix.lower() == ".json")
    table = read_table(path, frozenset())
    columns = [at for at, name in enumerate(table.header) if name]
    keys = [table.header[at] for at in columns]
    return [{"keys": keys, "values": [_scalar(row[at]) for at in columns]} for row in table.rows]


def count_values(contents: Any) -> int:
    """Counts those that are not null, in this shape or in the core's."""
    match contents:
        case {"keys": keys, "values": values}:
            return len(keys) + count_values(values)
        case list():
            return sum(map(count_values, contents))
    return int(contents is not None)


@lru_cache(maxsize=8)  # A form that many pages share has its files parsed once.
def _parsed(text: str, is_json: bool) -> Any:
    if is_json:
        return _shaped(json.loads(text, parse_int=_Unquoted, parse_float=_Unquoted, parse_constant=str))
    events = yaml.parse(text, _LOADER)
    return _shaped(_yaml_value(next(one for one in events if isinstance(one, yaml.NodeEvent)), events, {}))


def _yaml_value(event: Any, events: Iterator[Any], anchors: dict[str, Any]) -> Any:
    def children() -> Iterator[Any]:
        while not isinstance(child := next(events), yaml.CollectionEndEvent):
            yield _yaml_value(child, events, anchors)

    value: Any
    if isinstance(event, yaml.AliasEvent):
        return anchors[str(event.anchor)]
    if isinstance(event, yaml.ScalarEvent):
        value = event.value if event.style or event.tag else _Unquoted(event.value)
        value = value if value or event.style else None
    elif isinstance(event, yaml.SequenceStartEvent):
        value = list(children())
    else:
        items = list(children())
        value = {key or "": item for key, item in zip(items[::2], items[1::2], strict=True)}
        if isinstance(value.get("<<"), dict):
            value = value.pop("<<") | value
    anchors[event.anchor] = value
    return value


def _shaped(value: Any) -> Any:
    match value:
        case dict():
            keys = [_number(key) if isinstance(key, _Unquoted) else _shaped(key) for key in value]
            return {"keys": keys, "values": list(map(_shaped, value.values()))}
        case list():
            return list(map(_shaped, value))
        case _Unquoted():
            return None if value in ("null", "~") else _scalar(value)
        case str():
            return value.encode(errors="replace").decode()
    return value


def _scalar(text: str) -> Any:
    return text.lower() == "true" if text.lower() in ("true", "false") else _number(text)


def _number(text: str) -> Any:
    if _SMALL_INTEGER.fullmatch(text):
        return int(text)
    return {"number": str(text)} if _NUMBER.fullmatch(text) and math.isfinite(float(text)) else str(text)
