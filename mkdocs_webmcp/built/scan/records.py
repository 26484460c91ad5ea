"""Finds a form's record: in the form's own attribute, or after injection in the file that this names."""

import html
import json
import re
from collections.abc import Iterable
from dataclasses import fields
from typing import TYPE_CHECKING, Any, get_args, get_origin

from mkdocs_webmcp.built.scan.tags import attribute
from mkdocs_webmcp.built.shared_files import SharedFiles, read_shared
from mkdocs_webmcp.built.site import Site
from mkdocs_webmcp.record import LOGIC_VERSION, SETTING_KEYS, SETTINGS, Record
from mkdocs_webmcp.vocabulary import BEHAVIOR, RECORD

if TYPE_CHECKING:
    from bs4 import Tag

    from mkdocs_webmcp.built.scan.dom import Form

_IN_A_PAGE = re.compile(rb"""(%b=)("\{[^"]*"|'\{[^']*')""" % RECORD.encode())
_DAMAGED = Record(logic={"unknown": "Its file is missing or damaged. Build the site again."})


def record_of(form: "Tag", earlier_url: str | None, site: Site) -> Record | None:
    """None for a hand-written form. Earlier releases linked a part of the record from a hidden anchor."""
    try:
        if (text := attribute(form, RECORD)).startswith("{"):
            return _checked(json.loads(text))
        if text or earlier_url is not None:
            stored = json.loads(read_shared(site, text or earlier_url or "") or b"")
            return _checked(stored if text else _converted(stored))
    except (ValueError, TypeError, AttributeError, KeyError, RecursionError):
        return _DAMAGED
    return None


def logic_version_of(form: "Tag", record: Record | None) -> int:
    """The first release's generated forms have no record."""
    return 0 if record is None and BEHAVIOR in form.attrs else (record or Record()).logic_version


def _converted(review: dict[str, Any]) -> dict[str, Any]:
    renamed = {re.sub("([A-Z])", r"_\1", key).lower(): value for key, value in review.items()}
    return {"logic_version": 1, "logic": review["logic"]} | renamed


def _checked(stored: dict[str, Any]) -> Record:
    """Raises an error unless it has the record's shape. A later release's further keys are left out."""
    known = [one for one in fields(Record) if one.name in stored]
    if "logic_version" not in stored or not all(_fits(stored[one.name], one.type) for one in known):
        raise ValueError
    return Record(**{one.name: stored[one.name] for one in known})


def _fits(value: Any, kind: Any) -> bool:
    """Importing pydantic for this would slow every command that reads a built site."""
    if kind is str:  # Most values are.
        return isinstance(value, str)
    origin, inner = get_origin(kind), get_args(kind)
    if origin in (dict, list):
        items = value.values() if origin is dict else value
        return isinstance(value, origin) and all(_fits(item, inner[-1]) for item in items)
    if inner:  # `Table | None` or `NotRequired[…]`.
        return _fits(value, inner[0])
    if hasattr(kind, "__required_keys__"):
        keys = kind.__annotations__
        known = value.keys() & keys.keys()
        return kind.__required_keys__ <= known and all(_fits(value[key], keys[key]) for key in known)
    return kind is Any or isinstance(value, kind)


def with_records_in_files(page: bytes, forms: "Iterable[Form]", files: SharedFiles) -> bytes:
    """Browsers have no use for a record, so they should not have to load it."""
    records = {text for form in forms if (text := attribute(form.tag, RECORD)).startswith("{")}

    def move(found: re.Match[bytes]) -> bytes:
        text = html.unescape(found[2][1:-1].decode(errors="replace"))
        if text not in records:  # The page only quotes such an attribute.
            return found[0]
        return b'%b"%b"' % (found[1], files.write("records", text.encode(), ".json").encode())

    return _IN_A_PAGE.sub(move, page) if records else page


# What each version of `logic` recorded, so that an upgrade alone is never a change.
#
# Version 0 had no logic. Version 1 is a manifest that has logic and no `logicVersion`. Version 2 lacked the
# schemas that judge an OpenAPI form, and `audit/diff/upgrade.py` allows for how it derived that form's
# fields. Up to version 2, `logic` had one digest of each data file in place of `data`, and there was no
# `prose`. A value of `config.extra` was recorded whole, even if templates reached only a part of it.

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


def settings_in(logic: dict[str, str]) -> list[str]:
    """The parameters that only the schema of the tool's file judges."""
    return logic.get(SETTING_KEYS, "").splitlines()


def is_since_3(key: str) -> bool:
    is_of_a_field = key.endswith(".own_limits") and ".attributes." not in key
    return (
        is_schema(key)
        or key in (BESIDE_REF, SETTINGS, SETTING_KEYS)
        or key.startswith("partial.")
        or is_of_a_field
    )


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
