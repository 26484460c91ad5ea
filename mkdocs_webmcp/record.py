"""A block's record: what its form's HTML cannot show. The manifest, the audit and `diff` read it.

`forms/spec/logic/` writes it, and `built/scan/records.py` finds it in a built site.
"""

import json
from dataclasses import dataclass, field
from typing import Any, NotRequired

from typing_extensions import TypedDict  # Before Python 3.12, pydantic takes no other.

LOGIC_VERSION = 3
"""Raise it whenever an unchanged site would give another record. See `built/scan/records.py`."""

CELL = "="
"""Among recorded values, `{"=": "1.200 (read as 1200)"}` is one value that JSON has no spelling for."""

SETTINGS = "settings"
"""In `logic`, whether the file that a block with `schema` writes is an "object" or another "value"."""
SETTING_KEYS = "settings.keys"
"""In `logic`, the parameters that only that schema judges, one on each line."""
API_TEXT = "api"
"""In the `prose` of a whole API's first tool, the text around its forms."""


class Data(TypedDict):
    """What the core receives of a data file: its values, or a digest of each key if they are too many."""

    values: NotRequired[Any]
    keys: NotRequired[dict[str, str]]
    sha256: NotRequired[str]
    fileSha256: NotRequired[str]


class Reading(TypedDict):
    """How a column is read: digests of its cells and of what they mean, and a few of those meanings."""

    cells: str
    meanings: str
    samples: dict[str, dict[str, str]]


class Sort(TypedDict):
    """The column that a lookup is sorted by, and how it is read, such as `as versions`."""

    column: str
    reading: str


class Table(TypedDict):
    """What a lookup publishes."""

    rows: int
    columns: list[str]
    sha256: str
    values: NotRequired[list[dict[str, str]]]
    readings: NotRequired[dict[str, Reading]]
    sort: NotRequired[Sort]


@dataclass(frozen=True)
class Record:
    logic_version: int = LOGIC_VERSION
    """That of the release that built the form."""
    logic: dict[str, str] = field(default_factory=dict)
    """What the author wrote, by its place in the block."""
    prose: dict[str, str] = field(default_factory=dict)
    """The words that only people read, such as placeholders, and that `logic` therefore lacks."""
    data: dict[str, Data] = field(default_factory=dict)
    table: Table | None = None
    hosts: list[str] = field(default_factory=list)
    """Those in the data and the table. The scan adds those of the templates."""
    bare_hosts: list[str] = field(default_factory=list)
    page_values: dict[str, str] = field(default_factory=dict)
    """`page.title` and `page.url`, if a template reads them."""
    examples: list[Any] = field(default_factory=list)
    """The arguments of each example."""
    remarks: list[str] = field(default_factory=list)
    """What the plugin has appended to parameters' descriptions, such as ` [only if os is linux]`."""
    from_file: list[str] = field(default_factory=list)
    """The texts that an OpenAPI file or a schema supplied: `name`, `description`, `fields.NAME` for a field's
    name, and `fields.NAME.description`. A field's entries cover its members."""
    file_digests: dict[str, str] = field(default_factory=dict)
    """Of each data file as a whole, which is all that a manifest of an earlier release has of it."""

    def as_json(self) -> str:
        return json.dumps({key: value for key, value in vars(self).items() if value}, separators=(",", ":"))
