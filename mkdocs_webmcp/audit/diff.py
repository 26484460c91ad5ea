"""What changed between two manifests, in sentences."""

import json
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from mkdocs_webmcp.audit.schema_diff import BREAKING, HARMLESS, REVIEW, Changes, schema_changes
from mkdocs_webmcp.audit.text import hidden_characters, listed, quoted, revealed
from mkdocs_webmcp.built.manifest import Manifest
from mkdocs_webmcp.vocabulary import RISKY_EFFECTS

_Tool = dict[str, Any]
# A tool that states no effect is audited more closely than a mild one.
_GRAVITY = {"read-only": 0, "reversible": 1, None: 2} | dict.fromkeys(RISKY_EFFECTS, 3)
_URL_LENGTH = 500


@dataclass(frozen=True)
class Change:
    level: str
    tool: str
    message: str


def diff(old: Manifest, new: Manifest) -> list[Change]:
    """The gravest first."""
    before, after = _by_name(old), _by_name(new)
    changes = [
        Change(level, name, f"`{name}` {sentence}")
        for name in sorted(before.keys() | after.keys())
        for level, sentence in _changes_of_name(before[name], after[name])
    ]
    return sorted(dict.fromkeys(changes), key=lambda change: (BREAKING, REVIEW, HARMLESS).index(change.level))


def _by_name(manifest: Manifest) -> dict[str, list[_Tool]]:
    tools = defaultdict(list)
    for tool in manifest["tools"]:
        tools[tool["name"]].append(tool)
    return tools


def _changes_of_name(before: list[_Tool], after: list[_Tool]) -> Changes:
    """One name may stand for several tools. Each is compared with what its pages had."""
    was, now = ({page: tool for tool in tools for page in tool["pages"]} for tools in (before, after))
    pairs = {(id(was[page]), id(now[page])): (was[page], now[page]) for page in was if page in now}
    paired = {key for pair in pairs for key in pair}
    for tool in after:
        if id(tool) not in paired and (old := _counterpart(tool, before)):
            pairs[id(old), id(tool)] = old, tool
        elif id(tool) not in paired:
            yield from _new_tool(tool)
    paired = {key for pair in pairs for key in pair}
    for tool in before:
        if id(tool) not in paired and not any(_is_same(tool, other) for other in after):
            yield BREAKING, f"is gone from {_pages(tool['pages'])}"
            was = {page: other for page, other in was.items() if other is not tool}
    for old, tool in pairs.values():
        where = f" (on {_pages(tool['pages'])})" if len(before) > 1 or len(after) > 1 else ""
        yield from ((level, sentence + where) for level, sentence in _changes_of_tool(old, tool))
    if lost := [page for page in was if page not in now]:
        yield HARMLESS, f"is no longer on {_pages(lost)}"
    if gained := [page for page, tool in now.items() if page not in was and id(tool) in paired]:
        yield HARMLESS, f"is now on {_pages(gained)}"


def _counterpart(tool: _Tool, candidates: list[_Tool]) -> _Tool | None:
    """For a tool on pages that did not have its name before."""
    alike = [other for other in candidates if other.get("lang") == tool.get("lang")]
    return next((other for other in alike if _is_same(tool, other)), alike[0] if alike else None)


def _is_same(one: _Tool, other: _Tool) -> bool:
    return one | {"pages": None} == other | {"pages": None}


def _pages(urls: list[str]) -> str:
    return listed(map(revealed, urls), most=3)


def _new_tool(tool: _Tool) -> Changes:
    target = f", and sends to {quoted(tool['target'], _URL_LENGTH)}" if "target" in tool else ""
    if tool["autosubmit"]:
        yield REVIEW, f"is new on {_pages(tool['pages'])}: it submits without review{target}"
    else:
        yield HARMLESS, f"is new on {_pages(tool['pages'])}: it waits for a person{target}"
    yield from _waivers({}, tool)


def _changes_of_tool(old: _Tool, new: _Tool) -> Changes:
    if old["autosubmit"] != new["autosubmit"]:
        yield (
            (REVIEW, "now submits without review")
            if new["autosubmit"]
            else (HARMLESS, "now waits for a person")
        )
    before, after = old.get("effect"), new.get("effect")
    if before != after:
        # A graver effect is only candour, unless nobody is there to confirm it.
        is_candour = after and _GRAVITY[after] >= _GRAVITY[before] and not new["autosubmit"]
        yield HARMLESS if is_candour else REVIEW, _transition("effect", before, after)
    for key in ("behavior", "target", "method", "headers"):
        if old.get(key) != new.get(key):
            yield REVIEW, _transition(key, old.get(key), new.get(key))
    if old.get("sha256") != new.get("sha256") and "handler" == old["behavior"] == new["behavior"]:
        yield REVIEW, "has a handler whose code has changed"
    yield from _hidden_values(old, new)
    yield from _waivers(old, new)
    for key in ("title", "description", "lang"):
        if old.get(key) != new.get(key):
            yield HARMLESS, _transition(key, old.get(key), new.get(key))
    if _has_hidden_text(new) and not _has_hidden_text(old):
        yield REVIEW, "now has characters that the agent reads and people cannot see"
    yield from schema_changes(old["inputSchema"], new["inputSchema"])


def _has_hidden_text(tool: _Tool) -> bool:
    read = [tool.get("title"), tool["description"], tool["inputSchema"]]
    return bool(hidden_characters(json.dumps(read, ensure_ascii=False)))


def _transition(what: str, before: object, after: object) -> str:
    if after is None:
        return f"no longer has the {what} {quoted(before, _URL_LENGTH)}"
    earlier = "" if before is None else f", not {quoted(before, _URL_LENGTH)}"
    return f"now has the {what} {quoted(after, _URL_LENGTH)}{earlier}"


def _hidden_values(old: _Tool, new: _Tool) -> Changes:
    before, after = old.get("hidden", {}), new.get("hidden", {})
    for name in before | after:
        if name in new["inputSchema"]["properties"] and name not in old["inputSchema"]["properties"]:
            yield REVIEW, f"now lets the agent set the hidden {quoted(name)}"
        if before.get(name) != after.get(name):
            yield REVIEW, _transition(f"hidden {quoted(name)} value", before.get(name), after.get(name))


def _waivers(old: _Tool, new: _Tool) -> Changes:
    before, after = set(old.get("auditIgnore", ())), set(new.get("auditIgnore", ()))
    yield from ((REVIEW, f"now waives the rule {quoted(rule)}") for rule in sorted(after - before))
    yield from ((HARMLESS, f"no longer waives the rule {quoted(rule)}") for rule in sorted(before - after))
