"""Pairs each tool of the old manifest with its new version, and collects their changes."""

from collections import defaultdict
from dataclasses import replace

from mkdocs_webmcp.audit.diff.change import BREAKING, HARMLESS, LEVELS, Change, Changes
from mkdocs_webmcp.audit.diff.tools import Tool, changes_of_new_tool, changes_of_tool
from mkdocs_webmcp.built.manifest import Manifest

_SINCE_LOGIC = frozenset({"logic", "hosts", "table", "destinations"})


def predates_logic(manifest: Manifest) -> bool:
    forms = [tool for tool in manifest["tools"] if tool["behavior"] != "site-tool"]
    return bool(forms) and not any("logic" in tool for tool in forms)


def diff(old: Manifest, new: Manifest) -> list[Change]:
    """The most serious changes come first."""
    before, after = _by_name(old), _by_name(new, _SINCE_LOGIC if predates_logic(old) else frozenset())
    hosts = {host for tool in old["tools"] for host in tool.get("hosts", ())}
    changes = [
        replace(change, tool=name)
        for name in sorted(before.keys() | after.keys())
        for change in _changes_of_name(before[name], after[name], hosts)
    ]
    distinct = {repr(change): change for change in changes}
    return sorted(distinct.values(), key=lambda change: LEVELS.index(change.level))


def _by_name(manifest: Manifest, without: frozenset[str] = frozenset()) -> dict[str, list[Tool]]:
    tools: dict[str, list[Tool]] = defaultdict(list)
    for entry in manifest["tools"]:
        tool = {key: value for key, value in entry.items() if key not in without}
        # In the older manifest, tools that differ only in the keys left out were one entry.
        if without and (twin := next((one for one in tools[tool["name"]] if _is_same(one, tool)), None)):
            twin["pages"] = sorted(twin["pages"] + tool["pages"])
        else:
            tools[tool["name"]].append(tool)
    return tools


def _changes_of_name(before: list[Tool], after: list[Tool], known_hosts: set[str]) -> Changes:
    """Several tools may share a name. Each is compared with the tool that its pages had before."""
    was, now = ({page: tool for tool in tools for page in tool["pages"]} for tools in (before, after))
    pairs = {(id(was[page]), id(now[page])): (was[page], now[page]) for page in was if page in now}
    paired = {key for pair in pairs for key in pair}
    for tool in after:
        if id(tool) not in paired and (old := _counterpart(tool, before)):
            pairs[id(old), id(tool)] = old, tool
        elif id(tool) not in paired:
            yield from changes_of_new_tool(tool, known_hosts)
    paired = {key for pair in pairs for key in pair}
    for tool in before:
        if id(tool) not in paired and not any(_is_same(tool, other) for other in after):
            yield Change(BREAKING, "tool", {"pages": tool["pages"]}, None)
            was = {page: other for page, other in was.items() if other is not tool}
    for old, tool in pairs.values():
        where = tool["pages"] if len(before) > 1 or len(after) > 1 else None
        yield from (replace(change, pages=where) for change in changes_of_tool(old, tool))
    if lost := [page for page in was if page not in now]:
        yield Change(HARMLESS, "pages", lost, None)
    if gained := [page for page, tool in now.items() if page not in was and id(tool) in paired]:
        yield Change(HARMLESS, "pages", None, gained)


def _counterpart(tool: Tool, candidates: list[Tool]) -> Tool | None:
    """The earlier version of a tool that has moved to other pages."""
    alike = [other for other in candidates if other.get("lang") == tool.get("lang")]
    return next((other for other in alike if _is_same(tool, other)), alike[0] if alike else None)


def _is_same(one: Tool, other: Tool) -> bool:
    return one | {"pages": None} == other | {"pages": None}
