"""What an expression gives for each combination of the choices that it reads."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from mkdocs_webmcp import engine
from mkdocs_webmcp.forms.block.model import Field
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
        self._specs = [conditions.spec_at(at) for at in range(len(conditions.fields))]
        self._places = {
            field.name: at for at, field in enumerate(conditions.fields) if not is_disabled(field)
        }
        self._known: dict[str, Table | None] = {}
        self._evaluations_left = _MOST_EVALUATIONS

    def _named(self, tree: Tree) -> set[int]:
        return {self._places[name] for name in _variables(tree) if name in self._places}

    def parameters_in(self, tree: Tree) -> list[Field]:
        """The fields that decide `tree`. No agent sees a hidden field, so its own sources stand in for it."""
        found = self._named(tree)
        for at in reversed(range(max(found, default=-1) + 1)):
            if at in found and (spec := self._specs[at]).get("fixed"):
                found = found - {at} | self._named([spec.get("showIf"), spec.get("defaultFrom")])
        return [self._conditions.fields[at] for at in sorted(found)]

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
            if found := self._tabulate(named, list(group.values())):
                for key, results in zip(group, found["results"], strict=True):
                    pairs = zip(found["rows"], results, strict=True)
                    self._known[key] = [(row, result) for row, result in pairs if result is not None]

    def _tabulate(self, named: frozenset[int], trees: list[Tree]) -> dict[str, Any] | None:
        needed = named.union(*map(self._conditions.closure, named)) & set(self._places.values())
        limit = min(_MOST_COMBINATIONS, self._evaluations_left // len(trees))
        if limit < 1:
            return None
        try:
            found = engine.for_builds().tabulate(
                self._tool, trees, [self._specs[at] for at in sorted(needed)], limit
            )
        except engine.EngineError:  # An earlier condition fails for some values, which `test` reports.
            found = None
        self._evaluations_left -= len(found["rows"]) * len(trees) if found else limit
        return found
