"""Follows a template into lists and objects, so that a misspelt member is an error and not an empty text."""

from collections.abc import Callable
from dataclasses import dataclass

from jinja2 import nodes

from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.diagnostics import quoted
from mkdocs_webmcp.forms.spec.templates.variables import variable_name
from mkdocs_webmcp.wording import suggestion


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
