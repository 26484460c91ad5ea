"""Compiles the templates of an API call: its URL, headers, body and answer."""

import re
from typing import Any
from urllib.parse import quote

from jinja2 import nodes

from mkdocs_webmcp.forms.block.model import Fetch, Field
from mkdocs_webmcp.forms.diagnostics import InputError, KeyPath, quoted
from mkdocs_webmcp.forms.spec.plan import BlockContext, Link
from mkdocs_webmcp.forms.spec.templates import syntax
from mkdocs_webmcp.forms.spec.templates.needs import as_check
from mkdocs_webmcp.forms.spec.templates.variables import Tree
from mkdocs_webmcp.forms.spec.urls import UrlCompiler, compile_url

_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_FORBIDDEN_HEADER = re.compile(
    r"(sec|proxy|access-control-request)-.*|accept-(charset|encoding)|connection|content-length|cookie2?|date|dnt"
    r"|expect|host|keep-alive|origin|referer|set-cookie|te|trailer|transfer-encoding|upgrade|via",
    re.IGNORECASE,
)
_SECRET_HEADER = re.compile(r"auth|token|secret|key|passw|credential", re.IGNORECASE)
REPLY = (Field(name="reply"), Field(name="status", type="integer"))


class _ActionCompiler(UrlCompiler):
    """Refuses an empty value in the path: `DELETE /kilns/{{ id }}` must not become `DELETE /kilns/`."""

    _in_path = True

    def printed(self, node: nodes.Node) -> Tree:
        tree = super().printed(node)
        if isinstance(tree, str):
            self._in_path &= "?" not in tree
            return tree
        variables = [one for one in _walk(node) if isinstance(one, nodes.Name) and self.knows(one.name)]
        if not self._in_path or not variables or self._has_query(node) or _has_fallback(node):
            return tree
        fields = [one for one in variables if one.name in self._by_variable]
        name = self._by_variable[fields[0].name].name if fields else variables[0].name
        # `request.js` refuses the call where it finds `{NAME}`. Any other brace is percent-encoded.
        tree = ["or", tree, f"{{{name}}}"]
        for field in reversed(fields):
            tree = ["if", ["defined", ["need", self.expression(field)]], tree]
        return tree


def _walk(node: nodes.Node) -> list[nodes.Node]:
    return [node, *node.find_all(nodes.Node)]


def _has_fallback(node: nodes.Node) -> bool:
    """Whether the author handles an empty value, with `if`, `and`, `or` or `default`."""
    return any(
        isinstance(one, nodes.If | nodes.CondExpr | nodes.And | nodes.Or)
        or (isinstance(one, nodes.Filter) and one.name == "default")
        for one in _walk(node)
    )


def empty_pairs_in(action: str) -> list[str]:
    """The parameters that the author wrote without a value, such as `flag=`. Those are sent as they are."""
    return [quote(name, safe="%[]@:/,") + "=" for name in re.findall(r"[?&]([^=&{}]*)=(?=[&#]|$)", action)]


def compile_action(context: BlockContext) -> tuple[Link, Tree, set[str]]:
    """The URL's fixed beginning, the template of its rest, and the fields that it uses."""
    compiler = context.compiler(_ActionCompiler, may_read_private=True)
    try:
        return *compile_url(context, "action", compiler), compiler.fields_used
    except InputError as error:
        context.diagnostics.add_within(("action",), error)
        return Link(""), None, set()


def compile_headers(context: BlockContext, fetch: Fetch) -> list[dict[str, Any]]:
    headers: list[dict[str, Any]] = []
    for name, source in fetch.headers.items():
        path = ("fetch", "headers", name)
        if problem := _header_problem(name, source, [one["name"] for one in headers]):
            context.diagnostics.add(path, problem)
        compiler = context.compiler(may_read_private=True)
        tree = context.template(source, path, compiler)
        fields = sorted(compiler.fields_used)
        # "Bearer {{ token }}" is left out while the token is empty.
        is_optional = bool(tree and fields) and not _has_fallback(syntax.parse(source))
        headers.append({"name": name, "value": tree, "fields": fields, "isOptional": is_optional})
        if _SECRET_HEADER.search(name) and not fields and not name.lower().startswith("idempotency"):
            message = (
                f"the header {quoted(name)} is published with the page; take its value from a 'private' field"
            )
            context.diagnostics.note(path, "literal-secret", message)
    return headers


def _header_problem(name: str, source: str, earlier: list[str]) -> str | None:
    if not _HEADER_NAME.fullmatch(name):
        return f"{quoted(name)} is not a valid header name; use letters, digits and '-'"
    if _FORBIDDEN_HEADER.fullmatch(name):
        return f"a browser does not let a page set {quoted(name)}; remove it"
    if name.lower() in map(str.lower, earlier):
        return f"the header {quoted(name)} is repeated; keep one"
    if not syntax.has_template(source) and not (source.isascii() and source.isprintable()):
        return f"the header {quoted(name)} has a line break or a non-ASCII character; remove it"
    return None


def compile_body(context: BlockContext, source: str) -> Tree:
    compiler = context.compiler(may_read_private=True)
    return ["|", "tojson", context.template(source, ("fetch", "body"), compiler, expression=True)]


def compile_readers(context: BlockContext, fetch: Fetch) -> dict[str, Tree]:
    """`success_if` and `answer`, which can read `reply` and `status` as well as the fields."""

    def over_reply(source: str, path: KeyPath, *, expression: bool) -> Tree:
        return context.template(source, path, context.compiler(more=REPLY), expression=expression)

    trees = {}
    if fetch.success_if:
        trees["successIf"] = as_check(over_reply(fetch.success_if, ("fetch", "success_if"), expression=True))
    if fetch.answer:
        trees["answer"] = over_reply(fetch.answer, ("fetch", "answer"), expression=False)
    return trees
