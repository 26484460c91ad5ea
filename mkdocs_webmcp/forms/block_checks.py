"""Checks that a block's keys agree with one another."""

from mkdocs_webmcp.forms.attributes import ON_CONTROL, ON_FORM, check_attributes
from mkdocs_webmcp.forms.faults import Report, quoted
from mkdocs_webmcp.forms.field_checks import field_faults
from mkdocs_webmcp.forms.model import Block
from mkdocs_webmcp.vocabulary import RISKY_EFFECTS, TOOL_NAME_RULE, is_tool_name


def check_block(block: Block, report: Report, *, options_pending: bool) -> None:
    """`options_pending` says that a table which could not be read would have given fields their options."""
    if not is_tool_name(block.name):
        report.add(("name",), f"{quoted(block.name)} is not a tool name; {TOOL_NAME_RULE}")
    if block.autosubmit and block.effect in RISKY_EFFECTS:
        report.add(
            ("autosubmit",),
            f"a form whose effect is '{block.effect}' must wait for a person; remove 'autosubmit'",
        )
    check_attributes(block.attributes, ON_FORM, (), report)

    names = set()
    for index, field in enumerate(block.fields):
        path = ("fields", index)
        if field.name in names:
            report.add((*path, "name"), f"the field {quoted(field.name)} is repeated; rename or remove one")
        names.add(field.name)
        for key, message in field_faults(field):
            if not (options_pending and key == "options" and field.options is None):
                report.add((*path, key), message)
        if field.kind.several and field.options and len(field.options) == 1:
            report.add(
                (*path, "options"), "the browser reads a lone box as true or false; use 'type: checkbox'"
            )
        check_attributes(field.attributes, ON_CONTROL, path, report)
