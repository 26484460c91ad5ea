"""`fetch`: the form's action is called without leaving the page."""

from dataclasses import replace
from typing import Any

from mkdocs_webmcp.forms.block.attributes import as_html
from mkdocs_webmcp.forms.block.model import Block, Fetch
from mkdocs_webmcp.forms.diagnostics import InputError
from mkdocs_webmcp.forms.spec.behaviors import plain, requests
from mkdocs_webmcp.forms.spec.messages import compile_message
from mkdocs_webmcp.forms.spec.plan import Draft, Plan
from mkdocs_webmcp.forms.spec.templates.syntax import has_template


def plan(draft: Draft) -> Plan:
    block, fetch = draft.block, draft.block.fetch or Fetch()
    method, action = block.method or "post", block.action or ""
    encoding = "json" if fetch.body else fetch.encoding
    if not action or action.lower().startswith("mailto:"):
        raise InputError("'fetch' needs an endpoint; give its http(s) or relative URL as 'action'")
    if method == "dialog" or (method == "get" and encoding != "form"):
        raise InputError(f"'method: {method}' sends no body; remove it, or use 'method: post'")
    if encoding != fetch.encoding and "encoding" in fetch.model_fields_set:
        raise InputError("'body' is sent as JSON; remove 'encoding'")
    settings: dict[str, Any] = {"method": method, "encoding": encoding, "timeout": fetch.timeout}
    # Netlify answers a success with a web page. From other servers, a page is usually a CAPTCHA or a login.
    settings["answersInHtml"] = "data-netlify" in as_html(block.attributes) or any(
        field.name == "form-name" for field in block.fields
    )
    if fetch.success:
        settings["success"] = compile_message(draft, fetch.success, ("fetch", "success"))
    if _works_without_scripts(block, fetch):
        shows_reply = method == "get" or (encoding == "json" and not fetch.success)
        settings["isNative"] = True
        return replace(
            plain.plan(draft), settings=settings, method=method, own_script="api" if shows_reply else None
        )
    return _plan_api_call(draft, fetch, settings)


def _works_without_scripts(block: Block, fetch: Fetch) -> bool:
    """Whether the browser would send the same request with JavaScript off."""
    needs_more = fetch.headers or fetch.body or fetch.success_if or fetch.answer
    return not (
        needs_more
        or block.method in ("put", "patch", "delete")
        or has_template(block.action or "")
        or any(field.private for field in block.fields)
    )


def _plan_api_call(draft: Draft, fetch: Fetch, settings: dict[str, Any]) -> Plan:
    beginning, url, used = requests.compile_action(draft)
    scheme = beginning.rest.partition("/")[0].lower()
    if scheme.endswith(":") and scheme not in ("http:", "https:"):
        draft.diagnostics.add(("action",), "'fetch' needs an endpoint; give an http(s) or relative URL")
    headers = requests.compile_headers(draft, fetch)
    used |= {name for header in headers for name in header["fields"]}
    settings |= {
        "url": url,
        "headers": headers,
        "used": sorted(used),
        "emptyPairs": requests.empty_pairs_in(draft.block.action or ""),
        **requests.compile_readers(draft, fetch),
    }
    if fetch.body:
        settings["body"] = requests.compile_body(draft, fetch.body)
    return Plan(settings, links={"target": beginning}, own_script="api")
