"""The keywords of a schema that hold no other schema, as the core's validator reads them."""

from decimal import Decimal
from typing import Any

from mkdocs_webmcp.forms.diagnostics import quoted
from mkdocs_webmcp.forms.schema.loading import Numeral, as_number
from mkdocs_webmcp.forms.schema.nodes import Node, text_of
from mkdocs_webmcp.forms.schema.patterns import schema_pattern
from mkdocs_webmcp.forms.schema.references import members
from mkdocs_webmcp.wording import suggestion

Keywords = dict[str, Any]

_TYPES = frozenset({"array", "boolean", "integer", "null", "number", "object", "string"})
_COUNTS = [side + name for name in ("Length", "Items", "Contains", "Properties") for side in ("min", "max")]
_MAX_SAFE_INTEGER = 2**53 - 1
_KINDS: dict[str, tuple[type | tuple[type, ...], str]] = {
    **dict.fromkeys(("enum", "allOf", "anyOf", "oneOf", "prefixItems"), (list, "a list")),
    **dict.fromkeys(("properties", "patternProperties", "dependentSchemas"), (dict, "a mapping")),
    **dict.fromkeys(("minimum", "maximum", "multipleOf", *_COUNTS), (Numeral, "a number")),
    "required": ((list, bool), "a list of names"),  # Draft 3 wrote `required: true`.
    "type": ((str, list), "the name of a type, or a list of them"),
}


def check_keywords(schema: Node) -> None:
    """Refuses a slip that would otherwise let wrong values pass."""
    for keyword, value in schema.value.items():
        if keyword in _KINDS and value is not None and not isinstance(as_number(value), _KINDS[keyword][0]):
            raise schema[keyword].error(f"'{keyword}' must be {_KINDS[keyword][1]}; correct the file")
    for stated in members(schema["type"]) or [schema["type"]]:
        if stated and stated.text not in _TYPES:
            fix = suggestion(stated.text, sorted(_TYPES))
            raise stated.error(f"{quoted(stated.text)} is not a type of JSON Schema; {fix}")


def assertions(schema: Node) -> Keywords:
    """A keyword whose value makes no sense, such as `required: true`, is left out."""
    keywords: Keywords = {}
    if types := types_of(schema):
        keywords["type"] = types[0] if len(types) == 1 else types
    if isinstance(schema["enum"].value, list):
        keywords["enum"] = constant(schema.value["enum"])
    if "const" in schema.value:
        keywords["const"] = constant(schema.value["const"])
    if name := schema["format"].text:
        keywords["format"] = name
    if written := schema["pattern"].text:
        pattern = schema_pattern(written)
        keywords |= {"uncheckedPattern": written} if pattern is None else {"pattern": pattern}
    if schema["uniqueItems"].is_true:
        keywords["uniqueItems"] = True
    if required := names_in(schema["required"]):
        keywords["required"] = required
    return keywords | _limits(schema)


def names_in(names: Node) -> list[str]:
    return list(dict.fromkeys(one.text for one in members(names) if isinstance(one.value, str) or one.text))


def types_of(schema: Node) -> list[str]:
    """Empty if any value fits, as for a type such as `file` that JSON Schema lacks."""
    stated = schema["type"]
    types = [one.text or "null" for one in members(stated)] or [stated.text]
    return list(dict.fromkeys(types)) if _TYPES.issuperset(types) else []


def _limits(schema: Node) -> Keywords:
    def number_at(keyword: str) -> Decimal | None:
        value = as_number(schema.value.get(keyword))
        return value if isinstance(value, Numeral) else None

    limits: Keywords = {}
    for keyword in _COUNTS:
        if (count := number_at(keyword)) is not None and count >= 0:
            limits[keyword] = int(min(count, Decimal(_MAX_SAFE_INTEGER)))
    for inclusive, exclusive in (("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")):
        if (limit := number_at(inclusive)) is not None:
            limits[exclusive if schema[exclusive].is_true else inclusive] = _number(limit)
        if (limit := number_at(exclusive)) is not None:
            limits[exclusive] = _number(limit)
    if (step := number_at("multipleOf")) is not None and step > 0:
        limits["multipleOf"] = _number(step)
    return limits


def _number(number: Decimal) -> int | float | str:
    """Its digits as a text, if JavaScript would read and print it as another number."""
    rounded = float(number)
    if Decimal(repr(rounded)) != number:
        return str(number)
    return int(rounded) if rounded.is_integer() and abs(rounded) <= _MAX_SAFE_INTEGER else rounded


def constant(value: Any) -> Any:
    """Writes a long number as `{"$number": "digits"}`, so a real key's leading `$` is doubled."""
    if isinstance(value, dict):
        return {text_of(f"${key}" if key.startswith("$") else key): constant(value[key]) for key in value}
    if isinstance(value, list):
        return [constant(one) for one in value]
    if isinstance(value, Numeral):
        number = _number(value)
        return {"$number": number} if isinstance(number, str) else number
    return text_of(value) if isinstance(value, str) else value


def as_one_of(types: frozenset[str], value: Any) -> Any:
    """Reads a constant as its schema's type: YAML makes a number of `3.10`, and authors quote `"1"`."""
    if fits(types, value):
        return value
    readings = [
        text_of(value) or value,
        as_number(value),
        {"true": True, "false": False}.get(text_of(value), value),
    ]
    return next((one for one in readings if fits(types, one)), value)


def fits(types: frozenset[str], value: Any) -> bool:
    if isinstance(value, Numeral):
        return "number" in types or ("integer" in types and value == value.to_integral_value())
    return {bool: "boolean", str: "string", list: "array", dict: "object"}.get(type(value), "null") in types
