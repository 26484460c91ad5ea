"""What the half that writes forms and the half that reads them must agree on."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args

AGREED: Mapping[str, int] = json.loads((Path(__file__).parent / "assets/core/base/agreed.json").read_bytes())
"""The version numbers and limits that the scripts need too. They import the same file."""

Effect = Literal["read-only", "reversible", "destructive", "financial", "communication", "account"]
EFFECTS: tuple[Effect, ...] = get_args(Effect)
RISKY_EFFECTS = EFFECTS[2:]


@dataclass(frozen=True)
class Behavior:
    """What a submission does. With no traits, the core answers it and the values go nowhere."""

    needs_browser: str = ""
    """Why only a browser can answer. The `test` command prints it when it skips the tool."""
    is_native: bool = False
    """The browser submits the form, and our scripts compute no answer."""
    has_action: bool = False
    """The form has an `action` and a `method`, which may work without our scripts."""
    sends_request: bool = False
    """The core sends a request, and the answer is a server's reply."""
    runs_script: bool = False
    """The form's target is a module of the site, which may do anything."""
    opens_link: bool = False
    """The values go into a URL that begins with the form's target."""


PLAIN = "plain"
"""The behavior of a block that names none, and of every hand-written form."""
BEHAVIORS = {
    PLAIN: Behavior("a server or the site's own script answers it", is_native=True, has_action=True),
    "output": Behavior(),
    "link": Behavior(opens_link=True),
    "lookup": Behavior(),
    "fetch": Behavior("it sends a request", has_action=True, sends_request=True),
    "handler": Behavior("it runs a handler", runs_script=True),
}
"""Each name is also that of its planner in `forms/spec/behaviors/` and, except for `plain`, a block's key."""
IN_THE_CORE = tuple(name for name, behavior in BEHAVIORS.items() if not behavior.needs_browser)

TYPES_BEYOND_SCHEMAS = frozenset({"email", "url", "password", "textarea", "range", "file"})
"""The control types that check, hide or change a value in a way that the schema does not show."""

METHODS = ("get", "post", "put", "patch", "delete", "head", "options")
CHANGING_METHODS = ("put", "patch", "delete")
"""They exist to change something, whereas a POST may only search. An HTML form cannot send them."""
ANY_SERVER = "*"
"""Among a tool's `servers` and `hosts`: the person may name any server."""

REGISTRATIONS = ("auto", "imperative")

NAME = "data-webmcp-name"
"""A generated form's name. One that only a script can register has no `toolname`, and others may lose it."""
EFFECT = "data-webmcp-effect"
AUDIT_IGNORE = "data-webmcp-audit-ignore"
BEHAVIOR = "data-webmcp-behavior"
"""Names a generated form's behavior. Hand-written forms never have it."""
DESCRIPTION = "data-webmcp-description"
"""In place of `tooldescription`, on a form that the browser must not make a tool of by itself."""
SCHEMA = "data-webmcp-schema"
"""On a control whose parameter HTML cannot describe: the JSON of that parameter's schema."""
MEMBER = "data-webmcp-member"
"""Names a field within a list or an object. Its control is disabled and unnamed, and scripts copy it."""
REST = "data-webmcp-rest"
"""Marks the control for the properties that have no field. An agent passes those beside the others."""
FOLDED = "data-webmcp-folded"
"""Marks a field that is out of sight until it holds something, or the reader adds it."""
SETTING = "data-webmcp-setting"
"""On a row of a form's reference: the JSON of its field's name, and then of the keys of members."""
ROUTE = "data-webmcp-route"
"""On the form of an API call: its method and its path, as in `GET /kilns/{id}`."""
ICON = "data-webmcp-icon"
SPEC = "data-webmcp-spec"
"""The JSON of what a generated form does."""
SPEC_VERSION = AGREED["specVersion"]
"""`assets/core/earlier-specs.js` converts versions 1 and 2."""
FEATURES = "data-webmcp-features"
"""The names of the optional scripts that a generated form needs, between spaces."""
FILES = "data-webmcp-files"
"""JSON that says, for the path in the site of each data or table file, if the form publishes all of it."""
CONDITIONAL = "data-webmcp-conditional"
"""Marks a generated field that our own scripts show and hide."""
CONTROLS = "webmcp-controls"
"""The element around every part of a generated form that is not its answer."""
FINDINGS = "data-webmcp-findings"
"""JSON pairs of an audit rule and a message, for what only a block's text can show."""
RECORD = "data-webmcp-record"
"""The JSON of a block's `Record`, until injection moves that to a file and leaves its path."""
LINK = "data-webmcp-"
"""With a role after it, marks a form's hidden anchor: `target` for a handler's URL or a link's fixed
beginning, `rows` for a large table, `data` for large data, and `page` for the form's own page."""
ROWS_URL = "data:application/json;webmcp=rows;base64,"
"""The prefix of a data URL that holds an anchor's JSON, until injection moves the JSON to a file."""

SITE_TOOL_NAMES = ("search_docs", "read_page", "list_pages")

TOOL_NAME_PATTERN = "[A-Za-z0-9_.-]{1,128}"
TOOL_NAME_RULE = "use 1 to 128 ASCII letters, digits, '-', '_' and '.'"


def behavior_of(tool: Mapping[str, Any]) -> Behavior:
    """The traits of a spec's behavior, or of a tool's in the manifest. A site tool has none."""
    return BEHAVIORS.get(tool["behavior"], Behavior())


def needs_page(tool: Mapping[str, Any]) -> bool:
    """Whether only a browser can run a tool of the manifest, so that an MCP client cannot."""
    return not (tool["autosubmit"] and tool["behavior"] in IN_THE_CORE)


def is_tool_name(name: str) -> bool:
    """Whether the browser accepts `name` as a `toolname`."""
    return re.fullmatch(TOOL_NAME_PATTERN, name) is not None


_HIDING_STYLE = re.compile(r"(^|;)\s*(display\s*:\s*none|visibility\s*:\s*(hidden|collapse))", re.IGNORECASE)


def is_hidden(attributes: Mapping[str, str | None]) -> bool:
    """Whether an element's own attributes hide it. Beside other classes, `hidden` may be for phones alone."""
    by_style = _HIDING_STYLE.search(attributes.get("style") or "")
    return bool(by_style) or "hidden" in attributes or attributes.get("class") in ("hidden", "d-none")
