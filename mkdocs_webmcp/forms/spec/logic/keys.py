"""A block's keys as lines of `logic`. Every key is recorded, unless this module says why it is not."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from mkdocs_webmcp.forms.block.arguments import as_argument
from mkdocs_webmcp.forms.block.attributes import as_html
from mkdocs_webmcp.forms.block.model import Block, Example, Field, Keys, Lookup, Option
from mkdocs_webmcp.forms.spec.fields.compiler import default_of
from mkdocs_webmcp.forms.spec.logic.settings import is_judged_by_schema_alone
from mkdocs_webmcp.forms.spec.templates.syntax import has_template, without_comments
from mkdocs_webmcp.vocabulary import TYPES_BEYOND_SCHEMAS

Lines = Iterator[tuple[str, object]]
_KeysByModel = dict[type[Keys], set[str]]

_COSMETIC: _KeysByModel = {
    Block: {"layout"},
    Field: {"placeholder", "width"},
    Example: {"contains", "equals", "invalid"},
}
_LABELS: _KeysByModel = {
    Block: {"submit"},
    Field: {"label", "group"},
    Option: {"description"},
    Example: {"label"},
}
"""Cosmetic in a read-only tool. In one that acts, they are what a person agrees to."""
_ELSEWHERE_IN_THE_MANIFEST: _KeysByModel = {
    Block: {"name", "title", "description", "autosubmit", "effect", "method", "handler", "audit_ignore"},
    Field: {"name", "description", "agent_description"},
    Option: {"value", "label"},
    Lookup: {"data"},
}
_REWRITTEN: _KeysByModel = {
    Block: {"fields", "examples", "live", "attributes", "notes", "action", "link", "data", "about"},
    Field: {"type", "default", "required", "multiple", "options", "attributes", "fields", "of"},
    Example: {"args"},
}
"""Recorded in another shape, below or in `logic/review.py`."""

_ONLY_LOOKS = re.compile(r"class|style|id|title|rows|cols|size|aria-.*")
_FROM_A_SCHEMA = re.compile(r"type|(min|max)(length)?|step|send\..+")
_TEMPLATES = frozenset({"output", "template", "title", "file", "text", "answer", "headers"})
_MAYBE_TEMPLATES = frozenset({"message", "success"})
_EXPRESSIONS = frozenset(
    {"if", "body", "success_if", "show_if", "options_from", "default_from", "min_from", "max_from", "let"}
)
_STRING_OR_SPACE = re.compile(r"""("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|\s+""", re.DOTALL)


def lines_of(block: Block, *, acts: bool) -> Lines:
    """Yields the block's lines. `acts` is true for a tool that is not read-only."""
    for field in _written(block):
        lines = _of_field(field, block, acts)
        if is_judged_by_schema_alone(field, block.settings):
            lines = (line for line in lines if not _FROM_A_SCHEMA.fullmatch(line[0]))
        yield from _under(f"fields.{field.name}", lines)
    yield from _of_keys(block, acts)
    yield "about", "\n\n".join(filter(None, [block.about, block.replies]))
    for number, example in enumerate(block.examples, 1):
        yield from _under(f"examples.{number}", _of_keys(example, acts))
    presets = (
        {name: [given] if isinstance(given, str) else given for name, given in sorted(example.args.items())}
        for example in block.examples
        if example.label
    )
    yield "presets", "\n".join(map(as_text, presets))
    yield "live", block.handler and block.live  # Without a handler, it only says when the answer is shown.
    yield from _attributes(block.attributes)


def prose_of(block: Block, *, acts: bool) -> Lines:
    """Yields the words that neither `logic` nor the tool's schema is sure to have."""
    yield "submit", not acts and block.submit
    for number, example in enumerate(block.examples, 1):
        yield f"examples.{number}.label", not acts and example.label
    yield from _prose_of_attributes(block.attributes)
    yield from _prose_of_fields(_written(block), acts)
    for field in _written(block):
        if is_judged_by_schema_alone(field, block.settings):  # `diff` does not read how it is listed.
            yield f"fields.{field.name}.description", field.description
            yield f"fields.{field.name}.agent_description", field.agent_description


def _written(block: Block) -> list[Field]:
    """The fields, without the settings that come from a schema and that the author has not named."""
    derived = set(block.settings.keys) - block.settings.written if block.settings else ()
    return [field for field in block.fields if field.name not in derived]


def _prose_of_fields(fields: Sequence[Field], acts: bool) -> Lines:
    for field in fields:
        lines = [
            ("placeholder", field.placeholder),
            ("description", _beyond_the_schema(field)),
            ("label", not acts and field.label),
            ("group", not acts and field.group),
            *_prose_of_attributes(field.attributes),
            *_prose_of_fields(field.members, acts),
        ]
        for option in field.options or ():
            lines.append((f"options.{option.value}.label", field.private and option.label))
            lines.append((f"options.{option.value}.description", not acts and option.description))
        yield from _under(f"fields.{field.name}", iter(lines))


def _beyond_the_schema(field: Field) -> str | None:
    """The schema has a description without its links' URLs, unless the agent gets another or none."""
    may_link = "[" in (field.description or "")
    return field.description if may_link or field.private or field.agent_description else None


def _prose_of_attributes(given: dict[str, str | None]) -> Lines:
    for name, value in sorted(as_html(given).items()):
        yield f"attributes.{name}", (name == "title" or name.startswith("aria-")) and value


def as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def as_list(models: list[Any]) -> str:
    """Lists the models as YAML would, so that removing one changes only its own lines in a diff."""

    def item(model: Keys) -> str:
        keys = model.model_dump(by_alias=True, exclude_defaults=True).items()
        return "\n  ".join(f"{key}: {_tidied(key, value)}".replace("\n", "\n    ") for key, value in keys)

    return "\n".join(f"- {item(model)}" for model in models)


def _under(prefix: str, lines: Lines) -> Lines:
    return ((f"{prefix}.{key}", value) for key, value in lines)


def _of_keys(model: Keys, acts: bool) -> Lines:
    """A key that has its default is left out, so a key that a later release adds is no change."""
    for name, key, default in _recorded(Field if isinstance(model, Field) else type(model), acts):
        if (value := getattr(model, name)) != default:
            yield from _of_value(key, key, value, acts)


@cache
def _recorded(kind: type[Keys], acts: bool) -> list[tuple[str, str, object]]:
    """The attribute, the key and the default of each key that is not listed above."""
    tables = (_COSMETIC, _ELSEWHERE_IN_THE_MANIFEST, _REWRITTEN, {} if acts else _LABELS)
    return [
        (name, info.alias or name, info.get_default(call_default_factory=True))
        for name, info in kind.model_fields.items()
        if not any((info.alias or name) in table.get(kind, ()) for table in tables)
    ]


def _of_value(place: str, key: str, value: object, acts: bool) -> Lines:
    if isinstance(value, Keys):
        yield from _under(place, _of_keys(value, acts))
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from _of_value(f"{place}.{name}", key, item, acts)
        if key not in ("headers", "where"):  # In any other mapping, the order may have a meaning.
            yield place, as_text(list(value))
    elif isinstance(value, list) and value and all(isinstance(item, Keys) for item in value):
        yield place, as_list(value)
    else:
        yield place, '""' if value == "" else _tidied(key, value)


def _tidied(key: str, value: object) -> str:
    """Comments in a template, and line breaks in an expression, are left out."""
    if not isinstance(value, str):
        return as_text(value)
    if key in _TEMPLATES or (key in _MAYBE_TEMPLATES and has_template(value)):
        return without_comments(value)
    return _STRING_OR_SPACE.sub(lambda found: found[1] or " ", value) if key in _EXPRESSIONS else value


def _of_field(field: Field, block: Block, acts: bool, holder: Field | None = None) -> Lines:
    if field.is_rest:  # The schema says whether an object takes more properties.
        return
    if field.kind == "truth":  # Its schema is that of a checkbox.
        yield "type", field.type_name
    elif field.control in TYPES_BEYOND_SCHEMAS and field.kind != "json":  # The schema tells the others apart.
        is_cosmetic = field.judged and field.control == "textarea"
        yield "type", not is_cosmetic and field.control
    yield "own_limits", field.judged and " ".join(sorted(field.judged.own))
    if field.control != "hidden":  # The manifest has those under `hidden`.
        yield "default", (default := _default(field))
        # PATCH sends a default that is false or empty, and leaves out a field that has none.
        yield "always_sent", block.method == "patch" and bool(field.default) and not default
    yield from _of_keys(field, acts)
    yield "required", field.required and not _can_schema_require(field, holder)
    yield "multiple", field.multiple and not field.takes_several
    for option in field.options or ():
        yield from _under(f"options.{option.value}", _of_keys(option, acts))
    if field.private:  # No schema has its options.
        yield "options", "\n".join(option.value for option in field.options or ())
    yield "fallback", "\n".join(_fallbacks(field))
    yield from _attributes(field.attributes)
    for member in field.members:
        place = "of" if field.of else f"fields.{member.name}"
        for key, value in _of_field(member, block, acts, field):
            # A row's members have the same keys under `fields` as under `of: {type: object}`.
            yield key if field.of and key.startswith("fields.") else f"{place}.{key}", value
        yield f"{place}.hidden", member.control == "hidden" and as_text(member.default)


def _can_schema_require(field: Field, holder: Field | None) -> bool:
    if field.private or field.show_if or field.kind == "file" or (holder and holder.of):
        return False
    is_written_by_us = holder or field.traits.is_beyond_html
    return not (is_written_by_us and (field.default or field.default_from))


def _default(field: Field) -> object:
    if field.traits.is_beyond_html:
        return field.default and as_text(as_argument(field, field.default[0]))
    return default_of(field)


def _fallbacks(field: Field) -> Iterator[str]:
    """The options that can replace one that is unavailable, in the order in which they are tried."""
    options = [option for option in field.options or () if option.value]
    others = [option for option in options if option.value not in field.default]
    has_sure_default = any(not option.condition for option in options if option.value in field.default)
    if field.takes_several or has_sure_default or not any(option.condition for option in options):
        return
    for option in others:
        yield option.value
        if not option.condition:
            return


def _attributes(given: dict[str, str | None]) -> Lines:
    for name, value in sorted(as_html(given).items()):
        if not _ONLY_LOOKS.fullmatch(name):
            yield f"attributes.{name}", value or True
