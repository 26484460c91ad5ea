"""What changed between two input schemas. Whatever refuses a call that used to pass is breaking."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

from mkdocs_webmcp.audit.diff.change import BREAKING, HARMLESS, Change, Changes

_Schema = dict[str, Any]
# For each constraint, whether going from one value to another loosens it.
_LOOSENS: dict[str, Callable[[Any, Any], bool]] = {
    "minimum": lambda before, after: after < before,
    "maximum": lambda before, after: after > before,
    "multipleOf": lambda before, after: after and Fraction(str(before)) % Fraction(str(after)) == 0,
    "pattern": lambda before, after: False,
    "format": lambda before, after: False,
}


def schema_changes(old: _Schema, new: _Schema, looser: str) -> Changes:
    """`looser` is the level of a change that lets an agent do more."""
    before, after = old["properties"], new["properties"]
    for name in before | after:
        required = name in new["required"]
        level = BREAKING if required else looser
        if name not in after:
            yield Change(BREAKING, "parameter", before[name], None, name)
        elif name not in before:
            yield Change(level, "required-parameter" if required else "parameter", None, after[name], name)
        else:
            if required != (name in old["required"]):
                yield Change(level, "required", not required, required, name)
            if before[name] != after[name]:
                changes = list(_parameter_changes(before[name], after[name], looser))
                for change in changes or [Change(HARMLESS, "option-labels", before[name], after[name])]:
                    yield replace(change, subject=name)
    if [name for name in before if name in after] != [name for name in after if name in before]:
        yield Change(HARMLESS, "order", list(before), list(after))


def _parameter_changes(old: _Schema, new: _Schema, looser: str) -> Changes:
    if old.get("description") != new.get("description"):
        yield Change(HARMLESS, "parameter-description", old.get("description"), new.get("description"))
    if old["type"] != new["type"]:
        yield Change(BREAKING, "type", old["type"], new["type"])
        return
    yield from _option_changes(old.get("items", old).get("enum"), new.get("items", new).get("enum"), looser)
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
        if lost := sorted(set(before) - set(after)):
            yield Change(BREAKING, "option", lost, None)
        if gained := sorted(set(after) - set(before)):
            yield Change(looser, "option", None, gained)
    elif before != after:
        yield Change(looser if after is None else BREAKING, "options", before, after)
