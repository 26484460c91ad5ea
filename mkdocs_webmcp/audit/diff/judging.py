"""What changed in the JSON Schemas that judge an API's arguments, or a config file.

Schemas are compared by what they accept. So a definition may be renamed, inlined, or split by `allOf`.
"""

import json
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from mkdocs_webmcp.audit.diff.change import BREAKING, REVIEW, Change, Changes
from mkdocs_webmcp.audit.diff.recorded_schema import CONDITION, FURTHER, TYPES, Schema, as_json
from mkdocs_webmcp.audit.diff.unions import simplify_unions
from mkdocs_webmcp.built.scan.members import path_to
from mkdocs_webmcp.built.scan.records import Tool, is_schema
from mkdocs_webmcp.record import SETTINGS

_CHECKED_FORMATS = frozenset({"byte", "date", "date-time", "email", "ipv4", "time", "uri", "url", "uuid"})
_COUNTS = ("Length", "Items", "Properties")
_OF_A_SCHEMA = ("not", "contains", "unevaluatedItems")
_OF_SCHEMAS_BY_KEY = ("patternProperties", "uncheckedPatternProperties", "dependentSchemas")
_KNOWN = {
    *("type", "enum", "const", "format", "pattern", "uncheckedPattern", "multipleOf", "uniqueItems"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "required", "properties"),
    *("items", "prefixItems", "propertyNames", "anyOf", "oneOf"),
    *(side + count for count in _COUNTS for side in ("min", "max")),
    *(FURTHER + CONDITION + _OF_A_SCHEMA + _OF_SCHEMAS_BY_KEY),
}
_OF_A_FIELD = "schema.fields."
_BODY = "schema.body"
_MAX_COMPARISONS = 100_000
_DAMAGED = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)
"""A manifest may hold any text."""


def judged_changes(old: Tool, new: Tool, looser: str) -> list[Change]:
    """A change that lets more through has the level `looser`."""
    before, after = _schemas_of(old), _schemas_of(new)
    if before == after:
        return []
    # The tool's own schema says which parameters are new or gone.
    new_or_gone = old["inputSchema"]["properties"].keys() ^ new["inputSchema"]["properties"].keys()
    # A private field is no parameter, and `logic` says that it is new or gone.
    private = old.get("logic", {}).keys() ^ new.get("logic", {}).keys()
    new_or_gone |= {
        key.removeprefix("fields.").removesuffix(".private") for key in private if key.endswith(".private")
    }
    names = [key.removeprefix(_OF_A_FIELD) for key in before | after if key.startswith(_OF_A_FIELD)]
    roots = {_OF_A_FIELD + name: name for name in names if name not in new_or_gone}
    root = new.get("logic", {}).get(SETTINGS)
    roots[_BODY] = "value" if root == "value" else ""
    comparison = _Comparison(looser, SETTINGS if root else "body")
    try:
        was, now = _roots_in(before, roots), _roots_in(after, roots)
        return list(comparison.of(_Pair(path, was[key], now[key]) for key, path in roots.items()))
    except _DAMAGED:
        keys = [key for key in before | after if before.get(key) != after.get(key)]
        return [Change(REVIEW, "logic", before.get(key), after.get(key), key) for key in keys]


def top_level_names(tool: Tool) -> set[str]:
    """The properties that the body's schema describes, in any of its branches."""
    try:
        root = _roots_in(_schemas_of(tool), [_BODY])[_BODY]
        branches = (one for key in ("anyOf", "oneOf") for union in root.unions(key) for one in union)
        return {name for schema in (root, *branches) for name in schema.names}
    except _DAMAGED:
        return set()


def _schemas_of(tool: Tool) -> dict[str, str]:
    return {key: text for key, text in tool.get("logic", {}).items() if is_schema(key)}


def _roots_in(logic: dict[str, str], keys: Iterable[str]) -> dict[str, Schema]:
    parsed = {key: json.loads(text) for key, text in logic.items()}
    simplify_unions(parsed)
    return {key: Schema((parsed.get(key, True),), parsed) for key in keys}


@dataclass(frozen=True)
class _Pair:
    path: str
    """Empty for a body whose properties are the tool's parameters."""
    old: Schema
    new: Schema
    is_indirect: bool = False
    """Within `not`, `if` and the like, where a looser schema may let less through."""
    has_own_null: bool = True
    """False for a branch, since the schema that holds it tells of null."""


class _Comparison:
    """Goes breadth first, so a change in a shared definition is reported once, at its shortest path."""

    def __init__(self, looser: str, whole: str) -> None:
        self._looser = looser
        self._whole = whole
        """What to call the value at the empty path."""
        self._waiting: deque[_Pair] = deque()

    def of(self, roots: Iterable[_Pair]) -> Changes:
        self._waiting += roots
        seen = set()
        while self._waiting:
            pair = self._waiting.popleft()
            key = pair.old.identity, pair.new.identity, pair.is_indirect, pair.has_own_null
            is_of_anything = not (pair.old.identity[1] or pair.new.identity[1])
            if key in seen or (is_of_anything and pair.old.takes_null == pair.new.takes_null):
                continue
            seen.add(key)
            if len(seen) > _MAX_COMPARISONS:
                raise ValueError
            for change in self._changes(pair):
                subject = change.subject or pair.path or self._whole
                yield _unclassified(subject) if pair.is_indirect else replace(change, subject=subject)

    def _level(self, is_looser: bool) -> str:
        return self._looser if is_looser else BREAKING

    def _within(self, pair: _Pair, path: str, old: Schema, new: Schema, is_indirect: bool = False) -> None:
        self._waiting.append(_Pair(path, old, new, pair.is_indirect or is_indirect))

    def _changes(self, pair: _Pair) -> Changes:
        old, new = pair.old, pair.new
        if pair.has_own_null and old.takes_null != new.takes_null:
            yield Change(self._level(new.takes_null), "null", old.takes_null, new.takes_null)
        was, now = old.unions("anyOf"), new.unions("anyOf")
        has_one_of = old.unions("oneOf") or new.unions("oneOf")
        if not has_one_of and ((new.is_only_a_union and not was) or (old.is_only_a_union and not now)):
            yield from self._of_branches(pair, was[0] if was else [old], now[0] if now else [new])
            return
        if old.types != new.types:
            yield Change(
                self._level(old.types < new.types), "type", _in_words(old.types), _in_words(new.types)
            )
        if "password" in old.all("format") and "password" not in new.all("format"):  # It was a secret.
            yield Change(REVIEW, "format", "password", None)
        if not old.types & new.types:
            return
        yield from self._of_options(old.options, new.options)
        yield from self._of_limits(old, new)
        yield from self._of_members(pair)
        yield from self._of_unions(pair)
        yield from self._of_the_rest(pair)
        longest = max(map(len, old.all("prefixItems") + new.all("prefixItems")), default=0)
        for at in range(longest + 1):
            self._within(pair, f"{pair.path}[{at if at < longest else ''}]", old.item(at), new.item(at))

    def _of_options(self, before: set[str] | None, after: set[str] | None) -> Changes:
        def shown(options: set[str]) -> list[str]:
            return sorted(json.loads(one) if one.startswith('"') else one for one in options)

        if before is not None and after is not None:
            if lost := before - after:
                yield Change(BREAKING, "option", shown(lost), None)
            if gained := after - before:
                yield Change(self._looser, "option", None, shown(gained))
        elif before != after:
            was, now = (None if one is None else shown(one) for one in (before, after))
            yield Change(self._level(after is None), "options", was, now)

    def _of_limits(self, old: Schema, new: Schema) -> Changes:
        for side, sign in (("min", 1), ("max", -1)):
            for kind in (f"{side}imum", *(side + count for count in _COUNTS)):
                before, after = _bound(old, kind, sign), _bound(new, kind, sign)
                if before[:2] != after[:2]:
                    level = self._level(after[:2] < before[:2])
                    yield Change(level, kind, before[2] if before else None, after[2] if after else None)
        for kind in ("pattern", "format", "multipleOf", "uniqueItems"):
            was, now = (
                {one for one in schema.all(kind) if kind != "format" or one in _CHECKED_FORMATS}
                for schema in (old, new)
            )
            if was != now:
                level = self._level(all(any(_implies(kind, one, limit) for one in was) for limit in now))
                yield Change(level, kind, min(was - now, default=None), min(now - was, default=None))

    def _of_members(self, pair: _Pair) -> Changes:
        old, new = pair.old, pair.new
        before, after = dict.fromkeys(old.names), dict.fromkeys(new.names)
        was_required, now_required = old.required, new.required
        for name in before | after | dict.fromkeys(sorted(was_required | now_required)):
            path, is_required = path_to(pair.path, name), name in now_required
            if name in after and name not in before:
                is_new = is_required and name not in was_required
                yield Change(
                    self._level(not is_new), "required-parameter" if is_new else "parameter", None, {}, path
                )
                if old.further.parts and old.further.types:  # A mapping's schema has judged that key so far.
                    self._within(pair, path, old.member(name), new.member(name))
            elif name in before and name not in after:
                # An object that is open to any key still takes it, but no longer checks it.
                is_taken = not new.further.parts
                yield Change(self._level(is_taken), "unchecked" if is_taken else "parameter", {}, None, path)
            else:
                self._within(pair, path, old.member(name), new.member(name))
            if is_required != (name in was_required) and (name in before or name not in after):
                yield Change(self._level(not is_required), "required", not is_required, is_required, path)
        was_open, is_open = (bool(one.further.types) or one.further.takes_null for one in (old, new))
        if was_open != is_open:
            yield Change(self._level(is_open), "further-keys", was_open, is_open)
        else:
            self._within(pair, path_to(pair.path, "*"), old.further, new.further)
        old_keys, new_keys = (one.inner(one.all("propertyNames")) for one in (old, new))
        self._within(pair, f"the keys of {pair.path or self._whole}", old_keys, new_keys)

    def _of_unions(self, pair: _Pair) -> Changes:
        was, now = pair.old.unions("anyOf"), pair.new.unions("anyOf")
        if len(was) != len(now):
            yield _unclassified()
        for before, after in zip(was, now, strict=False):
            yield from self._of_branches(pair, before, after)
        # A looser branch of a `oneOf` may come to overlap another.
        was, now = pair.old.unions("oneOf"), pair.new.unions("oneOf")
        if list(map(len, was)) != list(map(len, now)):
            yield _unclassified()
        for before, after in zip(was, now, strict=False):
            yield from self._of_branches(replace(pair, is_indirect=True), before, after)

    def _of_branches(self, pair: _Pair, before: list[Schema], after: list[Schema]) -> Changes:
        self._waiting += (
            replace(pair, old=old, new=new, has_own_null=False) for old, new in _paired(before, after)
        )
        if len(before) != len(after):
            yield Change(self._level(len(after) > len(before)), "alternatives", len(before), len(after))

    def _of_the_rest(self, pair: _Pair) -> Changes:
        """The keywords whose coming or going is not classified."""
        old, new = pair.old, pair.new
        was, now = (
            [
                one.inner([{key: part[key] for key in CONDITION if key in part}])
                for part in one.parts
                if "if" in part
            ]
            for one in (old, new)
        )
        for conditions in _paired(was, now):
            for key in CONDITION:
                before, after = (one.inner(one.all(key)) for one in conditions)
                self._within(pair, pair.path, before, after, is_indirect=key == "if")
        inner, others = _others(old), _others(new)
        for at in sorted(inner.keys() & others.keys()):
            is_mapping = at[0] == "patternProperties"
            path = path_to(pair.path, "*") if is_mapping else pair.path
            self._within(
                pair, path, old.inner([inner[at]]), new.inner([others[at]]), is_indirect=not is_mapping
            )
        if len(was) != len(now) or inner.keys() != others.keys():
            yield _unclassified()


def _others(schema: Schema) -> dict[tuple[str, str, int], Any]:
    """Each inner schema of a rare keyword, by its place. A keyword without one is all in the key."""
    found: dict[tuple[str, str, int], Any] = {}
    for keyword in _OF_A_SCHEMA:
        found |= {(keyword, "", at): one for at, one in enumerate(schema.all(keyword))}
    for keyword in _OF_SCHEMAS_BY_KEY:
        for at, schemas in enumerate(schema.all(keyword)):
            found |= {(keyword, key, at): one for key, one in schemas.items()}
    for part in schema.parts:
        found |= {(key, as_json(part[key]), 0): True for key in part.keys() - _KNOWN - {"$ref", "allOf"}}
    return found


def _paired(before: list[Schema], after: list[Schema]) -> Iterator[tuple[Schema, Schema]]:
    """The most alike first. A wrong pairing could report too much, but would hide nothing."""
    was, now = [one.traits() for one in before], [one.traits() for one in after]
    distances = sorted(
        (len(one ^ other) / (len(one | other) or 1), abs(i - j), i, j)
        for i, one in enumerate(was)
        for j, other in enumerate(now)
    )
    olds, news = dict(enumerate(before)), dict(enumerate(after))
    for *_, i, j in distances:
        if i in olds and j in news:
            yield olds.pop(i), news.pop(j)


def _bound(schema: Schema, kind: str, sign: int) -> tuple[Any, ...]:
    """The tightest limit: a number that grows as it tightens, whether it is exclusive, and its text."""
    exclusive = f"exclusive{kind.capitalize()}"
    limits = [(sign * Fraction(str(one)), False, one) for one in schema.all(kind)]
    limits += [(sign * Fraction(str(one)), True, f"{one} (exclusive)") for one in schema.all(exclusive)]
    tightest = max(limits, key=lambda limit: limit[:2], default=())
    is_no_limit = kind[3:] in _COUNTS and sign > 0 and not any(schema.all(kind))  # Such as `minItems: 0`.
    return () if is_no_limit else tightest


def _implies(kind: str, old: Any, new: Any) -> bool:
    return old == new or (kind == "multipleOf" and Fraction(str(old)) % Fraction(str(new)) == 0)


def _unclassified(subject: str | None = None) -> Change:
    return Change(REVIEW, "rules", None, True, subject)


def _in_words(types: frozenset[str]) -> str:
    named = sorted(types - {"integer"} if "number" in types else types)
    return "any JSON" if types == TYPES else " or ".join(named) or "none"
