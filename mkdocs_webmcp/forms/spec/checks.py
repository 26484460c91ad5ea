"""`checks`: rules across fields, which any behavior may have."""

from typing import Any

from mkdocs_webmcp.forms.diagnostics import InputError, quoted
from mkdocs_webmcp.forms.spec.messages import compile_message
from mkdocs_webmcp.forms.spec.plan import Draft
from mkdocs_webmcp.forms.spec.templates.needs import as_check
from mkdocs_webmcp.wording import suggestion


def compile_checks(draft: Draft) -> list[dict[str, Any]]:
    names = [field.name for field in draft.block.fields]
    rules = []
    for index, check in enumerate(draft.block.checks):
        if check.field not in names:
            fix = suggestion(check.field, names) if names else "add it to 'fields'"
            draft.diagnostics.add(("checks", index, "field"), f"{quoted(check.field)} is not a field; {fix}")
        compiler = draft.compiler()
        try:
            tree = compiler.compile(check.condition, expression=True)
        except InputError as error:
            draft.diagnostics.add_within(("checks", index, "if"), error)
        else:
            compiler.report_notes(("checks", index, "if"), draft.diagnostics)
            message = compile_message(draft, check.message, ("checks", index, "message"))
            rules.append({"if": as_check(tree), "field": check.field, "message": message})
    return rules
