"""No behavior: an ordinary HTML submission."""

import re

from mkdocs_webmcp.forms.behaviors.plan import ACTION, Draft, Plan, anchor, link_to_file
from mkdocs_webmcp.forms.faults import FaultError, quoted


def plan(draft: Draft) -> Plan:
    action = draft.block.action
    try:
        link = action and _checked_link(action, draft)
    except FaultError as error:
        draft.report.add(("action",), error.message)
        link = None
    anchors = (anchor(ACTION, link),) if link else ()
    return Plan("plain", needs_scripts=False, attributes={"action": action}, anchors=anchors)


def _checked_link(action: str, draft: Draft) -> str | None:
    scheme = re.match(r"([^/?#:]*):", action)
    if scheme and scheme[1].lower() not in ("http", "https", "mailto"):
        raise FaultError(f"{quoted(action)} cannot receive a form; use an http(s), mailto or relative URL")
    return link_to_file(action, draft.page)
