"""What a value must be: one or several schemas, with their `$ref`, `allOf` and nullable forms worked out."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any

from mkdocs_webmcp.forms.schema.loading import Numeral, as_number
from mkdocs_webmcp.forms.schema.nodes import Node, text_of
from mkdocs_webmcp.forms.schema.references import References

SCALARS = frozenset({"string", "integer", "number", "boolean"})

_MAX_DEPTH = 64
_STRUCTURE = ("properties", "items", "prefixItems", "$ref", "allOf", "oneOf", "anyOf")
_NAME_MORE_PROPERTIES = ("patternProperties", "discriminator", "then", "else", "dependentSchemas")
_ANNOTATIONS = frozenset({"$ref", "$comment", "title", "description", "deprecated", "example", "examples"})
NOTES = _ANNOTATIONS | {"default", "markdownDescription", "deprecationMessage"}
"""The keywords that only describe a value, and `$ref`."""
_LOOSEST = {
    "minimum": min,
    "minLength": min,
    "minItems": min,
    "maximum": max,
    "maxLength": max,
    "maxItems": max,
}
_SHARED = ("type", "format", "pattern", "multipleOf", "exclusiveMinimum", "exclusiveMaximum", "uniqueItems")
_SHARED_NOTES = ("contentMediaType", "contentEncoding", "default", "deprecated")


@dataclass
class Shape:
    node: Node
    """Where it begins in the file."""
    parts: list[Node] = field(default_factory=list)
    """The schemas that all apply, outermost first."""
    branches: list[Node] = field(default_factory=list)
    """The alternatives of a `oneOf` or an `anyOf` that one form cannot show."""
    types: set[str] | None = None
    choices: list[Any] | None = None
    is_nullable: bool = False
    alternatives: "list[Shape]" = field(default_factory=list)
    """The shapes that it stands for, if one set of fields must serve them all."""
    unions: list[list[Node]] = field(default_factory=list)
    """The branches of each `oneOf` and `anyOf` that leaves a choice, without those for null."""
    references: References | None = None
    """With these, it is read by the rules of its draft, and not as leniently as an API's schemas are."""

    def of(self, *schemas: Node) -> "Shape":
        """The shape of other schemas, read as this one was."""
        return shape_of(*schemas, references=self.references)

    def with_branch(self, union: list[Node], branch: Node) -> "Shape":
        """What is left of it once a branch of one of its unions is chosen."""
        others = [one for one in self.unions if one is not union]
        shape = replace(self, parts=list(self.parts), branches=[], unions=others)
        _add(shape, branch, {id(part.value) for part in self.parts}, depth=0)
        return shape

    def all(self, keyword: str) -> list[Any]:
        return [part.value[keyword] for part in self.parts if keyword in part.value]

    def first(self, keyword: str) -> Any:
        return next(iter(self.all(keyword)), None)

    def text(self, keyword: str) -> str:
        return text_of(self.first(keyword))

    def has(self, flag: str) -> bool:
        return any(value is True for value in self.all(flag))

    def numbers(self, keyword: str) -> list[Decimal]:
        """Leaves out those beyond what a control can hold."""
        values = map(as_number, self.all(keyword))
        return [one for one in values if isinstance(one, Numeral) and abs(one.adjusted()) < 300]

    @property
    def type(self) -> str:
        """Empty if it may be of several types."""
        if self.branches or (self.all("prefixItems") and "array" in (self.types or {"array"})):
            return ""
        types = self.types if self.types is not None else self._implied_types()
        types = types - {"integer"} if "number" in types else types
        types = types - {"string"} if self._is_number_or_its_text else types
        return next(iter(types)) if len(types) == 1 else ""

    @property
    def _is_number_or_its_text(self) -> bool:
        """ASP.NET Core writes `type: [integer, string]` for a number that it also reads from a string."""
        return (
            (self.types or set()) - {"number"} == {"integer", "string"}
            and any(isinstance(stated, list) for stated in self.all("type"))
            and all(isinstance(one, Numeral) for one in self.choices or ())
        )

    def _implied_types(self) -> set[str]:
        if self.choices:
            return {name if name in SCALARS else "" for name in map(type_of, self.choices)}
        signs = {"properties": "object", "items": "array", "pattern": "string", "maxLength": "string"}
        is_binary = self.text("format") == "binary"
        return {name for keyword, name in signs.items() if self.all(keyword)} or (
            {"string"} if is_binary else set()
        )

    @property
    def properties(self) -> dict[str, list[Node]]:
        found: dict[str, list[Node]] = {}
        for part in self.parts:
            for name, schema in part["properties"].entries().items():
                found.setdefault(name, []).append(schema)
        return found

    @property
    def required(self) -> list[str]:
        lists = (names for names in self.all("required") if isinstance(names, list))
        return [text_of(name) for names in lists for name in names]

    @property
    def item(self) -> "Shape":
        if self.alternatives:
            return either([one.item for one in self.alternatives])
        schemas = [part["items"] for part in self.parts if isinstance(part.value.get("items"), dict)]
        return self.of(*schemas or [Node(None, self.node.file, self.node.keys)])

    @property
    def identity(self) -> frozenset[int]:
        """Identifies the schema, so that one which contains itself can be detected."""
        return frozenset(id(part.value) for part in self.parts if {"properties", "items"} & part.value.keys())

    @property
    def allows_more(self) -> bool:
        """Whether an object may have properties besides those that it names."""
        if self.alternatives:
            return any(one.allows_more for one in self.alternatives)
        limits = self.all("additionalProperties") + self.all("unevaluatedProperties")
        is_closed = any(limit is False for limit in limits)
        return not is_closed or any(map(self.all, _NAME_MORE_PROPERTIES))

    @property
    def is_anything(self) -> bool:
        """Whether its schema is there, but says nothing of the value."""
        keywords = (key for part in self.parts for key in part.value if not key.startswith("x-"))
        return bool(self.parts) and all(key in _ANNOTATIONS for key in keywords)

    @property
    def is_binary(self) -> bool:
        is_raw = self.all("contentMediaType") and not self.all("contentEncoding")
        return self.text("format") == "binary" or bool(
            is_raw and self.text("contentMediaType") != "application/json"
        )


def shape_of(*schemas: Node, references: References | None = None) -> Shape:
    shape, seen = Shape(schemas[0], references=references), set[int]()
    for schema in schemas:
        _add(shape, schema, seen, depth=0)
    return shape


def either(shapes: list[Shape]) -> Shape:
    """A shape that admits whatever one of `shapes` does."""
    first = shapes[0]
    if all(
        [id(part.value) for part in one.parts] == [id(part.value) for part in first.parts] for one in shapes
    ):
        return first
    keywords = {
        key: first.first(key)
        for key in _SHARED + _SHARED_NOTES
        if first.all(key) and all(one.first(key) == first.first(key) for one in shapes)
    }
    for key, loosest in _LOOSEST.items():
        if all(limits := [one.numbers(key) for one in shapes]):
            keywords[key] = loosest(limit for some in limits for limit in some)
    for key in ("description", "example"):
        keywords[key] = next((one.first(key) for one in shapes if one.all(key)), None)
    types = [one.types or {one.type} - {""} for one in shapes]
    choices = [one.choices or [] for one in shapes]
    are_alike = {one.type for one in shapes} in ({"array"}, {"object"})
    return Shape(
        first.node,
        [replace(first.node, value=keywords), *(only_properties(shapes) if are_alike else ())],
        [branch for one in shapes for branch in one.branches],
        {name for some in types for name in some} if all(types) else None,
        [choice for some in choices for choice in some] if all(choices) else None,
        any(one.is_nullable for one in shapes),
        shapes if are_alike else [],
        references=first.references,
    )


def only_properties(shapes: list[Shape]) -> list[Node]:
    """Schemas that name the properties of all these shapes, and require none."""
    parts = (part for one in shapes for part in one.parts if "properties" in part.value)
    return [replace(part, value={"properties": part.value["properties"]}) for part in parts]


def _add(shape: Shape, schema: Node, seen: set[int], depth: int) -> None:
    if shape.references and allows_nothing(schema):
        shape.types = set()
    if schema.value is None or isinstance(schema.value, bool) or id(schema.value) in seen:
        return
    if depth > _MAX_DEPTH:
        raise schema.error(f"schemas refer to each other more than {_MAX_DEPTH} deep; flatten them")
    seen.add(id(schema.value))
    if (
        schema.is_reference
        and shape.references
        and shape.references.version_at(schema).ignores_keys_beside_ref
    ):
        schema = replace(schema, value={key: one for key, one in schema.value.items() if key in NOTES})
    _narrow(shape, schema)
    shape.parts.append(schema)
    if schema.is_reference and shape.references:
        _add(shape, shape.references.target(schema), seen, depth + 1)
    elif schema.is_reference:
        if (target := schema.target()).is_reference:
            schema.resolved()  # Refuses a circle.
        _add(shape, target, seen, depth + 1)
    for part in schema["allOf"].items():
        _add(shape, part, seen, depth + 1)
    for keyword in ("oneOf", "anyOf"):
        if branches := schema[keyword].items():
            _add_branches(shape, branches, seen, depth + 1)


def allows_nothing(schema: Node) -> bool:
    """Whether it is one of the ways to write `false`."""
    if not isinstance(schema.value, dict):
        return schema.value is False
    return schema.value.get("enum") == [] or schema.value.get("not") in ({}, True)


def _narrow(shape: Shape, schema: Node) -> None:
    stated = schema["type"].value
    shape.is_nullable |= schema["nullable"].is_true
    if stated is not None:
        types = {text_of(one) or "null" for one in (stated if isinstance(stated, list) else [stated])}
        shape.is_nullable |= "null" in types
        types = (types - {"null"}) | ({"integer"} if "number" in types else set())
        shape.types = types if shape.types is None else shape.types & types
    if "const" in schema.value:
        _limit_to(shape, [schema.value["const"]])
    elif schema["enum"].sequence():
        _limit_to(shape, schema.value["enum"])


def _limit_to(shape: Shape, values: list[Any]) -> None:
    shape.is_nullable |= None in values and shape.types is None
    shape.choices = [
        one for one in values if one is not None and (shape.choices is None or one in shape.choices)
    ]


def _add_branches(shape: Shape, branches: list[Node], seen: set[int], depth: int) -> None:
    targets = [_resolved(branch, shape.references) for branch in branches]
    if any(id(one.value) in seen and "allOf" in one.value for one in targets if isinstance(one.value, dict)):
        return  # A child that extends its parent is already one of the parent's alternatives.
    others = [branch for branch, target in zip(branches, targets, strict=True) if not _is_null(target.value)]
    shape.is_nullable |= len(others) < len(branches)
    keys = [
        target.value if isinstance(target.value, dict) else {}
        for target in targets
        if not _is_null(target.value)
    ]
    if len(others) > 1:
        shape.unions.append(others)
    if len(others) == 1:
        _add(shape, others[0], seen, depth)
    elif all("const" in one or isinstance(one.get("enum"), list) for one in keys):
        _limit_to(
            shape, [value for one in keys for value in ([one["const"]] if "const" in one else one["enum"])]
        )
    elif any(keyword in one for one in keys for keyword in _STRUCTURE):
        shape.branches += others
    elif shape.types is None and all(isinstance(one.get("type"), str) for one in keys):
        shape.types = {one["type"] for one in keys}
    # What is left only adds rules, such as "one of these two is required", which no field shows.


def _resolved(schema: Node, references: References | None) -> Node:
    if not references:
        return schema.resolved()
    while schema.is_reference:  # `Dialect` has refused any circle.
        schema = references.target(schema)
    return schema


def _is_null(schema: Any) -> bool:
    if not isinstance(schema, dict):
        return False
    return schema.get("type", "") in ("null", None, ["null"]) or [None] in (
        schema.get("enum"),
        [schema.get("const", "")],
    )


def type_of(value: object) -> str:
    if isinstance(value, Numeral):
        return "integer" if value == value.to_integral_value() else "number"
    return {bool: "boolean", str: "string", list: "array", dict: "object"}.get(type(value), "")
