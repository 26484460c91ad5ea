"""Reads the arguments of `call`, so that JavaScript rounds none of their numbers."""

import json
from contextlib import suppress
from decimal import Decimal
from typing import Any, NoReturn

from mkdocs_webmcp.built.scan.members import as_entered, path_to
from mkdocs_webmcp.built.site import SiteError

_LARGEST_SAFE_INTEGER = 2**53 - 1


class _Digits(str):
    """A JSON number as it was typed."""


def parse_arguments(text: str) -> dict[str, Any]:
    """Pass the result through `with_exact_numbers` once the tool's schema is known."""
    try:
        parsed = json.loads(text, parse_int=_Digits, parse_float=_Digits, parse_constant=_refuse)
    except (ValueError, RecursionError):
        parsed = None
    if not isinstance(parsed, dict):
        raise SiteError("""the arguments are not a JSON object; write them like '{"make": "BMW"}'""")
    return parsed


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")


def with_exact_numbers(value: Any, schema: object, path: str = "") -> Any:
    """`schema` describes `value`. A page's script may have registered anything as a schema."""
    with suppress(TypeError, LookupError, AttributeError):
        schema = as_entered(schema) if isinstance(schema, dict) else schema
    if isinstance(value, dict):
        members = _get(schema, "properties")
        return {
            name: with_exact_numbers(member, _get(members, name), path_to(path, name))
            for name, member in value.items()
        }
    if isinstance(value, list):
        return [with_exact_numbers(row, _get(schema, "items"), f"{path}[]") for row in value]
    return _number(value, _get(schema, "type"), path) if isinstance(value, _Digits) else value


def _get(schema: object, key: str) -> object:
    return schema.get(key) if isinstance(schema, dict) else None


def _number(digits: str, declared_type: object, path: str) -> int | float | str:
    number, is_exact = float(digits), _survives_javascript(digits)
    if is_exact and abs(number) <= _LARGEST_SAFE_INTEGER:
        return int(number) if number.is_integer() else number
    # A form converts text to the parameter's declared type. Without one, the text would stay a string.
    if declared_type in ("number", "integer", "string"):
        return str(digits)
    if not is_exact:
        raise SiteError(
            f"JavaScript would round the number {digits[:40]} in {path!r}; "
            "round it yourself, or put it in quotes if the tool accepts a string there"
        )
    return number


def _survives_javascript(digits: str) -> bool:
    try:
        return Decimal(repr(float(digits))) == Decimal(digits)
    except ArithmeticError:  # The exponent is too large even for Decimal.
        return False
