"""Compiles the templates of an API call: its URL, headers, body and answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from jinja2 import nodes

from mkdocs_webmcp.forms.block.model import Block, Fetch, Field
from mkdocs_webmcp.forms.diagnostics import InputError, KeyPath, quoted
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.spec.plan import BlockContext, Link
from mkdocs_webmcp.forms.spec.requests.urls import UrlCompiler, compile_url
from mkdocs_webmcp.forms.spec.templates import syntax
from mkdocs_webmcp.forms.spec.templates.variables import Tree, as_check, variable_name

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

    def __init__(self, fields: Sequence[Field], page: PageContext) -> None:
        super().__init__(fields, page)
        self._in_path = True
        self.bare_in_path: set[str] = set()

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
        if fields and fields[0] is node and node.name not in self._locals:
            self.bare_in_path.add(name)
            send = self._by_variable[node.name].send
            if send and send.place in (None, "path"):
                tree = _as_written(name)
        # `request.js` refuses the call where it finds `{NAME}`. Any other brace is percent-encoded.
        tree = ["or", tree, f"{{{name}}}"]
        for field in reversed(fields):
            tree = ["if", ["defined", ["need", self.expression(field)]], tree]
        return tree


@dataclass(frozen=True)
class Action:
    beginning: Link | None
    """The URL's fixed beginning. With a server field it is only the first choice, if there is one."""
    tree: Tree
    """What follows the fixed beginning, or the server."""
    used: set[str]
    in_path: set[str]


def _as_written(name: str) -> Tree:
    """Reads the variable in which `request.js` puts a field's value, serialized as its `send` says."""
    return ["var", f"sent {name}"]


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


def compile_action(context: BlockContext) -> Action:
    compiler = context.compiler(_ActionCompiler, may_read_private=True)
    assert isinstance(compiler, _ActionCompiler)
    field = context.block.server
    try:
        if not field:
            refuse_other_beginnings(context.block)
            return Action(
                *compile_url(context, "action", compiler), compiler.fields_used, compiler.bare_in_path
            )
        check_server(context, field)
        tree = compiler.compile(after_server(context.block))
    except InputError as error:
        context.diagnostics.add_within(("action",), error)
        return Action(Link(""), None, set(), set())
    compiler.report_notes(("action",), context.diagnostics)
    first, path = first_server(field), next((part for part in tree[1:2] if isinstance(part, str)), "")
    beginning = Link("", first + path) if first else None
    return Action(beginning, tree, {field.name, *compiler.fields_used}, compiler.bare_in_path)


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


def header_of(field: Field, name: str) -> dict[str, Any]:
    return {"name": name, "value": _as_written(field.name), "fields": [field.name], "isOptional": True}


def header_name_problem(name: str) -> str | None:
    if not _HEADER_NAME.fullmatch(name):
        return f"{quoted(name)} is not a valid header name; use letters, digits and '-'"
    if _FORBIDDEN_HEADER.fullmatch(name):
        return f"a browser does not let a page set {quoted(name)}; remove it"
    return None


def _header_problem(name: str, source: str, earlier: list[str]) -> str | None:
    if problem := header_name_problem(name):
        return problem
    if name.lower() in map(str.lower, earlier):
        return f"the header {quoted(name)} is repeated; keep one"
    if not syntax.has_template(source) and not (source.isascii() and source.isprintable()):
        return f"the header {quoted(name)} has a line break or a non-ASCII character; remove it"
    return None


def compile_body(context: BlockContext, source: str, encoding: str) -> Tree:
    compiler = context.compiler(may_read_private=True)
    tree = context.template(source, ("fetch", "body"), compiler, expression=True)
    return ["~", tree] if encoding == "raw" else ["|", "tojson", tree]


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


# An `action` that begins with the private field in which the person chooses the server.

# `assets/core/requests/request.js` has the same pattern.
_SERVER = re.compile(r"https?://[^/?#@\\\s]+(/[^?#\\\s]*)?", re.IGNORECASE)
_FIRST_NAME = re.compile(r"\{\{-?\s*(\w+)")


def after_server(block: Block) -> str:
    """The part of `action` after the server. It must start with / or ?, so no value can extend the host."""
    rest = (block.action or "").partition("}}")[2]
    if rest[:1] not in ("", "/", "?"):
        raise InputError(
            "what follows the server could change its host; go on with / or ?, as in {{ server }}/kilns"
        )
    return rest


def refuse_other_beginnings(block: Block) -> None:
    """Refuses an `action` that starts with any field but a server field, since it would choose the host."""
    first = _FIRST_NAME.match(block.action or "")
    for field in block.fields:
        if first and variable_name(field.name) == first[1]:
            fix = f"write just {{{{ {first[1]} }}}}" if field.private else "make the field 'private'"
            raise InputError(
                "the link's scheme and host must be your own text, or the person's choice; "
                f"start with them and a /, or {fix}"
            )


def check_server(context: BlockContext, field: Field) -> None:
    path: KeyPath = ("fields", context.block.fields.index(field))
    add = context.diagnostics.add
    if field.takes_several or not (field.options or field.type_name == "url"):
        add(path, f"{quoted(field.name)} is the server; give it URLs as 'options', or 'type: url'")
        return
    for key in ("options_from", "default_from", "show_if", "send"):
        if getattr(field, key):
            add((*path, key), f"only the person chooses the server; remove '{key}'")
    if any(option.condition for option in field.options or ()):
        add((*path, "options"), "only the person chooses the server; remove each option's 'if'")
    key = "options" if field.options else "default"
    for url in [option.value for option in field.options] if field.options else field.default:
        if not _SERVER.fullmatch(url) or "{" in url:
            fix = "write an http(s) URL without a user, a query or a template"
            add((*path, key), f"{quoted(url)} is not a server's address; {fix}")


def first_server(field: Field) -> str:
    """The server that the form starts with or else offers first. Empty if the person has to name one."""
    return next(iter([*field.default, *(option.value for option in field.options or ())]), "").rstrip("/")
