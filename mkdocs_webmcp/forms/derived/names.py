"""Names for fields, from names that may be anything."""

import keyword
import re
from dataclasses import dataclass, field

from mkdocs_webmcp.forms.block.field_problems import RESERVED_NAMES
from mkdocs_webmcp.forms.derived.prose import visible
from mkdocs_webmcp.forms.spec.templates.variables import variable_name

_JINJA_WORDS = frozenset({"true", "false", "none", "loop", "range", "self", *keyword.kwlist}) - {
    "from",
    "class",
}


@dataclass
class Names:
    """The names of one form's fields, or of one object's members."""

    variables: set[str] = field(default_factory=set)

    def __contains__(self, name: str) -> bool:
        return variable_name(_valid(name)) in self.variables

    def take(self, wanted: str, *, for_template: bool = False) -> str:
        base = _valid(wanted)
        if for_template and not variable_of(base):
            base = f"{re.sub('[^A-Za-z0-9]', '_', base)}_value"
            base = base if base[0].isalpha() else f"p{base}"
        name, number = base, 1
        while name in self:
            number += 1
            name = f"{base}_{number}"
        self.variables.add(variable_name(name))
        return name


def _valid(name: str) -> str:
    # Brackets would read as a path, and some agents refuse a parameter that has them.
    valid = "_".join(filter(None, re.split(r"[^\w.-]+", visible(name))))[:100] or "value"
    return f"{valid.strip('_')}_value" if valid in RESERVED_NAMES else valid


def variable_of(name: str) -> str | None:
    """What an expression calls the field, if it can name it."""
    variable = variable_name(name)
    return variable if variable.isidentifier() and variable not in _JINJA_WORDS else None
