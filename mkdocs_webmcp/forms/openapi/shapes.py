"""What a value must be: one or several schemas, with their `$ref`, `allOf` and nullable forms worked out."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from mkdocs_webmcp.forms.openapi.loading import Numeral, as_number
from mkdocs_webmcp.forms.openapi.nodes import Node, text_of

SCALARS = frozenset({"string", "integer", "number", "boolean"})

_MAX_DEPTH = 64
_STRUCTURE = ("properties", "items", "prefixItems", "$ref", "allOf", "oneOf", "anyOf")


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
        if self.branches or self.all("prefixItems"):
            return ""
        types = self.types if self.types is not None else self._implied_types()
        types = types - {"integer"} if "number" in types else types
        return next(iter(types)) if len(types) == 1 else ""

    def _implied_types(self) -> set[str]:
        if self.choices:
            return set(map(_type_of, self.choices))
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
        schemas = [part["items"] for part in self.parts if isinstance(part.value.get("items"), dict)]
        return shape_of(*schemas or [Node(None, self.node.file, self.node.keys)])

    @property
    def identity(self) -> frozenset[int]:
        """Identifies the schema, so that one which contains itself can be detected."""
        return frozenset(id(part.value) for part in self.parts if {"properties", "items"} & part.value.keys())

    @property
    def is_binary(self) -> bool:
        is_raw = self.all("contentMediaType") and not self.all("contentEncoding")
        return self.text("format") == "binary" or bool(
            is_raw and self.text("contentMediaType") != "application/json"
        )


def shape_of(*schemas: Node) -> Shape:
    shape, seen = Shape(schemas[0]), set[int]()
    for schema in schemas:
        _add(shape, schema, seen, depth=0)
    return shape


def _add(shape: Shape, schema: Node, seen: set[int], depth: int) -> None:
    if schema.value is None or isinstance(schema.value, bool) or id(schema.value) in seen:
        return
    if depth > _MAX_DEPTH:
        raise schema.error(f"schemas refer to each other more than {_MAX_DEPTH} deep; flatten them")
    seen.add(id(schema.value))
    _narrow(shape, schema)
    shape.parts.append(schema)
    if schema.is_reference:
        if (target := schema.target()).is_reference:
            schema.resolved()  # Refuses a circle.
        _add(shape, target, seen, depth + 1)
    for part in schema["allOf"].items():
        _add(shape, part, seen, depth + 1)
    for keyword in ("oneOf", "anyOf"):
        if branches := schema[keyword].items():
            _add_branches(shape, branches, seen, depth + 1)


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
    elif schema["enum"].items():
        _limit_to(shape, schema.value["enum"])


def _limit_to(shape: Shape, values: list[Any]) -> None:
    shape.is_nullable |= None in values and shape.types is None
    shape.choices = [
        one for one in values if one is not None and (shape.choices is None or one in shape.choices)
    ]


def _add_branches(shape: Shape, branches: list[Node], seen: set[int], depth: int) -> None:
    targets = [branch.resolved() for branch in branches]
    if any(id(one.value) in seen and "allOf" in one.value for one in targets if isinstance(one.value, dict)):
        return  # A child that extends its parent is already one of the parent's alternatives.
    others = [branch for branch, target in zip(branches, targets, strict=True) if not _is_null(target.value)]
    shape.is_nullable |= len(others) < len(branches)
    keys = [
        target.value if isinstance(target.value, dict) else {}
        for target in targets
        if not _is_null(target.value)
    ]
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
    # What is left only adds rules, such as "one of these two is required", which the server checks.


def _is_null(schema: Any) -> bool:
    if not isinstance(schema, dict):
        return False
    return schema.get("type", "") in ("null", None, ["null"]) or [None] in (
        schema.get("enum"),
        [schema.get("const", "")],
    )


def _type_of(value: object) -> str:
    if isinstance(value, Numeral):
        return "integer" if value == value.to_integral_value() else "number"
    return {bool: "boolean", str: "string"}.get(type(value), "")
