"""From a block's text to its form, or to its faults."""

from xml.etree.ElementTree import Element

from mkdocs_webmcp.forms.behaviors import plan_behavior
from mkdocs_webmcp.forms.behaviors.plan import Draft
from mkdocs_webmcp.forms.block_checks import check_block
from mkdocs_webmcp.forms.controls import FieldWriter
from mkdocs_webmcp.forms.faults import Report
from mkdocs_webmcp.forms.markup import form_element
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.reader import read_block
from mkdocs_webmcp.forms.slips import note_literal_templates


def render_block(text: str, page: PageContext, writer: FieldWriter, report: Report) -> Element | None:
    """None if `report` has been given a fault."""
    if block := read_block(text, report):
        plan = plan_behavior(Draft(block, page, report))
        if plan and plan.fields:
            block = block.model_copy(update={"fields": plan.fields})
        check_block(block, report, options_pending=plan is None and ("lookup",) in report.lines)
        note_literal_templates(block, report)
        if plan and not report.faults:
            return form_element(block, plan, writer, report.notes)
    return None
