"""The filters of the subset. Each is a function of the same name in one of the scripts."""

import re
from dataclasses import dataclass

from mkdocs_webmcp.forms.faults import FaultError, quoted


@dataclass(frozen=True)
class Filter:
    script: str
    """Loaded only by the forms that use one of its filters."""
    parameters: tuple[str, ...] = ()
    required: int = 0


_TEXT, _NUMBERS = "text-filters", "number-filters"
FILTERS = {
    "default": Filter(_TEXT, ("default_value", "boolean")),
    "join": Filter(_TEXT, ("d",)),
    "split": Filter(_TEXT, ("sep",)),
    "length": Filter(_TEXT),
    "lower": Filter(_TEXT),
    "upper": Filter(_TEXT),
    "trim": Filter(_TEXT, ("chars",)),
    "replace": Filter(_TEXT, ("old", "new", "count"), required=2),
    "urlencode": Filter(_TEXT),
    "tojson": Filter(_TEXT, ("indent",)),
    "shell_quote": Filter(_TEXT),
    "round": Filter(_NUMBERS, ("precision", "method")),
    "int": Filter(_NUMBERS, ("default",)),
    "float": Filter(_NUMBERS, ("default",)),
    "min": Filter(_NUMBERS),
    "max": Filter(_NUMBERS),
    "format": Filter(_NUMBERS, tuple(f"value{number}" for number in range(20))),
}


def check_literals(name: str, subject: object, arguments: list[object], line: int) -> None:
    """Refuse now what would fail on every submission."""
    method = arguments[1] if name == "round" and arguments[1:] else None
    if isinstance(method, str) and method not in ("common", "ceil", "floor"):
        raise FaultError(f"{quoted(method)} is no way to round; use 'ceil', 'floor' or 'common'", line)
    if name == "format" and isinstance(subject, str):
        rest, count = re.subn(r"%\d{0,2}(?:s|d|(?:\.\d\d?)?f)", "", subject.replace("%%", ""))
        if "%" in rest:
            raise FaultError(f"{quoted(subject)} is outside the subset; use %s, %02d, %.2f and %%", line)
        if count != len(arguments):
            raise FaultError(f"{quoted(subject)} takes {count} values; give 'format' as many", line)
