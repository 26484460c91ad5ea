"""`checks`: rules across the fields of a block, of an object or of a row."""

from typing import Any

from mkdocs_webmcp.forms.block.model import Check, Field
from mkdocs_webmcp.forms.block.paths import field_at, paths_of
from mkdocs_webmcp.forms.diagnostics import KeyPath, quoted
from mkdocs_webmcp.forms.spec.messages import compile_message
from mkdocs_webmcp.forms.spec.plan import BlockContext
from mkdocs_webmcp.wording import suggestion


def compile_checks(
    context: BlockContext, checks: list[Check], fields: list[Field], path: KeyPath = ()
) -> list[dict[str, Any]]:
    """`fields` are those at which a message may be shown."""
    rules = []
    for index, check in enumerate(checks):
        place = (*path, "checks", index)
        if not field_at(check.field, fields):
            message = f"{quoted(check.field)} is not a field; {_fix(check.field, fields)}"
            context.diagnostics.add((*place, "field"), message)
        condition = context.condition(check.condition, (*place, "if"))
        message = compile_message(context, check.message, (*place, "message"))
        rules.append({**condition, "field": check.field, "message": message})
    return rules


def _fix(path: str, fields: list[Field]) -> str:
    for field in fields:
        if field.kind == "list" and path.startswith((f"{field.name}.", f"{field.name}[]")):
            return f"to check each row, put the check under 'checks' of the field '{field.name}'"
    return suggestion(path, paths_of(fields)) if fields else "add it to 'fields'"
