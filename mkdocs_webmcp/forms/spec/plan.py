"""What a behavior is given, what it asks of its form, and the spec that comes of it."""

import html
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

from mkdocs_webmcp.engine import Spec
from mkdocs_webmcp.forms.block.model import Block, Field
from mkdocs_webmcp.forms.diagnostics import Diagnostics, InputError, KeyPath, quoted
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.spec.templates.compiler import Compiler
from mkdocs_webmcp.forms.spec.templates.marks import Marks
from mkdocs_webmcp.forms.spec.templates.variables import SETTINGS, Let, Tree, as_check
from mkdocs_webmcp.record import Record
from mkdocs_webmcp.vocabulary import Effect

MAX_INLINE_BYTES = 4_000
"""Larger rows or data go into a file, and not into the spec."""


@dataclass(frozen=True)
class BlockContext:
    """A block and its page, with what compiling it has gathered so far."""

    block: Block
    page: PageContext
    diagnostics: Diagnostics
    compilers: list[Compiler] = field(default_factory=list)
    """The compilers used so far. They tell which data and which parts of `config.extra` the form reads."""
    data: dict[str, Any] = field(default_factory=dict)
    """The contents of each data file, by its name, as `data/nested.py` encodes them."""
    marks: Marks = field(default_factory=Marks)
    render_inline: Callable[[str], str] = html.escape
    """Turns inline Markdown into HTML."""
    lets: dict[str, Let] = field(default_factory=dict)
    members: Sequence[Field] = ()
    """Within a list or an object: its fields, and those of the lists and objects around it."""

    def within(self, nested: Field) -> "BlockContext":
        names = {member.name for member in nested.members}
        return replace(
            self, members=[*(one for one in self.members if one.name not in names), *nested.members]
        )

    def template(
        self, source: str, path: KeyPath, compiler: Compiler | None = None, *, expression: bool = False
    ) -> Tree:
        """Compiles `source`. After an error, reports it and returns None."""
        compiler = compiler or self.compiler()
        try:
            tree = compiler.compile(source, expression=expression)
        except InputError as error:
            self.diagnostics.add_within(path, error)
            return None
        compiler.report_notes(path, self.diagnostics)
        return tree

    def condition(self, source: str | None, path: KeyPath) -> dict[str, Tree]:
        return {"if": as_check(self.template(source, path, expression=True))} if source else {}

    def compiler(
        self, kind: type[Compiler] = Compiler, *, may_read_private: bool = False, more: Sequence[Field] = ()
    ) -> Compiler:
        """`more` are further variables, which hide fields of their names."""
        inner = [*self.members, *more]
        names = frozenset(field.name for field in inner)
        settings = self.block.settings
        hidden = names | {SETTINGS} if settings else names
        compiler = kind(
            [*(field for field in self.block.fields if field.name not in hidden), *inner], self.page
        )
        if settings:
            keys = set(settings.keys)
            compiler.in_settings = [
                field for field in self.block.fields if field.name in keys or field.is_rest
            ]
        compiler.may_read_private = may_read_private
        compiler.data_names = frozenset(self.data)
        compiler.lets = dict(self.lets)
        compiler.hidden_fields = names
        self.compilers.append(compiler)
        return compiler


@dataclass(frozen=True)
class Link:
    """A URL that only the generator can complete, since it knows where pages end up."""

    file: str
    """A Markdown link, or nothing."""
    rest: str = ""


@dataclass(frozen=True)
class Plan:
    settings: dict[str, Any] = field(default_factory=dict)
    """The behavior's own part of the spec."""
    effect: Effect | None = None
    """The effect of a block that states none."""
    method: str | None = "dialog"
    """How the form submits without scripts. With `dialog` it does not, so no URL gets its values."""
    needs_scripts: bool = True
    answers_in_page: bool = False
    """Whether the core alone answers. Such a form is live unless its block says otherwise."""
    links: dict[str, Link] = field(default_factory=dict)
    """By role: `action`, `target` or `page`."""
    files: dict[str, bytes] = field(default_factory=dict)
    """The JSON that is too large for the spec, by role: `rows` or `data`."""
    table: Sequence[Sequence[str]] = ()
    """The headings and the rows of what a lookup publishes, as the author wrote them."""
    cells: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The cells of each of those columns, by its heading, in the file's order."""
    readings: Mapping[tuple[str, str], Sequence[object]] = field(default_factory=dict)
    """What the core gets for those cells, by the heading and a kind of reading, such as `number`."""
    fields: list[Field] | None = None
    """The block's fields, if the behavior has changed them, as a lookup does by adding options."""
    unseen: frozenset[str] = frozenset()
    """The fields that are for agents alone."""
    remarks: dict[str, str] = field(default_factory=dict)
    """By field: what the behavior does with its value, for the parameter's description."""
    places: dict[str, str] = field(default_factory=dict)
    """By field: the part of the request that carries it, such as `query`."""
    how_to_shorten: str = "shorten it"
    """The advice for a first answer that is too long."""


@dataclass(frozen=True)
class ConditionWords:
    """A field's conditions in words. One that always holds is True, and one that never does is False."""

    when: str | bool = True
    sources: list[str] = field(default_factory=list)
    """The fields that its `options_from` depends on."""
    options: dict[str, str | bool] = field(default_factory=dict)
    limits: list[str] = field(default_factory=list)
    """The remarks on its `min_from` and `max_from`."""
    members: "dict[str, ConditionWords]" = field(default_factory=dict)


@dataclass(frozen=True)
class Compiled:
    block: Block
    plan: Plan
    spec: Spec
    record: Record
    conditions: dict[str, ConditionWords] = field(default_factory=dict)
    """By field, in a form that has conditions."""

    @cached_property
    def field_specs(self) -> dict[str, dict[str, Any]]:
        """By name. A disabled field has none."""
        return {one["name"]: one for one in self.spec["fields"]}


def split_at_file(url: str, page: PageContext) -> tuple[str, str]:
    """A Markdown link to the `.md` page or the file that `url` names, if any, and the rest of `url`."""
    try:
        parts = urlsplit(url)
    except ValueError as error:
        raise InputError(f"{quoted(url)} is not a URL ({error}); correct it") from error
    is_page = parts.path.lower().endswith(".md")
    if parts.scheme or parts.netloc or (parts.path[:1] in ("", "/") and not is_page):
        return "", url
    try:
        uri = page.resolve(parts.path)
    except InputError:
        if is_page:
            raise
        return "", url
    if page.in_site(uri):
        return page.link_to(uri), url[len(parts.path) :]
    if is_page:
        raise page.missing(parts.path)
    return "", url  # An address that the server answers, not a file of the site.
