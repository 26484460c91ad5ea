"""Checks that a field's keys fit its type and one another."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache

from mkdocs_webmcp import engine
from mkdocs_webmcp.forms.block.arguments import json_text
from mkdocs_webmcp.forms.block.field_types import FIELD_TYPES, MAX_ROWS, is_well_formed, number
from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.diagnostics import quoted
from mkdocs_webmcp.patterns import pattern_problem, speed_problem
from mkdocs_webmcp.wording import suggestion

Problems = Iterator[tuple[str, str]]
"""Pairs of a key and a message."""

# A control's name hides the form's property of that name, and the scripts need these.
RESERVED_NAMES = frozenset(
    {"__proto__", "addEventListener", "appendChild", "dispatchEvent", "getAttribute", "hasAttribute"}
    | {"parentElement", "querySelector", "querySelectorAll", "removeAttribute", "requestSubmit"}
    | {"scrollIntoView", "setAttribute"}
)


def field_problems(field: Field) -> Problems:
    if not (field.facts.is_setting or re.fullmatch(r"[\w.\[\]-]{1,128}", field.name)):
        yield "name", f"{quoted(field.name)} is not a field name; use letters, digits, '-', '_' and '.'"
    elif field.name in RESERVED_NAMES:
        yield "name", f"{quoted(field.name)} would hide a property of the form; choose another name"
    inapplicable = dict(_inapplicable_keys(field))
    yield from inapplicable.items()
    if "options" in inapplicable or "of" in inapplicable:
        return
    if inapplicable:
        fitting = field.model_fields_set - set(inapplicable)
        field = Field.model_construct(**{key: getattr(field, key) for key in fitting})
    if field.is_nested:
        yield from _nesting_problems(field)
    elif field.kind == "json":
        yield from _json_problems(field)
    elif len(field.default) > 1 and not field.takes_several:
        yield "default", "the field takes one value, but 'default' lists several; keep one"
    elif "options" in field.traits.keys:
        yield from _choice_problems(field)
    elif malformed := list(_malformed(field)):
        yield from malformed
    elif "min" in field.traits.keys:
        yield from _limit_problems(field)
    else:
        yield from _text_problems(field)


def _inapplicable_keys(field: Field) -> Problems:
    for key in sorted(field.model_fields_set - field.traits.keys - {"name", "type", "attributes", "send"}):
        fitting = [name for name, traits in FIELD_TYPES.items() if key in traits.keys]
        way_out = f", or set 'type' to one of: {', '.join(fitting)}" if len(fitting) < 10 else ""
        if getattr(field, key) is not False:
            yield key, f"'{key}' does not fit a field of type {field.type_name}; remove it{way_out}"


def _nesting_problems(field: Field) -> Problems:
    if field.of and field.fields:
        yield "of", "a list has either 'fields' or 'of'; keep one of the two"
    elif not field.members:
        fix = "list them under 'fields'" + (", or write 'of: {type: text}'" if field.kind == "list" else "")
        yield "type", f"a field of type {field.type_name} needs to say what it holds; {fix}"
    counts = {key: text for key, text in {"min": field.min, "max": field.max}.items() if text}
    for key, text in counts.items():
        if not is_well_formed(text, field.traits) or int(text) > MAX_ROWS:
            yield key, f"'{key}' counts a list's rows; write a whole number up to {MAX_ROWS:,}"
            return
    if int(counts.get("min", 0)) > int(counts.get("max", MAX_ROWS)):
        yield "min", f"'min' ({field.min}) is above 'max' ({field.max}); swap them"


def _json_problems(field: Field) -> Problems:
    def refuse(constant: str) -> None:
        raise ValueError(f"it has {constant}")

    try:
        json.loads(json_text(field) or "null", parse_constant=refuse)
    except (ValueError, RecursionError) as error:
        yield "default", f"the default is not JSON ({error}); write it like '{{\"size\": 2}}', or as YAML"


def _choice_problems(field: Field) -> Problems:
    if not field.options:
        yield "options", f"a field of type {field.type_name} needs choices; list them under 'options'"
        return
    values: dict[str, None] = {}
    for option in field.options:
        if option.value in values:
            yield "options", f"the option {quoted(option.value)} is repeated; keep one"
        values[option.value] = None
    if field.control == "select" and any(option.description for option in field.options):
        yield "options", "a select cannot show an option's description; use radio, buttons or checkboxes"
    for value in field.default:
        if value not in values:
            yield "default", f"the default {quoted(value)} is not an option; {suggestion(value, values)}"
            break


def _malformed(field: Field) -> Problems:
    step = None if (field.step or "any").lower() == "any" else field.step
    given = {"min": field.min, "max": field.max, "default": next(iter(field.default), None) or None}
    for key, text in given.items():
        if text is not None and not is_well_formed(text, field.traits):
            yield (
                key,
                f"{quoted(text)} is not a valid {field.type_name}; write it like {field.traits.example}",
            )
    whole = field.traits.has_whole_steps
    if step and not (
        is_well_formed(step, FIELD_TYPES["integer" if whole else "number"]) and number(step) > 0
    ):
        yield "step", f"{quoted(step)} is not a step; write a {'whole ' * whole}number above 0"
    elif field.step and not step and whole and field.kind == "number":
        yield "step", "an integer cannot have any step; use 'type: number'"


def _broken_limit(field: Field, text: str, **changes: object) -> str | None:
    """Asks the core, so that limits have one implementation."""
    limits = {key: value for key, value in (field.limits | changes).items() if value is not None}
    return _core_verdict(json.dumps(limits), float(text) if field.kind == "number" else text)


@lru_cache(maxsize=1024)
def _core_verdict(limits: str, value: float | str) -> str | None:
    """Cached, since each call of the engine is slow, and the forms of an API repeat their limits."""
    return engine.for_builds().broken_limit({"name": "", **json.loads(limits)}, value)


def _is_above(field: Field, low: str, high: str) -> bool:
    if field.kind == "number":
        return number(low) > number(high)
    return _broken_limit(field, low, min=None, max=high) == "max"


def _limit_problems(field: Field) -> Problems:
    lowest, highest = field.traits.bounds
    low, high = field.min or lowest, field.max or highest
    # Without `min`, the steps of a date or a time count from its default.
    step = "any" if field.kind == "moment" and not low else field.limits["step"]
    text = "".join(field.default)
    broken = _broken_limit(field, text, min=low, max=high, step=step) if text else None
    if low and high and not field.traits.wraps and _is_above(field, low, high):
        yield "min", f"'min' ({low}) is above 'max' ({high}); swap them"
    elif broken == "min":
        yield "default", f"the default {text} is below 'min' ({low}); change one of them"
    elif broken == "max":
        yield "default", f"the default {text} is above 'max' ({high}); change one of them"
    elif broken == "step":
        yield "default", f"the default {text} is not on a step from {low or 0}; change it or 'step'"


def _text_problems(field: Field) -> Problems:
    shortest, longest = field.minlength or 0, field.maxlength
    if longest is not None and shortest > longest:
        yield "minlength", f"'minlength' ({shortest}) is above 'maxlength' ({longest}); swap them"
    if problem := field.pattern and (pattern_problem(field.pattern) or speed_problem(field.pattern, longest)):
        yield "pattern", f"the pattern {quoted(field.pattern)} {problem}"
    elif re.fullmatch(r"/\^.*/[a-z]*|/.*\$/[a-z]*", field.pattern or ""):
        yield "pattern", "the slashes around the pattern would have to be typed too; remove them"
    has_limits = shortest or longest is not None or field.pattern
    for text in filter(None, field.default if has_limits else ()):
        match _broken_limit(field, text, type="text", pattern=None if field.multiple else field.pattern):
            case "minlength" | "maxlength":
                yield (
                    "default",
                    f"the default has {len(text)} characters; keep within 'minlength' and 'maxlength'",
                )
            case "pattern":
                yield "default", f"the default {quoted(text)} does not match 'pattern'; change one of them"
