"""What changed in the things that decide a tool's answers, and in what a person agrees to."""

from typing import Any

from mkdocs_webmcp.audit.diff.change import HARMLESS, REVIEW, Change, Changes
from mkdocs_webmcp.audit.diff.spelling import means_the_same
from mkdocs_webmcp.built.logic_versions import Tool, is_label, is_since_3
from mkdocs_webmcp.built.members import as_entered, is_list, places_in
from mkdocs_webmcp.built.scan.schema import options_of

_SAME_WHEN_RESPELT = ("target", "hidden", "table", "destinations")


def logic_changes(old: Tool, new: Tool) -> Changes:
    before, after = (
        {key: text for key, text in tool.get("logic", {}).items() if not is_since_3(key)}
        for tool in (old, new)
    )
    changed = [
        Change(REVIEW, "logic", before.get(key), after.get(key), key)
        for key in before | after
        if not means_the_same(key, before.get(key), after.get(key)) and _counts(key, old, new)
    ]
    yield from changed
    # A host that is built from pieces may be found in one spelling, and be `*` in another.
    is_respelt = before != after and not changed and _sources_of_hosts(old) == _sources_of_hosts(new)
    hosts = [] if is_respelt else sorted(set(new.get("hosts", ())) - set(old.get("hosts", ())))
    if hosts:
        yield Change(REVIEW, "hosts", None, hosts)
    was, now = ([one["target"] for one in tool.get("destinations", ())] for tool in (old, new))
    if gained := [target for target in now if target not in was]:
        yield Change(REVIEW, "destinations", None, gained)
    if "table" in old and "table" in new and old["table"] != new["table"]:
        before, after = old["table"], new["table"]
        if columns := [name for name in after["columns"] if name not in before["columns"]]:
            yield Change(REVIEW, "columns", None, columns)
        yield Change(REVIEW if columns or hosts else HARMLESS, "rows", before["rows"], after["rows"])


def _sources_of_hosts(tool: Tool) -> list[Any]:
    options = [options_of(place.schema) for place in places_in(tool["inputSchema"])]
    return [options, *map(tool.get, _SAME_WHEN_RESPELT)]


def _neither_is_read_only(old: Tool, new: Tool) -> bool:
    return "read-only" not in (old.get("effect"), new.get("effect"))


def _counts(key: str, old: Tool, new: Tool) -> bool:
    """Ignores a label that appeared or vanished only because its parameter did, or the effect changed."""
    if not is_label(key):
        return True
    new_or_gone = _places(old).keys() ^ _places(new).keys()
    return _neither_is_read_only(old, new) and key.rpartition(".")[0] not in new_or_gone


def _places(tool: Tool) -> dict[str, dict[str, Any]]:
    return {place.key: place.schema for place in places_in(tool["inputSchema"])}


def option_changes(old: Tool, new: Tool) -> Changes:
    """Changes to options' labels and order, and to members' order, where they affect what a tool does."""
    earlier = _places(old)
    for key, schema in _places(new).items():
        members = (
            as_entered(one.get("items", one)).get("properties", {}) for one in (earlier.get(key, {}), schema)
        )
        was, now = _shared(*members)
        if was != now:  # A template or a request gets them in this order.
            yield Change(REVIEW, "logic", "\n".join(was), "\n".join(now), f"{key}.fields")
        if is_list(schema):  # Its row is a place of its own.
            continue
        before, after = _labels(earlier.get(key, {})), _labels(schema)
        was, now = _shared(before, after)
        for value in now if _neither_is_read_only(old, new) else ():
            if before[value] != after[value]:
                yield Change(REVIEW, "logic", before[value], after[value], f"{key}.options.{value}.label")
        # The choices reach a template, a request or a handler in the order of the options.
        if was != now and schema.get("type") == "array" and new["behavior"] not in ("lookup", "plain"):
            yield Change(REVIEW, "logic", "\n".join(was), "\n".join(now), f"{key}.options")


def _shared(before: dict[str, Any], after: dict[str, Any]) -> tuple[list[str], list[str]]:
    """The keys that both have, in the order of each."""
    return [key for key in before if key in after], [key for key in after if key in before]


def _labels(schema: dict[str, Any]) -> dict[str, str]:
    """The empty option is left out, since the plugin words its label."""
    return {value: " ".join(title.split()) for value, title in options_of(schema) if value}


def page_value_changes(before: list[Tool], after: list[Tool]) -> Changes:
    """Compares `page.title` and `page.url` for the tools of one name. Adding a page is not a change."""
    was, now = (
        {page: tool.get("pageValues", {}).get(page, {}) for tool in tools for page in tool["pages"]}
        for tools in (before, after)
    )
    for key in sorted({key for values in now.values() for key in values}):
        old, new = (
            {page: values[key] for page, values in side.items() if key in values} for side in (was, now)
        )
        for page in old:
            if page in new and old[page] != new[page]:
                yield Change(REVIEW, "logic", old[page], new[page], key, pages=[page])
        lost = {value for page, value in old.items() if page not in now}
        gained = {value for page, value in new.items() if page not in was}
        if lost - gained and gained - lost:
            yield Change(
                REVIEW, "logic", "\n".join(sorted(lost - gained)), "\n".join(sorted(gained - lost)), key
            )
