"""Builds dicts, lists and strings from the events of PyYAML's parser. All YAML but `mkdocs.yml` is read here.

PyYAML's own loaders would make a number of `3.10` and false of `no`, and could not stop at the moment
that a limit is passed. A subclass says what its kind of file may hold, and words its own messages.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import yaml

from mkdocs_webmcp.forms.diagnostics import InputError, KeyPath

NEEDS_QUOTES = "put the value in 'single quotes'"
SHRINK = "make it smaller, or save the table as CSV"

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class Unquoted(str):
    """Text that may stand for a number or a truth value."""


class YamlReader:
    """Reads one text. Each scalar stays as it was typed, and one that is left empty is None."""

    max_depth: float = float("inf")
    max_values: float = float("inf")
    max_keys: float = float("inf")
    max_rows: float = float("inf")
    """The items of a list that is the whole text, or is one level down."""
    keys_are_values = False

    def __init__(self, text: str) -> None:
        self.text = text
        self.events: Iterator[Any] = yaml.parse(text, _LOADER)
        self.values = 0
        """How many have been read, with aliases written out."""
        self.anchors: dict[str, tuple[Any, int]] = {}
        """Each anchor's value, and how many values that holds."""

    def read(self) -> Any:
        # Each thing that is counted takes a character, so a shorter text needs no count of its own.
        if len(self.text) > min(self.max_values, self.max_keys, self.max_rows):
            with suppress(yaml.YAMLError):  # Reading meets it again, and can say more about it.
                self.check_counts()
        starts = (event for event in self.events if isinstance(event, yaml.DocumentStartEvent))
        value = self.value(next(self.events), ()) if next(starts, None) else None
        for start in starts:
            if not self.skips_document():
                raise InputError("'---' starts a second YAML document; remove it", line_of(start))
        return value

    def check_counts(self) -> None:
        """Builds nothing, so it refuses an oversized text several times sooner than reading would."""
        values = keys = members = 0
        in_mapping = False
        outer: list[tuple[int, bool]] = []
        for event in yaml.parse(self.text, _LOADER):
            if isinstance(event, yaml.NodeEvent):
                members += 1
                is_key = in_mapping and members % 2 == 1
                keys += is_key
                values += self.keys_are_values or not is_key
                if keys > self.max_keys:
                    raise self.too_many_keys(event)
                if members > self.max_rows and not in_mapping and len(outer) <= 2:
                    raise self.too_many_rows(event)
                if values > self.max_values:
                    raise self.too_many_values(event)
                if len(outer) > self.max_depth:
                    return  # Reading refuses it here.
                if isinstance(event, yaml.CollectionStartEvent):
                    outer.append((members, in_mapping))
                    members, in_mapping = 0, isinstance(event, yaml.MappingStartEvent)
            elif isinstance(event, yaml.CollectionEndEvent):
                members, in_mapping = outer.pop()

    def value(self, event: Any, path: KeyPath) -> Any:
        if len(path) > self.max_depth:
            raise self.too_deep(line_of(event))
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event, path)
        if event.tag:
            self.check_tag(event)
        before = self.values
        self.values += 1
        if self.values > self.max_values:
            raise self.too_many_values(event)
        is_scalar = isinstance(event, yaml.ScalarEvent)
        value = self.scalar(event, path) if is_scalar else self.collection(event, path)
        if event.anchor:
            self.anchors[event.anchor] = value, self.values - before
        return value

    def alias(self, event: Any, path: KeyPath) -> Any:
        if event.anchor not in self.anchors:
            raise self.unknown_alias(event)
        value, size = self.anchors[event.anchor]
        self.values += size
        if self.values > self.max_values:
            raise self.too_many_values(event)
        return value

    def scalar(self, event: Any, path: KeyPath) -> Any:
        if event.style:
            return event.value
        return (event.value if event.tag else Unquoted(event.value)) or None

    def collection(self, start: Any, path: KeyPath) -> Any:
        return self.sequence(path) if isinstance(start, yaml.SequenceStartEvent) else self.mapping(path)

    def sequence(self, path: KeyPath) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            inner = (*path, len(items))
            self.on_member(event, inner, items)
            items.append(self.value(event, inner))
        return items

    def mapping(self, path: KeyPath) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            key = self.key(event, path)
            inner = (*path, key)
            self.on_member(event, inner, entries)
            entries[key] = self.value(next(self.events), inner)
        return self.merged(entries, path) if "<<" in entries else entries

    def key(self, event: Any, path: KeyPath) -> str:
        """`path` leads to the mapping."""
        return self.scalar(event, ()) or ""

    def merged(self, entries: dict[str, Any], path: KeyPath) -> dict[str, Any]:
        """With `<<: [*a, *b]`, the mapping's own keys win over those of a, and those of a over those of b."""
        sources = [source for source in merge_sources(entries) if isinstance(source, dict)]
        if not sources:
            return entries  # An ordinary key, as in a table of operators.
        inherited: dict[str, Any] = {}
        for source in sources:
            inherited |= {key: value for key, value in source.items() if key not in inherited}
        del entries["<<"]
        return inherited | entries

    # For subclasses.

    def on_member(self, event: Any, path: KeyPath, earlier: list[Any] | dict[str, Any]) -> None:
        """Called at each item or key, before its value is read and added to `earlier`."""

    def check_tag(self, event: Any) -> None:
        """Called for a value with a tag, such as `!ENV`."""

    def skips_document(self) -> bool:
        """Whether the document that has just started, after the first, may be passed over."""
        return False

    def too_deep(self, line: int) -> InputError:
        return InputError(f"the YAML is nested more than {self.max_depth} deep; flatten it", line)

    def too_many_values(self, event: Any) -> InputError:
        limit = f"more than {self.max_values:,} values, with its aliases written out"
        return InputError(f"the YAML has {limit}; make it smaller", line_of(event))

    def too_many_keys(self, event: Any) -> InputError:
        return InputError(f"the YAML has more than {self.max_keys:,} keys; {SHRINK}", line_of(event))

    def too_many_rows(self, event: Any) -> InputError:
        return InputError(f"the YAML has more than {self.max_rows:,} rows; {SHRINK}", line_of(event))

    def unknown_alias(self, event: Any) -> InputError:
        return InputError(f"*{event.anchor} is an alias of nothing above it; {NEEDS_QUOTES}", line_of(event))


def merge_sources(entries: dict[str, Any]) -> list[Any]:
    return entries["<<"] if isinstance(entries["<<"], list) else [entries["<<"]]


def line_of(event: Any) -> int:
    """Counted from 0."""
    line: int = event.start_mark.line
    return line
