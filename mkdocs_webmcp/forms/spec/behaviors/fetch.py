"""`fetch`: the form's action is called without leaving the page."""

from dataclasses import replace
from typing import Any

from mkdocs_webmcp.forms.block.attributes import as_html
from mkdocs_webmcp.forms.block.model import Block, Fetch, Field
from mkdocs_webmcp.forms.diagnostics import InputError, quoted
from mkdocs_webmcp.forms.spec.behaviors import plain
from mkdocs_webmcp.forms.spec.fields.checks import compile_message
from mkdocs_webmcp.forms.spec.plan import BlockContext, Plan
from mkdocs_webmcp.forms.spec.requests import sending
from mkdocs_webmcp.forms.spec.requests.compiler import (
    compile_action,
    compile_body,
    compile_headers,
    compile_readers,
    empty_pairs_in,
    header_of,
)
from mkdocs_webmcp.forms.spec.templates.syntax import has_template
from mkdocs_webmcp.forms.spec.templates.variables import SETTINGS, variable_name
from mkdocs_webmcp.wording import suggestion

_STREAM_SECONDS = 10
"""How long a stream is read in a form that states no `timeout`."""


def plan(context: BlockContext) -> Plan:
    block, fetch = context.block, context.block.fetch or Fetch()
    method, action = block.method or "post", block.action or ""
    encoding = _encoding_of(block, fetch)
    if not action or action.lower().startswith("mailto:"):
        raise InputError("'fetch' needs an endpoint; give its http(s) or relative URL as 'action'")
    if method == "dialog" or (method in ("get", "head") and encoding != "form"):
        raise InputError(f"'method: {method}' sends no body; remove it, or use 'method: post'")
    settings: dict[str, Any] = {"method": method, "encoding": encoding, "timeout": fetch.timeout}
    if "timeout" not in fetch.model_fields_set:
        settings["streamTimeout"] = _STREAM_SECONDS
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


def _named_by_body(block: Block, fetch: Fetch) -> Field | None:
    if block.settings and fetch.body == SETTINGS:
        return None
    return next(
        (field for field in block.fields if fetch.body in (variable_name(field.name), field.name)), None
    )


def _is_described(block: Block, fetch: Fetch) -> bool:
    """Whether the block uses `send`, `curl` or the like. OpenAPI's rules then apply to its body."""
    has_other_body = bool(fetch.body) and "encoding" in fetch.model_fields_set and fetch.encoding != "json"
    return fetch.curl or has_other_body or sending.uses_send(block)


def _encoding_of(block: Block, fetch: Fetch) -> str:
    stated = fetch.encoding if "encoding" in fetch.model_fields_set else None
    named = _named_by_body(block, fetch)
    files = [field for field in block.fields if field.kind == "file"]
    if stated == "raw":
        if not fetch.body:
            raise InputError("'encoding: raw' sends 'body' as it is; name a field there")
        if any(file is not named or file.multiple for file in files):
            raise InputError("a raw body is one file; name it in 'body', or use 'encoding: multipart'")
        return stated
    if stated in ("form", "multipart") and named and named.kind in ("object", "json"):
        if files and stated == "form":
            raise InputError("a file is sent as multipart; use 'encoding: multipart'")
        return stated
    if files:
        if fetch.body or stated not in (None, "multipart"):
            raise InputError(
                "a file is sent as multipart; remove 'body' and 'encoding', or use 'encoding: raw'"
            )
        return "multipart"
    if fetch.body and stated not in (None, "json"):
        raise InputError("'body' is sent as JSON; remove 'encoding'")
    return "json" if fetch.body else fetch.encoding


def _works_without_scripts(block: Block, fetch: Fetch) -> bool:
    """Whether the browser would send the same request with JavaScript off."""
    needs_more = fetch.headers or fetch.body or fetch.success_if or fetch.answer or fetch.basic
    return not (
        needs_more
        or _is_described(block, fetch)
        or block.method not in (None, "get", "post")
        or has_template(block.action or "")
        or any(field.private or field.is_nested for field in block.fields)
    )


def _plan_api_call(context: BlockContext, fetch: Fetch, settings: dict[str, Any]) -> Plan:
    block = context.block
    action = compile_action(context)
    scheme = action.beginning.rest.partition("/")[0].lower() if action.beginning else ""
    if scheme.endswith(":") and scheme not in ("http:", "https:"):
        context.diagnostics.add(("action",), "'fetch' needs an endpoint; give an http(s) or relative URL")
    headers = compile_headers(context, fetch)
    basic = _basic(context, fetch)
    used = action.used | {name for header in headers for name in header["fields"]} | set(basic)
    is_described, named = _is_described(block, fetch), _named_by_body(block, fetch)
    # Otherwise the name is an expression like any other, which gives null for an empty field.
    whole = named if named and (is_described or named.traits.is_beyond_html) else None
    layout = sending.Layout(
        settings["method"], settings["encoding"], bool(fetch.body), whole, action.in_path, used
    )
    if action.tree:
        sending.check_sending(block, layout, context.diagnostics)
    places = {field.name: place for field in block.fields if (place := layout.place_of(field))}
    in_headers = [field for field in block.fields if places.get(field.name) == "header"]
    optional = {
        "server": block.server and block.server.name,
        "api": block.api,
        "basic": basic,
        "curl": fetch.curl,
        "isDescribed": is_described,
        "whole": whole and whole.name,
        "body": fetch.body and not whole and compile_body(context, fetch.body, settings["encoding"]),
    }
    settings |= {
        "url": action.tree,
        "headers": headers + [header_of(field, sending.wire_name(field)) for field in in_headers],
        "used": sorted(used),
        "emptyPairs": empty_pairs_in(block.action or ""),
        **compile_readers(context, fetch),
        **{key: value for key, value in optional.items() if value},
    }
    return Plan(settings, links={"target": action.beginning} if action.beginning else {}, places=places)


def _basic(context: BlockContext, fetch: Fetch) -> list[str]:
    """The names of the fields for the user and the password."""
    if not fetch.basic:
        return []
    block = context.block
    private = [
        one.name for one in block.fields if one.private and one.kind != "file" and one is not block.server
    ]
    for key, name in fetch.basic:
        if name not in private:
            is_field = any(field.name == name for field in block.fields)
            fix = suggestion(name, private) if private and not is_field else "give it 'private: true'"
            context.diagnostics.add(
                ("fetch", "basic", key), f"{quoted(name)} is not a private text field; {fix}"
            )
    return [fetch.basic.user, fetch.basic.password]
