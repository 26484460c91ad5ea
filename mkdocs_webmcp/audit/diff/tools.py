"""What changed in one tool."""

import json
from typing import Any

from mkdocs_webmcp.audit.diff.change import HARMLESS, REVIEW, Change, Changes
from mkdocs_webmcp.audit.diff.judging import judged_changes
from mkdocs_webmcp.audit.diff.logic import logic_changes, option_changes
from mkdocs_webmcp.audit.diff.schemas import schema_changes
from mkdocs_webmcp.audit.text import hidden_characters
from mkdocs_webmcp.built.logic_versions import is_since_3
from mkdocs_webmcp.vocabulary import RISKY_EFFECTS, behavior_of

Tool = dict[str, Any]

# No stated effect ranks above the mild ones, because the audit checks such a tool more closely.
_SEVERITY = {"read-only": 0, "reversible": 1, None: 2} | dict.fromkeys(RISKY_EFFECTS, 3)


def changes_of_new_tool(tool: Tool, known_hosts: set[str]) -> Changes:
    summary = {key: tool[key] for key in ("pages", "autosubmit", "target") if key in tool}
    yield Change(REVIEW if tool["autosubmit"] else HARMLESS, "tool", None, summary)
    if hosts := sorted(set(tool.get("hosts", ())) - known_hosts):
        yield Change(REVIEW, "hosts", None, hosts)
    yield from _waivers({}, tool)


def changes_of_tool(old: Tool, new: Tool) -> Changes:
    if old["behavior"] == new["behavior"] == "site-tool":  # The plugin writes these descriptions.
        old, new = old | {"description": ""}, new | {"description": ""}
    if old["autosubmit"] != new["autosubmit"]:
        yield _of_key(REVIEW if new["autosubmit"] else HARMLESS, "autosubmit", old, new)
    before, after = old.get("effect"), new.get("effect")
    if before != after:
        # Admitting to a more serious effect is harmless, as long as a person confirms each call.
        is_harmless = after and _SEVERITY[after] >= _SEVERITY[before] and not new["autosubmit"]
        yield _of_key(HARMLESS if is_harmless else REVIEW, "effect", old, new)
    for key in ("behavior", "target", "method", "headers"):
        if old.get(key) != new.get(key):
            yield _of_key(REVIEW, key, old, new)
    if (
        old.get("sha256") != new.get("sha256")
        and behavior_of(old).runs_script
        and behavior_of(new).runs_script
    ):
        yield _of_key(REVIEW, "sha256", old, new)
    yield from _hidden_values(old, new)
    yield from logic_changes(old, new)
    yield from option_changes(old, new)
    yield from _waivers(old, new)
    for key in ("title", "description", "lang"):
        if old.get(key) != new.get(key):
            yield _of_key(HARMLESS, key, old, new)
    if _has_hidden_text(new) and not _has_hidden_text(old):
        yield Change(REVIEW, "invisible-characters", False, True)
    # A manifest without `logic` is from an older release, in which a looser schema was always harmless.
    acts_alone = new["autosubmit"] and after != "read-only" and "logic" in old
    yield from _accepted(old, new, REVIEW if acts_alone else HARMLESS)


def _accepted(old: Tool, new: Tool, looser: str) -> Changes:
    """The tool's input schema repeats part of the schemas that judge, and such a change is told once."""
    listed = list(schema_changes(old["inputSchema"], new["inputSchema"], looser))
    told = {(change.subject, change.kind, change.level) for change in listed}
    gone = {change.subject for change in listed if change.kind == "parameter" and change.new is None}
    yield from listed
    for change in judged_changes(old, new, looser):
        if change.subject not in gone and (change.subject, change.kind, change.level) not in told:
            yield change
    yield from _own_limits(old, new, looser)


def _own_limits(old: Tool, new: Tool, looser: str) -> Changes:
    """A limit that the author writes beside `openapi` replaces the schema's, which may have said more."""
    before, after = old.get("logic", {}), new.get("logic", {})
    for key in before | after:
        if is_since_3(key) and key.endswith(".own_limits") and before.get(key) != after.get(key):
            yield Change(looser, "logic", before.get(key), after.get(key), key)


def _of_key(level: str, key: str, old: Tool, new: Tool) -> Change:
    return Change(level, key, old.get(key), new.get(key))


def _has_hidden_text(tool: Tool) -> bool:
    read = [tool.get("title"), tool["description"], tool["inputSchema"]]
    return bool(hidden_characters(json.dumps(read, ensure_ascii=False)))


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
