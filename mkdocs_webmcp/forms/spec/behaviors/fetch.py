"""`fetch`: the form's action is called without leaving the page. Without scripts it still posts."""

from dataclasses import replace

from mkdocs_webmcp.forms.block.attributes import as_html
from mkdocs_webmcp.forms.block.model import Fetch
from mkdocs_webmcp.forms.diagnostics import InputError
from mkdocs_webmcp.forms.spec.behaviors import plain
from mkdocs_webmcp.forms.spec.messages import compile_message
from mkdocs_webmcp.forms.spec.plan import Draft, Plan


def plan(draft: Draft) -> Plan:
    block, fetch = draft.block, draft.block.fetch or Fetch()
    method = block.method or "post"
    if not block.action or block.action.lower().startswith("mailto:"):
        raise InputError("'fetch' needs an endpoint; give its http(s) or relative URL as 'action'")
    if method == "dialog" or (method == "get" and fetch.encoding != "form"):
        raise InputError(f"'method: {method}' sends no body; remove it, or use 'method: post'")
    # Netlify's only answer is a page. From anyone else a page is a CAPTCHA or a login.
    is_netlify = "data-netlify" in as_html(block.attributes) or any(
        one.name == "form-name" for one in block.fields
    )
    settings = {"method": method, **fetch.model_dump(exclude_none=True), "answersInHtml": is_netlify}
    if fetch.success:
        settings["success"] = compile_message(draft, fetch.success, ("fetch", "success"))
    return replace(plain.plan(draft), settings=settings, method=method)
