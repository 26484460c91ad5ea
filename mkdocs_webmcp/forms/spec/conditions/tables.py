"""What an expression gives for each combination of the choices that it reads."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from mkdocs_webmcp import engine
from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.spec.conditions.combinations import Combinations
from mkdocs_webmcp.forms.spec.conditions.compiler import Conditions
from mkdocs_webmcp.forms.spec.fields import is_disabled
from mkdocs_webmcp.forms.spec.templates.variables import Tree

_MOST_COMBINATIONS = 2_000
_MOST_EVALUATIONS = 40_000
"""The limit for a whole form. Beyond it, conditions get vaguer words, so the build stays quick."""

Table = list[tuple[dict[str, Any], Any]]
"""Each combination with its result. One for which the expression fails is left out."""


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
        for at, spec in specs.items():
            sources = [spec.get("showIf"), spec.get("defaultFrom")]
            self._parameters[at] = self._parameters_of(self._named(sources)) if spec.get("fixed") else {at}
        self._known: dict[str, Table | None] = {}
        self._evaluations_left = _MOST_EVALUATIONS

    def _named(self, tree: Tree) -> set[int]:
        return {self._places[name] for name in _variables(tree) if name in self._places}

    def _parameters_of(self, named: Iterable[int]) -> set[int]:
        return {one for at in named for one in self._parameters.get(at, {at})}

    def parameters_in(self, tree: Tree) -> list[Field]:
        """The fields that decide `tree`."""
        return [self._conditions.fields[at] for at in sorted(self._parameters_of(self._named(tree)))]

    def of(self, tree: Tree) -> Table | None:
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
                return [
                    [pair for pair in zip(rows, one, strict=True) if pair[1] is not None] for one in results
                ]
        except engine.EngineError:  # An earlier condition fails for some values, which `test` reports.
            pass
        self._evaluations_left -= limit
        return []
