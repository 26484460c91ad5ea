"""What a stored manifest must hold. As a script, it prints the JSON Schema for `make schemas`."""

import json
import reprlib
from typing import TYPE_CHECKING, Annotated, Any, Literal, NotRequired

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config
from pydantic.json_schema import GenerateJsonSchema
from typing_extensions import TypedDict  # Before Python 3.12, pydantic takes no other.

from mkdocs_webmcp.record import Data, Table
from mkdocs_webmcp.vocabulary import BEHAVIORS, TOOL_NAME_PATTERN, Effect

if TYPE_CHECKING:
    Behavior = str
else:
    Behavior = Literal[(*BEHAVIORS, "site-tool")]

# Unknown keys pass, so that a later release can add some.
_open = with_config(ConfigDict(strict=True, extra="ignore"))


@_open
class Parameter(TypedDict):
    type: NotRequired[Annotated[str, Field(description="Without one or an `anyOf`, it takes any JSON.")]]
    title: NotRequired[str]
    description: NotRequired[str]
    minimum: NotRequired[float]
    maximum: NotRequired[float]
    multipleOf: NotRequired[float]
    pattern: NotRequired[str]
    format: NotRequired[str]
    anyOf: NotRequired[Annotated[list["Parameter"], Field(description="Its options, or its types.")]]
    const: NotRequired[str]
    enum: NotRequired[list[str | float]]
    items: NotRequired["Parameter"]
    minItems: NotRequired[int]
    maxItems: NotRequired[int]
    minLength: NotRequired[int]
    maxLength: NotRequired[int]
    properties: NotRequired[dict[str, "Parameter"]]
    required: NotRequired[list[str]]
    additionalProperties: NotRequired["bool | Parameter"]


@_open
class InputSchema(TypedDict):
    type: Literal["object"]
    properties: dict[str, Parameter]
    required: list[str]
    additionalProperties: NotRequired[bool]


@_open
class Destination(TypedDict):
    """Where a submit button sends the form, if that is not the tool's target."""

    button: str
    target: str
    method: str


@_open
class Tool(TypedDict):
    name: Annotated[str, Field(pattern=f"^{TOOL_NAME_PATTERN}$")]
    title: NotRequired[str]
    description: str
    inputSchema: InputSchema
    autosubmit: Annotated[bool, Field(description="Whether a call goes through without a person.")]
    effect: NotRequired[Effect]
    behavior: Behavior
    target: NotRequired[
        Annotated[str, Field(description="The action, a link's fixed beginning, or a handler's URL.")]
    ]
    method: NotRequired[Literal["get", "post", "put", "patch", "delete", "head", "options", "dialog"]]
    servers: NotRequired[
        Annotated[
            list[str], Field(description="Those that the person can choose. With `*`, they may name any.")
        ]
    ]
    headers: NotRequired[Annotated[list[str], Field(description="The names of a request's own headers.")]]
    sha256: NotRequired[Annotated[str, Field(pattern="^[0-9a-f]{64}$", description="Of the handler's file.")]]
    hidden: NotRequired[
        Annotated[dict[str, str | list[str]], Field(description="The hidden fields' values.")]
    ]
    auditIgnore: NotRequired[list[str]]
    logic: NotRequired[
        Annotated[dict[str, str], Field(description="What decides an answer and is not in the schema.")]
    ]
    prose: NotRequired[Annotated[dict[str, str], Field(description="The other words that people read.")]]
    data: NotRequired[Annotated[dict[str, Data], Field(description="What the core receives of each file.")]]
    hosts: NotRequired[Annotated[list[str], Field(description="Those in its target, templates and data.")]]
    bareHosts: NotRequired[Annotated[list[str], Field(description="Those of `hosts` that are in no URL.")]]
    table: NotRequired[Table]
    destinations: NotRequired[list[Destination]]
    lang: NotRequired[str]
    pages: Annotated[list[str], Field(min_length=1)]
    pageValues: NotRequired[
        Annotated[dict[str, dict[str, str]], Field(description="For each page, what templates read of it.")]
    ]


@_open
class Site(TypedDict):
    name: NotRequired[str]
    url: NotRequired[str]


@_open
class Manifest(TypedDict):
    """Every WebMCP tool of a site, as the browser registers it."""

    version: Literal[1]
    logicVersion: NotRequired[Annotated[int, Field(ge=0, description="Says how much `logic` records.")]]
    site: Site
    mcpUrl: NotRequired[Annotated[str, Field(description="The site's `mcp_url`.")]]
    tools: list[Tool]


_MODEL = TypeAdapter(Manifest)
_PARAMETER = TypeAdapter(Parameter)


def checked_parameter(schema: Any) -> dict[str, Any]:
    """Raises ValueError unless a manifest could hold it as a parameter's schema."""
    _PARAMETER.validate_python(schema)
    return dict(schema)


def damage(manifest: dict[str, Any]) -> str | None:
    """Where the first error is, as a JSON path, and what it is."""
    try:
        _MODEL.validate_python(manifest)
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "missing":
            return f"{_path(manifest, first['loc'][:-1])} ({first['loc'][-1]!r} is a required property)"
        if first["type"].startswith("recursion"):
            return f"{_path(manifest, first['loc'][:6])} (it is nested too deeply)"
        return f"{_path(manifest, first['loc'])} ({reprlib.repr(first['input'])}: {first['msg']})"
    return None


def _path(value: Any, steps: tuple[int | str, ...]) -> str:
    path = "$"
    for step in steps:
        try:
            value = value[step]
        except (LookupError, TypeError):
            break  # The step names a member of a union, not a place.
        path += f".{step}" if str(step).isidentifier() else f"[{step!r}]"
    return path


class _WithoutFieldTitles(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def manifest_schema() -> str:
    schema = _MODEL.json_schema(schema_generator=_WithoutFieldTitles)
    return json.dumps(
        {"$schema": GenerateJsonSchema.schema_dialect, **schema, "title": "webmcp.json"}, indent=2
    )


if __name__ == "__main__":
    print(manifest_schema())
