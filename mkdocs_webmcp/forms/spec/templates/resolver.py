"""Resolves the names in a template, and records which fields, data and settings it reads."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from jinja2 import nodes

from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.diagnostics import InputError, quoted
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.spec.templates import syntax
from mkdocs_webmcp.forms.spec.templates.filters import line_of
from mkdocs_webmcp.forms.spec.templates.variables import SETTINGS, Let, Tree, fact, variable_name
from mkdocs_webmcp.wording import suggestion

# Follows a template into lists and objects, so that a misspelt member is an error and not an empty text.


@dataclass(frozen=True)
class Shape:
    """What an expression holds: a list field's rows, or else a mapping of the field's members."""

    field: Field
    is_list: bool

    @classmethod
    def of(cls, field: Field | None) -> "Shape | None":
        return cls(field, field.kind == "list") if field and field.members else None

    @property
    def row(self) -> "Shape | None":
        if not self.is_list:
            return None
        return Shape.of(self.field.of) if self.field.of else Shape(self.field, is_list=False)

    def member(self, name: str) -> Field | None:
        members = () if self.is_list else self.field.members
        return next((one for one in members if name in (one.name, variable_name(one.name))), None)


ShapeNamed = Callable[[str], Shape | None]


def shape_of(node: nodes.Node, named: ShapeNamed) -> Shape | None:
    match node:
        case nodes.Name(name=name):
            return named(name)
        case nodes.Getattr(attr=name) | nodes.Getitem(arg=nodes.Const(value=str(name))):
            return (outer := shape_of(node.node, named)) and Shape.of(outer.member(name))
        case nodes.Getitem() | nodes.Filter(name="first" | "last") if node.node:
            return (outer := shape_of(node.node, named)) and outer.row
        case nodes.Filter(name="sort" | "selectattr" | "rejectattr" | "unique" | "list") if node.node:
            return shape_of(node.node, named)
    return None


def member_problem(node: nodes.Node, named: ShapeNamed) -> str | None:
    match node:
        case nodes.Getattr(attr=name) | nodes.Getitem(arg=nodes.Const(value=str(name))):
            outer = shape_of(node.node, named)
            if outer and outer.is_list:
                return f"{quoted(outer.field.name)} is a list; loop over it, or pick a row, as with [0]"
            if outer and not outer.member(name):
                names = [variable_name(one.name) for one in outer.field.members]
                return (
                    f"{quoted(name)} is not a field of {quoted(outer.field.name)}; {suggestion(name, names)}"
                )
    return None


# Resolves the names in a template, and records which fields, data and settings it reads.

_LOOP = ("first", "last", "index")


class NameResolver:
    """In this order, a name is a local, a field, `settings`, a `let`, a data file, `page` or `config`."""

    def __init__(self, fields: Sequence[Field], page: PageContext) -> None:
        self.page = page
        self.data_names: frozenset[str] = frozenset()
        self.lets: Mapping[str, Let] = {}
        self.hidden_fields: frozenset[str] = frozenset()
        """The names of the block's fields that a row's fields shadow."""
        self.in_settings: Sequence[Field] = ()
        """The fields that make the variable `settings`, in a form that has it."""
        self.reads_settings = False
        self.may_read_private = False
        self.lets_used: set[str] = set()
        self.fields_used: set[str] = set()
        self.data_used: set[str] = set()
        self.extras_used: set[tuple[str, ...]] = set()
        """The paths within `config.extra` that templates read."""
        self.page_used: set[str] = set()
        """What templates read of `page`: `title` or `url`."""
        self._by_variable = {variable_name(field.name): field for field in fields}
        self._fields: dict[str, list[str]] = {}
        """The names of the fields that each variable could mean: `a_b` is both `a-b` and `a.b`."""
        self._options: dict[str, list[str]] = {}
        for field in fields:
            self._fields.setdefault(variable_name(field.name), []).append(field.name)
            if field.options and not field.takes_several:
                self._options[variable_name(field.name)] = [option.value for option in field.options]
        self._locals: set[str] = set()
        self._shapes: dict[str, Shape | None] = {}
        """What each loop variable holds, where that is a row of a list."""

    def knows(self, name: str) -> bool:
        known = (self._locals, self._fields, self.data_names, self.lets, self._settings_names)
        return any(name in names for names in known)

    @property
    def _settings_names(self) -> list[str]:
        return [SETTINGS] if self.in_settings else []

    def _variable(self, names: list[str], node: nodes.Node) -> Tree:
        """Returns NotImplemented for an attribute of a variable, which is an ordinary expression."""
        first, line = names[0], line_of(node)
        if first == "loop" and first in self._locals:
            if len(names) != 2 or names[1] not in _LOOP:
                raise InputError("'loop' has loop.first, loop.last and loop.index; use one of them", line)
            return ["var", f"loop {names[1]}"]
        if first in self._fields and first not in self._locals:
            if self._by_variable[first].private and not self.may_read_private:
                fix = "use it only in 'action', 'headers' or 'body' with 'fetch', or in a handler"
                raise InputError(f"{quoted(first)} is private; {fix}", line)
            self.fields_used.add(self._key(first, node))
        if first in self._locals or first in self._fields:
            return NotImplemented if names[1:] else ["var", self._key(first, node)]
        if first in self._settings_names:
            return NotImplemented if names[1:] else self._settings(line)
        if first in self.lets:
            return NotImplemented if names[1:] else self._let(first, line)
        if first in self.data_names:
            self.data_used.add(first)
            return NotImplemented if names[1:] else ["var", first]
        if first in ("page", "config"):
            value = fact(names, self.page, line)
            if first == "config":
                self.extras_used.add(tuple(names[2:]))
            else:
                self.page_used.add(names[1])
            return value
        known = [*self._settings_names, *self._fields, *sorted(self._locals | self.data_names)]
        known += [*self.lets, "page", "config"]
        begun = [name for name in self._fields if self._fields[name][0].startswith(f"{first}-")]
        fix = suggestion(begun[0] if begun else first, known)
        raise InputError(f"{quoted(first)} is not defined; {fix}{'' if '?' in fix else syntax.OR_RAW}", line)

    def _settings(self, line: int) -> Tree:
        for field in self.in_settings:
            if field.private and not self.may_read_private:
                message = f"'{SETTINGS}' has {quoted(field.name)}, which is private; remove 'private' there"
                raise InputError(message, line)
            if field.name in self.hidden_fields:
                message = (
                    f"'{SETTINGS}' has {quoted(field.name)}, which has a namesake here; name each setting"
                )
                raise InputError(message, line)
        self.reads_settings = True
        self.fields_used |= {field.name for field in self.in_settings}
        return ["var", f"all {SETTINGS}"]

    def _let(self, name: str, line: int) -> Tree:
        let = self.lets[name]
        if hidden := let.fields & self.hidden_fields:
            raise InputError(
                f"{quoted(name)} reads {quoted(min(hidden))}, which has a namesake here; rename one",
                line,
            )
        self.lets_used.add(name)
        self.fields_used |= let.fields
        self.reads_settings |= let.reads_settings
        return self.named(name)

    def named(self, name: str) -> Tree:
        """Compiles a use of a `let` name: its expression, then once each that of every name that it needs."""
        let = self.lets[name]
        return ["let", name, let.tree, *(["let", one, self.lets[one].tree] for one in sorted(let.uses))]

    def _shape_named(self, name: str) -> Shape | None:
        if name in self._locals:
            return self._shapes.get(name)
        return Shape.of(self._by_variable.get(name))

    def _field_of(self, node: nodes.Node) -> Field | None:
        is_field = isinstance(node, nodes.Name) and node.name not in self._locals
        return self._by_variable.get(getattr(node, "name", "")) if is_field else None

    def _options_of(self, name: str) -> list[str]:
        return [] if name in self._locals else self._options.get(name, [])

    def _key(self, name: str, node: nodes.Node) -> str:
        """The variable's name in the spec. For a field that is its own name: `a-b`, not `a_b`."""
        first, *others = self._fields.get(name, [name])
        if others and others[0] != first:
            raise InputError(
                f"{quoted(name)} could be '{first}' or '{others[0]}'; rename a field", line_of(node)
            )
        return first

    @contextmanager
    def _scope(self, *names: str) -> Iterator[None]:
        outer, self._locals = self._locals, {*self._locals, *names}
        try:
            yield
        finally:
            self._locals = outer
