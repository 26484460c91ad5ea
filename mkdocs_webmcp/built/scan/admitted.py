"""Widens a generated form's input schema by what its fields admit besides what their controls take.

A parameter that also takes null, "" or another type becomes an `anyOf`, whose first branch is its control's.
`built.members.as_entered` is the way back.
"""

from collections.abc import Iterable
from typing import Any

Schema = dict[str, Any]
Spec = dict[str, Any]

_JSON_TYPES = ("object", "array", "string", "number", "integer", "boolean", "null")


def with_admitted(schema: Schema, holder: Spec) -> Schema:
    """`schema` is an object's, and `holder` is that object's field, or the form's spec."""
    fields = {field["name"]: field for field in holder.get("fields", ())}
    properties = {name: _widened(one, fields.get(name, {})) for name, one in schema["properties"].items()}
    has_rest = any(field.get("rest") for field in fields.values())
    is_stated = has_rest or "judged" in holder or "schemas" in holder
    return schema | {"properties": properties} | ({"additionalProperties": has_rest} if is_stated else {})


def _widened(schema: Schema, field: Spec) -> Schema:
    judged = field.get("judged", {})
    own = {key: one for key, one in schema.items() if key != "description"}
    if "type" not in own:
        branches = json_branches(judged.get("types", ()))
        is_covered = not judged.get("empty") or {"type": "string"} in branches
    else:
        if "properties" in own:
            own = with_admitted(own, field)
        elif "of" in field:
            own |= {"items": _widened(own["items"], field["of"])}
        others = [of_type(name) for name in judged.get("types", ()) if not _covers(own["type"], name)]
        branches = [_with_numbers(one, judged) for one in (own, *others)]
        is_covered = not judged.get("empty") or any(map(_takes_empty, branches))
    branches += [] if is_covered else [{"type": "string", "const": ""}]
    widened = branches[0] if len(branches) == 1 and "type" in own else {"anyOf": branches}
    return widened | {key: one for key, one in schema.items() if key == "description"}


def json_branches(types: Iterable[str] = ()) -> list[Schema]:
    """Some clients send an argument as JSON text unless its types are listed.

    The first branch is always an object or an array, by which `as_entered` knows a `json` parameter.
    """
    listed = [name for name in _JSON_TYPES if name in types]
    if not {"object", "array"} & set(listed):
        listed = [name for name in _JSON_TYPES if name != "integer"]
    return list(map(of_type, listed))


def of_type(name: str) -> Schema:
    # OpenAI refuses an array without `items`.
    return {"type": name, "items": {}} if name == "array" else {"type": name}


def _covers(listed: str, admitted: str) -> bool:
    return listed == admitted or {listed, admitted} == {"number", "integer"}


def _with_numbers(schema: Schema, judged: dict[str, Any]) -> Schema:
    return (
        schema | {"enum": judged["enum"]}
        if "enum" in judged and _covers("number", schema["type"])
        else schema
    )


def _takes_empty(schema: Schema) -> bool:
    """An `enum` does not count, since an MCP listing drops its empty member."""
    return schema["type"] == "string" and not {"pattern", "format", "minLength", "enum"} & schema.keys()
