"""No behavior: an ordinary HTML submission."""

import re

from mkdocs_webmcp.forms.block.slips import note_accidental_path
from mkdocs_webmcp.forms.diagnostics import InputError, quoted
from mkdocs_webmcp.forms.spec.plan import Draft, Link, Plan, split_at_file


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
        links = {"action": Link(file, rest)} if action else {}
    except InputError as error:
        draft.diagnostics.add(("action",), error.message)
        links = {}
    return Plan(method=draft.block.method, needs_scripts=False, links=links)
