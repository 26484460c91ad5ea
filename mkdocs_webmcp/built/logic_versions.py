"""What each version of `logic` recorded, so that an upgrade alone is never a change.

Version 0 had no logic. Version 1 is a manifest that has logic and no `logicVersion`. Version 2 lacked the
schemas that judge an OpenAPI form, and `audit/diff/upgrade.py` allows for how it derived that form's fields.
Up to version 2, `logic` had one digest of each data file in place of `data`, and there was no `prose`.
A value of `config.extra` was recorded whole, even if templates reached only a part of it.
"""

import re
from typing import Any

from mkdocs_webmcp.record import LOGIC_VERSION

Tool = dict[str, Any]

BESIDE_REF = "openapi.beside_ref"
"""Names the keys beside the `$ref` of an operation's path, which version 2 did not read."""

NOT_COMPARED = "a file that is published only in part"
"""In place of the digest of such a data file, which a public manifest must not have."""

_LABEL = re.compile(r"submit|(fields\..+|buttons\.\d+|examples\.\d+)\.label|fields\..+\.group", re.DOTALL)
_OTHERS_SINCE_2 = re.compile(r"fields\..+\.(fallback|always_sent)|lookup\.table|quoted\..+", re.DOTALL)
_OF_A_TOOL_SINCE_2 = frozenset({"bareHosts", "pageValues"})
_OF_A_TOOL_SINCE_1 = frozenset({"logic", "hosts", "table", "destinations"})


def is_label(key: str) -> bool:
    """Whether the key holds a label. Labels are recorded only for tools that are not read-only."""
    return bool(_LABEL.fullmatch(key)) and ".attributes." not in key


def is_schema(key: str) -> bool:
    """Whether the key holds a JSON Schema that judges arguments."""
    return key.startswith("schema.")


def has_schemas(tool: Tool) -> bool:
    return any(map(is_schema, tool.get("logic", ())))


def is_since_3(key: str) -> bool:
    is_of_a_field = key.endswith(".own_limits") and ".attributes." not in key
    return is_schema(key) or key == BESIDE_REF or key.startswith("partial.") or is_of_a_field


def is_in_version_1(key: str) -> bool:
    """Also true for a key that later releases added to blocks: only an author's edit makes one appear."""
    is_since_2 = is_label(key) or (".attributes." not in key and _OTHERS_SINCE_2.fullmatch(key))
    return not (is_since_2 or is_since_3(key))


def version_of(manifest: dict[str, Any]) -> int:
    forms = [tool for tool in manifest["tools"] if tool["behavior"] != "site-tool"]
    if forms and not any("logic" in tool for tool in forms):
        return 0
    return int(manifest.get("logicVersion", 1 if forms else LOGIC_VERSION))


def _before_version_3(tool: Tool) -> Tool:
    kept = {key: value for key, value in tool.items() if key not in ("data", "prose")}
    if "data" in tool:
        kept["logic"] = tool.get("logic", {}) | {
            f"data.{name}": f"sha256 {one['fileSha256']}" if "fileSha256" in one else NOT_COMPARED
            for name, one in tool["data"].items()
        }
    if "table" in tool:
        kept["table"] = {key: tool["table"][key] for key in ("rows", "columns", "sha256")}
    return kept


def as_of(version: int, tool: Tool) -> Tool:
    """The part of a tool that an earlier version recorded, and that still means the same."""
    if version >= 3:
        return tool
    tool = _before_version_3(tool)
    if version == 2:
        return tool
    later = _OF_A_TOOL_SINCE_2 | (_OF_A_TOOL_SINCE_1 if version < 1 else frozenset())
    kept = {key: value for key, value in tool.items() if key not in later}
    if "logic" in kept:
        kept["logic"] = {key: text for key, text in tool["logic"].items() if is_in_version_1(key)}
        kept["hosts"] = [host for host in tool.get("hosts", ()) if host not in tool.get("bareHosts", ())]
    return kept
