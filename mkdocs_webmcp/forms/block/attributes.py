"""The extra HTML attributes that an author may put on a form or a control."""

import re
from collections.abc import Mapping

from mkdocs_webmcp.forms.block.field_types import is_true
from mkdocs_webmcp.forms.diagnostics import Diagnostics, KeyPath, quoted

Attributes = Mapping[str, str | None]

# Each attribute that the block sets, with the key that sets it if there is one.
ON_FORM: Attributes = {
    "toolname": "name",
    "tooldescription": "description",
    "tooltitle": "title",
    "aria-label": "title",
    "toolautosubmit": "autosubmit",
    "action": "action",
    "method": "method",
    "novalidate": None,
    "data-webmcp-effect": "effect",
    "data-webmcp-audit-ignore": "audit_ignore",
}
ON_CONTROL: Attributes = {
    **{key: key for key in ("name", "type", "required", "placeholder", "pattern", "multiple")},
    **{key: key for key in ("min", "max", "step", "minlength", "maxlength")},
    **dict.fromkeys(("value", "checked"), "default"),
    **dict.fromkeys(("id", "form", "aria-describedby")),
    "toolparamdescription": "agent_description",
}
_BOOLEAN = frozenset({"autofocus", "disabled", "hidden", "inert", "readonly"})


def check_attributes(given: Attributes, own: Attributes, path: KeyPath, diagnostics: Diagnostics) -> None:
    for spelling in given:
        name = spelling.lower()
        if not re.fullmatch(r"[a-z][a-z0-9:_.-]*", name):
            problem = "is not an attribute name; use letters, digits and '-'"
        elif name.startswith("on"):
            problem = "would run a script; use 'handler', or listen for the event in the site's own script"
        elif key := own.get(name):
            problem = f"is set by the block; use the key '{key}'"
        elif name in own or name.startswith("data-webmcp"):
            problem = "is set by the block; remove it"
        else:
            continue
        diagnostics.add((*path, "attributes", spelling), f"{quoted(spelling)} {problem}")


def as_html(given: Attributes) -> dict[str, str]:
    """In HTML `readonly="false"` means read-only, so such an attribute is left out."""
    return {
        name.lower(): value or ""
        for name, value in given.items()
        if not (name.lower() in _BOOLEAN and value and value.lower() != name.lower() and not is_true(value))
    }
