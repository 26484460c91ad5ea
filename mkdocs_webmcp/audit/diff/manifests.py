"""Pairs each tool of the old manifest with its new version, and collects their changes."""

import re
from collections import defaultdict
from dataclasses import replace

from mkdocs_webmcp.audit.diff.change import BREAKING, HARMLESS, LEVELS, REVIEW, Change, Changes
from mkdocs_webmcp.audit.diff.data import with_extras_pruned
from mkdocs_webmcp.audit.diff.logic import page_value_changes
from mkdocs_webmcp.audit.diff.prose import api_text_changes, known_hosts, without_api_text
from mkdocs_webmcp.audit.diff.tools import Tool, changes_of_new_tool, changes_of_tool
from mkdocs_webmcp.audit.diff.upgrade import comparable
from mkdocs_webmcp.audit.parameter_notes import without_note
from mkdocs_webmcp.built.manifest.writer import Manifest
from mkdocs_webmcp.built.scan.records import as_of, version_of
from mkdocs_webmcp.hosts import hosts_in

_OF_THE_SITE = ("tool", "pages", "lang")
"""The kinds of change to a site tool that its author can make."""


def diff(old: Manifest, new: Manifest) -> list[Change]:
    """The most serious changes come first. Only `old` decides how much is compared."""
    version = version_of(old)
    before, after = _by_name(old, version), _by_name(new, version)
    own_hosts = hosts_in(old["site"].get("url"))
    hosts = own_hosts.union(*map(known_hosts, old["tools"]))
    changes = [
        replace(change, tool=name)
        for name in sorted(before.keys() | after.keys())
        for change in _changes_of_name(before[name], after[name], hosts, own_hosts, version)
    ]
    changes += api_text_changes(old["tools"], new["tools"], hosts)
    if old.get("mcpUrl") != new.get("mcpUrl") and ("mcpUrl" in old or old.get("logicVersion", 0) >= 3):
        changes.append(Change(REVIEW, "mcp_url", old.get("mcpUrl"), new.get("mcpUrl")))
    if version < 2:
        changes = [change for change in changes if not _may_be_the_upgrade(change, new, version)]
    changes = [change for change in changes if not _rewords_a_site_tool(change, after)]
    distinct = {repr(change): change for change in changes}
    return sorted(distinct.values(), key=lambda change: LEVELS.index(change.level))


def _rewords_a_site_tool(change: Change, tools: dict[str, list[Tool]]) -> bool:
    """The plugin writes their descriptions and parameters, so only an upgrade changes those."""
    behaviors = {tool["behavior"] for tool in tools.get(change.tool or "", ())}
    return behaviors == {"site-tool"} and change.level == HARMLESS and change.kind not in _OF_THE_SITE


def _may_be_the_upgrade(change: Change, new: Manifest, version: int) -> bool:
    """Whether the plugin's own changes since that version would explain the change."""
    tools = [tool for tool in new["tools"] if tool["name"] == change.tool]
    behaviors = {tool["behavior"] for tool in tools}
    keys = {key for tool in tools for key in tool.get("logic", ())}
    if change.level == HARMLESS:
        if (version, behaviors, change.kind) == (0, {"lookup"}, "parameter"):
            return change.subject == "offset"
        if change.kind == "parameter-description":
            return _is_only_the_note(change, behaviors, keys)
        if change.kind == "rows":  # Earlier releases sorted sizes as text, and read hidden cells' text.
            return change.old == change.new and bool(keys & {"lookup.sort", "lookup.table"})
    # Earlier releases missed some of the options that `options_from` gives.
    gains_options = change.kind == "option" and change.old is None
    return gains_options and f"fields.{change.subject}.options_from" in keys


def _is_only_the_note(change: Change, behaviors: set[str], keys: set[str]) -> bool:
    """Earlier releases quoted a condition's expression, and had no note on what a lookup searches."""
    condition = re.compile(
        rf"fields\.{re.escape(str(change.subject))}\.(show_if|options_from|options\..*\.if)", re.DOTALL
    )
    has_conditions = any(map(condition.fullmatch, keys))
    if not has_conditions and behaviors != {"lookup"}:
        return False
    old, new = change.old or "", change.new or ""
    # The browser tidies the spaces of a label, and the plugin does not.
    return without_note(new).split() in (old.split(), has_conditions and without_note(old).split())


def _by_name(manifest: Manifest, version: int) -> dict[str, list[Tool]]:
    tools: dict[str, list[Tool]] = defaultdict(list)
    for entry in manifest["tools"]:
        tool = without_api_text(as_of(version, entry))
        # In an older manifest, tools that differ only in what it did not record were one entry.
        namesakes = tools[tool["name"]] if version < 2 else []
        if same := next((one for one in namesakes if _is_same(one, tool)), None):
            same["pages"] = sorted(same["pages"] + tool["pages"])
        else:
            tools[tool["name"]].append(tool)
    return tools


def _changes_of_name(
    before: list[Tool], after: list[Tool], approved_hosts: set[str], own_hosts: set[str], version: int
) -> Changes:
    """Several tools may share a name. Each is compared with the tool that its pages had before."""
    was, now = ({page: tool for tool in tools for page in tool["pages"]} for tools in (before, after))
    pairs = {(id(was[page]), id(now[page])): (was[page], now[page]) for page in was if page in now}
    paired = {key for pair in pairs for key in pair}
    for tool in after:
        if id(tool) not in paired and (old := _counterpart(tool, before)):
            pairs[id(old), id(tool)] = old, tool
        elif id(tool) not in paired:
            yield from changes_of_new_tool(tool, approved_hosts)
    paired = {key for pair in pairs for key in pair}
    for tool in before:
        if id(tool) not in paired and not any(_is_same(tool, other) for other in after):
            yield Change(BREAKING, "tool", {"pages": tool["pages"]}, None)
            was = {page: other for page, other in was.items() if other is not tool}
    for old, tool in pairs.values():
        where = tool["pages"] if len(before) > 1 or len(after) > 1 else None
        sides = comparable(with_extras_pruned(old, tool), tool) if version < 3 else (old, tool)
        yield from (replace(change, pages=where) for change in changes_of_tool(*sides, own_hosts))
    yield from page_value_changes(before, after)
    if lost := [page for page in was if page not in now]:
        yield Change(HARMLESS, "pages", lost, None)
    if gained := [page for page, tool in now.items() if page not in was and id(tool) in paired]:
        yield Change(HARMLESS, "pages", None, gained)


def _counterpart(tool: Tool, candidates: list[Tool]) -> Tool | None:
    """The earlier version of a tool that has moved to other pages."""
    alike = [other for other in candidates if other.get("lang") == tool.get("lang")]
    return next((other for other in alike if _is_same(tool, other)), alike[0] if alike else None)


def _is_same(one: Tool, other: Tool) -> bool:
    anywhere = {"pages": None, "pageValues": None}
    return one | anywhere == other | anywhere
