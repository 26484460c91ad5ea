"""What changed between two input schemas. Whatever refuses a call that used to pass is breaking."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

from mkdocs_webmcp.audit.text import listed, quoted

BREAKING, REVIEW, HARMLESS = "breaking", "review", "harmless"

Changes = Iterator[tuple[str, str]]
"""Pairs of a level and a sentence without its subject."""

_Schema = dict[str, Any]
# Each constraint's name in a sentence, and whether going from one value to another loosens it.
_CONSTRAINTS: dict[str, tuple[str, Callable[[Any, Any], bool]]] = {
    "minimum": ("minimum", lambda before, after: after < before),
    "maximum": ("maximum", lambda before, after: after > before),
    "multipleOf": ("step", lambda before, after: after and Fraction(str(before)) % Fraction(str(after)) == 0),
    "pattern": ("pattern", lambda before, after: False),
    "format": ("format", lambda before, after: False),
}


def schema_changes(old: _Schema, new: _Schema) -> Changes:
    before, after = old["properties"], new["properties"]
    for name in before | after:
        required, shown = name in new["required"], quoted(name)
        if name not in after:
            yield BREAKING, f"no longer takes {shown}"
        elif name not in before:
            yield (
                (BREAKING, f"has a new required parameter, {shown}")
                if required
                else (HARMLESS, f"now takes {shown}")
            )
        else:
            if required != (name in old["required"]):
                yield (
                    (BREAKING, f"now requires {shown}")
                    if required
                    else (HARMLESS, f"no longer requires {shown}")
                )
            if before[name] != after[name]:
                changes = list(_parameter_changes(shown, before[name], after[name]))
                yield from changes or [
                    (HARMLESS, f"has other labels or another order for the options of {shown}")
                ]
    if [name for name in before if name in after] != [name for name in after if name in before]:
        yield HARMLESS, "lists its parameters in another order"


def _parameter_changes(name: str, old: _Schema, new: _Schema) -> Changes:
    if old.get("description") != new.get("description"):
        yield HARMLESS, f"now describes {name} as {quoted(new.get('description', ''), 200)}"
    if old["type"] != new["type"]:
        yield BREAKING, f"now takes the type {quoted(new['type'])} for {name}, not {quoted(old['type'])}"
        return
    yield from _option_changes(name, old.get("items", old).get("enum"), new.get("items", new).get("enum"))
    for key, (noun, loosens) in _CONSTRAINTS.items():
        before, after = old.get(key), new.get(key)
        # The browser also leaves out a step that is still there but no longer starts from zero.
        if (
            key == "multipleOf"
            and before
            and not after
            and Fraction(str(new.get("minimum", 0))) % Fraction(str(before))
        ):
            yield BREAKING, f"may now count the steps of {name} from {new['minimum']}"
        elif after is None and before is not None:
            yield HARMLESS, f"no longer has a {noun} for {name}"
        elif before != after:
            level = HARMLESS if before is not None and loosens(before, after) else BREAKING
            earlier = "" if before is None else f", not {quoted(before)}"
            yield level, f"now has the {noun} {quoted(after)} for {name}{earlier}"


def _option_changes(name: str, before: list[str] | None, after: list[str] | None) -> Changes:
    if before is not None and after is not None:
        if lost := sorted(set(before) - set(after)):
            yield BREAKING, f"no longer accepts {listed(map(quoted, lost))} for {name}"
        if gained := sorted(set(after) - set(before)):
            yield HARMLESS, f"now also accepts {listed(map(quoted, gained))} for {name}"
    elif after is not None:
        yield BREAKING, f"now accepts only {listed(map(quoted, after))} for {name}"
    elif before is not None:
        yield HARMLESS, f"now accepts any text for {name}"
