"""The keys of a field."""

import re
from typing import TYPE_CHECKING, Annotated, Any, Literal, cast

import pydantic
from pydantic import (
    BeforeValidator,
    StringConstraints,
    ValidationInfo,
)
from pydantic_core import PydanticKnownError

from mkdocs_webmcp.forms.block.field_types import FIELD_TYPES, FieldType, Kind
from mkdocs_webmcp.forms.block.model.derived import DerivedKeys, FieldFacts, Judged
from mkdocs_webmcp.forms.block.model.keys import (
    AnyCase,
    Count,
    Keys,
    Names,
    OneOrMore,
    Text,
    Value,
)

if TYPE_CHECKING:
    TypeName = str
else:
    TypeName = Literal[tuple(FIELD_TYPES)]


class Option(Keys):
    value: Value
    """What the form submits and the agent passes."""
    label: Text | None = None
    """What the person sees. Defaults to the value."""
    condition: Text | None = pydantic.Field(default=None, alias="if")
    """An expression over earlier fields. The option is greyed out unless it is true."""
    description: Text | None = None
    """A hint under the label, in inline Markdown. A select cannot show one."""
    sets: dict[str, OneOrMore] = pydantic.Field(default_factory=dict)
    """Other choices and checkboxes, with the values that they get when a person chooses this option."""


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
    """An expression that gives the options: a list of values or of {value, label}, or a mapping."""
    show_if: Text | None = None
    """An expression over earlier fields. The field applies only while it is true."""
    default_from: Text | None = None
    """An expression that gives the default. It may use visitor.os and visitor.timezone."""
    reset_on: Names = pydantic.Field(default_factory=list)
    """Earlier fields. When the person changes one, this field returns to its default."""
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

    _facts: FieldFacts = FieldFacts()

    def take_facts(self, keys: DerivedKeys) -> None:
        self._facts = FieldFacts(
            keys.judged, keys.row_judged, keys.is_rest, keys.is_secret, keys.is_setting, keys.editor
        )

    @property
    def facts(self) -> FieldFacts:
        # A build asks often, and `self._facts` would go through pydantic's slow `__getattr__`.
        return cast(dict[str, FieldFacts], self.__pydantic_private__)["_facts"]

    @property
    def is_secret_in_schema(self) -> bool:
        return self.facts.is_secret

    @property
    def judged(self) -> Judged | None:
        return self.facts.judged

    @property
    def row_judged(self) -> Judged | None:
        return self.facts.row_judged

    @property
    def editor(self) -> int | None:
        """The node of the block's outline that the page draws over this JSON field."""
        return self.facts.editor

    @property
    def is_rest(self) -> bool:
        """Whether it holds, as one JSON object, the properties that have no field of their own."""
        return self.facts.is_rest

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
    def sets_others(self) -> bool:
        return any(option.sets for option in self.options or ())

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
        """Whether a select needs an empty first option, or else the browser would choose for the person."""
        is_single = self.control == "select" and not self.multiple
        return is_single and not self.default and all(option.value for option in self.options or ())

    @property
    def limits(self) -> dict[str, Any]:
        """The field's type and limits, under the keys that they have in a spec."""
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
