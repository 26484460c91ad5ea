"""Compiles a note, whose links and Markdown may come from the site's data but never from a visitor."""

import re
from collections.abc import Iterator
from functools import cache

from jinja2 import nodes

from mkdocs_webmcp.forms.diagnostics import InputError, quoted
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.spec.marks import LINK_URLS, MARKED_TEXTS, marked_text
from mkdocs_webmcp.forms.spec.plan import BlockContext, split_at_file
from mkdocs_webmcp.forms.spec.tables.nested import as_plain
from mkdocs_webmcp.forms.spec.templates import syntax
from mkdocs_webmcp.forms.spec.templates.compiler import Compiler
from mkdocs_webmcp.forms.spec.templates.origins import Origin, Scope, origin_of, printed_in
from mkdocs_webmcp.forms.spec.templates.variables import Tree, facts_of


class NoteCompiler(Compiler):
    context: BlockContext
    _markdown: dict[int, tuple[nodes.Filter, Scope]]
    """By `id`, the `markdown` filters whose result is printed as it is."""
    _links: dict[int, tuple[nodes.Node, Scope]]

    def template(self, root: nodes.Template) -> Tree:
        self._markdown, self._links = {}, {}
        self._outer = cache(self._origin_named)
        marks, is_link = self.context.marks, False
        if marks.has_urls or any(one.name == "markdown" for one in root.find_all(nodes.Filter)):
            for node, scope in printed_in(root.body, self._outer):
                if is_link:
                    self._links[id(node)] = node, scope
                else:
                    self._markdown |= {id(one): (one, scope) for one in _printed_markdown(node)}
                is_link = isinstance(node, nodes.TemplateData) and marks.ends_before_url(node.data)
        return super().template(root)

    def printed(self, node: nodes.Node) -> Tree:
        tree = super().printed(node)
        if id(node) not in self._links:
            return tree
        origin = self._own(*self._links[id(node)], "a link in a note")
        constants = (str(one.value) for one in node.find_all(nodes.Const))
        if origin.is_computed and any(re.search(r"\.md($|[?#])", text) for text in constants):
            raise InputError("the build cannot tell which .md page is meant; put the whole path in the data")
        for href in origin.texts:
            self.context.marks.prepare(LINK_URLS, href, url_in_note(href, self.page))
        return ["|", "prepared", tree, ["var", LINK_URLS]]

    def filter(self, node: nodes.Filter) -> Tree:
        if id(node) not in self._markdown or not node.node:
            return super().filter(node)
        tree, context = self.expression(node.node), self.context
        origin = self._own(node.node, self._markdown[id(node)][1], "'markdown'")
        if origin.is_computed:
            raise InputError(
                "the build renders 'markdown', and cannot tell what this text will be; "
                "apply it directly to a text from 'data' or config.extra"
            )
        for text in origin.texts:
            marked = marked_text(
                context.render_inline(text), context.marks, lambda href: url_in_note(href, self.page)
            )
            context.marks.prepare(MARKED_TEXTS, text, marked)
        return ["|", "prepared", tree, ["var", MARKED_TEXTS]]

    def _own(self, node: nodes.Node, scope: Scope, what: str) -> Origin:
        origin = origin_of(node, scope)
        if origin.outsider:
            raise InputError(
                f"{what} cannot take {quoted(origin.outsider)}, which a visitor or a server supplies; "
                "take the text from 'data' or config.extra, as in plans[size].url"
            )
        return origin

    def _origin_named(self, name: str) -> Origin:
        if field := self._by_variable.get(name):
            if not field.is_choice:
                return Origin(outsider=name)
            values = [option.value for option in field.options or ()]
            return Origin((values,) if field.takes_several else tuple(values), is_computed=not values)
        if let := self.lets.get(name):  # A broken one has been reported.
            return origin_of(syntax.parse(let.source, expression=True), self._outer) if let.tree else Origin()
        if name in self.data_names:
            return Origin((as_plain(self.context.data[name]),))
        return Origin((facts_of(self.page).get(name),))


def _printed_markdown(node: nodes.Node) -> Iterator[nodes.Filter]:
    match node:
        case nodes.Filter(name="markdown", args=[], kwargs=[]):
            yield node
        case nodes.CondExpr() | nodes.Concat() | nodes.Or() | nodes.Filter(name="default"):
            for child in node.iter_child_nodes(exclude=("test",)):
                yield from _printed_markdown(child)


def url_in_note(href: str, page: PageContext) -> str:
    """A note's link, relative to the form's own page."""
    if (scheme := re.match(r"\s*([^/?#:]*):", href)) and scheme[1].lower() not in ("http", "https", "mailto"):
        raise InputError(f"{quoted(href)} is not a place to send people; use https:, mailto: or a path")
    file, rest = split_at_file(href, page)
    return page.url_of(page.resolve(file)) + rest if file and page.url_of else href
