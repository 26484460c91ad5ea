"""No behavior: an ordinary HTML submission."""

import re

from mkdocs_webmcp.forms.block.slips import note_accidental_path
from mkdocs_webmcp.forms.diagnostics import InputError, quoted
from mkdocs_webmcp.forms.markup.elements import ACTION
from mkdocs_webmcp.forms.spec.behaviors.plan import Draft, Plan, anchor, split_at_file


def plan(draft: Draft) -> Plan:
    action, page = draft.block.action or "", draft.page
    try:
        scheme = re.match(r"([^/?#:]*):", action)
        if scheme and scheme[1].lower() not in ("http", "https", "mailto"):
            raise InputError(
                f"{quoted(action)} cannot receive a form; use an http(s), mailto or relative URL"
            )
        note_accidental_path("action", action, page, draft.diagnostics)
        file, rest = split_at_file(action, page)
        if file and page.action_url:
            file, rest = "", page.action_url(page.resolve(file)) + rest
        anchors = (anchor(ACTION, file, rest),) if action else ()
    except InputError as error:
        draft.diagnostics.add(("action",), error.message)
        anchors = ()
    return Plan("plain", needs_scripts=False, anchors=anchors)
