"""The API calls that `write_request` writes: their entries in `specs.json`, and the tool's description."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import TYPE_CHECKING, Any

from mkdocs_webmcp import vocabulary
from mkdocs_webmcp.built.scan.tags import attribute
from mkdocs_webmcp.built.shared_files import final_path
from mkdocs_webmcp.built.site import resolve

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser

    from mkdocs_webmcp.built.scan.pages import Page
    from mkdocs_webmcp.built.scan.tools import ToolForm

WRITE_REQUEST = "write_request"
_LONGEST_SUMMARY = 120
_UNSENDABLE = "webmcp-unsendable"

Operation = dict[str, Any]
"""One of the `requests` in `specs.json`."""


def operations_in(page: Page) -> Iterator[tuple[Operation, str]]:
    """Each form that shows a `curl` command or operation that a page cannot send, and its heading's URL."""
    forms = [form for form in page.registered if _has_command(form)]
    anchors = _anchors_in(page) if forms else {}
    for form in forms:
        anchor = anchors.get(form.name)
        yield _operation_of(form, page), f"{page.url}#{anchor}" if anchor else page.url
    if _UNSENDABLE.encode() in page.data:
        yield from _unsendable_in(page)


def _has_command(form: ToolForm) -> bool:
    with suppress(ValueError, LookupError, TypeError, RecursionError):  # A hand-written spec may be anything.
        return bool(form.route and json.loads(attribute(form.tag, vocabulary.SPEC))["fetch"]["curl"])
    return False


def _document_of(page: Page) -> LexborHTMLParser:
    """The whole page, since the scan's excerpt has no headings."""
    from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

    return LexborHTMLParser(page.data, encoding=True, options=LexborDocumentOptions.WO_EVENTS)


def _anchors_in(page: Page) -> dict[str, str]:
    """By a form's name, the id of the last heading before it."""
    anchors: dict[str, str] = {}
    heading = ""
    for node in _document_of(page).css(f":is(h2, h3, h4, h5, h6)[id], form[{vocabulary.ROUTE}]"):
        if node.tag == "form":
            anchors.setdefault(node.attrs.sget(vocabulary.NAME), heading)
        else:
            heading = node.id or ""
    return anchors


def _operation_of(form: ToolForm, page: Page) -> Operation:
    from mkdocs_webmcp.built.text.tools import parameter_lines  # Other sites do not pay for importing it.

    spec, urls = attribute(form.tag, vocabulary.SPEC), dict(form.links)
    data = final_path(urls.pop("data", ""))
    if "action" in form.tag.attrs:
        urls["action"] = resolve(attribute(form.tag, "action"), page.base_url)
    return {
        "name": form.name,
        "route": form.route,
        "summary": _shortened(form.tool.get("title") or form.tool["description"]),
        "lang": page.lang,
        "spec": spec,
        "urls": urls,
        "data": data,
        "parameters": "\n".join(parameter_lines(form.tool["inputSchema"], spec)),
    }


def _unsendable_in(page: Page) -> Iterator[tuple[Operation, str]]:
    """These have a reason in place of a spec, so that an assistant is not told that the API lacks them."""
    for node in _document_of(page).css(f".webmcp-operation:has(> details > .{_UNSENDABLE})"):
        heading, route, summary, reason = map(
            node.css_first, ("[id]", "[id] code", ".webmcp-summary", f".{_UNSENDABLE} > .webmcp-reason")
        )
        if heading and route and reason:
            entry = {
                "name": heading.id,
                "route": route.text(),
                "summary": _shortened((summary or route).text()),
                "lang": page.lang,
                "reason": " ".join(reason.text().split()),
            }
            yield entry, f"{page.url}#{heading.id}"


def _shortened(summary: str) -> str:
    line = " ".join(summary.split())
    return line if len(line) <= _LONGEST_SUMMARY else f"{line[:_LONGEST_SUMMARY]}…"


def by_unique_name(operations: list[Operation]) -> dict[str, Operation]:
    """All that share a name are numbered, so that the name alone never picks the wrong API."""
    counts = Counter(one["name"] for one in operations)
    numbers = {name: count(1) for name in counts}

    def unique(name: str) -> str:
        numbered = (f"{name}-{number}" for number in numbers[name])
        return name if counts[name] == 1 else next(one for one in numbered if one not in counts)

    return {unique(one["name"]): one for one in operations}


def tool_for(operations: list[Operation], site: str, *, has_search: bool) -> dict[str, Any]:
    finding = "search_docs finds an operation." if has_search else "A few words give the nearest operations."
    return {
        "name": WRITE_REQUEST,
        "description": (
            f"Write the curl command for an operation of the API that {site} documents. It checks the "
            "arguments, puts each in its place, and sends nothing. Use it instead of writing a request by "
            f"hand. {finding} A refusal, or a call without arguments, lists the operation's parameters."
        ),
        "inputSchema": {
            "type": "object",
            "properties": {
                "operation": {
                    "type": "string",
                    "description": (
                        "The tool's name, or a method and a path with its placeholders, "
                        f'as in "{_sample_route(operations)}".'
                    ),
                },
                "arguments": {
                    "type": "object",
                    "description": (
                        "The values by name, side by side, whether they go in the path, the query, a header "
                        "or the body. Leave out the server, its credentials and files."
                    ),
                },
            },
            "required": ["operation"],
        },
    }


def _sample_route(operations: list[Operation]) -> str:
    routes = [str(one["route"]) for one in operations if not one.get("reason")]
    return min(routes, key=lambda route: ("{" not in route, len(route)))[:_LONGEST_SUMMARY]
