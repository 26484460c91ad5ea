"""Finds a short rule that tells the combinations where a condition holds from those where it does not."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

Row = tuple[Hashable, ...]


@dataclass(frozen=True)
class Test:
    """A test of one column. A value in neither list never occurs together with the clause's other values."""

    column: int
    allowed: list[Hashable]
    barred: list[Hashable]


def clauses_for(holding: Sequence[Row], failing: Sequence[Row], most: int) -> list[list[Test]] | None:
    """Finds at most `most` clauses. Each holding row passes all tests of one, and no failing row does."""
    clauses: list[dict[int, set[Hashable]]] = []
    values = [list(dict.fromkeys(column)) for column in zip(*holding, *failing, strict=True)]
    left = list(holding)
    while left:
        if len(clauses) == 2 * most:  # The next loop may still drop redundant clauses.
            return None
        clauses.append(_widest(left[0], failing, values))
        left = [row for row in left if not _passes(row, clauses[-1])]
    for clause in list(clauses):
        others = [other for other in clauses if other is not clause]
        if all(any(_passes(row, other) for other in others) for row in holding):
            clauses = others
    return [_tests(clause, holding, values) for clause in clauses] if len(clauses) <= most else None


def _passes(row: Row, clause: dict[int, set[Hashable]], but: int | None = None) -> bool:
    return all(row[column] in allowed for column, allowed in clause.items() if column != but)


def _widest(row: Row, failing: Sequence[Row], values: list[list[Hashable]]) -> dict[int, set[Hashable]]:
    """Starts from `row` alone. Drops each column that makes no difference, and then widens the others."""
    clause = {column: {value} for column, value in enumerate(row)}
    for column in reversed(range(len(row))):
        if not any(_passes(other, clause, but=column) for other in failing):
            del clause[column]
    for column in clause:
        barred = {other[column] for other in failing if _passes(other, clause, but=column)}
        clause[column] = set(values[column]) - barred
    return clause


def _tests(
    clause: dict[int, set[Hashable]], holding: Sequence[Row], values: list[list[Hashable]]
) -> list[Test]:
    passing = [row for row in holding if _passes(row, clause)]
    return [
        Test(
            column,
            list(dict.fromkeys(row[column] for row in passing)),
            [value for value in values[column] if value not in allowed],
        )
        for column, allowed in clause.items()
    ]
