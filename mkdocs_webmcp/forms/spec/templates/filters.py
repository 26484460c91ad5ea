"""The filters of the subset."""

import re
from dataclasses import dataclass

from mkdocs_webmcp.forms.diagnostics import InputError, quoted


@dataclass(frozen=True)
class Filter:
    parameters: tuple[str, ...] = ()
    required: int = 0
    family: str = "text"
    """Which of `assets/core/*-filters.js` has it."""


FILTERS = {
    "default": Filter(("default_value", "boolean")),
    "join": Filter(("d",)),
    "split": Filter(("sep",)),
    "length": Filter(),
    "lower": Filter(),
    "upper": Filter(),
    "trim": Filter(("chars",)),
    "replace": Filter(("old", "new", "count"), required=2),
    "urlencode": Filter(),
    "tojson": Filter(("indent",)),
    "shell_quote": Filter(),
    "round": Filter(("precision", "method"), family="number"),
    "int": Filter(("default",), family="number"),
    "float": Filter(("default",), family="number"),
    "min": Filter(family="number"),
    "max": Filter(family="number"),
    "format": Filter(tuple(f"value{number}" for number in range(20)), family="number"),
}


def check_literals(name: str, subject: object, arguments: list[object], line: int) -> None:
    """Refuse now what would fail on every submission."""
    method = arguments[1] if name == "round" and arguments[1:] else None
    if isinstance(method, str) and method not in ("common", "ceil", "floor"):
        raise InputError(f"{quoted(method)} is no way to round; use 'ceil', 'floor' or 'common'", line)
    if name == "format" and isinstance(subject, str):
        rest, count = re.subn(r"%\d{0,2}(?:s|d|(?:\.\d\d?)?f)", "", subject.replace("%%", ""))
        if "%" in rest:
            raise InputError(f"{quoted(subject)} is outside the subset; use %s, %02d, %.2f and %%", line)
        if count != len(arguments):
            raise InputError(f"{quoted(subject)} takes {count} values; give 'format' as many", line)
