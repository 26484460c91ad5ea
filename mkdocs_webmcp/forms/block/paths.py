"""Paths such as `users[1].login`, which name a field within a list or an object."""

import re
from collections.abc import Iterator, Sequence

from mkdocs_webmcp.forms.block.model import Field
from mkdocs_webmcp.forms.diagnostics import KeyPath


def field_at(path: str, fields: Sequence[Field]) -> Field | None:
    """Finds the field that a path names. A field called `a.b` wins over the member `b` of `a`."""
    for field in sorted(fields, key=lambda field: -len(field.name)):
        if path.startswith(field.name) and (found := _within(field, path.removeprefix(field.name))):
            return found
    return None


def _within(field: Field, rest: str) -> Field | None:
    if not rest:
        return field
    if field.editor:  # Only the schema knows what is within it.
        return field if rest[0] in ".[" else None
    if field.kind == "list":
        if not (index := re.match(r"\[[0-9]+\]", rest)):
            return None
        rest = rest[index.end() :]
        if field.of or not rest:
            return _within(field.of or field, rest)
    return field_at(rest[1:], field.members) if rest.startswith(".") else None


def paths_of(fields: Sequence[Field]) -> Iterator[str]:
    """Yields a path for each field and member. A list's members are named through its row 0."""
    for field in fields:
        yield field.name
        start = f"{field.name}[0]" if field.kind == "list" else field.name
        for path in paths_of(field.members):
            yield start + (path.removeprefix(field.of.name) if field.of else f".{path}")


def walk(field: Field, path: KeyPath) -> Iterator[tuple[KeyPath, Field]]:
    """Yields the field and all those within it, each with the path of its keys in the block."""
    yield path, field
    for index, member in enumerate(field.members):
        yield from walk(member, (*path, *field.path_of_member(index)))
