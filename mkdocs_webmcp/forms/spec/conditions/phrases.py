"""The phrases that a condition is said in, and how they are joined."""

import json
import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

from mkdocs_webmcp.forms.block.model import Field

# Finds a short rule that tells the combinations where a condition holds from those where it does not.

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


# The phrases that a condition is said in, and how they are joined.

_PLAIN_VALUE = re.compile(r"[\w.+/@:-]+")
_BLANK = re.compile("[\u034f\u115f\u1160\u2800\u3164\uffa0\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_MOST_PREFERRED = 2
"""Up to this many values are listed even where "is not" would be shorter, since they say what to pass."""


@dataclass(frozen=True)
class Phrase:
    text: str
    joined_by: str = ""
    """`and` or `or`, if it has several parts."""
    is_vague: bool = False
    """Whether some part only names the fields that decide it."""


Said = Phrase | bool
"""A condition that always holds is True, and one that never does is False."""


@dataclass(frozen=True)
class Phrases:
    words: Mapping[str, str]

    def about(self, field: Field, key: str, values: Sequence[str] = ()) -> Phrase:
        return Phrase(self.words[key].format(field=field.name, values=self.any_of(values)))

    def any_of(self, values: Sequence[str]) -> str:
        if len(values) < 2:
            return "".join(values)
        return self.words["anyOf"].format(others=", ".join(values[:-1]), last=values[-1])

    def vague(self, fields: Sequence[Field]) -> Phrase:
        key = "decidedBy" if len(fields) == 1 else "decidedBySeveral"
        return Phrase(self.words[key].format(fields=", ".join(field.name for field in fields)), is_vague=True)

    def joined(self, operation: str, parts: Sequence[Said]) -> Said:
        decisive = operation == "or"
        if any(part is decisive for part in parts):
            return decisive
        phrases = list(dict.fromkeys(part for part in parts if isinstance(part, Phrase)))
        if len(phrases) < 2:
            return phrases[0] if phrases else not decisive
        texts = [
            f"({one.text})" if (operation, one.joined_by) == ("and", "or") else one.text for one in phrases
        ]
        return Phrase(
            self.words[f"{operation}Clause"].join(texts), operation, any(one.is_vague for one in phrases)
        )

    def of_test(self, test: Test, field: Field, option: str | None) -> Phrase:
        """`option` is the one that is tested, where several may be chosen."""
        if option is not None:
            return self.about(field, "includes" if test.allowed == [True] else "excludes", [written(option)])
        if field.kind == "boolean":
            return self.about(field, "isValue", ["true" if test.allowed == [True] else "false"])
        allowed, barred = _in_order(test.allowed, field), _in_order(test.barred, field)
        if None in test.allowed:
            if not allowed:
                return self.about(field, "isEmpty")
            is_shorter = len(allowed) + 1 < len(barred)
            return self.about(field, *(("isOrEmpty", allowed) if is_shorter else ("isNot", barred)))
        if not barred and len(allowed) > 1:
            return self.about(field, "isSet")
        if len(allowed) <= max(_MOST_PREFERRED, len(barred) + (None in test.barred)):
            return self.about(field, "isValue", allowed)
        return self.about(field, "isSetAndNot" if None in test.barred else "isNot", barred)


def _in_order(values: Sequence[Hashable], field: Field) -> list[str]:
    among = set(values)
    options = ["true", "false"] if field.kind == "truth" else [one.value for one in field.options or ()]
    return [written(option) for option in options if option in among]


def written(value: object) -> str:
    """Quotes a value that could be mistaken for several, or for the words around it."""
    is_plain = (
        isinstance(value, str) and _PLAIN_VALUE.fullmatch(value) and value not in ("empty", "or", "and")
    )
    text = str(value) if is_plain else json.dumps(value, ensure_ascii=False)
    # Data may hold characters that an agent reads and no reviewer sees.
    return "".join(
        one if one.isprintable() and not _BLANK.match(one) else json.dumps(one)[1:-1] for one in text
    )
