"""The keys under `output`, `notes`, `lookup` and `fetch`."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

import pydantic
from pydantic import (
    StringConstraints,
    TypeAdapter,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from mkdocs_webmcp.forms.block.model.keys import (
    AnyCase,
    Keys,
    OneOrMore,
    Template,
    Text,
    shorthand_for,
)


class Part(Keys):
    template: Template
    title: Text | None = None
    """A heading, which is a template too."""
    file: Text | None = None
    """A file name, which is a template too. The part can then be downloaded."""
    language: Annotated[str, StringConstraints(pattern=r"^[\w+#.-]+$")] | None = None
    """Its colours, by the name that a code block would use."""
    condition: Text | None = pydantic.Field(default=None, alias="if")
    """An expression. The part is left out unless it is true."""


class Note(Keys):
    text: Text
    """Inline Markdown, and a template."""
    condition: Text | None = pydantic.Field(default=None, alias="if")
    """An expression. The note is left out unless it is true."""
    level: Annotated[Literal["info", "warning"], AnyCase] = "info"


class Column(Keys):
    name: Text
    label: Text | None = None
    """The heading that people see."""
    link: Text | None = None
    """A column of URLs, to which this one's cells link."""
    kind: Annotated[Literal["number", "version", "text"], AnyCase] | None = pydantic.Field(
        default=None, alias="as"
    )
    """How its cells are compared and sorted. Without it, the build decides by the heading and the cells."""


class Where(Keys):
    column: OneOrMore = pydantic.Field(default_factory=list)
    """The column to filter, or several of which any may match. Defaults to the field's name."""
    match: (
        Annotated[
            Literal["words", "contains", "contains-any", "has", "equals", "at-least", "at-most"], AnyCase
        ]
        | None
    ) = None


class Lookup(Keys):
    data: Text | None = None
    """The path of a CSV, TSV, JSON or YAML file."""
    table: Annotated[Literal["next"], AnyCase] | None = None
    """In place of data: the Markdown table that follows the block."""
    sort: Text | None = None
    """The column that orders the rows, with a leading - for descending."""
    columns: list[Annotated[Column, shorthand_for("name", Column)]] = pydantic.Field(default_factory=list)
    """The columns to show. Defaults to all."""
    limit: int = pydantic.Field(default=20, ge=1, le=1_000)
    """How many rows an answer has."""
    where: dict[str, Where] = pydantic.Field(default_factory=dict)
    """How a field filters, by its name."""


class Basic(Keys):
    user: Text
    """The private field that has the user's name."""
    password: Text
    """The private field that has the password."""


class Fetch(Keys):
    encoding: Annotated[Literal["form", "json", "multipart", "raw"], AnyCase] = "form"
    """With raw, body is sent as it is: text, or a file."""
    curl: bool = False
    """Whether to show the request as a curl command."""
    basic: Basic | None = None
    """HTTP's basic authentication."""
    timeout: float = pydantic.Field(default=30, gt=0, le=600)
    """In seconds."""
    success: Text | None = None
    """The message that is shown when all went well."""
    headers: dict[str, Text] = pydantic.Field(default_factory=dict)
    """A template for each header's value."""
    body: Text | None = None
    """An expression whose value is sent as JSON, in place of the fields."""
    success_if: Text | None = None
    """An expression over reply and status, in place of the built-in reading of a reply."""
    answer: Template | None = None
    """A template over reply, status and the fields: what the person and the agent get."""


def as_fetch(given: Any) -> Any:
    return ({} if TypeAdapter(bool).validate_python(given) else None) if isinstance(given, str) else given


def _as_output(given: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    """Accepts a template or a list of parts. With a union, pydantic would report an error for each."""
    if isinstance(given, str) and given:
        return given
    return validate([given] if isinstance(given, dict) and "template" in given else given)


_Parts = Annotated[list[Annotated[Part, shorthand_for("template", Part)]], pydantic.Field(min_length=1)]
if TYPE_CHECKING:
    Output = str | list[Part]
else:
    Output = Annotated[_Parts, WrapValidator(_as_output, json_schema_input_type=Template | _Parts)]
