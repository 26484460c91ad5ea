"""A default or an example's argument, typed as an agent would pass it. A block holds only text."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any

from mkdocs_webmcp.forms.block.field_types import is_true, is_well_formed
from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.block.yaml_reader import Unquoted

_JSON_SCALAR = re.compile(r"true|false|null|-?(0|[1-9][0-9]{0,99})(\.[0-9]+)?([eE][-+]?[0-9]{1,2})?")


def as_argument(field: Field, given: Any) -> Any:
    """Converts text to the field's type. A value that does not fit is kept, so the core can say why."""
    match field.kind, given:
        case _, Unquoted("null") if field.judged:
            return None
        case "list", list() if field.of:
            return [as_argument(field.of, row) for row in given]
        case "list", list():
            return [as_arguments(field.members, row) for row in given]
        case "object", _:
            return as_arguments(field.members, given)
        case "json", _:
            return _as_json(given)
        case "choices", str():
            return [str(given)]
        case "choices" | "list", _:
            return given
        case _, [str(text)] | str(text):
            return _as_scalar(field, str(text))
    return given


def as_arguments(fields: Sequence[Field], given: Any) -> Any:
    """What stands under the field for the rest is passed beside the others."""
    if not isinstance(given, dict):
        return None if isinstance(given, Unquoted) and given == "null" else given
    by_name = {field.name: field for field in fields}
    arguments: dict[str, Any] = {}
    for name, one in given.items():
        value = as_argument(by_name[name], one) if name in by_name else one
        is_rest = name in by_name and by_name[name].is_rest and isinstance(value, dict)
        arguments |= value if is_rest else {name: value}
    return arguments


def _as_scalar(field: Field, text: str) -> object:
    if field.kind == "boolean" or (field.kind == "truth" and is_well_formed(text, field.traits)):
        return is_true(text)
    if field.kind == "number":
        with suppress(ValueError):
            # A number that JSON would round stays text, which is how an agent passes it too.
            if abs(number := float(text)) < 2**53 and Decimal(text) == Decimal(repr(number)):
                return int(number) if number.is_integer() else number
    return text


def _as_json(given: Any) -> Any:
    match given:
        case dict():
            return {key: _as_json(value) for key, value in given.items()}
        case list():
            return list(map(_as_json, given))
        case Unquoted() if _JSON_SCALAR.fullmatch(given):
            return json.loads(given)
    return given


def json_text(field: Field) -> str:
    """What a `json` field first shows. Its default is either that text, or the value in YAML."""
    match field.default:
        case [str(text)]:
            return str(text)
        case [value]:
            return json.dumps(_as_json(value), ensure_ascii=False, indent=2)
    return ""
