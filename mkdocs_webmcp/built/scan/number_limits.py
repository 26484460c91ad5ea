"""A control's limits and step, read and written with the precision that Chromium has."""

from __future__ import annotations

import math
import re
from decimal import ROUND_DOWN, ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal
from typing import TYPE_CHECKING

from mkdocs_webmcp.built.scan.tags import attribute

if TYPE_CHECKING:
    from bs4 import Tag

# Unlike the HTML standard, Blink accepts "1.e2".
_NUMBER = re.compile(r"(-?)(?=\.?\d)0*([1-9]\d*)?(?:\.(?!\Z)(\d*))?([eE][-+]?\d+)?", re.ASCII)
_KEPT = Context(prec=18, rounding=ROUND_DOWN, Emin=-1023, Emax=1023, traps=[])
_QUOTIENT = Context(prec=18, rounding=ROUND_HALF_DOWN, traps=[])
_FRACTION = Context(prec=15, rounding=ROUND_HALF_UP)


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
    number = _read(attribute(tag, name))
    return number if number is not None and math.isfinite(number) else None


def _read(text: str) -> Decimal | None:
    """Blink keeps 18 digits, and counts the zeros after the point among them."""
    match = _NUMBER.fullmatch(text)
    if match is None:
        return None
    sign, whole, fraction, exponent = match.groups("")
    digits = (whole + fraction)[:18]
    return _KEPT.scaleb(_KEPT.create_decimal(f"{sign}0{digits}{exponent}"), len(whole) - len(digits))


def _is_multiple(base: Decimal, step: Decimal) -> bool:
    return _KEPT.multiply(_QUOTIENT.divide(base, step).to_integral_value(ROUND_DOWN), step) == base


def _as_double(value: Decimal) -> float:
    return float(_FRACTION.plus(value) if int(value.as_tuple().exponent) < 0 else value)


def _as_json(value: Decimal) -> float:
    """Chromium formats the double as JavaScript would, and parses that text again, before it writes JSON."""
    shortest = Decimal(repr(_as_double(value))).normalize()
    spelling = format(shortest, "f" if -6 <= shortest.adjusted() < 21 else "e")
    result = _as_double(_read(spelling) or Decimal(0))
    return int(Decimal(repr(result))) if result.is_integer() and abs(result) < 1e21 else result
