"""Lays the keys that a block writes over those that its operation gives, and keeps the place of each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from mkdocs_webmcp.forms.block.field_types import FIELD_TYPES
from mkdocs_webmcp.forms.diagnostics import Diagnostics, KeyPath
from mkdocs_webmcp.forms.openapi.api_field import DerivedField
from mkdocs_webmcp.vocabulary import RISKY_EFFECTS


@dataclass
class Merger:
    written: Diagnostics
    """The lines of the block as it was written."""
    merged: Diagnostics
    """Receives the lines of the merged block."""

    def block(
        self, derived: dict[str, Any], written: dict[str, Any], origin: Callable[[], str]
    ) -> dict[str, Any]:
        if str(written.get("effect")).lower() in RISKY_EFFECTS:
            derived.pop("autosubmit", None)
        if str(written.get("fetch")).lower() == "true":
            del written["fetch"]
        keys = self.mapping(derived, written, (), (), origin)
        if "examples" in derived and "examples" not in written:
            keys["examples"] = _fitting_presets(derived["examples"], keys.get("fields"))
        return keys

    def mapping(
        self,
        derived: dict[str, Any],
        written: dict[str, Any],
        old: KeyPath,
        new: KeyPath,
        origin: Callable[[], str],
    ) -> dict[str, Any]:
        """`old` is the mapping's path in what was written, and `new` its path in the result."""
        if isinstance(derived, DerivedField):
            origin = derived.node.place
            derived = _fitting_keys(derived, written)
        if new[-1:] == ("headers",):
            derived = {
                key: value for key, value in derived.items() if key.lower() not in map(str.lower, written)
            }
        keys = derived | written
        for key in keys:
            was, now = (*old, key), (*new, key)
            if key not in written:
                self.derive(derived[key], now, origin)
            elif isinstance(derived.get(key), dict) and isinstance(written[key], dict):
                self.merged.lines[now] = self.written.line_of(was)
                keys[key] = self.mapping(derived[key], written[key], was, now, origin)
            elif key == "fields" and key in derived and isinstance(written[key], list):
                self.merged.lines[now] = self.written.line_of(was)
                keys[key] = self.fields(derived[key], written[key], was, now)
            else:
                self.keep(was, now)
        if "checks" in derived and "checks" not in written and "fields" in derived:
            keys["checks"] = _fitting_checks(derived, keys["fields"])
        return keys

    def fields(
        self, derived: list[DerivedField], written: list[Any], old: KeyPath, new: KeyPath
    ) -> list[Any]:
        fields: list[Any] = list(derived)
        untouched = {field["name"]: at for at, field in enumerate(derived)}
        for index, field in enumerate(written):
            name = field.get("name") if isinstance(field, dict) else None
            if isinstance(name, str) and name in untouched:
                at = untouched.pop(name)
                self.merged.lines[*new, at] = self.written.line_of((*old, index))
                fields[at] = self.mapping(
                    derived[at], field, (*old, index), (*new, at), derived[at].node.place
                )
            else:
                self.keep((*old, index), (*new, len(fields)))
                fields.append(field)
        for at in untouched.values():
            self.derive(derived[at], (*new, at), derived[at].node.place)
        return fields

    def derive(self, value: Any, path: KeyPath, origin: Callable[[], str]) -> None:
        origin = value.node.place if isinstance(value, DerivedField) else origin
        self.merged.lines[path] = self.written.line_of(("openapi",))
        self.merged.origins[path] = origin
        if isinstance(value, DerivedField):
            for key in {"fields", "of"} & value.keys():
                self.derive(value[key], (*path, key), origin)
        elif path[-1] == "fields":
            for at, field in enumerate(value):
                self.derive(field, (*path, at), origin)

    def keep(self, old: KeyPath, new: KeyPath) -> None:
        def moved(by_path: dict[KeyPath, Any]) -> dict[KeyPath, Any]:
            return {
                (*new, *path[len(old) :]): one for path, one in by_path.items() if path[: len(old)] == old
            }

        self.merged.lines |= moved(self.written.lines)
        self.merged.text_lines |= moved(self.written.text_lines)


def _fitting_keys(derived: dict[str, Any], written: dict[str, Any]) -> dict[str, Any]:
    """Drops the derived keys that conflict with the written ones, such as the limits of a hidden field."""
    keys = dict(derived)
    if "description" in written:
        keys.pop("agent_description", None)
    if {"options", "options_from"} & written.keys():
        keys = {key: value for key, value in keys.items() if key not in ("options", "default", "placeholder")}
        keys["type"] = "select"
    elif str(written.get("private")).lower() == "true" and not keys.get("private"):
        keys.pop("default", None)
        keys["type"] = "select" if "options" in keys else "password"
    elif str(written.get("private")).lower() == "false" and keys.get("type") == "password":
        keys["type"] = "text"
    name = str(written.get("type", keys.get("type"))).lower()
    if name == derived.get("type") or name not in FIELD_TYPES:
        return keys
    return {
        key: value for key, value in keys.items() if key in FIELD_TYPES[name].keys | {"name", "type", "send"}
    }


def _types_of(fields: Any) -> dict[str, object]:
    """The type of each field that an agent may pass, by name."""
    return {
        str(field.get("name")): str(field.get("type")).lower()
        for field in (fields if isinstance(fields, list) else ())
        if isinstance(field, dict) and str(field.get("private")).lower() != "true"
    }


def _fitting_checks(derived: dict[str, Any], fields: Any) -> list[dict[str, str]]:
    before, after = _types_of(derived["fields"]), _types_of(fields)
    return [check for check in derived["checks"] if before.get(check["field"]) == after.get(check["field"])]


def _fitting_presets(presets: list[dict[str, Any]], fields: Any) -> list[dict[str, Any]]:
    names = {name for name, kind in _types_of(fields).items() if kind not in ("hidden", "file", "password")}
    fitting = (
        one | {"args": {name: value for name, value in one["args"].items() if name in names}}
        for one in presets
    )
    return [preset for preset in fitting if preset["args"]]
