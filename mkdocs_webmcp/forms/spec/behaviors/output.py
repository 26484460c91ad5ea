"""`output`: a template's text is the answer."""

from mkdocs_webmcp.forms.spec.behaviors.plan import Draft, Plan
from mkdocs_webmcp.forms.spec.templates.compiler import Compiler


def plan(draft: Draft) -> Plan:
    compiler = Compiler(draft.block.fields, draft.page)
    tree = compiler.compile(draft.block.output or "")
    compiler.report_notes(("output",), draft.diagnostics)
    return Plan("output", {"template": tree}, effect="read-only", live=True, compiler=compiler)
