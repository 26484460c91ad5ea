"""`notes`: what is shown beside an answer, and never copied with it."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from jinja2 import nodes

from mkdocs_webmcp.forms.block.model import Field, Note
from mkdocs_webmcp.forms.diagnostics import InputError, KeyPath, quoted
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.spec.data.nested import as_plain
from mkdocs_webmcp.forms.spec.plan import BlockContext, split_at_file
from mkdocs_webmcp.forms.spec.requests.compiler import REPLY
from mkdocs_webmcp.forms.spec.templates import syntax
from mkdocs_webmcp.forms.spec.templates.compiler import Compiler
from mkdocs_webmcp.forms.spec.templates.marks import LINK_URLS, MARKED_TEXTS, marked_markdown, marked_text
from mkdocs_webmcp.forms.spec.templates.origins import Origin, Scope, origin_of, printed_in
from mkdocs_webmcp.forms.spec.templates.variables import Tree, as_check, facts_of, variable_name

# Compiles a note, whose links and Markdown may come from the site's data but never from a visitor.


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


# `notes`: what is shown beside an answer, and never copied with it.

_FAILED = Field(name="failed", type="checkbox")
_TESTS_FOR_FAILURE = re.compile(r"\bstatus\s*(==|>=?)\s*[45]\d\d")


def compile_notes(context: BlockContext) -> list[dict[str, Any]]:
    notes = []
    for index, note in enumerate(context.block.notes):
        try:
            notes.append(_note(note, context, ("notes", index)))
        except InputError as error:
            context.diagnostics.add(("notes", index, "text"), error.message)
    return notes


def _note(note: Note, context: BlockContext, path: KeyPath) -> dict[str, Any]:
    source = marked_markdown(
        note.text, context.render_inline, context.marks, lambda href: url_in_note(href, context.page)
    )
    outcome = _outcome(context)
    of_text, of_condition = context.compiler(NoteCompiler, more=outcome), context.compiler(more=outcome)
    assert isinstance(of_text, NoteCompiler)
    of_text.context = context
    compiled = {"level": note.level, "text": context.template(source, (*path, "text"), of_text)}
    if note.condition:
        tree = context.template(note.condition, (*path, "if"), of_condition, expression=True)
        compiled["if"] = as_check(tree)
    names = {field.name for field in outcome}
    if reads := names & (of_text.fields_used | of_condition.fields_used):
        compiled["reads"] = sorted(reads)
    if _FAILED.name in names & of_condition.fields_used:
        compiled["followsFailure"] = True
    elif "status" in reads and _waits_for_failure(note, context):
        message = "the note is only tried after a success; begin its 'if' with 'failed and'"
        context.diagnostics.note((*path, "if"), "likely-slip", message)
    return compiled


def _outcome(context: BlockContext) -> list[Field]:
    """The variables that tell how a request ended. The block's own names win."""
    taken = {*(variable_name(field.name) for field in context.block.fields), *context.data, *context.lets}
    return [field for field in (*REPLY, _FAILED) if context.block.fetch and field.name not in taken]


def _waits_for_failure(note: Note, context: BlockContext) -> bool:
    """With `success_if`, any status may be a success."""
    fetch = context.block.fetch
    return bool(fetch and not fetch.success_if and _TESTS_FOR_FAILURE.search(note.condition or ""))
