"""From a block's text to its form, or to its problems."""

from xml.etree.ElementTree import Element

from mkdocs_webmcp.forms.block.block_problems import check_block
from mkdocs_webmcp.forms.block.reader import read_block
from mkdocs_webmcp.forms.block.slips import note_literal_templates
from mkdocs_webmcp.forms.diagnostics import Diagnostics
from mkdocs_webmcp.forms.examples import arguments_of, check_nested_defaults, run_examples
from mkdocs_webmcp.forms.markup.controls import FieldWriter
from mkdocs_webmcp.forms.markup.form import form_element
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.spec.compile import compile_block
from mkdocs_webmcp.forms.spec.plan import BlockContext


def render_block(
    text: str, page: PageContext, writer: FieldWriter, diagnostics: Diagnostics
) -> Element | None:
    """Returns None if the block has errors, which are then in `diagnostics`."""
    if block := read_block(text, diagnostics):
        compiled = compile_block(BlockContext(block, page, diagnostics, render_inline=writer.inline.html))
        options_pending = compiled is None and ("lookup",) in diagnostics.lines
        check_block(compiled.block if compiled else block, diagnostics, options_pending=options_pending)
        note_literal_templates(block, diagnostics)
        if compiled and not diagnostics.errors:
            check_nested_defaults(compiled, page.language, diagnostics)
        if compiled and not diagnostics.errors:
            run_examples(compiled, page, diagnostics)
        if compiled and not diagnostics.errors:
            sound_first = sorted(block.examples, key=lambda example: bool(example.invalid))
            examples = [arguments_of(example, compiled.block) for example in sound_first]
            return form_element(compiled, writer, page.language, diagnostics, examples)
    return None
