"""Fields and options that depend on earlier fields, and defaults that do."""

from collections.abc import Callable
from typing import Any

from jinja2 import nodes

from mkdocs_webmcp import engine
from mkdocs_webmcp.forms.block.model import Field, Option
from mkdocs_webmcp.forms.diagnostics import InputError, KeyPath, quoted
from mkdocs_webmcp.forms.spec.conditions.combinations import Combinations, Reached
from mkdocs_webmcp.forms.spec.fields.checks import compile_checks
from mkdocs_webmcp.forms.spec.fields.compiler import is_disabled, spec_of
from mkdocs_webmcp.forms.spec.plan import BlockContext
from mkdocs_webmcp.forms.spec.templates.compiler import Compiler
from mkdocs_webmcp.forms.spec.templates.variables import SETTINGS, Tree, as_check, dotted

MAX_COMBINATIONS = 10_000

_EXPRESSIONS = {
    "optionsFrom": "options_from",
    "defaultFrom": "default_from",
    "minFrom": "min_from",
    "maxFrom": "max_from",
}
_ONLY_ABOVE = "a condition may name only the fields above it"


class _DefaultCompiler(Compiler):
    def expression(self, node: nodes.Node) -> Tree:
        names = dotted(node)
        if not names or names[0] != "visitor" or self.knows("visitor"):
            return super().expression(node)
        if names[1:2] not in (["os"], ["timezone"]):
            raise InputError("'visitor' has only visitor.os and visitor.timezone; use one of those")
        return super().expression(node) if names[2:] else ["var", f"visitor {names[1]}"]


def _option(field: Field, value: str, label: str, description: str) -> Option:
    shown = description.strip() if field.control != "select" else None
    return Option(value=value, label=label.strip() or None, description=shown or None)


def _options_of(field: engine.Spec, reached: list[Reached | None], tool: engine.Tool) -> dict[str, Any]:
    """`reached` has the combinations with typed values at their defaults, and perhaps the assumed ones."""
    if not all(reached):
        return {"isTooMany": True}
    earlier = [one.for_engine() for one in reached if one]
    return engine.for_builds().explore(tool, field, earlier, MAX_COMBINATIONS)


class Conditions:
    """Compiles the conditions of the fields of a block, of an object or of a row, and finds their options.

    A member may name the members before it, and the fields before its list or object. So `fields` begins
    with those outer ones, and `own` has the indexes of the rest.
    """

    def __init__(
        self,
        context: BlockContext,
        fields: list[Field],
        paths: list[KeyPath],
        outer: "Conditions | None" = None,
        before: int = 0,
    ) -> None:
        """`outer` has the list or object that `fields` are in, and `before` is its index there."""
        self._context = context
        self.own = range(before, before + len(fields))
        self._paths = dict(zip(self.own, paths, strict=True))
        self._outer = outer
        self.fields: list[Field] = (outer.fields[:before] if outer else []) + fields
        self.trees: list[dict[str, Any]] = (outer.trees[:before] if outer else []) + [{} for _ in fields]
        self.reads: list[set[int]] = (outer.reads[:before] if outer else []) + [set() for _ in fields]
        """For each field, the earlier ones that its conditions name."""
        self._places = {field.name: at for at, field in enumerate(self.fields)}
        self._sources: dict[tuple[int, str], set[int]] = {}
        """For a field's index and one of its keys, the indexes of the earlier fields that the key reads."""
        self._checks: dict[int, list[dict[str, Any]]] = {}
        self.inner: dict[int, Conditions] = {}
        """The conditions of the members of each list and object, by its index."""
        for index in self.own:
            self._compile(index)

    @property
    def are_any(self) -> bool:
        return any(self.trees[at] for at in self.own) or any(one.are_any for one in self.inner.values())

    def _compile(self, index: int) -> None:
        field, trees, path = self.fields[index], self.trees[index], self._paths[index]
        if field.show_if:
            trees["showIf"] = as_check(self._expression(field.show_if, index, "show_if"))
        for at, option in enumerate(field.options or ()):
            if option.condition:
                tree = as_check(self._expression(option.condition, index, "options", at, "if"))
                trees.setdefault("optionsIf", []).append([option.value, tree])
        for name, key in _EXPRESSIONS.items():
            if source := getattr(field, key):
                # Wrapped, since the core would take a bare constant such as 0 or '' for no expression.
                trees[name] = ["if", True, self._expression(source, index, key)]
        if field.reset_on:
            trees["resetOn"] = field.reset_on
        if field.options and field.options_from:
            message = "the field has 'options' too; keep one of the two"
            self._context.diagnostics.add((*path, "options_from"), message)
        if members := field.members:
            context = self._context.within(field)
            paths = [(*path, *field.path_of_member(at)) for at in range(len(members))]
            self.inner[index] = Conditions(context, members, paths, self, index)
            self._checks[index] = compile_checks(context, field.checks, members, path)

    def _expression(self, source: str, index: int, key: str, *within: str | int) -> Tree:
        path, diagnostics = (*self._paths[index], key, *within), self._context.diagnostics
        compiler = self._context.compiler(_DefaultCompiler if key == "default_from" else Compiler)
        try:
            tree = compiler.compile(source, expression=True)
            if compiler.reads_settings:
                raise InputError(f"'{SETTINGS}' is made after the conditions; name a field above this one")
            if later := sorted(name for name in compiler.fields_used if name not in self._places):
                raise InputError(f"{quoted(later[0])} does not end above this field; {_ONLY_ABOVE}")
            named = {self._places[name] for name in compiler.fields_used}
            self._check_named(named, index, key == "options_from")
        except InputError as error:
            diagnostics.add_within(path, error)
            return None
        compiler.report_notes(path, diagnostics)
        # Records what decides the field's possible values. Limits do not, nor does a visible default.
        is_hidden = self.fields[index].control == "hidden"
        if key not in ("min_from", "max_from") and (key != "default_from" or is_hidden):
            self.reads[index] |= named
        self._sources[index, key] = named
        return tree

    def _check_named(self, named: set[int], index: int, gives_options: bool) -> None:
        for at in sorted(named):
            other = self.fields[at]
            if at >= index:
                where = "is this field itself" if at == index else "comes later"
                raise InputError(f"{quoted(other.name)} {where}; {_ONLY_ABOVE}")
            if gives_options and not other.is_choice and other.control != "hidden":
                raise InputError(
                    f"the build cannot try every value of {quoted(other.name)}; let 'options_from' name only "
                    "choices and checkboxes, or list the options and give each an 'if'"
                )

    def explore(self, tool: engine.Tool) -> None:
        """Gives each `options_from` field its options, so that the schema can list them all."""
        if self._outer:  # Those fields have their options by now.
            self.fields[: self.own.start] = self._outer.fields[: self.own.start]
        usual, assumed = (
            Combinations(tool, self.spec_at, self.reads, MAX_COMBINATIONS, assumes=way)
            for way in (False, True)
        )

        def earlier(index: int) -> list[Reached | None]:
            reached = usual.of(self.reads[index])
            if reached and reached.depends_on_unknowns and self.fields[index].options_from:
                return [reached, assumed.of(self.reads[index])]
            return [reached]

        for index in self.own:
            field = self.fields[index]
            if field.options_from or (field.required and "optionsIf" in self.trees[index]):
                self._explore(index, earlier, tool)
            if inner := self.inner.get(index):
                inner.explore(tool)
                self.fields[index] = field.with_members(inner.fields[index:])

    def _explore(self, index: int, earlier: Callable[[int], list[Reached | None]], tool: engine.Tool) -> None:
        field, diagnostics = self.fields[index], self._context.diagnostics
        path = (*self._paths[index], "options_from" if field.options_from else "options")
        try:
            reached = earlier(index)
            found = _options_of(self.spec_at(index), reached, tool)
        except engine.EngineError as error:
            return diagnostics.add(path, f"a condition fails ({error}); correct it")
        if found.get("isTooMany"):
            limit = f"more than {MAX_COMBINATIONS:,} options, or combinations of earlier choices"
            return diagnostics.add(path, f"the field has {limit}; let it depend on fewer")
        if field.options_from and not found["options"]:
            if self._never_shows(index, reached, tool):
                return self._leave_out(index)
            fix = "give a list of values or of {value, label}, or a mapping, and check its keys"
            return diagnostics.add(path, f"this never gives an option; {fix}")
        if field.options_from:
            options = [_option(field, *texts) for texts in found["options"]]
            self.fields[index] = field.model_copy(update={"options": options})
        if value := found.get("relabelled"):
            fix = "give it one label, or put what differs in a note"
            message = f"the option {quoted(value)} has several labels, but always shows the first; {fix}"
            diagnostics.note(path, "likely-slip", message)
        if field.required and reached[0] and (row := found.get("stranded")) is not None:
            stranded = reached[0].combinations[row].with_earlier_values()
            names = [self.fields[at].name for at in sorted(self._closure(index))]
            when = ", ".join(
                f"{name} is {quoted(stranded[name]) if name in stranded else 'empty'}" for name in names
            )
            fix = "give it one there, hide it with 'show_if', or require the earlier field"
            diagnostics.add(
                path, f"the field is required, but has no option when {when or 'the page opens'}; {fix}"
            )
        return None

    def _never_shows(self, index: int, reached: list[Reached | None], tool: engine.Tool) -> bool:
        """The core offers options only while a field shows, so this tries a constant list of them."""
        if not self.fields[index].show_if:
            return False
        probe = self.spec_at(index) | {"optionsFrom": ["list", "shown"]}
        return not _options_of(probe, reached, tool)["options"]

    def _leave_out(self, index: int) -> None:
        """Makes the field a hidden one, so that no schema lists it but templates can still name it."""
        field = self.fields[index]
        self.fields[index] = Field(name=field.name, type="hidden", show_if=field.show_if, send=field.send)
        self.trees[index] = {"showIf": self.trees[index]["showIf"]}
        message = f"{quoted(field.name)} is left out, since its 'show_if' is false for all earlier choices"
        self._context.diagnostics.note((*self._paths[index], "show_if"), "never-true", message)

    def _closure(self, index: int) -> set[int]:
        """The earlier fields that the field depends on, also through others."""
        found = set(self.reads[index])
        for at in range(index - 1, -1, -1):
            if at in found:
                found |= self.reads[at]
        return found

    def spec_at(self, index: int) -> dict[str, Any]:
        members = self.inner[index].specs() if index in self.inner else None
        return spec_of(self.fields[index], members, self._checks.get(index)) | self.trees[index]

    def specs(self) -> list[dict[str, Any]]:
        return [self.spec_at(index) for index in self.own if not is_disabled(self.fields[index])]

    def sources_of(self, index: int, *keys: str) -> list[str]:
        found = {at for key in keys for at in self._sources.get((index, key), ())}
        return [self.fields[at].name for at in sorted(found)]
