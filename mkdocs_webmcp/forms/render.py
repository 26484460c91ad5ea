"""From a block's text to its form, or to its problems."""

from typing import Any
from xml.etree.ElementTree import Element

from mkdocs_webmcp.forms.block.block_problems import check_block
from mkdocs_webmcp.forms.block.model import Block
from mkdocs_webmcp.forms.block.reader import read_block
from mkdocs_webmcp.forms.block.slips import note_literal_templates
from mkdocs_webmcp.forms.diagnostics import Diagnostics
from mkdocs_webmcp.forms.examples import arguments_of, check_nested_defaults, run_examples, usable_presets
from mkdocs_webmcp.forms.markup.controls import FieldWriter
from mkdocs_webmcp.forms.markup.elements import element
from mkdocs_webmcp.forms.markup.form import form_element
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.spec.compile import compile_block
from mkdocs_webmcp.forms.spec.plan import BlockContext, Compiled
from mkdocs_webmcp.vocabulary import ROUTE


def render_block(
    text: str, page: PageContext, writer: FieldWriter, diagnostics: Diagnostics
) -> Element | None:
    """Returns None if the block has errors, which are then in `diagnostics`."""
    block = read_block(text, diagnostics, lambda data: _expanded(data, page, diagnostics))
    compiled = block and _compile_and_check(block, page, writer, diagnostics)
    if not compiled or diagnostics.errors:
        return None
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
