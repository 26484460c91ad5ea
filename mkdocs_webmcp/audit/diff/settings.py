"""The settings of a file that a tool writes from a JSON Schema.

The tool lists them only as far as its size allows, so a longer description can cut another setting's listing
short. What they accept is therefore compared in the schema itself, and their words in `prose`.
"""

from mkdocs_webmcp.audit.diff.change import HARMLESS, Change
from mkdocs_webmcp.audit.diff.judging import top_level_names
from mkdocs_webmcp.built.scan.records import Tool, settings_in
from mkdocs_webmcp.record import SETTINGS

_COMING_OR_GOING = ("parameter", "required-parameter", "unchecked", "offered", "option")


def with_bare_settings(old: Tool, new: Tool) -> tuple[Tool, Tool, list[Change]]:
    """Both tools, with only the names of their settings listed, and the changes to what `only` offers."""
    if not all(SETTINGS in tool.get("logic", ()) for tool in (old, new)):
        return old, new, []
    before, after = settings_in(old["logic"]), settings_in(new["logic"])
    was, now = ([*dict.fromkeys([*keys, *_listed(tool)])] for keys, tool in ((before, old), (after, new)))
    # A setting that is no longer offered is still accepted, if the schema has it.
    lost, gained = [key for key in before if key not in now], [key for key in after if key not in was]
    unoffered = top_level_names(new).intersection(lost) if lost else set()
    offered = top_level_names(old).intersection(gained) if gained else set()
    changes = [
        Change(HARMLESS, "offered", key in unoffered, key in offered, key)
        for key in sorted(unoffered | offered)
    ]
    # One to which the author has given a limit is listed with that, and is compared like any parameter.
    bare = {*before, *after} - (set(was) - set(before)) - (set(now) - set(after))
    return _bare(old, was, bare, unoffered), _bare(new, now, bare, offered), changes


def _listed(tool: Tool) -> dict[str, object]:
    return dict(tool["inputSchema"]["properties"])


def _bare(tool: Tool, names: list[str], settings: set[str], left_out: set[str]) -> Tool:
    listed = _listed(tool)
    properties = {name: {} if name in settings else listed[name] for name in names if name not in left_out}
    return tool | {"inputSchema": tool["inputSchema"] | {"properties": properties}}


def without_repeats(changes: list[Change]) -> list[Change]:
    """A setting's words come and go with the setting, which is the change to report."""
    paths = [change.subject for change in changes if change.kind in _COMING_OR_GOING]
    prefixes = tuple(f"{SETTINGS}.{path}{after}" for path in paths for after in ".[")
    return [
        one
        for one in changes
        if not (one.kind == "prose" and str(one.subject).startswith(prefixes) and None in (one.old, one.new))
    ]
