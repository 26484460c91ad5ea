"""What changed in the values that the core receives from data files and tables."""

import json
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import islice, zip_longest
from typing import Any

from mkdocs_webmcp.audit.diff.change import HARMLESS, REVIEW, Change, Changes
from mkdocs_webmcp.built.logic_versions import Tool
from mkdocs_webmcp.record import CELL, Data, Reading

MOST_SHOWN = 50
_ABSENT = object()

_Differences = Iterator[tuple[str, str | None, str | None]]
"""Each is a path, its old value and its new one."""


def data_changes(old: Tool, new: Tool) -> Changes:
    before, after = old.get("data", {}), new.get("data", {})
    for name in before | after:
        if name in before and name in after:
            yield from _of_file(name, before[name], after[name])
        else:
            yield Change(REVIEW, "data-file", name in before, name in after, name)


def _of_file(name: str, old: Data, new: Data) -> Changes:
    if "values" in old and "values" in new:
        yield from _shown(REVIEW, name, old["values"], new["values"])
    elif old.get("sha256") != new.get("sha256"):
        was, now = old.get("keys"), new.get("keys")
        keys = [key for key in was | now if was.get(key) != now.get(key)] if was and now else []
        yield Change(REVIEW, "data-keys" if keys else "large-data", None, keys or True, name)


def _shown(level: str, name: str, old: Any, new: Any) -> Changes:
    differences = _differences(name, old, new)
    for path, before, after in islice(differences, MOST_SHOWN):
        yield Change(level, "data", before, after, path)
    if more := sum(1 for _ in differences):
        yield Change(level, "more-data", None, more, name)


def _differences(path: str, old: Any, new: Any) -> _Differences:
    if _is_mapping(old) and _is_mapping(new):
        for key in old | new:
            step = f".{key}" if re.fullmatch(r"[^\W\d][\w-]*", key) else f"[{key}]"
            yield from _differences(path + step, old.get(key, _ABSENT), new.get(key, _ABSENT))
        was, now = [key for key in old if key in new], [key for key in new if key in old]
        if was != now:  # A loop gets them in this order.
            yield f"the order of {path}", ", ".join(was), ", ".join(now)
    elif isinstance(old, list) and isinstance(new, list):
        # Matched first, so that one new item does not show as a change to all that follow.
        matcher = SequenceMatcher(None, list(map(json.dumps, old)), list(map(json.dumps, new)))
        for kind, start, end, new_start, new_end in matcher.get_opcodes():
            pairs = zip_longest(old[start:end], new[new_start:new_end], fillvalue=_ABSENT)
            for at, (before, after) in enumerate(pairs if kind != "equal" else ()):
                index = at + (start if after is _ABSENT else new_start)
                yield from _differences(f"{path}[{index}]", before, after)
    elif (type(old), old) != (type(new), new):
        yield path, _as_text(old), _as_text(new)


def _is_mapping(value: Any) -> bool:
    return isinstance(value, dict) and CELL not in value


def _as_text(value: Any) -> str | None:
    if value is _ABSENT:
        return None
    if isinstance(value, dict) and CELL in value:
        return str(value[CELL])
    if isinstance(value, str) and "\n" in value:
        return value
    return json.dumps(value, ensure_ascii=False)


def table_changes(old: Tool, new: Tool, has_new_hosts: bool) -> Changes:
    """Other rows are harmless, but another meaning for the same cell is not."""
    if "table" not in old or "table" not in new:
        return
    before, after = old["table"], new["table"]
    if columns := [name for name in after["columns"] if name not in before["columns"]]:
        yield Change(REVIEW, "columns", None, columns)
    if any(before[key] != after[key] for key in ("rows", "columns", "sha256")):
        level = REVIEW if columns or has_new_hosts else HARMLESS
        yield Change(level, "rows", before["rows"], after["rows"])
        if "values" in before and "values" in after and before["columns"] == after["columns"]:
            yield from _shown(level, "rows", before["values"], after["values"])
    for column, reading in before.get("readings", {}).items():
        if column in after.get("readings", ()):
            yield from _of_reading(column, reading, after["readings"][column])


def _of_reading(column: str, old: Reading, new: Reading) -> Changes:
    misread = [
        (cell, meaning, now)
        for kind, samples in old["samples"].items()
        for cell, meaning in samples.items()
        if (now := new["samples"].get(kind, {}).get(cell, meaning)) != meaning
    ]
    has_same_cells = old["cells"] == new["cells"] and old["samples"].keys() == new["samples"].keys()
    kinds = [sorted(one["samples"].keys() & {"number", "version"}) for one in (old, new)]
    if all(kinds) and kinds[0] != kinds[1]:
        yield Change(REVIEW, "reading", f"as a {kinds[0][0]}", f"as a {kinds[1][0]}", column)
    elif misread:
        was, now = ("\n".join(f"{one[0]} is {one[side]}" for one in misread[:3]) for side in (1, 2))
        yield Change(REVIEW, "reading", was, now, column)
    elif has_same_cells and old["meanings"] != new["meanings"]:
        yield Change(REVIEW, "sorting", None, True, column)
