"""What changed in the values that the core receives from data files and tables."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import islice, zip_longest
from operator import ne
from typing import Any

from mkdocs_webmcp.audit.diff.change import HARMLESS, REVIEW, Change, Changes
from mkdocs_webmcp.built.scan.records import Tool
from mkdocs_webmcp.record import CELL, Data, Reading, Table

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
        yield from _of_lists(path, old, new)
    elif (type(old), old) != (type(new), new):
        yield path, _as_text(old), _as_text(new)


def _of_lists(path: str, old: list[Any], new: list[Any]) -> _Differences:
    """Items are matched first, so that a new or moved one does not show as a change to others."""
    was, now = ([json.dumps(item, ensure_ascii=False) for item in side] for side in (old, new))
    edits = [
        (range(start, end), range(new_start, new_end))
        for kind, start, end, new_start, new_end in SequenceMatcher(None, was, now).get_opcodes()
        if kind != "equal"
    ]
    moved = Counter(was[at] for one, _ in edits for at in one) & Counter(
        now[at] for _, one in edits for at in one
    )
    left, arrived = moved.copy(), moved.copy()
    for gone, come in edits:
        pairs = zip_longest(_not_among(left, was, gone), _not_among(arrived, now, come))
        for at, new_at in pairs:
            before, after = _ABSENT if at is None else old[at], _ABSENT if new_at is None else new[new_at]
            yield from _differences(f"{path}[{at if new_at is None else new_at}]", before, after)
    if moved:
        yield f"the order of {path}", "\n".join(was), "\n".join(now)


def _not_among(moved: Counter[str], items: list[str], positions: range) -> list[int]:
    """Takes each item that it leaves out from `moved`."""
    kept = []
    for at in positions:
        moved[items[at]] -= 1
        if moved[items[at]] < 0:
            kept.append(at)
    return kept


def _common(was: list[str], now: list[str]) -> tuple[list[str], list[str]]:
    """The items that both have, in the order of each."""
    shared = set(was) & set(now)
    return [one for one in was if one in shared], [one for one in now if one in shared]


def with_extras_pruned(old: Tool, new: Tool) -> Tool:
    """Earlier releases recorded the members of `config.extra` that no template reaches."""
    logic = dict(old.get("logic", {}))
    for key, text in new.get("logic", {}).items():
        with suppress(ValueError, KeyError, RecursionError):
            if f"partial.{key}" in new["logic"] and _is_part(json.loads(text), json.loads(logic[key])):
                logic[key] = text
    return old | {"logic": logic} if logic else old


def _is_part(part: Any, whole: Any) -> bool:
    if isinstance(part, dict) and isinstance(whole, dict):
        return all(_is_part(item, whole.get(key)) for key, item in part.items())
    if isinstance(part, list) and isinstance(whole, list):
        return len(part) <= len(whole) and all(map(_is_part, part, whole))
    return part is None or str(part) == str(whole)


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
    if old.get("logic", {}).get("lookup.sort") == new.get("logic", {}).get("lookup.sort"):
        yield from _of_sort(before, after)


def _of_sort(old: Table, new: Table) -> Changes:
    if "sort" not in old or "sort" not in new:
        return
    column, was, now = new["sort"]["column"], old["sort"]["reading"], new["sort"]["reading"]
    if "values" not in old or "values" not in new:
        is_reordered = was != now
    elif column in old["columns"] and column in new["columns"]:
        cells = ([*dict.fromkeys(row.get(column, "") for row in one["values"])] for one in (old, new))
        is_reordered = ne(*_common(*cells))
    else:  # A row may also have moved because its unpublished cell was edited.
        rows = ([*map(json.dumps, one["values"])] for one in (old, new))
        is_reordered = was != now and ne(*_common(*rows))
    if is_reordered:
        yield Change(REVIEW, "reading", was, now, column) if was != now else _sorting(column)


def _sorting(column: str) -> Change:
    return Change(REVIEW, "sorting", None, True, column)


def _ranks_differ(old: Reading, new: Reading) -> bool:
    """A rank depends on the other rows, so only the order of the cells that both have is compared."""
    was, now = (one["samples"].get("rank", {}) for one in (old, new))
    cells = [cell for cell in was if was[cell].isdecimal() and now.get(cell, "").isdecimal()]
    return sorted(cells, key=lambda cell: int(was[cell])) != sorted(cells, key=lambda cell: int(now[cell]))


def _of_reading(column: str, old: Reading, new: Reading) -> Changes:
    misread = [
        (cell, meaning, now)
        for kind, samples in old["samples"].items()
        for cell, meaning in samples.items()
        if kind != "rank" and (now := new["samples"].get(kind, {}).get(cell, meaning)) != meaning
    ]
    has_same_cells = old["cells"] == new["cells"] and old["samples"].keys() == new["samples"].keys()
    kinds = [sorted(one["samples"].keys() & {"number", "version"}) for one in (old, new)]
    if all(kinds) and kinds[0] != kinds[1]:
        yield Change(REVIEW, "reading", f"as a {kinds[0][0]}", f"as a {kinds[1][0]}", column)
    elif misread:
        was, now = ("\n".join(f"{one[0]} is {one[side]}" for one in misread[:3]) for side in (1, 2))
        yield Change(REVIEW, "reading", was, now, column)
    elif (has_same_cells and old["meanings"] != new["meanings"]) or _ranks_differ(old, new):
        yield _sorting(column)
