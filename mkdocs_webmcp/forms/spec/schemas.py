"""A block's schemas as the core needs them."""

from collections.abc import Iterator
from typing import Any

from mkdocs_webmcp.patterns import longest_text

_VALUES = frozenset({"const", "enum", "dependentRequired"})
_BY_NAME = frozenset(
    {
        "definitions",
        "fields",
        "properties",
        "patternProperties",
        "uncheckedPatternProperties",
        "dependentSchemas",
    }
)


def schemas_spec(schemas: dict[str, Any]) -> dict[str, Any]:
    """Adds, for each pattern that is slow on long texts, the length above which the core refuses a text."""
    lengths = {pattern: longest_text(pattern, whole=False) for pattern in _patterns_in(schemas)}
    longest = {pattern: length for pattern, length in lengths.items() if length is not None}
    return schemas | ({"longest": longest} if longest else {})


def _patterns_in(schema: Any) -> Iterator[str]:
    if isinstance(schema, list):
        for one in schema:
            yield from _patterns_in(one)
    elif isinstance(schema, dict):
        yield from schema.get("patternProperties", ())
        for keyword, value in schema.items():
            if keyword == "pattern":
                yield value
            elif keyword not in _VALUES:
                yield from _patterns_in(list(value.values()) if keyword in _BY_NAME else value)
