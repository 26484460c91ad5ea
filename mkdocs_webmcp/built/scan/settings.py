"""Lists the parameters of a form that writes a file, from the outline in its spec.

The listing is lean enough for any client, and gives up detail until it fits. The whole schema still judges.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from mkdocs_webmcp.built.scan.admitted import json_branches, of_type

Schema = dict[str, Any]
Spec = dict[str, Any]
Slot = dict[str, Any]

MOST_CHARACTERS = 12_000

_SAFE_KEY = re.compile(r"[A-Za-z0-9_.-]{1,64}")
_SENTENCES = re.compile(r".*(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\bcf)(?:[.!?](?= )|。)", re.DOTALL)
_DEEPEST = 8
_LONGEST_PATH = 32
"""Of nodes within nodes. Lists and mappings nest without using up a level of objects."""


@dataclass(frozen=True)
class _Detail:
    description: int = 300
    """The most characters in a parameter's description."""
    inner_description: int = 200
    explains_options: bool = True
    options: int = MOST_CHARACTERS
    """The most characters in an `enum`."""
    depth: int = _DEEPEST
    """How many levels of objects have their members listed. Below zero, only types are."""
    describes_deprecated: bool = True
    """Whether a deprecated parameter has its description and its members."""
    has_needless_null: bool = True
    """Whether null is listed for a TOML file, where it only means that a key is left out."""


_CUTS: list[dict[str, Any]] = [
    {},
    {"description": 200, "explains_options": False},
    {"description": 100, "inner_description": 100},
    {"describes_deprecated": False, "has_needless_null": False, "options": 1_000},
    {"description": 60, "inner_description": 60},
    {"inner_description": 0},
    *({"depth": depth} for depth in (3, 2, 1)),
    {"description": 40},
    {"depth": 0},
    {"description": 0},
    {"options": 0},
]
"""What is given up, in this order."""


def outlined_keys(spec: Spec) -> set[str]:
    """The parameters that the outline describes: the file's keys, but for those that the author rewrote."""
    keys = set(spec["settings"]["keys"]) if "settings" in spec else set()
    return {
        field["name"]
        for field in spec["fields"]
        if field["name"] in keys
        and ("judged" in field or field["kind"] == "json")
        and not ("of" in field or "fields" in field or field.get("judged", {}).get("own"))
    }


def with_settings(schema: Schema, spec: Spec) -> Schema:
    """`schema` is the input schema of the form's controls."""
    settings = spec["settings"]
    unsafe = {key for key in settings["keys"] if not _SAFE_KEY.fullmatch(key)}
    own = {name: one for name, one in schema["properties"].items() if name not in unsafe}
    # An editor's control is hidden, and so cannot say that it is required.
    required = {*schema["required"], *(field["name"] for field in spec["fields"] if _must_be_passed(field))}

    def whole(properties: dict[str, Schema]) -> Schema:
        is_open = "more" in settings["nodes"][settings["root"]["node"]] and not settings.get("isValue")
        return schema | {
            "properties": properties,
            "required": [name for name in properties if name in required],
            "additionalProperties": is_open or bool(unsafe) or len(properties) < len(own),
        }

    room = MOST_CHARACTERS - 1 - _size(whole(own) | {"properties": {}})
    # Copied, since the settings that have one schema share its listing.
    return whole(json.loads(json.dumps(_Listing(own, spec).within(room, required))))


def _must_be_passed(field: Spec) -> bool:
    return (
        "editor" in field and "required" in field and not {"default", "defaultFrom", "showIf"} & field.keys()
    )


def _size(value: object) -> int:
    return len(json.dumps(value))


def _details() -> Iterator[_Detail]:
    detail = _Detail()
    for cut in _CUTS:
        detail = replace(detail, **cut)
        yield detail


class _TooLongError(Exception):
    """An outline is a graph, which may unfold exponentially."""


class _Listing:
    def __init__(self, own: dict[str, Schema], spec: Spec) -> None:
        settings = spec["settings"]
        root, outlined = settings["root"], outlined_keys(spec)
        self._own, self._nodes, self._is_toml = own, settings["nodes"], settings["format"] == "toml"
        members = (
            [root | {"key": "value"}] if settings.get("isValue") else self._nodes[root["node"]]["members"]
        )
        self._slots = {
            slot["key"]: slot for slot in members if slot["key"] in outlined and slot["key"] in own
        }
        self._types = {field["name"]: field.get("judged", {}).get("types", ()) for field in spec["fields"]}
        self._unfolded: dict[tuple[int, _Detail], dict[str, Schema] | None] = {}
        """Each node's branches, by their JSON. None if they are too long."""

    def within(self, room: int, required: set[str]) -> dict[str, Schema]:
        """The most detailed properties that take at most `room` characters."""
        for detail in _details():
            with suppress(_TooLongError):
                return self._deepened(self._all(detail, room), detail, room)
        properties = {name: self._parameter(name, detail) for name in self._own}
        excess = _size(properties) - room
        by_importance = sorted(self._slots, key=lambda name: name not in required)
        while excess > 0 and by_importance:
            name = by_importance.pop()
            excess -= _size({name: properties.pop(name)})
        return properties

    def _all(self, detail: _Detail, room: int) -> dict[str, Schema]:
        properties = {}
        for name in self._own:
            properties[name] = self._parameter(name, detail)
            room -= _size({name: properties[name]})
            if room < 0:
                raise _TooLongError
        return properties

    def _deepened(self, properties: dict[str, Schema], detail: _Detail, room: int) -> dict[str, Schema]:
        """Spends what is left on deeper levels, so that one vast object hides no other."""
        room -= _size(properties)
        for depth in range(detail.depth + 1, _DEEPEST + 1):
            offers = []
            for name in (name for name, slot in self._slots.items() if not slot.get("deprecated")):
                with suppress(_TooLongError):
                    deeper = self._parameter(name, replace(detail, depth=depth))
                    offers.append((_size(deeper) - _size(properties[name]), name, deeper))
            for cost, name, deeper in sorted(offers, key=_urgency):
                if cost <= room:
                    properties[name], room = deeper, room - cost
        return properties

    def _parameter(self, name: str, detail: _Detail) -> Schema:
        own, slot = self._own[name], self._slots.get(name)
        if slot is None:
            return own
        is_passed_over = slot.get("deprecated") and not detail.describes_deprecated
        if is_passed_over:
            detail = replace(detail, depth=0)
        # Some clients send an argument as JSON text unless its types are listed.
        listed = self._schema(slot, detail, ()) or {"anyOf": json_branches(self._types[name])}
        whole = str(own.get("description", ""))
        text = "" if whole == name else _shortened(whole, detail.description)
        if slot.get("deprecated") and text != whole and "deprecated" not in text.lower():
            text = f"Deprecated. {text}"
        return self._described(listed, "Deprecated." if is_passed_over else text, slot, detail)

    def _member(self, slot: Slot, detail: _Detail, path: tuple[int, ...]) -> Schema:
        default = f"Default: {slot['default']}" if "default" in slot else ""
        words = [slot.get("deprecated") and "Deprecated.", slot.get("hint") or slot.get("title"), default]
        text = _shortened(" ".join(filter(None, words)), detail.inner_description)
        return self._described(self._schema(slot, detail, path), text, slot, detail)

    def _described(self, listed: Schema, text: str, slot: Slot, detail: _Detail) -> Schema:
        options = self._nodes[slot["node"]].get("options", ()) if detail.explains_options else ()
        meanings = [
            f"{one['json']}: {words}" for one in options if (words := one.get("hint") or one.get("title"))
        ]
        text = " ".join([text, *meanings]).strip()
        return listed | {"description": text} if text else listed

    def _schema(self, slot: Slot, detail: _Detail, path: tuple[int, ...]) -> Schema:
        """Empty for any JSON."""
        branches = list(self._branches(slot, detail, path).values())
        if not branches or {} in branches or all(one in branches for one in json_branches()[:-1]):
            return {}
        if slot.get("nullable") and (detail.has_needless_null or not self._is_toml):
            branches.append({"type": "null"})
        return branches[0] if len(branches) == 1 else {"anyOf": branches}

    def _branches(self, slot: Slot, detail: _Detail, path: tuple[int, ...]) -> dict[str, Schema]:
        index = slot["node"]
        if self._nodes[index]["is"] == "json":
            return _by_json([of_type(name) for name in slot.get("types", ())] or [{}])
        if index in path or len(path) > _LONGEST_PATH:
            detail = replace(detail, depth=-1)
        if (index, detail) not in self._unfolded:
            self._unfolded[index, detail] = None
            found = _by_json(self._unfold(self._nodes[index], detail, (*path, index)))
            self._unfolded[index, detail] = found if sum(map(len, found)) < MOST_CHARACTERS else None
        if (branches := self._unfolded[index, detail]) is None:
            raise _TooLongError
        return branches

    def _unfold(self, node: Spec, detail: _Detail, path: tuple[int, ...]) -> list[Schema]:
        is_plain = detail.depth < 0
        # Past the last level, a list or a mapping still says which type its values have.
        of_values = detail if detail.depth > 0 else replace(detail, depth=-1)
        match node["is"]:
            case "single":
                return _of_single(node["field"])
            case "choice":
                return _of_constants([json.loads(one["json"]) for one in node["options"]], detail)
            case "shapes":
                return [
                    one for shape in node["shapes"] for one in self._branches(shape, detail, path).values()
                ]
            case "list":
                items = {} if is_plain else self._schema(node["item"], of_values, path)
                return [{"type": "array", "items": items}]
            case "object" if not is_plain and node["members"] and detail.depth:
                return [self._object(node, replace(detail, depth=detail.depth - 1), path)]
            case "object" if not is_plain and not node["members"] and "more" in node:
                values = self._schema(node["more"], of_values, path)
                return [{"type": "object", **({"additionalProperties": values} if values else {})}]
        return [{"type": "object"}]

    def _object(self, node: Spec, detail: _Detail, path: tuple[int, ...]) -> Schema:
        members = [slot for slot in node["members"] if _SAFE_KEY.fullmatch(slot["key"])]
        properties = {slot["key"]: self._member(slot, detail, path) for slot in members}
        required = [slot["key"] for slot in members if slot.get("required")]
        return {"type": "object", "properties": properties, **({"required": required} if required else {})}


def _urgency(offer: tuple[int, str, Schema]) -> tuple[bool, int]:
    """An object with required members comes first, since nobody can guess a valid one. Then the cheapest."""
    cost, _, deeper = offer
    return '"required": [' not in json.dumps(deeper), cost


def _by_json(branches: list[Schema]) -> dict[str, Schema]:
    return {json.dumps(one): one for one in branches}


def _of_single(field: Spec) -> list[Schema]:
    limits = {"minimum": field.get("min"), "maximum": field.get("max")} if field["kind"] == "number" else {}
    numbers = {key: json.loads(text) for key, text in limits.items() if text}
    types = [name for name in field.get("judged", {}).get("types", ()) if name != "null"]
    return [of_type(name) | (numbers if name in ("number", "integer") else {}) for name in types] or [{}]


def _of_constants(values: list[Any], detail: _Detail) -> list[Schema]:
    """A branch for each type. Only texts and numbers are listed. Gemini refuses an empty option."""
    names = {str: "string", bool: "boolean", int: "number", float: "number", list: "array", dict: "object"}
    by_type: dict[str, list[Any]] = {}
    for value in values:
        by_type.setdefault(names[type(value)], []).append(value)
    branches = []
    for name, constants in by_type.items():
        listed = [value for value in constants if value != ""]
        if name not in ("string", "number") or _size(listed) > detail.options:
            branches.append(of_type(name))
            continue
        branches += [{"type": name, "enum": listed}] if listed else []
        branches += [{"type": "string", "maxLength": 0}] if "" in constants else []
    return branches


def _shortened(text: str, most: int) -> str:
    """Ends after a sentence if one fits. Never within a word, since half a URL would name another host."""
    if len(text) <= most:
        return text
    if bracket := re.search(r"\([^()]*$", text[:most]):
        most = bracket.start()
    if sentences := _SENTENCES.match(text[: most + 1]):
        return sentences[0]
    start = re.sub(r"(?<![!-~])[!-~]*$", "", text[:most]).rstrip(" ,;:.")
    return start and f"{start}..."
