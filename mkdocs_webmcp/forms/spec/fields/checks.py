"""`checks`: rules across the fields of a block, of an object or of a row."""

from typing import Any

from mkdocs_webmcp.forms.block.model import Check, Field
from mkdocs_webmcp.forms.block.paths import field_at, paths_of
from mkdocs_webmcp.forms.diagnostics import InputError, KeyPath, quoted
from mkdocs_webmcp.forms.spec.plan import BlockContext
from mkdocs_webmcp.forms.spec.templates.syntax import has_template
from mkdocs_webmcp.forms.spec.templates.variables import Tree
from mkdocs_webmcp.wording import suggestion

# Messages that may be templates: a check's `message`, and `fetch.success`.


def compile_message(context: BlockContext, text: str, path: KeyPath) -> Tree:
    """Text that is not a valid template is shown as it stands."""
    if not has_template(text):
        return text
    compiler = context.compiler()
    try:
        tree = compiler.compile(text)
    except InputError as error:
        context.compilers.remove(compiler)
        message = f"'{path[-1]}' is shown as it stands, since {error.message}"
        context.diagnostics.note(path, "likely-slip", message, error.line)
        return text
    compiler.report_notes(path, context.diagnostics)
    return tree


# `checks`: rules across the fields of a block, of an object or of a row.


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
