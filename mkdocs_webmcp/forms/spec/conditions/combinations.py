"""The combinations of values that some fields can have together, found one field at a time.

Only the values that are still needed are kept. So in a chain, where each field reads the one before,
each step starts from the few values of the last, and the steps are shared by all the conditions.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from mkdocs_webmcp import engine


@dataclass(frozen=True, eq=False)
class Combination:
    values: dict[str, Any]
    ways: int = 1
    """How many combinations of all the fields that these depend on lead here."""
    first_way: "Combination | None" = None

    def with_earlier_values(self) -> dict[str, Any]:
        values, step = dict(self.values), self.first_way
        while step:
            values, step = step.values | values, step.first_way
        return values


@dataclass(frozen=True)
class Reached:
    combinations: list[Combination]
    fields: list[engine.Spec]
    unknowns: frozenset[str] = frozenset()
    """Those of the fields that are typed, or worked out from a typed value."""
    depends_on_unknowns: bool = False

    def for_engine(self) -> dict[str, Any]:
        rows = [one.values for one in self.combinations]
        return {"fields": self.fields, "rows": rows, "unknowns": sorted(self.unknowns)}


class Combinations:
    def __init__(
        self,
        tool: engine.Tool,
        spec_at: Callable[[int], engine.Spec | None],
        reads: Sequence[set[int]],
        limit: int,
        *,
        assumes: bool,
    ) -> None:
        """`reads` has the earlier fields that each one reads. A field without a spec has no value.

        With `assumes`, a test of a typed value goes both ways. Otherwise the default decides it.
        """
        self._tool, self._spec_at, self._reads = tool, spec_at, reads
        self._limit, self._assumes = limit, assumes
        self._known: dict[frozenset[int], Reached | None] = {frozenset(): Reached([Combination({})], [])}

    def of(self, indexes: Iterable[int]) -> Reached | None:
        """None if a step has more combinations than the limit."""
        steps = [frozenset(indexes)]
        while (wanted := steps[-1]) not in self._known:
            steps.append(wanted - {max(wanted)} | self._reads[max(wanted)])
        reached = self._known[steps.pop()]
        for wanted in reversed(steps):
            reached = self._known[wanted] = reached and self._step(reached, wanted)
        return reached

    def _step(self, before: Reached, wanted: frozenset[int]) -> Reached | None:
        """Adds the last of the `wanted` fields, and forgets those that are not wanted."""
        if not (field := self._spec_at(max(wanted))):
            return before
        fields = [spec for spec in map(self._spec_at, sorted(wanted)) if spec]
        names = [spec["name"] for spec in fields]
        found = engine.for_builds().extend(
            self._tool, before.for_engine(), field, names, self._assumes, self._limit
        )
        if not found:
            return None
        combinations = []
        for row in found["rows"]:
            ways = [before.combinations[at] for at in row["from"]]
            combinations.append(Combination(row["values"], sum(way.ways for way in ways), ways[0]))
        unknowns = before.unknowns | ({field["name"]} if found["isUnknown"] else set())
        depends = before.depends_on_unknowns or found["isUnknown"]
        return Reached(combinations, fields, unknowns.intersection(names), depends)
