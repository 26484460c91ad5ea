"""An option's `sets`: the other choices that a person makes by choosing it."""

from collections.abc import Iterator
from typing import Any

from mkdocs_webmcp.forms.block.arguments import as_argument
from mkdocs_webmcp.forms.block.field_types import is_well_formed
from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.diagnostics import Diagnostics, InputError, quoted
from mkdocs_webmcp.forms.spec.fields import is_disabled
from mkdocs_webmcp.wording import suggestion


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
