"""Reads a block's YAML into the model, going on past each problem so that one run shows them all."""

import re
from collections.abc import Iterable
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from mkdocs_webmcp.forms.block.model import Block, Field, Item, Keys
from mkdocs_webmcp.forms.block.model.derived import DerivedKeys
from mkdocs_webmcp.forms.block.yaml_checks import BlockReader
from mkdocs_webmcp.forms.diagnostics import Diagnostics, InputError, KeyPath, Problem, quoted
from mkdocs_webmcp.wording import suggestion

MAX_CHARACTERS = 250_000
MAX_VALUES = 50_000

_Model = TypeVar("_Model", bound=BaseModel)

_SYNONYMS = {
    "toolname": "name",
    "tooldescription": "description",
    "tooltitle": "title",
    "toolautosubmit": "autosubmit",
    "toolparamdescription": "agent_description",
    "button": "submit",
    **dict.fromkeys(("hide_if", "visible_if", "required_if", "depends_on", "condition", "when"), "show_if"),
    "choices": "options",
    "enum": "options",
    "help": "description",
    "hint": "description",
    "inputs": "fields",
    "parameters": "fields",
    "value": "default",
    "minimum": "min",
    "maximum": "max",
    "string": "text",
    "bool": "boolean",
    "array": "list",
    "dict": "object",
    "map": "object",
    "mapping": "object",
    "items": "of",
    "properties": "fields",
    "upload": "file",
    "dropdown": "select",
    "int": "integer",
    "float": "number",
}
_INEXPRESSIBLE = {
    word: f"asks for {what}, which a form's schema cannot express; {way_out}"
    for names, what, way_out in (
        ("steps wizard pages", "a form in steps", "write one form for each step, or use the imperative API"),
        (
            "richtext rich-text wysiwyg editor canvas signature",
            "a custom control",
            "use a textarea, or the imperative API",
        ),
    )
    for word in names.split()
}
_EXPECTED = {
    "string_type": "must be text; put it in 'single quotes' if it starts with [ or { or holds ': '",
    "string_too_short": "is empty; give it a value",
    "too_short": "is empty; give it an item",
    "list_type": "must be a list; start each item on its own line with '- '",
    "dict_type": "must be a mapping; write 'key: value' lines under it",
    "model_type": "must be a mapping; write 'key: value' lines, such as 'name: …'",
    "bool_parsing": "is not a truth value; write true or false",
    "bool_type": "is not a truth value; write true or false",
    "float_parsing": "is not a number; write digits alone",
    "int_parsing": "is not a whole number; write digits alone",
}


def read_yaml(text: str, diagnostics: Diagnostics) -> dict[str, Any] | None:
    """A block's keys, or None if it has none or is not even YAML. Problems go to `diagnostics`."""
    if len(text) > MAX_CHARACTERS:
        diagnostics.add(
            (), f"the block has more than {MAX_CHARACTERS:,} characters; split it into several forms"
        )
        return None
    try:
        data = BlockReader(text, diagnostics, max_values=MAX_VALUES).read()
    except InputError as error:
        diagnostics.errors.append(Problem(error.message, error.line))
        return None
    if not isinstance(data, dict):
        diagnostics.add((), "the block has no keys; start with the lines 'name: …' and 'description: …'")
        return None
    return data


def block_from(data: dict[str, Any], diagnostics: Diagnostics) -> Block:
    """The block without its broken keys."""
    items = _read_fields(data.get("fields") or [], (), diagnostics)
    stand_ins = {"name": "unnamed", "description": "undescribed"}
    block, dropped = _validate_without_broken_keys(
        Block, data | {"fields": items}, (), stand_ins, diagnostics
    )
    diagnostics.unread |= dropped
    if isinstance(data, DerivedKeys):
        block.take_facts(data)
    return block


def read_keys(model: type[_Model], data: Any, path: KeyPath, diagnostics: Diagnostics) -> _Model | None:
    """One mapping of a block, or None if any of it is broken."""
    if not isinstance(data, dict):
        needed = (f"{key}: …" for key, info in model.model_fields.items() if info.is_required())
        diagnostics.add(path, f"{quoted(path[-1])} must be a mapping; write {{{', '.join(needed)}}}")
        return None
    try:
        return model.model_validate(data)
    except ValidationError as error:
        _report(model, error.errors(), path, diagnostics)
        return None


def _read_fields(items: Any, path: KeyPath, diagnostics: Diagnostics) -> Any:
    if not isinstance(items, list):
        return items
    return [_read_field(Field, item, (*path, "fields", at), diagnostics) for at, item in enumerate(items)]


def _read_field(model: type[Field], data: Any, path: KeyPath, diagnostics: Diagnostics) -> Field:
    given = data
    if isinstance(data, dict) and data.get("fields"):
        data = data | {"fields": _read_fields(data["fields"], path, diagnostics)}
    if isinstance(data, dict) and isinstance(data.get("of"), dict):
        data = data | {"of": _read_field(Item, data["of"], (*path, "of"), diagnostics)}
    stand_in = {"name": f"field{path[-1]}"} if model is Field else {}
    field, dropped = _validate_without_broken_keys(model, data, path, stand_in, diagnostics)
    if not isinstance(data, dict) or dropped & {"name", "fields", "of"}:
        diagnostics.unread.add("fields")
    if isinstance(given, DerivedKeys):
        field.take_facts(given)
    # Without these, the field's other keys would look wrong too.
    return model(name=field.name) if dropped & {"type", "options", "fields", "of"} else field


def _validate_without_broken_keys(
    model: type[_Model], data: Any, path: KeyPath, stand_ins: dict[str, str], diagnostics: Diagnostics
) -> tuple[_Model, set[str]]:
    """Validates `data`. Returns the model without the broken keys, and the names of those keys."""
    entries = data if isinstance(data, dict) else {}
    dropped = {key for key, value in entries.items() if value is None and key in model.model_fields}
    for key in sorted(dropped):
        diagnostics.add((*path, key), _no_value(key))
    try:
        valid = model.model_validate(data)
        if not dropped:
            return valid, dropped
    except ValidationError as error:
        details = [one for one in error.errors() if not (one["loc"] and one["loc"][0] in dropped)]
        dropped |= _report(model, details, path, diagnostics)
    kept = {key: value for key, value in entries.items() if key not in dropped}
    return model.model_validate(stand_ins | kept), dropped


def _report(
    model: type[BaseModel], details: list[ErrorDetails], path: KeyPath, diagnostics: Diagnostics
) -> set[str]:
    """Reports the errors, and returns the keys that they affect, with those that were misspelt."""
    meant = {
        (*one["loc"][:-1], key)
        for one in details
        if one["type"] == "extra_forbidden"
        for key in _keys_at(model, one["loc"][:-1])
        if f"'{key}'?" in _advice(str(one["loc"][-1]), _keys_at(model, one["loc"][:-1]))
    }
    for one in details:
        # A misspelt key is one problem, not an unknown key and a missing one.
        if one["type"] != "missing" or one["loc"] not in meant:
            diagnostics.add((*path, *one["loc"]), _message(model, one))
    return {str(loc[0]) for loc in (*meant, *(one["loc"] for one in details)) if loc}


def _message(model: type[BaseModel], error: ErrorDetails) -> str:
    loc, kind, given = error["loc"], error["type"], error["input"]
    key = next((part for part in reversed(loc) if isinstance(part, str)), "fields")
    subject = quoted(key) if loc and loc[-1] == key else f"each item of {quoted(key)}"
    if kind == "extra_forbidden" and given is None and re.search("[ :]", key):
        fix = (
            "put a space after the colon"
            if ":" in key
            else "in { }, put a value that holds a comma in quotes"
        )
        return f"{quoted(key)} is read as a key; {fix}"
    if kind == "extra_forbidden":
        return _unknown(key, "a key here", _keys_at(model, loc[:-1]))
    if kind == "list_type" and key == "output":
        kind = "string_type" if given else "string_too_short"
    if kind == "missing":
        return f"{subject} is missing; add a line '{key}: …'"
    if kind == "bool_parsing" and key == "fetch":
        return "'fetch' is not a truth value; write 'fetch: true', and give the URL as 'action'"
    if given is None:
        return _no_value(key)
    if kind == "literal_error":
        return _unknown(str(given), f"a valid {quoted(key)}", error["ctx"]["expected"].split("'")[1::2])
    return f"{subject} {_EXPECTED.get(kind) or 'is not valid; ' + error['msg'].lower()}"


def _no_value(key: str) -> str:
    fix = "give it one, in 'single quotes' if it starts with #, or indent what is under it"
    return f"{quoted(key)} has no value; {fix}"


def _unknown(word: str, role: str, choices: Iterable[str]) -> str:
    if reason := _INEXPRESSIBLE.get(word.lower().replace("-if", "_if")):
        return f"{quoted(word)} {reason}"
    return f"{quoted(word)} is not {role}; {_advice(word, list(choices))}"


def _advice(word: str, choices: list[str]) -> str:
    synonym = _SYNONYMS.get(word.lower())
    return suggestion(synonym if synonym in choices else word, choices)


def _keys_at(model: type[BaseModel], loc: KeyPath) -> list[str]:
    """The keys of the mapping that `loc` leads to."""
    for part in loc:
        if (info := _by_key(model).get(str(part))) and (inner := _models_in(info.annotation)):
            model = inner[0]
    return list(_by_key(model))


def _by_key(model: type[BaseModel]) -> dict[str, Any]:
    return {info.alias or name: info for name, info in model.model_fields.items()}


def _models_in(annotation: Any) -> list[type[BaseModel]]:
    if arguments := get_args(annotation):
        return [model for argument in arguments for model in _models_in(argument)]
    return [annotation] if isinstance(annotation, type) and issubclass(annotation, Keys) else []
