"""The schema of a field that HTML cannot describe, in the shape that Chromium gives other fields."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from mkdocs_webmcp.forms.block.field_types import MAX_ROWS
from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.spec.fields.compiler import is_disabled, spec_of

Schema = dict[str, Any]

_FORMATS = {"date": "date", "email": "email", "url": "uri"}


def schema_of(field: Field, members: Mapping[str, Schema], titles: Sequence[str]) -> Schema:
    """`members` are the schemas of the fields within it that an agent may pass. `titles` name its options."""
    match field.kind:
        case "list":
            row = members.get(field.of.name, {}) if field.of else _mapping(field, members)
            fewest = {"minItems": count} if (count := int(field.min or field.required)) else {}
            return {"type": "array", "items": row, **fewest, "maxItems": int(field.max or MAX_ROWS)}
        case "object":
            return _mapping(field, members)
        case "json":
            return {}
        case "boolean" | "truth":
            return {"type": "boolean"}
        case "number":
            return _number(field)
        case "choices":
            return {"type": "array", "items": _choice(field, titles), "uniqueItems": True}
    return _choice(field, titles) if field.options else _text(field)


def is_required(field: Field) -> bool:
    """Whether a call must pass the field.

    An object is always sent if a member has a default, so a required member then makes it required too.
    """
    if field.show_if or field.default or field.default_from:
        return False
    is_always_set = field.kind == "object" and any(one.default or one.default_from for one in field.members)
    return field.required or (is_always_set and any(map(is_required, field.members)))


def is_parameter(field: Field) -> bool:
    return not (spec_of(field, members=[]).get("fixed") or is_disabled(field) or field.is_rest)


def _mapping(field: Field, members: Mapping[str, Schema]) -> Schema:
    required = [one.name for one in field.members if one.name in members and is_required(one)]
    return {"type": "object", "properties": dict(members), "required": required}


def _choice(field: Field, titles: Sequence[str]) -> Schema:
    values = [option.value for option in field.options or ()]
    titled = [
        {"type": "string", "const": value, "title": title}
        for value, title in zip(values, titles, strict=True)
    ]
    return {"type": "string", "anyOf": titled, "enum": values}


def _number(field: Field) -> Schema:
    def as_json(number: Decimal) -> float:
        return int(number) if number == number.to_integral() else float(number)

    lowest, highest = field.traits.bounds
    limits = {"minimum": field.min or lowest, "maximum": field.max or highest}
    schema = {key: as_json(Decimal(text)) for key, text in limits.items() if text}
    text = (field.limits["step"] or "1").lower()
    # Steps count from `min`, and `multipleOf` from zero.
    is_on_steps = text != "any" and not Fraction(Decimal(limits["minimum"] or 0)) % Fraction(Decimal(text))
    step = as_json(Decimal(text)) if is_on_steps else None
    if isinstance(step, int):
        return {"type": "integer", **schema, **({"multipleOf": step} if step > 1 else {})}
    return {"type": "number", **schema, **({"multipleOf": step} if step else {})}


def _text(field: Field) -> Schema:
    pattern = field.pattern if field.kind == "text" else field.traits.shape.replace(r"\d", "[0-9]")
    schema = {
        "type": "string",
        "format": None if field.multiple else _FORMATS.get(field.control),
        "minLength": field.minlength,
        "maxLength": field.maxlength,
        # HTML matches the whole text, and JSON Schema any part.
        "pattern": pattern and not field.multiple and f"^(?:{pattern})$",
    }
    return {key: value for key, value in schema.items() if value}
