"""A tool's parameters, with those within lists and objects, each named by a path such as `users[].login`."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

Schema = dict[str, Any]


@dataclass(frozen=True)
class Place:
    """A parameter, or a member nested in one."""

    name: str
    """Empty for the row of a list of single values."""
    path: str
    key: str
    """The prefix of its keys in `logic`, such as `fields.users.fields.login`."""
    depth: int
    schema: Schema
    is_required: bool

    @property
    def description(self) -> str:
        return str(self.schema.get("description", ""))


def is_list(schema: Schema) -> bool:
    """A multiple choice is also an array, but only a `list` field has `maxItems`."""
    return "items" in schema and "maxItems" in schema


def as_entered(schema: Schema) -> Schema:
    """What a parameter's control takes, without what `scan/admitted.py` adds. Its members keep that."""
    if "type" not in schema and schema.get("anyOf"):
        first = schema["anyOf"][0]
        is_json = first.get("type") in ("object", "array") and not (
            "properties" in first or first.get("items")
        )
        schema = ({} if is_json else first) | {key: one for key, one in schema.items() if key != "anyOf"}
    added = ("additionalProperties", "enum" if schema.get("type") in ("number", "integer") else "")
    return {key: one for key, one in schema.items() if key not in added}


def path_to(path: str, name: str) -> str:
    return f"{path}.{name}" if path else name


def places_in(schema: Schema, path: str = "", key: str = "", depth: int = 0) -> Iterator[Place]:
    """Depth first. A list of objects yields `users[].login`, but nothing for the row `users[]` itself."""
    if is_list(schema):
        row, path = as_entered(schema["items"]), f"{path}[]"
        if "properties" in row:
            yield from places_in(row, path, key, depth)
        else:
            yield from _with_members(Place("", path, f"{key}.of", depth, row, False))
    for name, member in schema.get("properties", {}).items():
        is_required = name in schema.get("required", ())
        yield from _with_members(
            Place(
                name,
                path_to(path, name),
                path_to(key, f"fields.{name}"),
                depth,
                as_entered(member),
                is_required,
            )
        )


def _with_members(place: Place) -> Iterator[Place]:
    yield place
    yield from places_in(place.schema, place.path, place.key, place.depth + 1)


def fields_by_path(spec: str | None) -> dict[str, dict[str, Any]]:
    """The fields of a spec. A hand-written form has none, and a damaged spec is reported by a call."""
    try:
        holder = json.loads(spec or "")
        # A field that is literally named `a.b` wins over the member `b` of the field `a`.
        return dict(_fields_in(holder, "")) | {field["name"]: field for field in holder["fields"]}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}


def _fields_in(holder: dict[str, Any], path: str) -> Iterator[tuple[str, dict[str, Any]]]:
    inner = [(path_to(path, field["name"]), field) for field in holder.get("fields", ())]
    for place, field in [(f"{path}[]", holder["of"])] if "of" in holder else inner:
        yield place, {**field}
        yield from _fields_in(field, place)
