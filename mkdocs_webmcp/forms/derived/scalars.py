"""The field for a text, a number or a truth value."""

import math
import re
from decimal import Decimal
from fractions import Fraction

from mkdocs_webmcp.forms.derived import prose
from mkdocs_webmcp.forms.derived.api_field import ApiField
from mkdocs_webmcp.forms.schema.loading import Numeral
from mkdocs_webmcp.forms.schema.nodes import text_of
from mkdocs_webmcp.forms.schema.patterns import html_pattern, schema_pattern
from mkdocs_webmcp.forms.schema.shapes import Shape
from mkdocs_webmcp.forms.schema.values import digits

ONE_ROW = {"rows": "1"}

_MAX_LENGTH = 1_000_000
_TYPES = {"date": "date", "email": "email", "uri": "url", "url": "url"}
_TIME = r"([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?"
_ZONE = r"([Zz]|[+\-]([01]\d|2[0-3]):[0-5]\d)"
_BYTE = r"(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"
# These formats become text fields. HTML's date and time controls lack the time zone that they need.
# The core checks the formats itself, so these patterns only tell agents what to pass.
_FORMATS = {
    "date-time": (
        rf"\d{{4}}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])[Tt]{_TIME}{_ZONE}",
        "2030-12-31T08:30:00Z",
    ),
    "time": (f"{_TIME}{_ZONE}?", "08:30:00Z"),
    "uuid": (r"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}", "123e4567-e89b-42d3-a456-426614174000"),
    "ipv4": (rf"({_BYTE}\.){{3}}{_BYTE}", "192.0.2.1"),
    "byte": (r"[A-Za-z0-9+\/]*={0,2}", "aGVsbG8= (Base64)"),
}
_LONG_TEXT = re.compile(
    r"(^|[_-]|(?-i:(?=[A-Z][a-z])))(body|content|description|message|prompt|text|notes?|comment|template|system|markdown|script|pem)$",
    re.IGNORECASE,
)


def fill_scalar(field: ApiField, shape: Shape, *, is_typed: bool) -> None:
    """`is_typed` says that the value goes into JSON, where 1 and "1" differ. An option is always text."""
    choices = [one for one in shape.choices or () if not isinstance(one, dict | list)]
    if shape.type == "boolean":
        _truth(field, choices)
    elif choices and not (is_typed and shape.type in ("integer", "number")):
        is_text = shape.type == "string"
        texts = [digits(one) if isinstance(one, Numeral) and not is_text else text_of(one) for one in choices]
        options = [text for text in dict.fromkeys(texts) if text and text == prose.visible(text)]
        field.keys |= {"type": "select", "options": options} if options else {}
    elif shape.type in ("integer", "number"):
        _number(
            field, shape, [one for one in choices if isinstance(one, Numeral) and abs(one.adjusted()) < 30]
        )
    else:
        _text(field, shape)


def _truth(field: ApiField, choices: list[object]) -> None:
    field.keys["type"] = "boolean"
    if choices in ([True], [False]):
        field.remarks.append(f"Must be {text_of(choices[0])}.")


def _number(field: ApiField, shape: Shape, choices: list[Numeral]) -> None:
    field.keys["type"] = shape.type
    if choices:
        listed = ", ".join(map(digits, choices))
        field.keys |= {"type": "number"} if any(one != one.to_integral_value() for one in choices) else {}
        field.keys |= {"min": digits(min(choices)), "max": digits(max(choices))}
        field.remarks.append(f"Must be {'one of ' * (len(choices) > 1)}{listed}.")
        return
    step = next((one for one in shape.numbers("multipleOf") if one > 0), None)
    if shape.type == "integer":
        step = Decimal(Fraction(step or 1).numerator)
    low, high = _bound(field, shape, "Minimum", step), _bound(field, shape, "Maximum", step)
    if low is not None and high is not None and low > high:
        raise shape.node.error("no number is within these limits; correct them")
    field.keys |= {key: digits(limit) for key, limit in (("min", low), ("max", high)) if limit is not None}
    if step and (step != 1 or shape.type == "number"):
        field.keys["step"] = digits(step)


def _bound(field: ApiField, shape: Shape, side: str, step: Decimal | None) -> Decimal | None:
    """The tightest limit. It is moved onto a step, since HTML counts steps from `min`."""
    sign = 1 if side == "Minimum" else -1
    limits = [(sign * one, shape.has(f"exclusive{side}")) for one in shape.numbers(side.lower())]
    limits += [(sign * one, True) for one in shape.numbers(f"exclusive{side}")]
    if not limits:
        return None
    limit, is_exclusive = max(limits)
    if step:
        steps = Fraction(limit) / Fraction(step)
        limit = step * (math.floor(steps) + 1 if is_exclusive else math.ceil(steps))
    elif is_exclusive:
        field.remarks.append(f"Must be {'more' if sign > 0 else 'less'} than {digits(sign * limit + 0)}.")
    return sign * limit + 0


def _text(field: ApiField, shape: Shape) -> None:
    keys, form = field.keys, shape.text("format")
    if form == "date":
        keys["type"] = "date"
        return
    keys["type"] = _TYPES.get(form, "text")
    shortest, longest = (
        max(shape.numbers("minLength"), default=0),
        min(shape.numbers("maxLength"), default=-1),
    )
    keys |= {"minlength": int(shortest)} if 0 < shortest <= _MAX_LENGTH else {}
    keys |= {"maxlength": int(longest)} if 0 <= longest <= _MAX_LENGTH else {}
    if pattern := shape.text("pattern"):
        is_checked = schema_pattern(pattern) is not None
        keys["pattern"] = html_pattern(pattern) if is_checked else None
        if not keys["pattern"]:
            caveat = "" if is_checked else ", which this form does not check"
            field.remarks.append(f"Must match {prose.line(pattern)[:200]}{caveat}.")
    elif form in _FORMATS:
        keys["pattern"], sample = _FORMATS[form]
        field.remarks.append(f"Like {sample}.")


def allow_line_breaks(field: ApiField, shape: Shape, *, in_body: bool) -> None:
    """Makes a plain string a textarea. With one row, it looks like an input until its text needs more."""
    if field.type != "text" or shape.text("format") or shape.text("pattern") or shape.choices:
        return
    is_short = any(0 <= longest < 200 for longest in shape.numbers("maxLength"))
    is_long = in_body and _LONG_TEXT.search(field.sent_as) and not is_short
    field.keys |= {"type": "textarea", "attributes": {"rows": "2"} if is_long else ONE_ROW}


def is_checked_format(form: str) -> bool:
    """Whether the core checks it, and refuses an empty text."""
    return form != "byte" and (form in _TYPES or form in _FORMATS)
