"""Checks that a block's keys agree with one another."""

from mkdocs_webmcp.forms.block.attributes import ON_CONTROL, ON_FORM, check_attributes
from mkdocs_webmcp.forms.block.field_problems import field_problems
from mkdocs_webmcp.forms.block.model import Block
from mkdocs_webmcp.forms.diagnostics import Diagnostics, quoted
from mkdocs_webmcp.vocabulary import RISKY_EFFECTS, TOOL_NAME_RULE, is_tool_name


def check_block(block: Block, diagnostics: Diagnostics, *, options_pending: bool) -> None:
    """`options_pending` says that a table which could not be read would have given fields their options."""
    if not is_tool_name(block.name):
        diagnostics.add(("name",), f"{quoted(block.name)} is not a tool name; {TOOL_NAME_RULE}")
    if block.autosubmit and block.effect in RISKY_EFFECTS:
        diagnostics.add(
            ("autosubmit",),
            f"a form whose effect is '{block.effect}' must wait for a person; remove 'autosubmit'",
        )
    check_attributes(block.attributes, ON_FORM, (), diagnostics)

    names = set()
    for index, field in enumerate(block.fields):
        path = ("fields", index)
        if field.name in names:
            diagnostics.add(
                (*path, "name"), f"the field {quoted(field.name)} is repeated; rename or remove one"
            )
        names.add(field.name)
        for key, message in field_problems(field):
            if not (options_pending and key == "options" and field.options is None):
                diagnostics.add((*path, key), message)
        if field.kind.several and field.options and len(field.options) == 1:
            diagnostics.add(
                (*path, "options"), "the browser reads a lone box as true or false; use 'type: checkbox'"
            )
        check_attributes(field.attributes, ON_CONTROL, path, diagnostics)
