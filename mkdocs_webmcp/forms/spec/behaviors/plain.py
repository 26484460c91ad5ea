"""No behavior: an ordinary HTML submission."""

import re

from mkdocs_webmcp.forms.block.slips import note_accidental_path
from mkdocs_webmcp.forms.diagnostics import InputError, quoted
from mkdocs_webmcp.forms.spec.plan import BlockContext, Link, Plan, split_at_file


def plan(context: BlockContext) -> Plan:
    action, page = context.block.action or "", context.page
    try:
        scheme = re.match(r"([^/?#:]*):", action)
        if scheme and scheme[1].lower() not in ("http", "https", "mailto"):
            raise InputError(
                f"{quoted(action)} cannot receive a form; use an http(s), mailto or relative URL"
            )
        note_accidental_path("action", action, page, context.diagnostics)
        file, rest = split_at_file(action, page)
        if file and page.action_url:
            file, rest = "", page.action_url(page.resolve(file)) + rest
        links = {"action": Link(file, rest)} if action else {}
    except InputError as error:
        context.diagnostics.add(("action",), error.message)
        links = {}
    method = context.block.method
    has_rows = any(field.is_nested for field in context.block.fields)
    return Plan({"method": method} if method else {}, method=method, needs_scripts=has_rows, links=links)
