"""What the core needs to let a schema judge a field: the schemas, and which values each field admits."""

from collections.abc import Collection
from typing import Any

from mkdocs_webmcp.forms.block.model.derived import Judged
from mkdocs_webmcp.forms.derived.scalars import is_checked_format
from mkdocs_webmcp.forms.schema.loading import Numeral
from mkdocs_webmcp.forms.schema.patterns import schema_pattern
from mkdocs_webmcp.forms.schema.shapes import SCALARS, Shape, type_of
from mkdocs_webmcp.patterns import search

_ANY = frozenset({*SCALARS, "object", "array", "null"})
_COPY = "__parts"
"""Ends the name of a changed definition. `Dialect` makes no name with two underscores in a row."""
_MAX_BRANCH_DEPTH = 2
"""Branches that nest more deeply are taken to admit anything. The schema still has the last word."""


def judged_of(shape: Shape, field_type: str, *, is_typed: bool) -> Judged:
    """`is_typed` says that the value is sent as JSON, which alone has a null."""
    types = _types(shape)
    if field_type != "json" and types == _ANY:
        # The field was chosen by a hint such as `properties`, and cannot hold every type.
        types = (frozenset({shape.type}) if shape.type else SCALARS) | {"null"}
    types = types if is_typed else types - {"null"}
    listed = () if types == _ANY else tuple(sorted(types - {"integer"} if "number" in types else types))
    return Judged(listed, "string" in types and _admits_empty(shape), enum=_numbers(shape))


def _types(shape: Shape, depth: int = 0) -> frozenset[str]:
    types = _ANY if shape.types is None else frozenset(shape.types)
    if shape.choices is not None:
        named = {type_of(one) for one in shape.choices}
        # A file may write the strings of an enum as bare numbers.
        types = types & named or types - {"null"}
    if shape.branches and depth < _MAX_BRANCH_DEPTH:
        types &= {name for branch in shape.branches for name in _types(shape.of(branch), depth + 1)}
    return types | {"null"} if shape.is_nullable else types


def _admits_empty(shape: Shape) -> bool:
    if shape.choices is not None:
        return "" in shape.choices
    patterns = (schema_pattern(one) for one in shape.all("pattern") if isinstance(one, str))
    return (
        not any(shortest > 0 for shortest in shape.numbers("minLength"))
        and not is_checked_format(shape.text("format"))
        and all(search(pattern, "") for pattern in patterns if pattern)
    )


def _numbers(shape: Shape) -> tuple[float, ...]:
    """The choices, if JavaScript can hold each exactly."""
    choices = shape.choices or ()
    if shape.type == "string" or not all(isinstance(one, Numeral) and abs(one) < 2**53 for one in choices):
        return ()
    return tuple(dict.fromkeys(int(one) if type_of(one) == "integer" else float(one) for one in choices))


def without_limits_on(names: Collection[str], schema: Any, definitions: dict[str, Any]) -> Any:
    """An object's schema, changed to admit any value for these properties. They may still be required."""
    if not names or not isinstance(schema, dict):
        return schema

    def changed(part: Any) -> Any:
        return without_limits_on(names, part, definitions)

    result = dict(schema)
    if "$ref" in result:  # The definition is copied, since other values may refer to it.
        name = result["$ref"].rpartition("/")[2]
        if name + _COPY not in definitions:
            definitions[name + _COPY] = changed(definitions[name])
        result["$ref"] += _COPY
    if "properties" in result:
        result["properties"] = {name: name in names or one for name, one in result["properties"].items()}
    result |= {key: list(map(changed, result[key])) for key in ("allOf", "anyOf") if key in result}
    return result | {key: changed(result[key]) for key in ("then", "else") if key in result}
