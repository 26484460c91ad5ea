"""What the half that writes forms and the half that reads them must agree on."""

import re
from typing import Literal, get_args

Effect = Literal["read-only", "reversible", "destructive", "financial", "communication", "account"]
EFFECTS: tuple[Effect, ...] = get_args(Effect)
RISKY_EFFECTS = EFFECTS[2:]
BEHAVIORS = ("plain", "output", "link", "lookup", "fetch", "handler")
"""Each names a module in `forms/spec/behaviors/` and, except for `plain`, a block's key and a script."""

IN_THE_CORE = ("output", "lookup", "link")
"""The behaviors that need neither a page nor a request."""
TYPES_BEYOND_SCHEMAS = frozenset({"email", "url", "password", "textarea", "range", "file"})
"""The controls that check, hide or change a value in a way that no schema tells."""

REGISTRATIONS = ("auto", "imperative")

EFFECT = "data-webmcp-effect"
AUDIT_IGNORE = "data-webmcp-audit-ignore"
BEHAVIOR = "data-webmcp-behavior"
"""Names a generated form's behavior. Hand-written forms never have it."""
ICON = "data-webmcp-icon"
SPEC = "data-webmcp-spec"
"""The JSON of what a generated form does."""
SPEC_VERSION = 1
CONDITIONAL = "data-webmcp-conditional"
"""Marks a generated field that our own scripts show and hide."""
CONTROLS = "webmcp-controls"
"""The element around every part of a generated form that is not its answer."""
FINDINGS = "data-webmcp-findings"
"""JSON pairs of an audit rule and a message, for what only a block's text can show."""
LINK = "data-webmcp-"
"""With a role after it, marks a form's hidden anchor: `target` for a handler's URL or a link's fixed
beginning, `rows` for a large table, `data` for large data, `review` for what reviewers need, and `page` for
the form's own page."""
ROWS_URL = "data:application/json;webmcp=rows;base64,"
"""How such files travel in built HTML, until injection moves them to a file."""

TOOL_NAME_PATTERN = "[A-Za-z0-9_.-]{1,128}"
TOOL_NAME_RULE = "use 1 to 128 ASCII letters, digits, '-', '_' and '.'"


def is_tool_name(name: str) -> bool:
    """Whether the browser accepts `name` as a `toolname`."""
    return re.fullmatch(TOOL_NAME_PATTERN, name) is not None
