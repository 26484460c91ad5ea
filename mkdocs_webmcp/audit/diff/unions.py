"""Rewrites the unions of recorded schemas, without changing what they accept, so that an edit can be named.

Branches that are constants become one `enum`, and so are compared as options. A `oneOf` whose branches
cannot overlap becomes an `anyOf`, in which a looser branch always lets more through.
"""

import json
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from mkdocs_webmcp.audit.diff.recorded_schema import CONDITION, FURTHER, TYPES, Schema

_Keywords = dict[str, Any]

_UNIONS = ("anyOf", "oneOf")
_WITH_ONE = ("items", "propertyNames", "contains", "unevaluatedItems", "not", *FURTHER, *CONDITION)
_WITH_A_LIST = ("allOf", "prefixItems", *_UNIONS)
_WITH_A_MAPPING = ("properties", "patternProperties", "dependentSchemas")
_OF_CONSTANTS = {"$ref", "allOf", "anyOf", "type", "enum", "const"}
_TYPE_NAMES = {str: "string", bool: "boolean", int: "integer", list: "array", dict: "object"}
_MOST_BRANCHES = 100


def simplify_unions(logic: dict[str, Any]) -> None:
    """`logic` has the parsed schemas, which are changed in place."""
    whole = Schema((), logic)
    with_unions = [one for one in _all_in(list(logic.values())) if one.keys() & _UNIONS]
    done: set[int] = set()
    for keywords in with_unions:
        _merge_constants(keywords, whole, done)
    for keywords in with_unions:
        if "oneOf" in keywords and "anyOf" not in keywords and len(keywords["oneOf"]) <= _MOST_BRANCHES:
            branches = [whole.inner([one]) for one in keywords["oneOf"]]
            if all(_are_apart(*pair) for pair in combinations(branches, 2)):
                keywords["anyOf"] = keywords.pop("oneOf")


def _all_in(waiting: list[Any]) -> Iterator[_Keywords]:
    while waiting:
        if isinstance(keywords := waiting.pop(), dict):
            yield keywords
            waiting += (keywords[key] for key in _WITH_ONE if key in keywords)
            waiting += (one for key in _WITH_A_LIST for one in keywords.get(key, ()))
            waiting += (one for key in _WITH_A_MAPPING for one in keywords.get(key, {}).values())


def _merge_constants(keywords: _Keywords, whole: Schema, done: set[int]) -> None:
    if id(keywords) in done:
        return
    done.add(id(keywords))
    for union in filter(keywords.get, _UNIONS):
        for part in whole.inner(keywords[union]).parts:  # A branch may be a union of constants itself.
            _merge_constants(part, whole, done)
        branches = [(one, whole.inner([one])) for one in keywords[union]]
        constants = [schema for _, schema in branches if _is_constants(schema)]
        options = [option for schema in constants for option in sorted(schema.options or ())]
        if not options or (union == "oneOf" and len(set(options)) < len(options)):
            continue
        types = frozenset().union(*(schema.types for schema in constants))
        merged = {"enum": list(map(json.loads, options))} | ({} if types == TYPES else {"type": [*types]})
        keywords[union] = [merged, *(one for one, schema in branches if not _is_constants(schema))]
        if keywords[union] == [merged] and "anyOf" not in keywords:
            keywords["anyOf"] = keywords.pop(union)


def _is_constants(schema: Schema) -> bool:
    """Whether it accepts its options, and nothing else."""
    return (
        schema.options is not None
        and all(part.keys() <= _OF_CONSTANTS for part in schema.parts)
        and not schema.unions("anyOf")
        and not schema.takes_null
        and all(_type_of(option) in schema.types for option in schema.options)
    )


def _type_of(option: str) -> str:
    value = json.loads(option)
    return _TYPE_NAMES.get(type(value)) or ("integer" if value.is_integer() else "number")


def _are_apart(one: Schema, other: Schema) -> bool:
    """Whether no value fits both. False when in doubt."""
    return not (one.takes_null and other.takes_null) and _share_only_null(one, other)


def _share_only_null(one: Schema, other: Schema) -> bool:
    shared = _possible_types(one) & _possible_types(other)
    if not shared or _have_other_options(one, other):
        return True
    return any(
        (shared == {"object"} and _requires_what_is_refused(first, second))
        or any(
            all(_share_only_null(branch, second) for branch in branches)
            for union in _UNIONS
            for branches in first.unions(union)
        )
        for first, second in ((one, other), (other, one))
    )


def _possible_types(schema: Schema) -> frozenset[str]:
    return schema.types if schema.options is None else schema.types & set(map(_type_of, schema.options))


def _have_other_options(one: Schema, other: Schema) -> bool:
    return one.options is not None and other.options is not None and not one.options & other.options


def _requires_what_is_refused(one: Schema, other: Schema) -> bool:
    """Such as a key that the other does not allow, or a `kind` that is another constant there."""
    if any(
        schema.all(key)
        for schema in (one, other)
        for key in ("patternProperties", "uncheckedPatternProperties")
    ):
        return False
    members = ((one.member(name), other.member(name)) for name in one.required)
    return any(
        not (mine.takes_null and theirs.takes_null)
        and (not theirs.types or _have_other_options(mine, theirs))
        for mine, theirs in members
    )
