"""What a block gets from a schema, and no author can write."""

from dataclasses import dataclass
from typing import Any, Literal, NotRequired, TypedDict


@dataclass(frozen=True)
class Judged:
    """What the form knows of a field that its schema judges. The field's limits then only inform."""

    types: tuple[str, ...] = ()
    """The JSON types that it admits, or none for any. `null` is among them only where it can be sent."""
    empty: bool = False
    """Whether it admits "", and that can be sent."""
    own: tuple[str, ...] = ()
    """The limits that the author wrote, which replace the schema's."""
    enum: tuple[float, ...] = ()
    """The numbers that it admits, if it lists them."""
    hides_null: bool = False
    """Whether no button offers null, though it is admitted. TOML cannot write it."""


class Slot(TypedDict):
    """A place in a file where a value goes."""

    node: int
    """An index in `Settings.nodes`."""
    key: NotRequired[str]
    """Of a member."""
    required: NotRequired[bool]
    nullable: NotRequired[bool]
    deprecated: NotRequired[bool]
    secret: NotRequired[bool]
    title: NotRequired[str]
    hint: NotRequired[str]
    """The start of the description, as plain text."""
    description: NotRequired[str]
    """The whole of it, in CommonMark. The spec leaves it out."""
    default: NotRequired[str]
    """JSON, as each of the examples is."""
    examples: NotRequired[list[str]]
    types: NotRequired[list[str]]
    """Of a shape: its JSON types, with "number" for integers too."""
    tags: NotRequired[dict[str, str]]
    """Of a shape: the members that are one constant, as JSON."""


class Constant(TypedDict):
    json: str
    title: NotRequired[str]
    hint: NotRequired[str]


# What an editor draws for a schema. This syntax, since `is` is a keyword.
Outline = TypedDict(
    "Outline",
    {
        "is": Literal["single", "choice", "list", "object", "shapes", "json"],
        # single: a field, as a spec has it.
        "field": NotRequired[dict[str, Any]],
        # choice
        "options": NotRequired[list[Constant]],
        # list
        "item": NotRequired[Slot],
        "max": NotRequired[int],
        # object: `more` is the value of any further key. A mapping has no members.
        "members": NotRequired[list[Slot]],
        "more": NotRequired[Slot],
        # shapes
        "shapes": NotRequired[list[Slot]],
    },
)


@dataclass(frozen=True)
class Settings:
    """The file that a block with `schema` writes."""

    keys: tuple[str, ...]
    """The fields that make the file, in order, without the one for further keys."""
    is_value: bool
    """Whether the file is no object, and so is the one field `value`."""
    format: str
    root: Slot
    nodes: list[Outline]
    """One for each distinct schema. The first is plain JSON."""
    written: frozenset[str] = frozenset()
    """The keys that the author also named under `fields`."""


@dataclass(frozen=True)
class FieldFacts:
    """What a field keeps of its `DerivedKeys`."""

    judged: Judged | None = None
    row_judged: Judged | None = None
    is_rest: bool = False
    is_secret: bool = False
    is_setting: bool = False
    editor: int | None = None


class DerivedKeys(dict[str, Any]):
    """A mapping of a block, with facts that the reader passes to the model beside its keys."""

    judged: Judged | None = None
    row_judged: Judged | None = None
    """In a list of objects, whose rows have no keys of their own."""
    is_rest: bool = False
    is_secret: bool = False
    """Whether its schema or its name says so."""
    is_setting: bool = False
    """Whether it is a top-level key of a file, and has that key as its name."""
    editor: int | None = None
    api: str | None = None
    route: str = ""
    replies: str = ""
    settings: Settings | None = None
    schemas: dict[str, Any] | None = None
    beside_ref: tuple[str, ...] = ()
