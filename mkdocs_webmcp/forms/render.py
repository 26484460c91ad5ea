"""From a block's text to its form, or to its problems."""

from xml.etree.ElementTree import Element

from mkdocs_webmcp.forms.block.block_problems import check_block
from mkdocs_webmcp.forms.block.reader import read_block
from mkdocs_webmcp.forms.block.slips import note_literal_templates
from mkdocs_webmcp.forms.diagnostics import Diagnostics
from mkdocs_webmcp.forms.markup.controls import FieldWriter
from mkdocs_webmcp.forms.markup.form import form_element
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.spec.behaviors import plan_behavior
from mkdocs_webmcp.forms.spec.behaviors.plan import Draft


def render_block(
    text: str, page: PageContext, writer: FieldWriter, diagnostics: Diagnostics
) -> Element | None:
    """None if `diagnostics` has been given a problem."""
    if block := read_block(text, diagnostics):
        plan = plan_behavior(Draft(block, page, diagnostics))
        if plan and plan.fields:
            block = block.model_copy(update={"fields": plan.fields})
        check_block(block, diagnostics, options_pending=plan is None and ("lookup",) in diagnostics.lines)
        note_literal_templates(block, diagnostics)
        if plan and not diagnostics.errors:
            return form_element(block, plan, writer, diagnostics.notes)
    return None
