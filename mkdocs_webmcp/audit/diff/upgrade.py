"""Makes a tool comparable with its entry in a manifest whose logic is older than version 3.

Those releases turned an API's schema into fields and checks, and got some fields and patterns wrong. What the
upgrade alone would change is taken out of both sides. All else is still compared.
"""

import copy
import re
from collections.abc import Callable
from typing import Any

from mkdocs_webmcp.audit.parameter_notes import without_note
from mkdocs_webmcp.built.scan.members import as_entered, is_list
from mkdocs_webmcp.built.scan.records import BESIDE_REF, Tool, has_schemas, is_since_3
from mkdocs_webmcp.built.scan.schema import options_of
from mkdocs_webmcp.patterns import can_hang

_Schema = dict[str, Any]

_NUMBERS = r"-?\d+(?:\.\d+)?(?:, -?\d+(?:\.\d+)?)*"
_RULE = re.compile(
    rf"No two may be the same\.|Must be (?:true|false|(?:more than |less than |one of )?{_NUMBERS})\."
)
"""What a derived check said. A field's description had those words too, and still has them."""
_DERIVED_CHECK = re.compile(
    rf"(?:^|\n)- if: (\w+) is defined and \1 .*\n  field: .*\n  message: (?:{_RULE.pattern})$", re.M
)
_ONCE_REFUSED_CLASS = re.compile(r"\[(?:\\.|[^\]\\])*[&!#$%*+,.:;<=>?@^`~]{2}")
"""A pattern with two signs in a row, as in `[.+]`, was taken not to compile."""
_JSON_HINT = re.compile(r"JSON: (?=.*object with ).*?(?:…$|\.(?= |$))")
"""It named an object's properties, and now has their types too."""
_OF_A_SERVER = re.compile(r"action|fields\.(api_)?server\..*")


def comparable(old: Tool, new: Tool) -> tuple[Tool, Tool]:
    old, new = copy.deepcopy(old), copy.deepcopy(new)
    _of_derived_limits(old["inputSchema"], new["inputSchema"], new.get("logic", {}))
    if has_schemas(new) and "logic" in old and not has_schemas(old):
        _OpenAPIForm(old, new).take_out()
    else:
        _add_overlooked_patterns(old, new)
    if old["behavior"] == new["behavior"] == "lookup":
        _of_a_lookup(old, new)
    return old, new


def _of_derived_limits(old: _Schema, new: _Schema, logic: dict[str, str], key: str = "") -> None:
    """A description named only the fields that decide a limit, and now has the limit's values."""
    before, after = old.get("description", ""), new.get("description", "")
    has_note = f"{key}min_from" in logic or f"{key}max_from" in logic
    if has_note and without_note(after).split() in (before.split(), without_note(before).split()):
        old["description"] = new["description"] = before
    if "items" in old and "items" in new:
        row = key if "properties" in new["items"] else f"{key}of."
        _of_derived_limits(old["items"], new["items"], logic, row)
    for name in old.get("properties", {}).keys() & new.get("properties", {}).keys():
        _of_derived_limits(old["properties"][name], new["properties"][name], logic, f"{key}fields.{name}.")


def _of_a_lookup(old: Tool, new: Tool) -> None:
    """Versions were read as numbers, so the option 3.10 had the value 3.1. Some texts sorted otherwise."""
    for name, before in old["inputSchema"]["properties"].items():
        after = new["inputSchema"]["properties"].get(name, {})
        offered = dict(options_of(after))
        was = [title if _is_respelt(value, title, offered) else value for value, title in options_of(before)]
        if "anyOf" in before and was != [value for value, _ in options_of(before)]:
            before["enum"] = was
            before["anyOf"] = [
                one | {"const": value} for one, value in zip(before["anyOf"], was, strict=True)
            ]
        was_sorted_otherwise = was != list(offered) and sorted(was) == sorted(offered)
        if was_sorted_otherwise and sorted(options_of(before)) == sorted(options_of(after)):
            before |= {key: after[key] for key in ("anyOf", "enum", "items") if key in after}
    if "lookup.sort" in old.get("logic", ()) and "table" in old and "table" in new:
        old["table"]["sha256"] = new["table"]["sha256"]


def _is_respelt(value: str, title: str, offered: dict[str, str]) -> bool:
    return title in offered and bool(re.fullmatch(rf"{re.escape(value)}\.?0+", title))


def _add_overlooked_patterns(old: Tool, new: Tool) -> None:
    """A hand-written form had such a pattern only in its logic, if that was recorded."""
    for name, before in old["inputSchema"]["properties"].items():
        pattern = new["inputSchema"]["properties"].get(name, {}).get("pattern", "")
        if "pattern" not in before and _ONCE_REFUSED_CLASS.search(pattern):
            recorded = old["logic"].pop(f"fields.{name}.pattern", None) if "logic" in old else pattern
            before |= {"pattern": recorded} if recorded else {}


class _OpenAPIForm:
    def __init__(self, old: Tool, new: Tool) -> None:
        self._old, self._new = old, new
        self._logic = dict(new["logic"])
        body = self._logic.get("schema.body") or self._logic.get("schema.fields.body", "")
        if reference := re.fullmatch(r'\{"\$ref": "#/\$defs/([^"]+)"\}', body):
            body = self._logic.get(f"schema.definitions.{reference[1]}", "")
        # The form for such a body had only what all of its branches allow.
        self._has_merged_branches = '"anyOf"' in body and self._logic.get("fetch.encoding") != "json"

    def take_out(self) -> None:
        self._of_the_path_item(self._logic.get(BESIDE_REF, "").split())
        self._of_a_body_with_new_files()
        self._of_members(self._old["inputSchema"], self._new["inputSchema"], "")
        for tool in (self._old, self._new):
            logic = {
                key: _DERIVED_CHECK.sub("", text).strip("\n") if key.endswith("checks") else text
                for key, text in tool["logic"].items()
                if not is_since_3(key) and not (key.endswith(".type") and text == "textarea")
            }
            tool["logic"] = {key: text for key, text in logic.items() if text}
        self._of_presets()

    def _of_presets(self) -> None:
        """The schema now decides what a preset keeps of the file's example, which may name a host."""
        self._drop_logic(lambda key: key == "presets" or key.startswith("examples."))
        presets, hosts = self._logic.get("presets", "").lower(), self._new.pop("hosts", [])
        self._new.pop("bareHosts", None)
        all_else = str(self._new).lower()
        self._new["hosts"] = [host for host in hosts if host in all_else or host not in presets]

    def _drop_logic(self, is_dropped: Callable[[str], object]) -> None:
        for tool in (self._old, self._new):
            tool["logic"] = {key: text for key, text in tool["logic"].items() if not is_dropped(key)}

    def _drop_keys(self, *keys: str) -> None:
        for key in keys:
            self._old.pop(key, None)
            self._new.pop(key, None)

    def _drop_parameters(self, *places: str) -> None:
        """Those that are now sent in one of these places."""
        for key, place in self._logic.items():
            if (found := re.fullmatch(r"fields\.(.+)\.send\.in", key)) and place in places:
                self._drop_field(
                    self._old["inputSchema"], self._new["inputSchema"], found[1], f"fields.{found[1]}"
                )

    def _drop_field(self, old: _Schema, new: _Schema, name: str, key: str) -> None:
        for holder in (old, new):
            holder["properties"].pop(name, None)
            holder["required"] = [one for one in holder.get("required", ()) if one != name]
        self._drop_logic(lambda one: one.startswith(f"{key}."))

    def _of_the_path_item(self, unread: list[str]) -> None:
        """The keys beside a path's `$ref` were not read."""
        if "servers" in unread:
            self._drop_keys("target", "servers", "hosts")
            self._drop_logic(_OF_A_SERVER.fullmatch)
        if {"summary", "description"}.intersection(unread):
            self._old |= {key: self._new[key] for key in ("title", "description") if key in self._new}
            self._drop_logic("about".__eq__)
        if "parameters" in unread:
            self._drop_keys("headers")
            self._drop_parameters("path", "query", "header")

    def _of_a_body_with_new_files(self) -> None:
        """An object cannot hold a file, so the members of such a body are now fields of the form."""
        name = self._old["logic"].get("fetch.body", "")
        members = self._old["inputSchema"]["properties"].get(name, {}).get("properties", {})
        if any(self._is_a_file_now(one, f"fields.{key}") for key, one in members.items()):
            self._drop_field(self._old["inputSchema"], self._new["inputSchema"], name, f"fields.{name}")
            self._drop_logic("fetch.body".__eq__)
            self._drop_parameters("body")

    def _of_members(self, old: _Schema, new: _Schema, prefix: str) -> None:
        for name in new["properties"].keys() - old["properties"].keys():
            if self._is_of_merged_branches(f"{prefix}fields.{name}"):  # One branch may have it as `readOnly`.
                self._drop_field(old, new, name, f"{prefix}fields.{name}")
        for name, before in list(old["properties"].items()):
            key = f"{prefix}fields.{name}"
            if name not in new["properties"]:
                if self._is_a_file_now(before, key):
                    self._drop_field(old, new, name, key)
            elif self._is_another_field_now(before, new["properties"][name], key):
                # That it is there, whether it is needed and where it goes are still compared.
                old["properties"][name] = new["properties"][name] = {}
                self._drop_logic(re.compile(rf"{re.escape(key)}\.(?!send\.(in|as)$)").match)
            else:
                new["properties"][name] = as_entered(new["properties"][name])
                self._of_field(before, new["properties"][name], key)

    def _of_field(self, old: _Schema, new: _Schema, key: str) -> None:
        for tool, schema in ((self._old, old), (self._new, new)):
            tool["logic"][f"{key}.checks"] = "\n".join(
                filter(
                    None, [tool["logic"].get(f"{key}.checks"), *_RULE.findall(schema.get("description", ""))]
                )
            )
        hints = [_JSON_HINT.subn("", one.get("description", "")) for one in (old, new)]
        if hints[0] == hints[1] and hints[0][1]:
            new["description"] = old["description"]
        # A pattern that a field cannot have is quoted in its description, which a row lacks.
        was_quoted, is_quoted = ("Must match " in one.get("description", "") for one in (old, new))
        is_row = key.endswith(".of")
        is_dropped = is_quoted or (
            is_row and "pattern" not in new and can_hang(old.get("pattern", ""), whole=True)
        )
        is_gained = (
            (was_quoted or is_row)
            and "pattern" not in old
            and _ONCE_REFUSED_CLASS.search(new.get("pattern", ""))
        )
        if is_dropped or is_gained:
            for schema in (old, new):
                schema.pop("pattern", None)
                schema.pop("description", None)
        if "pattern" in old and _unescaped(old["pattern"]) == _unescaped(new.get("pattern", "")):
            old["pattern"] = new["pattern"]
        if "properties" in old and "properties" in new:
            self._of_members(old, new, f"{key}.")
        elif is_list(old) and is_list(new):
            new["items"] = as_entered(new["items"])
            self._of_field(old["items"], new["items"], key if "properties" in old["items"] else f"{key}.of")

    def _is_of_merged_branches(self, key: str) -> bool:
        is_in_body = self._logic.get(f"{key}.send.in") == "body" or key.startswith("fields.body.")
        return self._has_merged_branches and is_in_body

    def _is_a_file_now(self, old: _Schema, key: str) -> bool:
        """A part with the empty schema was a text, or in a list a row of text."""
        is_plain_text = old.get("items", old).keys() <= {"type", "description"}
        return is_plain_text and self._logic.get(f"{key}.type") == "file"

    def _is_another_field_now(self, old: _Schema, new: _Schema, key: str) -> bool:
        is_xml = new.get("description", "").endswith("As XML.") or "xml" in self._logic.get(
            f"{key}.send.content_type", ""
        )
        return (
            (is_xml and old.get("type") in (None, "object", "array"))
            or self._is_of_merged_branches(key)
            or (
                "As JSON, one of " in old.get("description", "")
                and "enum" in new
                and new.get("type") != "string"
            )
            or (_takes_digits(new) and _row_of(old).get("type") in (None, "string"))
        )


def _row_of(schema: _Schema) -> _Schema:
    """The innermost row of a list, or else the schema itself."""
    return _row_of(as_entered(schema)["items"]) if is_list(as_entered(schema)) else schema


def _takes_digits(schema: _Schema) -> bool:
    """`type: [integer, string]` was a text or JSON, and is now a number."""
    row = _row_of(schema)
    return {"type": "string"} in row.get("anyOf", ()) and as_entered(row).get("type") in ("integer", "number")


def _unescaped(pattern: str) -> str:
    r"""The first of two like signs in a class was written `\&`, and is now `\x26`."""
    return re.sub(r"\\x([0-9a-f]{2})", lambda code: f"\\{chr(int(code[1], 16))}", pattern)
