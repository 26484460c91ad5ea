"""What a `fetch` has beyond a posted form: templates in its URL, headers, body and answer."""

import re
from typing import Any

from jinja2 import nodes

from mkdocs_webmcp.forms.block.model import Fetch, Field
from mkdocs_webmcp.forms.diagnostics import InputError, KeyPath, quoted
from mkdocs_webmcp.forms.spec.plan import Draft, Link
from mkdocs_webmcp.forms.spec.templates.compiler import Compiler
from mkdocs_webmcp.forms.spec.templates.needs import as_check
from mkdocs_webmcp.forms.spec.templates.variables import Tree
from mkdocs_webmcp.forms.spec.urls import UrlCompiler, compile_url

_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_THE_BROWSERS_OWN = re.compile(
    r"(sec|proxy|access-control-request)-.*|accept-(charset|encoding)|connection|content-length|cookie2?|date|dnt"
    r"|expect|host|keep-alive|origin|referer|set-cookie|te|trailer|transfer-encoding|upgrade|via",
    re.IGNORECASE,
)
_OF_A_SECRET = re.compile(r"auth|token|secret|key|passw|credential", re.IGNORECASE)
_REPLY = (Field(name="reply"), Field(name="status", type="integer"))


class _ActionCompiler(UrlCompiler):
    """An empty value in the path would address something else, such as the whole collection."""

    _in_path = True

    def printed(self, node: nodes.Node) -> Tree:
        tree = super().printed(node)
        if isinstance(tree, str):
            self._in_path &= "?" not in tree
        elif self._in_path and isinstance(node, nodes.Name | nodes.Filter):
            subject: nodes.Node = node
            while isinstance(subject, nodes.Filter) and subject.node and subject.name != "default":
                subject = subject.node
            if isinstance(subject, nodes.Name):
                return ["if", ["defined", ["need", self.expression(subject)]], tree]
        return tree


def has_template(action: str) -> bool:
    return "{{" in action or "{%" in action


def compile_action(draft: Draft) -> tuple[Link, Tree, set[str]]:
    """The fixed beginning, the rest, and the fields that it uses."""
    compiler = draft.compiler(_ActionCompiler, may_read_private=True)
    try:
        return *compile_url(draft, "action", compiler), compiler.fields_used
    except InputError as error:
        draft.diagnostics.add_within(("action",), error)
        return Link(""), None, set()


def compile_headers(draft: Draft, fetch: Fetch) -> list[dict[str, Any]]:
    headers: list[dict[str, Any]] = []
    for name, source in fetch.headers.items():
        path = ("fetch", "headers", name)
        if problem := _header_problem(name, source, [one["name"] for one in headers]):
            draft.diagnostics.add(path, problem)
        compiler = draft.compiler(may_read_private=True)
        tree = draft.template(source, path, compiler)
        fields = sorted(compiler.fields_used)
        # "Bearer {{ token }}" is not sent without a token, unless the template itself sees to that.
        is_optional = bool(fields) and not re.search(r"\b(default|if|or)\b", source)
        headers.append({"name": name, "value": tree, "fields": fields, "isOptional": is_optional})
        if _OF_A_SECRET.search(name) and not fields and not name.lower().startswith("idempotency"):
            message = (
                f"the header {quoted(name)} is published with the page; take its value from a 'private' field"
            )
            draft.diagnostics.note(path, "literal-secret", message)
    return headers


def _header_problem(name: str, source: str, earlier: list[str]) -> str | None:
    if not _HEADER_NAME.fullmatch(name):
        return f"{quoted(name)} is not a header's name; use letters, digits and '-'"
    if _THE_BROWSERS_OWN.fullmatch(name):
        return f"a browser does not let a page set {quoted(name)}; remove it"
    if name.lower() in map(str.lower, earlier):
        return f"the header {quoted(name)} is repeated; keep one"
    if not has_template(source) and not (source.isascii() and source.isprintable()):
        return f"the header {quoted(name)} has a line break or a character beyond ASCII; remove it"
    return None


def compile_body(draft: Draft, source: str) -> Tree:
    compiler = draft.compiler(may_read_private=True)
    compiler.filter_families.add("text")
    return ["|", "tojson", draft.template(source, ("fetch", "body"), compiler, expression=True)]


def compile_readers(draft: Draft, fetch: Fetch) -> dict[str, Tree]:
    """`success_if` and `answer`, which see the reply too."""

    def over_reply(source: str, path: KeyPath, *, expression: bool) -> Tree:
        return draft.template(source, path, draft.compiler(Compiler, more=_REPLY), expression=expression)

    trees = {}
    if fetch.success_if:
        trees["successIf"] = as_check(over_reply(fetch.success_if, ("fetch", "success_if"), expression=True))
    if fetch.answer:
        trees["answer"] = over_reply(fetch.answer, ("fetch", "answer"), expression=False)
    return trees
