"""The input schema that Chromium derives from a form's controls."""

from __future__ import annotations

import json
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal
from typing import TYPE_CHECKING, Any

from mkdocs_webmcp import vocabulary
from mkdocs_webmcp.built.scan.admitted import with_admitted
from mkdocs_webmcp.built.scan.dom import TYPED_TEXT, Control, Form
from mkdocs_webmcp.built.scan.members import as_entered
from mkdocs_webmcp.built.scan.settings import with_settings
from mkdocs_webmcp.built.scan.tags import attribute, elements_in, text_without
from mkdocs_webmcp.patterns import pattern_problem

if TYPE_CHECKING:
    from bs4 import Tag

# A control's limits and step, read and written with the precision that Chromium has.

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


# The input schema that Chromium derives from a form's controls.

Schema = dict[str, Any]

DESCRIPTION = "toolparamdescription"
_DATE_NOTE = "Dates MUST be provided in 'YYYY-MM-DD' format."
_FORMATS = {
    "date": "date",
    "month": "^[0-9]{4}-(0[1-9]|1[0-2])$",
    "week": "^[0-9]{4}-W(0[1-9]|[1-4][0-9]|5[0-3])$",
    "color": "^#[0-9a-zA-Z]{6}$",
}
_BEFORE_TIME = {"time": "", "datetime-local": "[0-9]{4}-(0[1-9]|1[0-2])-[0-9]{2}T"}


@dataclass(frozen=True)
class Parameter:
    name: str
    controls: list[Control]
    description: str
    """The description as its author wrote it, without what the browser adds."""
    schema: Schema


def controls_by_name(controls: list[Control]) -> dict[str, list[Control]]:
    """Chromium treats "" as a name too, so a form's only unnamed control becomes a parameter."""
    groups = defaultdict(list)
    for control in controls:
        if control.usable and vocabulary.REST not in control.tag.attrs:
            groups[control.name].append(control)
    return groups


def parameters_of(form: Form) -> list[Parameter]:
    parameters = []
    for name, controls in controls_by_name(form.controls).items():
        if (stated := _stated(form, controls[0])) is not None:
            parameters.append(Parameter(name, controls, str(stated.get("description", "")), stated))
            continue
        schema = _single(controls[0]) if len(controls) == 1 else _group(controls)
        if schema is None:
            continue
        description = with_note = _description(form, controls)
        if controls[0].type == "date":
            with_note = f"{description} ({_DATE_NOTE})" if description else _DATE_NOTE
        parameters.append(
            Parameter(name, controls, description, schema | ({"description": with_note} if with_note else {}))
        )
    return parameters


def _stated(form: Form, control: Control) -> Schema | None:
    """The schema that the build wrote for a field that HTML cannot describe."""
    if vocabulary.SCHEMA in control.tag.attrs and vocabulary.DESCRIPTION in form.tag.attrs:
        from mkdocs_webmcp.built.manifest.model import checked_parameter  # It imports pydantic.

        with suppress(ValueError, TypeError, RecursionError):  # A hand-made page may have anything here.
            stated = checked_parameter(json.loads(attribute(control.tag, vocabulary.SCHEMA)))
            # A manifest's `anyOf` may list types, but those are added later, and never stated.
            return None if "anyOf" in stated else stated
    return None


def input_schema(form: Form, parameters: list[Parameter]) -> Schema:
    schema = {
        "type": "object",
        "properties": {one.name: one.schema for one in sorted(parameters, key=_javascript_order)},
        "required": [one.name for one in parameters if any("required" in c.tag.attrs for c in one.controls)],
    }
    if vocabulary.DESCRIPTION in form.tag.attrs:
        # A call reports a damaged spec.
        with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
            spec = json.loads(attribute(form.tag, vocabulary.SPEC))
            admitted = with_admitted(schema, spec)
            return with_settings(admitted, spec) if "settings" in spec else admitted
    return schema


def options_of(schema: Schema) -> list[tuple[str, str]]:
    """The value and the title of each choice that a parameter has."""
    return [
        (option["const"], option.get("title", ""))
        for option in as_entered(schema.get("items", schema)).get("anyOf", ())
        if "const" in option
    ]


def _javascript_order(parameter: Parameter) -> int:
    """An object lists the keys that are array indexes first, in rising order."""
    last = 2**32 - 1
    return min(int(parameter.name), last) if re.fullmatch("0|[1-9][0-9]{0,9}", parameter.name) else last


def _single(control: Control) -> Schema | None:
    kind, tag = control.type, control.tag
    if kind in TYPED_TEXT or (kind == "hidden" and attribute(tag, DESCRIPTION)):
        return {"type": "string", **_pattern(tag)}
    if kind in _FORMATS:
        return {"type": "string", "format": _FORMATS[kind]}
    if kind in _BEFORE_TIME:
        return {"type": "string", "format": f"^{_BEFORE_TIME[kind]}{_time_format(tag)}$"}
    match kind:
        case "textarea":
            return {"type": "string"}
        case "checkbox":
            return {"type": "boolean"}
        case "number":
            return {"type": "number", **number_limits(tag, slider=False), **_pattern(tag)}
        case "range":
            return {"type": "number", **number_limits(tag, slider=True)}
        case "select":
            return _choice(list(_options(tag)), several="multiple" in tag.attrs)
    return _group([control])


def _group(controls: list[Control]) -> Schema | None:
    kinds = {control.type for control in controls}
    if kinds not in ({"radio"}, {"checkbox"}):
        return None
    options = [(attribute(control.tag, "value", "on"), control.label or None) for control in controls]
    return _choice(options, several=kinds == {"checkbox"})


def _choice(options: list[tuple[str, str | None]], *, several: bool) -> Schema:
    one = {
        "type": "string",
        "anyOf": [
            {"type": "string", "const": value, **({} if title is None else {"title": title})}
            for value, title in options
        ],
        "enum": [value for value, _ in options],
    }
    return {"type": "array", "items": one, "uniqueItems": True} if several else one


def _options(select: Tag) -> Iterator[tuple[str, str | None]]:
    for option in elements_in(select):
        if option.name == "option" and _is_listed(option, select):
            words = re.findall("[^ \t\n\f\r]+", text_without(option, ("script", "foreign:script")))
            yield attribute(option, "value", " ".join(words)), option.get_text()


def _is_listed(option: Tag, select: Tag) -> bool:
    groups = 0
    for parent in option.parents:
        groups += parent.name == "optgroup"
        if groups > 1 or parent.name in ("select", "option", "datalist"):
            return parent is select
    return False


def _pattern(tag: Tag) -> Schema:
    pattern = attribute(tag, "pattern")
    return {"pattern": pattern} if "pattern" in tag.attrs and pattern_problem(pattern) is None else {}


def _time_format(tag: Tag) -> str:
    step = step_of(tag, default=60) + Decimal("0.0005")  # Steps are rounded to milliseconds.
    seconds = r"(:[0-5][0-9](\.[0-9]{1,3})?)?" if step < 1 else "(:[0-5][0-9])?" if step < 60 else ""
    return f"([01][0-9]|2[0-3]):[0-5][0-9]{seconds}"


def _description(form: Form, controls: list[Control]) -> str:
    if len(controls) > 1:
        fieldset = shared_fieldset(form.tag, controls)
        return attribute(fieldset, DESCRIPTION) if fieldset else ""
    tag = controls[0].tag
    return attribute(tag, DESCRIPTION) or controls[0].label or attribute(tag, "aria-description")


def shared_fieldset(form: Tag, controls: list[Control]) -> Tag | None:
    """The nearest fieldset around all of `controls`: the only place that describes a group."""
    around_all = set.intersection(*(set(one.tag.parents) for one in controls))
    for parent in controls[0].tag.parents:
        if parent in around_all and parent.name == "fieldset":
            return parent
        if parent in around_all and parent is form:
            break
    return None
