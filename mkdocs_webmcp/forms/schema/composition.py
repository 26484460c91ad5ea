"""What the schemas that an OpenAPI file combines for one value mean to each other.

JSON Schema judges each part of an `allOf` alone. An API's authors mean inheritance: one part makes a
property `readOnly` that another requires, and a `discriminator` chooses among the schemas that extend it.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from mkdocs_webmcp.forms.schema.assertions import types_of
from mkdocs_webmcp.forms.schema.nodes import Node, SchemaError
from mkdocs_webmcp.forms.schema.references import Location, References, entries, location, members, name_of

UNIONS = ("anyOf", "oneOf")

MAX_VISITS = 500_000


@dataclass(frozen=True)
class Context:
    """What a schema learns from the others that judge the same value."""

    read_only: frozenset[str] = frozenset()
    """These properties are not required."""
    described: frozenset[str] = frozenset()
    """These properties are allowed in spite of `additionalProperties: false`."""
    met_unions: frozenset[Location] = frozenset()
    """Each `oneOf` or `anyOf` that needs no check, since one of its branches applies anyway."""
    discriminated: frozenset[str] = frozenset()
    """The properties that have already chosen a subtype."""
    types: frozenset[str] = frozenset()
    """The nearest stated types, by which a constant is read."""


@dataclass(frozen=True)
class Subtype:
    names: list[str]
    """The values of the discriminating property that choose it."""
    schema: Node
    parts: frozenset[Location]


class Composition:
    def __init__(self, references: References) -> None:
        self.references = references
        self._heirs: dict[Location, dict[Location, list[Node]]] = {}
        self._subtypes: dict[Location, dict[Location, Subtype]] = {}
        self._visits = 0

    def parts(self, schema: Node) -> dict[Location, Node]:
        """The schema, and all that it includes by `$ref` and `allOf`."""
        return self._closure(schema, lambda part: members(part["allOf"]))

    def _closure(self, schema: Node, inner: Callable[[Node], list[Node]]) -> dict[Location, Node]:
        found: dict[Location, Node] = {}
        waiting = [schema]
        while waiting:
            part = waiting.pop()
            self._visits += 1
            if self._visits > MAX_VISITS:
                raise schema.error("too many schemas combine with each other here; flatten them")
            if isinstance(part.value, dict) and location(part) not in found:
                found[location(part)] = part
                waiting += inner(part)
                if part.is_reference:
                    waiting.append(self.references.target(part))
        return found

    def _parts_unless_null(self, schema: Node) -> Iterable[Node]:
        """Also looks into `anyOf: [X, {type: "null"}]`, as the form's fields do."""

        def inner(part: Node) -> list[Node]:
            branches = [one for one in _branches(part) if not is_null_branch(one)]
            return members(part["allOf"]) + (branches if len(branches) == 1 else [])

        return self._closure(schema, inner).values()

    def _property_names(self, schema: Node) -> frozenset[str]:
        return frozenset(name for part in self.parts(schema).values() for name in entries(part["properties"]))

    def _read_only(self, schema: Node) -> frozenset[str]:
        return frozenset(
            name
            for part in self._parts_unless_null(schema)
            for name, member in entries(part["properties"]).items()
            if any(one["readOnly"].is_true for one in self._parts_unless_null(member))
        )

    def widened(self, context: Context, schema: Node) -> Context:
        """Adds what the schema's own parts say."""
        parts = self.parts(schema)
        met = {
            location(part[keyword])
            for part in parts.values()
            for keyword in UNIONS
            if any(location(self._named(branch)) in parts for branch in members(part[keyword]))
        }
        return Context(
            context.read_only | self._read_only(schema),
            context.described | self._property_names(schema),
            context.met_unions | met,
            context.discriminated,
            frozenset(name for part in parts.values() for name in types_of(part)) or context.types,
        )

    def allowing_subtypes(self, context: Context, subtypes: list[Node]) -> Context:
        """For a parent's own keywords, which must not refuse what a subtype allows."""
        return replace(
            context,
            read_only=context.read_only.union(*map(self._read_only, subtypes)),
            described=context.described.union(*map(self._property_names, subtypes)),
        )

    def narrowed(self, context: Context, schema: Node) -> Context:
        """Only what makes a difference to the schema, so that most uses of it share one definition."""
        if context == Context():
            return context
        reached = self._closure(schema, _in_place).values()
        required = {name.text for part in reached for name in members(part["required"])}
        is_closed = any(part["additionalProperties"].value is False for part in reached)
        has_constants = any(part["enum"] or part["const"] for part in reached)
        own = self.widened(Context(), schema)
        return Context(
            (context.read_only & required) - own.read_only,
            context.described - own.described if is_closed else frozenset(),
            context.met_unions & {location(part[key]) for part in reached for key in UNIONS} - own.met_unions,
            context.discriminated if any(map(discriminator_of, reached)) else frozenset(),
            context.types if has_constants and not own.types else frozenset(),
        )

    def _named(self, branch: Node) -> Node:
        return self.references.target(branch) if branch.is_reference else branch

    def subtypes(self, parent: Node, schema: Node) -> list[Subtype]:
        """Those that the parent's discriminator can choose for `schema`, which is or includes the parent."""
        if location(parent) not in self._subtypes:
            self._subtypes[location(parent)] = self._all_subtypes(parent)
        found = self._subtypes[location(parent)]
        # A schema that already is one subtype can only become a subtype of that.
        parts = self.parts(schema).keys()
        chosen = (found.keys() & parts) - {location(parent)}
        return [one for place, one in found.items() if place not in parts and chosen <= one.parts]

    def _all_subtypes(self, parent: Node) -> dict[Location, Subtype]:
        found: dict[Location, Subtype] = {}

        def add(name: str, target: Node) -> None:
            subtype = Subtype([], target, frozenset(self.parts(target)))
            found.setdefault(location(target), subtype).names.append(name)

        mapping = entries(parent["discriminator"]["mapping"])
        for name, link in mapping.items():
            with suppress(SchemaError):  # A name that leads nowhere chooses no subtype.
                add(name, self._mapped(link))
        listed = [self.references.target(one) for one in _branches(parent) if one.is_reference]
        for target in listed if _branches(parent) else self._extensions_of(parent):
            if name_of(target) not in mapping and location(target) not in found:
                add(name_of(target), target)
        return found

    def _mapped(self, link: Node) -> Node:
        """A mapping gives a reference, or the name of a component."""
        if re.fullmatch(r"[\w.-]+", link.text):
            for root in self.references.roots.values():
                if link.text in (components := _components(root)):
                    return components[link.text]
        return self.references.target(Node({"$ref": link.text}, link.file, link.keys))

    def _extensions_of(self, parent: Node) -> list[Node]:
        """The components that extend the parent with `allOf`."""
        roots = list(self.references.roots.values())
        for root in roots:
            if location(root) not in self._heirs:
                heirs = self._heirs[location(root)] = {}
                for component in _components(root).values():
                    with suppress(SchemaError):  # A fault in an unrelated schema is not this form's.
                        for place in self.parts(component) if "allOf" in entries(component) else ():
                            heirs.setdefault(place, []).append(component)
        return [heir for root in roots for heir in self._heirs[location(root)].get(location(parent), [])]


def discriminator_of(schema: Node) -> str:
    """The name of the property that chooses a subtype, if there is one."""
    stated = schema["discriminator"]
    return stated["propertyName"].text if isinstance(stated.value, dict) else ""


def is_null_branch(branch: Node) -> bool:
    """In YAML, `type: null` without quotes is no text, but it means the same."""
    return isinstance(branch.value, dict) and branch.value.get("type", "") in ("null", None, ["null"])


def _branches(schema: Node) -> list[Node]:
    return [branch for keyword in UNIONS for branch in members(schema[keyword])]


def _in_place(schema: Node) -> list[Node]:
    dependent = entries(schema["dependentSchemas"]).values()
    return [*members(schema["allOf"]), *_branches(schema), schema["then"], schema["else"], *dependent]


def _components(root: Node) -> dict[str, Node]:
    components = entries(root).get("components")
    return entries(components["schemas"]) if components and isinstance(components.value, dict) else {}
