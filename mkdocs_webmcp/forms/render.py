"""From a block's text to its form, or to its problems."""

from dataclasses import dataclass, replace
from typing import Any
from xml.etree.ElementTree import Element

from mkdocs_webmcp.forms.block.block_problems import check_block
from mkdocs_webmcp.forms.block.model import Block
from mkdocs_webmcp.forms.block.reader import block_from, read_yaml
from mkdocs_webmcp.forms.block.slips import note_literal_templates
from mkdocs_webmcp.forms.diagnostics import Diagnostics, Note, Problem
from mkdocs_webmcp.forms.examples import arguments_of, check_nested_defaults, run_examples, usable_presets
from mkdocs_webmcp.forms.markup.controls import FieldWriter
from mkdocs_webmcp.forms.markup.elements import element
from mkdocs_webmcp.forms.markup.form import form_element
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.spec.compile import compile_block
from mkdocs_webmcp.forms.spec.plan import BlockContext, Compiled
from mkdocs_webmcp.record import API_TEXT
from mkdocs_webmcp.vocabulary import ROUTE


@dataclass(frozen=True)
class Rendered:
    element: Element
    """A form, or what holds those of a whole API."""
    forms: list[tuple[Element, Diagnostics]]
    """The form of each tool, with its lines and notes."""


def render_block(
    text: str, page: PageContext, writer: FieldWriter, diagnostics: Diagnostics
) -> Rendered | None:
    """Returns None if the block has errors, which are then in `diagnostics`."""
    if (data := read_yaml(text, diagnostics)) is None:
        return None
    if isinstance(data.get("openapi"), dict) and "operation" not in data["openapi"] and "schema" not in data:
        return _render_api(data, page, writer, diagnostics)
    if (keys := _expanded(data, page, diagnostics)) is None:
        return None
    compiled = _compile_and_check(block_from(keys, diagnostics), page, writer, diagnostics)
    if not compiled or diagnostics.errors:
        return None
    form = _form(compiled, page, writer, diagnostics)
    return Rendered(form, [(form, diagnostics)])


def _render_api(
    data: dict[str, Any], page: PageContext, writer: FieldWriter, diagnostics: Diagnostics
) -> Rendered | None:
    """Each operation is an ordinary block."""
    from mkdocs_webmcp.forms.markup.access import access_form
    from mkdocs_webmcp.forms.markup.operations import api_element, unsent_element
    from mkdocs_webmcp.forms.openapi.whole import Form, groups_of, prose_around

    groups = groups_of(data, page, diagnostics)
    entries = [entry for _, members in groups for entry in members]
    blocks = [(one.line, one.content) for one in entries if isinstance(one.content, Form)]
    compiled = {
        line: _compile_and_check(block_from(one.keys, one.diagnostics), page, writer, one.diagnostics)
        for line, one in blocks
    }
    _gather([(line.route, one.diagnostics) for line, one in blocks], diagnostics)
    if diagnostics.errors:
        return None
    forms: list[tuple[Compiled, Element]] = []
    contents, tools = {}, []
    # What belongs to no operation is recorded once, with the first tool, so that `diff` reads it too.
    around = {API_TEXT: text} if (text := prose_around(groups)) else {}
    for entry in entries:
        if not isinstance(entry.content, Form):
            contents[entry.line] = unsent_element(entry.content, page, writer.words)
        elif operation := compiled[entry.line]:
            if not forms:
                record = replace(operation.record, prose=operation.record.prose | around)
                operation = replace(operation, record=record)
            form = contents[entry.line] = _form(operation, page, writer, entry.content.diagnostics)
            forms.append((operation, form))
            tools.append((form, entry.content.diagnostics))
    drawn = [(section, [(one.line, contents[one.line]) for one in members]) for section, members in groups]
    return Rendered(api_element(drawn, access_form(forms, writer), page, writer.words), tools)


def _gather(operations: list[tuple[str, Diagnostics]], block: Diagnostics) -> None:
    """Moves the errors of each route to `block`. What the block's own text causes is left only once."""
    openapi_line = block.line_of(("openapi",))
    routes: dict[Problem, list[str]] = {}
    noted: set[Note] = set()
    for index, (route, own) in enumerate(operations):
        for problem in own.errors:
            routes.setdefault(problem, []).append(route)
        own.notes = [note for note in own.notes if note.line == openapi_line or note not in noted]
        own.notes += block.notes if index == 0 else []
        noted.update(own.notes)
    for problem, affected in routes.items():
        # A problem of the file has its place there. A key that suits only some operations needs the route.
        needs_route = problem.line != openapi_line and len(affected) < len(operations)
        block.errors.append(
            replace(problem, message=f"{affected[0]}: {problem.message}") if needs_route else problem
        )
    block.errors = list(dict.fromkeys(block.errors))


def _form(compiled: Compiled, page: PageContext, writer: FieldWriter, diagnostics: Diagnostics) -> Element:
    block = compiled.block
    valid_first = sorted(block.examples, key=lambda example: bool(example.invalid))
    examples = [arguments_of(example, block) for example in valid_first]
    form = form_element(compiled, writer, page.language, diagnostics, examples)
    form.attrib |= element("form", {ROUTE: block.route or None}).attrib
    if block.about or block.replies:
        # Only a form with such text pays for importing a second Markdown parser.
        from mkdocs_webmcp.forms.markup.about import about_element, replies_element

        if block.about:
            form.insert(len(form.findall("a")), about_element(block.about, page))
        if block.replies:
            form.append(replies_element(block.replies, page, writer.words["replies"]))
    return form


def _compile_and_check(
    block: Block, page: PageContext, writer: FieldWriter, diagnostics: Diagnostics
) -> Compiled | None:
    def compile_(block: Block) -> Compiled | None:
        return compile_block(BlockContext(block, page, diagnostics, render_inline=writer.inline.html))

    # An OpenAPI file's examples were not written for this form, so those that it refuses are just dropped.
    has_derived_presets = ("examples",) in diagnostics.origins
    notes = list(diagnostics.notes)
    compiled = compile_(block)
    if compiled and has_derived_presets and not diagnostics.errors:
        presets = usable_presets(compiled, page)
        if presets != block.examples:
            block, diagnostics.notes = block.model_copy(update={"examples": presets}), notes
            compiled = compile_(block)
    options_pending = compiled is None and ("lookup",) in diagnostics.lines
    check_block(compiled.block if compiled else block, diagnostics, options_pending=options_pending)
    note_literal_templates(block, diagnostics)
    if compiled and not diagnostics.errors:
        check_nested_defaults(compiled, page.language, diagnostics)
    if compiled and not diagnostics.errors and not has_derived_presets:
        run_examples(compiled, page, diagnostics)
    return compiled


def _expanded(data: dict[str, Any], page: PageContext, diagnostics: Diagnostics) -> dict[str, Any] | None:
    """Only a block with one of these keys pays for importing the reader of schemas."""
    if "openapi" in data and "schema" in data:
        diagnostics.add(("schema",), "a form comes from 'openapi' or from 'schema'; remove one of the two")
        return None
    if "openapi" in data:
        from mkdocs_webmcp.forms.openapi import convert as operation

        return operation.expanded(data, page, diagnostics)
    if "schema" in data:
        from mkdocs_webmcp.forms.config import convert as config

        return config.expanded(data, page, diagnostics)
    return data
