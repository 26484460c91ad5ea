"""The types of field. Everything that differs between them is in `FIELD_TYPES`."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Literal

from mkdocs_webmcp.vocabulary import AGREED

_HTML_NUMBER = re.compile(r"-?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?", re.ASCII)

Kind = Literal[
    "text", "number", "moment", "boolean", "truth", "choice", "choices", "list", "object", "json", "file"
]
"""What a field's value is. A `moment` is a date or a time, `choices` are several options, and a `truth` is a
`boolean` that may also be not set."""

MAX_ROWS = AGREED["maxRows"]
"""Of one list."""


@dataclass(frozen=True)
class FieldType:
    control: str
    """`textarea`, `select`, `fieldset`, or an `<input>`'s type. The markup and HTML's rules go by this."""
    kind: Kind
    keys: frozenset[str]
    """The keys that it takes besides `name`, `type`, `attributes` and `send`."""
    example: str = ""
    shape: str = r"[^\n]*"
    """A regular expression for its values."""
    parse: Callable[[str], object] | None = None
    """Raises ValueError for what has the shape but is no value, such as 30 February."""
    step: str | None = None
    """The step that is written when the block gives none."""
    has_whole_steps: bool = False
    bounds: tuple[str | None, str | None] = (None, None)
    """The `min` and `max` that hold when the block gives none."""
    wraps: bool = False
    """Whether `min` may be above `max`, as from 22:00 to 06:00."""
    options_class: str = "webmcp-choices"
    """The class of the element around its radios or boxes."""
    is_beyond_html: bool = False
    """Whether a browser would derive the wrong schema from its control, so that the build must write one."""


def number(text: str) -> float:
    if not _HTML_NUMBER.fullmatch(text) or not math.isfinite(float(text)):
        raise ValueError(text)
    return float(text)


def _month(text: str) -> date:
    return date.fromisoformat(f"{text}-01")


def _week(text: str) -> date:
    return date.fromisocalendar(int(text[:4]), int(text[6:]), 1)


_LABELLED = frozenset({"label", "description", "agent_description", "group", "width", "show_if"})
_SHOWN = _LABELLED | {"default", "default_from", "reset_on"}
_CHOICES = frozenset({"options", "options_from"})
_ASKED = _SHOWN | {"required"}
_TEXT = _ASKED | {"placeholder", "minlength", "maxlength", "pattern", "private"}
_BOUNDS = frozenset({"min", "max", "min_from", "max_from"})
_LIMITS = _BOUNDS | {"step"}
_NESTED = _ASKED | {"fields", "checks"}
_TRUTH = r"(?i)true|yes|on|false|no|off"
_NUMBER = _ASKED | _LIMITS | {"placeholder"}
_MOMENT = _ASKED | _LIMITS
_SLIDER_BOUNDS = (str(AGREED["sliderMin"]), str(AGREED["sliderMax"]))
_DATE = r"\d{4}-\d\d-\d\d"
_TIME = r"\d\d:\d\d(:\d\d(\.\d{3})?)?"

FIELD_TYPES = {
    "text": FieldType("text", "text", _TEXT, "one line of text"),
    "search": FieldType("search", "text", _TEXT, "one line of text"),
    "email": FieldType("email", "text", _TEXT | {"multiple"}, "name@example.com", r"[^\s@]+@\S.*"),
    "url": FieldType("url", "text", _TEXT, "https://example.com/", r"[A-Za-z][\w+.-]*:\S+"),
    "tel": FieldType("tel", "text", _TEXT, "one line of text"),
    "password": FieldType("password", "text", _TEXT - {"default", "default_from", "reset_on"}),
    "textarea": FieldType("textarea", "text", _TEXT - {"pattern"}, shape=r"(?s).*"),
    "number": FieldType("number", "number", _NUMBER, "1200.5", parse=number, step="any"),
    "integer": FieldType(
        "number", "number", _NUMBER, "1200", r"-?\d+", number, step="1", has_whole_steps=True
    ),
    "range": FieldType("range", "number", _SHOWN | _LIMITS, "50", parse=number, bounds=_SLIDER_BOUNDS),
    "date": FieldType(
        "date", "moment", _MOMENT, "2030-12-31", _DATE, date.fromisoformat, has_whole_steps=True
    ),
    "time": FieldType("time", "moment", _MOMENT, "08:30", _TIME, time.fromisoformat, wraps=True),
    "datetime-local": FieldType(
        "datetime-local", "moment", _MOMENT, "2030-12-31T08:30", f"{_DATE}T{_TIME}", datetime.fromisoformat
    ),
    "month": FieldType("month", "moment", _MOMENT, "2030-12", r"\d{4}-\d\d", _month, has_whole_steps=True),
    "week": FieldType("week", "moment", _MOMENT, "2030-W52", r"\d{4}-W\d\d", _week, has_whole_steps=True),
    "color": FieldType("color", "choice", _SHOWN, "'#336699'", r"#[0-9a-fA-F]{6}"),
    "checkbox": FieldType("checkbox", "boolean", _ASKED, "true or false", _TRUTH),
    "select": FieldType("select", "choice", _ASKED | _CHOICES | {"multiple", "placeholder", "private"}),
    "radio": FieldType("radio", "choice", _ASKED | _CHOICES | {"private"}),
    "buttons": FieldType(
        "radio", "choice", _ASKED | _CHOICES | {"submits", "private"}, options_class="webmcp-buttons"
    ),
    "checkboxes": FieldType("checkbox", "choices", _ASKED | _CHOICES),
    "hidden": FieldType(
        "hidden", "choice", frozenset({"default", "default_from", "show_if"}), shape=r"(?s).*"
    ),
    "list": FieldType("fieldset", "list", _NESTED | _BOUNDS | {"of"}, "3", r"\d{1,9}", is_beyond_html=True),
    "object": FieldType("fieldset", "object", _NESTED, is_beyond_html=True),
    "boolean": FieldType(
        "select", "truth", _ASKED | {"placeholder"}, "true or false", _TRUTH, is_beyond_html=True
    ),
    "json": FieldType("textarea", "json", _ASKED | {"placeholder"}, is_beyond_html=True),
    "file": FieldType("file", "file", _LABELLED | {"required", "multiple", "private"}),
}


def is_well_formed(text: str, field_type: FieldType) -> bool:
    if not re.fullmatch(field_type.shape, text, re.ASCII):
        return False
    try:
        if field_type.parse:
            field_type.parse(text)
    except ValueError:
        return False
    return True


def is_true(text: str) -> bool:
    return text.lower() in ("true", "yes", "on")
