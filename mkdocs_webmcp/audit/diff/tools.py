"""What changed in one tool."""

from typing import Any

from mkdocs_webmcp.audit.diff.change import HARMLESS, REVIEW, Change, Changes
from mkdocs_webmcp.audit.diff.judging import judged_changes
from mkdocs_webmcp.audit.diff.logic import (
    headers_of_new_parameters,
    keys_of_new_parameters,
    logic_changes,
    option_changes,
)
from mkdocs_webmcp.audit.diff.prose import invisible_changes, known_hosts
from mkdocs_webmcp.audit.diff.schemas import schema_changes
from mkdocs_webmcp.audit.diff.settings import with_bare_settings, without_repeats
from mkdocs_webmcp.built.scan.members import places_in
from mkdocs_webmcp.built.scan.records import is_since_3
from mkdocs_webmcp.vocabulary import RISKY_EFFECTS, behavior_of

Tool = dict[str, Any]

# No stated effect ranks above the mild ones, because the audit checks such a tool more closely.
_SEVERITY = {"read-only": 0, "reversible": 1, None: 2} | dict.fromkeys(RISKY_EFFECTS, 3)
_ECHOED = {"minLength": "minlength", "maxLength": "maxlength", "format": "type"}
"""The key of a field that follows each of these keywords of its schema."""


def changes_of_new_tool(tool: Tool, approved_hosts: set[str]) -> Changes:
    summary = {key: tool[key] for key in ("pages", "autosubmit", "target") if key in tool}
    yield Change(REVIEW if tool["autosubmit"] else HARMLESS, "tool", None, summary)
    if tool["behavior"] != "site-tool" and (hosts := sorted(known_hosts(tool) - approved_hosts)):
        yield Change(REVIEW, "hosts", None, hosts)
    yield from invisible_changes(None, tool)
    yield from _waivers({}, tool)


def changes_of_tool(old: Tool, new: Tool, own_hosts: set[str]) -> list[Change]:
    old, new, offered = with_bare_settings(old, new)
    return without_repeats([*_changes(old, new, own_hosts), *offered])


def _changes(old: Tool, new: Tool, own_hosts: set[str]) -> Changes:
    if old["behavior"] == new["behavior"] == "site-tool":  # The plugin writes these descriptions.
        old, new = old | {"description": ""}, new | {"description": ""}
    if old["autosubmit"] != new["autosubmit"]:
        yield _of_key(REVIEW if new["autosubmit"] else HARMLESS, "autosubmit", old, new)
    before, after = old.get("effect"), new.get("effect")
    if before != after:
        # Admitting to a more serious effect is harmless, as long as a person confirms each call.
        is_harmless = after and _SEVERITY[after] >= _SEVERITY[before] and not new["autosubmit"]
        yield _of_key(HARMLESS if is_harmless else REVIEW, "effect", old, new)
    for key in ("behavior", "target", "method"):
        if old.get(key) != new.get(key):
            yield _of_key(REVIEW, key, old, new)
    optional = headers_of_new_parameters(old, new)
    if old.get("headers", []) != [name for name in new.get("headers", ()) if name not in optional]:
        yield _of_key(REVIEW, "headers", old, new)
    if (
        old.get("sha256") != new.get("sha256")
        and behavior_of(old).runs_script
        and behavior_of(new).runs_script
    ):
        yield _of_key(REVIEW, "sha256", old, new)
    yield from _hidden_values(old, new)
    # A manifest without `logic` is from an older release, in which a looser schema was always harmless.
    acts_alone = new["autosubmit"] and after != "read-only" and "logic" in old
    looser = REVIEW if acts_alone else HARMLESS
    judged = judged_changes(old, new, looser)
    yield from _without_echoes(logic_changes(old, new, own_hosts), judged, new)
    yield from option_changes(old, new)
    yield from _waivers(old, new)
    for key in ("title", "description", "lang"):
        if old.get(key) != new.get(key):
            yield _of_key(HARMLESS, key, old, new)
    was, now = old.get("prose", {}), new.get("prose", {})
    for key in was | now:
        if was.get(key) != now.get(key) and not _is_told_otherwise(key, old, new):
            yield Change(HARMLESS, "prose", was.get(key), now.get(key), key)
    yield from invisible_changes(old, new)
    yield from _accepted(old, new, judged, looser)


def _without_echoes(changes: Changes, judged: list[Change], new: Tool) -> Changes:
    """A field repeats some limits of its schema in `logic`. Only the schema says which way they move."""
    keys = {place.path: place.key for place in places_in(new["inputSchema"])}
    echoes = {
        f"{keys[one.subject]}.{_ECHOED[one.kind]}"
        for one in judged
        if one.subject in keys and one.kind in _ECHOED
    }
    for change in changes:
        place, _, key = str(change.subject).rpartition(".")
        is_authors = key in new.get("logic", {}).get(f"{place}.own_limits", "").split()
        if change.subject not in echoes or is_authors or "password" in (change.old, change.new):
            yield change


def _accepted(old: Tool, new: Tool, judged: list[Change], looser: str) -> Changes:
    """The tool's input schema repeats part of the schemas that judge, and such a change is told once."""
    listed = list(schema_changes(old["inputSchema"], new["inputSchema"], looser))
    reported = {(change.subject, change.kind, change.level) for change in listed}
    gone = {change.subject for change in listed if change.kind == "parameter" and change.new is None}
    yield from listed
    for change in judged:
        if change.subject not in gone and (change.subject, change.kind, change.level) not in reported:
            yield change
    yield from _own_limits(old, new, looser)


def _own_limits(old: Tool, new: Tool, looser: str) -> Changes:
    """A limit that the author writes beside `openapi` replaces the schema's, which may have said more."""
    before, after = old.get("logic", {}), new.get("logic", {})
    for key in sorted((before | after).keys() - keys_of_new_parameters(old, new)):
        if is_since_3(key) and key.endswith(".own_limits") and before.get(key) != after.get(key):
            yield Change(looser, "logic", before.get(key), after.get(key), key)


def _of_key(level: str, key: str, old: Tool, new: Tool) -> Change:
    return Change(level, key, old.get(key), new.get(key))


def _is_told_otherwise(key: str, old: Tool, new: Tool) -> bool:
    """Whether the prose came or went with its parameter, or moved between `prose` and `logic`."""
    was, now = ({place.key for place in places_in(tool["inputSchema"])} for tool in (old, new))
    has_moved = any(key in tool.get("logic", ()) for tool in (old, new))
    return has_moved or any(key.startswith(f"{place}.") for place in was ^ now)


def _hidden_values(old: Tool, new: Tool) -> Changes:
    before, after = old.get("hidden", {}), new.get("hidden", {})
    for name in before | after:
        if name in new["inputSchema"]["properties"] and name not in old["inputSchema"]["properties"]:
            yield Change(REVIEW, "hidden-parameter", False, True, name)
        if before.get(name) != after.get(name):
            yield Change(REVIEW, "hidden", before.get(name), after.get(name), name)


def _waivers(old: Tool, new: Tool) -> Changes:
    before, after = set(old.get("auditIgnore", ())), set(new.get("auditIgnore", ()))
    yield from (Change(REVIEW, "waiver", None, rule) for rule in sorted(after - before))
    yield from (Change(HARMLESS, "waiver", rule, None) for rule in sorted(before - after))
