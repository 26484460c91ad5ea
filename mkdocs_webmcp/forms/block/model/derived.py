"""What a block gets from a schema, and no author can write."""

from dataclasses import dataclass
from typing import Any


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


@dataclass(frozen=True)
class FieldFacts:
    """What a field keeps of its `DerivedKeys`."""

    judged: Judged | None = None
    row_judged: Judged | None = None
    is_rest: bool = False
    is_secret: bool = False


class DerivedKeys(dict[str, Any]):
    """A mapping of a block, with facts that the reader passes to the model beside its keys."""

    judged: Judged | None = None
    row_judged: Judged | None = None
    """In a list of objects, whose rows have no keys of their own."""
    is_rest: bool = False
    is_secret: bool = False
    """Whether its schema or its name says so."""
    api: str | None = None
    schemas: dict[str, Any] | None = None
    beside_ref: tuple[str, ...] = ()
