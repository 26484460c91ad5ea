"""Describes a condition by the values of fields, since an agent cannot see the data that it reads."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from mkdocs_webmcp import engine
from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.spec.conditions.combinations import Combinations
from mkdocs_webmcp.forms.spec.conditions.compiler import Conditions
from mkdocs_webmcp.forms.spec.conditions.limits import limits_by_choices
from mkdocs_webmcp.forms.spec.conditions.phrases import Phrase, Phrases, Row, Said, clauses_for, written
from mkdocs_webmcp.forms.spec.fields.compiler import is_disabled
from mkdocs_webmcp.forms.spec.plan import ConditionWords
from mkdocs_webmcp.forms.spec.templates.variables import Tree
from mkdocs_webmcp.wording import words

# What an expression gives for each combination of the choices that it reads.

_MOST_COMBINATIONS = 2_000
_MOST_EVALUATIONS = 40_000
"""The limit for a whole form. Beyond it, conditions get vaguer words, so the build stays quick."""

Table = list[tuple[dict[str, Any], Any]]
"""Each combination with its result, which is None where the expression fails."""


def _variables(tree: Tree) -> Iterator[str]:
    match tree:
        case ["var", str(name)]:
            yield name
        case [*parts]:
            yield from (name for part in parts for name in _variables(part))


class Tables:
    def __init__(self, conditions: Conditions, tool: engine.Tool) -> None:
        self._conditions, self._tool = conditions, tool
        self._places = {
            field.name: at for at, field in enumerate(conditions.fields) if not is_disabled(field)
        }
        specs = {
            at: conditions.spec_at(at) for at, field in enumerate(conditions.fields) if not is_disabled(field)
        }
        self._combinations = Combinations(tool, specs.get, conditions.reads, _MOST_COMBINATIONS, assumes=True)
        # No agent sees a hidden field, so its own sources stand in for it.
        self._parameters: dict[int, set[int]] = {}
        self._from_visitor: set[int] = set()
        for at, spec in specs.items():
            sources = [spec.get("showIf"), spec.get("defaultFrom")]
            self._parameters[at] = self._parameters_of(self._named(sources)) if spec.get("fixed") else {at}
            if spec.get("fixed") and self.reads_visitor(sources):
                self._from_visitor.add(at)
        self._known: dict[str, Table | None] = {}
        self._evaluations_left = _MOST_EVALUATIONS

    def _named(self, tree: Tree) -> set[int]:
        return {self._places[name] for name in _variables(tree) if name in self._places}

    def _parameters_of(self, named: Iterable[int]) -> set[int]:
        return {one for at in named for one in self._parameters.get(at, {at})}

    def reads_visitor(self, tree: Tree) -> bool:
        """Also through hidden fields. The build does not know the visitor."""
        is_direct = any(name.startswith("visitor ") for name in _variables(tree))
        return is_direct or not self._from_visitor.isdisjoint(self._named(tree))

    def parameters_in(self, tree: Tree) -> list[Field]:
        """The fields that decide `tree`."""
        return [self._conditions.fields[at] for at in sorted(self._parameters_of(self._named(tree)))]

    def of(self, tree: Tree) -> Table | None:
        """Without the combinations for which `tree` fails."""
        table = self.with_failures(tree)
        return table and [pair for pair in table if pair[1] is not None]

    def with_failures(self, tree: Tree) -> Table | None:
        """None if `tree` reads a typed value, or has too many combinations."""
        self.prepare([tree])
        return self._known.get(repr(tree))

    def prepare(self, trees: Iterable[Tree]) -> None:
        """Trees that read the same fields share one walk through the combinations."""
        groups: dict[frozenset[int], dict[str, Tree]] = defaultdict(dict)
        for tree in trees:
            if repr(tree) not in self._known and all(field.is_choice for field in self.parameters_in(tree)):
                groups[frozenset(self._named(tree))][repr(tree)] = tree
        for named, group in groups.items():
            self._known |= dict.fromkeys(group)
            self._known |= zip(group, self._tabulate(named, list(group.values())), strict=False)

    def _tabulate(self, named: frozenset[int], trees: list[Tree]) -> list[Table]:
        """A table for each tree, or none at all."""
        limit = min(_MOST_COMBINATIONS, self._evaluations_left // len(trees))
        if limit < 1:
            return []
        try:
            reached = self._combinations.of(named | self._parameters_of(named))
            # The limits decide the words, and those are in approved manifests. So every way counts.
            if reached and (ways := sum(one.ways for one in reached.combinations)) <= limit:
                results = engine.for_builds().tabulate(self._tool, trees, reached.for_engine())
                self._evaluations_left -= ways * len(trees)
                rows = [one.values for one in reached.combinations]
                return [list(zip(rows, one, strict=True)) for one in results]
        except engine.EngineError:  # An earlier condition fails for some values, which `test` reports.
            pass
        self._evaluations_left -= limit
        return []


# Describes a condition by the values of fields, since an agent cannot see the data that it reads.

_MOST_CLAUSES = 4
_MOST_CHARACTERS = 160

_OPPOSITES = {"eq": "ne", "lt": "gteq", "gt": "lteq", "in": "notin", "and": "or"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_MIRRORED = {"eq": "eq", "ne": "ne", "lt": "gt", "gt": "lt", "lteq": "gteq", "gteq": "lteq"}
_KEYS = {
    "eq": "isValue",
    "ne": "isNot",
    "lt": "isBelow",
    "lteq": "isAtMost",
    "gt": "isAbove",
    "gteq": "isAtLeast",
}


def conditions_in_words(
    conditions: Conditions, tool: engine.Tool, has_copy: bool
) -> dict[str, ConditionWords]:
    """By the field's name.

    Also puts words into the spec: each `show_if`, for the core's refusals, and limits that are too long for a
    description, for the page's Markdown copy.
    """
    tables = Tables(conditions, tool)
    tables.prepare(
        tree
        for trees in conditions.trees[conditions.own.start :]
        for _, tree in [(None, trees.get("showIf")), *trees.get("optionsIf", ())]
        if tree
    )
    markup = words(tool.language)["markup"]
    describer = _Describer(tables, Phrases(markup))
    in_words = {}
    for index in conditions.own:
        trees, inner = conditions.trees[index], conditions.inner.get(index)
        when = describer.text(trees["showIf"]) if "showIf" in trees else True
        trees |= {"when": when} if isinstance(when, str) else {}
        in_words[conditions.fields[index].name] = ConditionWords(
            when,
            conditions.sources_of(index, "options_from"),
            {option: describer.text(tree) for option, tree in trees.get("optionsIf", ())},
            members=conditions_in_words(inner, tool, has_copy) if inner and inner.are_any else {},
        )
    # Last, so that limits never use up the evaluations that conditions need.
    for index in conditions.own:
        field, trees = conditions.fields[index], conditions.trees[index]
        limits = {
            key: describer.limit(field, key, tree)
            for key in ("min", "max")
            if (tree := trees.get(f"{key}From"))
        }
        said = [text for text in limits.values() if text]
        vague, unsaid = "limitsDependOn", [key for key, text in limits.items() if text is None]
        if sum(map(len, said)) > _MOST_CHARACTERS:
            if has_copy:
                vague, trees["limitsInWords"] = "limitsInCopy", said
            said, unsaid = [], list(limits)
        if sources := conditions.sources_of(index, *(f"{key}_from" for key in unsaid)):
            said.append(markup[vague].format(fields=", ".join(sources)))
        in_words[field.name] = replace(in_words[field.name], limits=said)
    return in_words


def _bare(tree: Tree) -> Tree:
    """Without the wrappers that only decide how an error is reported."""
    match tree:
        case ["at" | "let", _, inner, *_] | ["holds" | "need", inner]:
            return _bare(inner)
    return tree


class _Describer:
    def __init__(self, tables: Tables, phrases: Phrases) -> None:
        self._tables, self._phrases = tables, phrases

    def text(self, tree: Tree) -> str | bool:
        said = self._said(tree, holds=True)
        return said.text if isinstance(said, Phrase) else said

    def limit(self, field: Field, key: str, tree: Tree) -> str | None:
        """The field's `min` or `max` by values. Empty if it never has one, and None if they are not known."""
        words, expression = self._phrases.words, _bare(tree[2])  # The compiler wraps it in an `if`.
        if self._tables.reads_visitor(tree):
            return None
        if table := self._tables.with_failures(tree):
            return limits_by_choices(field, key, self._tables.parameters_in(tree), table, words)
        if source := self._field(expression):
            return words[f"{key}Stated"].format(limit=self._phrases.about(source, "valueOf").text)
        return None

    def _said(self, tree: Tree, holds: bool) -> Said:
        """Describes when `tree` is true or, if `holds` is false, when it is false."""
        fields = self._tables.parameters_in(tree)
        said = self._by_values(tree, fields, holds)
        if not isinstance(said, bool) and (said is None or any(field.takes_several for field in fields)):
            # "extras is not empty" is shorter than the list of all that it may include.
            literal = self._by_expression(_bare(tree), holds)
            is_exact = isinstance(literal, Phrase) and not literal.is_vague
            if said is None or (is_exact and _length(literal) < _length(said)):
                said = literal
        if said is None or _length(said) > _MOST_CHARACTERS:
            # Without fields, the condition is a constant that failed to evaluate. It gets no words.
            return self._phrases.vague(fields) if fields else True
        return said

    def _by_values(self, tree: Tree, fields: list[Field], holds: bool) -> Said | None:
        is_test = isinstance(tree, list) and tree[0] in ("at", "holds")
        table = self._tables.of(tree if is_test and holds else ["holds", tree if holds else ["not", tree]])
        if not table:
            return None
        columns = [(field, option) for field in fields for option in _tested_options(field)]
        rows: dict[Row, bool] = {}
        for values, result in table:
            row = tuple(_cell(values.get(field.name), field, option) for field, option in columns)
            if rows.setdefault(row, bool(result)) != bool(result):
                return None  # It tells a hidden checkbox from an unticked one.
        holding, failing = ([row for row in rows if rows[row] is way] for way in (True, False))
        clauses = clauses_for(holding, failing, _MOST_CLAUSES)
        if clauses is None:
            return None
        phrases = self._phrases
        parts = [[phrases.of_test(test, *columns[test.column]) for test in clause] for clause in clauses]
        said = phrases.joined("or", [phrases.joined("and", part) for part in parts])
        return said if _length(said) <= _MOST_CHARACTERS else None

    def _by_expression(self, tree: Tree, holds: bool) -> Said | None:
        match tree:
            case ["not", inner]:
                return self._said(inner, not holds)
            case ["and" | "or" as operation, *sides]:
                parts = [self._said(side, holds) for side in sides]
                said = self._phrases.joined(operation if holds else _OPPOSITES[operation], parts)
                # A long, partly vague phrase helps less than a list of the fields that decide it.
                is_noise = (
                    isinstance(said, Phrase) and said.is_vague and _length(said) > _MOST_CHARACTERS // 2
                )
                return None if is_noise else said
            case ["compare", left, operation, right]:
                return self._comparison(left, operation if holds else _OPPOSITES[operation], right)
            case ["compare", left, operation, middle, *rest]:
                both = ["and", ["compare", left, operation, middle], ["compare", middle, *rest]]
                return self._by_expression(both, holds)
            case ["defined", inner] if (field := self._field(inner)) and field.kind not in (
                "boolean",
                "choices",
            ):
                return self._phrases.about(field, "isSet" if holds else "isEmpty")
        if not (field := self._field(tree)):
            return None
        if field.kind == "boolean":
            return self._phrases.about(field, "isValue", [written(holds)])
        if field.kind == "truth":
            return self._phrases.about(field, "isValue" if holds else "isNot", ["true"])
        if field.kind == "number":
            return self._phrases.about(field, "isSetAndNot" if holds else "isOrEmpty", ["0"])
        return self._phrases.about(field, "isSet" if holds else "isEmpty")

    def _comparison(self, left: Tree, operation: str, right: Tree) -> Phrase | None:
        phrases, field, other = self._phrases, self._field(left), self._field(right)
        if operation in _MIRRORED:
            if field and other:
                return phrases.about(field, _KEYS[operation], [phrases.about(other, "valueOf").text])
            if other:
                return self._comparison(right, _MIRRORED[operation], left)
            value = self._constant(right) if field else None
            return phrases.about(field, _KEYS[operation], [value]) if field and value else None
        if other and not field and (value := self._constant(left)):
            return phrases.about(other, "includes" if operation == "in" else "excludes", [value])
        match _bare(right):
            case ["list", *items] if field and items and all(values := list(map(self._constant, items))):
                return phrases.about(
                    field, "isValue" if operation == "in" else "isNot", list(map(str, values))
                )
        return None

    def _field(self, tree: Tree) -> Field | None:
        """The field, if `tree` is just that field's variable."""
        fields = self._tables.parameters_in(tree)
        return next((field for field in fields if _bare(tree) == ["var", field.name]), None)

    def _constant(self, tree: Tree) -> str | None:
        """A number or a text that no field changes, such as a limit in a data file."""
        if not isinstance(tree, list):
            return None if tree is None else written(tree)
        table = None if self._tables.parameters_in(tree) else self._tables.of(tree)
        return written(table[0][1]) if table else None


def _length(said: Said | None) -> int:
    return len(said.text) if isinstance(said, Phrase) else 0


def _tested_options(field: Field) -> list[str | None]:
    return [option.value for option in field.options or ()] if field.takes_several else [None]


def _cell(value: str | bool | list[str] | None, field: Field, option: str | None) -> Hashable:
    if option is not None:
        return isinstance(value, list) and option in value
    if field.kind == "truth":
        return None if value is None else written(value)
    return bool(value) if field.kind == "boolean" else str(value) if value else None
