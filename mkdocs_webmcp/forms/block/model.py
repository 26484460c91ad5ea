"""The keys of a block. Their docstrings are the descriptions in the block's JSON Schema."""

import re
from typing import TYPE_CHECKING, Annotated, Any, Literal

import pydantic
from pydantic import (
    BeforeValidator,
    ConfigDict,
    StringConstraints,
    TypeAdapter,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    WrapValidator,
)
from pydantic_core import PydanticKnownError

from mkdocs_webmcp.forms.block.field_types import FIELD_TYPES, FieldType, Kind
from mkdocs_webmcp.vocabulary import Effect

# An editor's YAML reader takes `8` for a number and `true` for a boolean. Ours keeps them as text.
_AnyScalar = WithJsonSchema({"type": ["string", "number", "boolean"]})
Value = Annotated[str, _AnyScalar]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1), _AnyScalar]
Template = Annotated[str, StringConstraints(min_length=1), _AnyScalar]
Count = Annotated[int, pydantic.Field(ge=0, le=1_000_000)]
AnyCase = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
OneOrMore = Annotated[
    list[Value],
    BeforeValidator(
        lambda value: [value] if isinstance(value, str) else value, json_schema_input_type=Value | list[Value]
    ),
]

if TYPE_CHECKING:
    TypeName = str
else:
    TypeName = Literal[tuple(FIELD_TYPES)]


class Keys(pydantic.BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True, defer_build=True)


class Option(Keys):
    value: Value
    """What the form submits and the agent passes."""
    label: Text | None = None
    """What the person sees. Defaults to the value."""
    condition: Text | None = pydantic.Field(default=None, alias="if")
    """An expression over earlier fields. The option is greyed out unless it is true."""


def _as_options(given: Any) -> Any:
    if isinstance(given, dict):
        return [{"value": value, "label": label} for value, label in given.items()]
    if isinstance(given, list):
        return [_as_option(item) for item in given]
    return given


def _as_option(item: Any) -> Any:
    if not isinstance(item, dict):
        return {"value": item}
    # As in "- cpu: CPU nodes".
    return _as_options(item)[0] if len(item) == 1 and not {"value", "label", "if"} & set(item) else item


Options = Annotated[
    list[Option],
    BeforeValidator(_as_options, json_schema_input_type=list[Value | Option] | dict[str, Text | None]),
]


def _or_just(key: str, model: type[Keys]) -> BeforeValidator:
    """Lets a bare value stand for a mapping of `key` to it."""
    return BeforeValidator(
        lambda given: {key: given} if isinstance(given, str) else given, json_schema_input_type=Value | model
    )


class Check(Keys):
    condition: Text = pydantic.Field(alias="if")
    """A Jinja expression. The submission is invalid when it is true."""
    field: Text
    """The field that the message is shown at, or a path such as `db.port`."""
    message: Text


class Send(Keys):
    """How a request carries a field. The words are OpenAPI's."""

    place: Annotated[Literal["path", "query", "header", "body"], AnyCase] | None = pydantic.Field(
        default=None, alias="in"
    )
    """Defaults to the path if action uses the field, and else to where the method puts its fields."""
    name: Text | None = pydantic.Field(default=None, alias="as")
    """The name that the server gets."""
    style: (
        Literal["simple", "label", "matrix", "form", "spaceDelimited", "pipeDelimited", "deepObject", "json"]
        | None
    ) = None
    """How a list or an object is written outside a JSON body."""
    explode: bool | None = None
    """Whether each item or member is written as a parameter of its own."""
    allow_reserved: bool = False
    """Whether characters such as / stay unencoded in the query."""
    content_type: Text | None = None
    """That of its part in a multipart body."""
    if_empty: Annotated[Literal["omit", "null"], AnyCase] | None = None
    """With omit, a list, an object or a checkbox that nobody has set is left out. With null, null is sent."""


def _as_defaults(given: Any, info: ValidationInfo) -> Any:
    traits = FIELD_TYPES.get(info.data.get("type") or "text")
    if traits and traits.kind in ("list", "object", "json"):
        return [given]
    items = given if isinstance(given, list) else [given]
    if not all(isinstance(item, str) for item in items):
        raise PydanticKnownError("string_type")
    return list(map(str, items))


def _as_item(given: Any) -> Any:
    return {"type": given} if isinstance(given, str) else given


class Field(Keys):
    name: Text
    """The parameter's name, unique in the form."""
    type: Annotated[TypeName, AnyCase] | None = None
    """Defaults to select when there are options, else to text."""
    label: Text | None = None
    """Inline Markdown. Defaults to the name made readable."""
    description: Text | None = None
    """A visible hint in inline Markdown, which the agent reads too."""
    agent_description: Text | None = None
    """What the agent reads in place of the description. Not shown."""
    options: Options | None = None
    """A list of values or of {value, label}, or a mapping from value to label."""
    options_from: Text | None = None
    """An expression that gives the options: a list, or a mapping whose keys are the values."""
    show_if: Text | None = None
    """An expression over earlier fields. The field applies only while it is true."""
    default_from: Text | None = None
    """An expression that gives the default. It may use visitor.os."""
    group: Text | None = None
    """A heading that neighbouring fields share."""
    width: Annotated[Literal["half", "third"], AnyCase] | None = None
    """Lets short fields share a row where there is room."""
    required: bool = False
    """On checkboxes and lists, at least one."""
    default: Annotated[list[Any], BeforeValidator(_as_defaults, json_schema_input_type=Any)] = pydantic.Field(
        default_factory=list
    )
    """The initial value, or a list where several may be chosen."""
    fields: "list[Field] | None" = None
    """The members of an object, or of each row of a list."""
    of: "Annotated[Item, BeforeValidator(_as_item, json_schema_input_type=TypeName | Item)] | None" = None
    """In place of fields: the one value that each row of a list is."""
    checks: list[Check] = pydantic.Field(default_factory=list)
    """Rules across the members of an object, or of each row of a list."""
    placeholder: Text | None = None
    min: Text | None = None
    max: Text | None = None
    min_from: Text | None = None
    """An expression over earlier fields that gives the least value, or the fewest rows."""
    max_from: Text | None = None
    """An expression over earlier fields that gives the greatest value, or the most rows."""
    step: Text | None = None
    minlength: Count | None = None
    maxlength: Count | None = None
    pattern: Annotated[str, StringConstraints(min_length=1, max_length=2_000)] | None = None
    """A JavaScript regular expression that compiles with the v flag."""
    multiple: bool = False
    private: bool = False
    """Only the person fills it in, and no agent ever sees it."""
    attributes: dict[str, Value | None] = pydantic.Field(default_factory=dict)
    """More HTML attributes for the control."""
    send: Send | None = None
    """How a fetch form's request carries it."""
    submits: bool = False
    """On buttons: pressing one submits the form."""

    @pydantic.model_validator(mode="before")
    @classmethod
    def _with_implied_keys(cls, given: Any) -> Any:
        match given.get("type") if isinstance(given, dict) else None:
            case str(name) if name.lower() == "file":
                return given | {"private": True}
            case str(name) if name.lower() == "list" and str(given.get("min", "0")).strip("0 "):
                return {"required": True} | given
        return given

    @property
    def type_name(self) -> str:
        if self.private and not self.type and self.options is None:
            return "password"
        return self.type or ("text" if self.options is None and not self.options_from else "select")

    @property
    def traits(self) -> FieldType:
        return FIELD_TYPES[self.type_name]

    @property
    def control(self) -> str:
        return self.traits.control

    @property
    def kind(self) -> Kind:
        return "choices" if self.multiple and "options" in self.traits.keys else self.traits.kind

    @property
    def takes_several(self) -> bool:
        return self.kind == "choices"

    @property
    def is_group_of_boxes(self) -> bool:
        return self.takes_several and self.control == "checkbox"

    @property
    def is_choice(self) -> bool:
        return "options" in self.traits.keys or self.kind in ("boolean", "truth")

    @property
    def holds_free_text(self) -> bool:
        return any(field.kind in ("text", "json") for field in self.family)

    @property
    def is_nested(self) -> bool:
        return "fields" in self.traits.keys

    @property
    def members(self) -> "list[Field]":
        """The fields within an object or a list."""
        return ([self.of] if self.of else self.fields or []) if self.is_nested else []

    def with_members(self, members: "list[Field]") -> "Field":
        return self.model_copy(update={"of": members[0]} if self.of else {"fields": members})

    def path_of_member(self, index: int) -> tuple[str | int, ...]:
        """The keys that lead from this field to one of its members."""
        return ("of",) if self.of else ("fields", index)

    @property
    def family(self) -> "list[Field]":
        """The field and all those within it, at any depth."""
        return [self, *(one for member in self.members for one in member.family)]

    @property
    def needs_empty_option(self) -> bool:
        """Without one, the browser would choose a select's first option for the person."""
        is_single = self.control == "select" and not self.multiple
        return is_single and not self.default and all(option.value for option in self.options or ())

    @property
    def limits(self) -> dict[str, Any]:
        """As the core takes them."""
        keys = ("min", "max", "minlength", "maxlength", "pattern")
        limits = {key: getattr(self, key) for key in keys} | {"step": self.step or self.traits.step}
        return {"type": self.control, "kind": self.kind, "multiple": self.multiple or None, **limits}

    @property
    def readable_name(self) -> str:
        spaced = re.sub(r"(?<=[a-z])[A-Z](?=[a-z])", lambda match: f" {match[0].lower()}", self.name)
        text = re.sub(r"[\W_]+", " ", spaced).strip() or self.name
        return text[0].upper() + text[1:]


class Item(Field):
    """A field without a name: each row of a list."""

    name: Text = "item"
    """What the list's checks call the row."""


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


class Column(Keys):
    name: Text
    label: Text | None = None
    """The heading that people see."""
    link: Text | None = None
    """A column of URLs, to which this one's cells link."""


class Where(Keys):
    column: OneOrMore = pydantic.Field(default_factory=list)
    """The column to filter, or several of which any may match. Defaults to the field's name."""
    match: Annotated[Literal["words", "contains", "has", "equals", "at-least", "at-most"], AnyCase] | None = (
        None
    )


class Lookup(Keys):
    data: Text | None = None
    """The path of a CSV, TSV, JSON or YAML file."""
    table: Annotated[Literal["next"], AnyCase] | None = None
    """In place of data: the Markdown table that follows the block."""
    sort: Text | None = None
    """The column that orders the rows, with a leading - for descending."""
    columns: list[Annotated[Column, _or_just("name", Column)]] = pydantic.Field(default_factory=list)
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


def _as_fetch(given: Any) -> Any:
    return ({} if TypeAdapter(bool).validate_python(given) else None) if isinstance(given, str) else given


def _as_output(given: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    """Not a union, whose errors would name each of its sides."""
    if isinstance(given, str) and given:
        return given
    return validate([given] if isinstance(given, dict) and "template" in given else given)


_Parts = Annotated[list[Annotated[Part, _or_just("template", Part)]], pydantic.Field(min_length=1)]
if TYPE_CHECKING:
    Output = str | list[Part]
else:
    Output = Annotated[_Parts, WrapValidator(_as_output, json_schema_input_type=Template | _Parts)]


class OpenAPI(Keys):
    file: Text
    """The path of an OpenAPI 3.0 or 3.1 file, in YAML or JSON."""
    operation: Text
    """An operationId, or a method and a path, as in GET /pets/{id}."""
    server: Text | None = None
    """The URL that requests go to, in place of the file's servers."""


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
    """An operation that gives the other keys. Those that are written beside it win."""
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
    notes: list[Annotated[Note, _or_just("text", Note)]] = pydantic.Field(default_factory=list)
    """What is shown beside the answer."""
    share: bool = False
    """Whether the form offers a link that fills it in."""
    examples: list[Example] = pydantic.Field(default_factory=list)
    """Calls whose answers every build checks."""
    link: Text | None = None
    """A template of a URL to open."""
    lookup: Annotated[Lookup, _or_just("data", Lookup)] | None = None
    """A table that the fields filter."""
    fetch: Annotated[Fetch | None, BeforeValidator(_as_fetch, json_schema_input_type=bool | Fetch)] = None
    """Calls the action without leaving the page."""
    handler: Text | None = None
    """The path of an ES module whose default export answers."""
    live: bool | None = None
    """Whether to answer while the person types."""
    attributes: dict[str, Value | None] = pydantic.Field(default_factory=dict)
    """More HTML attributes for the form."""
    audit_ignore: OneOrMore = pydantic.Field(default_factory=list)
    """Audit rules to waive for this form."""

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
        return any(field.traits.is_beyond_html for field in self.fields)
