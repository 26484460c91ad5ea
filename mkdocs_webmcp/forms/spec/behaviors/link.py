"""`link`: a template's text is a URL, whose beginning no visitor can change."""

from mkdocs_webmcp.forms.spec.plan import Draft, Plan
from mkdocs_webmcp.forms.spec.urls import UrlCompiler, compile_url


def plan(draft: Draft) -> Plan:
    beginning, tree = compile_url(draft, "link", draft.compiler(UrlCompiler))
    return Plan({"template": tree}, effect="read-only", links={"target": beginning})
