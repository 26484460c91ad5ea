"""Checks that a block's keys agree with one another."""

from collections.abc import Iterator
from itertools import takewhile

from mkdocs_webmcp.forms.block.attributes import ON_CONTROL, ON_FORM, check_attributes
from mkdocs_webmcp.forms.block.field_problems import field_problems
from mkdocs_webmcp.forms.block.model import Block, Example, Field
from mkdocs_webmcp.forms.block.paths import field_at, paths_of
from mkdocs_webmcp.forms.diagnostics import Diagnostics, KeyPath, quoted
from mkdocs_webmcp.vocabulary import CHANGING_METHODS, RISKY_EFFECTS, TOOL_NAME_RULE, is_tool_name
from mkdocs_webmcp.wording import suggestion

MAX_NESTING = 6

_NOT_PRIVATE = "a private field; remove 'private'"


def check_block(block: Block, diagnostics: Diagnostics, *, options_pending: bool) -> None:
    """`options_pending` says that a table which could not be read would have given fields their options."""
    if not is_tool_name(block.name):
        diagnostics.add(("name",), f"{quoted(block.name)} is not a tool name; {TOOL_NAME_RULE}")
    if block.autosubmit and block.effect in RISKY_EFFECTS:
        diagnostics.add(
            ("autosubmit",),
            f"a form whose effect is '{block.effect}' must wait for a person; remove 'autosubmit'",
        )
    if block.method in CHANGING_METHODS and not (block.fetch or diagnostics.unread):
        diagnostics.add(("method",), f"an HTML form cannot send {block.method.upper()}; add 'fetch: true'")
    check_attributes(block.attributes, ON_FORM, (), diagnostics)

    if block.share and block.effect in RISKY_EFFECTS:
        diagnostics.note(
            ("share",),
            "likely-slip",
            f"a stranger's link could fill in this '{block.effect}' form; remove 'share'",
        )
    for index, example in enumerate(block.examples):
        _check_example(example, block, ("examples", index), diagnostics)

    for path, field in _checked(block.fields, (), diagnostics, options_pending):
        _check_privacy(field, block, path, diagnostics)
        _check_reset(field, block, path, diagnostics)


def _checked(
    fields: list[Field], path: KeyPath, diagnostics: Diagnostics, options_pending: bool
) -> Iterator[tuple[KeyPath, Field]]:
    """Checks the fields of a block or of an object, and yields each with its place."""
    names = set()
    for index, field in enumerate(fields):
        place = (*path, "fields", index)
        if field.name in names:
            diagnostics.add(
                (*place, "name"), f"the field {quoted(field.name)} is repeated; rename or remove one"
            )
        names.add(field.name)
        _check_field(field, place, diagnostics, options_pending)
        yield place, field


def _check_field(field: Field, path: KeyPath, diagnostics: Diagnostics, options_pending: bool) -> None:
    for key, message in field_problems(field):
        if not ((options_pending or field.options_from) and key == "options" and field.options is None):
            diagnostics.add((*path, key), message)
    if field.is_group_of_boxes and field.options and len(field.options) == 1:
        diagnostics.add(
            (*path, "options"), "the browser reads a lone box as true or false; use 'type: checkbox'"
        )
    check_attributes(field.attributes, ON_CONTROL, path, diagnostics)
    if field.members and sum(key in ("fields", "of") for key in path) > MAX_NESTING:
        diagnostics.add(path, f"lists and objects nest at most {MAX_NESTING} deep; use 'type: json' here")
    elif field.members and field.of:
        _check_field(field.of, (*path, "of"), diagnostics, options_pending=False)
        _check_member(field.of, (*path, "of"), diagnostics)
    elif field.members:
        for place, member in _checked(field.members, path, diagnostics, options_pending=False):
            _check_member(member, place, diagnostics)


def _check_member(field: Field, path: KeyPath, diagnostics: Diagnostics) -> None:
    if field.private:
        what = "a file" if field.kind == "file" else "a private field"
        diagnostics.add(path, f"agents pass a list or an object whole, so it cannot hold {what}; move it out")
    not_for_items = ("show_if", "default_from") if path[-1] == "of" else ()
    for key in ("group", "submits", "reset_on", *not_for_items):
        if getattr(field, key):
            diagnostics.add(
                (*path, key), f"'{key}' has no use here; remove it, or move it to the outer field"
            )
    if field.sets_others:
        diagnostics.add(
            (*path, "options"), "an option within a list or an object cannot have 'sets'; remove it"
        )
    if path[-1] == "of" and field.control == "hidden":
        diagnostics.add((*path, "type"), "nobody could fill in a hidden row; choose another type")


def _check_privacy(field: Field, block: Block, path: KeyPath, diagnostics: Diagnostics) -> None:
    if field.private and not (block.fetch or block.handler or diagnostics.unread):
        key, fix = ("type", "a file; add one") if field.kind == "file" else ("private", _NOT_PRIVATE)
        diagnostics.add((*path, key), f"only 'fetch' and 'handler' can use {fix}")
    if (
        field.private
        and (field.default or field.default_from)
        and field.kind != "file"
        and field is not block.server
    ):
        diagnostics.add(
            (*path, "private"), "a default is published with the page; remove it from a private field"
        )


def _check_reset(field: Field, block: Block, path: KeyPath, diagnostics: Diagnostics) -> None:
    if not field.reset_on or "fields" in diagnostics.unread:
        return
    if field.private:
        diagnostics.add((*path, "reset_on"), "a private field has no default to return to; remove 'reset_on'")
    above = takewhile(lambda other: other is not field, block.fields)
    names = [other.name for other in above if other.control != "hidden" and not other.private]
    for name in field.reset_on:
        if name not in names:
            fix = suggestion(name, names) if names else "remove it"
            message = f"{quoted(name)} is not a field above this one, or is hidden or private; {fix}"
            diagnostics.add((*path, "reset_on"), message)


def _check_example(example: Example, block: Block, path: KeyPath, diagnostics: Diagnostics) -> None:
    fields = [field for field in block.fields if field.control != "hidden" and not field.private]
    names = [field.name for field in fields]
    unknown = {(*path, "args", name): name for name in example.args if name not in names}
    # A file may be refused at any path, also at a key that has no field.
    if example.invalid and not block.settings and not field_at(example.invalid, fields):
        unknown[*path, "invalid"] = example.invalid
    for place, name in unknown.items() if "fields" not in diagnostics.unread else ():
        fix = suggestion(name, paths_of(fields)) if names else "add it to 'fields'"
        diagnostics.add(place, f"{quoted(name)} is not a field; {fix}")
    for name in (name for name, value in example.args.items() if value is None):
        diagnostics.add((*path, "args", name), f"{quoted(name)} has no value; give it one, or remove it")
    if example.invalid and (example.label or example.equals is not None):
        diagnostics.add(
            (*path, "invalid"), "an example that is refused has no answer; remove 'label' and 'equals'"
        )
