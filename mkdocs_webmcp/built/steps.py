"""A control's limits and step, read and written with the precision that Chromium has."""

import math
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal

from bs4 import Tag

from mkdocs_webmcp.built.dom import attribute
from mkdocs_webmcp.vocabulary import is_number

_READ = Context(prec=18, rounding=ROUND_DOWN, traps=[])
_WRITTEN = Context(prec=15, rounding=ROUND_HALF_UP)


def number_limits(tag: Tag, *, slider: bool) -> dict[str, float]:
    """The schema's `minimum`, `maximum` and `multipleOf`."""
    low, high = _number(tag, "min"), _number(tag, "max")
    base = next(value for value in (low, _number(tag, "value"), Decimal(0)) if value is not None)
    if slider:
        low = Decimal(0) if low is None else low
        high = max(low, Decimal(100) if high is None else high)
    step = None if attribute(tag, "step").lower() == "any" and not slider else step_of(tag, default=1)
    if step and not _is_multiple(base, step):
        step = None
    limits = {"minimum": low, "maximum": high, "multipleOf": step}
    return {key: _as_json(value) for key, value in limits.items() if value is not None}


def step_of(tag: Tag, *, default: int) -> Decimal:
    step = _number(tag, "step")
    return step if step is not None and step > 0 else Decimal(default)


def _number(tag: Tag, name: str) -> Decimal | None:
    text = attribute(tag, name)
    return _READ.create_decimal(text) if is_number(text) and math.isfinite(float(text)) else None


def _is_multiple(base: Decimal, step: Decimal) -> bool:
    return _READ.multiply(_READ.divide(base, step).to_integral_value(ROUND_DOWN), step) == base


def _as_json(value: Decimal) -> float:
    exact = Decimal(repr(float(value)))
    result = float(exact if exact == exact.to_integral_value() else _WRITTEN.plus(exact))
    return int(result) if result.is_integer() and abs(result) < 2**53 else result
