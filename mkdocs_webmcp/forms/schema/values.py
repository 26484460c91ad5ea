"""A file's example or default, as a block writes it."""

import json
import re
from decimal import Decimal
from typing import Any

from mkdocs_webmcp.forms.block.yaml_reader import Unquoted
from mkdocs_webmcp.forms.schema.loading import Numeral
from mkdocs_webmcp.forms.schema.nodes import text_of

_MAX_DEPTH = 16
_SECRET = re.compile(
    r"pass(word|wd|phrase)|secret|(api|private|access).?key|token$|authorization", re.IGNORECASE
)


def is_secret(name: str) -> bool:
    """Whether an example under this name may be a credential, which is then not published."""
    return _SECRET.search(name) is not None


def digits(number: Decimal) -> str:
    """Spells a number as an HTML control accepts it."""
    if abs(number.adjusted()) > 30:
        return f"{number:e}"
    text = f"{number:f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def as_json(value: Any, depth: int = 0) -> Any:
    """Converts a value for a `json` field, and drops members that may be credentials."""
    if isinstance(value, dict | list) and depth > _MAX_DEPTH:
        return Unquoted("null")
    if isinstance(value, dict):
        return {text_of(key): as_json(one, depth + 1) for key, one in value.items() if not is_secret(key)}
    if isinstance(value, list):
        return [as_json(one, depth + 1) for one in value]
    if isinstance(value, str):
        return text_of(value)
    return Unquoted(digits(value) if isinstance(value, Numeral) else text_of(value) or "null")


def exact_json(value: Any) -> str:
    """A constant as compact JSON, with all its members and digits."""
    if isinstance(value, dict):
        return "{" + ",".join(f"{exact_json(key)}:{exact_json(one)}" for key, one in value.items()) + "}"
    if isinstance(value, list):
        return f"[{','.join(map(exact_json, value))}]"
    return digits(value) if isinstance(value, Numeral) else json.dumps(value, ensure_ascii=False)


def json_text(value: Any) -> str:
    """Serializes the result of `as_json`."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json_text(key)}: {json_text(one)}" for key, one in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(json_text, value))}]"
    return value if isinstance(value, Unquoted) else json.dumps(value, ensure_ascii=False)
