"""Paths such as `users[1].login`, which name a field within a list or an object."""

import re
from collections.abc import Iterator, Sequence

from mkdocs_webmcp.forms.block.model import Field


def field_at(path: str, fields: Sequence[Field]) -> Field | None:
    """A field that has the whole path for its name wins."""
    for field in sorted(fields, key=lambda field: -len(field.name)):
        if path.startswith(field.name) and (found := _within(field, path.removeprefix(field.name))):
            return found
    return None


def _within(field: Field, rest: str) -> Field | None:
    if not rest:
        return field
    if field.kind == "list":
        if not (index := re.match(r"\[[0-9]+\]", rest)):
            return None
        rest = rest[index.end() :]
        if field.of or not rest:
            return _within(field.of or field, rest)
    return field_at(rest[1:], field.members) if rest.startswith(".") else None


def paths_of(fields: Sequence[Field]) -> Iterator[str]:
    """A path for each field, by way of the first row of each list."""
    for field in fields:
        yield field.name
        start = field.name + "[0]" * (field.kind == "list")
        for path in paths_of(field.members):
            yield start + (path.removeprefix(field.of.name) if field.of else f".{path}")
