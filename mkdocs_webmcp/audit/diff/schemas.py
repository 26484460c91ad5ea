"""What changed between two input schemas. Whatever refuses a call that used to pass is breaking."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

from mkdocs_webmcp.audit.diff.change import BREAKING, HARMLESS, Change, Changes
from mkdocs_webmcp.built.scan.members import as_entered, is_list, path_to

_Schema = dict[str, Any]
# For each constraint, whether going from one value to another loosens it.
_LOOSENS: dict[str, Callable[[Any, Any], bool]] = {
    "minimum": lambda before, after: after < before,
    "maximum": lambda before, after: after > before,
    "minItems": lambda before, after: after < before,
    "maxItems": lambda before, after: after > before,
    "minLength": lambda before, after: after < before,
    "maxLength": lambda before, after: after > before,
    "multipleOf": lambda before, after: after and Fraction(str(before)) % Fraction(str(after)) == 0,
    "pattern": lambda before, after: False,
    "format": lambda before, after: False,
}
_ANY = "any JSON"


def schema_changes(old: _Schema, new: _Schema, looser: str, path: str = "") -> Changes:
    """Compares a tool's schema, or the object's at `path`. A change that allows more has level `looser`."""
    before, after = old.get("properties", {}), new.get("properties", {})
    for name in before | after:
        required, subject = name in new.get("required", ()), path_to(path, name)
        level = BREAKING if required else looser
        if name not in after:
            yield Change(BREAKING, "parameter", before[name], None, subject)
        elif name not in before:
            yield Change(level, "required-parameter" if required else "parameter", None, after[name], subject)
        else:
            if required != (name in old.get("required", ())):
                yield Change(level, "required", not required, required, subject)
            yield from _changes_at(subject, before[name], after[name], looser)
    # In an object the order is part of the value, and so a change of logic.
    if not path and [name for name in before if name in after] != [name for name in after if name in before]:
        yield Change(HARMLESS, "order", list(before), list(after))


def _changes_at(path: str, old: _Schema, new: _Schema, looser: str) -> Changes:
    old, new = as_entered(old), as_entered(new)  # `judging.py` compares what a schema admits besides.
    if old == new:
        return
    changes = [replace(change, subject=path) for change in _parameter_changes(old, new, looser)]
    if old.get("type") == new.get("type") == "object":
        yield from changes
        yield from schema_changes(old, new, looser, path)
    elif "items" in old and "items" in new and (is_list(old) or is_list(new)):
        yield from changes
        yield from _changes_at(f"{path}[]", old["items"], new["items"], looser)
    else:
        yield from changes or [Change(HARMLESS, "option-labels", old, new, path)]


def _parameter_changes(old: _Schema, new: _Schema, looser: str) -> Changes:
    if old.get("description") != new.get("description"):
        yield Change(HARMLESS, "parameter-description", old.get("description"), new.get("description"))
    types = old.get("type", _ANY), new.get("type", _ANY)
    if set(types) == {"integer", "number"}:  # These differ only in their steps.
        old, new = ({"multipleOf": 1} | one if one["type"] == "integer" else one for one in (old, new))
    elif types[0] != types[1]:
        yield Change(looser if types[1] == _ANY else BREAKING, "type", *types)
        return
    if not (is_list(old) or is_list(new)):
        before, after = (as_entered(one.get("items", one)).get("enum") for one in (old, new))
        yield from _option_changes(before, after, looser)
    elif is_list(old) != is_list(new):  # Several choices cannot repeat, and rows can.
        was, now = ("list" if is_list(one) else "choices" for one in (old, new))
        yield Change(looser if is_list(new) else BREAKING, "type", was, now)
    for key, loosens in _LOOSENS.items():
        before, after = old.get(key), new.get(key)
        # With min=1 and step=2, the browser leaves `multipleOf` out although the step still applies.
        if (
            key == "multipleOf"
            and before
            and not after
            and Fraction(str(new.get("minimum", 0))) % Fraction(str(before))
        ):
            yield Change(BREAKING, "step-base", old.get("minimum"), new["minimum"])
        elif before != after:
            is_looser = after is None or (before is not None and loosens(before, after))
            yield Change(looser if is_looser else BREAKING, key, before, after)


def _option_changes(before: list[str] | None, after: list[str] | None, looser: str) -> Changes:
    if before is not None and after is not None:
        if lost := sorted(set(before) - set(after), key=str):
            yield Change(BREAKING, "option", lost, None)
        if gained := sorted(set(after) - set(before), key=str):
            yield Change(looser, "option", None, gained)
    elif before != after:
        yield Change(looser if after is None else BREAKING, "options", before, after)
