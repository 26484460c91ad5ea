"""No behavior: an ordinary HTML submission."""

import re

from mkdocs_webmcp.forms.behaviors.plan import Draft, Plan, anchor, split_at_file
from mkdocs_webmcp.forms.elements import ACTION
from mkdocs_webmcp.forms.faults import FaultError, quoted
from mkdocs_webmcp.forms.slips import note_accidental_path


def plan(draft: Draft) -> Plan:
    action, page = draft.block.action or "", draft.page
    try:
        scheme = re.match(r"([^/?#:]*):", action)
        if scheme and scheme[1].lower() not in ("http", "https", "mailto"):
            raise FaultError(
                f"{quoted(action)} cannot receive a form; use an http(s), mailto or relative URL"
            )
        note_accidental_path("action", action, page, draft.report)
        file, rest = split_at_file(action, page)
        if file and page.action_url:
            file, rest = "", page.action_url(page.resolve(file)) + rest
        anchors = (anchor(ACTION, file, rest),) if action else ()
    except FaultError as error:
        draft.report.add(("action",), error.message)
        anchors = ()
    return Plan("plain", needs_scripts=False, anchors=anchors)
