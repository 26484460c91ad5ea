"""What a JSON Schema in `logic` says of a value, however it is spread over `$ref` and `allOf`."""

import json
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

_Keywords = dict[str, Any]

TYPES = frozenset({"array", "boolean", "integer", "number", "object", "string"})
FURTHER = ("additionalProperties", "unevaluatedProperties")
CONDITION = ("if", "then", "else")


@dataclass(frozen=True, eq=False)
class Schema:
    """Several schemas that all judge one value."""

    written: tuple[Any, ...]
    logic: dict[str, Any]

    def inner(self, schemas: Iterable[Any]) -> "Schema":
        return Schema(tuple(schemas), self.logic)

    def _target(self, keywords: _Keywords) -> list[Any]:
        name = keywords.get("$ref", "").rpartition("/")[2]
        return [self.logic[f"schema.definitions.{name}"]] if name else []

    @cached_property
    def parts(self) -> list[_Keywords]:
        """Follows `$ref`, `allOf` and an `anyOf` that only adds null, about which `takes_null` tells."""
        found: dict[int, _Keywords] = {}
        waiting = deque(self.written)
        while waiting:
            part = waiting.popleft()
            if part is not True and id(part) not in found:
                found[id(part)] = keywords = {"type": []} if part is False else part
                branches = self._branches(keywords, "anyOf")
                waiting += [*self._target(keywords), *keywords.get("allOf", ())]
                waiting += branches if len(branches) == 1 else []
        return list(found.values())

    def _branches(self, part: _Keywords, keyword: str) -> list[Any]:
        branches = part.get(keyword, [])
        return [one for one in branches if one != {"type": "null"}] or branches

    @property
    def identity(self) -> tuple[bool, tuple[int, ...]]:
        stating = (part for part in self.parts if part.keys() - {"$ref", "allOf"})
        return self.takes_null, tuple(0 if part == {"type": []} else id(part) for part in stating)

    def all(self, keyword: str) -> list[Any]:
        return [part[keyword] for part in self.parts if keyword in part]

    @cached_property
    def takes_null(self) -> bool:
        return all(map(self._fits_null, self.written))

    def _fits_null(self, part: Any) -> bool:
        if isinstance(part, bool):
            return part
        fits = self._fits_null
        return (
            "null" in _as_list(part.get("type", "null"))
            and None in part.get("enum", [None])
            and part.get("const") is None
            and all(map(fits, [*self._target(part), *part.get("allOf", ())]))
            and any(map(fits, part.get("anyOf", [True])))
            and sum(map(fits, part.get("oneOf", [True]))) == 1
            and not fits(part.get("not", False))
            and ("if" not in part or fits(part.get("then" if fits(part["if"]) else "else", True)))
        )

    @cached_property
    def types(self) -> frozenset[str]:
        """Without null. Where `number` is, `integer` is too."""
        stated = (set(_as_list(one)) for one in self.all("type"))
        return TYPES.intersection(*(one | {"integer"} if "number" in one else one for one in stated))

    @cached_property
    def options(self) -> set[str] | None:
        """Each as JSON, without null."""
        lists = [*self.all("enum"), *([one] for one in self.all("const"))]
        sets = [{as_json(one) for one in options if one is not None} for options in lists]
        return set.intersection(*sets) if sets else None

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for properties in self.all("properties") for name in properties))

    @property
    def required(self) -> set[str]:
        return {name for names in self.all("required") for name in names}

    def member(self, name: str) -> "Schema":
        return self.inner(
            part.get("properties", {}).get(name, part.get("additionalProperties", True))
            for part in self.parts
        )

    @property
    def further(self) -> "Schema":
        return self.inner(one for keyword in FURTHER for one in self.all(keyword))

    def item(self, at: int) -> "Schema":
        return self.inner(
            [*part.get("prefixItems", ())[at:], part.get("items", True)][0] for part in self.parts
        )

    def unions(self, keyword: str) -> list[list["Schema"]]:
        unions = [self._branches(part, keyword) for part in self.parts]
        fewest = 2 if keyword == "anyOf" else 1
        return [[self.inner([one]) for one in branches] for branches in unions if len(branches) >= fewest]

    @property
    def is_only_a_union(self) -> bool:
        keywords = {keyword for part in self.parts for keyword in part}
        return keywords <= {"$ref", "allOf", "anyOf"} and len(self.unions("anyOf")) == 1

    def traits(self, depth: int = 2) -> set[str]:
        """What it says near its top, by which a branch is recognised after an edit."""
        traits = {*self.types, *(self.options or ()), *(f"needs {name}" for name in self.required)}
        traits |= {f"{key} {one}" for key in ("format", "pattern") for one in self.all(key)}
        traits |= {
            f"{key} {one}" for part in self.parts for key, one in part.items() if isinstance(one, int | float)
        }
        inner = {name: self.member(name) for name in self.names}
        inner |= {key: self.inner(self.all(key)) for key in ("items", *CONDITION) if self.all(key)}
        for name, schema in inner.items() if depth else ():
            traits |= {f"{name}.{trait}" for trait in schema.traits(depth - 1)}
        return traits


def _as_list(types: str | list[str]) -> list[str]:
    return [types] if isinstance(types, str) else types


def as_json(value: Any) -> str:
    return json.dumps(value, sort_keys=True, ensure_ascii=False)
