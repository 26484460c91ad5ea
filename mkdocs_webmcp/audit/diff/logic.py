"""What changed in the things that decide a tool's answers, and in what a person agrees to."""

import re
from typing import Any

from mkdocs_webmcp.audit.diff.change import HARMLESS, REVIEW, Change, Changes
from mkdocs_webmcp.audit.diff.data import data_changes, table_changes
from mkdocs_webmcp.audit.diff.prose import hosts_in_prose, known_hosts, prose_of
from mkdocs_webmcp.audit.diff.spelling import differs_only_in_prose, means_the_same
from mkdocs_webmcp.built.scan.members import as_entered, is_list, places_in
from mkdocs_webmcp.built.scan.records import NOT_COMPARED, Tool, is_label, is_since_3
from mkdocs_webmcp.built.scan.schema import options_of

_SAME_WHEN_RESPELT = ("target", "hidden", "table", "data", "destinations")
_ONLY_IF_PASSED = re.compile(
    r"type|send\.(in|as|style|explode|allow_reserved|content_type)|(min|max)(length|_from)?|step|pattern"
    r"|multiple|show_if|options_from|reset_on|checks|own_limits|options\..*\.(if|description)",
    re.DOTALL,
)
"""A field's keys that do nothing to a call without that parameter. A default, for one, does."""


def logic_changes(old: Tool, new: Tool, own_hosts: set[str]) -> Changes:
    """`own_hosts` are the site's, which prose may name."""
    before, after = (
        {key: text for key, text in tool.get("logic", {}).items() if not is_since_3(key)}
        for tool in (old, new)
    )
    new_or_gone = _places(old).keys() ^ _places(new).keys()
    of_new_parameters = keys_of_new_parameters(old, new)
    changed = []
    for key in before | after:
        was, now = before.get(key), after.get(key)
        if means_the_same(key, was, now) or key in of_new_parameters:
            continue
        if key.startswith("data.") and was and now and NOT_COMPARED in (was, now):
            continue
        if is_label(key) and not _is_relabelled(key, old, new, new_or_gone):
            continue
        is_prose = differs_only_in_prose(key, was, now)
        changed.append(
            Change(HARMLESS if is_prose else REVIEW, "prose" if is_prose else "logic", was, now, key)
        )
    yield from changed
    yield from data_changes(old, new)
    # A host that is built from pieces may be found in one spelling, and be `*` in another.
    is_respelt = before != after and not changed and _sources_of_hosts(old) == _sources_of_hosts(new)
    hosts = set() if is_respelt else set(new.get("hosts", ())) - set(old.get("hosts", ()))
    yield from _host_changes(old, new, hosts, own_hosts)
    targets, new_targets = ([one["target"] for one in tool.get("destinations", ())] for tool in (old, new))
    if gained := [target for target in new_targets if target not in targets]:
        yield Change(REVIEW, "destinations", None, gained)
    yield from table_changes(old, new, bool(hosts))


def _host_changes(old: Tool, new: Tool, gained: set[str], own_hosts: set[str]) -> Changes:
    """A host that the tool or its site already names may come into its prose, but not into its rows."""
    written = sorted(set(prose_of(new)) - set(prose_of(old)))
    if not (written or gained):
        return
    in_prose, known = hosts_in_prose(written), known_hosts(old) | own_hosts
    is_only_prose = _sources_of_hosts(old) == _sources_of_hosts(new)
    if hosts := (in_prose - known) | (gained - (known & in_prose) if is_only_prose else gained):
        yield Change(REVIEW, "hosts", None, sorted(hosts))


def keys_of_new_parameters(old: Tool, new: Tool) -> set[str]:
    """The keys of `logic` that only describe a new parameter. The schema's change is what is judged."""
    before, logic, places = old.get("logic", {}), new.get("logic", {}), _places(new)
    gained = places.keys() - _places(old).keys()
    keys = set()
    for key in logic.keys() - before.keys() if gained else ():
        field = re.sub(r"^lookup\.where\.(.+)\.(column|match)$", r"fields.\1.type", key)
        *outer, place = sorted((one for one in places if field.startswith(f"{one}.")), key=len) or [""]
        name = field.removeprefix(f"{place}.")
        is_idle = (
            _ONLY_IF_PASSED.fullmatch(name)
            or (name, logic[key]) == ("send.if_empty", "omit")
            or (name == "required" and gained.intersection(outer))
        )
        if place in gained and is_idle:
            keys.add(key)
    # One that is sent under a hidden field's name could replace that value.
    keys -= {key for key in keys if key.endswith(".send.as") and logic[key] in old.get("hidden", ())}
    # A form that the browser could submit by itself has its action only as its `target`.
    if keys and "action" not in before and "{" not in logic.get("action", "{"):
        keys.add("action")
    return keys


def headers_of_new_parameters(old: Tool, new: Tool) -> set[str]:
    logic = new.get("logic", {})
    sent = (key for key in keys_of_new_parameters(old, new) if key.endswith(".send.in"))
    places = (key.removesuffix(".send.in") for key in sent if logic[key] == "header")
    names = {logic.get(f"{place}.send.as", place.removeprefix("fields.")) for place in places}
    # One that the tool sends already would be replaced.
    taken = {name.lower() for name in old.get("headers", ())}
    return {name for name in names if name.lower() not in taken}


def _sources_of_hosts(tool: Tool) -> list[Any]:
    options = [options_of(place.schema) for place in places_in(tool["inputSchema"])]
    return [options, *map(tool.get, _SAME_WHEN_RESPELT)]


def _neither_is_read_only(old: Tool, new: Tool) -> bool:
    return "read-only" not in (old.get("effect"), new.get("effect"))


def _is_relabelled(key: str, old: Tool, new: Tool, new_or_gone: set[str]) -> bool:
    """False for a label that came or went only with its parameter or its preset, or with the effect."""
    if key.startswith("examples."):
        was, now = (
            [text for one, text in tool.get("logic", {}).items() if one.startswith("examples.")]
            for tool in (old, new)
        )
        if len(was) != len(now) and any(_shared_in_order(*pair) for pair in ((was, now), (now, was))):
            return False
    return _neither_is_read_only(old, new) and key.rpartition(".")[0] not in new_or_gone


def _shared_in_order(some: list[str], others: list[str]) -> bool:
    return some == [one for one in others if one in some]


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
