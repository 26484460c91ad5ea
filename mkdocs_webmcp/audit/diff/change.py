"""One difference between two manifests."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

BREAKING, REVIEW, HARMLESS = LEVELS = "breaking", "review", "harmless"


@dataclass(frozen=True)
class Change:
    level: str
    kind: str
    old: Any = None
    new: Any = None
    subject: str | None = None
    """The parameter, the hidden field, the key of `logic` or the path in data that has changed."""
    tool: str = ""
    """Empty for a change to the site as a whole."""
    pages: list[str] | None = None
    """Tells tools of one name apart."""


Changes = Iterator[Change]
