"""Turns jinja2's syntax tree into ours, refusing what is outside the subset."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from jinja2 import nodes

from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.diagnostics import Diagnostics, InputError, KeyPath, quoted
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.spec.templates import syntax
from mkdocs_webmcp.forms.spec.templates.filters import FILTERS, check_literals, name_of_test
from mkdocs_webmcp.forms.spec.templates.members import Shape, member_problem, shape_of
from mkdocs_webmcp.forms.spec.templates.needs import with_needs
from mkdocs_webmcp.forms.spec.templates.never_true import never_true
from mkdocs_webmcp.forms.spec.templates.pitfalls import pitfall
from mkdocs_webmcp.forms.spec.templates.quoting import quoted_twice
from mkdocs_webmcp.forms.spec.templates.sources import printed_lookups, shortened, tags_of
from mkdocs_webmcp.forms.spec.templates.variables import Let, Tree, dotted, fact, literal, variable_name
from mkdocs_webmcp.wording import suggestion

MAX_DEPTH = 60

_QUOTED_TWICE = (
    "shell_quote protects nothing within {}, so a visitor's `…` or $(…) would run; "
    "take the value out of them, as in echo {{{{ text | shell_quote }}}}"
)
_LOOP = ("first", "last", "index")
_ITEM = "loop item"
"""Holds what `for a, b in` takes apart. No author's variable has a space in its name."""
_OPERATIONS: dict[type[nodes.Node], str] = {
    **dict.fromkeys((nodes.List, nodes.Tuple, nodes.Pair), "list"),
    nodes.Dict: "dict",
    nodes.Getitem: "get",
    nodes.CondExpr: "if",
    nodes.Concat: "~",
}
_OUTSIDE = {
    nodes.AssignBlock: "a 'set' with a body",
    nodes.For: "this kind of 'for'",
    nodes.Assign: "this kind of 'set'",
    nodes.Test: "any test but 'is defined'",
}


class Compiler:
    def __init__(self, fields: Sequence[Field], page: PageContext) -> None:
        self.page = page
        self.loop_variables: set[str] = set()
        self.data_names: frozenset[str] = frozenset()
        self.lets: Mapping[str, Let] = {}
        self.hidden_fields: frozenset[str] = frozenset()
        """The block's fields that a row's own fields of the same names hide."""
        self.may_read_private = False
        self.lets_used: set[str] = set()
        self.fields_used: set[str] = set()
        self.data_used: set[str] = set()
        self.extras_used: set[tuple[str, ...]] = set()
        """The paths within `config.extra` that templates read."""
        self._from_data = {"config"}
        """Beside the data's own names, the variables that hold some of it."""
        self._looked_up: set[str] = set()
        """The variables that were set to one item of the data, which may not exist."""
        self._tags: dict[int, str] = {}
        self._watched: dict[int, str] = {}
        self._fields: dict[str, list[str]] = {}
        self._options: dict[str, list[str]] = {}
        for field in fields:
            self._fields.setdefault(variable_name(field.name), []).append(field.name)
            if field.options and not field.takes_several:
                self._options[variable_name(field.name)] = [option.value for option in field.options]
        self._locals: set[str] = set()
        self._by_variable = {variable_name(field.name): field for field in fields}
        self._shapes: dict[str, Shape | None] = {}
        """What each loop variable holds, where that is a row of a list."""
        self._notes: list[tuple[str, str, int]] = []

    def report_notes(self, path: KeyPath, diagnostics: Diagnostics) -> None:
        """Passes on the findings of what was last compiled."""
        for rule, message, line in self._notes:
            diagnostics.note(path, rule, message, line)

    def compile(self, source: str, *, expression: bool = False) -> Tree:
        root = syntax.parse(source, expression=expression)
        level = [root]
        for _ in range(MAX_DEPTH):
            level = [child for node in level for child in node.iter_child_nodes()]
        if level:
            raise InputError(
                f"the template is nested more than {MAX_DEPTH} deep; simplify it", _line(level[0])
            )
        fixed = [name for name, field in self._by_variable.items() if not field.holds_free_text]
        fixed += [*self.data_names, *(name for name, let in self.lets.items() if not self._is_free(let))]
        lets = {name: let.source for name, let in self.lets.items() if let.tree}
        self._notes = (
            [
                ("quoted-twice", _QUOTED_TWICE.format(around), line)
                for line, around in quoted_twice(root, fixed, lets)
            ]
            if any("shell_quote" in text for text in (source, *lets.values()))
            else []
        )
        self._tags = {id(root): shortened(source)} if expression else tags_of(root, source)
        self._watched = {}
        with self._scope():
            if isinstance(root, nodes.Template):
                return self.template(root)
            return self._named(root, self.expression(root))

    def knows(self, name: str) -> bool:
        return any(name in names for names in (self._locals, self._fields, self.data_names, self.lets))

    def _is_free(self, let: Let) -> bool:
        return any(field.holds_free_text for field in self._by_variable.values() if field.name in let.fields)

    def template(self, root: nodes.Template) -> Tree:
        return self.body(root.body)

    def body(self, statements: list[nodes.Node]) -> Tree:
        return ["~", *(part for statement in statements for part in self._statement(statement))]

    def printed(self, node: nodes.Node) -> Tree:
        return node.data if isinstance(node, nodes.TemplateData) else self.expression(node)

    def assigned(self, name: str, node: nodes.Node) -> Tree:
        return self.expression(node)

    def _statement(self, node: nodes.Node) -> list[Tree]:
        match node:
            case nodes.Output():
                return [self._named(part, self.printed(self._watch(part))) for part in node.nodes]
            case nodes.If():
                branches = [
                    (self._named(one, self.expression(one.test)), self.body(one.body))
                    for one in (node, *node.elif_)
                ]
                return [["if", *(part for branch in branches for part in branch), self.body(node.else_)]]
            case nodes.Assign(target=nodes.Name(name=name)):
                value = self._named(node, self.assigned(name, node.node))
                self._from_data.update([name] * self._reads_data(node.node))
                self._looked_up.discard(name)
                if isinstance(node.node, nodes.Getattr | nodes.Getitem) and self._reads_data(node.node):
                    self._looked_up.add(name)
                self._shapes[name] = None
                self._locals.add(name)
                return [["set", self._key(name, node), value]]
            case nodes.For(recursive=False):
                return [self._loop(node)]
        raise _outside(node)

    def _loop(self, node: nodes.For) -> Tree:
        targets = node.target.items if isinstance(node.target, nodes.Tuple) else [node.target]
        names = [target.name for target in targets if isinstance(target, nodes.Name)]
        if not names or len(names) < len(targets):
            raise _outside(node)
        keys = [self._key(name, node) for name in names]
        items = self.expression(node.iter)
        self.loop_variables.update(names)
        self._from_data.update(names * self._reads_data(node.iter))
        rows = shape_of(node.iter, self._shape_named) if isinstance(node.target, nodes.Name) else None
        outer_shapes = self._shapes
        self._shapes = outer_shapes | dict.fromkeys(names, rows and rows.row)
        key, unpacking = keys[0], []
        if isinstance(node.target, nodes.Tuple):
            key, items = _ITEM, ["|", "tuples", items, len(keys)]
            unpacking = [["set", one, ["get", ["var", _ITEM], at]] for at, one in enumerate(keys)]
        skip = []
        if node.test:
            with self._scope(*names):
                test = ["not", self._named(node, self.expression(node.test))]
            skip = [["if", ["~", *unpacking], None, test] if unpacking else test]  # Setting prints nothing.
        with self._scope(*names, "loop"):
            body = self.body(node.body)
        self._shapes = outer_shapes
        with self._scope():
            body = ["~", *unpacking, body] if unpacking else body
            return ["for", key, self._named(node, items), body, self.body(node.else_), *skip]

    def _named(self, node: nodes.Node, tree: Tree) -> Tree:
        """Lets an error in `tree` name the tag of `node`."""
        can_fail = isinstance(tree, list) and tree[0] not in ("var", "at")
        return ["at", self._tags[id(node)], tree] if can_fail and id(node) in self._tags else tree

    def _watch(self, printed: nodes.Node) -> nodes.Node:
        for lookup in filter(self._reads_data, printed_lookups(printed, self._looked_up)):
            self._watched[id(lookup)] = self._tags.get(id(printed), "")
        return printed

    def _reads_data(self, node: nodes.Node) -> bool:
        names = {one.name for one in (node, *node.find_all(nodes.Name)) if isinstance(one, nodes.Name)}
        lets = {name for name, let in self.lets.items() if let.reads_data}
        return bool(names & (self._from_data | self.data_names | lets))

    def expression(self, node: nodes.Node) -> Tree:
        tree = self._expression(node)
        is_watched = id(node) in self._watched and isinstance(tree, list)
        return ["at", self._watched[id(node)], tree, True] if is_watched else tree

    def _expression(self, node: nodes.Node) -> Tree:
        if (names := dotted(node)) and (variable := self._variable(names, node)) is not NotImplemented:
            return variable
        if mistake := pitfall(node, self._options_of) or member_problem(node, self._shape_named):
            raise InputError(mistake, _line(node))
        if futile := never_true(node, self._field_of):
            self._notes.append(("never-true", futile, _line(node)))
        match node:
            case nodes.Const():
                return literal(node.value, _line(node))
            case nodes.Filter():
                return self.filter(node)
            case nodes.Call(kwargs=[], dyn_args=None, dyn_kwargs=None) if call := self._call(node):
                return with_needs(call)
            case nodes.Getattr():
                return with_needs(["get", self.expression(node.node), node.attr])
            case nodes.Compare():
                chain = (part for operand in node.ops for part in (operand.op, self.expression(operand.expr)))
                return with_needs(["compare", self.expression(node.expr), *chain])
            case nodes.Test(name="defined" | "undefined", args=[], kwargs=[]):
                test = ["defined", self.expression(node.node)]
                return test if node.name == "defined" else ["not", test]
        operation = _operation(node)
        return with_needs([operation, *map(self.expression, node.iter_child_nodes())])

    def _call(self, node: nodes.Call) -> Tree:
        match node.node:
            case nodes.Getattr(node=subject, attr="items" | "keys" | "values" as name) if not node.args:
                return ["|", name, self.expression(subject)]
            case nodes.Name(name="range") if 1 <= len(node.args) <= 3:
                return ["|", "range", *map(self.expression, node.args)]
        return None

    def filter(self, node: nodes.Filter) -> Tree:
        return self._each(node) if node.name == "map" and node.args else self._filter(node)

    def _each(self, node: nodes.Filter) -> Tree:
        """`map` with the name of a filter, and that filter's arguments."""
        name, *given = node.args
        if not (node.node and isinstance(name, nodes.Const) and name.value != "map"):
            raise InputError(
                "the arguments do not fit; write map('upper') or map(attribute='name')", _line(node)
            )
        rest = (given, node.kwargs, node.dyn_args, node.dyn_kwargs)
        _, _, _, *arguments = self._filter(
            nodes.Filter(nodes.Const(None), str(name.value), *rest, lineno=node.lineno)
        )
        return ["|", "each", self.expression(node.node), name.value, *arguments]

    def _filter(self, node: nodes.Filter) -> Tree:
        name, line = node.name, _line(node)
        if name not in FILTERS:
            fix = suggestion("shell_quote" if "quote" in name else name, FILTERS)
            raise InputError(f"{quoted(name)} is not a filter of the subset; {fix}", line)
        if name == "markdown":
            fix = "write it last in a note's text, as in {{ plan.help | markdown }}"
            raise InputError(f"'markdown' has no use here; {fix}", line)
        parameters = FILTERS[name].parameters
        given = dict(zip(parameters, node.args, strict=False)) | {one.key: one.value for one in node.kwargs}
        fits = len(given) == len(node.args) + len(node.kwargs) and not (node.dyn_args or node.dyn_kwargs)
        if not (
            fits and node.node and set(parameters[: FILTERS[name].required]) <= set(given) <= set(parameters)
        ):
            raise InputError(f"the arguments do not fit; write {name}({', '.join(parameters[:3])})", line)
        used = parameters[: max((parameters.index(key) + 1 for key in given), default=0)]
        # ["if"] evaluates to undefined, so a skipped parameter keeps its default.
        arguments = [self.expression(given[key]) if key in given else ["if"] for key in used]
        subject = self.expression(node.node)
        check_literals(name, subject, arguments, line)
        if name in ("selectattr", "rejectattr") and arguments[1:]:
            arguments[1] = name_of_test(arguments[1], len(arguments) - 2, line)
        return with_needs(["|", name, subject, *arguments])

    def _variable(self, names: list[str], node: nodes.Node) -> Tree:
        """Returns NotImplemented for an attribute of a variable, which is an ordinary expression."""
        first, line = names[0], _line(node)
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
        if first in self.lets:
            return NotImplemented if names[1:] else self._let(first, line)
        if first in self.data_names:
            self.data_used.add(first)
            return NotImplemented if names[1:] else ["var", first]
        if first in ("page", "config"):
            value = fact(names, self.page, line)
            if first == "config":
                self.extras_used.add(tuple(names[2:]))
            return value
        known = [*self._fields, *sorted(self._locals | self.data_names), *self.lets, "page", "config"]
        begun = [name for name in self._fields if self._fields[name][0].startswith(f"{first}-")]
        fix = suggestion(begun[0] if begun else first, known)
        raise InputError(f"{quoted(first)} is not defined; {fix}{'' if '?' in fix else syntax.OR_RAW}", line)

    def _let(self, name: str, line: int) -> Tree:
        let = self.lets[name]
        if hidden := let.fields & self.hidden_fields:
            raise InputError(
                f"{quoted(name)} reads {quoted(min(hidden))}, which has a namesake here; rename one",
                line,
            )
        self.lets_used.add(name)
        self.fields_used |= let.fields
        return self.named(name)

    def named(self, name: str) -> Tree:
        """A use of a `let` name brings each expression that it needs, once."""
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
        """In the browser, a field's variable goes by the field's own name."""
        first, *others = self._fields.get(name, [name])
        if others and others[0] != first:
            raise InputError(
                f"{quoted(name)} could be '{first}' or '{others[0]}'; rename a field", _line(node)
            )
        return first

    @contextmanager
    def _scope(self, *names: str) -> Iterator[None]:
        outer, self._locals = self._locals, {*self._locals, *names}
        try:
            yield
        finally:
            self._locals = outer


def _operation(node: nodes.Node) -> str:
    """The name of an operation whose operands are the node's children, in order."""
    match node:
        case nodes.Neg() | nodes.Pos():
            return f"{node.operator}x"
        case nodes.BinExpr() | nodes.UnaryExpr():
            return node.operator
    if type(node) not in _OPERATIONS:
        raise _outside(node)
    return _OPERATIONS[type(node)]


def _line(node: nodes.Node) -> int:
    return (node.lineno or 1) - 1


def _outside(node: nodes.Node) -> InputError:
    if isinstance(node, nodes.Call):
        called = getattr(node.node, "attr", None) or getattr(node.node, "name", "a function")
        if called in ("range", "items", "keys", "values"):
            usage = "range(stop) or range(start, stop, step)" if called == "range" else f"mapping.{called}()"
            return InputError(f"the arguments do not fit; write {usage}", _line(node))
        fix = f"write | {called}" if called in FILTERS else "use filters, or a handler"
        return InputError(f"a template cannot call {quoted(called)}; {fix}", _line(node))
    what = _OUTSIDE.get(type(node)) or quoted(re.sub("(?<=.)(?=[A-Z])", " ", type(node).__name__).lower())
    return InputError(
        f"{what} is outside the subset of Jinja that runs in the browser; use filters, or a handler",
        _line(node),
    )
