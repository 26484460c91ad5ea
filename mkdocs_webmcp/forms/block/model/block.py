"""The top-level keys of a block."""

import re
from typing import Annotated, Any, Literal

import pydantic
from pydantic import (
    BeforeValidator,
)

from mkdocs_webmcp.forms.block.model.behaviors import Fetch, Lookup, Note, Output, as_fetch
from mkdocs_webmcp.forms.block.model.derived import DerivedKeys, Settings
from mkdocs_webmcp.forms.block.model.field import Check, Field
from mkdocs_webmcp.forms.block.model.keys import (
    AnyCase,
    Keys,
    Names,
    OneOrMore,
    Text,
    Value,
    shorthand_for,
)
from mkdocs_webmcp.vocabulary import Effect


class Example(Keys):
    args: dict[str, Any] = pydantic.Field(default_factory=dict)
    """The call's arguments."""
    contains: OneOrMore = pydantic.Field(default_factory=list)
    """Text that the answer must have."""
    equals: Value | None = None
    """The whole answer."""
    invalid: Text | None = None
    """The field at which the call must be refused, or a path such as `users[0].login`."""
    label: Text | None = None
    """Makes the example a button that fills in the form."""


class OpenAPI(Keys):
    file: Text
    """The path of an OpenAPI 3.0, 3.1 or 3.2 file, in YAML or JSON."""
    operation: Text | None = None
    """An operationId, or a method and a path, as in GET /pets/{id}. Without it, every operation."""
    tag: Text | None = None
    """In place of operation: every operation with this tag."""
    server: Text | None = None
    """The URL that requests go to, in place of the file's servers."""
    media_type: Text | None = None
    """Which of the request body's types to send, such as application/xml."""
    whole_body: bool = False
    """Whether the body is entered as one JSON text, and not as a field for each property."""


class SchemaSource(Keys):
    file: Text
    """The path of a JSON Schema, in JSON or YAML."""
    writes: Text | None = None
    """The config file's name. Its ending chooses JSON, YAML or TOML."""
    at: Text | None = None
    """A JSON pointer to the part of the schema to use."""
    only: Names | None = None
    """The top-level properties to offer, in this order."""


class Block(Keys):
    """The contents of a webmcp-form block."""

    name: Text
    """The tool's name."""
    description: Text
    """Tells the agent what the tool does and when to use it."""
    title: Text | None = None
    """The tool's title, and the form's accessible name."""
    about: Text | None = None
    """CommonMark that people see above the fields."""
    openapi: OpenAPI | None = None
    """An operation that gives the other keys, or a whole API. Those that are written beside it win."""
    # Pydantic's models have a method called `schema`.
    source: Annotated[SchemaSource, shorthand_for("file", SchemaSource)] | None = pydantic.Field(
        default=None, alias="schema"
    )
    """A config file's JSON Schema, which gives the other keys. Those that are written beside it win."""
    autosubmit: bool = False
    """Whether an agent's call goes through without a person pressing the button."""
    effect: Annotated[Effect, AnyCase] | None = None
    """What a submission does to the world."""
    data: dict[str, Text] = pydantic.Field(default_factory=dict)
    """YAML, JSON, CSV or TSV files, by the name that each has in expressions."""
    let: dict[str, Text] = pydantic.Field(default_factory=dict)
    """Expressions, by the name that each has in every template. Each may use those above it."""
    layout: Annotated[Literal["stacked", "split"], AnyCase] = "stacked"
    """With split, the answer stays in view while the fields scroll."""
    fields: list[Field] = pydantic.Field(default_factory=list)
    checks: list[Check] = pydantic.Field(default_factory=list)
    """Rules across fields."""
    submit: Text | None = None
    """The button's text, or false for no button."""
    action: Text | None = None
    """As in HTML, except that a .md target becomes that page's URL."""
    method: (
        Annotated[Literal["get", "post", "put", "patch", "delete", "head", "options", "dialog"], AnyCase]
        | None
    ) = None
    output: Output | None = None
    """A template whose text is the answer, or a list of parts."""
    notes: list[Annotated[Note, shorthand_for("text", Note)]] = pydantic.Field(default_factory=list)
    """What is shown beside the answer."""
    share: bool = False
    """Whether the form offers a link that fills it in."""
    examples: list[Example] = pydantic.Field(default_factory=list)
    """Calls whose answers every build checks."""
    link: Text | None = None
    """A template of a URL to open."""
    lookup: Annotated[Lookup, shorthand_for("data", Lookup)] | None = None
    """A table that the fields filter."""
    fetch: Annotated[Fetch | None, BeforeValidator(as_fetch, json_schema_input_type=bool | Fetch)] = None
    """Calls the action without leaving the page."""
    handler: Text | None = None
    """The path of an ES module whose default export answers."""
    live: bool | None = None
    """Whether to answer while the person types."""
    attributes: dict[str, Value | None] = pydantic.Field(default_factory=dict)
    """More HTML attributes for the form."""
    audit_ignore: OneOrMore = pydantic.Field(default_factory=list)
    """Audit rules to waive for this form."""

    _schemas: dict[str, Any] | None = None
    _beside_ref: tuple[str, ...] = ()
    _api: str | None = None
    _route: str = ""
    _replies: str = ""
    _settings: Settings | None = None

    def take_facts(self, keys: DerivedKeys) -> None:
        self._schemas, self._beside_ref, self._api = keys.schemas, keys.beside_ref, keys.api
        self._settings, self._route, self._replies = keys.settings, keys.route, keys.replies

    @property
    def settings(self) -> Settings | None:
        """The file that it writes, if it comes from a JSON Schema."""
        return self._settings

    @property
    def api(self) -> str | None:
        """Tells its OpenAPI file from any other, if it comes from one."""
        return self._api

    @property
    def route(self) -> str:
        """The method and the path of an API call, as in `GET /kilns/{id}`. Empty for any other form."""
        if self._route or not (self.fetch and self.fetch.curl and self.action):
            return self._route
        url = re.sub(r"\{\{\W*(\w*).*?\}\}", r"{\1}", self.action)
        path = re.sub(r"^(\{\w*\}|(\w+:)?//[^/?#]*)|[?#].*", "", url)
        return f"{(self.method or 'post').upper()} /{path.removeprefix('/')}"

    @property
    def replies(self) -> str:
        """The HTML that describes its operation's responses, unless the author wrote `about`."""
        return self._replies

    @property
    def schemas(self) -> dict[str, Any] | None:
        """The JSON Schemas that judge its fields, as the spec has them."""
        return self._schemas

    @property
    def beside_ref(self) -> tuple[str, ...]:
        """The keys that its operation gets from beside a path item's `$ref`, which were once dropped."""
        return self._beside_ref

    @property
    def has_no_button(self) -> bool:
        return self.submit in ("false", "False", "FALSE")

    @property
    def server(self) -> Field | None:
        """The private field that `action` begins with, in which the person chooses the server."""
        start = re.match(r"\{\{\s*(\w+)\s*\}\}", self.action or "") if self.fetch else None
        private = (field for field in self.fields if field.private)
        return next(
            (field for field in private if start and re.sub(r"\W", "_", field.name) == start[1]), None
        )

    @property
    def is_beyond_html(self) -> bool:
        """Whether no browser can derive its schema, so that only `registerTool` can offer it."""
        return bool(self.schemas) or any(field.traits.is_beyond_html for field in self.fields)
