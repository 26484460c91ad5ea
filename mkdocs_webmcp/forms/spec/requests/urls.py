"""Templates of URLs, whose beginning no visitor can change."""

import re
from collections.abc import Sequence
from urllib.parse import quote, unquote

from jinja2 import nodes

from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.block.slips import note_accidental_path
from mkdocs_webmcp.forms.diagnostics import InputError, quoted
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.spec.plan import BlockContext, Link, split_at_file
from mkdocs_webmcp.forms.spec.templates.compiler import Compiler
from mkdocs_webmcp.forms.spec.templates.variables import Tree, dotted

_SCRIPT_SCHEMES = re.compile(r"(javascript|vbscript|data|blob|file):", re.IGNORECASE)
_SYNTAX = "%/:?#[]@!$&'()*+,;="
_HAS_HOST = re.compile(r"(https?|ftp|wss?):|([a-z][a-z0-9+.-]*:)?//", re.IGNORECASE)
_WHOLE_HOST = re.compile(r"([a-z][a-z0-9+.-]*:)?//[^/?#]+[/?#]", re.IGNORECASE)


class UrlCompiler(Compiler):
    """Encodes each value once: where it is printed."""

    def __init__(self, fields: Sequence[Field], page: PageContext) -> None:
        super().__init__(fields, page)
        self._begun = False
        self._queries: set[str] = set()
        """The variables that hold a query string, which is encoded already."""

    def printed(self, node: nodes.Node) -> Tree:
        names = dotted(node) or [""]
        # A URL from `extra` that the link starts with is the author's text too.
        is_own = isinstance(node, nodes.TemplateData) or (not self._begun and names[0] == "config")
        if is_own and isinstance(text := super().printed(node), str):
            text = text if self._begun else text.lstrip()
            self._begun |= bool(text)
            return quote(text, safe=_SYNTAX)
        self._begun = True
        return self._encoded(node, self._has_query(node))

    def _encoded(self, node: nodes.Node, in_query: bool) -> Tree:
        match node:
            case nodes.Filter(name="urlencode"):
                return super().filter(node)
            case nodes.CondExpr(test=test, expr1=first, expr2=second):
                branches = (self._encoded(one, in_query) for one in (first, second) if one)
                return ["if", self.expression(test), *branches]
            case nodes.And(left=left, right=right) if in_query:
                return ["if", self.expression(left), self._encoded(right, True), self._encoded(left, True)]
            case nodes.Concat() | nodes.Add() | nodes.Or() if in_query:
                parts = (self._encoded(part, True) for part in node.iter_child_nodes())
                return ["or" if isinstance(node, nodes.Or) else "~", *parts]
            case nodes.Const(value=str(text)) if in_query:
                return quote(text, safe=_SYNTAX)
            case nodes.Name(name=name) if name in self._queries:
                return self.expression(node)
        if self._has_query(node):
            raise InputError(
                "the query string would be encoded a second time; make urlencode the last filter",
                node.lineno - 1,
            )
        return ["encode", self.expression(node)]

    def _has_query(self, node: nodes.Node) -> bool:
        return any(self._is_query(one) for one in (node, *node.find_all((nodes.Filter, nodes.Name))))

    def _is_query(self, node: nodes.Node) -> bool:
        if isinstance(node, nodes.Filter):
            return node.name == "urlencode" and isinstance(node.node, nodes.Dict | nodes.List | nodes.Tuple)
        return isinstance(node, nodes.Name) and node.name in self._queries

    def assigned(self, name: str, node: nodes.Node) -> Tree:
        if name not in self._queries and not self._has_query(node):
            return self.expression(node)
        if name not in self._queries and self.knows(name):
            raise InputError(f"{quoted(name)} is in use; give the query string another name", node.lineno - 1)
        tree = self._encoded(node, True)
        self._queries.add(name)
        return tree

    def compile(self, source: str, *, expression: bool = False) -> Tree:
        tree = super().compile(source, expression=expression)
        if taken := self._queries & self.loop_variables:
            raise InputError(f"{quoted(min(taken))} is in use; give the query string another name")
        return tree

    def filter(self, node: nodes.Filter) -> Tree:
        tree = super().filter(node)
        return tree[2] if node.name == "urlencode" else tree


def compile_url(context: BlockContext, key: str, compiler: Compiler) -> tuple[Link, Tree]:
    """The fixed beginning of the block's `link` or `action`, and the template of the rest."""
    _, *parts = compiler.compile(getattr(context.block, key).rstrip())
    end = next(
        (at for at, part in enumerate(parts) if isinstance(part, list) and part[0] != "set"), len(parts)
    )
    beginning = "".join(part for part in parts[:end] if isinstance(part, str))
    tree = ["~", *(part for part in parts[:end] if isinstance(part, list)), *parts[end:]]
    is_whole = end == len(parts)
    _check(beginning, is_whole)
    compiler.report_notes((key,), context.diagnostics)
    note_accidental_path(key, unquote(beginning), context.page, context.diagnostics)
    # A browser would take the last dot of "/docs/." for "this folder", and drop it.
    if not is_whole and (dots := re.fullmatch(r"([^?#]*/|)((?:\.|%2[eE]){1,2})", beginning)):
        beginning = dots[1] or "./"
        tree.insert(1, dots[2])
    names_a_path = is_whole or "?" in beginning or "#" in beginning
    file, rest = split_at_file(beginning, context.page) if names_a_path else ("", beginning)
    mentions_page = any(isinstance(part, str) and re.search(r"\.md([?#]|$)", part) for part in parts)
    if mentions_page and not names_a_path and not _HAS_HOST.match(beginning):
        raise InputError(
            "a .md page is resolved when the site is built, so only ?… or #… may follow it; "
            "to let a value choose the page, write the URL's path"
        )
    return Link(file, rest), tree


def _check(beginning: str, is_whole: bool) -> None:
    if _SCRIPT_SCHEMES.match(beginning):
        raise InputError(f"{quoted(beginning)} is not a place to send people; use https:, mailto: or a path")
    if beginning.lower().startswith("www."):
        raise InputError(f"{quoted(beginning)} would be a path on this site; start it with https://")
    if not beginning or (_HAS_HOST.match(beginning) and not _WHOLE_HOST.match(beginning + "/" * is_whole)):
        raise InputError(
            "the link's scheme and host must be your own text; "
            "start with them and a /, as in https://example.com/?q={{ q }}"
        )
