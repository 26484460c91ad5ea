"""Fields as the core needs them: their limits, options, typed defaults and schemas."""

from collections.abc import Iterator
from typing import Any

from pydantic.alias_generators import to_camel

from mkdocs_webmcp.forms.block.arguments import as_argument, json_text
from mkdocs_webmcp.forms.block.attributes import as_html
from mkdocs_webmcp.forms.block.field_types import is_true, is_well_formed
from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.block.model.derived import Judged, Settings
from mkdocs_webmcp.forms.diagnostics import Diagnostics, InputError, quoted
from mkdocs_webmcp.forms.spec.fields.secrets import is_secret
from mkdocs_webmcp.patterns import longest_text
from mkdocs_webmcp.wording import suggestion

# A field as the core needs it: its limits, its options and its typed default.


def is_disabled(field: Field) -> bool:
    return "disabled" in as_html(field.attributes)


def spec_of(
    field: Field, members: list[dict[str, Any]] | None = None, checks: object = None
) -> dict[str, Any]:
    """`members` are the specs of the fields within it. If they are not given, they have no conditions."""
    if members is None:
        members = [spec_of(member) for member in field.members if not is_disabled(member)]
    is_typed = field.kind in ("text", "number", "moment") and field.control != "range"
    spec = {
        "name": field.name,
        **field.limits,
        "longest": _longest(field),
        "required": field.required or None,
        "private": field.private or None,
        "secret": is_secret(field) or None,
        "send": _send(field),
        "options": _options(field),
        "default": default_of(field),
        "fixed": field.control == "hidden" or (is_typed and "readonly" in as_html(field.attributes)) or None,
        "judged": field.judged and judged_spec(field.judged),
        "rest": field.is_rest or None,
        "editor": field.editor,
        **_contents(field, members, {"checks": checks} if checks else {}),
    }
    return {key: value for key, value in spec.items() if value is not None}


def _contents(field: Field, members: list[dict[str, Any]], checks: dict[str, object]) -> dict[str, Any]:
    """To the core, a list always has one field for its rows, which may be an object."""
    if not field.is_nested:
        return {}
    if field.kind == "object":
        return {"fields": members, **checks}
    if field.of and members:
        return {"of": members[0], **checks}
    row: dict[str, Any] = {"name": "item", "type": field.control, "kind": "object", "fields": members}
    return {"of": row | checks | ({"judged": judged_spec(field.row_judged)} if field.row_judged else {})}


def _longest(field: Field) -> int | None:
    """The longest text that its pattern checks quickly, if the core uses that pattern."""
    is_used = not field.judged or "pattern" in field.judged.own
    return longest_text(field.pattern) if field.pattern and is_used else None


def judged_spec(judged: Judged) -> dict[str, Any]:
    facts = {
        "types": list(judged.types),
        "empty": judged.empty,
        "own": list(judged.own),
        "enum": list(judged.enum),
        "hidesNull": judged.hides_null,
    }
    return {key: value for key, value in facts.items() if value}


def _send(field: Field) -> dict[str, Any] | None:
    if not field.send:
        return None
    keys = field.send.model_dump(by_alias=True, exclude_defaults=True)
    return {to_camel(key): value for key, value in keys.items()}


def _options(field: Field) -> list[str] | None:
    if field.options is None:
        return None
    return [""] * field.needs_empty_option + [option.value for option in field.options]


def default_of(field: Field) -> object:
    """What the field holds before anybody sets it. The spec and the record both go by this."""
    if field.is_nested:
        return as_argument(field, field.default[0]) if field.default else None
    if field.kind == "json":
        return json_text(field) or None
    if field.takes_several:
        return field.default or None
    text = next(iter(field.default), None)
    if text is None and field.control == "select" and field.options and not field.needs_empty_option:
        return field.options[0].value  # As the browser chooses.
    return is_true(text) if text and field.kind in ("boolean", "truth") else text


def needs_exact_arguments(field: Field) -> bool:
    """Chromium's own filling rounds numbers, and fires no event when a call passes a select's defaults."""
    if field.send and field.send.if_empty:  # Chromium also does not say which fields a call has passed.
        return True
    if field.control == "select":
        return field.takes_several and bool(field.default)
    if field.control == "number":  # Even an integer: 123456.7 would arrive as 123457, and pass.
        return True
    numbers = (field.step or field.traits.step or "1", field.min or "0", *field.default)
    return field.kind == "number" and not all(text.lstrip("-").isdigit() for text in numbers if text)


# An option's `sets`: the other choices that a person makes by choosing it.


def compile_sets(
    fields: list[Field], diagnostics: Diagnostics
) -> dict[str, list[tuple[str, dict[str, Any]]]]:
    """By field name: each option that has `sets`, with the typed values that it sets."""
    compiled = {field.name: list(_of_field(fields, at, diagnostics)) for at, field in enumerate(fields)}
    return {name: pairs for name, pairs in compiled.items() if pairs}


def _of_field(
    fields: list[Field], index: int, diagnostics: Diagnostics
) -> Iterator[tuple[str, dict[str, Any]]]:
    owner = fields[index]
    for at, option in enumerate(owner.options or ()):
        values = {}
        for name, texts in option.sets.items():
            try:
                values[name] = _value_for(_target(name, owner, fields), texts)
            except InputError as error:
                diagnostics.add(("fields", index, "options", at, "sets", name), error.message)
        if values:
            yield option.value, values


def _target(name: str, owner: Field, fields: list[Field]) -> Field:
    others = {field.name: field for field in fields if field is not owner}
    if name not in others:
        fix = suggestion(name, others) if others and name != owner.name else "remove it"
        raise InputError(f"{quoted(name)} is not another field of the form; {fix}")
    target = others[name]
    if owner.private or target.private:
        raise InputError("only the reader sets or sees a private field; remove it from 'sets', or 'private'")
    # Setting a typed field would lose what the person has typed.
    if not target.is_choice or is_disabled(target):
        raise InputError(f"{quoted(name)} is not a choice or a checkbox; give it 'default_from' instead")
    return target


def _value_for(target: Field, texts: list[str]) -> Any:
    name = quoted(target.name)
    if len(texts) != 1 and not target.takes_several:
        raise InputError(f"{name} takes one value; give it one")
    if "options" not in target.traits.keys and not is_well_formed(texts[0], target.traits):
        raise InputError(f"{quoted(texts[0])} does not fit {name}; write true or false")
    offered = [option.value for option in target.options or ()]
    for text in texts if offered else ():
        if text not in offered:
            raise InputError(f"{quoted(text)} is not an option of {name}; {suggestion(text, offered)}")
    # In the order of the options, which is how their controls are read.
    return as_argument(target, [value for value in offered if value in texts] or texts)


# A block's schemas as the core needs them.

_SLOTS = frozenset({"item", "members", "more", "shapes"})
_VALUES = frozenset({"const", "enum", "dependentRequired"})
_BY_NAME = frozenset(
    {
        "definitions",
        "fields",
        "properties",
        "patternProperties",
        "uncheckedPatternProperties",
        "dependentSchemas",
    }
)


def schemas_spec(schemas: dict[str, Any]) -> dict[str, Any]:
    """Adds, for each pattern that is slow on long texts, the length above which the core refuses a text."""
    lengths = {pattern: longest_text(pattern, whole=False) for pattern in _patterns_in(schemas)}
    longest = {pattern: length for pattern, length in lengths.items() if length is not None}
    return schemas | ({"longest": longest} if longest else {})


def settings_spec(settings: Settings) -> dict[str, Any]:
    """The page has the whole descriptions in its reference, so the outline carries only their hints."""

    def brief(part: Any) -> Any:
        if isinstance(part, list):
            return list(map(brief, part))
        return {key: value for key, value in part.items() if key != "description"}

    nodes = [
        {key: brief(value) if key in _SLOTS else value for key, value in node.items()}
        for node in settings.nodes
    ]
    spec = {
        "keys": list(settings.keys),
        "format": settings.format,
        "root": brief(settings.root),
        "nodes": nodes,
    }
    return spec | ({"isValue": True} if settings.is_value else {})


def _patterns_in(schema: Any) -> Iterator[str]:
    if isinstance(schema, list):
        for one in schema:
            yield from _patterns_in(one)
    elif isinstance(schema, dict):
        yield from schema.get("patternProperties", ())
        for keyword, value in schema.items():
            if keyword == "pattern":
                yield value
            elif keyword not in _VALUES:
                yield from _patterns_in(list(value.values()) if keyword in _BY_NAME else value)
