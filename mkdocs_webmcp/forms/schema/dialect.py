"""Turns the schemas of any draft, or of OpenAPI, into the one dialect that the core's validator reads.

It has the keywords of draft 2020-12, without annotations, and every `$ref` is `#/$defs/NAME`.
A keyword counts even if its draft lacks it, since real schemas of draft 4 rely on `const`.
"""

import re
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from mkdocs_webmcp.forms.schema.assertions import (
    Keywords,
    as_one_of,
    assertions,
    check_keywords,
    constant,
    fits,
    names_in,
)
from mkdocs_webmcp.forms.schema.composition import (
    UNIONS,
    Composition,
    Context,
    discriminator_of,
    is_null_branch,
)
from mkdocs_webmcp.forms.schema.nodes import Node, text_of
from mkdocs_webmcp.forms.schema.patterns import schema_pattern
from mkdocs_webmcp.forms.schema.references import (
    Location,
    References,
    Version,
    entries,
    location,
    members,
    name_of,
)

__all__ = ["Dialect", "Schema", "Version"]

Schema = bool | Keywords

MAX_DEPTH = 100
MAX_SCHEMAS = 100_000

_DEFS = "#/$defs/"
_ALONE = Context()
_OF_MEMBERS = (
    "additionalProperties",
    "contains",
    "propertyNames",
    "unevaluatedItems",
    "unevaluatedProperties",
)


class Dialect:
    """Gathers the schemas of one form. `Version.of` reads the version from the root of their file."""

    def __init__(self, version: Version) -> None:
        self.definitions: dict[str, Schema] = {}
        """The `$defs` that the added schemas reach."""
        self._is_openapi = version.is_openapi
        self.references = References(version)
        self._composition = Composition(self.references)
        self._names: dict[tuple[Location, Context], str] = {}
        self._stems = Counter[str]()
        self._sources: dict[str, Node] = {}
        self._waiting: deque[tuple[str, Context]] = deque()
        self._count = 0
        self._depth = 0

    def add(self, node: Node) -> Schema:
        schema = self._schema(node)
        added: dict[str, Schema] = {}
        while self._waiting:
            name, context = self._waiting.popleft()
            added[name] = self._schema(self._sources[name], context)
        try:
            TopologicalSorter({name: list(_names_in_place(one)) for name, one in added.items()}).prepare()
        except CycleError as error:
            message = "its $ref leads in a circle that never reaches a property or an item; break the circle"
            raise self._sources[error.args[1][0]].error(message) from error
        self.definitions |= added
        return schema

    def _reference(self, target: Node, context: Context) -> Keywords:
        """The target is converted later, so a long chain of references needs no deep recursion."""
        context = self._composition.narrowed(context, target)
        key = location(target), context
        if key not in self._names:
            stem = re.sub(r"[^A-Za-z0-9.]+", "_", name_of(target)).strip("_")[:60] or "schema"
            self._stems[stem] += 1
            name = stem if self._stems[stem] == 1 else f"{stem}-{self._stems[stem]}"
            self._names[key], self._sources[name] = name, target
            self._waiting.append((name, context))
        return {"$ref": _DEFS + self._names[key]}

    def _schema(self, node: Node, context: Context = _ALONE) -> Schema:
        if not isinstance(node.value, dict):
            if node and not isinstance(node.value, bool) and not self._is_openapi:
                raise node.error("a schema must be a mapping, true or false; correct the file")
            return node.value is not False
        self._count += 1
        if self._count > MAX_SCHEMAS:
            raise node.error(f"one form reaches more than {MAX_SCHEMAS:,} schemas; use a smaller part")
        if self._depth >= MAX_DEPTH:
            raise node.error(f"schemas are nested more than {MAX_DEPTH} deep; flatten them with $ref")
        self._depth += 1
        stated = self._in_its_draft(node)
        if not self._is_openapi:
            check_keywords(stated)
        keywords = (
            self._of_api(node, stated, context) if self._is_openapi else self._keywords(stated, context)
        )
        self._depth -= 1
        return keywords

    def _in_its_draft(self, node: Node) -> Node:
        """Without the keys beside a `$ref`, if the node's draft ignores them."""
        for keyword in ("$dynamicRef", "$recursiveRef"):
            if keyword in node.value:
                raise node[keyword].error(f"{keyword} is not supported; write a $ref")
        if node.is_reference and self.references.version_at(node).ignores_keys_beside_ref:
            return replace(node, value={"$ref": node.value["$ref"]})
        return node

    def _keywords(self, node: Node, context: Context) -> Keywords:
        keywords = assertions(node) | self._items(node) | self._properties(node)
        keywords |= {key: self._schema(node[key]) for key in _OF_MEMBERS if node[key]}
        keywords |= self._dependencies(node, context)
        if node.is_reference:
            keywords |= self._reference(self.references.target(node), context)
        if parts := members(node["allOf"]):
            keywords["allOf"] = [self._schema(part, context) for part in parts]
        for keyword in UNIONS:
            if members(node[keyword]) and location(node[keyword]) not in context.met_unions:
                _add_keywords(keywords, self._union(node, keyword, context))
        if node["not"]:
            keywords["not"] = self._schema(node["not"])
        if node["if"]:
            keywords["if"] = self._schema(node["if"])
            keywords |= {key: self._schema(node[key], context) for key in ("then", "else") if node[key]}
        return keywords

    def _union(self, node: Node, keyword: str, context: Context) -> Keywords:
        branches = [
            {"type": "null"} if is_null_branch(one) and not one["type"] else self._schema(one, context)
            for one in members(node[keyword])
        ]
        # The branches of real APIs overlap, and their servers take the first that fits.
        return {"anyOf" if self._is_openapi else keyword: branches}

    def _items(self, node: Node) -> Keywords:
        is_old_tuple = isinstance(node["items"].value, list)
        first, rest = ("items", "additionalItems") if is_old_tuple else ("prefixItems", "items")
        prefix = [self._schema(one) for one in members(node[first])]
        keywords: Keywords = {"prefixItems": prefix} if prefix else {}
        return keywords | ({"items": self._schema(node[rest])} if node[rest] else {})

    def _properties(self, node: Node) -> Keywords:
        keywords: Keywords = {}
        for name, member in entries(node["properties"]).items():
            keywords.setdefault("properties", {})[text_of(name)] = self._schema(member)
        for written, member in entries(node["patternProperties"]).items():
            pattern = schema_pattern(text_of(written))
            keyword = "uncheckedPatternProperties" if pattern is None else "patternProperties"
            _put(keywords.setdefault(keyword, {}), pattern or text_of(written), self._schema(member))
        return keywords

    def _dependencies(self, node: Node, context: Context) -> Keywords:
        keywords: Keywords = {}
        for keyword in ("dependencies", "dependentRequired", "dependentSchemas"):
            for name, needed in entries(node[keyword]).items():
                if isinstance(needed.value, list):
                    names = keywords.setdefault("dependentRequired", {}).setdefault(text_of(name), [])
                    names += [one for one in names_in(needed) if one not in context.read_only]
                else:
                    schema = self._schema(needed, context)
                    _put(keywords.setdefault("dependentSchemas", {}), text_of(name), schema)
        return keywords

    def _of_api(self, written: Node, node: Node, context: Context) -> Keywords:
        """A request's schema. `written` still has the keys beside a `$ref`, of which `nullable` counts."""
        if node.is_reference and node.value.keys() <= {"$ref", "description", "summary", "title"}:
            keywords = self._keywords(node, context)
            return _or_null(keywords) if written["nullable"].is_true else keywords
        parts = list(self._composition.parts(node).values())
        context, choices = self._discriminated(node, parts, self._composition.widened(context, node))
        keywords = self._keywords(node, context)
        _mend_constants(keywords, node, context.types)
        if required := [name for name in keywords.pop("required", ()) if name not in context.read_only]:
            keywords["required"] = required
        if keywords.get("additionalProperties") is False:
            for name in sorted(context.described):
                keywords.setdefault("properties", {}).setdefault(text_of(name), True)
        if choices:
            keywords.setdefault("allOf", []).extend(choices)
        return _or_null(keywords) if any(part["nullable"].is_true for part in parts) else keywords

    def _discriminated(
        self, node: Node, parts: list[Node], context: Context
    ) -> tuple[Context, list[Keywords]]:
        """The conditions that judge a value by its subtype, and the context for the schema's own keywords."""
        choices: list[Keywords] = []
        all_subtypes: list[Node] = []
        for parent in parts:
            key = discriminator_of(parent)
            if not key or key in context.discriminated:
                continue
            unions = [one for one in UNIONS if members(parent[one])]
            unions = [one for one in unions if location(parent[one]) not in context.met_unions]
            context = replace(
                context,
                discriminated=context.discriminated | {key},
                met_unions=context.met_unions | {location(parent[one]) for one in unions},
            )
            subtypes = self._composition.subtypes(parent, node)
            for subtype in subtypes:
                choices.append(
                    {"if": _has(key, subtype.names), "then": self._reference(subtype.schema, context)}
                )
                all_subtypes.append(subtype.schema)
            # A value that names no subtype may still fit one of the branches.
            names = [name for subtype in subtypes for name in subtype.names]
            choices += [{"if": _has(key, names), "else": self._union(parent, one, context)} for one in unions]
        return self._composition.allowing_subtypes(context, all_subtypes), choices


def _has(key: str, names: list[str]) -> Keywords:
    return {"type": "object", "required": [key], "properties": {key: {"enum": list(map(text_of, names))}}}


def _mend_constants(keywords: Keywords, node: Node, types: frozenset[str]) -> None:
    """An `enum` or a `const` that contradicts the type would refuse every value."""
    if "const" in keywords:
        keywords["const"] = constant(as_one_of(types, node.value["const"]))
    choices = [as_one_of(types, one.value) for one in members(node["enum"])]
    is_at_odds = "type" in keywords and not any(fits(types, one) for one in choices) and choices != [None]
    keywords.pop("enum", None)
    if not choices or (is_at_odds and "array" in types):
        return  # An empty list is a generator's slip, and an array's `enum` lists its items.
    if is_at_odds:  # Such as the names of an integer's values. Either may be what the server takes.
        _add_keywords(keywords, {"anyOf": [{"type": keywords.pop("type")}, {"enum": constant(choices)}]})
    else:
        keywords["enum"] = constant(choices)


def _or_null(keywords: Keywords) -> Keywords:
    if keywords.keys() & {"$ref", "allOf", "anyOf", "const", "if", "not"}:
        return {"anyOf": [keywords, {"type": "null"}]}
    if "type" in keywords:
        types = keywords["type"] if isinstance(keywords["type"], list) else [keywords["type"]]
        keywords["type"] = list(dict.fromkeys([*types, "null"]))
    if None not in keywords.get("enum", [None]):
        keywords["enum"].append(None)
    return keywords


def _add_keywords(keywords: Keywords, more: Keywords) -> None:
    if keywords.keys() & more.keys():
        keywords.setdefault("allOf", []).append(more)
    else:
        keywords |= more


def _put(schemas: dict[str, Schema], key: str, schema: Schema) -> None:
    schemas[key] = {"allOf": [schemas[key], schema]} if key in schemas else schema


def _names_in_place(schema: Schema) -> Iterator[str]:
    """The definitions that judge the same value as the schema does."""
    if isinstance(schema, bool):
        return
    if "$ref" in schema:
        yield schema["$ref"].removeprefix(_DEFS)
    inner = [one for keyword in ("allOf", *UNIONS) for one in schema.get(keyword, ())]
    inner += [schema[keyword] for keyword in ("not", "if", "then", "else") if keyword in schema]
    for one in (*inner, *schema.get("dependentSchemas", {}).values()):
        yield from _names_in_place(one)
