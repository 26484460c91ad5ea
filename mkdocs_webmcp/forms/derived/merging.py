"""Lays the keys that a block writes over those that are derived for it, and keeps the place of each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from mkdocs_webmcp.forms.block.attributes import as_html
from mkdocs_webmcp.forms.block.field_types import FIELD_TYPES
from mkdocs_webmcp.forms.block.model.derived import DerivedKeys, Judged
from mkdocs_webmcp.forms.derived.api_field import DerivedField
from mkdocs_webmcp.forms.derived.names import Names
from mkdocs_webmcp.forms.derived.scalars import ONE_ROW
from mkdocs_webmcp.forms.diagnostics import Diagnostics, KeyPath
from mkdocs_webmcp.vocabulary import RISKY_EFFECTS

_OWN_LIMITS = {
    **{
        key: key for key in ("min", "max", "step", "minlength", "maxlength", "pattern", "options", "required")
    },
    "min_from": "min",
    "max_from": "max",
    "options_from": "options",
    "show_if": "required",
}
"""By a key that an author writes, the limit for which the block's rules then replace the schema."""


@dataclass
class Merger:
    written: Diagnostics
    """The lines of the block as it was written."""
    merged: Diagnostics
    """Receives the lines of the merged block."""
    source: str
    """The written key that the derived ones come from: `openapi` or `schema`."""

    @classmethod
    def into(cls, diagnostics: Diagnostics, source: str) -> "Merger":
        """From here on, the lines in `diagnostics` are those of the merged block."""
        written = Diagnostics(diagnostics.lines, diagnostics.text_lines)
        diagnostics.lines, diagnostics.text_lines = {}, {}
        return cls(written, diagnostics, source)

    def block(self, derived: DerivedKeys, written: dict[str, Any], origin: Callable[[], str]) -> DerivedKeys:
        if str(written.get("effect")).lower() in RISKY_EFFECTS:
            derived.pop("autosubmit", None)
        if "fetch" in derived and str(written.get("fetch")).lower() == "true":
            del written["fetch"]
        if isinstance(written.get("fetch"), dict) and "body" in written["fetch"] and not derived.settings:
            # The author's own body would not carry them.
            derived["fields"] = [field for field in derived.get("fields", ()) if not field.is_rest]
        schemas = derived.schemas and _fitting_schemas(
            derived.schemas, derived["fields"], written.get("fields")
        )
        keys = DerivedKeys(self.mapping(derived, written, (), (), origin))
        keys.schemas, keys.beside_ref, keys.api = schemas, derived.beside_ref, derived.api
        keys.settings, keys.route = derived.settings, derived.route
        keys.replies = "" if "about" in written else derived.replies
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
        if new[-1:] == ("headers",):
            derived = {
                key: value for key, value in derived.items() if key.lower() not in map(str.lower, written)
            }
        keys = derived | written
        for key in keys:
            was, now = (*old, key), (*new, key)
            if key not in written:
                self.derive(derived[key], now, origin)
            elif isinstance(derived.get(key), DerivedField) and isinstance(written[key], dict):
                self.merged.lines[now] = self.written.line_of(was)
                keys[key] = self.field(derived[key], written[key], was, now)
            elif isinstance(derived.get(key), dict) and isinstance(written[key], dict):
                self.merged.lines[now] = self.written.line_of(was)
                keys[key] = self.mapping(derived[key], written[key], was, now, origin)
            elif key == "fields" and key in derived and isinstance(written[key], list):
                self.merged.lines[now] = self.written.line_of(was)
                keys[key] = self.fields(derived[key], written[key], was, now)
            else:
                self.keep(was, now)
        return keys

    def field(
        self, derived: DerivedField, written: dict[str, Any], old: KeyPath, new: KeyPath
    ) -> DerivedKeys:
        fitting = _fitting_keys(derived, written)
        keys = DerivedKeys(self.mapping(fitting, written, old, new, derived.node.place))
        keys.is_secret, keys.is_setting = derived.is_secret, derived.is_setting
        if derived.judged and _is_still_judged(derived, keys, written):
            keys.judged, keys.row_judged = _with_own_limits(derived.judged, written), derived.row_judged
            keys.editor = derived.editor
        return keys

    def fields(
        self, derived: list[DerivedField], written: list[Any], old: KeyPath, new: KeyPath
    ) -> list[Any]:
        fields: list[Any] = [field for field in derived if not field.is_rest]
        untouched = {field["name"]: at for at, field in enumerate(fields)}
        for index, field in enumerate(written):
            name = field.get("name") if isinstance(field, dict) else None
            if isinstance(name, str) and name in untouched:
                at = untouched.pop(name)
                self.merged.lines[*new, at] = self.written.line_of((*old, index))
                fields[at] = self.field(derived[at], field, (*old, index), (*new, at))
            else:
                self.keep((*old, index), (*new, len(fields)))
                fields.append(field)
        for at in untouched.values():
            self.derive(derived[at], (*new, at), derived[at].node.place)
        for rest in (field for field in derived if field.is_rest):
            rest["name"] = _unused(rest["name"], fields)
            self.derive(rest, (*new, len(fields)), rest.node.place)
            fields.append(rest)
        return fields

    def derive(self, value: Any, path: KeyPath, origin: Callable[[], str]) -> None:
        origin = value.node.place if isinstance(value, DerivedField) else origin
        self.merged.lines[path] = self.written.line_of((self.source,))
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


def _fitting_keys(derived: DerivedField, written: dict[str, Any]) -> dict[str, Any]:
    """Drops the derived keys that conflict with the written ones, such as the limits of a hidden field."""
    keys = dict(derived)
    if (
        _is_growing_text(derived)
        and {"type", "pattern", "private", "options", "options_from"} & written.keys()
    ):
        del keys["attributes"]
        keys["type"] = "text"
    derived_type = keys.get("type")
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
    elif derived.judged and "string" in derived.judged.types and derived_type in ("integer", "number"):
        # It may be a number or a string, and these limits are a string's.
        keys["type"] = "text" if {"pattern", "minlength", "maxlength"} & written.keys() else derived_type
    name = str(written.get("type", keys.get("type"))).lower()
    if name == derived_type or name not in FIELD_TYPES:
        return keys
    return {
        key: value for key, value in keys.items() if key in FIELD_TYPES[name].keys | {"name", "type", "send"}
    }


def _is_growing_text(field: dict[str, Any]) -> bool:
    return field.get("attributes") == ONE_ROW


def _is_still_judged(derived: DerivedField, merged: dict[str, Any], written: dict[str, Any]) -> bool:
    """A schema cannot judge a field that the author has fixed, or made into another type."""
    before, after = derived["type"], str(merged.get("type")).lower()
    if "readonly" in _attributes_of(written):
        return False
    if "type" in written:
        return after == before or (_is_growing_text(derived) and after == "text")
    # `options` or `private` may have changed the control, which still holds a single value.
    return after == before or before not in ("list", "object", "json")


def _with_own_limits(judged: Judged, written: dict[str, Any]) -> Judged:
    own = tuple(dict.fromkeys(limit for key, limit in _OWN_LIMITS.items() if key in written))
    return replace(judged, own=own, enum=() if "options" in own else judged.enum)


def _attributes_of(written: dict[str, Any]) -> dict[str, str]:
    given = written.get("attributes")
    pairs = given.items() if isinstance(given, dict) else ()
    return as_html({str(name): value if isinstance(value, str) else None for name, value in pairs})


def _unused(name: str, fields: list[Any]) -> str:
    names = Names()
    for field in (one for one in fields if isinstance(one, dict)):
        send = field.get("send")
        for taken in {str(field.get("name")), str(send.get("as") if isinstance(send, dict) else "")}:
            names.take(taken)
    return names.take(name)


def _family(field: Any) -> Iterator[Any]:
    if isinstance(field, dict):
        yield field
        members = field.get("fields")
        for member in [field.get("of"), *(members if isinstance(members, list) else ())]:
            yield from _family(member)


def _is_rearranged(written: dict[str, Any]) -> bool:
    """Whether the author has renamed, moved or removed what the schema knows as a property."""
    send = written.get("send")
    return "disabled" in _attributes_of(written) or (
        isinstance(send, dict) and bool({"as", "in"} & send.keys())
    )


def _fitting_schemas(schemas: dict[str, Any], derived: list[DerivedField], written: Any) -> dict[str, Any]:
    """Drops each schema that no longer describes what is sent. A block's rules then check its fields."""
    by_name = (
        {str(one.get("name")): one for one in written if isinstance(one, dict)}
        if isinstance(written, list)
        else {}
    )
    kept = schemas | {"fields": dict(schemas["fields"])}
    in_body = [field for field in derived if field.get("send", {}).get("in") == "body"]
    unjudged = []
    for field in derived:
        family = list(_family(by_name.get(field["name"])))
        if field["name"] in schemas["fields"] and any(map(_is_rearranged, family[1:])):
            del kept["fields"][field["name"]]
            unjudged.append(field)
        elif field in in_body and any(map(_is_rearranged, family)):
            kept.pop("body", None)
            unjudged += in_body
    for member in (one for field in unjudged for one in _family(field)):
        member.judged = member.row_judged = None
    return kept


def _types_of(fields: Any) -> dict[str, object]:
    """The type of each field that an agent may pass, by name."""
    return {
        str(field.get("name")): str(field.get("type")).lower()
        for field in (fields if isinstance(fields, list) else ())
        if isinstance(field, dict) and str(field.get("private")).lower() != "true"
    }


def _fitting_presets(presets: list[dict[str, Any]], fields: Any) -> list[dict[str, Any]]:
    names = {name for name, kind in _types_of(fields).items() if kind not in ("hidden", "file", "password")}
    fitting = (
        one | {"args": {name: value for name, value in one["args"].items() if name in names}}
        for one in presets
    )
    return [preset for preset in fitting if preset["args"]]
