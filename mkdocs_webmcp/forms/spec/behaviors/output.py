"""`output`: a template's text is the answer."""

from mkdocs_webmcp.forms.spec.plan import Draft, Plan


def plan(draft: Draft) -> Plan:
    compiler = draft.compiler()
    tree = compiler.compile(draft.block.output or "")
    compiler.report_notes(("output",), draft.diagnostics)
    return Plan({"template": tree}, effect="read-only", answers_in_page=True)
