"""Data files and tables, as the core receives them. So nothing is recorded that the site does not publish."""

import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from mkdocs_webmcp.forms.block.yaml_reader import Unquoted, YamlReader
from mkdocs_webmcp.forms.diagnostics import KeyPath
from mkdocs_webmcp.forms.spec.plan import Plan
from mkdocs_webmcp.forms.tables.files import read_table, read_text
from mkdocs_webmcp.forms.tables.records import load_json
from mkdocs_webmcp.record import CELL, Data, Reading, Sort, Table

MAX_CHARACTERS = 50_000
"""Of data whose JSON is longer, only digests are recorded."""
_MAX_KEYS = 2_000
_SAMPLES, _SHAPES = 12, 36
_DIGITS = str.maketrans("012345678", "9" * 9)
_MARKS = {"certain": "a number", "doubt": "ambiguous", "notNumber": "not a number"}
_KEY_TO_QUOTE = re.compile(rf'[-\d"{CELL}]|(true|false|null)$')


def digest(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()


def plain(encoded: Any) -> Any:
    """From the core's encoding to ordinary JSON. Values that the core tells apart stay different."""
    match encoded:
        case {"keys": keys, "values": values}:
            return dict(zip(map(_key, keys), map(plain, values), strict=True))
        case list():
            return list(map(plain, encoded))
        case dict():
            return _cell(encoded)
    return encoded


def _key(encoded: Any) -> str:
    match key := plain(encoded):
        case str() if not _KEY_TO_QUOTE.match(key):
            return key
        case dict():
            return str(key[CELL])
    return json.dumps(key, ensure_ascii=False)


def _cell(encoded: dict[str, Any]) -> Any:
    (kind, text), *others = encoded.items()
    if kind == "number" and not others and re.fullmatch(r"-?\d+\.\d+", text) and repr(float(text)) == text:
        return float(text)
    notes = [] if kind in ("number", "word") else [_MARKS.get(kind, kind)]
    for name, value in others:
        shown = value if isinstance(value, str) else json.dumps(value)
        is_mark = value is True and name != "truth"
        notes.append(_MARKS.get(name, name) if is_mark else f"read as {shown}")
    return {CELL: f"{text} ({', '.join(notes)})" if notes else str(text)}


def _is_small(values: object) -> bool:
    return len(json.dumps(values, ensure_ascii=False)) <= MAX_CHARACTERS


def data_of(values: Any) -> Data:
    if _is_small(values):
        return {"values": values}
    if isinstance(values, dict) and len(values) <= _MAX_KEYS:
        return {"keys": {key: digest(item)[:32] for key, item in values.items()}, "sha256": digest(values)}
    return {"sha256": digest(values)}


def labels_of(received: Any, unlabelled: Any) -> str:
    """The texts that only the first has, one on each line."""

    def texts(whole: Any, rest: Any) -> Iterator[str]:
        if isinstance(whole, dict) and "keys" in whole and whole != rest:
            yield from texts(whole["values"], rest["values"])
        elif isinstance(whole, list) and whole != rest:
            for pair in zip(whole, rest, strict=True):
                yield from texts(*pair)
        elif whole != rest:
            yield whole

    labels = "\n".join(texts(received, unlabelled))
    return labels if _is_small(labels) else f"sha256 {digest(labels)}"


def table_of(plan: Plan, sort: Sort | None) -> Table:
    columns, *rows = plan.table
    table: Table = {"rows": len(rows), "columns": list(columns), "sha256": digest(rows)}
    if _is_small(rows) and _is_small(values := [dict(zip(columns, row, strict=False)) for row in rows]):
        table["values"] = values
    readings = {}
    for column, cells in plan.cells.items():
        own = {kind: read for (name, kind), read in plan.readings.items() if name == column}
        # Texts and links are not read into anything, and a link depends on where the form is.
        if own := {kind: read for kind, read in own.items() if not re.search("text|link|page|hidden", kind)}:
            readings[column] = _reading(cells, own)
    if readings:
        table["readings"] = readings
    if sort:
        table["sort"] = sort
    return table


def _reading(cells: Sequence[str], readings: Mapping[str, Sequence[object]]) -> Reading:
    """The samples show a new reading even when the cells were edited too."""
    distinct = sorted(set(cells))
    meanings = {kind: dict(zip(cells, read, strict=True)) for kind, read in sorted(readings.items())}
    chosen = _samples(distinct)
    return {
        "cells": digest(sorted(cells))[:32],
        "meanings": digest([[read[cell] for cell in distinct] for read in meanings.values()])[:32],
        "samples": {kind: {cell: _as_text(read[cell]) for cell in chosen} for kind, read in meanings.items()},
    }


def _samples(cells: list[str]) -> list[str]:
    """One cell of each of the shortest shapes, such as `9.999` and `9,9`, and a few from all over."""
    of_shapes = {cell.translate(_DIGITS): cell for cell in reversed(cells)}
    shapes = sorted(of_shapes, key=lambda shape: (shape.isdigit(), len(shape), shape))[:_SHAPES]
    return sorted({*map(of_shapes.__getitem__, shapes), *cells[:: len(cells) // _SAMPLES + 1]})


def _as_text(meaning: object) -> str:
    return meaning if isinstance(meaning, str) else json.dumps(meaning, ensure_ascii=False)


# A data file's whole contents, as earlier releases digested them: without comments or layout.
#
# Approved manifests hold these digests, so the shape below must never change. It therefore shares no code
# with the encoding that the core reads, which may.

_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")
_SMALL_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,14}")


class _DigestReader(YamlReader):
    def merged(self, entries: dict[str, Any], path: KeyPath) -> dict[str, Any]:
        """In the digests, `<<: [*a, *b]` is an ordinary key with a list."""
        return super().merged(entries, path) if isinstance(entries["<<"], dict) else entries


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
    return _shaped(load_json(text, Unquoted) if is_json else _DigestReader(text).read())


def _shaped(value: Any) -> Any:
    match value:
        case dict():
            keys = [_number(key) if isinstance(key, Unquoted) else _shaped(key) for key in value]
            return {"keys": keys, "values": list(map(_shaped, value.values()))}
        case list():
            return list(map(_shaped, value))
        case Unquoted():
            return None if value in ("null", "~") else _scalar(value)
    return value


def _scalar(text: str) -> Any:
    return text.lower() == "true" if text.lower() in ("true", "false") else _number(text)


def _number(text: str) -> Any:
    if _SMALL_INTEGER.fullmatch(text):
        return int(text)
    return {"number": str(text)} if _NUMBER.fullmatch(text) and math.isfinite(float(text)) else str(text)
