"""`link`: a template's text is a URL, whose beginning no visitor can change."""

from mkdocs_webmcp.forms.block.attributes import as_html
from mkdocs_webmcp.forms.spec.plan import BlockContext, Plan
from mkdocs_webmcp.forms.spec.requests.urls import UrlCompiler, compile_url


def plan(context: BlockContext) -> Plan:
    beginning, tree = compile_url(context, "link", context.compiler(UrlCompiler))
    window = as_html(context.block.attributes).get("target") or "_self"
    return Plan({"template": tree, "target": window}, effect="read-only", links={"target": beginning})
