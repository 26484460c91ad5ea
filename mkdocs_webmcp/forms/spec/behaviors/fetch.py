"""`fetch`: the form's action is called without leaving the page."""

from dataclasses import replace
from typing import Any

from mkdocs_webmcp.forms.block.attributes import as_html
from mkdocs_webmcp.forms.block.model import Block, Fetch
from mkdocs_webmcp.forms.diagnostics import InputError
from mkdocs_webmcp.forms.spec.behaviors import plain, requests
from mkdocs_webmcp.forms.spec.messages import compile_message
from mkdocs_webmcp.forms.spec.plan import BlockContext, Plan
from mkdocs_webmcp.forms.spec.templates.syntax import has_template


def plan(context: BlockContext) -> Plan:
    block, fetch = context.block, context.block.fetch or Fetch()
    method, action = block.method or "post", block.action or ""
    encoding = _encoding_of(block, fetch)
    if not action or action.lower().startswith("mailto:"):
        raise InputError("'fetch' needs an endpoint; give its http(s) or relative URL as 'action'")
    if method == "dialog" or (method == "get" and encoding != "form"):
        raise InputError(f"'method: {method}' sends no body; remove it, or use 'method: post'")
    settings: dict[str, Any] = {"method": method, "encoding": encoding, "timeout": fetch.timeout}
    # Netlify answers a success with a web page. From other servers, a page is usually a CAPTCHA or a login.
    settings["answersInHtml"] = "data-netlify" in as_html(block.attributes) or any(
        field.name == "form-name" for field in block.fields
    )
    if fetch.success:
        settings["success"] = compile_message(context, fetch.success, ("fetch", "success"))
    if _works_without_scripts(block, fetch):
        settings["isNative"] = True
        return replace(plain.plan(context), settings=settings, method=method)
    return _plan_api_call(context, fetch, settings)


def _encoding_of(block: Block, fetch: Fetch) -> str:
    stated = fetch.encoding if "encoding" in fetch.model_fields_set else None
    if any(field.kind == "file" for field in block.fields):
        if fetch.body or stated not in (None, "multipart"):
            raise InputError("a file is sent as multipart; remove 'body' and 'encoding'")
        return "multipart"
    if fetch.body and stated not in (None, "json"):
        raise InputError("'body' is sent as JSON; remove 'encoding'")
    return "json" if fetch.body else fetch.encoding


def _works_without_scripts(block: Block, fetch: Fetch) -> bool:
    """Whether the browser would send the same request with JavaScript off."""
    needs_more = fetch.headers or fetch.body or fetch.success_if or fetch.answer
    return not (
        needs_more
        or block.method in ("put", "patch", "delete")
        or has_template(block.action or "")
        or any(field.private or field.is_nested for field in block.fields)
    )


def _plan_api_call(context: BlockContext, fetch: Fetch, settings: dict[str, Any]) -> Plan:
    beginning, url, used = requests.compile_action(context)
    scheme = beginning.rest.partition("/")[0].lower()
    if scheme.endswith(":") and scheme not in ("http:", "https:"):
        context.diagnostics.add(("action",), "'fetch' needs an endpoint; give an http(s) or relative URL")
    headers = requests.compile_headers(context, fetch)
    used |= {name for header in headers for name in header["fields"]}
    settings |= {
        "url": url,
        "headers": headers,
        "used": sorted(used),
        "emptyPairs": requests.empty_pairs_in(context.block.action or ""),
        **requests.compile_readers(context, fetch),
    }
    if fetch.body:
        settings["body"] = requests.compile_body(context, fetch.body)
    return Plan(settings, links={"target": beginning})
