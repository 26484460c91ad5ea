"""The distinct ways to write a value that a schema admits, and what each of them holds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from mkdocs_webmcp.forms.schema.assertions import fits, types_of
from mkdocs_webmcp.forms.schema.nodes import Node, text_of
from mkdocs_webmcp.forms.schema.references import entries, members
from mkdocs_webmcp.forms.schema.shapes import NOTES, Shape
from mkdocs_webmcp.forms.schema.values import exact_json

CONSTANTS = "constants"
"""The type of a variant that lists its values."""

_MAX_COMBINATIONS = 1_000
_TYPES = ("string", "number", "integer", "boolean", "array", "object")
_ANY = ("string", "number", "boolean", "array", "object")
_OF_KEYS = frozenset({"properties", "additionalProperties", "patternProperties", "unevaluatedProperties"})
_OF_OBJECTS = _OF_KEYS | {"required", "then", "else", "dependencies", "dependentSchemas"}
_OF_ARRAYS = frozenset({"items", "prefixItems", "additionalItems", "maxItems"})
_SIGNS = {
    "object": _OF_KEYS | {"required", "propertyNames", "minProperties", "maxProperties"},
    "array": _OF_ARRAYS | {"minItems", "uniqueItems", "contains"},
    "string": frozenset({"pattern", "minLength", "maxLength"}),
    "number": frozenset({"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"}),
}
"""The keywords that tell which type a schema without `type` means."""
_LIMITS = {
    "object": ("minProperties", "maxProperties"),
    "array": ("minItems", "maxItems"),
    "string": ("minLength", "maxLength"),
    "number": ("minimum", "maximum"),
    "integer": ("minimum", "maximum"),
}
_SHAPING = _OF_KEYS | {"const", "enum", "items", "prefixItems", "oneOf", "anyOf"}
_SILENT = NOTES | {"allOf", "oneOf", "anyOf"}

Options = list[Shape]
"""A value fits one of these."""


@dataclass(frozen=True)
class Variant:
    type: str
    """One of JSON Schema's, or `CONSTANTS`."""
    shape: Shape
    branch: Shape | None = None
    """The branch of a union that it comes from, alone. Its title and description are the variant's."""

    @property
    def is_ruled_out(self) -> bool:
        """Whether its limits cross, or a `not` names its type."""
        low, high = (self.shape.numbers(keyword) for keyword in _LIMITS.get(self.type, ("", "")))
        negated = (part["not"] for part in self.shape.parts if entries(part["not"]).keys() == {"type"})
        return bool(low and high and max(low) > min(high)) or any(
            self.type in types_of(one) for one in negated
        )

    @property
    def identity(self) -> tuple[object, ...]:
        """Equal for two lists or two objects that hold the same."""
        keywords = _OF_OBJECTS if self.type == "object" else _OF_ARRAYS
        parts = (id(part.value) for part in self.shape.parts if not keywords.isdisjoint(part.value))
        unions = (id(union[0].value) for union in self.shape.unions if self.type == "object")
        return self.type, tuple(parts), tuple(unions)


def identity_of(shape: Shape) -> tuple[object, ...]:
    """Equal for two shapes that have the same variants."""
    parts = (id(part.value) for part in shape.parts if not _SILENT.issuperset(part.value))
    unions = (id(branch.value) for union in shape.unions for branch in union)
    return tuple(parts), tuple(unions), shape.is_nullable, shape.types == set()


def variants_of(options: Options) -> list[Variant]:
    found: list[Variant] = []
    waiting: list[tuple[Shape, Shape | None]] = [(shape, None) for shape in reversed(options)]
    combinations = 0
    while waiting:
        shape, branch = waiting.pop()
        found += [Variant("null", shape)] if shape.is_nullable else []
        union = next((one for one in shape.unions if _is_a_choice(one, shape)), None)
        if union is None:
            found += _by_type(shape, branch)
            continue
        allowed = None if shape.choices is None else set(map(exact_json, shape.choices))
        for node in reversed(union):
            own = shape.of(node)
            if own.choices is not None and not own.unions:
                kept = [one for one in own.choices if allowed is None or exact_json(one) in allowed]
                waiting.append((replace(own, choices=_of_types(kept, shape)), own))
                continue
            combinations += 1
            if combinations > _MAX_COMBINATIONS:
                raise shape.node.error("its unions have too many combinations; flatten them")
            waiting.append((shape.with_branch(union, node), own))
    return found


def _is_a_choice(union: list[Node], shape: Shape) -> bool:
    """False if its branches only add rules, or only add to the properties of one object."""
    branches = [shape.of(node) for node in union]
    if shape.all("properties") and (
        shape.types == {"object"}
        or (
            shape.types is None
            and all(one.types in (None, {"object"}) and not one.choices for one in branches)
        )
    ):
        return False
    return any(
        one.types is not None or any(_SHAPING & part.value.keys() for part in one.parts) for one in branches
    )


def _of_types(constants: list[Any], shape: Shape) -> list[Any]:
    return [one for one in constants if shape.types is None or fits(frozenset(shape.types), one)]


def _by_type(shape: Shape, branch: Shape | None) -> Iterator[Variant]:
    if shape.choices is not None:
        if constants := _of_types(shape.choices, shape):
            yield Variant(CONSTANTS, replace(shape, choices=constants), branch)
        return
    if shape.types is None:
        keywords = {keyword for part in shape.parts for keyword in part.value}
        names = [name for name, signs in _SIGNS.items() if signs & keywords]
        if not names:
            yield Variant("null", shape)
    else:
        written = [name for part in shape.parts for name in types_of(part)]
        admitted = shape.types - {"integer"} if "number" in shape.types else shape.types
        names = [name for name in dict.fromkeys([*written, *_TYPES]) if name in admitted]
    for name in names if names or shape.types is not None else _ANY:
        yield Variant(name, replace(shape, types={name}, branches=[], is_nullable=False), branch)


def anything(shape: Shape) -> Shape:
    """The shape of any value, at the same place in the file."""
    return Shape(shape.node, references=shape.references)


def items_of(array: Shape) -> Options:
    """What its items may be. In a tuple, that is what any of its places takes."""
    first: list[Node] = []
    further: list[Node] = []
    for part in array.parts:
        is_old_tuple = isinstance(part["items"].value, list)
        first += members(part["items" if is_old_tuple else "prefixItems"])
        further += filter(None, [part["additionalItems" if is_old_tuple else "items"]])
    options = [array.of(node) for node in first]
    if first and any(most <= len(first) for most in array.numbers("maxItems")):
        return options
    return [*options, array.of(*further) if further else anything(array)]


@dataclass(frozen=True)
class Contents:
    """What an object holds."""

    members: dict[str, Options]
    required: list[str]
    more: Options
    """What the value of any further key may be. Empty if it allows none."""


def contents_of(objects: list[Shape]) -> Contents:
    """Of an object that fits one of these shapes."""
    each = list(map(_contents, objects))
    merged: dict[str, Options] = {}
    for contents in each:
        for key, options in contents.members.items():
            merged.setdefault(key, []).extend(options)
    required = [key for key in each[0].required if all(key in other.required for other in each[1:])]
    return Contents(merged, required, [shape for contents in each for shape in contents.more])


def _contents(shape: Shape) -> Contents:
    conditional = list(_conditional(shape))
    own = {text_of(key): shape.of(*nodes) for key, nodes in shape.properties.items()}
    # A property such as `port: true` is often described only where a condition allows it.
    vague = {key for key, one in own.items() if identity_of(one) == identity_of(anything(shape))}
    found: dict[str, Options] = {key: [] if key in vague else [one] for key, one in own.items()}
    for other in conditional:
        for key, nodes in other.properties.items():
            if key in vague or key not in own:
                notes = own[key].parts if key in own else []
                found.setdefault(text_of(key), []).append(shape.of(*notes, *nodes))
    more = _more(shape, conditional, is_mapping=not found)
    for key in vague:
        if all(one.types == set() for one in found[key]):
            found[key] = [own[key]]
    required = list(dict.fromkeys(shape.required))
    return Contents(found | {key: more for key in required if key not in found}, required, more)


def _conditional(shape: Shape) -> Iterator[Shape]:
    """The schemas that apply to the same object only in some cases."""
    waiting, seen = [shape], set[int]()
    for outer in waiting:
        nodes = [branch for union in outer.unions for branch in union]
        for part in outer.parts:
            nodes += [part["then"], part["else"]] if "if" in part.value else []
            nodes += [*entries(part["dependencies"]).values(), *entries(part["dependentSchemas"]).values()]
        for node in nodes:
            if isinstance(node.value, dict) and id(node.value) not in seen:
                seen.add(id(node.value))
                waiting.append(shape.of(node))
                yield waiting[-1]


def _more(shape: Shape, conditional: list[Shape], *, is_mapping: bool) -> Options:
    def stated(keyword: str, shapes: list[Shape]) -> list[Node]:
        return [part[keyword] for one in shapes for part in one.parts if part[keyword]]

    patterns = stated("patternProperties", [shape, *conditional])
    options = [shape.of(node) for pattern in patterns for node in entries(pattern).values()]
    if limits := stated("additionalProperties", [shape]):
        options.append(shape.of(*limits))
    elif limits := stated("unevaluatedProperties", [shape]):
        options += [shape.of(*limits), *map(shape.of, stated("additionalProperties", conditional))]
    elif not (is_mapping and options):  # The patterns of a mapping are meant to cover its keys.
        options.append(anything(shape))
    return [one for one in options if one.types != set() or one.is_nullable]
