"""Gives the limits of `min_from` and `max_from` by their values, so an agent need not find them by trial."""

from collections.abc import Mapping
from decimal import Decimal, InvalidOperation
from typing import Any

from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.spec.conditions.phrases import written

Choices = tuple[str, ...]


def limits_by_choices(
    field: Field,
    key: str,
    sources: list[Field],
    table: list[tuple[dict[str, Any], Any]],
    words: Mapping[str, str],
) -> str | None:
    """Such as `maximum by queue: short=4, long=168`. `key` is `min` or `max`.

    Empty if no choice leads to a limit. None if the table cannot give the limits exactly.
    """
    limits: dict[Choices, str | None] = {}
    for values, result in table:
        if isinstance(result, int | float) and abs(result) >= 2**53:  # It has been through a double.
            return None
        choices = tuple(_choice(values.get(source.name), source, words) for source in sources)
        limit = _limit(field, key, result)
        if limits.setdefault(choices, limit) != limit:
            return None
    columns = _deciding_columns(limits, len(sources))
    known = {_of(choices, columns): limit for choices, limit in limits.items() if limit}
    if not known:
        return ""
    if not columns:
        return words[f"{key}Stated"].format(limit=known[()])
    listed = ", ".join(f"{_together(choices)}={limit}" for choices, limit in known.items())
    return words[f"{key}By"].format(
        fields=_together(tuple(sources[at].name for at in columns)), limits=listed
    )


def _choice(value: object, source: Field, words: Mapping[str, str]) -> str:
    if source.kind == "boolean":
        return written(bool(value))
    return words["noValue"] if value in (None, "", []) else written(value)


def _limit(field: Field, key: str, derived: object) -> str | None:
    """The tighter of the derived limit and the field's own, as the core's `derivedLimit` chooses."""
    given = [str(one) for one in (getattr(field, key), derived) if one not in (None, "")]
    limits = given if field.kind == "moment" else list(filter(_is_number, given))
    if not limits:
        return None
    tightest = max if key == "min" else min
    return written(tightest(limits) if field.kind == "moment" else tightest(limits, key=Decimal))


def _is_number(text: str) -> bool:
    try:
        return Decimal(text).is_finite()
    except InvalidOperation:
        return False


def _deciding_columns(limits: Mapping[Choices, str | None], count: int) -> list[int]:
    """Leaves out each field that makes no difference, or that the others imply."""
    columns = list(range(count))
    for column in range(count):
        rest = [other for other in columns if other != column]
        without: dict[Choices, str | None] = {}
        if all(without.setdefault(_of(choices, rest), limit) == limit for choices, limit in limits.items()):
            columns = rest
    return columns


def _of(choices: Choices, columns: list[int]) -> Choices:
    return tuple(choices[at] for at in columns)


def _together(parts: Choices) -> str:
    return parts[0] if len(parts) == 1 else f"({', '.join(parts)})"
