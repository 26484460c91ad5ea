"""Turns jinja2's syntax tree into ours, refusing what is outside the subset."""

import logging
from collections.abc import Sequence

from jinja2 import nodes

from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.diagnostics import Diagnostics, InputError, KeyPath, quoted
from mkdocs_webmcp.forms.page import PageContext
from mkdocs_webmcp.forms.spec.templates import syntax
from mkdocs_webmcp.forms.spec.templates.filters import (
    FILTERS,
    check_literals,
    line_of,
    name_of_test,
    operation_of,
    outside_subset,
)
from mkdocs_webmcp.forms.spec.templates.origins import Origin, origin_of
from mkdocs_webmcp.forms.spec.templates.pitfalls import never_true, pitfall
from mkdocs_webmcp.forms.spec.templates.quoting import quoted_twice
from mkdocs_webmcp.forms.spec.templates.resolver import NameResolver, member_problem, shape_of
from mkdocs_webmcp.forms.spec.templates.syntax import printed_lookups, shortened, tags_of
from mkdocs_webmcp.forms.spec.templates.variables import (
    Let,
    Tree,
    constants_in,
    dotted,
    kind_of_list,
    literal,
    member,
    typed_items,
    with_needs,
)
from mkdocs_webmcp.wording import suggestion

log = logging.getLogger("mkdocs.plugins.webmcp")

MAX_DEPTH = 60
_SAMPLE = 20
"""How many of a list's items show whether it is numbers."""

_QUOTED_TWICE = (
    "shell_quote protects nothing within {}, so a visitor's `…` or $(…) would run; "
    "take the value out of them, as in echo {{{{ text | shell_quote }}}}"
)
_ITEM = "loop item"
"""Holds what `for a, b in` takes apart. No author's variable has a space in its name."""


class Compiler(NameResolver):
    """Subclasses override `template`, `printed`, `assigned`, `expression` or `filter`."""

    def __init__(self, fields: Sequence[Field], page: PageContext) -> None:
        super().__init__(fields, page)
        self.loop_variables: set[str] = set()
        self._from_data = {"config"}
        """The variables that hold part of the site's data, apart from the data files' own names."""
        self._from_facts = {"page", "config"}
        """The variables whose text may come from those two."""
        self._let_origins: dict[str, Origin] = {}
        self._looked_up: set[str] = set()
        """The variables that were set to one item of the data, which may not exist."""
        self._tags: dict[int, str] = {}
        """By a node's `id`, the source of its tag."""
        self._watched: dict[int, str] = {}
        """The same for printed lookups in the data, so that the core can report one that finds nothing."""
        self._notes: list[tuple[str, str, int]] = []
        self._guesses: list[str] = []

    def report_notes(self, path: KeyPath, diagnostics: Diagnostics) -> None:
        """Passes on the findings of what was last compiled."""
        for rule, message, line in self._notes:
            diagnostics.note(path, rule, message, line)
        for guess in self._guesses:
            log.info("webmcp: %s: %s", self.page.uri, guess)

    def compile(self, source: str, *, expression: bool = False) -> Tree:
        root = syntax.parse(source, expression=expression)
        level = [root]
        for _ in range(MAX_DEPTH):
            level = [child for node in level for child in node.iter_child_nodes()]
        if level:
            raise InputError(
                f"the template is nested more than {MAX_DEPTH} deep; simplify it", line_of(level[0])
            )
        self._notes = self._quoting_notes(root, source)
        self._tags = {id(root): shortened(source)} if expression else tags_of(root, source)
        self._watched, self._guesses = {}, []
        with self._scope():
            if isinstance(root, nodes.Template):
                return self.template(root)
            return self._located(root, self.expression(root))

    def _quoting_notes(self, root: nodes.Node, source: str) -> list[tuple[str, str, int]]:
        lets = {name: let.source for name, let in self.lets.items() if let.tree}
        if not any("shell_quote" in text for text in (source, *lets.values())):
            return []
        fixed = [name for name, field in self._by_variable.items() if not field.holds_free_text]
        fixed += [*self.data_names, *(name for name, let in self.lets.items() if not self._is_free(let))]
        found = quoted_twice(root, fixed, lets)
        return [("quoted-twice", _QUOTED_TWICE.format(around), line) for line, around in found]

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
                return [self._located(part, self.printed(self._watch(part))) for part in node.nodes]
            case nodes.If():
                branches = [
                    (self._located(one, self.expression(one.test)), self.body(one.body))
                    for one in (node, *node.elif_)
                ]
                return [["if", *(part for branch in branches for part in branch), self.body(node.else_)]]
            case nodes.Assign(target=nodes.Name(name=name)):
                value = self._located(node, self.assigned(name, node.node))
                if self._reads_data(node.node):
                    self._from_data.add(name)
                if self._gives_facts(node.node):
                    self._from_facts.add(name)
                self._looked_up.discard(name)
                if isinstance(node.node, nodes.Getattr | nodes.Getitem) and self._reads_data(node.node):
                    self._looked_up.add(name)
                self._shapes[name] = None
                self._locals.add(name)
                return [["set", self._key(name, node), value]]
            case nodes.For(recursive=False):
                return [self._loop(node)]
        raise outside_subset(node)

    def _loop(self, node: nodes.For) -> Tree:
        targets = node.target.items if isinstance(node.target, nodes.Tuple) else [node.target]
        names = [target.name for target in targets if isinstance(target, nodes.Name)]
        if not names or len(names) < len(targets):
            raise outside_subset(node)
        keys = [self._key(name, node) for name in names]
        items = self.expression(node.iter)
        self.loop_variables.update(names)
        if self._reads_data(node.iter):
            self._from_data.update(names)
        if self._gives_facts(node.iter):
            self._from_facts.update(names)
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
                test = ["not", self._located(node, self.expression(node.test))]
            skip = [["if", ["~", *unpacking], None, test] if unpacking else test]  # Setting prints nothing.
        with self._scope(*names, "loop"):
            body = self.body(node.body)
        self._shapes = outer_shapes
        with self._scope():
            body = ["~", *unpacking, body] if unpacking else body
            return ["for", key, self._located(node, items), body, self.body(node.else_), *skip]

    def _located(self, node: nodes.Node, tree: Tree) -> Tree:
        """Wraps `tree`, so that an error in it can quote the tag that `node` was written in."""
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

    def _gives_facts(self, node: nodes.Node) -> bool:
        return bool(origin_of(node, self._origin_named).outsider)

    def _origin_named(self, name: str) -> Origin:
        if name in self._locals or name not in self.lets or not self.lets[name].tree:
            return Origin(outsider=name if name in self._from_facts else "")
        if name not in self._let_origins:
            self._let_origins[name] = Origin()  # A loop variable may have the name of one that it uses.
            root = syntax.parse(self.lets[name].source, expression=True)
            self._let_origins[name] = Origin(outsider=name if self._gives_facts(root) else "")
        return self._let_origins[name]

    def _factor(self, node: nodes.Node) -> Tree:
        """In a tree, a text from `config.extra` looks like one that is written there, which `*` repeats."""
        tree = self.expression(node)
        return ["given", tree] if isinstance(tree, str | list) and self._gives_facts(node) else tree

    def _list(self, node: nodes.List | nodes.Tuple, heading: str = "") -> Tree:
        constants = constants_in(node)
        if (decision := kind_of_list(constants)).guessed_at:
            fix = "add | map('float')" if decision.kind == "version" else "add | map('version')"
            self._guesses.append(
                f"{decision.guessed_at} in a list {decision.remark}; if that is wrong, {fix}"
            )
        beside = node.items[:_SAMPLE]
        items = (member(item, heading, beside) or self.expression(item) for item in node.items)
        return ["list", *(typed_items(constants) or items)]

    def _pair(self, node: nodes.Pair) -> Tree:
        key, heading = self.expression(node.key), str(getattr(node.key, "value", ""))
        if isinstance(node.value, nodes.List | nodes.Tuple):
            return ["list", key, self._list(node.value, heading)]
        return ["list", key, member(node.value, heading) or self.expression(node.value)]

    def expression(self, node: nodes.Node) -> Tree:
        tree = self._pair(node) if isinstance(node, nodes.Pair) else self._expression(node)
        is_watched = id(node) in self._watched and isinstance(tree, list)
        return ["at", self._watched[id(node)], tree, True] if is_watched else tree

    def _expression(self, node: nodes.Node) -> Tree:
        if (names := dotted(node)) and (variable := self._variable(names, node)) is not NotImplemented:
            return variable
        if mistake := pitfall(node, self._options_of) or member_problem(node, self._shape_named):
            raise InputError(mistake, line_of(node))
        if futile := never_true(node, self._field_of):
            self._notes.append(("never-true", futile, line_of(node)))
        match node:
            case nodes.Const():
                return literal(node.value, line_of(node))
            case nodes.List() | nodes.Tuple():
                return self._list(node)
            case nodes.Mul():
                return with_needs(["*", self._factor(node.left), self._factor(node.right)])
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
        operation = operation_of(node)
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
                "the arguments do not fit; write map('upper') or map(attribute='name')", line_of(node)
            )
        rest = (given, node.kwargs, node.dyn_args, node.dyn_kwargs)
        _, _, _, *arguments = self._filter(
            nodes.Filter(nodes.Const(None), str(name.value), *rest, lineno=node.lineno)
        )
        return ["|", "each", self.expression(node.node), name.value, *arguments]

    def _filter(self, node: nodes.Filter) -> Tree:
        name, line = node.name, line_of(node)
        if name not in FILTERS:
            fix = suggestion("shell_quote" if "quote" in name else name, FILTERS)
            raise InputError(f"{quoted(name)} is not a filter of the subset; {fix}", line)
        if name == "markdown":
            fix = "write it last in a note's text, as in {{ plan.help | markdown }}"
            raise InputError(f"'markdown' has no use here; {fix}", line)
        if (
            name == "version"
            and node.node
            and (field := self._field_of(node.node))
            and field.type == "number"
        ):
            fix = "make it a text field"
            raise InputError(f"{quoted(field.name)} is a number, in which 3.10 is 3.1; {fix}", line)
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
        is_document = name in ("tojson", "toyaml", "totoml")
        subject = (is_document and member(node.node, "")) or self.expression(node.node)
        check_literals(name, subject, arguments, line)
        if name in ("selectattr", "rejectattr") and arguments[1:]:
            arguments[1] = name_of_test(arguments[1], len(arguments) - 2, line)
        return with_needs(["|", name, subject, *arguments])
