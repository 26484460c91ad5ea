"""The base class of every mapping in a block, and the types of their values."""

from typing import Annotated

import pydantic
from pydantic import (
    BeforeValidator,
    ConfigDict,
    StringConstraints,
    WithJsonSchema,
)

# An editor's YAML reader takes `8` for a number and `true` for a boolean. Ours keeps them as text.
_AnyScalar = WithJsonSchema({"type": ["string", "number", "boolean"]})
Value = Annotated[str, _AnyScalar]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1), _AnyScalar]
Template = Annotated[str, StringConstraints(min_length=1), _AnyScalar]
Count = Annotated[int, pydantic.Field(ge=0, le=1_000_000)]
AnyCase = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)


def _as_list(given: object) -> object:
    return [given] if isinstance(given, str) else given


OneOrMore = Annotated[list[Value], BeforeValidator(_as_list, json_schema_input_type=Value | list[Value])]
Names = Annotated[list[Text], BeforeValidator(_as_list, json_schema_input_type=Text | list[Text])]


class Keys(pydantic.BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True, defer_build=True)


def shorthand_for(key: str, model: type[Keys]) -> BeforeValidator:
    """Lets a bare value stand for a mapping of `key` to it."""
    return BeforeValidator(
        lambda given: {key: given} if isinstance(given, str) else given, json_schema_input_type=Value | model
    )
